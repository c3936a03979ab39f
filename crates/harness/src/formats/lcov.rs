//! Line coverage as an lcov tracefile.

use std::fmt::Write;

use crate::FileCoverage;

pub fn render(files: &[FileCoverage]) -> String {
    let mut out = String::new();
    for file in files {
        let _ = writeln!(out, "SF:{}", file.path.replace(['\n', '\r'], " "));
        for (line, hits) in &file.lines {
            let _ = writeln!(out, "DA:{line},{hits}");
        }
        let _ = writeln!(
            out,
            "LF:{}\nLH:{}\nend_of_record",
            file.lines.len(),
            file.covered()
        );
    }
    out
}
