//! The pages that are generated from the code.

use std::{fs, path::Path};

use conductor_check::catalog;

/// Fails if the page is stale, or rewrites it when `UPDATE_DOCS` is set.
pub fn assert_current(name: &str, expected: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../docs")
        .join(name);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, expected).unwrap();
    }
    let found = fs::read_to_string(path).unwrap_or_default();
    assert!(
        found == expected,
        "docs/{name} is stale: run the tests with UPDATE_DOCS=1"
    );
}

#[test]
fn the_rules_page_is_current() {
    let mut page = "# Rules\n\n\
        Every finding carries one of these names, or the name of a selene lint. They are listed worst\n\
        first. `conductor explain RULE` prints the same text, and this page is generated from it.\n"
        .to_owned();
    for name in catalog::names() {
        page += &format!("\n## {name}\n\n{}\n", catalog::page(name).unwrap());
    }
    assert_current("rules.md", &page);
}
