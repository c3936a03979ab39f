//! A run's troubles as findings, each at the line to look at.

use conductor_diagnostic::{Diagnostic, Location, Severity};
use conductor_project::Game;

use super::{PlaytestReport, Trouble, TroubleKind};
use crate::{
    Line, NOT_SIMULATED,
    findings::{blamed, locate, with_callers},
};

pub const UNCAUGHT_ERROR: &str = "uncaught-error";
pub const UNFINISHED_BOOT: &str = "unfinished-boot";
pub const NEEDS_PLACE: &str = "needs-place";

/// The subject of a finding that something is not simulated, when a run of the game found it.
pub const BOOT_SUBJECT: &str = "boot";

impl PlaytestReport {
    pub fn findings(&self, game: &Game) -> Vec<Diagnostic> {
        let finding = |(index, trouble): (usize, &Trouble)| {
            let is_gap_there = |it: &Trouble| {
                it.kind == TroubleKind::NotSimulated
                    && it.sides.iter().any(|side| trouble.sides.contains(side))
            };
            let finding = trouble.finding(game);
            match finding.rule == UNCAUGHT_ERROR && self.troubles[..index].iter().any(is_gap_there)
            {
                true => finding.help("it may follow from an earlier use of what is not simulated"),
                false => finding,
            }
        };
        self.troubles.iter().enumerate().map(finding).collect()
    }
}

/// `the server`, `client 2`, `the server and 3 clients`.
pub fn name_sides(sides: &[String]) -> String {
    let (servers, clients): (Vec<_>, Vec<_>) = sides.iter().partition(|it| *it == "server");
    let clients = match clients[..] {
        [] => None,
        [only] => Some(only.clone()),
        _ => Some(format!("{} clients", clients.len())),
    };
    let server = servers.first().map(|_| "the server".to_owned());
    Vec::from_iter(server.into_iter().chain(clients)).join(" and ")
}

impl Trouble {
    fn finding(&self, game: &Game) -> Diagnostic {
        let at = blamed(&self.problem, game).or(self.problem.traceback.first());
        let location = at.map_or_else(|| Location::file(&game.project_file), |it| locate(game, it));
        let position = at.map(Line::position);
        let position = position.unwrap_or_default();
        let mut cause = self.problem.message.replacen(&position, "", 1);
        // A script of the place has no file, so its location has no line.
        if at.is_some_and(|it| game.node_at(&it.file).is_none()) {
            cause.insert_str(0, &position);
        }
        let times = match self.count > self.sides.len() {
            true => format!(", {} times", self.count),
            false => String::new(),
        };
        let message = format!("on {}{times}: {cause}", name_sides(&self.sides));
        let finding = match &self.kind {
            TroubleKind::Error => Diagnostic::error(UNCAUGHT_ERROR, location, message),
            TroubleKind::Unfinished => Diagnostic::error(UNFINISHED_BOOT, location, message)
                .help("`conductor run` lists each thread that is still waiting, and what for"),
            TroubleKind::NeedsPlace(what) => {
                let message = format!("this needs {what}, which the place may hold; {message}");
                Diagnostic::error(NEEDS_PLACE, location, message)
                    .severity(Severity::Warning)
                    .help("name a saved place with --place, or as `place` under [boot] in conductor.toml")
            }
            TroubleKind::NotSimulated => Diagnostic::error(NOT_SIMULATED, location, message)
                .severity(Severity::Warning)
                .help("the game may be right, but what follows from this did not run as in Roblox; `conductor explain not-simulated` shows a way around")
                .subject(BOOT_SUBJECT),
        };
        with_callers(finding, &self.problem, at, game).0
    }
}
