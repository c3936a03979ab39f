//! `cargo xtask api`: joins the pinned sources and our corrections into the committed model.

mod classes;
mod corrections;
mod datatypes;
mod enums;
mod json;
mod luau;
mod members;
mod package;
mod reflection;
mod translate;
mod typescript;

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use conductor_api::Api;

use package::Package;
use translate::Translator;

const MODEL: &str = "crates/api/data/roblox.json";
const SOURCES: &str = "xtask/api";

pub fn run(check: bool) -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let text = json::render(&generate(&root.join(SOURCES))?)?;
    let path = root.join(MODEL);
    if fs::read_to_string(&path).is_ok_and(|old| old.lines().eq(text.lines())) {
        return Ok(());
    }
    ensure!(!check, "{MODEL} is stale; run `cargo xtask api`");
    fs::write(&path, text).with_context(|| format!("cannot write {MODEL}"))
}

fn generate(sources: &Path) -> Result<Api> {
    let package = Package::install(sources)?;
    let game = package.parse(&["include/generated/None.d.ts"])?;
    let plugin = package.parse(&["include/generated/PluginSecurity.d.ts"])?;
    let roblox = package.parse(&[
        "include/roblox.d.ts",
        "include/macro_math.d.ts",
        "plugin.d.ts",
    ])?;
    let lua = package.parse(&["include/lua.d.ts"])?;

    // Names come first: a member's type is translated by what its name refers to.
    let mut api = Api {
        date: package.published.clone(),
        enums: enums::read(&package.parse(&["include/generated/enums.d.ts"])?)?,
        ..Api::default()
    };
    classes::declare(&mut api, &plugin);
    classes::declare(&mut api, &game);
    reflection::declare(&mut api);
    datatypes::declare(&mut api, &roblox);

    let translator = Translator::new(&api, &roblox);
    classes::add_members(&mut api, &translator, &game, &plugin);
    reflection::add_properties(&mut api);
    datatypes::add_members(&mut api, &translator, &roblox);
    datatypes::add_globals(&mut api, &translator, &roblox, &lua);

    let corrections = fs::read_to_string(sources.join("corrections.toml"))?;
    corrections::apply(&mut api, &corrections).context("in corrections.toml")?;
    Ok(api)
}
