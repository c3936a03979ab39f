use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};

use crate::{
    copy::{Scripts, copy_game},
    peers::Peers,
    timing::{Subject, edit, measure, median},
};

const NO_FORMAT: [&str; 3] = ["check", "--skip", "format"];

/// `conductor check` beside rojo sourcemap, StyLua, selene and luau-lsp analyze, run one after another
#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    peers: Peers,
    #[command(flatten)]
    subject: Subject,
    /// Games whose packages are installed
    #[arg(required = true)]
    games: Vec<PathBuf>,
}

impl Check {
    pub fn run(self) -> Result<()> {
        println!(
            "| Game | Lines | Peers (rojo + StyLua + selene + luau-lsp) | Cold | Cold, no formatting | Nothing changed | One edit | Memory |"
        );
        println!("|---|---|---|---|---|---|---|---|");
        self.games.iter().try_for_each(|game| self.row(game))
    }

    fn row(&self, game: &Path) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let (ours, theirs) = (folder.path().join("ours"), folder.path().join("theirs"));
        copy_game(game, &ours)?;
        copy_game(game, &theirs)?;
        // No peer runs specs.
        fs::write(ours.join("conductor.toml"), "[specs]\nenabled = false\n")?;
        let scripts = Scripts::of(&ours)?;
        let mut peers = self.peers.commands(&theirs, &scripts, &[])?;
        self.refuse_unfair(&ours, &mut peers[0])?;

        let mut rounds = Vec::new();
        for run in 0..self.subject.runs {
            let mut round = peers.iter_mut().map(measure).collect::<Result<Vec<_>>>()?;
            let check = |arguments: &[&str]| measure(&mut self.subject.command(&ours, arguments)?);
            for arguments in [&NO_FORMAT[..], &["check"]] {
                fs::remove_dir_all(ours.join(".conductor"))?;
                round.push(check(arguments)?);
            }
            round.push(check(&["check"])?);
            edit(&ours.join(scripts.pick(run, self.subject.runs)))?;
            round.push(check(&["check"])?);
            rounds.push(round);
        }
        let [rojo, stylua, selene, lsp, unformatted, cold, warm, edited] =
            std::array::from_fn(|index| median(rounds.iter().map(|round| round[index].ms)));
        let all = rojo + stylua + selene + lsp;
        let beside = |ours: f64, theirs: f64| format!("{ours:.0} ms, {:.1}x", theirs / ours);
        println!(
            "| {} | {} | {all:.0} ms ({rojo:.0} + {stylua:.0} + {selene:.0} + {lsp:.0}) | {} | {} | {} | {} | {:.0} MB |",
            game.file_name().unwrap_or_default().display(),
            scripts.lines,
            beside(cold, all),
            beside(unformatted, all - stylua),
            beside(warm, all),
            beside(edited, all),
            median(rounds.iter().map(|round| round[5].megabytes)),
        );
        Ok(())
    }

    fn refuse_unfair(&self, ours: &Path, rojo: &mut Command) -> Result<()> {
        ensure!(
            rojo.output()?.status.success(),
            "Rojo cannot load this game"
        );
        let output = self
            .subject
            .command(ours, &["check", "--format", "json"])?
            .output()?;
        let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
        let steps = report["steps"].as_array().into_iter().flatten();
        let ran = steps.filter(|step| step["status"] == "passed" || step["status"] == "failed");
        ensure!(
            ran.count() >= 5,
            "not every step runs on this game: {}",
            report["steps"]
        );
        Ok(())
    }
}
