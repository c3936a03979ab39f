//! Turning the engine's reports of failure into one trouble for each cause.

use std::collections::HashMap;

use conductor_engine::{Engine, Event, LOAD_ERROR};
use conductor_project::Game;

use super::{Level, State, Trouble, TroubleKind, absence, report::add_side};
use crate::{Line, Problem, findings::blamed};

/// What the orchestrator puts before an error that it raises again.
const ORCHESTRATOR_PREFIX: &str = "[Conductor] ";

pub struct Troubles<'a> {
    pub game: &'a Game,
    list: Vec<Trouble>,
    /// By the line to blame, and by the message where that tells causes apart.
    known: HashMap<(Option<(String, usize)>, String), usize>,
}

impl<'a> Troubles<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self {
            list: Vec::new(),
            known: HashMap::new(),
            game,
        }
    }

    pub fn into_list(self) -> Vec<Trouble> {
        self.list
    }

    /// Whether some of the game could not run, for a reason that is not its fault.
    pub fn has_gap(&self) -> bool {
        let mut kinds = self.list.iter().map(|it| &it.kind);
        kinds.any(|it| matches!(it, TroubleKind::NeedsPlace(_) | TroubleKind::NotSimulated))
    }

    pub fn has_error_on(&self, side: &str) -> bool {
        let mut errors = self.list.iter().filter(|it| it.kind == TroubleKind::Error);
        errors.any(|it| it.sides.iter().any(|known| known == side))
    }

    /// Gives the line of output for it, unless it only repeats another failure.
    pub fn add_event(
        &mut self,
        side: &str,
        engine: &Engine,
        event: Event,
    ) -> Option<(Level, String)> {
        let (kind, problem) = match event {
            Event::Print(_) | Event::Warning(_) => return None,
            Event::NotSimulated(error) => (TroubleKind::NotSimulated, error.into()),
            Event::Stopped(error) => (TroubleKind::Error, error.into()),
            Event::Uncaught(error) | Event::ModuleFailed(error) => {
                self.judge(engine, error.into())?
            }
        };
        let level = match kind {
            TroubleKind::NeedsPlace(_) => Level::NeedsPlace,
            TroubleKind::NotSimulated => Level::NotSimulated,
            _ => Level::Error,
        };
        let at = blamed(&problem, self.game).map(Line::position);
        let at = at.filter(|at| !problem.message.contains(at));
        let text = at.unwrap_or_default() + &problem.message;
        let known = self.known.get(&self.key(&kind, &problem));
        let is_repeat = known.is_some_and(|at| self.list[*at].sides.iter().any(|it| it == side));
        self.add(side, kind, problem);
        // Roblox prints each error. The rest is ours to say, and once is enough.
        (level == Level::Error || !is_repeat).then_some((level, text))
    }

    /// A game's own `onProblem` may keep the orchestrator's errors from being raised.
    pub fn add_swallowed(&mut self, state: &State) {
        for message in state.boot.iter().flat_map(|boot| &boot.errors) {
            let (message, traceback) = (message.clone(), Vec::new());
            if let Some((kind, problem)) = self.judge(&state.engine, Problem { message, traceback })
                && !self.known.contains_key(&self.key(&kind, &problem))
            {
                self.add(&state.label, kind, problem);
            }
        }
    }

    pub fn add(&mut self, side: &str, kind: TroubleKind, problem: Problem) {
        let key = self.key(&kind, &problem);
        let at = *self.known.entry(key).or_insert(self.list.len());
        if at == self.list.len() {
            let (sides, count) = (Vec::new(), 0);
            self.list.push(Trouble {
                kind,
                problem,
                sides,
                count,
            });
        }
        add_side(&mut self.list[at].sides, side);
        self.list[at].count += 1;
    }

    fn key(&self, kind: &TroubleKind, problem: &Problem) -> (Option<(String, usize)>, String) {
        let at = blamed(problem, self.game).or(problem.traceback.first());
        let text = match (at, kind) {
            (None, _) | (_, TroubleKind::NotSimulated) => &problem.message,
            (_, TroubleKind::Error) => "error",
            (_, TroubleKind::Unfinished) => "unfinished",
            (_, TroubleKind::NeedsPlace(_)) => "place",
        };
        (at.map(|it| (it.file.clone(), it.line)), text.to_owned())
    }

    fn judge(&self, engine: &Engine, problem: Problem) -> Option<(TroubleKind, Problem)> {
        let repeats = |kind: fn(&TroubleKind) -> bool, echo: &str| {
            problem.message.contains(echo) && self.list.iter().any(|it| kind(&it.kind))
        };
        if repeats(|_| true, LOAD_ERROR)
            || repeats(|it| *it == TroubleKind::NotSimulated, " is not simulated")
        {
            return None;
        }
        let problem = unfold(self.game, problem);
        let absent = absence::behind(self.game, &problem, &engine.absences());
        Some((
            absent.map_or(TroubleKind::Error, TroubleKind::NeedsPlace),
            problem,
        ))
    }
}

/// An error that was caught and raised again has its true place in its text. This moves that to
/// the traceback.
pub fn unfold(game: &Game, problem: Problem) -> Problem {
    let text = &problem.message;
    let text = text.strip_prefix(ORCHESTRATOR_PREFIX).unwrap_or(text);
    let (mut message, mut inner) = (Vec::new(), Vec::new());
    for line in text.lines() {
        match Line::parse(line, game) {
            Some(frame) => inner.push(frame),
            None => message.push(line),
        }
    }
    let message = message.join("\n").trim_end().to_owned();
    let named = position_in(game, &message).filter(|named| {
        let mut all = inner.iter().chain(&problem.traceback);
        !all.any(|it| (&it.file, it.line) == (&named.file, named.line))
    });
    let outer = problem.traceback.into_iter().filter(|_| inner.is_empty());
    Problem {
        traceback: named
            .into_iter()
            .chain(outer)
            .chain(inner.clone())
            .collect(),
        message,
    }
}

/// The last `FILE:LINE: ` in the first line of a message, which is the innermost.
fn position_in(game: &Game, message: &str) -> Option<Line> {
    let pieces = message.lines().next()?.rsplit(": ").skip(1);
    pieces
        .into_iter()
        .find_map(|piece| Line::parse(piece, game))
}
