//! A Markdown file of the repository.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

#[derive(Default)]
pub struct Page {
    /// From the root of the repository.
    pub path: String,
    pub anchors: Vec<String>,
    pub links: Vec<String>,
    /// Inline code.
    pub spans: Vec<String>,
    pub blocks: Vec<Block>,
}

pub struct Block {
    pub language: String,
    pub code: String,
    /// The last file that the paragraph before it names.
    pub file: Option<String>,
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl Page {
    pub fn all() -> Vec<Self> {
        let entries = fs::read_dir(repository().join("docs")).unwrap().flatten();
        let docs = entries.map(|it| format!("docs/{}", it.file_name().display()));
        let paths = docs.chain(["README.md", "template/README.md"].map(str::to_owned));
        let pages = paths.filter(|it| it.ends_with(".md"));
        pages.map(|it| Self::read(&it)).collect()
    }

    pub fn read(path: &str) -> Self {
        let source = fs::read_to_string(repository().join(path)).unwrap();
        let mut page = Self {
            path: path.to_owned(),
            ..Self::default()
        };
        let (mut text, mut language, mut file) = (String::new(), String::new(), None);
        for event in Parser::new_ext(&source, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    language = info.into_string();
                    text.clear();
                }
                Event::Start(Tag::Heading { .. } | Tag::Paragraph) => {
                    file = None;
                    text.clear();
                }
                Event::Html(html) => {
                    let source = html
                        .split("src=\"")
                        .nth(1)
                        .and_then(|it| it.split('"').next());
                    page.links.extend(source.map(str::to_owned));
                }
                Event::Text(part) => text += &part,
                Event::Code(span) => {
                    if is_file(&span) {
                        file = Some(span.to_string());
                    }
                    text += &span;
                    page.spans.push(span.into_string());
                }
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                Event::End(TagEnd::CodeBlock) => page.blocks.push(Block {
                    language: std::mem::take(&mut language),
                    code: text.clone(),
                    file: file.take(),
                }),
                _ => {}
            }
        }
        page
    }

    /// The first block that holds `text`.
    #[track_caller]
    pub fn example(&self, text: &str) -> &Block {
        let found = self.blocks.iter().find(|it| it.code.contains(text));
        found.unwrap_or_else(|| panic!("no example in {} holds `{text}`", self.path))
    }
}

fn is_file(span: &str) -> bool {
    let endings = [".luau", ".blink", ".toml", ".json"];
    !span.contains(' ') && endings.iter().any(|it| span.ends_with(it))
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    let is_dropped = |it: char| !it.is_alphanumeric() && !"-_ ".contains(it);
    let kept = heading.to_lowercase().replace(is_dropped, "");
    kept.replace(' ', "-")
}

/// Fails if a generated page is stale, or rewrites it when `UPDATE_DOCS` is set.
pub fn assert_current(name: &str, title: &str, source: &str, body: &str) {
    let expected = format!(
        "# {title}\n\n\
        <!-- Generated from {source}. To update it, run the tests with UPDATE_DOCS=1. -->\n\n{body}"
    );
    let path = repository().join("docs").join(name);
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &expected).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap_or_default() == expected,
        "docs/{name} is stale: run the tests with UPDATE_DOCS=1"
    );
}
