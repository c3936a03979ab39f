//! A client's devices and camera, and what a test can make a player do.

mod actions;
pub mod camera;
pub mod devices;
pub mod interaction;
mod mouse;

pub use devices::{Input, InputState, MouseButton};

use super::Behaviour;

pub(super) const BEHAVIOURS: &[&[Behaviour]] = &[
    actions::BEHAVIOURS,
    camera::BEHAVIOURS,
    devices::BEHAVIOURS,
    interaction::BEHAVIOURS,
    mouse::BEHAVIOURS,
];
