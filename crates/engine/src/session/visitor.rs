//! Who joins: what Roblox knows of a user before any script does.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use crate::{Universe, Vector2};

#[derive(Debug, Clone, PartialEq)]
pub struct Visitor {
    pub user_id: i64,
    pub name: String,
    pub display_name: String,
    pub groups: Vec<Membership>,
    /// Their user ids.
    pub friends: Vec<i64>,
    pub device: Device,
    /// Seconds each way. Without one, the seed picks one or two frames.
    pub latency: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Membership {
    pub id: i64,
    pub name: String,
    pub rank: u8,
    pub role: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Device {
    /// With a keyboard and a mouse.
    #[default]
    Desktop,
    /// With a touch screen.
    Phone,
}

impl Device {
    /// In pixels. A phone is held sideways.
    pub fn screen_size(self) -> Vector2 {
        match self {
            Self::Desktop => Vector2::new(1920.0, 1080.0),
            Self::Phone => Vector2::new(844.0, 390.0),
        }
    }
}

impl Visitor {
    /// `Player1` has the user id 1, and so on.
    pub fn numbered(number: u32) -> Self {
        Self {
            user_id: number.into(),
            name: format!("Player{number}"),
            display_name: format!("Player{number}"),
            groups: Vec::new(),
            friends: Vec::new(),
            device: Device::default(),
            latency: None,
        }
    }
}

/// All who have ever joined a server of the game, by user id.
#[derive(Default)]
struct Acquaintances(RefCell<BTreeMap<i64, Rc<Visitor>>>);

impl Universe {
    pub(super) fn meet(&self, visitor: Rc<Visitor>) {
        let known = self.state::<Acquaintances>();
        known.0.borrow_mut().insert(visitor.user_id, visitor);
    }

    pub(crate) fn visitor(&self, user_id: i64) -> Option<Rc<Visitor>> {
        let known = self.state::<Acquaintances>();
        known.0.borrow().get(&user_id).cloned()
    }

    pub(crate) fn visitors(&self) -> Vec<Rc<Visitor>> {
        let known = self.state::<Acquaintances>();
        known.0.borrow().values().cloned().collect()
    }
}
