//! Users' text, made fit for a message or a file.

/// The start of a user's text, short enough for a message.
pub fn excerpt(text: &[u8]) -> String {
    const SHOWN: usize = 60;
    let text = String::from_utf8_lossy(text);
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into_owned(),
    }
}

/// The first few of `items`, for a message.
pub fn list_some(items: impl ExactSizeIterator<Item = String>) -> String {
    const SHOWN: usize = 12;
    let more = items.len().saturating_sub(SHOWN);
    let shown = items.take(SHOWN).collect::<Vec<_>>().join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}

/// The start of another program's message, which may quote a user, made safe for a terminal.
pub fn relayed(message: &str) -> String {
    let escape = |c: char| if is_active(c) { c.escape_debug().collect() } else { c.to_string() };
    message.chars().take(300).map(escape).collect()
}

/// The line of `text`, counting from 1, that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// `text` as a TOML string that shows, in an editor or a terminal, just what it holds.
pub fn toml_string(text: &str) -> String {
    let spell = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        _ if is_active(character) => format!("\\u{:04X}", u32::from(character)),
        _ => character.into(),
    };
    format!("\"{}\"", text.chars().map(spell).collect::<String>())
}

/// Whether `character` is a control, or breaks or reorders the text around it.
pub fn is_active(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}')
}
