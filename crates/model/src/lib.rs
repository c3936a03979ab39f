//! What each Luau file says, gathered once, with no opinion on whether it is right.
//!
//! A [`FileModel`] depends on its file's text alone, so it can be cached by content. A [`Program`]
//! joins the models of a game over its tree.

mod anchor;
mod directives;
mod events;
mod facts;
mod flow;
mod lifecycle;
mod loader;
mod profile;
mod program;
mod reach;
mod receipts;
mod roster;
mod syntax;
mod walk;

pub use directives::Directive;
pub use events::{Act, End, Event, EventKind, Events, Message, Protocol};
pub use facts::{
    Call, Callee, Exports, FileModel, FunctionId, GuiUse, InstancePath, Member, MemberPath, Origin,
    Require, RequireId, Sides, Site, Wanted,
};
pub use lifecycle::{
    Binding, BoundClass, Handover, Lookup, Mention, Registration, Role, Topic, Yield,
};
pub use loader::{Convention, Folder, Loader, Method};
pub use profile::{
    Literal, ProfileFault, ProfileField, ProfileTemplate, Shape, Writer, count_migrations,
};
pub use program::{Program, Script};
pub use reach::{Edge, Graph, Reached, Unit};
pub use receipts::ReceiptWriter;
pub use roster::{Boarded, Roster, is_tooling};
