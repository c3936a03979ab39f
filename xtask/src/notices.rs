//! The notices that the licences of the binary's dependencies require.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

const FILE: &str = "THIRD-PARTY-NOTICES.md";
/// Cargo links neither crate, but the analyzer and the VM are compiled from the sources in them.
const CARRIERS: [&str; 2] = ["luau-analyzer-sys", "luau0-src"];
const HEAD: &str = "\
# Third-party notices

The `conductor` binary contains the Rust crates below, each unchanged. `cargo xtask notices`
generates this file from their packages.

- Rojo, StyLua, selene and full_moon are under the Mozilla Public License 2.0. The source of each is
  the published crate of the name and version listed, and is also in its repository.
- Luau's analyzer is compiled from the sources in `luau-analyzer-sys`, and its VM from those in
  `luau0-src`.
- Pictures are drawn with the fonts Roboto, from `damascene-fonts-roboto`, and Hack, Noto Emoji and
  emoji-icon-font, from `epaint_default_fonts`.
- The Roblox API data is credited in [crates/api/data/NOTICE.md](crates/api/data/NOTICE.md).

| Crate | Licence | Source | Texts |
|---|---|---|---|
";

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    workspace_root: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    authors: Vec<String>,
    license: Option<String>,
    repository: Option<String>,
    source: Option<String>,
    manifest_path: PathBuf,
}

pub fn run(check: bool) -> Result<()> {
    let metadata: Metadata = serde_json::from_str(&cargo("metadata --locked --format-version 1")?)?;
    let tree =
        cargo("tree --locked -p conductor -e normal,no-proc-macro --target all --prefix none")?;
    let linked: BTreeSet<Vec<&str>> = tree
        .lines()
        .map(|line| line.split(' ').take(2).collect())
        .collect();

    let mut page = HEAD.to_owned();
    let mut numbers: BTreeMap<String, usize> = BTreeMap::new();
    let mut texts = String::new();
    for package in metadata.packages.iter().filter(|it| it.source.is_some()) {
        let Package { name, version, .. } = package;
        if !CARRIERS.contains(&name.as_str())
            && !linked.contains(&vec![name.as_str(), &format!("v{version}")])
        {
            continue;
        }
        let mut own = BTreeSet::new();
        for text in licence_texts(&package.manifest_path.with_file_name(""), 3)? {
            let next = numbers.len() + 1;
            // Copies of one licence differ mostly in their spacing.
            let number = *numbers
                .entry(text.split_whitespace().collect())
                .or_insert(next);
            if number == next {
                write!(texts, "\n## Text {number}\n\n````text\n{text}\n````\n")?;
            }
            own.insert(number);
        }
        let own: Vec<String> = own.iter().map(usize::to_string).collect();
        let authors = package
            .authors
            .iter()
            .filter_map(|author| author.split(" <").next());
        let own = match own.is_empty() {
            true => ["the standard text"]
                .into_iter()
                .chain(authors)
                .collect::<Vec<_>>()
                .join("; © "),
            false => own.join(", "),
        };
        let licence = package.license.as_deref().unwrap_or("see its text");
        let source = package.repository.as_deref().unwrap_or_default();
        writeln!(page, "| {name} {version} | {licence} | {source} | {own} |")?;
    }
    page += &texts;

    let path = metadata.workspace_root.join(FILE);
    if check {
        let is_current = fs::read_to_string(&path).is_ok_and(|old| old == page);
        ensure!(is_current, "{FILE} is stale: run `cargo xtask notices`");
        return Ok(());
    }
    fs::write(&path, page).with_context(|| format!("cannot write {FILE}"))
}

/// A crate that bundles a C library keeps that library's licence in a folder of its own.
fn licence_texts(folder: &Path, depth: usize) -> Result<Vec<String>> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)?
        .flatten()
        .map(|it| it.path())
        .collect();
    paths.sort();
    let mut texts = Vec::new();
    for path in paths {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_uppercase();
        let is_notice = ["LICENSE", "LICENCE", "COPYING", "NOTICE"]
            .iter()
            .any(|word| name.contains(word));
        // A font's licence is named for the font or for the licence.
        let is_notice = is_notice || (folder.ends_with("fonts") && name.ends_with(".TXT"));
        if path.is_dir() && depth > 0 && !name.contains("TEST") && !name.contains("BENCH") {
            texts.extend(licence_texts(&path, depth - 1)?);
        } else if path.is_file() && is_notice && !name.ends_with(".RS") {
            let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
            let lines: Vec<&str> = text.trim_end().lines().map(str::trim_end).collect();
            texts.push(lines.join("\n"));
        }
    }
    Ok(texts)
}

fn cargo(arguments: &str) -> Result<String> {
    let program = std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into());
    let output = Command::new(program).args(arguments.split(' ')).output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "cargo {arguments} failed: {errors}"
    );
    Ok(String::from_utf8(output.stdout)?)
}
