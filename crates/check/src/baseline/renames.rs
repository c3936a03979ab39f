//! Carries a file's entries over to its new name.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::file::Records;

/// As in git, a file that kept half of its lines is the same file.
const SAME_FILE: f32 = 0.5;

/// Moves the record of each file that is gone to the file in `with_findings` that is most like it.
/// A file that is still there keeps its record, so a copy of it starts at zero.
pub fn follow(
    records: &mut Records,
    with_findings: &BTreeSet<&str>,
    present: &HashSet<&str>,
    lines_of: impl Fn(&str) -> BTreeSet<u32>,
) {
    let is_gone = |path: &str| !present.contains(path) && !with_findings.contains(path);
    let mut gone_by_line: HashMap<u32, Vec<&str>> = HashMap::new();
    for (path, record) in records.iter().filter(|(path, _)| is_gone(path)) {
        for hash in &record.sketch.0 {
            gone_by_line.entry(*hash).or_default().push(path);
        }
    }
    if gone_by_line.is_empty() {
        return;
    }
    let mut pairs = Vec::new();
    for new in with_findings
        .iter()
        .filter(|path| !records.contains_key(**path))
    {
        let mut shared: BTreeMap<&str, usize> = BTreeMap::new();
        for old in lines_of(new)
            .iter()
            .filter_map(|hash| gone_by_line.get(hash))
            .flatten()
        {
            *shared.entry(old).or_default() += 1;
        }
        for (old, count) in shared {
            let share = count as f32 / records[old].sketch.0.len() as f32;
            if share >= SAME_FILE {
                pairs.push((share, common_ending(old, new), old, *new));
            }
        }
    }
    // Among files that are alike, the one whose path changed least is the one that moved.
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    let (mut olds, mut news) = (HashSet::new(), HashSet::new());
    pairs.retain(|(.., old, new)| !olds.contains(old) && news.insert(*new) && olds.insert(*old));
    let moves: Vec<(String, &str)> = pairs
        .into_iter()
        .map(|(.., old, new)| (old.to_owned(), new))
        .collect();
    for (old, new) in moves {
        let record = records.remove(&old).unwrap_or_default();
        records.insert(new.to_owned(), record);
    }
}

fn common_ending(a: &str, b: &str) -> usize {
    std::iter::zip(a.bytes().rev(), b.bytes().rev())
        .take_while(|(a, b)| a == b)
        .count()
}
