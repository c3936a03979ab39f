//! Running both compilers on one schema.

use std::process::Command;

use anyhow::Result;
use conductor_project::paths;

use super::random;
use crate::{bench::Bench, folder::Folder, process::measure};

/// Blink's memory grows exponentially on some schemas. In kilobytes of address space.
const BLINK_MEMORY: u32 = 4_000_000;

const SCHEMA: &str = "schema.blink";
const OPTIONS: &str = "option ServerOutput = \"./Server.luau\"\noption ClientOutput = \"./Client.luau\"\n\
    option WriteValidations = true\n";

/// The budgets are still counted, but a benchmark sends more than any player may.
const OUR_OPTIONS: &str =
    "option EventsPerSecond = 4000000000\noption BytesPerSecond = 4000000000\n";

pub const MODULES: [&str; 2] = ["Server.luau", "Client.luau"];

pub struct Compiled {
    /// Blink's, then ours: each the server's and the client's.
    pub modules: [[String; 2]; 2],
    /// For `Values.luau`.
    pub descriptions: String,
}

/// A compiler, in a folder that holds the schema.
pub struct Compiler<'a> {
    pub folder: Folder<'a>,
    pub command: Command,
}

impl<'a> Compiler<'a> {
    pub fn blink(bench: &'a Bench, schema: &str) -> Result<Self> {
        let folder = with_schema(bench, "", schema)?;
        let entry = paths::relative(folder.path(), &bench.peer("blink")?.join("src/CLI"));
        // The globals that Blink's own build sets for a release.
        let script = format!("_G.RELEASE, _G.VERSION = true, '0.18'\nrequire('./{entry}')\n");
        folder.write("blink.luau", script)?;
        let capped = format!("ulimit -v {BLINK_MEMORY} && exec \"$@\"");
        let mut command = folder.command("sh", &["-c", &capped, "sh"]);
        command.arg(bench.peer("lune")?);
        command.args(["run", "blink.luau", SCHEMA, "--yes", "--quiet"]);
        Ok(Self { folder, command })
    }

    pub fn ours(bench: &'a Bench, schema: &str) -> Result<Self> {
        let folder = with_schema(bench, OUR_OPTIONS, schema)?;
        let command = folder.conductor(&["net", SCHEMA, "--quiet"]);
        Ok(Self { folder, command })
    }

    fn modules(&mut self) -> Result<[String; 2]> {
        measure(&mut self.command)?;
        let [server, client] = MODULES.map(|it| self.folder.read(it));
        Ok([String::from_utf8(server?)?, String::from_utf8(client?)?])
    }
}

fn with_schema<'a>(bench: &'a Bench, options: &str, schema: &str) -> Result<Folder<'a>> {
    let is_replaced = |line: &&str| {
        let names = [
            "Output",
            "Casing",
            "WriteValidations",
            "Typescript",
            "RemoteScope",
        ];
        line.starts_with("option") && names.iter().any(|name| line.contains(name))
    };
    let lines: Vec<_> = schema.lines().filter(|line| !is_replaced(line)).collect();
    let folder = Folder::empty(bench)?;
    folder.write(SCHEMA, format!("{OPTIONS}{options}{}\n", lines.join("\n")))?;
    Ok(folder)
}

pub fn compile(bench: &Bench, schema: &str) -> Result<Compiled> {
    let mut ours = Compiler::ours(bench, schema)?;
    let (model, _) = conductor_net::read_text(str::from_utf8(&ours.folder.read(SCHEMA)?)?);
    Ok(Compiled {
        modules: [Compiler::blink(bench, schema)?.modules()?, ours.modules()?],
        descriptions: random::descriptions(&model),
    })
}
