//! Making a game several times as large.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{
    copy::copy_game,
    folder::{Folder, PROJECT_FILE},
};

/// Each further copy of the files goes into a folder of its own in each service.
pub fn multiply(original: &Path, game: &Folder, copies: usize) -> Result<()> {
    let mut project: Value = serde_json::from_slice(&game.read(PROJECT_FILE)?)?;
    let services = project["tree"]
        .as_object()
        .context("the project has no tree")?
        .clone();
    for copy in 1..copies {
        let name = format!("Copy{copy}");
        copy_game(original, &game.join(&name))?;
        for (service, node) in services.iter().filter(|(key, _)| !key.starts_with('$')) {
            project["tree"][service][&name] = remount(node, &name);
        }
    }
    game.write(PROJECT_FILE, project.to_string())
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
