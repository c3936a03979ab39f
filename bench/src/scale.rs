use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{
    copy::{Scripts, copy_game},
    timing::{Subject, edit, measure, median},
};

/// `conductor check` on one game made several times as large
#[derive(clap::Args)]
pub struct Scale {
    #[command(flatten)]
    subject: Subject,
    /// The sizes, as multiples of the game
    #[arg(long, value_delimiter = ',', default_value = "1,3,9")]
    copies: Vec<usize>,
    /// A place whose project file is plain JSON
    game: PathBuf,
}

impl Scale {
    pub fn run(self) -> Result<()> {
        println!("| Lines | Cold | Nothing changed | One edit | Memory |\n|---|---|---|---|---|");
        for &copies in &self.copies {
            let folder = tempfile::tempdir()?;
            let root = folder.path();
            multiply(&self.game, root, copies)?;
            let scripts = Scripts::of(root)?;
            let check = || measure(&mut self.subject.command(root, &["check"])?);
            let mut rounds = Vec::new();
            for run in 0..self.subject.runs {
                let (cold, warm) = (check()?, check()?);
                edit(&root.join(scripts.pick(run, self.subject.runs)))?;
                rounds.push([cold.ms, warm.ms, check()?.ms, cold.megabytes]);
                fs::remove_dir_all(root.join(".conductor"))?;
            }
            let [cold, warm, edited, memory] =
                std::array::from_fn(|index| median(rounds.iter().map(|round| round[index])));
            println!(
                "| {} | {cold:.0} ms | {warm:.0} ms | {edited:.0} ms | {memory:.0} MB |",
                scripts.lines
            );
        }
        Ok(())
    }
}

/// Each further copy of the files goes into a folder of its own in each service.
fn multiply(game: &Path, root: &Path, copies: usize) -> Result<()> {
    copy_game(game, root)?;
    let path = root.join("default.project.json");
    let mut project: Value = serde_json::from_slice(&fs::read(&path)?)?;
    let services = project["tree"]
        .as_object()
        .context("the project has no tree")?
        .clone();
    for copy in 1..copies {
        let name = format!("Copy{copy}");
        copy_game(game, &root.join(&name))?;
        for (service, node) in services.iter().filter(|(key, _)| !key.starts_with('$')) {
            project["tree"][service][&name] = remount(node, &name);
        }
    }
    Ok(fs::write(path, project.to_string())?)
}

fn remount(node: &Value, folder: &str) -> Value {
    let mut copy = match node["$path"].as_str() {
        Some(path) => serde_json::json!({ "$path": format!("{folder}/{path}") }),
        None => serde_json::json!({ "$className": "Folder" }),
    };
    let entries = node.as_object().into_iter().flatten();
    for (name, child) in entries.filter(|(key, _)| !key.starts_with('$')) {
        copy[name] = remount(child, folder);
    }
    copy
}
