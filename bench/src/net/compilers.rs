//! Running both compilers on one schema.

use std::{
    fs,
    path::{Path, PathBuf, absolute},
    process::Command,
};

use anyhow::{Result, ensure};

use super::random;
use crate::timing::{Subject, command};

/// Blink's memory grows exponentially on some schemas. In kilobytes of address space.
const BLINK_MEMORY: u32 = 4_000_000;

const SCHEMA: &str = "schema.blink";
const OPTIONS: &str = "option ServerOutput = \"./Server.luau\"\noption ClientOutput = \"./Client.luau\"\n\
    option WriteValidations = true\n";

/// The budgets are still counted, but a benchmark sends more than any player may.
const OUR_OPTIONS: &str =
    "option EventsPerSecond = 4000000000\noption BytesPerSecond = 4000000000\n";

#[derive(clap::Args)]
pub struct Compilers {
    /// A checkout of Blink 0.18, or of a fork with its command line
    #[arg(long)]
    blink: PathBuf,
    /// A folder that holds lune
    #[arg(long)]
    peers: PathBuf,
    #[command(flatten)]
    subject: Subject,
}

pub struct Compiled {
    /// Blink's, then ours: each the server's and the client's.
    pub modules: [[String; 2]; 2],
    /// For `Values.luau`.
    pub descriptions: String,
}

impl Compilers {
    /// Blink's command and ours, each in a folder of its own below `root`.
    fn commands(&self, root: &Path, schema: &str) -> Result<[Command; 2]> {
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
        for (folder, options) in [("blink", ""), ("ours", OUR_OPTIONS)] {
            fs::create_dir_all(root.join(folder))?;
            let text = format!("{OPTIONS}{options}{}\n", lines.join("\n"));
            fs::write(root.join(folder).join(SCHEMA), text)?;
        }
        let capped = format!("ulimit -v {BLINK_MEMORY} && exec \"$@\"");
        let mut blink = command(
            Path::new("/bin/sh"),
            &root.join("blink"),
            &["-c", &capped, "sh"],
        )?;
        (blink.arg(absolute(self.peers.join("lune"))?).arg("run"))
            .arg(absolute(self.blink.join("src/CLI"))?)
            .args([&format!("./{SCHEMA}"), "--yes", "--quiet"]);
        let ours = self
            .subject
            .command(&root.join("ours"), &["net", SCHEMA, "--quiet"])?;
        Ok([blink, ours])
    }

    pub fn compile(&self, schema: &str) -> Result<Compiled> {
        let root = tempfile::tempdir()?;
        for mut command in self.commands(root.path(), schema)? {
            let output = command.output()?;
            let said =
                String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            ensure!(output.status.success(), "{command:?} failed: {said}");
        }
        let read =
            |folder: &str, file: &str| fs::read_to_string(root.path().join(folder).join(file));
        let pair =
            |folder| anyhow::Ok([read(folder, "Server.luau")?, read(folder, "Client.luau")?]);
        let (model, _) = conductor_net::read_text(&read("ours", SCHEMA)?);
        Ok(Compiled {
            modules: [pair("blink")?, pair("ours")?],
            descriptions: random::descriptions(&model),
        })
    }
}
