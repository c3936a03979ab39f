use std::{fs, path::Path};

use crate::run::script;

#[test]
fn the_coverage_page_is_current() {
    let page = conductor_engine::coverage_page(&script("").start().1);
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/engine-coverage.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    let is_current = fs::read_to_string(path).is_ok_and(|found| found == page);
    assert!(
        is_current,
        "docs/engine-coverage.md is stale: run the tests with UPDATE_DOCS=1"
    );
}
