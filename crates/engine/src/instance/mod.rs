//! Instances: their store, their members as the pinned API gives them, and their signals.

mod class;
mod copy;
mod events;
mod facts;
mod hierarchy;
mod legacy;
mod members;
mod properties;
mod store;
mod stored;

pub use class::{Class, Member, Property};
pub use copy::CONSTRUCTORS;
pub use events::{Key, Listening, MoveHook};
pub use facts::Kind;
pub use members::{define_type, dot_call};
pub use store::{InstanceId, Node, Store};
pub use stored::Stored;
