//! Lays out a tree of Roblox GUI objects, and draws it.
//!
//! The tree is read through a [`Source`]. A [`Layout`] computes only what it is asked for, and keeps
//! it until the tree changes. A [`Scene`] is all that a screen shows, to draw or to point at.

mod bounds;
mod draw;
mod layout;
mod limits;
mod scene;
mod source;
mod text;

pub use bounds::Bounds;
pub use draw::{Picture, Scenery};
pub use layout::{Cache, Layout, Measure, affects_layout};
pub use limits::{LONGEST_SIDE, Refusal};
pub use scene::{Item, Scene};
pub use source::{Id, Object, Screen, Source};
pub use text::{content_text, measure_text, parse_color};
