//! Characters that come with text pasted from a page or a chat, and look like the right ones.

/// What to do about a syntax error at `offset`: the `usual`, unless its line has such a character.
pub fn help(text: &str, offset: usize, usual: &str) -> String {
    let before = &text[..text.floor_char_boundary(offset)];
    let start = before.rfind('\n').map_or(0, |at| at + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let advice = |(index, character): (usize, char)| {
        let (what, remedy) = match character {
            '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => ("is invisible", "delete it"),
            '‘' | '’' | '“' | '”' => ("is a curly quote", "type a straight one"),
            _ if character.is_whitespace() && !character.is_ascii() => {
                ("only looks like a space", "type a plain one")
            }
            _ => return None,
        };
        let (column, code) = (index + 1, character as u32);
        Some(format!(
            "the character in column {column}, U+{code:04X}, {what}: {remedy}"
        ))
    };
    (line.chars().enumerate().find_map(advice)).unwrap_or_else(|| usual.to_owned())
}
