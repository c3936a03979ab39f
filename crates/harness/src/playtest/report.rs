//! What a run of a whole game found, as plain data.

use std::collections::BTreeSet;

use conductor_engine::Wait;
use conductor_project::Game;
use serde::Serialize;

use super::State;
use crate::{Line, Problem};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Print,
    Warning,
    Error,
    NeedsPlace,
    NotSimulated,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct OutputLine {
    /// `server`, or `client 1` and so on.
    pub side: String,
    pub seconds: f64,
    pub level: Level,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TroubleKind {
    Error,
    /// A module or a side never finished booting.
    Unfinished,
    /// It comes of this being absent, which the place may hold.
    NeedsPlace(String),
    NotSimulated,
}

/// One cause, however often and on however many sides it showed.
#[derive(Debug, Clone, PartialEq)]
pub struct Trouble {
    pub kind: TroubleKind,
    pub problem: Problem,
    pub sides: Vec<String>,
    pub count: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Boarded {
    pub name: String,
    pub state: String,
}

/// What started, in order, on the sides that agree about it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct BootOrder {
    pub sides: Vec<String>,
    pub scripts: Vec<String>,
    /// Those that Conductor's orchestrator boarded.
    pub modules: Vec<Boarded>,
}

/// The threads that wait at one line for one thing.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Waiter {
    pub sides: Vec<String>,
    pub file: String,
    pub line: usize,
    pub on: String,
    pub count: usize,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct PlaytestReport {
    /// In the order in which they first showed.
    pub troubles: Vec<Trouble>,
    pub boots: Vec<BootOrder>,
    /// As the shutdown began.
    pub waiting: Vec<Waiter>,
    /// The events that the game listens to, and the engine never fires.
    pub silent_events: BTreeSet<String>,
}

pub(super) fn add_side(sides: &mut Vec<String>, side: &str) {
    if !sides.iter().any(|known| known == side) {
        sides.push(side.to_owned());
    }
}

/// Puts one word for a player's own name, so that what all clients do reads the same.
pub(super) fn for_any_player(state: &State, path: &str) -> String {
    let own = state.client.as_ref().map(|it| it.visitor().name.clone());
    let parts = path.split('.').map(|part| match own.as_deref() {
        Some(own) if own == part => "<player>",
        _ => part,
    });
    parts.collect::<Vec<_>>().join(".")
}

pub(super) fn boot_orders(states: &[State]) -> Vec<BootOrder> {
    let mut orders: Vec<BootOrder> = Vec::new();
    for state in states {
        let starts = state.engine.script_starts().into_iter();
        let scripts: Vec<_> = starts.map(|it| for_any_player(state, &it.name)).collect();
        let modules = (state.boot.as_ref()).map_or(Vec::new(), |boot| boot.order.clone());
        let mut clients = orders.iter_mut().skip(1);
        match clients.find(|it| it.scripts == scripts && it.modules == modules) {
            Some(order) => order.sides.push(state.label.clone()),
            None => orders.push(BootOrder {
                sides: vec![state.label.clone()],
                scripts,
                modules,
            }),
        }
    }
    orders
}

pub(super) fn describe(state: &State, wait: &Wait) -> String {
    match wait {
        Wait::Child { path, .. } => format!("{} to exist", for_any_player(state, path)),
        Wait::Time => "time to pass".to_owned(),
        Wait::Module => "a module to finish loading".to_owned(),
        Wait::Resumption => "another thread to resume it".to_owned(),
        Wait::Call(name) if name == "Wait" => "an event".to_owned(),
        Wait::Call(name) => format!("{name} to return"),
    }
}

pub(super) fn waiters(game: &Game, states: &[State]) -> Vec<Waiter> {
    let mut waiters: Vec<Waiter> = Vec::new();
    for state in states {
        for thread in &state.threads {
            let own = thread.frames.iter().find(|it| !game.is_package(&it.file));
            // A package's idle threads, such as a signal's pool, wait for nothing in particular.
            let in_package = thread
                .frames
                .first()
                .filter(|_| thread.on != Wait::Resumption);
            let Some(Line { file, line, .. }) = own.or(in_package).cloned().map(Line::from) else {
                continue;
            };
            let on = describe(state, &thread.on);
            let is_same = |it: &Waiter| it.line == line && it.file == file && it.on == on;
            let at = waiters.iter().position(is_same).unwrap_or(waiters.len());
            if at == waiters.len() {
                let (sides, count) = (Vec::new(), 0);
                waiters.push(Waiter {
                    sides,
                    file,
                    line,
                    on,
                    count,
                });
            }
            add_side(&mut waiters[at].sides, &state.label);
            waiters[at].count += 1;
        }
    }
    waiters
}
