//! What follows from GUI layout: the absolute properties, pictures, and what a pointer is on.

mod buttons;
mod measures;
mod members;
pub mod pointer;
pub mod preview;
mod shown;
pub mod text_box;
mod text_service;
mod tree;

pub use shown::ShownText;

use super::Behaviour;

pub(super) const BEHAVIOURS: &[&[Behaviour]] = &[
    measures::BEHAVIOURS,
    members::BEHAVIOURS,
    pointer::BEHAVIOURS,
    text_box::BEHAVIOURS,
    text_service::BEHAVIOURS,
];
