//! Rich text's markup.

use glam::Vec3;

use super::font::Font;

const ESCAPES: [(&str, &str); 5] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&apos;", "'"),
    ("&amp;", "&"),
];

/// From a weight of 100 up.
const WEIGHTS: [&str; 9] = [
    "thin",
    "extralight",
    "light",
    "regular",
    "medium",
    "semibold",
    "bold",
    "extrabold",
    "heavy",
];

/// What is `None` is as the object's properties say.
#[derive(Debug, Clone, Copy, Default)]
pub struct Style {
    pub font: Font,
    pub size: Option<f32>,
    pub color: Option<Vec3>,
    pub opacity: Option<f32>,
    /// Its colour, opacity and thickness.
    pub stroke: Option<(Vec3, f32, f32)>,
    /// The colour and opacity behind it.
    pub mark: Option<(Vec3, f32)>,
    pub is_underlined: bool,
    pub is_struck: bool,
    pub case: Case,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Case {
    #[default]
    AsWritten,
    Upper,
    SmallCaps,
}

pub type Span = (String, Style);

/// Roblox shows text whose markup is malformed as it is written.
pub fn spans(text: &str, is_rich: bool, font: Font) -> Vec<Span> {
    let plain = Style {
        font,
        ..Style::default()
    };
    let parsed = is_rich.then(|| parse(text, plain)).flatten();
    parsed.unwrap_or_else(|| vec![(text.to_owned(), plain)])
}

fn parse(mut rest: &str, plain: Style) -> Option<Vec<Span>> {
    let (mut spans, mut open) = (Vec::new(), Vec::new());
    loop {
        let style = open.last().map_or(plain, |(_, style)| *style);
        let (text, markup) = rest.split_at(rest.find('<').unwrap_or(rest.len()));
        if !text.is_empty() {
            let unescape = |text: String, (from, to): (&str, &str)| text.replace(from, to);
            spans.push((ESCAPES.into_iter().fold(text.to_owned(), unescape), style));
        }
        if markup.is_empty() {
            return open.is_empty().then_some(spans);
        }
        if let Some(comment) = markup.strip_prefix("<!--") {
            rest = comment.split_once("-->")?.1;
            continue;
        }
        let tag;
        (tag, rest) = markup[1..].split_once('>')?;
        let (name, attributes) = tag.split_once(char::is_whitespace).unwrap_or((tag, ""));
        let name = name.to_ascii_lowercase();
        match name.strip_prefix('/') {
            Some(closed) => drop(open.pop().filter(|(name, _)| name == closed)?),
            None if name.trim_end_matches('/') == "br" => spans.push(("\n".to_owned(), style)),
            None => {
                let style = styled(style, &name, attributes)?;
                open.push((name, style));
            }
        }
    }
}

fn styled(mut style: Style, tag: &str, attributes: &str) -> Option<Style> {
    let attributes = attributes_in(attributes)?;
    let text = |name: &str| {
        let mut all = attributes.iter();
        all.find(|it| it.0.eq_ignore_ascii_case(name))
            .map(|it| it.1)
    };
    let number = |name| text(name)?.parse().ok().map(crate::source::tame);
    let opacity = number("transparency")
        .or(number("tr"))
        .map(|it| (1.0 - it).clamp(0.0, 1.0));
    let color = text("color").and_then(parse_color);
    match tag {
        "b" => style.font.weight = 700,
        "font" => {
            if let Some(family) = text("face").or(text("family")) {
                style.font = style.font.in_family(family);
            }
            style.font.weight = text("weight").and_then(weight).unwrap_or(style.font.weight);
            style.size = number("size")
                .map(|it| it.clamp(1.0, super::LARGEST))
                .or(style.size);
            style.color = color.or(style.color);
            style.opacity = opacity.or(style.opacity);
        }
        "i" => style.font.is_italic = true,
        "mark" => {
            style.mark = Some((
                color.unwrap_or(Vec3::new(1.0, 1.0, 0.0)),
                opacity.unwrap_or(1.0),
            ))
        }
        "s" => style.is_struck = true,
        "sc" | "smallcaps" => style.case = Case::SmallCaps,
        "stroke" => {
            let thickness = number("thickness").or(number("th")).unwrap_or(1.0);
            style.stroke = Some((color.unwrap_or_default(), opacity.unwrap_or(1.0), thickness));
        }
        "u" => style.is_underlined = true,
        "uc" | "uppercase" => style.case = Case::Upper,
        _ => return None,
    }
    Some(style)
}

fn attributes_in(mut rest: &str) -> Option<Vec<(&str, &str)>> {
    let mut attributes = Vec::new();
    while let Some((name, value)) = rest.split_once('=') {
        let value = value.trim_start();
        let quote = value.chars().next().filter(|it| ['"', '\''].contains(it))?;
        let (value, after) = value[1..].split_once(quote)?;
        attributes.push((name.trim(), value));
        rest = after;
    }
    rest.trim().is_empty().then_some(attributes)
}

fn weight(text: &str) -> Option<u16> {
    let named = WEIGHTS.iter().position(|it| it.eq_ignore_ascii_case(text));
    named.map(|at| (at as u16 + 1) * 100).or(text.parse().ok())
}

/// `#FF7800` or `rgb(255,120,0)`.
pub fn parse_color(text: &str) -> Option<Vec3> {
    let parts: [u8; 3] = match text.strip_prefix('#') {
        Some(hex) if hex.len() == 6 => {
            let [_, parts @ ..] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
            parts
        }
        _ => {
            let parts = text.strip_prefix("rgb(")?.strip_suffix(')')?.split(',');
            let parts: Option<Vec<u8>> = parts.map(|it| it.trim().parse().ok()).collect();
            parts?.try_into().ok()?
        }
    };
    Some(Vec3::from_array(parts.map(f32::from)) / 255.0)
}
