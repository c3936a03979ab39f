//! A splice's time and memory, beside the pipeline that teams write by hand.

use std::path::Path;

use anyhow::{Context, Result};

use super::{Tools, absolute, output};
use crate::timing::{Sample, measure, median};

const SCRIPTS: usize = 300;

const PROJECT: &str = r#"{ "name": "game", "tree": { "$className": "DataModel",
    "ReplicatedStorage": { "Shared": { "$path": "shared" } } } }"#;

/// Models of 49 parts, each a copy of the place's own first part, with all that Studio saves of one.
const GROW: &str = r#"
    local place = roblox.deserializePlace(fs.readFile(arguments[1]))
    local workspace = place:GetService("Workspace")
    local part = workspace:FindFirstChildOfClass("Part"):Clone()
    part:ClearAllChildren()
    for index = 1, tonumber(arguments[2]) // 50 do
        local model = roblox.Instance.new("Model")
        for number = 1, 49 do
            local copy = part:Clone()
            copy.Name = `Part{number}`
            copy.CFrame = roblox.CFrame.new(index, number, index * number % 97) * roblox.CFrame.Angles(0, number, 0)
            copy.Size = roblox.Vector3.new(number, 1 + index % 7, 2)
            copy.Parent = model
            model.PrimaryPart = copy
        end
        model.Parent = workspace
    end
    fs.writeFile("world.rbxl", roblox.serializePlace(place))"#;

const SPLICE: &str = r#"
    local world = roblox.deserializePlace(fs.readFile("world.rbxl"))
    for _, service in roblox.deserializePlace(fs.readFile("code.rbxl")):GetChildren() do
        local target = world:GetService(service.ClassName)
        for _, child in service:GetChildren() do
            local old = target:FindFirstChild(child.Name)
            if old then
                old:Destroy()
            end
            child.Parent = target
        end
    end
    fs.writeFile("theirs.rbxl", roblox.serializePlace(world))"#;

pub fn time(tools: &Tools, place: &Path, sizes: &[usize]) -> Result<()> {
    tools.write("default.project.json", PROJECT)?;
    for number in 0..SCRIPTS {
        let lines = (0..100).map(|line| format!("local value{line} = {number} + {line}\n"));
        tools.write(
            &format!("shared/Module{number}.luau"),
            lines.collect::<String>(),
        )?;
    }
    println!(
        "| Instances added | Project | Rojo and Lune | Before the proof | With the proof | Their memory | Ours |\n|---|---|---|---|---|---|---|"
    );
    for size in sizes {
        output(tools.lune(GROW, &[&absolute(place)?, &size.to_string()]))?;
        let (mut theirs, mut ours) = (Vec::new(), [Vec::new(), Vec::new()]);
        for _ in 0..tools.subject.runs {
            tools.write("shared/Extra.model.json", r#"{ "className": "Folder" }"#)?;
            let rojo = measure(&mut tools.rojo(&["build", "-o", "code.rbxl"])?)?;
            let lune = measure(&mut tools.lune(SPLICE, &[])?)?;
            std::fs::remove_file(tools.folder.join("theirs.rbxl"))
                .context("the Lune script failed")?;
            theirs.push(Sample {
                ms: rojo.ms + lune.ms,
                megabytes: rojo.megabytes.max(lune.megabytes),
            });
            ours[0].push(splice(tools)?);
            // The slowest case: every column of the world's largest class is decoded and encoded.
            tools.write("shared/Extra.model.json", r#"{ "className": "Part" }"#)?;
            ours[1].push(splice(tools)?);
        }
        let their_time = median(theirs.iter().map(|it| it.ms));
        let their_memory = median(theirs.iter().map(|it| it.megabytes));
        let beside = |ms: f64| format!("{ms:.0} ms, {:.1}x", their_time / ms);
        for (project, samples) in ["Scripts", "Scripts and a Part"].iter().zip(ours) {
            println!(
                "| {size} | {project} | {their_time:.0} ms | {} | {} | {their_memory:.0} MB | {:.0} MB |",
                beside(median(
                    samples.iter().map(|(whole, proof)| whole.ms - proof)
                )),
                beside(median(samples.iter().map(|(whole, _)| whole.ms))),
                median(samples.iter().map(|(whole, _)| whole.megabytes)),
            );
        }
    }
    Ok(())
}

/// The whole process, and the milliseconds that it says its proof took.
fn splice(tools: &Tools) -> Result<(Sample, f64)> {
    let mut command = tools.conductor(&["build", "--into", "world.rbxl", "-o", "ours.rbxl"])?;
    command.stdout(std::fs::File::create(tools.folder.join("said.txt"))?);
    let sample = crate::timing::measure_as_set(&mut command)?;
    let said = String::from_utf8(tools.read("said.txt")?)?;
    let proof = said
        .split_once(" ms)")
        .and_then(|(before, _)| before.rsplit('(').next()?.parse().ok());
    Ok((
        sample,
        proof.context("the splice gave no time for its proof")?,
    ))
}
