//! Timing whole processes.

use std::{
    fs,
    ops::Add,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;
use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Sample {
    pub ms: f64,
    pub megabytes: f64,
}

/// One process after the other.
impl Add for Sample {
    type Output = Self;

    fn add(self, next: Self) -> Self {
        Self {
            ms: self.ms + next.ms,
            megabytes: self.megabytes.max(next.megabytes),
        }
    }
}

/// Runs a command that must succeed, as one that fails early would look fast.
pub fn measure(command: &mut Command) -> Result<Sample> {
    Ok(measure_with_output(command)?.0)
}

/// As [`measure`], for a checker, whose exit code is 1 for findings.
pub fn measure_checker(command: &mut Command) -> Result<(Sample, String)> {
    run(command, 1)
}

pub fn measure_with_output(command: &mut Command) -> Result<(Sample, String)> {
    run(command, 0)
}

/// What a command that must succeed prints.
pub fn output(mut command: Command) -> Result<String> {
    Ok(measure_with_output(&mut command)?.1)
}

/// The output goes to files, so that the command never waits for a reader.
fn run(command: &mut Command, worst_code: i32) -> Result<(Sample, String)> {
    let (out, err) = (NamedTempFile::new()?, NamedTempFile::new()?);
    command.stdout(out.reopen()?).stderr(err.reopen()?);
    let start = Instant::now();
    let child = command.stdin(Stdio::null()).spawn();
    let used = (child.with_context(|| format!("cannot start {command:?}"))?).wait4()?;
    let ms = start.elapsed().as_secs_f64() * 1000.0;
    let text = |file| anyhow::Ok(String::from_utf8_lossy(&fs::read(file)?).into_owned());
    ensure!(
        (used.status.code()).is_some_and(|code| (0..=worst_code).contains(&code)),
        "{command:?} ended with {}:\n{:.2000}{:.2000}",
        used.status,
        text(&out)?,
        text(&err)?
    );
    let megabytes = used.rusage.maxrss as f64 / 1e6;
    Ok((Sample { ms, megabytes }, text(&out)?))
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
