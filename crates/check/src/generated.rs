//! A committed file that `--fix` writes.

use std::io;

use conductor_diagnostic::{Diagnostic, Location};
use conductor_project::{Game, config::read_settings, disk, save};

/// The file as it should be, and as it is.
#[derive(Clone)]
pub struct Generated {
    pub name: String,
    pub expected: String,
    pub found: Option<String>,
    /// What every file that Conductor wrote here holds.
    mark: &'static str,
}

impl Generated {
    pub fn new(
        game: &Game,
        name: String,
        mark: &'static str,
        expected: String,
    ) -> Result<Self, Box<Diagnostic>> {
        let found = read_settings(&game.root.join(&name), &name)?;
        Ok(Self {
            name,
            expected,
            found,
            mark,
        })
    }

    /// A file that someone wrote by hand is never overwritten.
    pub fn is_ours(&self) -> bool {
        (self.found.as_ref()).is_none_or(|text| text.contains(self.mark) || text.trim().is_empty())
    }

    /// The place of one of the lines of `found`, or of its end.
    pub fn locate(&self, line: Option<&str>) -> Location {
        let Some(found) = &self.found else {
            return Location::file(&self.name);
        };
        let start = line.map_or(found.trim_end().len(), |line| {
            line.as_ptr().addr() - found.as_ptr().addr()
        });
        Location::span(&self.name, found, start..start + line.map_or(0, str::len))
    }

    /// Line endings, blank lines and indentation make no difference.
    pub fn first_difference(&self) -> Option<Location> {
        fn lines(text: &str) -> impl Iterator<Item = Option<&str>> {
            let lines = text.lines().map(str::trim).filter(|it| !it.is_empty());
            lines.map(Some).chain([None])
        }
        let found = self.found.as_deref().unwrap_or_default();
        let mut pairs = lines(&self.expected).zip(lines(found));
        pairs
            .find(|(ours, theirs)| ours != theirs)
            .map(|(_, line)| self.locate(line))
    }

    /// Rewrites the file, in the line endings that it has. Either way, the result is a note for the user.
    pub fn fix(&self, game: &Game) -> Option<Result<String, String>> {
        self.is_ours().then(|| match self.write(game) {
            Ok(()) => Ok(format!("Wrote {}.", self.name)),
            Err(error) => Err(format!("{} was not written: {error}.", self.name)),
        })
    }

    fn write(&self, game: &Game) -> io::Result<()> {
        let path = game.root.join(&self.name);
        match disk::read_text(&path)? {
            now if now == self.found => save::text(&path, &self.expected, now.as_deref()),
            Some(now) if now.lines().eq(self.expected.lines()) => Ok(()),
            _ => Err(io::Error::other("it changed during the check")),
        }
    }
}
