//! Whole games, with a server and clients, and what each side prints.

mod bans;
mod characters;
mod closing;
mod gui_layout;
mod input;
mod players;
mod remotes;
mod replication;
mod startup;

use std::{cell::RefCell, rc::Rc};

use conductor_engine::{Client, Engine, InstanceId, Server, Visitor, World};

use crate::run::{Run, log_of, script};

const PROJECT: &str = r#"{ "name": "game", "tree": { "$className": "DataModel",
    "ReplicatedFirst": { "$path": { "optional": "first" } },
    "ReplicatedStorage": { "$path": "src",
        "Event": { "$className": "RemoteEvent" }, "Other": { "$className": "RemoteEvent" },
        "Lossy": { "$className": "UnreliableRemoteEvent" }, "Ask": { "$className": "RemoteFunction" } },
    "ServerScriptService": { "$path": { "optional": "server" } },
    "ServerStorage": { "$path": { "optional": "storage" } },
    "StarterGui": { "$path": { "optional": "gui" } },
    "StarterPack": { "$path": { "optional": "pack" } },
    "StarterPlayer": { "$className": "StarterPlayer",
        "StarterPlayerScripts": { "$className": "StarterPlayerScripts", "$path": { "optional": "client" } },
        "StarterCharacterScripts": { "$className": "StarterCharacterScripts", "$path": { "optional": "character" } } },
    "Workspace": { "$className": "Workspace", "$path": { "optional": "map" },
        "Floor": { "$className": "Part" } } } }"#;

/// On the first line, so lines keep their numbers.
const PRELUDE: &str = "local Players, Shared = game.Players, game.ReplicatedStorage \
    local function try(...) print(select(2, pcall(...))) end \
    local function make(class, name, parent) \
    local it = Instance.new(class) it.Name = name it.Parent = parent return it end ";

const FOLDERS: [&str; 8] = [
    "first",
    "server",
    "storage",
    "gui",
    "pack",
    "client",
    "character",
    "map",
];

pub fn game(server: &str, client: &str) -> Run {
    let run = script("").file("default.project.json", PROJECT);
    (FOLDERS
        .iter()
        .fold(run, |run, it| run.file(&format!("{it}/.keep"), "")))
    .file("server/Main.server.luau", &format!("{PRELUDE}{server}"))
    .file("client/Main.client.luau", &format!("{PRELUDE}{client}"))
}

pub struct Live {
    world: World,
    pub server: Rc<Server>,
    clients: RefCell<Vec<Rc<Client>>>,
}

impl Run {
    /// A server whose scripts have not started.
    pub fn host(&self) -> Live {
        let (world, engine, _) = self.start();
        Live {
            server: world.host(&engine),
            clients: RefCell::default(),
            world,
        }
    }

    /// They join once the server's scripts have begun.
    pub fn with_players(&self, count: u32) -> Live {
        let live = self.host();
        live.server.start_scripts();
        live.world.run_for(0.1);
        (1..=count).for_each(|number| drop(live.join(Visitor::numbered(number))));
        live
    }

    #[track_caller]
    pub fn plays(&self, expected: &[&str]) {
        self.with_players(1).logs(20.0, expected);
    }
}

impl Live {
    pub fn join(&self, visitor: Visitor) -> Rc<Client> {
        let client = self.server.join(visitor).unwrap();
        self.clients.borrow_mut().push(client.clone());
        client
    }

    pub fn client(&self, number: usize) -> Rc<Client> {
        self.clients.borrow()[number - 1].clone()
    }

    /// The server's lines, and then each client's after its number.
    pub fn log(&self, seconds: f64) -> Vec<String> {
        self.world.run_for(seconds);
        let mut lines = log_of(self.server.engine());
        for (client, number) in self.clients.borrow().iter().zip(1..) {
            lines.extend(
                log_of(client.engine())
                    .iter()
                    .map(|it| format!("{number}: {it}")),
            );
        }
        lines
    }

    #[track_caller]
    pub fn logs(&self, seconds: f64, expected: &[&str]) {
        assert_eq!(self.log(seconds), expected);
    }
}

pub fn find(engine: &Engine, expression: &str) -> InstanceId {
    let value = engine.lua().load(expression).eval().unwrap();
    engine.instance_in(&value).unwrap()
}
