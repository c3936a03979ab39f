//! What the settings and the options decide before any step runs.

use conductor_diagnostic::{Diagnostic, Location};
use conductor_project::{
    Game,
    config::{CONFIG_FILE, bad_config},
};

use crate::{
    Options, Step, catalog, rules,
    step::{Outcome, Outcomes},
};

pub fn refuse_bad_levels(game: &Game) -> Result<(), Box<Diagnostic>> {
    for name in game.config.rules.keys() {
        let (rule, location): (&str, Location) = (name.get_ref(), game.config.locate(name.span()));
        if let Some(complaint) = catalog::complain_of(rule) {
            return Err(bad_config(location, complaint));
        }
        if catalog::is_gap(rule) && rule != rules::EMPTY_TREE {
            let message =
                format!("`{rule}` says that something went unchecked, so it has no level");
            return Err(bad_config(location, message));
        }
    }
    Ok(())
}

pub fn outcomes(game: &Game, options: &Options) -> Outcomes {
    let mut outcomes = Outcomes::new();
    let config = &game.config;
    for (step, enabled) in [
        (Step::Format, config.format.enabled),
        (Step::Lint, config.lint.enabled),
        (Step::Network, config.network.enabled),
        (Step::Types, config.types.enabled),
        (Step::Index, config.index.enabled),
        (Step::Specs, config.specs.enabled),
        (Step::Boot, config.boot.enabled),
    ] {
        if enabled == Some(false) {
            outcomes.stop(step, Outcome::Off(format!("turned off in {CONFIG_FILE}")));
        }
    }
    if config.index.enabled.is_none() && !game.uses_runtime() {
        outcomes.stop(Step::Index, Outcome::Off("not a Conductor game".to_owned()));
    }
    if config.boot.enabled.is_none() && config.boot.place.is_none() && !game.uses_runtime() {
        outcomes.stop(Step::Boot, Outcome::Off("not a Conductor game".to_owned()));
    }
    let mut skip = |steps: &[Step], why: &str| {
        steps
            .iter()
            .for_each(|step| outcomes.stop(*step, Outcome::Skipped(why.to_owned())));
    };
    skip(&options.skip, "left out by --skip");
    if game.why_not_built().is_some() {
        skip(&Step::ALL[1..], "the project could not be built");
    }
    if !game.layout.missing_packages.is_empty() {
        skip(&[Step::Types], "packages are not installed");
    }
    outcomes
}
