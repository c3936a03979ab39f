//! How long a server with no players takes to boot.

use std::{collections::BTreeSet, sync::Arc};

use conductor_engine::{Engine, Place, Settings, World};

/// In seconds.
const WATCHED: f64 = 40.0;
const POLL: f64 = 0.05;

/// A live server has about a second to itself before its first player.
const MARGIN: f64 = 0.5;

pub struct Boot {
    /// After this long, a player is no longer early.
    pub seconds: f64,
    /// When the boot was seen to take a step, such as starting to listen for players.
    pub moments: Vec<f64>,
    /// The stores and keys that the server uses with no one on it.
    pub chores: BTreeSet<(String, String)>,
}

fn progress(server: &Engine) -> [usize; 3] {
    let starts = server.script_starts();
    let ended = starts.iter().filter(|it| it.waiting_at.is_empty()).count();
    [
        ended,
        server.join_listeners().len(),
        server.receipt_handlers().len(),
    ]
}

impl Boot {
    pub fn of(place: &Arc<Place>) -> mlua::Result<Self> {
        let world = World::new(Settings::default());
        world.universe().keep_trips();
        let server = world.start_server(place)?;
        server.engine().keep_provenance();
        let (mut moments, mut known) = (Vec::new(), [0; 3]);
        let mut last_listener = 0.0;
        while world.clock().elapsed() < WATCHED {
            world.run_for(POLL.max(world.clock().elapsed() / 20.0));
            let (now, latest) = (world.clock().elapsed(), progress(server.engine()));
            if latest[1] > known[1] || latest[2] > known[2] {
                last_listener = now;
            }
            if latest != std::mem::replace(&mut known, latest) {
                moments.push(now);
            }
        }
        // A game that is still starting scripts by then does so as it runs, and not to boot.
        let last = moments.last().copied().filter(|it| *it < WATCHED / 2.0);
        let seconds = last.unwrap_or(0.0).max(last_listener) + MARGIN;
        moments.retain(|it| *it < seconds);
        let chores = world.universe().with_trips(|trips| {
            let requests = trips.iter().map(|it| &it.request);
            (requests.map(|it| (it.target.clone(), it.key.clone()))).collect()
        });
        Ok(Self {
            seconds,
            moments,
            chores,
        })
    }
}
