//! Whether a build is the file that Rojo writes.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::{folder::Folder, process::output};

pub fn compare(folder: &Folder, projects: &[PathBuf]) -> Result<()> {
    folder.bench.peer("rojo")?;
    println!(
        "| Project | Instances | Beside Rojo's XML | Beside Rojo's binary | Built again |\n|---|---|---|---|---|"
    );
    let mut agree = true;
    for project in projects {
        let (name, path) = (project.display(), project.to_string_lossy());
        // A model holds the root too, so this compares libraries and places alike.
        let build = |out: &str| {
            output(folder.conductor(&["build", &path, "-o", out])).and_then(|_| folder.read(out))
        };
        let rojo = |out: &str| {
            output(folder.peer("rojo", &["build", &path, "-o", out])?)
                .and_then(|_| folder.read(out))
        };
        let (ours, theirs) = match (build("a.rbxmx"), rojo("b.rbxmx")) {
            (Ok(ours), Ok(theirs)) => (String::from_utf8(ours)?, String::from_utf8(theirs)?),
            (ours, theirs) => {
                let verdict =
                    |result: &Result<_>| if result.is_ok() { "builds" } else { "refuses" };
                println!(
                    "| {name} | Conductor {}, Rojo {} | | | |",
                    verdict(&ours),
                    verdict(&theirs)
                );
                agree &= ours.is_ok() == theirs.is_ok();
                continue;
            }
        };
        let without_ids = theirs
            .lines()
            .filter(|line| !line.contains("<UniqueId name="));
        let xml = match () {
            () if ours == theirs => "identical",
            () if ours.lines().eq(without_ids) => "identical but for ids",
            () => "DIFFERS",
        };
        let binary = build("a.rbxm")?;
        let is_stable = binary == build("a.rbxm")?;
        agree &= is_stable && xml != "DIFFERS";
        let verdict = |is_same| if is_same { "identical" } else { "differs" };
        let instances = ours.matches("<Item ").count();
        println!(
            "| {name} | {instances} | {xml} | {} | {} |",
            verdict(binary == rojo("b.rbxm")?),
            verdict(is_stable)
        );
    }
    ensure!(agree, "some builds differ from Rojo's");
    Ok(())
}
