//! The one resolver of instance paths.

use serde::{Deserialize, Serialize};

use crate::{NodeId, Tree};

/// One move along an instance path.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Step {
    /// `.Parent`
    Parent,
    /// `.Name` or `["Name"]`, which may also read a property.
    Index(String),
    /// `:WaitForChild("Name")` or `:FindFirstChild("Name")`
    Child(String),
    /// `:FindFirstAncestor("Name")`
    Ancestor(String),
    /// `:GetService("Name")`
    Service(String),
}

/// Where a path leads.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Target {
    Present(NodeId),
    /// Rojo owns all children of `parent`, and none is called `name`.
    Absent {
        parent: NodeId,
        name: String,
    },
    /// `Players`, when the project leaves it to the place.
    Players,
    /// `Players.LocalPlayer`, whose containers are filled from the Starter ones.
    LocalPlayer,
    /// A require string that Roblox rejects whatever the tree holds, and why.
    Invalid(String),
    /// The place, a model file, a missing package or running code decides.
    Unknown,
}

/// Each player's container, and the path from `game` to the Starter container that fills it.
const PLAYER_CONTAINERS: [(&str, &[&str]); 4] = [
    ("PlayerScripts", &["StarterPlayer", "StarterPlayerScripts"]),
    ("Character", &["StarterPlayer", "StarterCharacterScripts"]),
    ("PlayerGui", &["StarterGui"]),
    ("Backpack", &["StarterPack"]),
];

impl Tree {
    /// Where `game` leads. A library does not know the place that it will be put in.
    pub fn game(&self) -> Target {
        if self.is_place() {
            Target::Present(Self::ROOT)
        } else {
            Target::Unknown
        }
    }

    /// Whether Roblox runs the children of `id` from copies, in a container of each player's own.
    pub fn is_starter_container(&self, id: NodeId) -> bool {
        let class = self[id].class.as_str();
        PLAYER_CONTAINERS
            .iter()
            .any(|(_, path)| path.last() == Some(&class))
    }

    pub fn follow<'a>(&self, from: Target, steps: impl IntoIterator<Item = &'a Step>) -> Target {
        steps
            .into_iter()
            .fold(from, |target, step| self.step(&target, step))
    }

    pub fn step(&self, from: &Target, step: &Step) -> Target {
        match (from, step) {
            (Target::Present(id), _) => self.step_from(*id, step),
            (Target::Absent { .. } | Target::Invalid(_), _) => from.clone(),
            (Target::Players, Step::Index(name)) if name == "LocalPlayer" => Target::LocalPlayer,
            (Target::LocalPlayer, Step::Index(name) | Step::Child(name)) => PLAYER_CONTAINERS
                .iter()
                .find(|(container, _)| container == name)
                .and_then(|(_, path)| {
                    let child = |id, class: &&str| self.child_of_class(id, class);
                    path.iter().try_fold(Self::ROOT, child)
                })
                .map_or(Target::Unknown, Target::Present),
            _ => Target::Unknown,
        }
    }

    fn step_from(&self, id: NodeId, step: &Step) -> Target {
        let node = &self[id];
        let is_game = node.class == "DataModel";
        let found = match step {
            Step::Parent if self.is_starter_container(id) => None,
            Step::Parent => node.parent,
            Step::Ancestor(name) => self
                .lineage(id)
                .skip(1)
                .take_while(|id| !self.is_starter_container(*id))
                .find(|id| self[*id].name == *name),
            Step::Service(name) | Step::Index(name) | Step::Child(name)
                if is_game && name == "Players" && self.child_of_class(id, name).is_none() =>
            {
                return Target::Players;
            }
            Step::Service(class) => self.child_of_class(id, class).filter(|_| is_game),
            Step::Index(name) if node.class == "Players" && name == "LocalPlayer" => {
                return Target::LocalPlayer;
            }
            Step::Index(name) => match self.child(id, name) {
                Target::Absent { .. } if conductor_api::has_member(&node.class, name) => None,
                target => return target,
            },
            Step::Child(name) => return self.child(id, name),
        };
        found.map_or(Target::Unknown, Target::Present)
    }

    fn child(&self, parent: NodeId, name: &str) -> Target {
        match self.children_named(parent, name) {
            [only] => Target::Present(*only),
            [] if !self[parent].open && !self.is_starter_container(parent) => Target::Absent {
                parent,
                name: name.to_owned(),
            },
            // Roblox does not say which of two namesakes a look-up finds.
            _ => Target::Unknown,
        }
    }

    fn child_of_class(&self, parent: NodeId, class: &str) -> Option<NodeId> {
        let mut children = self[parent].children.iter().copied();
        children.find(|id| self[*id].class == class)
    }
}
