//! What scripts looked for and did not find, where a place file could have held it.
//!
//! Rojo often builds only a part of a game. These tell a failure that comes of the rest being
//! absent from one that is the game's own.

use std::{cell::RefCell, collections::BTreeMap};

use conductor_api::ClassTag;

use crate::{Engine, Frame, InstanceId, Side};

/// Not services, but filled from the place all the same.
const CONTAINERS: [&str; 7] = [
    "Backpack",
    "Camera",
    "PlayerGui",
    "PlayerScripts",
    "StarterCharacterScripts",
    "StarterPlayerScripts",
    "Terrain",
];

/// The services in which Studio lets a place keep instances.
const CONTENT_SERVICES: [&str; 14] = [
    "Chat",
    "Lighting",
    "LocalizationService",
    "MaterialService",
    "ReplicatedFirst",
    "ReplicatedStorage",
    "ServerScriptService",
    "ServerStorage",
    "SoundService",
    "StarterGui",
    "StarterPack",
    "StarterPlayer",
    "Teams",
    "Workspace",
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Absence {
    /// In words, such as `Workspace.Map` or `anything tagged "Door"`.
    pub what: String,
    /// The name, class or tag that was asked for. It is empty for a list of children.
    pub name: String,
    pub at: Frame,
}

/// The latest for each line of code.
#[derive(Default)]
struct Absences(RefCell<BTreeMap<(String, usize), Absence>>);

impl Engine {
    pub fn absences(&self) -> Vec<Absence> {
        let absences = self.state::<Absences>();
        absences.0.borrow().values().cloned().collect()
    }

    /// Whether a place file could give the instance children that it does not have here.
    pub(crate) fn may_lack_children(&self, id: InstanceId) -> bool {
        let (game, class) = (self.place.game(), self.class_of(id));
        let node = (self.store.borrow()[id].origin).map(|origin| &game.tree[origin]);
        let is_hidden = self.side == Side::Client && class.name.starts_with("Server");
        match node {
            _ if game.has_world || is_hidden => false,
            _ if class.is(ClassTag::Service) => {
                CONTENT_SERVICES.contains(&class.name) && node.is_none_or(|it| it.open)
            }
            // The engine has all that a model file holds.
            Some(node) => id != self.game() && node.open && (node.stand_in || !node.in_model_file),
            None => CONTAINERS.contains(&class.name),
        }
    }

    /// For a script's look among the children of `parent` that found nothing.
    pub(crate) fn note_absence(&self, parent: InstanceId, name: &str) {
        if self.may_lack_children(parent) {
            let parent = self.full_name(parent);
            self.remember_absence(
                name,
                match name {
                    "" => format!("the children of {parent}"),
                    _ => format!("{parent}.{name}"),
                },
            );
        }
    }

    /// A player has no team in a game whose teams are in its place.
    pub(crate) fn note_absent_teams(&self) {
        let teams = self.child_named(self.game(), "Teams");
        let is_lacking = |it| self.children_of(it).is_empty() && self.may_lack_children(it);
        if !self.place.game().has_world && teams.is_none_or(is_lacking) {
            self.remember_absence("", "a team".to_owned());
        }
    }

    pub(crate) fn note_absent_tag(&self, tag: &str) {
        if !self.place.game().has_world {
            self.remember_absence(tag, format!("anything tagged \"{tag}\""));
        }
    }

    fn remember_absence(&self, name: &str, what: String) {
        if let Some(at) = self.vm.caller() {
            let (key, name) = ((at.file.clone(), at.line), name.to_owned());
            let absences = self.state::<Absences>();
            (absences.0.borrow_mut()).insert(key, Absence { what, name, at });
        }
    }
}
