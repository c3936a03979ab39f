//! The `project` step: what Rojo would refuse, and packages that are not installed.

use conductor_diagnostic::{Diagnostic, Severity};
use conductor_project::Game;

use crate::catalog::MISSING_PACKAGES;

const PATHS_NAMED: usize = 3;

pub fn findings(game: &Game) -> Vec<Diagnostic> {
    let faults = game.faults.iter().cloned();
    faults.chain(missing_packages(game)).collect()
}

fn missing_packages(game: &Game) -> Option<Diagnostic> {
    let missing = &game.layout.missing_packages;
    let mut managers: Vec<_> = missing.iter().map(|package| package.manager).collect();
    managers.sort();
    managers.dedup();
    let commands: Vec<_> = managers
        .iter()
        .map(|it| format!("`{}`", it.install_command()))
        .collect();

    let named = missing.iter().take(PATHS_NAMED).map(|it| it.path.as_str());
    let mut paths = named.collect::<Vec<_>>().join(", ");
    if missing.len() > PATHS_NAMED {
        paths += &format!(" and {} more", missing.len() - PATHS_NAMED);
    }
    let message = format!("packages are not installed ({paths}), so types cannot be checked");
    let finding = Diagnostic::error(MISSING_PACKAGES, missing.first()?.location.clone(), message);
    Some(
        finding
            .severity(Severity::Warning)
            .help(format!("run {}", commands.join(" and "))),
    )
}
