//! What stories are called, in a report and on the disk.

use std::collections::{HashMap, HashSet};

use conductor_project::paths::is_device;

/// File systems allow 255 bytes.
const LONGEST_SLUG: usize = 150;

/// For each path, a name and a slug that no other has.
pub fn of(paths: &[&str]) -> Vec<(String, String)> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for ending in paths.iter().flat_map(|it| endings(it)) {
        *counts.entry(ending.to_lowercase()).or_default() += 1;
    }
    let mut taken = HashSet::new();
    let named = paths.iter().map(|path| {
        let name = endings(path)
            .find(|it| counts[&it.to_lowercase()] == 1)
            .unwrap_or(path);
        let slug = slug(name);
        let numbered = (2..).map(|number| format!("{slug}-{number}"));
        let mut slugs = [slug.clone()].into_iter().chain(numbered);
        let free = slugs.find(|it| taken.insert(it.to_lowercase()));
        (name.to_owned(), free.unwrap_or_default())
    });
    named.collect()
}

/// `Shop`, then `ui/Shop`, and so on, for `src/ui/Shop.story.luau`.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    let stem = path.rsplit_once(".story").map_or(path, |it| it.0);
    let stem = stem.strip_suffix("/init").unwrap_or(stem);
    (stem.rmatch_indices('/').map(|(at, _)| &stem[at + 1..])).chain([stem])
}

/// It has no dot, as a picture's size follows one.
fn slug(name: &str) -> String {
    let name = &name[name.ceil_char_boundary(name.len().saturating_sub(LONGEST_SLUG))..];
    let safe = |it: char| match it {
        '/' | '-' => '-',
        _ if it.is_alphanumeric() => it,
        _ => '_',
    };
    let slug: String = name.chars().map(safe).collect();
    if is_device(&slug) || slug.is_empty() {
        slug + "_"
    } else {
        slug
    }
}
