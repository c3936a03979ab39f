//! The services behind a game, and what several servers see of them.

mod data_stores;
mod faults;
mod json;
mod marketplace;
mod memory_stores;
mod messaging;
mod playback;
mod player_services;

use std::{rc::Rc, sync::Arc};

use conductor_engine::{Client, Place, Server, Visitor, World};

use crate::run::{log_of, script};

const PROJECT: &str = r#"{ "name": "game", "tree": { "$className": "DataModel",
    "ServerScriptService": { "Main": { "$path": "server.server.luau" } },
    "StarterPlayer": { "StarterPlayerScripts": { "Main": { "$path": "client.client.luau" } } } } }"#;

/// `S.Name` is a service, and `try(object, "Method", ...)` prints the error that a call raises.
const PRELUDE: &str = "local S = setmetatable({}, { __index = function(_, name) \
    return game:GetService(name) end }) local function try(object, method, ...) \
    print(select(2, pcall(object[method], object, ...))) end ";

/// A game of one server script and one client script, on a first server.
struct Live {
    world: World,
    place: Arc<Place>,
    server: Rc<Server>,
}

fn live(server: &str, client: &str) -> Live {
    let (world, engine, place) = script("")
        .file("default.project.json", PROJECT)
        .file("server.server.luau", &format!("{PRELUDE}{server}"))
        .file("client.client.luau", &format!("{PRELUDE}{client}"))
        .start();
    let server = world.host(&engine);
    server.start_scripts();
    Live {
        world,
        place,
        server,
    }
}

#[track_caller]
fn serves(code: &str, expected: &[&str]) {
    assert_eq!(live(code, "").log_after(200.0), expected);
}

impl Live {
    fn join(&self, user: u32) -> Rc<Client> {
        self.server.join(Visitor::numbered(user)).unwrap()
    }

    fn log_after(&self, seconds: f64) -> Vec<String> {
        self.world.run_for(seconds);
        log_of(self.server.engine())
    }
}
