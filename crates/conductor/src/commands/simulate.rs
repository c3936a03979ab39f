use std::path::PathBuf;

use conductor_diagnostic::{Diagnostic, Status, nearest};
use conductor_simulate::{Options, Outcome, Simulation};

use super::is_ci;
use crate::{
    flags::{Format, PlaceArgument, ProjectArgument},
    output::{self, Exit},
    reports::simulation::Report,
};

const DEFAULT_SEEDS: u64 = 100;

/// Play a game under seeded faults, to find the bugs that lose data and money
#[derive(clap::Args)]
pub struct Simulate {
    #[command(flatten)]
    project: ProjectArgument,
    /// Run only this: early-join, failing-store, replayed-receipt, leak, leave-mid-load, rejoin, server-hop, shutdown, or one of the game's own [default: all]
    #[arg(long = "scenario", value_name = "NAME", value_delimiter = ',')]
    scenarios: Vec<String>,
    /// How many seeds each scenario gets [default: 100, or 1 with --seed]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    seeds: Option<u32>,
    /// The first seed, to replay a finding or to split a range between jobs [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    #[command(flatten)]
    world: PlaceArgument,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

impl Simulate {
    pub fn run(self) -> Exit {
        let first = u64::from(self.seed.unwrap_or(0));
        let usual = self.seed.map_or(DEFAULT_SEEDS, |_| 1);
        let mut report = Report {
            seeds: first..first + self.seeds.map_or(usual, u64::from),
            command: self.command(),
            outcomes: Vec::new(),
            notes: Vec::new(),
            refusal: None,
            exit: Exit::CouldNotRun,
        };
        let outcomes = self.simulate(&mut report);
        match outcomes {
            Ok(outcomes) => (report.exit, report.outcomes) = (exit_for(&outcomes), outcomes),
            Err(fault) => report.refusal = Some(*fault),
        }
        match &report.refusal {
            Some(fault) => output::mention(fault),
            None if report.exit == Exit::CouldNotRun => {
                let reason = report.outcomes.iter().find_map(|it| it.reason.as_deref());
                let reason = conductor_diagnostic::human::inert(reason.unwrap_or_default());
                output::complain(&format!("no scenario could exercise the game: {reason}"));
            }
            None => {}
        }
        match self.format {
            Format::Human if report.refusal.is_some() => report.exit,
            Format::Human => output::print(&report.human(), report.exit),
            Format::Json => output::print_plain(&report.json(), report.exit),
        }
    }

    fn simulate(&self, report: &mut Report) -> Result<Vec<Outcome>, Box<Diagnostic>> {
        let playtest = self.world.playtest(&self.project)?;
        output::progress("Learning how the game behaves with no fault");
        let simulation = Simulation::new(&playtest)?;
        report.notes = simulation.notes();
        let mut names = simulation.scenarios();
        if let Some(unknown) = self.scenarios.iter().find(|it| !names.contains(it)) {
            let help = match nearest(unknown, names.iter().map(String::as_str)) {
                Some(name) => format!("did you mean {name}?"),
                None => format!("there are {}", names.join(", ")),
            };
            let fault = simulation.refusal(format!("there is no scenario named \"{unknown}\""));
            return Err(Box::new(fault.help(help)));
        }
        names.retain(|it| self.scenarios.is_empty() || self.scenarios.contains(it));
        let total = report.seeds.end - report.seeds.start;
        let run = |name: &String| {
            let progress = |done| output::progress(&format!("{name}: {done} of {total} seeds"));
            let seeds = report.seeds.clone();
            simulation.run(
                name,
                &Options {
                    seeds,
                    progress: &progress,
                },
            )
        };
        Ok(names.iter().map(run).collect())
    }

    /// What a command that replays a finding starts with.
    fn command(&self) -> Vec<String> {
        let text = |path: &PathBuf| path.to_string_lossy().into_owned();
        let place = (self.world.place.iter()).flat_map(|it| ["--place".to_owned(), text(it)]);
        let start = ["conductor", "simulate"].map(str::to_owned).into_iter();
        (start
            .chain(self.project.project.iter().map(text))
            .chain(place))
        .collect()
    }
}

/// A scenario for something that the game does not have fails nothing, as long as another ran.
fn exit_for(outcomes: &[Outcome]) -> Exit {
    let has = |status| outcomes.iter().any(|it| it.status == status);
    match () {
        () if has(Status::Failed) => Exit::Findings,
        () if !has(Status::Passed) => Exit::CouldNotRun,
        () if is_ci() && outcomes.iter().any(|it| it.has_gap) => Exit::Findings,
        () => Exit::Success,
    }
}
