//! Which `stylua.toml` applies to each file, and which files a `.styluaignore` leaves out.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use conductor_diagnostic::Diagnostic;
use conductor_project::{
    FileId, Game,
    config::{parse_toml, read_settings},
    disk, paths,
};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use stylua_lib::{Config, LineEndings};

use super::is_styled;
use crate::cache::key_of;

#[derive(Clone, Copy, Default)]
pub struct Style {
    /// Changes whenever a file's formatting might.
    pub key: u128,
    config: Config,
    sets_line_endings: bool,
}

impl Style {
    /// Unless line endings are configured, a file keeps the ones that most of its lines have.
    pub fn config_for(&self, text: &str) -> Config {
        let mut config = self.config;
        if !self.sets_line_endings && 2 * text.matches("\r\n").count() > text.matches('\n').count()
        {
            config.line_endings = LineEndings::Windows;
        }
        config
    }
}

/// What a folder and those above it say.
#[derive(Clone, Default)]
struct Folder {
    style: Option<Style>,
    /// The nearest first.
    ignores: Vec<Rc<Gitignore>>,
}

struct Folders<'a> {
    root: &'a Path,
    top: &'a Path,
    known: HashMap<PathBuf, Folder>,
}

/// The style of each file to format, or `None` when the game has not asked for formatting.
pub fn load(game: &Game) -> Result<Option<HashMap<FileId, Style>>, Box<Diagnostic>> {
    let mut folders = Folders {
        root: &game.root,
        top: disk::repository_root(&game.root).unwrap_or(&game.root),
        known: HashMap::new(),
    };
    let asked_for = game.config.format.enabled == Some(true);
    let fallback = folders
        .get(&game.root)?
        .style
        .or(asked_for.then(Style::default));
    let mut is_on = fallback.is_some();
    let mut styles = HashMap::new();
    for (_, id, file) in game.scripts() {
        if !is_styled(game, file, &game.config.format.ignore) {
            continue;
        }
        let path = paths::normalize(&game.root.join(&file.path));
        let folder = folders.get(path.parent().unwrap_or(&path))?;
        let mut verdicts = folder
            .ignores
            .iter()
            .map(|it| it.matched_path_or_any_parents(&path, false));
        let is_ignored = verdicts
            .find(|it| !it.is_none())
            .is_some_and(|it| it.is_ignore());
        is_on |= folder.style.is_some();
        styles.extend(
            folder
                .style
                .or(fallback)
                .filter(|_| !is_ignored)
                .map(|style| (id, style)),
        );
    }
    Ok(is_on.then_some(styles))
}

impl Folders<'_> {
    fn get(&mut self, path: &Path) -> Result<&Folder, Box<Diagnostic>> {
        if !self.known.contains_key(path) {
            let folder = self.read(path)?;
            self.known.insert(path.to_owned(), folder);
        }
        Ok(&self.known[path])
    }

    fn read(&mut self, path: &Path) -> Result<Folder, Box<Diagnostic>> {
        let mut folder = match path.parent() {
            Some(parent) if !self.top.starts_with(path) => self.get(parent)?.clone(),
            _ => Folder::default(),
        };
        let read = |name: &str| {
            let file = path.join(name);
            let name = paths::relative(self.root, &file);
            read_settings(&file, &name).map(|text| text.map(|text| (name, text)))
        };
        if let Some((name, text)) = read("stylua.toml")?.or(read(".stylua.toml")?) {
            folder.style = Some(Style {
                key: key_of(&text),
                config: parse_toml(&name, &text)?,
                sets_line_endings: parse_toml::<toml::Table>(&name, &text)?
                    .contains_key("line_endings"),
            });
        }
        if let Some((_, text)) = read(".styluaignore")? {
            let mut builder = GitignoreBuilder::new(path);
            // As in git, a line that is no glob matches nothing.
            text.lines()
                .for_each(|line| drop(builder.add_line(None, line)));
            folder
                .ignores
                .splice(0..0, builder.build().ok().map(Rc::new));
        }
        Ok(folder)
    }
}
