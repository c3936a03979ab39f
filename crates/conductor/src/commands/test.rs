use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use conductor_diagnostic::{Diagnostic, Location};
use conductor_harness::{
    Options, Place, Results, Settings, Suite,
    formats::{json, junit, lcov},
};
use conductor_project::{Amendment, Game, save};

use super::{is_ci, restore};
use crate::{
    flags::{ProjectArgument, Signals},
    output::{self, Exit},
    reports, watch,
};

const NO_SPECS: &str = "no-specs";

/// Run a game's or a library's specs (*.spec.luau, with TestEZ's API) on a headless Roblox engine
#[derive(clap::Args)]
pub struct Test {
    #[command(flatten)]
    project: ProjectArgument,
    /// Run only the tests whose file or name holds this text; may be repeated
    #[arg(long, short = 't', value_name = "TEXT")]
    filter: Vec<String>,
    /// Run again after each change
    #[arg(long)]
    watch: bool,
    /// Show which lines ran, and write them as lcov
    #[arg(long)]
    coverage: bool,
    /// Where --coverage writes [default: lcov.info in the project folder]
    #[arg(long, value_name = "FILE", requires = "coverage")]
    lcov: Option<PathBuf>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// List every test, with what it printed
    #[arg(long, short)]
    verbose: bool,
    /// When signal handlers run [default: as the place sets, or else deferred]
    #[arg(long, value_enum)]
    signals: Option<Signals>,
    /// The seed of math.random, Random.new() and GUIDs
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The real seconds that one test may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Human,
    /// One object
    Json,
    /// JUnit's XML
    Junit,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|it| Duration::try_from_secs_f64(it).ok());
    time.filter(|it| !it.is_zero())
        .ok_or("it must be a number above 0")
}

impl Test {
    pub fn run(self) -> Exit {
        let project_file = match self.project.locate() {
            Ok(path) => path,
            Err(fault) => return self.refuse(&fault),
        };
        let lcov_file =
            (self.lcov.clone()).unwrap_or_else(|| project_file.with_file_name("lcov.info"));
        if self.watch {
            return watch::repeat(&project_file, Some(&lcov_file), || {
                self.once(&project_file, &lcov_file).1
            });
        }
        self.once(&project_file, &lcov_file).0
    }

    fn load(&self, project_file: &Path) -> Result<Suite, Box<Diagnostic>> {
        restore(project_file)?;
        let place = Place::load(project_file, &Amendment::default(), self.coverage)?;
        Suite::new(place, self.project.leaves_a_choice())
    }

    fn once(&self, project_file: &Path, lcov_file: &Path) -> (Exit, Option<Arc<Game>>) {
        let suite = match self.load(project_file) {
            Ok(suite) => suite,
            Err(fault) => return (self.refuse(&fault), None),
        };
        let exit = match self.results(&suite) {
            Ok(results) => self.print(&results, suite.game(), lcov_file),
            Err(fault) => self.refuse(&fault),
        };
        (exit, Some(suite.game().clone()))
    }

    fn results(&self, suite: &Suite) -> Result<Results, Box<Diagnostic>> {
        let game = suite.game();
        let refusal = |message: String, help: &str| {
            Box::new(
                Diagnostic::error(NO_SPECS, Location::file(&game.project_file), message).help(help),
            )
        };
        if let Some(fault) = game.first_error() {
            return Err(Box::new(fault.clone()));
        }
        if let Some(why) = suite.why_nothing_runs() {
            let help = "write a Name.spec.luau that returns a function which calls `it`";
            return Err(refusal(why, help));
        }
        let total = suite.specs.len();
        let results = suite.run(&Options {
            settings: Settings {
                seed: self.seed,
                signals: self.signals.map(Signals::mode),
                time_limit: self.timeout,
                ..Settings::default()
            },
            filters: &self.filter,
            denies_focus: is_ci(),
            known: &|_| None,
            progress: &|done| output::progress(&format!("Testing: {done} of {total} files")),
        });
        if results.tests().next().is_some() {
            return Ok(results);
        }
        let (why, help) = match self.filter.is_empty() {
            true => ("the specs declare no test", "call `it` in a spec"),
            false => (
                "no test matches the filter",
                "--verbose lists the tests' names",
            ),
        };
        Err(refusal(why.to_owned(), help))
    }

    fn print(&self, results: &Results, game: &Game, lcov_file: &Path) -> Exit {
        let mut exit = Exit::of(results.is_ok());
        if let Some(files) = &results.coverage
            && let Err(error) = save::file(lcov_file, lcov::render(files).as_bytes())
        {
            exit = output::complain(&format!("cannot write {}: {error}", lcov_file.display()));
        }
        match self.format {
            Format::Human => {
                output::print(&reports::specs::render(results, game, self.verbose), exit)
            }
            Format::Json => output::print_plain(&json::render(results, None), exit),
            Format::Junit => output::print_plain(&junit::render(results), exit),
        }
    }

    /// A program that asked for JSON gets its object even so.
    fn refuse(&self, fault: &Diagnostic) -> Exit {
        let exit = output::refuse(fault);
        match self.format {
            Format::Json => output::print_plain(
                &json::render(&Results::default(), Some(&fault.to_string())),
                exit,
            ),
            _ => exit,
        }
    }
}
