//! The game's events. Tracing them reads the whole program, so the result is kept until any of it changes.

use conductor_model::{Events, Program, Protocol};

use crate::cache::{Cache, key_of};

const SECTION: &str = "events";

pub fn of(program: &Program, protocols: &[Protocol], cache: &Cache) -> Events {
    let game = program.game;
    let scripts = game
        .scripts()
        .map(|(node, _, file)| (file.hash, file.in_package, program.script(node).is_some()));
    let key = key_of((
        conductor_harness::world_inputs(game),
        Vec::from_iter(scripts),
        postcard::to_stdvec(protocols).ok(),
    ));
    let earlier = cache.load::<(u128, Events)>(SECTION);
    match earlier.filter(|it| it.0 == key) {
        Some((_, events)) => events,
        None => {
            let events = program.events(protocols);
            cache.save(SECTION, &(key, &events));
            events
        }
    }
}
