use std::path::{Path, PathBuf};

use conductor_diagnostic::{Diagnostic, Severity};
use conductor_harness::{
    Device, Picture, Settings,
    formats::playtest_json,
    playtest::{Playtest, PlaytestReport, Screenshot, Script, UNFINISHED_BOOT},
};
use conductor_project::{Config, save};

use super::{ProjectArgument, restore, test::Signals};
use crate::{
    output::{self, Exit},
    run_report,
    scenery::SceneryArguments,
    story_report,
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
    /// A saved place (.rbxl or .rbxlx) that holds the world [default: `place` under [boot] in conductor.toml]
    #[arg(long, value_name = "FILE")]
    place: Option<PathBuf>,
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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Human,
    /// One object
    Json,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|it| (0.0..=MOST_SECONDS).contains(it));
    seconds.ok_or("it must be a number of seconds, from 0 up to a year")
}

impl Run {
    pub fn run(self) -> Exit {
        if self.screenshot.is_some() && self.players == 0 {
            return output::complain("--screenshot needs a player, whose screen it draws");
        }
        let playtest = match load_playtest(&self.project, self.place.clone()) {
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
            Format::Human => drop(output::print(&run_report::line(&line), Exit::Success)),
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
        let exit = match findings.iter().any(|it| it.severity == Severity::Error) {
            true => Exit::Findings,
            false => Exit::Success,
        };
        let exit = match &self.screenshot {
            Some(path) => self.save(path, screenshot.taken, exit),
            None => exit,
        };
        match self.format {
            Format::Human => output::print(&run_report::summary(&report, &findings, script), exit),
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
                let placeholders = story_report::placeholders(&picture);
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

/// Without a `place`, the game's configured one is used.
pub(super) fn load_playtest(
    project: &ProjectArgument,
    place: Option<PathBuf>,
) -> Result<Playtest, Box<Diagnostic>> {
    let project_file = project.locate()?;
    restore(&project_file)?;
    let folder = project_file.parent().unwrap_or(&project_file);
    let configured = Config::load(folder)?.boot.place.map(|it| folder.join(it));
    Playtest::load(&project_file, place.or(configured).as_deref())
}
