//! A game in a temporary folder. A line that should have a problem ends in `--> Kind`.

use std::fs;

use conductor_project::{Game, NodeId};
use conductor_types::{Checked, Options, Problem, Solver, check};
use tempfile::TempDir;

pub const SOLVERS: [Solver; 2] = [Solver::Old, Solver::New];

const PROJECT: &str = r#"{
    "name": "Test",
    "tree": {
        "$className": "DataModel",
        "ReplicatedStorage": {
            "Code": { "$path": "src" },
            "Packages": { "$path": "Packages" },
            "Pesde": { "$path": "roblox_packages" }
        },
        "StarterPlayer": { "StarterPlayerScripts": { "$path": "client" } },
        "Workspace": { "Map": { "$path": "map" } }
    }
}"#;

pub struct Place {
    pub game: Game,
    _folder: TempDir,
}

impl Place {
    /// Scripts are strict unless `files` has its own `.luaurc`.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for mounted in ["src", "Packages", "roblox_packages", "client", "map"] {
            fs::create_dir(folder.path().join(mounted)).unwrap();
        }
        let defaults = [
            ("default.project.json", PROJECT),
            (".luaurc", r#"{ "languageMode": "strict" }"#),
        ];
        for (path, text) in defaults.iter().chain(files) {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self {
            game: Game::load(folder.path()).unwrap(),
            _folder: folder,
        }
    }

    pub fn script(text: &str) -> Self {
        Self::new(&[("src/Main.server.luau", text)])
    }

    pub fn node(&self, path: &str) -> NodeId {
        self.game.node_at(path).expect("the file is in the tree")
    }

    pub fn check(&self, options: &Options) -> Vec<Checked> {
        let scripts: Vec<NodeId> = self.game.scripts().map(|(node, ..)| node).collect();
        check(&self.game, &scripts, options).unwrap()
    }

    pub fn problems(&self, path: &str, options: &Options) -> Vec<Problem> {
        let mut results = self.check(options).into_iter();
        let node = self.node(path);
        results.find(|result| result.node == node).unwrap().problems
    }

    /// Both solvers find the marked problems, and no others.
    #[track_caller]
    pub fn assert_marks(&self) {
        for solver in SOLVERS {
            self.assert_marks_with(&with(solver));
        }
    }

    #[track_caller]
    pub fn assert_marks_with(&self, options: &Options) {
        for Checked { node, problems, .. } in self.check(options) {
            let text = self.game.source(node).unwrap_or_default();
            let marked: Vec<(usize, &str)> = (1..)
                .zip(text.lines())
                .filter_map(|(number, line)| Some((number, line.split_once("--> ")?.1)))
                .collect();
            let line_of = |at: usize| text[..at].matches('\n').count() + 1;
            let found: Vec<(usize, &str)> = (problems.iter())
                .map(|problem| (line_of(problem.span.start), problem.kind.as_str()))
                .collect();
            let (name, solver) = (self.game.tree.full_name(node), options.solver);
            assert_eq!(found, marked, "{name}, {solver:?} solver: {problems:#?}");
        }
    }
}

pub fn with(solver: Solver) -> Options<'static> {
    Options {
        solver,
        ..Options::default()
    }
}
