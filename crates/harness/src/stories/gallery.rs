//! One static page that shows every story. It has no script, and loads only the pictures beside it.

use std::fmt::Write;

use super::Showing;
use crate::formats::markup::escape;

/// It tells a gallery from a page of the user's own.
pub const GALLERY_MARK: &str = "<meta name=\"generator\" content=\"conductor story\">";

const STYLE: &str = include_str!("gallery.css");

/// `showings` has those of each story together.
pub fn gallery(project: &str, showings: &[Showing]) -> String {
    let (mut links, mut sections) = (String::new(), String::new());
    for sizes in showings.chunk_by(|a, b| a.story.path == b.story.path) {
        let (story, about) = (sizes[0].story, &sizes[0].about);
        let (id, title) = (
            &story.slug,
            escape(about.title.as_ref().unwrap_or(&story.name)),
        );
        let has_failed = sizes.iter().any(|it| !it.result.is_ok());
        let class = if has_failed { " class=\"failed\"" } else { "" };
        let _ = writeln!(links, "<a href=\"#{id}\"{class}>{title}</a>");
        let _ = writeln!(sections, "<section id=\"{id}\">\n<h2>{title}</h2>");
        let _ = writeln!(sections, "<p class=\"path\">{}</p>", escape(&story.path));
        if let Some(summary) = &about.summary {
            let _ = writeln!(sections, "<p>{}</p>", escape(summary));
        }
        for (name, value) in &about.controls {
            let _ = writeln!(
                sections,
                "<code>{} = {}</code>",
                escape(name),
                escape(value)
            );
        }
        sections += "<div class=\"sizes\">\n";
        sizes
            .iter()
            .for_each(|it| figure(&mut sections, it, &title));
        sections += "</div>\n</section>\n";
    }
    let project = escape(project);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n{GALLERY_MARK}\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>Stories of {project}</title>\n<style>\n{STYLE}</style>\n\
         <nav>\n<h1>{project}</h1>\n{links}</nav>\n<main>\n{sections}\
         <footer>Drawn by Conductor. Its font only approximates Roblox's, and pink boxes stand for \
         what it cannot draw.</footer>\n</main>\n</html>\n"
    )
}

fn figure(page: &mut String, showing: &Showing, title: &str) {
    let (size, file) = (showing.size, showing.file_name());
    let (width, height) = (size.pixels.x, size.pixels.y);
    let _ = writeln!(
        page,
        "<figure style=\"flex: {width} 1 {}px; max-width: {width}px\">",
        width / 4.0
    );
    let _ = writeln!(
        page,
        "<figcaption>{}, {width} × {height}</figcaption>",
        size.name
    );
    if let Some(picture) = &showing.picture {
        let _ = writeln!(
            page,
            "<a href=\"{file}\"><img src=\"{file}\" width=\"{width}\" height=\"{height}\" \
             alt=\"{title}\" loading=\"lazy\"></a>"
        );
        for what in &picture.undrawn {
            let _ = writeln!(page, "<p class=\"undrawn\">Not drawn: {}</p>", escape(what));
        }
    }
    if let Some(problem) = showing.test().problems.first() {
        let status = showing.test().status.name();
        let _ = writeln!(page, "<pre>{status}: {}</pre>", escape(&problem.message));
    }
    page.push_str("</figure>\n");
}
