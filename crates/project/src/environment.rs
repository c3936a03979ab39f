//! The `[environments]` of `conductor.toml`: where `conductor deploy` sends a game.

use std::{collections::BTreeMap, num::NonZeroU64};

use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Environment {
    pub universe: NonZeroU64,
    pub places: Places,
}

/// By name. There is at least one, and no two have one id.
#[derive(Debug, Deserialize)]
#[serde(try_from = "BTreeMap<String, Place>")]
pub struct Places(pub BTreeMap<String, Place>);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub id: NonZeroU64,
    /// The project file, relative to `conductor.toml`.
    pub project: Option<String>,
    /// A saved place to take the world from, relative to `conductor.toml`.
    pub world: Option<String>,
    /// The build is the whole game.
    #[serde(default)]
    pub managed: bool,
}

impl TryFrom<BTreeMap<String, Place>> for Places {
    type Error = String;

    fn try_from(places: BTreeMap<String, Place>) -> Result<Self, String> {
        let mut names = BTreeMap::new();
        for (name, place) in &places {
            if let Some(other) = names.insert(place.id, name) {
                return Err(format!("the places `{other}` and `{name}` have one id"));
            }
            if place.managed && place.world.is_some() {
                return Err(format!(
                    "the place `{name}` is managed, so it takes no `world`"
                ));
            }
        }
        match places.is_empty() {
            true => Err("an environment needs at least one place".to_owned()),
            false => Ok(Self(places)),
        }
    }
}
