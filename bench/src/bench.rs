//! What every job is given: the binary, its peers, the games, and how long to go on.

use std::{
    env::consts::EXE_SUFFIX,
    fmt, fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use crate::process::{Sample, median};

#[derive(clap::Args)]
pub struct Bench {
    /// The release build to time
    #[arg(long, global = true, value_parser = absolute, default_value = "target/release/conductor")]
    pub conductor: PathBuf,
    /// A folder of peers, named as in docs/benchmarks.md
    #[arg(long, global = true, value_parser = absolute, value_name = "DIR")]
    peers: Option<PathBuf>,
    /// A folder of Rojo games with their packages installed, and of .blink schemas at any depth
    #[arg(long, value_parser = absolute, value_name = "DIR")]
    games: Option<PathBuf>,
    /// How often to run each command; the median counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// Make the large inputs a tenth of their size
    #[arg(long)]
    pub short: bool,
}

/// Why something cannot be measured here, which is no failure.
#[derive(Debug)]
pub struct Absent(pub String);

impl fmt::Display for Absent {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

pub fn absolute(path: &str) -> io::Result<PathBuf> {
    std::path::absolute(path)
}

impl Bench {
    pub fn runs(&self) -> usize {
        self.runs.into()
    }

    /// A tenth of a large input's size, and all of it.
    pub fn sizes(&self, large: usize) -> [usize; 2] {
        let large = if self.short { large / 10 } else { large };
        [large / 10, large]
    }

    /// A program, file or folder among the peers.
    pub fn peer(&self, name: &str) -> Result<PathBuf> {
        let names = [name.to_owned(), format!("{name}{EXE_SUFFIX}")];
        let paths = |folder: &PathBuf| names.each_ref().map(|it| folder.join(it));
        (self.peers.iter().flat_map(paths).find(|it| it.exists()))
            .context(Absent(format!("`--peers` has no `{name}`")))
    }

    /// Each with its name.
    pub fn games(&self) -> Result<Vec<(String, PathBuf)>> {
        self.find("game", Some(2), |path| {
            let folder = path.parent()?;
            (path.file_name()? == "default.project.json").then(|| folder.to_owned())
        })
    }

    /// The name and text of each schema that imports nothing.
    pub fn schemas(&self) -> Result<Vec<(String, String)>> {
        self.find("schema", None, |path| {
            let path = Some(path).filter(|it| it.extension().is_some_and(|it| it == "blink"))?;
            let text = fs::read_to_string(path).ok()?;
            (!text.lines().any(|it| it.starts_with("import"))).then_some(text)
        })
    }

    /// What `read` makes of the files among the games, each with the name of its outermost folder.
    fn find<T>(
        &self,
        kind: &str,
        depth: Option<usize>,
        read: impl Fn(&Path) -> Option<T>,
    ) -> Result<Vec<(String, T)>> {
        let absent = || Absent(format!("`--games` has no {kind}"));
        let root = self.games.as_ref().with_context(absent)?;
        let mut walk = ignore::WalkBuilder::new(root);
        walk.parents(false).follow_links(true).max_depth(depth);
        let found = (walk.sort_by_file_name(Ord::cmp).build().flatten()).filter_map(|entry| {
            let name = entry.path().strip_prefix(root).ok()?.iter().next()?;
            Some((name.display().to_string(), read(entry.path())?))
        });
        (Some(found.collect::<Vec<_>>()).filter(|it| !it.is_empty())).with_context(absent)
    }

    /// The median of each thing that a round measures. So the sides of a comparison take turns.
    pub fn rounds<const N: usize>(
        &self,
        round: impl FnMut(usize) -> Result<[Sample; N]>,
    ) -> Result<[Sample; N]> {
        let rounds = (0..self.runs()).map(round).collect::<Result<Vec<_>>>()?;
        Ok(std::array::from_fn(|at| Sample {
            ms: median(rounds.iter().map(|round| round[at].ms)),
            megabytes: median(rounds.iter().map(|round| round[at].megabytes)),
        }))
    }
}
