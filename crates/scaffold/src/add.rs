//! `conductor add`.

use std::fs;

use conductor_diagnostic::{Diagnostic, Location};
use conductor_project::{Game, Step, Target, paths};
use heck::ToUpperCamelCase;

use crate::{Result, skeletons, write};

/// Where a game that has this folder keeps what it adds, one folder for each feature.
const FEATURES: &str = "Features";
const LONGEST_NAME: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Service,
    Controller,
    Component,
    Command,
    Binder,
}

/// A module that is about to be written.
pub struct Addition {
    kind: Kind,
    feature: Option<String>,
    /// Its name without the kind's suffix.
    stem: String,
}

impl Kind {
    fn suffix(self) -> &'static str {
        match self {
            Self::Service => "Service",
            Self::Controller => "Controller",
            Self::Component => "",
            Self::Command => "Command",
            Self::Binder => "Binder",
        }
    }

    /// Each file's ending, and its text.
    fn skeletons(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Service | Self::Controller => &[(".luau", skeletons::BOARDED)],
            Self::Component => &[
                (".luau", skeletons::COMPONENT),
                (".story.luau", skeletons::STORY),
            ],
            Self::Command => &[(".luau", skeletons::COMMAND)],
            Self::Binder => &[(".luau", skeletons::BINDER)],
        }
    }
}

fn refusal(at: &str, message: String, help: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic::error("add", Location::file(at), message).help(help))
}

/// `daily-reward` gives `DailyReward`, and `PvPArena` stays as it is.
fn identifier(word: &str) -> Option<String> {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_ ".contains(it);
    let first = word.chars().next().filter(char::is_ascii_alphabetic)?;
    (word.len() <= LONGEST_NAME && word.chars().all(is_plain)).then(|| {
        match word.contains(['-', '_', ' ']) {
            true => word.to_upper_camel_case(),
            false => format!("{}{}", first.to_ascii_uppercase(), &word[1..]),
        }
    })
}

/// Rojo takes an `init` file for its folder.
fn is_reserved(name: &str) -> bool {
    paths::is_device(name) || name.eq_ignore_ascii_case("init")
}

impl Addition {
    /// `name` is a module's name, with or without its suffix, perhaps after its feature and a `/`.
    pub fn new(kind: Kind, name: &str) -> Result<Self> {
        let parts: Option<Vec<String>> = name.split(['/', '\\']).map(identifier).collect();
        let (feature, module) = match parts.as_deref() {
            Some([module]) => (None, module),
            Some([feature, module]) => (Some(feature.clone()), module),
            _ => {
                let message = format!(
                    "a name starts with a letter, and has up to {LONGEST_NAME} ASCII letters and digits"
                );
                return Err(refusal(
                    name,
                    message,
                    "write it as `Shop`, or `Shop/Basket`",
                ));
            }
        };
        let cut = module.len().saturating_sub(kind.suffix().len());
        let stem = match module[cut..].eq_ignore_ascii_case(kind.suffix()) {
            true => module[..cut].to_owned(),
            false => module.clone(),
        };
        let addition = Self {
            kind,
            feature,
            stem,
        };
        match addition.objection() {
            Some(message) => Err(refusal(name, message, "choose another name")),
            None => Ok(addition),
        }
    }

    fn module(&self) -> String {
        format!("{}{}", self.stem, self.kind.suffix())
    }

    fn objection(&self) -> Option<String> {
        let module = self.module();
        let folder = self.feature.as_ref().unwrap_or(&self.stem);
        let boards = module.ends_with("Service") || module.ends_with("Controller");
        let code = (self.kind.skeletons().iter()).flat_map(|(_, text)| text.lines());
        let mut words = code
            .filter(|line| !line.trim_start().starts_with("--") && !line.contains("summary"))
            .flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_'));
        let local = if self.kind == Kind::Binder {
            &self.stem
        } else {
            &module
        };

        if self.stem.is_empty() {
            Some(format!("`{module}` is only the suffix"))
        } else if self.kind == Kind::Component && boards {
            Some("a module with this ending is taken for one that boards".to_owned())
        } else if words.any(|word| word == local) {
            Some(format!(
                "the new file needs the name `{local}` for something else"
            ))
        } else if let Some(name) = [folder, &module].into_iter().find(|it| is_reserved(it)) {
            Some(format!(
                "`{name}` means something else to Windows or to Rojo"
            ))
        } else {
            let member = [folder, &module]
                .into_iter()
                .find(|it| conductor_api::has_member("Folder", it))?;
            Some(format!(
                "every instance has a member called `{member}`, which would hide this one"
            ))
        }
    }

