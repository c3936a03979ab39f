//! A place in a temporary folder, and the log of running its module `Main`.

use std::{fs, rc::Rc, sync::Arc};

use conductor_engine::{
    Engine, Event, Place, ScriptError, Settings, Side, SignalMode, World, frames_of_wait,
};
use conductor_project::Amendment;
use mlua::Value;

const PROJECT: &str = r#"{ "name": "game", "tree": { "$className": "DataModel",
    "ReplicatedStorage": { "$path": "src" } } }"#;

/// `try(f, ...)` prints the error that a call raises. It is on the first line, so lines keep their
/// numbers.
const PRELUDE: &str = "local function try(...) print(select(2, pcall(...))) end ";

pub struct Run {
    files: Vec<(String, String)>,
    pub settings: Settings,
    pub side: Side,
    pub seconds: f64,
}

pub fn script(code: &str) -> Run {
    let run = Run {
        files: Vec::new(),
        settings: Settings::default(),
        side: Side::Server,
        seconds: 20.0,
    };
    run.file("default.project.json", PROJECT)
        .file("src/Main.luau", &format!("{PRELUDE}{code}"))
}

impl Run {
    pub fn file(mut self, path: &str, text: &str) -> Self {
        self.files.push((path.to_owned(), text.to_owned()));
        self
    }

    pub fn signals(mut self, mode: SignalMode) -> Self {
        self.settings.signals = Some(mode);
        self
    }

    pub fn start(&self) -> (World, Rc<Engine>, Arc<Place>) {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in &self.files {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let place = Place::load(folder.path(), &Amendment::default(), false).unwrap();
        assert_eq!(place.game().faults, []);
        let world = World::new(self.settings);
        let engine = world.add_side(&place, self.side).unwrap();
        (world, engine, place)
    }

    pub fn log(&self) -> Vec<String> {
        let (world, engine, place) = self.start();
        start_main(&engine, &place);
        while world.step(frames_of_wait(self.seconds)) {}
        log_of(&engine)
    }

    #[track_caller]
    pub fn logs(&self, expected: &[&str]) {
        assert_eq!(self.log(), expected);
    }
}

pub fn start_main(engine: &Engine, place: &Place) {
    let main = engine.instance_of(place.game().node_at("src/Main.luau").unwrap());
    let body = Value::Function(engine.load_script(main).unwrap());
    let task: mlua::Table = engine.lua().globals().get("task").unwrap();
    let spawn = task.get("spawn").unwrap();
    engine.resumption_point(|| drop(engine.supervise(spawn, vec![body], |_, _| {}).unwrap()));
}

pub fn log_of(engine: &Engine) -> Vec<String> {
    let located = |kind: &str, error: ScriptError| {
        let line = error.frames.first().map_or(0, |frame| frame.line);
        format!("{kind} at {line}: {}", error.message)
    };
    let text = |(_, event)| match event {
        Event::Print(text) => text,
        Event::Warning(text) => format!("warning: {text}"),
        Event::Uncaught(error) => located("uncaught", error),
        Event::ModuleFailed(error) => located("module", error),
        Event::NotSimulated(error) => located("gap", error),
        Event::Stopped(error) => located("stopped", error),
    };
    engine.take_events().into_iter().map(text).collect()
}
