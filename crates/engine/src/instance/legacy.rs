//! Older properties that are views of newer ones, as `Image` is of `ImageContent`.

use rbx_reflection::PropertyMigration;
use rbx_types::Variant;

use super::{InstanceId, Kind, Property, Stored};
use crate::{Engine, Raise};

#[derive(Clone, Copy)]
pub enum Legacy {
    Alias(&'static str),
    Migrated(&'static PropertyMigration<'static>),
}

impl Legacy {
    pub fn successor(self) -> &'static str {
        match self {
            Self::Alias(name) => name,
            Self::Migrated(migration) => migration.new_property_names()[0],
        }
    }

    pub fn get(self, engine: &Engine, id: InstanceId, old: &Property) -> Result<Stored, Raise> {
        let current = engine.get(id, self.successor())?;
        let Self::Migrated(migration) = self else {
            return Ok(current);
        };
        let leads_here = |value: Variant| {
            migration
                .perform(&value)
                .ok()
                .map(Stored::from_file)
                .as_ref()
                == Some(&current)
        };
        Ok(match (&current, old.facts().kind) {
            (Stored::Data(Variant::Content(content)), _) => content.as_uri().unwrap_or("").into(),
            (_, Kind::Data(rbx_types::VariantType::Bool)) => leads_here(true.into()).into(),
            // The default `FontFace` is `Enum.Font.Legacy`, which the migration maps to another face.
            (_, Kind::Enum(_)) if engine.kept_as(id, self.successor()).is_none() => Stored::item(0),
            (_, Kind::Enum(family)) => {
                let items = family.items().map(|item| item.value());
                let written = engine.kept(id, old).and_then(|value| value.as_enum());
                let mut candidates = written.into_iter().chain(items);
                let found = candidates.find(|it| leads_here(rbx_types::Enum::from_u32(*it).into()));
                let unknown = || family.by_name("Unknown").map(|item| item.value());
                Stored::item(found.or_else(unknown).unwrap_or_default())
            }
            _ => current,
        })
    }

    pub fn set(
        self,
        engine: &Engine,
        id: InstanceId,
        old: &'static Property,
        value: Stored,
    ) -> Result<(), Raise> {
        let (Self::Migrated(migration), Stored::Data(data)) = (self, &value) else {
            return engine.set(id, self.successor(), value);
        };
        let migrated = match data {
            Variant::String(uri) => migration.perform(&Variant::ContentId(uri.as_str().into())),
            data => migration.perform(data),
        };
        let gap = |_| engine.not_simulated(&format!("this value of {}.{}", old.owner, old.name));
        let migrated = Stored::from_file(migrated.map_err(gap)?);
        // Several items of an old enum may lead to one new value.
        if value.as_enum().is_some() {
            engine.keep_silently(id, old, value);
        }
        let mut successors = migration.new_property_names().iter();
        successors.try_for_each(|name| engine.set(id, name, migrated.clone()))
    }
}
