//! The `network` step: a game's schemas compile, and its committed modules are what they compile to.

mod clashes;
mod discovery;
mod protocol;
mod staleness;

use std::collections::HashSet;

use conductor_diagnostic::{Diagnostic, Location};
use conductor_model::Protocol;
use conductor_net::{
    Reading,
    header::{self, Author},
};
use conductor_project::{Game, SourceFile, config::Level, disk::repository_root, paths};

use crate::{
    catalog::{STALE_NETWORK, UNIMPORTED_SCHEMA},
    network::{Compiled, Disk},
};

#[derive(Default)]
pub struct Network {
    pub findings: Vec<Diagnostic>,
    /// Why the step has nothing to do.
    pub off: Option<&'static str>,
    pub protocols: Vec<Protocol>,
    /// The outputs that `--fix` may write.
    stale: Vec<Compiled>,
}

pub fn is_generated(file: &SourceFile) -> bool {
    matches!(header::author(file.text_or_empty()), Author::Conductor(_))
}

impl Network {
    pub fn new(game: &Game) -> Self {
        let disk = Disk(&game.root);
        let files = discovery::schemas(game);
        let readings = files
            .blink
            .iter()
            .map(|path| conductor_net::read(path, &disk));
        // A file that names an output is meant to be compiled, and any other to be imported.
        let (roots, parts): (Vec<Reading>, Vec<Reading>) =
            readings.partition(|it| it.lacks.len() < 2);
        let imports = roots.iter().chain(&parts).flat_map(|it| &it.sources[1..]);
        // Windows and macOS ignore letter case.
        let imported: HashSet<String> = imports.map(|it| it.to_lowercase()).collect();
        let is_imported = |it: &Reading| imported.contains(&it.sources[0].to_lowercase());
        let roots = clashes::without_parts(roots, is_imported);

        let mut this = Self {
            findings: clashes::find(&disk, &roots, &files.zap),
            ..Self::default()
        };
        let contested: HashSet<String> =
            this.findings.iter().map(|it| it.subject.clone()).collect();
        if roots.iter().all(|it| !it.has_errors()) {
            this.findings.extend(staleness::orphans(game, &roots));
            if !parts.is_empty() && (!roots.is_empty() || !staleness::uses_blink(game)) {
                this.findings
                    .extend(unimported(&roots, &parts, is_imported));
            }
        }
        let mut is_compiling = false;
        for mut reading in roots {
            this.protocols.push(protocol::of(&reading));
            if staleness::is_left_to_blink(game, &reading) {
                continue;
            }
            is_compiling = true;
            disk.complete(&mut reading);
            if !reading.has_errors()
                && reading
                    .outputs
                    .iter()
                    .all(|it| !contested.contains(&it.path))
            {
                let mut stale = disk.generate(&reading);
                stale.retain(|it| !it.is_fresh());
                this.findings
                    .extend(staleness::finding(game, &reading, &stale));
                this.stale.extend(
                    stale
                        .into_iter()
                        .filter(|it| staleness::may_write(game, it)),
                );
            }
            this.findings.append(&mut reading.findings);
        }
        if !is_compiling && this.findings.is_empty() {
            this.off = Some(match files.blink.is_empty() {
                true => "the game has no schema",
                false => "Blink compiles its schemas; `conductor net SCHEMA` takes one over",
            });
        }
        this
    }

    /// Gives the other steps the modules as they should be, so that call sites are checked against the
    /// schema even before `--fix`.
    pub fn refresh(&self, game: &mut Game) {
        if game.config.level(STALE_NETWORK) != Some(Level::Off) {
            for file in &self.stale {
                game.replace_text(&file.output.path, &file.text);
            }
        }
    }

    /// Rewrites the stale outputs, and says so of each.
    pub fn fix(&self, game: &Game) -> Vec<String> {
        let write = |file: &Compiled| match Disk(&game.root).write(file) {
            Ok(()) => format!("Wrote {}.", file.output.path),
            Err(error) => format!("{} was not written: {error}.", file.output.path),
        };
        let is_on = game.config.level(STALE_NETWORK) != Some(Level::Off);
        self.stale.iter().filter(|_| is_on).map(write).collect()
    }
}

/// Whether a path lies in the game's repository, or else in its folder.
fn is_inside(game: &Game, path: &str) -> bool {
    let top = repository_root(&game.root).unwrap_or(&game.root);
    paths::normalize(&game.root.join(path)).starts_with(top)
}

/// A file that only an unimported one imports is no second fault, unless they form a circle.
fn unimported(
    roots: &[Reading],
    parts: &[Reading],
    is_imported: impl Fn(&Reading) -> bool,
) -> Vec<Diagnostic> {
    let lower = |reading: &Reading| {
        reading
            .sources
            .iter()
            .map(|it| it.to_lowercase())
            .collect::<Vec<_>>()
    };
    let mut explained: HashSet<String> = roots.iter().flat_map(lower).collect();
    let (inner, outer): (Vec<&Reading>, Vec<&Reading>) =
        parts.iter().partition(|it| is_imported(it));
    let mut findings = Vec::new();
    for part in outer.into_iter().chain(inner) {
        let path = &part.sources[0];
        if explained.contains(&path.to_lowercase()) {
            continue;
        }
        explained.extend(lower(part));
        let shared = |root: &&Reading| {
            path.chars()
                .zip(root.sources[0].chars())
                .take_while(|(a, b)| a == b)
                .count()
        };
        let help = match roots.iter().max_by_key(shared).map(|it| &it.sources[0]) {
            Some(root) => {
                let folder = std::path::Path::new("/").join(paths::folder_of(root));
                let written = paths::relative(
                    &paths::normalize(&folder),
                    &std::path::Path::new("/").join(path),
                );
                format!(
                    "add `import \"{}\"` to {root}, or delete the file",
                    written.trim_end_matches(".blink")
                )
            }
            None => {
                "give it `option ServerOutput` and `option ClientOutput`, or delete it".to_owned()
            }
        };
        let message = "nothing imports this schema, so what it declares is in no module";
        findings
            .push(Diagnostic::error(UNIMPORTED_SCHEMA, Location::file(path), message).help(help));
    }
    findings
}
