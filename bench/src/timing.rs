//! Timing whole processes.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

#[derive(clap::Args)]
pub struct Subject {
    /// The release build to time
    #[arg(long, default_value = "target/release/conductor")]
    conductor: PathBuf,
    /// How often to run each command; the median counts
    #[arg(long, default_value_t = 5)]
    pub runs: usize,
}

impl Subject {
    pub fn command(&self, folder: &Path, arguments: &[&str]) -> Result<Command> {
        command(&self.conductor, folder, arguments)
    }

    /// What `conductor test` says of a project whose tests must all pass.
    pub fn test_report(&self, root: &Path) -> Result<serde_json::Value> {
        let output = self
            .command(root, &["test", "--format", "json", "--timeout", "600"])?
            .output()?;
        let text = String::from_utf8_lossy(&output.stdout);
        ensure!(
            output.status.success(),
            "a case failed: {text}{}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(serde_json::from_str(&text)?)
    }
}

pub fn command(program: &Path, folder: &Path, arguments: &[&str]) -> Result<Command> {
    let mut command = Command::new(std::path::absolute(program)?);
    command.args(arguments).current_dir(folder).env_remove("CI");
    Ok(command)
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub ms: f64,
    pub megabytes: f64,
}

/// Runs a command whose exit code is 0, or 1 for findings.
pub fn measure(command: &mut Command) -> Result<Sample> {
    measure_as_set(command.stdout(Stdio::null()).stderr(Stdio::null()))
}

/// As [`measure`], with the output going where the command sends it.
pub fn measure_as_set(command: &mut Command) -> Result<Sample> {
    let name = command.get_program().to_string_lossy().into_owned();
    let start = Instant::now();
    let used = command
        .spawn()
        .with_context(|| format!("cannot start {name}"))?
        .wait4()?;
    let ms = start.elapsed().as_secs_f64() * 1000.0;
    ensure!(
        matches!(used.status.code(), Some(0 | 1)),
        "{name} ended with {}",
        used.status
    );
    let megabytes = used.rusage.maxrss as f64 / 1e6;
    Ok(Sample { ms, megabytes })
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Gives a script a content that no cache has seen.
pub fn edit(script: &Path) -> Result<()> {
    let text = fs::read_to_string(script)?;
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(fs::write(
        script,
        format!("{text}{ending}-- edited{ending}"),
    )?)
}
