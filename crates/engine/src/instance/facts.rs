//! A property's exact type and its default, from the database that Rojo also uses.

use conductor_api::{MemberKind, MemberTag};
use conductor_datatypes::Enum;
use rbx_reflection::{DataType, PropertyKind, PropertySerialization};
use rbx_types::VariantType;

use super::{Class, Property, Stored, legacy::Legacy};

#[derive(Clone, Copy)]
pub enum Kind {
    Data(VariantType),
    Enum(Enum),
    /// An instance, or nil.
    Reference,
    /// No file can hold it, and nor can the store.
    Opaque,
}

pub struct Facts {
    pub kind: Kind,
    /// `None` when Roblox computes the value, or no source gives it.
    pub default: Option<Stored>,
    pub legacy: Option<Legacy>,
}

impl Property {
    pub fn facts(&self) -> &Facts {
        self.facts.get_or_init(|| {
            let database = rbx_reflection_database::get_bundled();
            let ancestry = || {
                let class = database.classes.get(self.class);
                class
                    .into_iter()
                    .flat_map(|it| database.superclasses_iter(it))
            };
            let descriptor = ancestry().find_map(|class| class.properties.get(self.name));
            let kind = match descriptor.map(|it| &it.data_type) {
                Some(DataType::Enum(name)) => Enum::named(name).map_or(Kind::Opaque, Kind::Enum),
                Some(DataType::Value(VariantType::Ref)) => Kind::Reference,
                Some(DataType::Value(ty)) => Kind::Data(*ty),
                _ => Kind::Opaque,
            };
            let saved = || ancestry().find_map(|class| class.default_properties.get(self.name));
            let default = match kind {
                Kind::Reference => (!self.is(MemberTag::ReadOnly)).then_some(Stored::Nil),
                _ => saved().cloned().map(Stored::from_file),
            };
            let legacy = descriptor.and_then(|descriptor| match &descriptor.kind {
                PropertyKind::Alias { alias_for } => Some(Legacy::Alias(alias_for)),
                PropertyKind::Canonical {
                    serialization: PropertySerialization::Migrate(migration),
                } if !matches!(kind, Kind::Data(VariantType::Int64)) => {
                    Some(Legacy::Migrated(migration))
                }
                _ => None,
            });
            let class = Class::named(self.class);
            let exists = |name: &str| class.is_some_and(|it| it.property(name).is_some());
            Facts {
                kind,
                default: self.written_default().or(default),
                legacy: legacy.filter(|legacy| exists(legacy.successor())),
            }
        })
    }

    fn written_default(&self) -> Option<Stored> {
        let mut defaults = Class::named(self.class)?
            .behaviours()
            .flat_map(|it| it.defaults);
        Some(defaults.find(|(name, _)| *name == self.name)?.1())
    }

    /// Its type as a script would write it, without the `?` of one that may be nil.
    pub fn type_name(&self) -> &'static str {
        match &self.api.kind {
            MemberKind::Property(ty) => ty.trim_end_matches('?').trim_matches(['(', ')']),
            _ => "",
        }
    }

    /// Whether a fresh instance can give its value.
    pub fn is_simulated(&self) -> bool {
        let facts = self.facts();
        self.link.is_some_and(|link| link.get.is_some())
            || facts.legacy.is_some()
            || facts.default.is_some()
    }
}
