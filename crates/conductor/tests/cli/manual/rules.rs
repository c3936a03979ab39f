//! docs/rules.md, from what `conductor explain` prints.

use conductor_check::catalog;

use super::page::assert_current;

#[test]
fn the_page_is_current() {
    let mut body = "Every finding carries one of these names, or the name of a selene lint. They are listed worst\n\
        first. `conductor explain RULE` prints the same text.\n"
        .to_owned();
    for name in catalog::names() {
        body += &format!("\n## {name}\n\n{}\n", catalog::page(name).unwrap());
    }
    assert_current("rules.md", "Rules", "crates/check", &body);
}
