//! The network compiler on the disk, for both `conductor net` and the `network` step.

use std::{
    fs,
    io::{self, Read},
    path::Path,
    thread,
};

use conductor_diagnostic::{Diagnostic, Location, Severity, nearest};
use conductor_net::{Files, INVALID_SCHEMA, Output, Reading, SCHEMA_RISK, limits};
use conductor_project::{BYTE_ORDER_MARK, paths, save};

/// The files as seen from one absolute folder.
pub struct Disk<'a>(pub &'a Path);

impl Files for Disk<'_> {
    fn resolve(&self, from: &str, written: &str) -> String {
        let folder = self.0.join(from).with_file_name("");
        paths::relative(self.0, &folder.join(written.replace('\\', "/")))
    }

    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        let path = self.0.join(path);
        if !path.is_file() {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        let most = limits::SOURCE_BYTES as u64 + 1;
        fs::File::open(path)?.take(most).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn beside(&self, path: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.join(path).with_file_name(""));
        let names = entries
            .into_iter()
            .flatten()
            .flatten()
            .map(|it| it.file_name());
        let mut names: Vec<String> = names.map(|it| it.to_string_lossy().into_owned()).collect();
        names.sort();
        names
    }
}

/// An output as it should be, and as it is.
pub struct Compiled {
    pub output: Output,
    pub text: String,
    pub found: Option<String>,
}

impl Disk<'_> {
    /// Adds the findings of a schema that is meant to be compiled, and not only imported.
    pub fn complete(&self, reading: &mut Reading) {
        let path = &reading.sources[0];
        if !reading.lacks.is_empty() {
            let message = format!("this schema has no `{}`", reading.lacks.join("` and no `"));
            let help = format!(
                "start it with `option {} = \"path/to/Network.luau\"`, or compile the schema that imports it",
                reading.lacks[0]
            );
            let finding = Diagnostic::error(INVALID_SCHEMA, Location::file(path), message);
            reading.findings.push(finding.help(help));
        }
        let unknown = reading
            .classes
            .iter()
            .filter(|it| !conductor_api::is_class(&it.name));
        reading
            .findings
            .extend(unknown.take(limits::FINDINGS).map(|class| {
                let help = match nearest(&class.name, conductor_api::class_names()) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => "name a class, or write `Instance` alone".to_owned(),
                };
                let message = format!(
                    "Roblox has no class `{}`, so no instance will be accepted",
                    class.name
                );
                let finding = Diagnostic::error(SCHEMA_RISK, class.location.clone(), message);
                finding
                    .severity(Severity::Warning)
                    .help(help)
                    .subject(&*class.name)
            }));
    }

    /// What an output's file holds, if it is there.
    pub fn found(&self, output: &Output) -> Option<String> {
        let path = self.0.join(&output.path);
        let bytes = path.is_file().then(|| fs::read(path).ok()).flatten()?;
        let mut text = String::from_utf8(bytes)
            .unwrap_or_else(|it| String::from_utf8_lossy(it.as_bytes()).into_owned());
        text.drain(..text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len());
        Some(text)
    }

    /// Each output is rendered on a thread of its own.
    pub fn generate(&self, reading: &Reading) -> Vec<Compiled> {
        let generate = |output: &Output| {
            let folder = paths::normalize(&self.0.join(&output.path).with_file_name(""));
            let source = paths::relative(&folder, &self.0.join(&reading.sources[0]));
            Compiled {
                text: reading.render(output, &source),
                found: self.found(output),
                output: output.clone(),
            }
        };
        thread::scope(|scope| {
            let threads: Vec<_> = reading
                .outputs
                .iter()
                .map(|it| scope.spawn(|| generate(it)))
                .collect();
            threads
                .into_iter()
                .map(conductor_project::deep_stack::join)
                .collect()
        })
    }

    /// Makes an output's folder, and finds the usual reasons why it could not be written.
    pub fn prepare(&self, file: &Compiled) -> io::Result<()> {
        let path = self.0.join(&file.output.path);
        fs::create_dir_all(path.with_file_name(""))?;
        match fs::metadata(path) {
            Ok(old) if old.is_dir() => Err(io::Error::other("it is a folder")),
            Ok(old) if old.permissions().readonly() => {
                Err(io::Error::other("the file is read-only"))
            }
            _ => Ok(()),
        }
    }

    /// Writes an output, in the line endings that its file has.
    pub fn write(&self, file: &Compiled) -> io::Result<()> {
        save::text(
            &self.0.join(&file.output.path),
            &file.text,
            file.found.as_deref(),
        )
    }
}

impl Compiled {
    /// What an editor does to line endings and blank lines makes no difference.
    pub fn is_fresh(&self) -> bool {
        fn lines(text: &str) -> impl Iterator<Item = &str> {
            text.lines().map(str::trim_end).filter(|it| !it.is_empty())
        }
        self.found
            .as_ref()
            .is_some_and(|found| *found == self.text || lines(found).eq(lines(&self.text)))
    }
}
