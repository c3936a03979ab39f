//! A small sample of a file's lines, by which the file is known again under another name.

use std::{collections::BTreeSet, fmt, num::ParseIntError, str::FromStr};

use xxhash_rust::xxh3::xxh3_64;

const SIZE: usize = 12;

/// The lowest of the [`line_hashes`], which is a sample that small edits rarely change.
#[derive(Debug, Default, Clone)]
pub struct Sketch(pub Vec<u32>);

/// A hash of each line's letters and digits, which formatting mostly leaves alone.
pub fn line_hashes(text: &str) -> BTreeSet<u32> {
    let words = text
        .lines()
        .map(|line| line.replace(|it: char| !it.is_alphanumeric(), ""));
    let telling = words.filter(|words| !matches!(words.as_str(), "" | "end" | "else"));
    telling
        .map(|words| xxh3_64(words.as_bytes()) as u32)
        .collect()
}

impl Sketch {
    pub fn new(lines: &BTreeSet<u32>) -> Self {
        Self(lines.iter().copied().take(SIZE).collect())
    }

    /// The share of the sample that is among `lines`.
    pub fn share_in(&self, lines: &BTreeSet<u32>) -> f32 {
        let found = self.0.iter().filter(|hash| lines.contains(hash)).count();
        found as f32 / self.0.len().max(1) as f32
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hashes: Vec<String> = self.0.iter().map(|hash| format!("{hash:x}")).collect();
        write!(f, "[{}]", hashes.join(","))
    }
}

impl FromStr for Sketch {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        let hashes = text.trim_matches(['[', ']']).split_terminator(',');
        hashes
            .map(|hash| u32::from_str_radix(hash, 16))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}
