//! The game as the `specs` and `boot` steps run it.

use std::sync::{Arc, OnceLock};

use conductor_diagnostic::Diagnostic;
use conductor_harness::Place;
use conductor_project::{Amendment, Game};

/// The check's own game will not do for running: its tree may come from the cache, which keeps no
/// properties, and its network modules are as they should be, which may not be as they would ship.
pub struct Runnable<'a> {
    pub checked: &'a Game,
    place: OnceLock<Result<Arc<Place>, Box<Diagnostic>>>,
}

impl<'a> Runnable<'a> {
    pub fn new(checked: &'a Game) -> Self {
        Self {
            checked,
            place: OnceLock::new(),
        }
    }

    /// Built, and compiled, once for both steps, and only if one of them has something to run.
    pub fn place(&self) -> Result<Arc<Place>, Box<Diagnostic>> {
        let load = || Place::load(&self.checked.project_path(), &Amendment::default(), false);
        self.place.get_or_init(load).clone()
    }
}
