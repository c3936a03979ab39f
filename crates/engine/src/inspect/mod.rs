//! Looking at a running side from outside, in ways that no script can.

mod belongings;
mod census;
mod controls;
mod provenance;

pub use belongings::{Belonging, Datum};
pub use census::{Census, Hold, Hop};
pub use controls::Control;
pub use provenance::Site;
pub(crate) use provenance::definition_of;
