//! docs/luau-api.md, from each module of the runtime whose header has `@class`.
//!
//! StyLua formats the runtime, so a declaration starts at the left margin and is read by its lines.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::page::{assert_current, repository};

struct Module {
    /// Where it is among instances: the file without `.luau`, or the folder of an `init.luau`.
    place: PathBuf,
    source: String,
}

#[derive(Clone)]
struct Declaration {
    doc: String,
    /// `export type `, `function `, or nothing for a value.
    keyword: &'static str,
    name: String,
    rest: String,
}

const TYPE: &str = "export type ";

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "._".contains(character)
}

impl Module {
    fn at(place: PathBuf) -> Option<Self> {
        let files = [place.with_extension("luau"), place.join("init.luau")];
        let source = files.iter().find_map(|it| fs::read_to_string(it).ok())?;
        Some(Self { place, source })
    }

    fn all_under(place: &Path) -> Vec<Self> {
        let entries = fs::read_dir(place).into_iter().flatten().flatten();
        let mut children = Vec::from_iter(entries.map(|it| it.path().with_extension("")));
        children.retain(|it| !it.ends_with("init") && it.extension().is_none());
        children.sort();
        let below = children.iter().flat_map(|it| Self::all_under(it));
        Self::at(place.into()).into_iter().chain(below).collect()
    }

    /// The class's name and its description, if the module is public.
    fn header(&self) -> Option<(&str, String)> {
        let (header, _) = self.source.split_once("@class ")?.1.split_once("\n]=]")?;
        let (name, description) = header.split_once('\n')?;
        Some((name, description.replace("\n\t", "\n").trim().to_owned()))
    }

    /// What `Alias.Name` refers to, if that is declared in a module with no section of its own.
    fn follow(&self, reference: &str) -> Option<(Self, Declaration)> {
        let (alias, name) = reference.split_once('.')?;
        let require = format!("local {alias} = require(script.");
        let (steps, _) = self.source.split_once(&require)?.1.split_once(')')?;
        let place = steps
            .split('.')
            .fold(self.place.clone(), |at, step| match step {
                "Parent" => at.parent().unwrap().to_owned(),
                child => at.join(child),
            });
        let module = Self::at(place).filter(|it| it.header().is_none())?;
        let is_it = |it: &Declaration| it.name.rsplit('.').next() == Some(name);
        let declaration = module.declarations().into_iter().find(is_it)?;
        Some((module, declaration))
    }

    /// Its exported types, and the members of the table that it returns.
    fn declarations(&self) -> Vec<Declaration> {
        let stem = self.place.file_name().unwrap().to_str().unwrap();
        let table = if stem == "src" { "Conductor" } else { stem };
        let literals = [
            format!("local {table} = {{"),
            "return table.freeze({".into(),
        ];
        let (mut found, mut doc, mut in_literal) = (Vec::new(), String::new(), false);
        let mut lines = self.source.lines().peekable();
        while let Some(line) = lines.next() {
            in_literal =
                literals.iter().any(|it| it == line) || in_literal && line.starts_with('\t');
            let line = match line.strip_prefix('\t').filter(|_| in_literal) {
                Some(comment) if comment.starts_with("--") => comment.to_owned(),
                Some(field) => format!("{table}.{}", field.trim_end_matches(',')),
                None => line.to_owned(),
            };
            if line == "--[=[" {
                let block = lines.by_ref().take_while(|it| *it != "]=]");
                doc = block
                    .map(|it| {
                        format!("--- {}", it.replacen('\t', "", 1))
                            .trim_end()
                            .to_owned()
                            + "\n"
                    })
                    .collect();
                continue;
            } else if line.starts_with("---") {
                doc += &format!("{line}\n");
                continue;
            }
            let doc = std::mem::take(&mut doc);
            let keyword = [TYPE, "function "]
                .into_iter()
                .find(|it| line.starts_with(it));
            let keyword = keyword.unwrap_or_default();
            let text = &line[keyword.len()..];
            let (name, rest) = text.split_at(text.find(|it| !is_in_name(it)).unwrap_or(text.len()));
            let is_member = name
                .strip_prefix(table)
                .is_some_and(|it| it.starts_with('.'));
            if (keyword != TYPE && !is_member) || name.contains(".__") || doc.contains("@private") {
                continue;
            }
            let mut rest = rest.to_owned();
            if rest.ends_with(['{', '(']) {
                for line in lines.by_ref() {
                    rest += &format!("\n{line}");
                    if line.starts_with(['}', ')']) {
                        break;
                    }
                }
            }
            found.push(Declaration {
                doc,
                keyword,
                name: name.to_owned(),
                rest,
            });
        }
        found
    }

