use std::path::{Path, PathBuf};

use conductor_diagnostic::{Diagnostic, Severity};
use conductor_harness::{
    Device, Picture, Settings,
    formats::playtest_json,
    playtest::{PlaytestReport, Screenshot, Script, UNFINISHED_BOOT},
};
use conductor_project::save;

use crate::{
    flags::{Format, PlaceArgument, ProjectArgument, Signals, seconds_up_to},
    output::{self, Exit},
    reports,
    scenery::SceneryArguments,
};

/// A year. The clock could count further, but no run would get there.
const MOST_SECONDS: f64 = 366.0 * 86_400.0;

/// Boot a game on a headless Roblox engine, join players, let time pass, and shut it down
#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    project: ProjectArgument,
    /// How many players join
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=700))]
    players: u32,
    /// The virtual seconds from the server's start to its shutdown
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    seconds: f64,
    /// Decides all that is random; one seed always gives one output
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    world: PlaceArgument,
    /// When signal handlers run [default: as the place sets, or else deferred]
    #[arg(long, value_enum)]
    signals: Option<Signals>,
    /// Draw the first player's screen, as it is at the end, to this PNG file
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// For --screenshot: the first player is on a phone
    #[arg(long, requires = "screenshot")]
    phone: bool,
    #[command(flatten)]
    scenery: SceneryArguments,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

fn seconds(text: &str) -> Result<f64, String> {
    seconds_up_to(text, MOST_SECONDS, "a year")
}

impl Run {
    pub fn run(self) -> Exit {
        if self.screenshot.is_some() && self.players == 0 {
            return output::complain("--screenshot needs a player, whose screen it draws");
        }
        let playtest = match self.world.playtest(&self.project) {
            Ok(playtest) => playtest,
            Err(fault) => return self.refuse(*fault),
        };
        let script = Script {
            settings: Settings {
                seed: self.seed,
                signals: self.signals.map(Signals::mode),
                ..Settings::default()
            },
            players: self.players,
            seconds: self.seconds,
            patience: 0.0,
        };
        let mut lines = Vec::new();
        let mut screenshot = Screenshot {
            device: if self.phone {
                Device::Phone
            } else {
                Device::Desktop
            },
            scenery: &self.scenery,
            taken: Err("no player joined".to_owned()),
        };
        let wanted = self.screenshot.as_ref().map(|_| &mut screenshot);
        let report = playtest.run_with(script, wanted, &mut |line| match self.format {
            Format::Human => drop(output::print(&reports::run::line(&line), Exit::Success)),
            Format::Json => lines.push(line),
        });
        let report = match report {
            Ok(report) => report,
            Err(why) => return output::complain(&why),
        };
        let mut findings = report.findings(playtest.game());
        // The run may simply have been too short.
        for finding in findings.iter_mut().filter(|it| it.rule == UNFINISHED_BOOT) {
            finding.severity = Severity::Warning;
            finding.help.clear();
        }
        let exit = Exit::of(findings.iter().all(|it| it.severity != Severity::Error));
        let exit = match &self.screenshot {
            Some(path) => self.save(path, screenshot.taken, exit),
            None => exit,
        };
        match self.format {
            Format::Human => {
                output::print(&reports::run::summary(&report, &findings, script), exit)
            }
            Format::Json => {
                output::print_plain(&playtest_json::render(&report, &findings, &lines), exit)
            }
        }
    }

    fn save(&self, path: &Path, picture: Result<Picture, String>, exit: Exit) -> Exit {
        let saved = picture.and_then(|picture| {
            let written = save::file(path, &picture.png);
            written.map(|()| picture).map_err(|error| error.to_string())
        });
        match saved {
            Ok(_) if self.format == Format::Json => exit,
            Ok(picture) => {
                let placeholders = reports::stories::placeholders(&picture);
                output::print(
                    &format!("\nThe screenshot is {}\n{placeholders}", path.display()),
                    exit,
                )
            }
            Err(why) => output::complain(&format!("cannot write {}: {why}", path.display())),
        }
    }

    /// A program that asked for JSON gets its object even so.
    fn refuse(&self, fault: Diagnostic) -> Exit {
        let exit = output::refuse(&fault);
        let object = || playtest_json::render(&PlaytestReport::default(), &[fault], &[]);
        match self.format {
            Format::Human => exit,
            Format::Json => output::print_plain(&object(), exit),
        }
    }
}
