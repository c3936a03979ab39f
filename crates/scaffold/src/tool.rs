//! Running another program, for a limited time.

use std::{
    fs, io,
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
    limit: Duration,
) -> io::Result<(Ending, String)> {
    // A pipe would stay open for as long as anything that the program started lives.
    let log = tempfile::NamedTempFile::new()?;
    let mut child = Command::new(program)
        .args(arguments)
        .current_dir(folder)
        .stdin(Stdio::null())
        .stdout(log.as_file().try_clone()?)
        .stderr(log.as_file().try_clone()?)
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
    let output = String::from_utf8_lossy(&fs::read(log.path())?).into_owned();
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
