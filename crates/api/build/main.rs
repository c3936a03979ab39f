//! Turns `data/roblox.json` into the forms that the library embeds.

mod definitions;
#[allow(dead_code, reason = "the library uses the rest of the model's methods")]
#[path = "../src/model.rs"]
mod model;

use std::{env, error::Error, fs, path::PathBuf};

use model::{Api, ClassTag};

const MODEL: &str = "data/roblox.json";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={MODEL}");
    let api: Api = serde_json::from_slice(&fs::read(MODEL)?)?;
    println!("cargo::rustc-env=CONDUCTOR_API_DATE={}", api.date);
    println!(
        "cargo::rustc-env=CONDUCTOR_API_ROBLOX_VERSION={}",
        api.roblox_version
    );

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
    fs::write(out.join("model.postcard"), postcard::to_stdvec(&api)?)?;
    fs::write(out.join("names.rs"), name_table(&api))?;
    fs::write(out.join("roblox.d.luau"), definitions::render(&api))?;
    Ok(())
}

/// The array that `src/names.rs` includes.
fn name_table(api: &Api) -> String {
    let rows = api.classes.iter().map(|(name, class)| {
        let members: Vec<_> = class.members.keys().map(String::as_str).collect();
        format!(
            "ClassNames {{ name: {name:?}, superclass: {:?}, service: {}, members: {:?} }},\n",
            class.superclass,
            class.tags.contains(&ClassTag::Service),
            members.join(","),
        )
    });
    format!("[\n{}]", rows.collect::<String>())
}
