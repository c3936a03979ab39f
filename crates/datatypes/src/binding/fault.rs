//! Why a member raises an error.

use mlua::ffi;

use super::Stack;
use crate::NotSimulated;

pub type Outcome<T> = Result<T, Fault>;

pub enum Fault {
    /// Luau puts the caller's position in front of these, as it does for its own libraries.
    Argument(String),
    /// Roblox's own errors have no position in front.
    Message(String),
    NotSimulated(String),
}

impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Self {
        Self::Message(error.to_string())
    }
}

impl Fault {
    pub(crate) fn message(message: impl Into<String>) -> Self {
        Self::Message(message.into())
    }

    pub(crate) fn no_member(key: &str, owner: &str) -> Self {
        Self::Message(format!("{key} is not a valid member of {owner}"))
    }

    /// Raises the fault as a string.
    #[cold]
    pub(super) fn raise(self, stack: Stack) -> ! {
        stack.reserve(4);
        stack.push(self.into_text(stack));
        // SAFETY: by `Stack::new`; the error value is on top.
        unsafe { ffi::lua_error(stack.state) }
    }

    fn into_text(self, stack: Stack) -> String {
        match self {
            Self::Message(message) => message,
            Self::Argument(message) => match stack.location().as_str() {
                "" => message,
                location => format!("{location}: {message}"),
            },
            Self::NotSimulated(member) => {
                let location = stack.location();
                let gap = NotSimulated { member, location };
                (stack.environment().not_simulated)(&gap);
                gap.to_string()
            }
        }
    }
}
