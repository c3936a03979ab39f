//! Running a whole game: a server, its players, some time, and a shutdown.

pub(crate) mod absence;
mod beyond;
mod findings;
mod lookahead;
mod orchestrator;
mod report;
mod stalls;
mod troubles;

use std::{collections::BTreeSet, path::Path, rc::Rc, sync::Arc};

use conductor_diagnostic::{Diagnostic, Location};
use conductor_engine::{
    Client, Closing, Device, Engine, Event, FRAMES_PER_SECOND, NEVER_FIRES, Place, Settings,
    Visitor, World,
};
use conductor_gui::{Picture, Scenery};
use conductor_project::{Amendment, BAD_PROJECT, Game};

pub use self::{
    findings::{BOOT_SUBJECT, NEEDS_PLACE, UNCAUGHT_ERROR, UNFINISHED_BOOT, name_sides},
    report::{Boarded, BootOrder, Level, OutputLine, PlaytestReport, Trouble, TroubleKind, Waiter},
};
use self::{lookahead::Lookahead, orchestrator::Boot, troubles::Troubles};

/// A live server has about this many seconds to itself before its first player.
const HEAD_START: f64 = 1.0;

/// A server that has passed a limit never closes, while its clients may run on.
const LONGEST_SHUTDOWN: f64 = 60.0;

pub struct Playtest {
    place: Arc<Place>,
}

#[derive(Debug, Clone, Copy)]
pub struct Script {
    pub settings: Settings,
    pub players: u32,
    /// From the server's start to its shutdown.
    pub seconds: f64,
    /// The further seconds that a boot gets if it is unfinished by then.
    pub patience: f64,
}

/// A picture of the first player's screen, just before the shutdown.
pub struct Screenshot<'a> {
    /// That player's.
    pub device: Device,
    pub scenery: &'a dyn Scenery,
    /// The error is why there is none.
    pub taken: Result<Picture, String>,
}

/// The server or one client.
struct Party {
    label: String,
    engine: Rc<Engine>,
    client: Option<Rc<Client>>,
}

struct Run<'a> {
    game: &'a Game,
    world: World,
    parties: Vec<Party>,
    troubles: Troubles<'a>,
    silent_events: BTreeSet<String>,
    on_output: &'a mut dyn FnMut(OutputLine),
}

impl Playtest {
    /// As [`Playtest::new`], in the world of a saved place if one is named.
    pub fn load(project_file: &Path, place_file: Option<&Path>) -> Result<Self, Box<Diagnostic>> {
        let amendment = Amendment {
            place: place_file.map(Path::to_owned),
            ..Amendment::default()
        };
        Self::new(Place::load(project_file, &amendment, false)?)
    }

    /// The error is why the game cannot be run at all.
    pub fn new(place: Arc<Place>) -> Result<Self, Box<Diagnostic>> {
        let game = place.game();
        if let Some(fault) = game.first_error() {
            return Err(Box::new(fault.clone()));
        }
        let refusal = |message: String, help: String| {
            let at = Location::file(&game.project_file);
            Err(Box::new(
                Diagnostic::error(BAD_PROJECT, at, message).help(help),
            ))
        };
        if !game.tree.is_place() {
            return refusal(
                "it builds a model or a library, so there is no game to run".to_owned(),
                "name a project whose tree is a DataModel".to_owned(),
            );
        }
        let mut missing = game.layout.missing_packages.iter();
        if let Some(package) = missing.find(|it| !it.path.to_lowercase().contains("devpackages")) {
            return refusal(
                format!("{} is not installed", package.path),
                format!("run `{}`", package.manager.install_command()),
            );
        }
        Ok(Self { place })
    }

    pub fn game(&self) -> &Arc<Game> {
        self.place.game()
    }

    pub fn place(&self) -> &Arc<Place> {
        &self.place
    }

    /// What goes wrong in one unseen run.
    pub fn troubles(&self, script: Script) -> Result<Vec<Trouble>, String> {
        crate::guarded(|| Ok(self.play(script, None, &mut drop)?.troubles))
    }

    /// `on_output` gets each line as the game writes it. The error is a failure of the engine's own.
    /// The calling thread needs [`crate::STACK`] bytes of stack.
    pub fn run(
        &self,
        script: Script,
        on_output: &mut dyn FnMut(OutputLine),
    ) -> Result<PlaytestReport, String> {
        self.run_with(script, None, on_output)
    }

