//! A game that holds one schema's modules, and what each side prints.

use std::{fs, rc::Rc};

use conductor_diagnostic::Severity;
use conductor_engine::{
    Client, Engine, Event, Place, Server, Settings, SignalMode, Visitor, World,
};
use conductor_net::{
    api::Target,
    luau,
    model::{Schema, Side},
};
use conductor_project::Amendment;

const PROJECT: &str = r#"{ "name": "game", "tree": { "$className": "DataModel",
    "ReplicatedStorage": { "$path": "shared", "Echo": { "$className": "RemoteEvent" } },
    "ServerScriptService": { "$path": "server" },
    "StarterPlayer": { "$className": "StarterPlayer",
        "StarterPlayerScripts": { "$className": "StarterPlayerScripts", "$path": "client" } },
    "Workspace": { "$className": "Workspace", "Floor": { "$className": "Part" } } } }"#;

/// On the first line, so lines keep their numbers. `raw` sends a packet past the module.
const PRELUDE: &str = "local Players, Shared = game:GetService('Players'), game:GetService('ReplicatedStorage') \
    local function try(call) local _, problem = pcall(call) print((tostring(problem):gsub('^.-Main%.%a+%.luau:', 'line '))) end \
    local function raw(bytes, ...) Shared.BLINK_RELIABLE_REMOTE:FireServer(buffer.fromstring(bytes), ...) end \
    local function joined() return Players:GetPlayers()[1] or Players.PlayerAdded:Wait() end ";

pub fn schema(text: &str) -> Schema {
    let (schema, findings) = conductor_net::read_text(text);
    let errors: Vec<_> = (findings.iter().filter(|it| it.severity == Severity::Error)).collect();
    assert!(errors.is_empty(), "{errors:?} in\n{text}");
    schema
}

pub fn module(text: &str, side: Side) -> String {
    luau::module(&schema(text), Target::Side(side), "-- A test.")
}

pub struct Game {
    files: Vec<(String, String)>,
    settings: Settings,
}

/// Each script has its side's module as `Net`.
pub fn game(schema: &str, server: &str, client: &str) -> Game {
    let game = Game {
        files: Vec::new(),
        settings: Settings::default(),
    };
    let script = |folder, code| format!("{PRELUDE}local Net = require({folder}.Network) {code}");
    game.file("default.project.json", PROJECT)
        .file("server/Network.luau", &module(schema, Side::Server))
        .file("shared/Network.luau", &module(schema, Side::Client))
        .file("server/Main.server.luau", &script("script.Parent", server))
        .file("client/Main.client.luau", &script("Shared", client))
}

impl Game {
    pub fn file(mut self, path: &str, text: &str) -> Self {
        self.files.push((path.to_owned(), text.to_owned()));
        self
    }

    pub fn signals(mut self, mode: SignalMode) -> Self {
        self.settings.signals = Some(mode);
        self
    }

    pub fn with_players(&self, count: u32) -> Live {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in &self.files {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let place = Place::load(folder.path(), &Amendment::default(), false).unwrap();
        let world = World::new(self.settings);
        let server = world.start_server(&place).unwrap();
        world.run_for(0.1);
        let join = |number| server.join(Visitor::numbered(number)).unwrap();
        let clients = (1..=count).map(join).collect();
        Live {
            world,
            server,
            clients,
        }
    }

    #[track_caller]
    pub fn plays(&self, expected: &[&str]) {
        assert_eq!(self.with_players(1).log(45.0), expected);
    }
}

pub struct Live {
    world: World,
    pub server: Rc<Server>,
    pub clients: Vec<Rc<Client>>,
}

impl Live {
    pub fn join(&mut self) {
        let visitor = Visitor::numbered(self.clients.len() as u32 + 1);
        self.clients.push(self.server.join(visitor).unwrap());
    }

    /// The server's new lines, and then each client's after its number.
    pub fn log(&self, seconds: f64) -> Vec<String> {
        self.world.run_for(seconds);
        let mut lines = log_of(self.server.engine(), "");
        for (client, number) in self.clients.iter().zip(1..) {
            lines.extend(log_of(client.engine(), &format!("{number}: ")));
        }
        lines
    }
}

fn log_of(engine: &Engine, prefix: &str) -> Vec<String> {
    let text = |(_, event)| match event {
        Event::Print(text) => format!("{prefix}{text}"),
        Event::Warning(text) => format!("{prefix}warning: {text}"),
        Event::Uncaught(error)
        | Event::ModuleFailed(error)
        | Event::NotSimulated(error)
        | Event::Stopped(error) => {
            format!(
                "{prefix}error: {}",
                error.message.lines().next().unwrap_or("")
            )
        }
    };
    engine.take_events().into_iter().map(text).collect()
}
