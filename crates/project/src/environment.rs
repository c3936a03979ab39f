//! The `[environments]` of `conductor.toml`: where `conductor deploy` sends a game.

use std::{collections::BTreeMap, num::NonZeroU64};

use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Environment {
    /// The experience's id.
    pub universe: NonZeroU64,
    /// A place of that experience. There must be at least one.
    pub places: Places,
}

/// By name. There is at least one, and no two have one id.
#[derive(Debug, Deserialize)]
#[serde(try_from = "BTreeMap<String, Place>")]
pub struct Places(pub BTreeMap<String, Place>);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    /// The place's id. It must exist already.
    pub id: NonZeroU64,
    /// Its project file. The default is the one that the command finds.
    pub project: Option<String>,
    /// A saved place to take the world from. The default is the newest version on Roblox.
    pub world: Option<String>,
    /// The build is the whole game, so no world is kept. The default is `false`.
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
