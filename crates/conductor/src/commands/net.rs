use std::{
    env,
    fmt::Write,
    path::{Path, PathBuf},
    time::Instant,
};

use conductor_check::network::{Compiled, Disk};
use conductor_diagnostic::{Diagnostic, Report, Severity, human, json};
use conductor_net::{LEXICAL, Reading, SYNTAX, candidates};
use conductor_project::paths;

use crate::{
    flags::Format,
    output::{self, Exit},
    watch,
};

/// Compile a Blink schema to the typed network modules of the server and the client
#[derive(clap::Args)]
pub struct Net {
    /// The schema's file; `.blink` or `.txt` may be left out
    #[arg(required_unless_present = "version")]
    schema: Option<String>,
    /// Compile again after each change to the schema or its imports
    #[arg(short, long)]
    watch: bool,
    /// Print errors only
    #[arg(short, long)]
    quiet: bool,
    /// Start each finding with one line in Blink's compact form, for editors
    #[arg(short, long)]
    compact: bool,
    /// Accepted for Blink's scripts: missing folders are always made, without asking
    #[arg(short, long)]
    yes: bool,
    /// Print the version
    #[arg(short, long)]
    version: bool,
    /// Print how long compiling took
    #[arg(short = 'S', long)]
    stats: bool,
    /// Print the resolved schema, and write nothing
    #[arg(long, hide = true)]
    ast: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

impl Net {
    pub fn run(self) -> Exit {
        let Some(written) = self.schema.as_deref().filter(|_| !self.version) else {
            return output::print_plain(&format!("conductor {}\n", *crate::VERSION), Exit::Success);
        };
        let here = match env::current_dir() {
            Ok(here) => here,
            Err(error) => {
                return output::complain(&format!("cannot tell the current folder: {error}"));
            }
        };
        let mut meant = [written.to_owned()].into_iter().chain(candidates(written));
        let Some(file) = meant
            .find(|it| Path::new(it).is_file())
            .map(|it| here.join(it))
        else {
            return output::complain(&format!(
                "there is no schema file {}",
                human::inert(written)
            ));
        };
        let (disk, path) = (Disk(&here), paths::relative(&here, &file));
        let once = || {
            let start = Instant::now();
            let mut reading = conductor_net::read(&path, &disk);
            disk.complete(&mut reading);
            let sources = reading
                .sources
                .iter()
                .map(|it| paths::normalize(&here.join(it)));
            let sources: Vec<PathBuf> = sources.collect();
            (self.finish(&disk, reading, start), sources)
        };
        match self.watch {
            true => watch::repeat_for_schema(&paths::normalize(&file), || once().1),
            false => once().0,
        }
    }

    fn finish(&self, disk: &Disk, reading: Reading, start: Instant) -> Exit {
        let ok = !reading.has_errors();
        let mut notes = String::new();
        if ok && self.ast {
            return output::print_plain(&format!("{:#?}\n", reading.schema), Exit::Success);
        }
        if ok {
            match write(disk, &disk.generate(&reading)) {
                Ok(written) => notes = written,
                Err(complaint) => return output::complain(&complaint),
            }
        }
        if self.stats {
            let _ = writeln!(notes, "Took {:.2?}.", start.elapsed());
        }
        let exit = Exit::of(ok);
        let report = Report {
            ok,
            diagnostics: reading.findings,
            ..Report::default()
        };
        if self.format == Format::Json {
            return output::print_plain(&json::render(&report), exit);
        }
        let mut text = String::new();
        for finding in report
            .diagnostics
            .iter()
            .filter(|it| !self.quiet || it.severity == Severity::Error)
        {
            text.extend(self.compact.then(|| compact(finding)));
            text += &(human::diagnostic(finding) + "\n");
        }
        if !ok {
            let _ = writeln!(notes, "{} Nothing was written.", human::verdict(&report));
        }
        output::print(&(text + if self.quiet { "" } else { &notes }), exit)
    }
}

/// Says what became of each file. Modules of two versions cannot talk, so none is written unless all
/// seem writable.
fn write(disk: &Disk, files: &[Compiled]) -> Result<String, String> {
    let name = |file: &Compiled| human::inert(&file.output.path);
    let stale: Vec<&Compiled> = files.iter().filter(|it| !it.is_fresh()).collect();
    for step in [Disk::prepare, Disk::write] {
        for file in &stale {
            step(disk, file).map_err(|error| format!("cannot write {}: {error}", name(file)))?;
        }
    }
    let note = |file: &Compiled| match stale.iter().any(|it| std::ptr::eq(*it, file)) {
        true => format!("Wrote {}.\n", name(file)),
        false => format!("{} is up to date.\n", name(file)),
    };
    Ok(files.iter().map(note).collect())
}

/// Blink's codes start with 1 for a bad token, 2 for bad syntax and 3 for a bad meaning.
fn compact(finding: &Diagnostic) -> String {
    let code = match finding.subject.as_str() {
        LEXICAL => 1000,
        SYNTAX => 2000,
        _ => 3000,
    };
    let (letter, severity) = match finding.severity {
        Severity::Error => ('E', "Error"),
        Severity::Warning => ('W', "Warning"),
    };
    let (line, _) = finding.location.line_and_column();
    let (file, message) = (
        human::inert(&finding.location.file),
        human::inert(&finding.message),
    );
    format!("[{letter}{code}] [L{line:03}:L{line:03}] [{file}] {severity}: {message}\n")
}
