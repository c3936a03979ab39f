//! Results go to standard output. Progress, and the reason for an exit code of 2, go to standard
//! error.

use std::{
    io::{ErrorKind, IsTerminal, Write},
    sync::atomic::{AtomicBool, Ordering},
};

use conductor_diagnostic::{Diagnostic, human};

/// Returns to the start of the line and erases it.
const CLEAR_LINE: &str = "\r\x1b[2K";

static IS_PROGRESS_SHOWN: AtomicBool = AtomicBool::new(false);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    Findings = 1,
    CouldNotRun = 2,
}

impl Exit {
    pub fn of(is_ok: bool) -> Self {
        if is_ok { Self::Success } else { Self::Findings }
    }
}

/// Prints a result, and returns `exit` unless that fails. Styles reach only a terminal that wants
/// them.
pub fn print(text: &str, exit: Exit) -> Exit {
    erase_progress();
    finish(anstream::stdout().write_all(text.as_bytes()), exit)
}

/// As [`print`], for text that has no styles and must arrive byte for byte.
pub fn print_plain(text: &str, exit: Exit) -> Exit {
    erase_progress();
    finish(std::io::stdout().write_all(text.as_bytes()), exit)
}

fn finish(written: std::io::Result<()>, exit: Exit) -> Exit {
    match written {
        // A reader such as `head` may have seen enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            complain(&format!("cannot write the output: {error}"))
        }
        _ => exit,
    }
}

pub fn complain(message: &str) -> Exit {
    erase_progress();
    let _ = writeln!(anstream::stderr(), "error: {message}");
    Exit::CouldNotRun
}

pub fn refuse(fault: &Diagnostic) -> Exit {
    mention(fault);
    Exit::CouldNotRun
}

pub fn mention(finding: &Diagnostic) {
    erase_progress();
    let _ = anstream::stderr().write_all(human::diagnostic(finding).as_bytes());
}

/// Shows one line on a terminal until anything else is printed.
pub fn progress(line: &str) {
    let mut stderr = std::io::stderr();
    // On Windows, asking about colour also turns on the console's escape sequences.
    if stderr.is_terminal() && anstream::AutoStream::choice(&stderr) != anstream::ColorChoice::Never
    {
        let _ = write!(anstream::stderr(), "{CLEAR_LINE}{line}");
        let _ = stderr.flush();
        IS_PROGRESS_SHOWN.store(!line.is_empty(), Ordering::Relaxed);
    }
}

pub fn erase_progress() {
    if IS_PROGRESS_SHOWN.load(Ordering::Relaxed) {
        progress("");
    }
}
