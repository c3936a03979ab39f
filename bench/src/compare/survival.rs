//! Whether a world survives a splice. Lune reads the place before and after, and writes out every
//! property of each as text.

use std::{collections::HashSet, path::PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;

use crate::{folder::Folder, process::output};

const PLACE_A_MODEL: &str = r#"
    local place = roblox.Instance.new("DataModel")
    for _, instance in roblox.deserializeModel(fs.readFile(arguments[1])) do
        instance.Parent = place:GetService("Workspace")
    end
    fs.writeFile(arguments[2], roblox.serializePlace(place))"#;

const MAKE_BINARY: &str = r#"
    local place = roblox.deserializePlace(fs.readFile(arguments[1]))
    fs.writeFile("binary.rbxl", roblox.serializePlace(place))"#;

const DUMP_THE_WORLD: &str = r#"
    local place = roblox.deserializePlace(fs.readFile(arguments[1]))
    local spliced = place:GetService("Workspace"):FindFirstChild("Spliced")
    assert((spliced ~= nil) == (arguments[2] == "spliced"))
    if spliced then
        spliced:Destroy()
    end
    fs.writeFile("dump.rbxlx", roblox.serializePlace(place, true))"#;

/// Scripts alone, and then also the classes that worlds are made of, which makes the splice rewrite
/// their columns.
const PROJECTS: [&[&str]; 2] = [
    &["Script", "LocalScript", "ModuleScript"],
    &[
        "Script",
        "Model",
        "Part",
        "MeshPart",
        "UnionOperation",
        "Weld",
        "Decal",
        "ScreenGui",
        "TextLabel",
        "ImageLabel",
    ],
];

pub fn judge(folder: &Folder, files: &[PathBuf]) -> Result<()> {
    println!(
        "| File | Instances | Lines of properties | Splices | Lines lost or changed | Same when spliced twice |\n|---|---|---|---|---|---|"
    );
    let mut is_whole = true;
    for file in files {
        let mut place = file.to_string_lossy().into_owned();
        if place.ends_with(".rbxm") || place.ends_with(".rbxmx") {
            output(folder.lune(PLACE_A_MODEL, &[&place, "placed.rbxl"])?)?;
            place = "placed.rbxl".to_owned();
        }
        let dump = |place: &str, state: &str| {
            output(folder.lune(DUMP_THE_WORLD, &[place, state])?)?;
            anyhow::Ok(String::from_utf8_lossy(&folder.read("dump.rbxlx")?).into_owned())
        };
        let before = dump(&place, "untouched")?;
        // Lune reads some retired properties from XML and passes over them in any binary file.
        output(folder.lune(MAKE_BINARY, &[&place])?)?;
        let in_binary = dump("binary.rbxl", "untouched")?;
        let readable: HashSet<_> = in_binary.lines().filter_map(property).collect();
        let (mut splices, mut lost, mut stable) = (0, 0, 0);
        for classes in PROJECTS {
            let mut spliced = json!({ "$className": "Folder" });
            for class in classes {
                spliced[class] = json!({ "$className": class });
            }
            let tree = json!({ "$className": "DataModel", "Workspace": { "Spliced": spliced } });
            folder.write(
                "default.project.json",
                json!({ "name": "game", "tree": tree }).to_string(),
            )?;
            for (once, twice) in [("once.rbxl", "twice.rbxl"), ("once.rbxlx", "twice.rbxlx")] {
                output(folder.conductor(&["build", "--into", &place, "-o", once]))?;
                output(folder.conductor(&["build", "--into", once, "-o", twice]))?;
                splices += 1;
                let is_judged = |line: &str| {
                    once.ends_with('x') || property(line).is_none_or(|it| readable.contains(it))
                };
                lost += lost_lines(&before, &dump(once, "spliced")?, is_judged);
                stable += usize::from(folder.read(once)? == folder.read(twice)?);
            }
        }
        is_whole &= lost == 0 && stable == splices;
        let name = file.file_name().unwrap_or_default().display();
        let (instances, lines) = (before.matches("<Item ").count(), before.lines().count());
        println!("| {name} | {instances} | {lines} | {splices} | {lost} | {stable} |");
    }
    ensure!(is_whole, "not every file survived");
    Ok(())
}

/// The start of a property's line, which has its type and name.
fn property(line: &str) -> Option<&str> {
    line.split('>')
        .next()
        .filter(|start| start.contains(" name="))
}

/// Compares instance by instance. One may gain a property, since a class shares its columns.
fn lost_lines(before: &str, after: &str, is_judged: impl Fn(&str) -> bool) -> usize {
    let [before, after] = [before, after].map(|text| text.split("<Item ").collect::<Vec<_>>());
    let mut lost = before.len().abs_diff(after.len());
    for (before, after) in before.iter().zip(&after) {
        let mut rest = after.lines();
        for line in before.lines().filter(|line| is_judged(line)) {
            let mut ahead = rest.clone();
            if ahead.any(|other| other == line) {
                rest = ahead;
            } else {
                lost += 1;
                let instance = before.lines().next().unwrap_or_default();
                eprintln!("lost from {instance:.40}: {:.120}", line.trim());
            }
        }
    }
    lost
}
