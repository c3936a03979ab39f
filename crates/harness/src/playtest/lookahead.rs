//! Compiling the clients' scripts on another core, while the server boots.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
};

use conductor_engine::{Place, Side};

use crate::{STACK, discovery::is_spec, sides};

/// It stops when it is dropped, so a short run never waits for a large game's scripts.
pub struct Lookahead {
    is_over: Arc<AtomicBool>,
    /// Without one, each script is compiled as it is loaded.
    thread: Option<JoinHandle<()>>,
}

impl Lookahead {
    pub fn start(place: Arc<Place>) -> Self {
        let is_over = Arc::new(AtomicBool::new(false));
        let must_stop = is_over.clone();
        let thread = thread::Builder::new().stack_size(STACK).spawn(move || {
            let game = place.game();
            game.scripts()
                .filter(|(node, _, file)| {
                    sides::of(&game.tree, *node) != Some(Side::Server) && !is_spec(&file.path)
                })
                .take_while(|_| !must_stop.load(Ordering::Relaxed))
                .for_each(|(node, ..)| place.compile_ahead(node));
        });
        Self {
            is_over,
            thread: thread.ok(),
        }
    }
}

impl Drop for Lookahead {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
        drop(self.thread.take().map(JoinHandle::join));
    }
}
