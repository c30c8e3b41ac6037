//! Names and quantities as text that is safe to show.

use std::path::Path;

use indicatif::{DecimalBytes, HumanCount};

/// Whether a terminal would act on `character`, or reorder the text around it.
fn is_active(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn replace_active(text: &str, spell: impl Fn(char) -> String) -> String {
    text.chars().map(|it| if is_active(it) { spell(it) } else { it.into() }).collect()
}

/// `text` on one line, with its control characters spelled out.
pub(crate) fn escape(text: &str) -> String {
    replace_active(text, |it| it.escape_default().collect())
}

/// The same JSON value, with the controls that JSON allows inside a string spelled out as well.
pub(crate) fn escape_json(json: &str) -> String {
    replace_active(json, |it| match it {
        '\n' => it.into(),
        _ => format!("\\u{:04x}", u32::from(it)),
    })
}

pub(crate) fn shown(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

pub(crate) fn bytes(count: u64) -> String {
    DecimalBytes(count).to_string()
}

/// `1 row` or `2,500 rows`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}
