//! A game in a temporary folder, and what the binary says of it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use serde_json::Value;
use tempfile::TempDir;

pub const PROJECT: &str = r#"{
  "name": "game",
  "tree": {
    "$className": "DataModel",
    "ReplicatedStorage": { "Shared": { "$path": "shared" } },
    "ServerScriptService": { "Server": { "$path": "server" } },
    "StarterPlayer": { "StarterPlayerScripts": { "Client": { "$path": "client" } } }
  }
}"#;

pub struct Game {
    _folder: TempDir,
    pub root: PathBuf,
}

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Game {
    pub fn empty() -> Self {
        let folder = tempfile::tempdir().unwrap();
        // Every test runs where paths are awkward.
        let root = folder.path().join("Mój gra [1]");
        fs::create_dir(&root).unwrap();
        Self {
            _folder: folder,
            root,
        }
    }

    /// [`PROJECT`] with its three folders, and these files.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let game = Self::empty();
        game.write("default.project.json", PROJECT);
        for folder in ["shared", "server", "client"] {
            fs::create_dir(game.root.join(folder)).unwrap();
        }
        for (path, text) in files {
            game.write(path, text);
        }
        game
    }

    /// What `conductor new` writes. npm runs once, in the repository's template, for all tests.
    pub fn fresh() -> Self {
        static PACKAGES: LazyLock<PathBuf> = LazyLock::new(|| {
            let template = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../template");
            conductor_scaffold::restore(&template.join("default.project.json"), &|_| ()).unwrap();
            template.join("node_modules")
        });
        let game = Self::empty();
        let project_file = conductor_scaffold::new_game(&game.root).unwrap();
        copy_folder(&PACKAGES, &game.root.join("node_modules"));
        conductor_scaffold::restore(&project_file, &|_| ()).unwrap();
        game
    }

    /// Replaces text that the file must hold.
    #[track_caller]
    pub fn edit(&self, path: &str, from: &str, to: &str) -> &Self {
        let text = self.read(path);
        assert_has(&text, from);
        self.write(path, text.replace(from, to))
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    /// What a folder holds, sorted.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.root.join(folder)).unwrap();
        let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
        let mut names = Vec::from_iter(entries.map(|it| name(it.unwrap())));
        names.sort();
        names
    }

    pub fn remove(&self, path: &str) -> &Self {
        fs::remove_file(self.root.join(path)).unwrap();
        self
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        conductor(&self.root, arguments)
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// `conductor check --format json` with more arguments.
    pub fn check(&self, arguments: &[&str]) -> Run {
        self.run(&[&["check", "--format", "json"], arguments].concat())
    }

    /// What our own rules find, and the `project` step.
    pub fn rules(&self) -> Vec<String> {
        self.check(&["--skip", "lint,types"]).findings()
    }

    pub fn git(&self, arguments: &[&str]) {
        let mut git = Command::new("git");
        git.args([
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.invalid",
        ]);
        let run = Run::of(git.args(arguments).current_dir(&self.root));
        assert_eq!(run.code, 0, "git {arguments:?}: {}{}", run.out, run.err);
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().flatten() {
        let target = to.join(entry.file_name());
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &target),
            false => drop(fs::copy(entry.path(), target).unwrap()),
        }
    }
}

pub fn conductor(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_conductor"));
    command.args(arguments).current_dir(folder);
    for name in ["CI", "RUST_BACKTRACE", "CLICOLOR_FORCE", "NO_COLOR"] {
        command.env_remove(name);
    }
    command
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        Self {
            code: output
                .status
                .code()
                .unwrap_or_else(|| panic!("killed: {err}")),
            out: String::from_utf8(output.stdout).unwrap(),
            err,
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }

    /// Each as `rule file:line`.
    pub fn findings(&self) -> Vec<String> {
        let brief = |it: &Value| {
            let (rule, file) = (it["rule"].as_str().unwrap(), it["file"].as_str().unwrap());
            format!("{rule} {file}:{}", it["line"])
        };
        self.json()["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(brief)
            .collect()
    }

    /// The message, notes and help of the first finding.
    pub fn first(&self) -> String {
        self.json()["diagnostics"][0].to_string()
    }

    pub fn status(&self, step: &str) -> String {
        let json = self.json();
        let mut steps = json["steps"].as_array().unwrap().iter();
        let step = steps.find(|it| it["name"] == step).unwrap();
        step["status"].as_str().unwrap().to_owned()
    }

    /// The human output, without its timings.
    pub fn text(&self) -> String {
        let untimed = |line: &str| match line.strip_suffix(" ms") {
            Some(timed) => timed
                .trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ')
                .to_owned(),
            None => line.to_owned(),
        };
        self.out.lines().map(untimed).collect::<Vec<_>>().join("\n")
    }
}

pub const NONE: [&str; 0] = [];

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}