    /// Writes it under `boarded`, a folder of the game's, and returns the paths of its files.
    pub fn write(&self, game: &Game, boarded: &str) -> Result<Vec<String>> {
        let (folder, module) = (self.folder(game, boarded), self.module());
        self.refuse_namesake(game, boarded, &folder)?;
        let mut files = Vec::new();
        for (ending, skeleton) in self.kind.skeletons() {
            let path = paths::join(&folder, &format!("{module}{ending}"));
            refuse_missing_requires(game, skeleton)?;
            let text = (skeleton.replace("__Module__", &module))
                .replace("__Stem__", &self.stem)
                .replace("__stem__", &self.stem.to_ascii_lowercase());
            // An interrupted run may have written just this.
            let is_ours = fs::read(game.root.join(&path)).is_ok_and(|old| old == text.as_bytes());
            if !is_ours && entry_named(game, &folder, paths::name_of(&path)).is_some() {
                return Err(refusal(
                    &path,
                    "this file exists".to_owned(),
                    "choose another name",
                ));
            }
            files.push((path, text));
        }
        // The module comes last, since a second try is refused once it is there.
        for (path, text) in files.iter().rev() {
            write(&game.root.join(path), text)?;
        }
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

    fn folder(&self, game: &Game, boarded: &str) -> String {
        // Git keeps no empty folder, so a game that has deleted its features has only the core.
        let features = entry_named(game, boarded, FEATURES)
            .or_else(|| entry_named(game, boarded, "Core").map(|_| paths::join(boarded, FEATURES)));
        let feature = (self.feature.as_ref()).or(features.is_some().then_some(&self.stem));
        let parent = features.unwrap_or_else(|| boarded.to_owned());
        match feature {
            Some(name) => entry_named(game, &parent, name).unwrap_or(paths::join(&parent, name)),
            None => parent,
        }
    }

    /// Components and binders need only differ from their siblings.
    fn refuse_namesake(&self, game: &Game, boarded: &str, folder: &str) -> Result<()> {
        let module = self.module();
        let is_local = matches!(self.kind, Kind::Component | Kind::Binder);
        let is_namesake = |(node, _, file): &(_, _, &conductor_project::SourceFile)| {
            let node: &conductor_project::Node = &game.tree[*node];
            node.name.eq_ignore_ascii_case(&module)
                && paths::is_within(&file.path, if is_local { folder } else { boarded })
        };
        match game.scripts().find(is_namesake) {
            Some((.., file)) => {
                let message = format!("the game already has a module called `{module}`");
                Err(refusal(&file.path, message, "choose another name"))
            }
            None => Ok(()),
        }
    }
}

/// The path of what a folder holds by that name in any letter case, since Windows would see no difference.
fn entry_named(game: &Game, folder: &str, name: &str) -> Option<String> {
    let mut entries = fs::read_dir(game.root.join(folder)).ok()?.flatten();
    let entry = entries.find(|it| it.file_name().eq_ignore_ascii_case(name))?;
    Some(paths::join(folder, &entry.file_name().to_string_lossy()))
}

fn refuse_missing_requires(game: &Game, skeleton: &str) -> Result<()> {
    let required = skeleton.split("require(").skip(1);
    let paths = required.filter_map(|rest| rest.split(')').next());
    let is_missing = |path: &&str| {
        let steps: Vec<Step> = path
            .split('.')
            .map(|it| Step::Index(it.to_owned()))
            .collect();
        !matches!(
            game.tree.follow(game.tree.game(), &steps),
            Target::Present(_)
        )
    };
    match paths
        .filter(|it| !it.starts_with("script"))
        .find(is_missing)
    {
        Some(path) => Err(refusal(
            &game.project_file,
            format!("the new file would require {path}, which this game does not have"),
            "mount it as a game from `conductor new` does",
        )),
        None => Ok(()),
    }
}
