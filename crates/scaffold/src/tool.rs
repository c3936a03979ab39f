//! Running another program, for a limited time.

use std::{
    io::{self, Read, Seek},
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use wait_timeout::ChildExt;

const LINES_KEPT: usize = 12;

pub enum Ending {
    Success,
    Failure,
    TimedOut,
}

/// How the program ended, and the last lines that it printed.
pub fn run(
    program: &Path,
    arguments: &[&str],
    folder: &Path,
    input: Stdio,
    limit: Duration,
) -> io::Result<(Ending, String)> {
    // A pipe would stay open for as long as anything that the program started lives.
    let mut log = tempfile::tempfile()?;
    let mut child = Command::new(program)
        .args(arguments)
        .current_dir(folder)
        .stdin(input)
        .stdout(log.try_clone()?)
        .stderr(log.try_clone()?)
        .spawn()?;
    let ending = match child.wait_timeout(limit)? {
        Some(status) if status.success() => Ending::Success,
        Some(_) => Ending::Failure,
        None => {
            child.kill()?;
            child.wait()?;
            Ending::TimedOut
        }
    };
    let mut output = Vec::new();
    log.rewind()?;
    log.read_to_end(&mut output)?;
    let output = String::from_utf8_lossy(&output);
    let lines: Vec<&str> = output
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    let last = lines[lines.len().saturating_sub(LINES_KEPT)..].iter();
    Ok((
        ending,
        last.map(|line| without_credentials(line))
            .collect::<Vec<_>>()
            .join("\n"),
    ))
}

/// A private registry's address often carries its token, as `https://TOKEN@host`.
fn without_credentials(line: &str) -> String {
    let hide = |rest: &str| {
        let authority = rest.split(['/', ' ']).next().unwrap_or(rest);
        authority
            .rfind('@')
            .map_or(rest.to_owned(), |at| format!("***{}", &rest[at..]))
    };
    let mut parts = line.split("://");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |line, rest| line + "://" + &hide(rest))
}
