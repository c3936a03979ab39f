//! Applies `corrections.toml`. An entry that changes nothing is an error, so the table shrinks as
//! the sources improve.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use conductor_api::{Api, Member, MemberKind, MemberTag, Members};
use serde::Deserialize;

use super::luau;

/// Each table is keyed by owner: a class, a datatype, `library NAME` or `globals`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Corrections {
    generics: BTreeMap<String, String>,
    indexers: BTreeMap<String, String>,
    types: BTreeMap<String, BTreeMap<String, Spelling>>,
    removed: BTreeMap<String, Vec<String>>,
    optional: BTreeMap<String, Vec<String>>,
    tags: BTreeMap<MemberTag, BTreeMap<String, Vec<String>>>,
    replacements: BTreeMap<String, BTreeMap<String, String>>,
    aliases: BTreeMap<String, BTreeMap<String, String>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Spelling {
    One(String),
    Overloads(Vec<String>),
}

pub fn apply(api: &mut Api, text: &str) -> Result<()> {
    let corrections: Corrections = toml::from_str(text)?;
    for (name, generic) in corrections.generics {
        api.datatypes.get_mut(&name).context(name)?.generic = Some(generic);
    }
    for (name, indexer) in corrections.indexers {
        api.datatypes.get_mut(&name).context(name)?.indexer = Some(indexer);
    }

    let mut editor = Editor {
        api,
        faults: Vec::new(),
    };
    editor.each_pair(&corrections.types, retype);
    editor.each_name(&corrections.removed, |members, name| {
        members.remove(name).map(drop).context("no such member")
    });
    editor.each_name(&corrections.optional, |members, name| {
        match &mut existing(members, name)?.kind {
            MemberKind::Property(ty) if !ty.ends_with('?') => ty.push('?'),
            _ => bail!("not a property, or optional already"),
        }
        Ok(())
    });
    for (tag, table) in &corrections.tags {
        editor.each_name(table, |members, name| {
            existing(members, name)?.tags.insert(*tag);
            Ok(())
        });
    }
    editor.each_pair(&corrections.replacements, |members, name, replacement| {
        deprecate(existing(members, name)?, replacement);
        Ok(())
    });
    editor.each_pair(&corrections.aliases, |members, name, target| {
        let mut alias = existing(members, target)?.clone();
        alias.tags.insert(MemberTag::Alias);
        deprecate(&mut alias, target);
        members.insert(name.into(), alias);
        Ok(())
    });
    ensure!(editor.faults.is_empty(), "{}", editor.faults.join("\n"));
    Ok(())
}

/// Gathers every fault, since a new version of a source tends to cause several.
struct Editor<'a> {
    api: &'a mut Api,
    faults: Vec<String>,
}

impl Editor<'_> {
    fn each_name(
        &mut self,
        table: &BTreeMap<String, Vec<String>>,
        change: impl Fn(&mut Members, &str) -> Result<()>,
    ) {
        for (owner, names) in table {
            for name in names {
                self.edit(owner, name, |members| change(members, name));
            }
        }
    }

    fn each_pair<T>(
        &mut self,
        table: &BTreeMap<String, BTreeMap<String, T>>,
        change: impl Fn(&mut Members, &str, &T) -> Result<()>,
    ) {
        for (owner, entries) in table {
            for (name, value) in entries {
                self.edit(owner, name, |members| change(members, name, value));
            }
        }
    }

    fn edit(&mut self, owner: &str, name: &str, change: impl Fn(&mut Members) -> Result<()>) {
        let outcome = self.members(owner).and_then(|members| {
            let before = members.get(name).cloned();
            change(members)?;
            ensure!(members.get(name) != before.as_ref(), "changes nothing");
            Ok(())
        });
        if let Err(fault) = outcome {
            self.faults.push(format!("{owner}.{name}: {fault}"));
        }
    }

    fn members(&mut self, owner: &str) -> Result<&mut Members> {
        if owner == "globals" {
            Ok(&mut self.api.globals)
        } else if let Some(library) = owner.strip_prefix("library ") {
            Ok(self.api.libraries.entry(library.into()).or_default())
        } else if let Some(class) = self.api.classes.get_mut(owner) {
            Ok(&mut class.members)
        } else {
            let datatype = self.api.datatypes.get_mut(owner);
            Ok(&mut datatype.context("no such class or datatype")?.members)
        }
    }
}

fn existing<'a>(members: &'a mut Members, name: &str) -> Result<&'a mut Member> {
    members
        .get_mut(name)
        .with_context(|| format!("there is no member {name}"))
}

fn deprecate(member: &mut Member, replacement: &str) {
    member.tags.insert(MemberTag::Deprecated);
    member.replacement = Some(replacement.into());
}

/// Gives a member its type, adding the member if it is new and keeping its tags if not.
fn retype(members: &mut Members, name: &str, spelling: &Spelling) -> Result<()> {
    let kind = match spelling {
        Spelling::One(text) => luau::member_kind(text)?,
        Spelling::Overloads(texts) => luau::overloaded(texts)?,
    };
    members
        .entry(name.into())
        .and_modify(|member| member.kind = kind.clone())
        .or_insert_with(|| Member::new(kind));
    Ok(())
}
