//! Every link within the repository leads to a file, and to a heading of it.

use std::path::Path;

use super::{Page, page::repository};
use crate::game::NONE;

#[test]
fn each_leads_somewhere() {
    let mut broken = Vec::new();
    for page in Page::all() {
        for link in page.links.iter().filter(|it| !it.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.path.clone().into(),
                file => Path::new(&page.path).with_file_name(file),
            };
            let has_anchor = || {
                let anchors = Page::read(target.to_str().unwrap()).anchors;
                anchor.is_empty() || anchors.iter().any(|it| it == anchor)
            };
            if !repository().join(&target).exists()
                || (file.ends_with(".md") || file.is_empty()) && !has_anchor()
            {
                broken.push(format!("{}: {link}", page.path));
            }
        }
    }
    assert_eq!(broken, NONE);
}

#[test]
fn the_readme_lists_every_page() {
    let links = Page::read("README.md").links;
    let paths = Page::all().into_iter().map(|it| it.path);
    let unlisted = paths.filter(|it| it.starts_with("docs/") && !links.contains(it));
    assert_eq!(Vec::from_iter(unlisted), NONE);
}
