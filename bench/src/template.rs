use std::{fs, process::Command};

use anyhow::{Result, ensure};

use crate::{
    copy::Scripts,
    peers::Peers,
    timing::{Subject, edit, measure, median},
};

const EDITED: &str = "src/server/Features/Coins/CoinService.luau";

/// `conductor check` on a new game, which must pass all its steps and each stand-alone tool
#[derive(clap::Args)]
pub struct Template {
    #[command(flatten)]
    peers: Peers,
    #[command(flatten)]
    subject: Subject,
}

impl Template {
    pub fn run(self) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let (ours, theirs) = (folder.path().join("ours"), folder.path().join("theirs"));
        for name in ["ours", "theirs"] {
            must_pass(&mut self.subject.command(folder.path(), &["new", name])?)?;
        }
        let scripts = Scripts::of(&theirs)?;
        // As in the editor, which leaves out the faults of packages.
        let settings = ["--settings=.vscode/settings.json"];
        let mut peers = self.peers.commands(&theirs, &scripts, &settings)?;
        peers.iter_mut().try_for_each(must_pass)?;
        let check = || self.subject.command(&ours, &["check", "--deny-warnings"]);
        // With `CI` set, a skipped step fails.
        must_pass(check()?.env("CI", "true"))?;

        let mut rounds = Vec::new();
        for _ in 0..self.subject.runs {
            let peers = peers.iter_mut().map(|peer| Ok(measure(peer)?.ms));
            let peers = peers.sum::<Result<f64>>()?;
            let time = || anyhow::Ok(measure(&mut check()?)?.ms);
            fs::remove_dir_all(ours.join(".conductor/cache"))?;
            let (cold, unchanged) = (time()?, time()?);
            edit(&ours.join(EDITED))?;
            rounds.push([peers, cold, unchanged, time()?]);
        }
        let [peers, cold, unchanged, edited] =
            std::array::from_fn(|index| median(rounds.iter().map(|round| round[index])));
        println!("| Lines | Peers, which run nothing | Cold | Nothing changed | One edit |");
        println!("|---|---|---|---|---|");
        println!(
            "| {} | {peers:.0} ms | {cold:.0} ms | {unchanged:.0} ms | {edited:.0} ms |",
            scripts.lines
        );
        Ok(())
    }
}

fn must_pass(command: &mut Command) -> Result<()> {
    let output = command.output()?;
    ensure!(
        output.status.success(),
        "{} failed:\n{}{}",
        command.get_program().display(),
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}
