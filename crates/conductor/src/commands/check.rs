use std::{path::Path, sync::Arc};

use conductor_check::{BaselineMode, Options, Step};
use conductor_diagnostic::{Diagnostic, Report, github, human, json};
use conductor_project::{Game, disk, paths};

use super::{build_identity, restore};
use crate::{
    flags::ProjectArgument,
    output::{self, Exit},
    watch,
};

/// More would push the worst findings off the screen.
pub const SHOWN_IN_FULL: usize = 50;

/// Check a game: its project files, formatting, lints, types, Conductor's own rules, and specs
#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    project: ProjectArgument,
    /// Format the files that are reported as unformatted, and rewrite what is generated
    #[arg(long)]
    fix: bool,
    /// Neither read nor write the cache
    #[arg(long)]
    no_cache: bool,
    /// Check again after each change
    #[arg(long, conflicts_with_all = ["update_baseline", "raise_baseline"])]
    watch: bool,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// Show every finding in full, not only the worst 50
    #[arg(long)]
    all: bool,
    /// Leave out any step but `project`, which fails the check when CI is set
    #[arg(long, value_name = "STEP", value_delimiter = ',')]
    skip: Vec<Step>,
    /// Adopt today's findings into a new baseline, or remove the fixed ones from the existing one
    #[arg(long)]
    update_baseline: bool,
    /// Admit new findings into the baseline, and list them
    #[arg(long)]
    raise_baseline: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Human,
    /// One object
    Json,
    /// Annotations for GitHub Actions
    Github,
}

impl Check {
    pub fn run(self) -> Exit {
        let project_file = match self.project.locate() {
            Ok(path) => path,
            Err(fault) => return self.refuse(*fault),
        };
        if self.watch {
            return watch::repeat(&project_file, None, || self.once(&project_file).1);
        }
        let (exit, game) = self.once(&project_file);
        // The process ends next, and freeing a large game takes a while.
        std::mem::forget(game);
        exit
    }

    fn once(&self, project_file: &Path) -> (Exit, Option<Arc<Game>>) {
        let build = build_identity().filter(|_| !self.no_cache);
        let options = Options {
            fix: self.fix,
            cache_as: build.as_deref(),
            deny_warnings: self.deny_warnings,
            deny_skipped: super::is_ci(),
            skip: self.skip.clone(),
            baseline: match (self.raise_baseline, self.update_baseline) {
                (true, _) => BaselineMode::Raise,
                (_, true) => BaselineMode::Update,
                _ => BaselineMode::Keep,
            },
            progress: &show_step,
        };
        let result =
            restore(project_file).and_then(|()| conductor_check::check(project_file, &options));
        match result {
            Ok((report, game)) => (self.print(&report, &game.root), Some(game)),
            Err(fault) => (self.refuse(*fault), None),
        }
    }

    fn print(&self, report: &Report, root: &Path) -> Exit {
        let exit = Exit::of(report.ok);
        match self.format {
            Format::Human => {
                let limit = if self.all { usize::MAX } else { SHOWN_IN_FULL };
                output::print(&human::render(report, limit), exit)
            }
            Format::Json => output::print_plain(&json::render(report), exit),
            Format::Github => {
                let top = disk::repository_root(root).unwrap_or(root);
                let path = |file: &str| paths::relative(top, &root.join(file));
                output::print_plain(&github::render(report, path), exit)
            }
        }
    }

    /// A program that asked for JSON gets its object even so.
    fn refuse(&self, fault: Diagnostic) -> Exit {
        let exit = output::refuse(&fault);
        if self.format != Format::Json {
            return exit;
        }
        let report = Report {
            diagnostics: vec![fault],
            ..Report::default()
        };
        output::print_plain(&json::render(&report), exit)
    }
}

pub fn show_step(step: Step) {
    output::progress(&format!("Checking: {}", step.name()));
}