    /// As [`Playtest::run`], and takes the screenshot.
    pub fn run_with(
        &self,
        script: Script,
        screenshot: Option<&mut Screenshot>,
        on_output: &mut dyn FnMut(OutputLine),
    ) -> Result<PlaytestReport, String> {
        crate::guarded(|| {
            let mut report = self.play(script, screenshot, on_output)?;
            beyond::add_broken_requires(self.game(), script, &mut report.troubles);
            Ok(report)
        })
    }

    fn play(
        &self,
        script: Script,
        screenshot: Option<&mut Screenshot>,
        on_output: &mut dyn FnMut(OutputLine),
    ) -> mlua::Result<PlaytestReport> {
        let world = World::new(script.settings);
        let server = world.start_server(&self.place)?;
        let _lookahead = (script.players > 0).then(|| Lookahead::start(self.place.clone()));
        let mut run = Run {
            parties: vec![Party {
                label: "server".to_owned(),
                engine: server.engine().clone(),
                client: None,
            }],
            troubles: Troubles::new(self.game()),
            silent_events: BTreeSet::new(),
            game: self.game(),
            world,
            on_output,
        };
        run.until(HEAD_START.min(script.seconds / 4.0), || false);
        for number in 1..=script.players {
            let client = server.join(Visitor {
                device: screenshot
                    .as_ref()
                    .filter(|_| number == 1)
                    .map_or(Device::Desktop, |it| it.device),
                ..Visitor::numbered(number)
            })?;
            run.parties.push(Party {
                label: format!("client {number}"),
                engine: client.engine().clone(),
                client: Some(client),
            });
        }
        run.until(script.seconds, || false);
        let mut states = run.states();
        if script.patience > 0.0 && stalls::any(run.game, &states) {
            run.until(script.seconds + script.patience, || false);
            states = run.states();
        }
        for state in &states {
            run.troubles.add_swallowed(state);
        }
        stalls::find(&states, &mut run.troubles);
        let (boots, waiting) = (
            report::boot_orders(&states),
            report::waiters(run.game, &states),
        );
        let first = run.parties.iter().find_map(|it| it.client.as_ref());
        if let Some((screenshot, client)) = screenshot.zip(first) {
            screenshot.taken = match client.departure() {
                Some(_) => Err("the first player is no longer in the game".to_owned()),
                None => client
                    .engine()
                    .picture(screenshot.scenery)
                    .map_err(|it| it.to_string()),
            };
        }
        server.shut_down(Closing::default());
        let closed_by = run.world.clock().elapsed() + LONGEST_SHUTDOWN;
        run.until(closed_by, || server.is_closed());
        Ok(PlaytestReport {
            troubles: run.troubles.into_list(),
            silent_events: run.silent_events,
            boots,
            waiting,
        })
    }
}

/// How one side stood when its time was up.
struct State {
    label: String,
    engine: Rc<Engine>,
    client: Option<Rc<Client>>,
    /// The orchestrator's report, if one was started.
    boot: Option<Boot>,
    threads: Vec<conductor_engine::WaitingThread>,
}

impl Run<'_> {
    fn until(&mut self, seconds: f64, is_done: impl Fn() -> bool) {
        let last = (seconds * FRAMES_PER_SECOND).round() as u64;
        self.read_events();
        while !is_done() && self.world.step(last) {
            self.read_events();
        }
        if !is_done() {
            self.world.run_for(seconds - self.world.clock().elapsed());
            self.read_events();
        }
    }

    fn read_events(&mut self) {
        for party in &self.parties {
            for (_, event) in party.engine.take_events() {
                let line = match event {
                    Event::Print(text) => Some((Level::Print, text)),
                    Event::Warning(ref text)
                        if let Some(start) = text.strip_suffix(NEVER_FIRES) =>
                    {
                        self.silent_events
                            .extend(start.rsplit(' ').next().map(str::to_owned));
                        None
                    }
                    Event::Warning(text) => Some((Level::Warning, text)),
                    failure => self
                        .troubles
                        .add_event(&party.label, &party.engine, failure),
                };
                if let Some((level, text)) = line {
                    (self.on_output)(OutputLine {
                        side: party.label.clone(),
                        seconds: party.engine.clock().elapsed(),
                        level,
                        text,
                    });
                }
            }
        }
    }

    fn states(&self) -> Vec<State> {
        let state_of = |party: &Party| State {
            label: party.label.clone(),
            engine: party.engine.clone(),
            client: party.client.clone(),
            boot: orchestrator::boot_of(self.game, &party.engine),
            threads: party.engine.waiting_threads(),
        };
        self.parties.iter().map(state_of).collect()
    }
}