    /// Adds each type that `code`, which is this module's, names and `listed` lacks.
    fn add_types_of(&self, code: &str, listed: &mut Vec<Declaration>) {
        let own = self.declarations();
        for word in code.split(|it| !is_in_name(it)) {
            let (home, found) = match self.follow(word) {
                Some((home, found)) => (Some(home), Some(found)),
                None => (None, own.iter().find(|it| it.name == word).cloned()),
            };
            let is_new = |new: &Declaration| {
                let is_same = |it: &Declaration| it.name == word || it.rest == new.rest;
                new.keyword == TYPE && !listed.iter().any(is_same)
            };
            if let Some(found) = found.filter(is_new) {
                listed.push(Declaration {
                    keyword: "type ",
                    name: word.to_owned(),
                    ..found.clone()
                });
                home.as_ref()
                    .unwrap_or(self)
                    .add_types_of(&found.rest, listed);
            }
        }
    }

    /// Its declarations, with what it passes on from private modules written out.
    fn api(&self) -> String {
        let resolve = |own: Declaration| {
            let value = own
                .rest
                .split_once(" = ")
                .and_then(|it| it.1.split('<').next());
            match value.and_then(|it| self.follow(it)) {
                Some((home, original)) => {
                    let (doc, name) = (own.doc + &original.doc, own.name);
                    (
                        Some(home),
                        Declaration {
                            doc,
                            name,
                            ..original
                        },
                    )
                }
                None => (None, own),
            }
        };
        let resolved = Vec::from_iter(self.declarations().into_iter().map(resolve));
        let mut listed = Vec::from_iter(resolved.iter().map(|it| it.1.clone()));
        for (home, declaration) in &resolved {
            home.as_ref()
                .unwrap_or(self)
                .add_types_of(&declaration.rest, &mut listed);
        }
        let written = listed.iter().map(|it| {
            let rest = it.rest.as_str();
            let value = rest.strip_prefix(" = ").filter(|_| it.keyword.is_empty());
            // How a value is made is no part of the API, unless it is another member's second name.
            let is_made = value.is_some_and(|value| listed.iter().all(|it| it.name != value));
            let rest = if is_made { "" } else { rest };
            format!("{}{}{}{rest}\n", it.doc, it.keyword, it.name)
        });
        Vec::from_iter(written).join("\n")
    }
}

#[test]
fn the_page_is_current() {
    let root = repository().join("runtime/src");
    let (mut index, mut sections) = (Vec::new(), String::new());
    for module in Module::all_under(&root) {
        let Some((name, description)) = module.header() else {
            continue;
        };
        let (mount, below) = match module.place.strip_prefix(root.join("server")) {
            Ok(below) => ("ServerScriptService", below),
            Err(_) => (
                "ReplicatedStorage",
                module.place.strip_prefix(&root).unwrap(),
            ),
        };
        let steps: String = below
            .iter()
            .map(|it| format!(".{}", it.display()))
            .collect();
        let api = module.api();
        assert!(!api.is_empty(), "{name} declares nothing");
        index.push(format!("[{name}](#{})", name.to_lowercase()));
        sections += &format!(
            "\n## {name}\n\n`{mount}.Conductor{steps}`\n\n{description}\n\n```luau\n{api}```\n"
        );
    }
    let body = format!("{}\n{sections}", index.join(" ·\n"));
    assert_current("luau-api.md", "The Luau API", "runtime/src", &body);
}
