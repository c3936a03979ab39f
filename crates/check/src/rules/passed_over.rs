//! Rojo passes over a script, or every row of a localization table, because of how it was saved.
//!
//! Rojo knows only lower-case extensions, so `Main.server.LUAU` builds nothing. It reads a CSV file
//! by its commas, and keeps the rows that have a `Key` or a `Source`, spelt just so. A spreadsheet
//! that saves with semicolons or tabs gives an empty table.
//!
//! ```text
//! Key;Source;es    wrong
//! key,source,es    wrong
//! Key,Source,es
//! ```

use conductor_diagnostic::{Diagnostic, Location, Severity};
use conductor_project::{Game, disk};

use super::Context;

pub const NAME: &str = "passed-over";

const COLUMNS: [&str; 2] = ["Key", "Source"];

pub fn check(cx: &Context) -> Vec<Diagnostic> {
    let game = cx.game;
    let report = |path: &String| {
        let (_, extension) = path.rsplit_once('.')?;
        let is_script = |it: &str| extension != it && extension.eq_ignore_ascii_case(it);
        let finding = match extension {
            "csv" => empty_table(game, path)?,
            _ if is_script("lua") || is_script("luau") => unbuilt_script(game, path, extension)?,
            _ => return None,
        };
        (!game.is_package(path)).then(|| finding.severity(Severity::Warning))
    };
    game.layout.listed_files.iter().filter_map(report).collect()
}

fn unbuilt_script(game: &Game, path: &str, extension: &str) -> Option<Diagnostic> {
    let name = conductor_project::paths::name_of(path).to_lowercase();
    // A sync rule may give it a use, and `init-wrong-case` has the init files.
    (game.node_at(path).is_none() && !name.starts_with("init.")).then(|| {
        let message = format!("Rojo builds nothing from a `.{extension}` file");
        let help = format!(
            "end its name in `.{}`, with `git mv`",
            extension.to_lowercase()
        );
        Diagnostic::error(NAME, Location::file(path), message).help(help)
    })
}

fn empty_table(game: &Game, path: &str) -> Option<Diagnostic> {
    let text = disk::read_text(&game.root.join(path)).ok()??;
    let lines = text.split(['\r', '\n']).filter(|it| !it.is_empty());
    let mut header = lines.clone().next()?.split(',');
    let is_read = header.any(|cell| COLUMNS.contains(&cell.trim_matches('"')));
    // Any other CSV file is not meant as a localization table.
    let is_meant = lines.take(5).any(|line| {
        let words = || line.split(|it: char| !it.is_alphanumeric());
        (COLUMNS.iter()).all(|name| words().any(|word| word.eq_ignore_ascii_case(name)))
    });
    (is_meant && !is_read).then(|| {
        let message = "Rojo finds no `Key` or `Source` column here, so the table is empty";
        Diagnostic::error(NAME, Location::file(path), message)
            .help("start the file with `Key,Source,…`, and save it with commas between the cells")
    })
}
