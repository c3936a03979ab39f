//! Which clients are sent an instance.

use crate::{
    InstanceId,
    instance::{Node, Store},
};

/// The services whose contents reach clients. ReplicatedFirst is apart, as it is sent only once.
const SHARED: [&str; 17] = [
    "Chat",
    "JointsService",
    "Lighting",
    "LocalizationService",
    "MaterialService",
    "Players",
    "ProximityPromptService",
    "ReplicatedStorage",
    "SoundService",
    "StarterGui",
    "StarterPack",
    "StarterPlayer",
    "Teams",
    "TestService",
    "TextChatService",
    "VoiceChatService",
    "Workspace",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Nobody,
    Everyone,
    /// The client of this Player.
    Only(InstanceId),
}

impl Audience {
    pub fn includes(self, player: InstanceId) -> bool {
        self == Self::Everyone || self == Self::Only(player)
    }

    /// What follows from the audience of the node's parent.
    pub(super) fn due_to(store: &Store, node: &Node) -> Self {
        let Some(parent) = node.parent() else {
            return Self::Nobody;
        };
        let above = &store[parent];
        match (above.class.name, node.class.name) {
            _ if above.audience == Self::Nobody => Self::Nobody,
            ("DataModel", class) if !SHARED.contains(&class) => Self::Nobody,
            ("Player", "PlayerGui") => Self::Only(parent),
            ("Workspace", "Camera") => Self::Nobody,
            _ => above.audience,
        }
    }
}
