//! The `types` step: Luau's analyzer, on the modules that a change can have affected.

use std::{collections::HashMap, time::Duration};

use conductor_diagnostic::{Diagnostic, Lines, Location, Severity};
use conductor_project::{
    Game, NodeId,
    config::{SolverName, bad_config, read_settings},
};
use conductor_types::{Checked, DefinitionsError, Options, Problem, Solver};
use serde::{Deserialize, Serialize};

use super::is_checked;
use crate::{
    cache::{Cache, key_of},
    catalog::{TOOL_FAILED, TYPE_ERROR},
};

const SECTION: &str = "types";

#[derive(Default, Serialize, Deserialize)]
struct Results {
    /// Of all that every module depends on: the tree, the solver and the definitions.
    key: u128,
    /// Each with a key of its own text and settings.
    modules: HashMap<NodeId, (u128, Checked)>,
}

/// A definitions file: its name and its text.
type Definitions = (String, String);

pub fn check(game: &Game, cache: &Cache) -> Result<Vec<Diagnostic>, Box<Diagnostic>> {
    let config = &game.config.types;
    let main = config
        .definitions
        .as_ref()
        .map(|name| read(game, name))
        .transpose()?;
    let extra: Vec<Definitions> = config
        .extra_definitions
        .iter()
        .map(|name| read(game, name))
        .collect::<Result<_, _>>()?;
    let key = key_of((
        game.tree_key,
        game.resolver_key(),
        config.solver,
        &main,
        &extra,
    ));
    let earlier = cache
        .load::<Results>(SECTION)
        .filter(|results| results.key == key);
    let mut results = earlier.unwrap_or(Results {
        key,
        ..Results::default()
    });
    results.drop_stale(game);

    let is_target = |id: &NodeId| {
        let file = game.tree[*id].luau_file();
        file.is_some_and(|file| is_checked(game, game.file(file), &config.ignore))
    };
    let targets: Vec<NodeId> = game
        .tree
        .nodes()
        .map(|(id, _)| id)
        .filter(is_target)
        .collect();
    let stale: Vec<NodeId> = targets
        .iter()
        .copied()
        .filter(|id| !results.modules.contains_key(id))
        .collect();
    if !stale.is_empty() {
        for checked in analyze(game, &stale, main.as_ref(), &extra)? {
            results
                .modules
                .insert(checked.node, (module_key(game, checked.node), checked));
        }
        cache.save(SECTION, &results);
    }

    let mut findings = Vec::new();
    for (node, (_, checked)) in &results.modules {
        // A package's faults are not the game's, but one that could not be checked hides its types.
        let is_reported = |problem: &&Problem| problem.is_failure() || is_target(node);
        let problems = checked.problems.iter().filter(is_reported);
        findings.extend(problems.map(|problem| finding(game, *node, problem)));
    }
    Ok(findings)
}

impl Results {
    /// Forgets each module that changed or failed, and all that depend on one.
    fn drop_stale(&mut self, game: &Game) {
        let mut dependents: HashMap<NodeId, Vec<NodeId>> = HashMap::new();
        let mut stale = Vec::new();
        for (node, (key, checked)) in &self.modules {
            if *key != module_key(game, *node) || checked.problems.iter().any(Problem::is_failure) {
                stale.push(*node);
            }
            for required in &checked.requires {
                dependents.entry(*required).or_default().push(*node);
            }
        }
        stale.extend(
            dependents
                .keys()
                .filter(|node| !self.modules.contains_key(node)),
        );
        while let Some(node) = stale.pop() {
            self.modules.remove(&node);
            stale.extend(dependents.remove(&node).unwrap_or_default());
        }
    }
}

/// Any other code than a Luau file's is part of the tree, and so of the key for all modules.
fn module_key(game: &Game, node: NodeId) -> u128 {
    let file = game.tree[node].luau_file().map(|file| game.file(file));
    key_of((
        file.map(|file| (file.hash, file.in_package)),
        game.luau_settings(node),
    ))
}

fn analyze(
    game: &Game,
    targets: &[NodeId],
    main: Option<&Definitions>,
    extra: &[Definitions],
) -> Result<Vec<Checked>, Box<Diagnostic>> {
    let config = &game.config.types;
    let extra_texts: Vec<&str> = extra.iter().map(|(_, text)| text.as_str()).collect();
    let limit = config
        .time_limit
        .map(|seconds| Duration::from_secs(seconds.get().into()));
    let options = Options {
        solver: match config.solver {
            SolverName::Old => Solver::Old,
            SolverName::New => Solver::New,
        },
        definitions: main.map(|(_, text)| text.as_str()),
        extra_definitions: &extra_texts,
        time_limit: limit.unwrap_or(Options::default().time_limit),
    };
    conductor_types::check(game, targets, &options).map_err(|error: DefinitionsError| {
        let location = match error.file.map_or(main, |index| extra.get(index)) {
            Some((name, text)) => {
                Location::span(name, text, Lines::new(text).span(text, error.line.max(1)))
            }
            None => Location::file(&game.project_file),
        };
        bad_config(
            location,
            format!("these definitions do not load: {}", error.message),
        )
    })
}

fn read(game: &Game, name: &toml::Spanned<String>) -> Result<Definitions, Box<Diagnostic>> {
    let path = name.get_ref();
    let missing = || {
        bad_config(
            game.config.locate(name.span()),
            format!("`{path}` does not exist"),
        )
    };
    let text = read_settings(&game.root.join(path), path)?.ok_or_else(missing)?;
    Ok((path.clone(), text))
}

fn finding(game: &Game, node: NodeId, problem: &Problem) -> Diagnostic {
    let location = match game.tree[node].luau_file() {
        Some(file) => game.file(file).locate(problem.span.clone()),
        None => game.origin(node),
    };
    if problem.is_failure() {
        let help = "simplify the file's types, mark it `--!nocheck`, or raise `time-limit` under [types] in conductor.toml";
        return Diagnostic::error(TOOL_FAILED, location, &problem.message)
            .help(help)
            .subject("types");
    }
    let is_error = game.luau_settings(node).type_errors;
    Diagnostic::error(TYPE_ERROR, location, &problem.message)
        .severity(if is_error {
            Severity::Error
        } else {
            Severity::Warning
        })
        .help("correct the code or its annotation; where the checker is wrong, cast with `:: any`")
        .subject(&problem.kind)
}
