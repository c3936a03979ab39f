//! The players of a story. Their ids and names are unlike anything else that a game writes.

use conductor_engine::Visitor;

/// Stand for the player's id and name in a fact, so that it reads the same for every player.
pub const ID: &str = "<id>";
pub const NAME: &str = "<name>";

const FIRST_ID: i64 = 7_310_900;

/// From 1 to 99.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct User(pub u8);

/// The player of every story that has only one.
pub const LEAD: User = User(1);

impl User {
    pub fn id(self) -> i64 {
        FIRST_ID + i64::from(self.0)
    }

    pub fn name(self) -> String {
        format!("Player{:02}", self.0)
    }

    pub fn visitor(self) -> Visitor {
        Visitor {
            user_id: self.id(),
            name: self.name(),
            display_name: self.name(),
            ..Visitor::numbered(0)
        }
    }

    pub fn anonymise(self, text: &str) -> String {
        (text.replace(&self.id().to_string(), ID)).replace(&self.name(), NAME)
    }

    /// The reverse of [`User::anonymise`].
    pub fn personalise(self, text: &str) -> String {
        (text.replace(ID, &self.id().to_string())).replace(NAME, &self.name())
    }
}

pub fn is_personal(text: &str) -> bool {
    text.contains(ID) || text.contains(NAME)
}
