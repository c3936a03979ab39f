//! Two schemas that write the same file.

use std::collections::{BTreeSet, HashMap, HashSet};

use conductor_diagnostic::{Diagnostic, Lines, Location};
use conductor_net::{Files, Reading};
use conductor_project::disk::read_text;

use crate::{catalog::DUPLICATE_OUTPUT, network::Disk};

/// An imported file's options do nothing, so the outputs that it names are no clash.
pub fn without_parts(
    mut roots: Vec<Reading>,
    is_imported: impl Fn(&Reading) -> bool,
) -> Vec<Reading> {
    let outer = roots.iter().filter(|it| !is_imported(it));
    let inner: HashSet<String> = outer
        .flat_map(|it| it.sources[1..].iter().map(|it| it.to_lowercase()))
        .collect();
    roots.retain(|it| !inner.contains(&it.sources[0].to_lowercase()));
    roots
}

/// One finding for each pair of schemas. Its subject is the first file that both write.
pub fn find(disk: &Disk, roots: &[Reading], zap: &BTreeSet<String>) -> Vec<Diagnostic> {
    let foreign = zap.iter().flat_map(|path| zap_outputs(disk, path));
    let ours = roots
        .iter()
        .flat_map(|it| &it.outputs)
        .map(|it| (it.path.clone(), it.location.clone()));
    let mut writers: HashMap<String, Location> = HashMap::new();
    let mut pairs = HashSet::new();
    let mut findings = Vec::new();
    for (path, location) in foreign.chain(ours) {
        let first = writers
            .entry(path.to_lowercase())
            .or_insert_with(|| location.clone());
        if first.file != location.file && pairs.insert((first.file.clone(), location.file.clone()))
        {
            let message = format!(
                "{} writes {path} too, so whichever is compiled last wins",
                first.file
            );
            let finding = Diagnostic::error(DUPLICATE_OUTPUT, location, message)
                .related(first.clone(), "the other schema names it here")
                .help("delete the schema that is not in use, or give each its own outputs");
            findings.push(finding.subject(path));
        }
    }
    findings
}

/// From its lines of the form `opt server_output = "path"`.
fn zap_outputs(disk: &Disk, path: &str) -> Vec<(String, Location)> {
    let text = read_text(&disk.0.join(path))
        .ok()
        .flatten()
        .unwrap_or_default();
    let lines = Lines::new(&text);
    let output = |(line, number): (&str, usize)| {
        let (key, value) = line.trim_start().strip_prefix("opt")?.split_once('=')?;
        let written = value
            .split('"')
            .nth(1)
            .filter(|_| key.trim().ends_with("_output"))?;
        Some((
            disk.resolve(path, written),
            lines.locate(path, &text, lines.span(&text, number)),
        ))
    };
    text.lines().zip(1..).filter_map(output).collect()
}
