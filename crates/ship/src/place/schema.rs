//! The name and type under which Roblox stores each property today.

use rbx_dom_weak::{
    Ustr, UstrMap,
    types::{Variant, VariantType},
    ustr,
};
use rbx_reflection::{PropertyDescriptor, PropertyKind, PropertyMigration, PropertySerialization};
use rustc_hash::FxHashMap;

use super::values;
use crate::classes;

pub const ATTRIBUTES: &str = "AttributesSerialize";
pub const TAGS: &str = "Tags";

/// Remembers its look-ups, of which a large place needs millions.
#[derive(Default)]
pub struct Schema(FxHashMap<(Ustr, Ustr), Rule>);

struct Rule {
    /// `None` for a property that the database does not know.
    ty: Option<VariantType>,
    fate: Fate,
}

enum Fate {
    Stays,
    NotSaved,
    Becomes(
        Vec<(Ustr, VariantType)>,
        Option<&'static PropertyMigration<'static>>,
    ),
}

impl Schema {
    fn rule(&mut self, class: Ustr, name: Ustr) -> &Rule {
        self.0
            .entry((class, name))
            .or_insert_with(|| rule(&class, &name))
    }

    /// `false` for a property that Roblox computes, or has retired.
    pub fn is_saved(&mut self, class: Ustr, name: Ustr) -> bool {
        !matches!(self.rule(class, name).fate, Fate::NotSaved)
    }

    /// Gives each value the type that its property has, which one format keeps and the other does
    /// not. Returns the names that are out of date.
    pub fn retype(&mut self, class: Ustr, properties: &mut UstrMap<Variant>) -> Vec<Ustr> {
        let mut old = Vec::new();
        for (name, value) in properties {
            let rule = self.rule(class, *name);
            if let Some(ty) = rule.ty.filter(|ty| *ty != value.ty()) {
                values::convert(value, ty);
            }
            old.extend(matches!(rule.fate, Fate::Becomes(..)).then_some(*name));
        }
        old
    }

    /// What is stored in place of a property that has been renamed or replaced.
    pub fn successors(
        &mut self,
        class: Ustr,
        name: Ustr,
        value: &Variant,
    ) -> Vec<(Ustr, Option<Variant>)> {
        let rule = self.rule(class, name);
        let Fate::Becomes(names, migration) = &rule.fate else {
            return Vec::new();
        };
        let mut value = value.clone();
        rule.ty
            .into_iter()
            .for_each(|ty| values::convert(&mut value, ty));
        let value = match migration {
            Some(migration) => migration.perform(&value).ok(),
            None => Some(value),
        };
        let typed = |(name, ty): &(Ustr, VariantType)| {
            let mut value = value.clone();
            value
                .iter_mut()
                .for_each(|value| values::convert(value, *ty));
            (*name, value)
        };
        names.iter().map(typed).collect()
    }

    /// Brings properties to today's names and types. All instances of a class share their columns,
    /// so an old name beside a new one would be overridden by the new one's default.
    pub fn modernise(&mut self, class: Ustr, properties: &mut UstrMap<Variant>) {
        let mut old = self.retype(class, properties);
        old.sort();
        for name in old {
            let mut is_replaced = true;
            for (new, value) in self.successors(class, name, &properties[&name]) {
                match value {
                    _ if properties.contains_key(&new) => {}
                    Some(value) => drop(properties.insert(new, value)),
                    None => is_replaced = false,
                }
            }
            if is_replaced {
                properties.remove(&name);
            }
        }
    }

    /// A project's properties as a build stores them.
    pub fn store(&mut self, class: Ustr, properties: &mut UstrMap<Variant>) {
        properties.retain(|name, _| self.is_saved(class, *name));
        self.modernise(class, properties);
        // Roblox needs a count here even when it is zero, unlike in attributes.
        let styles = properties.get_mut(&ustr("PropertiesSerialize"));
        if let Some(styles) = styles.filter(|it| values::is_blank(it)) {
            *styles = Variant::BinaryString(vec![0; 4].into());
        }
    }
}

pub fn defaults(class: Ustr) -> UstrMap<Variant> {
    let mut defaults = UstrMap::default();
    for (name, value) in classes::lineage(&class).flat_map(|it| &it.default_properties) {
        defaults.entry(ustr(name)).or_insert_with(|| value.clone());
    }
    Schema::default().store(class, &mut defaults);
    // The database holds those of the instance that it was made from.
    defaults.retain(|_, value| value.ty() != VariantType::UniqueId);
    defaults
}

fn rule(class: &str, name: &str) -> Rule {
    let find = |name: &str| classes::lineage(class).find_map(|it| it.properties.get(name));
    let Some(own) = find(name) else {
        return Rule {
            ty: None,
            fate: Fate::Stays,
        };
    };
    let canonical = match own.kind {
        PropertyKind::Alias { alias_for } => find(alias_for).unwrap_or(own),
        _ => own,
    };
    let stored_as = |property: &'static PropertyDescriptor| {
        let stored = match serialization(property) {
            Some(PropertySerialization::SerializesAs(name)) => find(name).unwrap_or(property),
            _ => property,
        };
        (ustr(stored.name), stored_type(stored, property))
    };
    let fate = match serialization(canonical) {
        Some(PropertySerialization::DoesNotSerialize) => Fate::NotSaved,
        Some(PropertySerialization::Migrate(migration)) => {
            let targets = migration
                .new_property_names()
                .iter()
                .filter_map(|name| find(name));
            Fate::Becomes(targets.map(stored_as).collect(), Some(migration))
        }
        _ if stored_as(canonical).0 == name => Fate::Stays,
        _ => Fate::Becomes(vec![stored_as(canonical)], None),
    };
    Rule {
        ty: Some(stored_type(own, canonical)),
        fate,
    }
}

fn serialization(
    property: &'static PropertyDescriptor,
) -> Option<&'static PropertySerialization<'static>> {
    match &property.kind {
        PropertyKind::Canonical { serialization } => Some(serialization),
        _ => None,
    }
}

fn stored_type(property: &PropertyDescriptor, canonical: &PropertyDescriptor) -> VariantType {
    use VariantType::{Attributes, BinaryString, MaterialColors, Tags};
    match canonical.data_type.ty() {
        Attributes | MaterialColors | Tags => BinaryString,
        _ => property.data_type.ty(),
    }
}
