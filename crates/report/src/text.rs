//! Users' words, made safe to show.

/// Whether `character` acts on a terminal, reorders the text around it, or is invalid in XML.
fn is_active(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{fffe}' | '\u{ffff}')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with its control characters spelled out.
pub(crate) fn visible(text: &str) -> String {
    visible_but(&[], text)
}

pub(crate) fn visible_but(kept: &[char], text: &str) -> String {
    let spell = |it: char| match is_active(it) && !kept.contains(&it) {
        true => it.escape_default().to_string(),
        false => it.into(),
    };
    text.chars().map(spell).collect()
}

/// A short piece of a file's name: small ASCII letters and digits, with hyphens between words.
pub(crate) fn slug(text: &str) -> String {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    slug.truncate(32);
    slug.trim_end_matches('-').into()
}

/// Such as "a, b and c".
pub(crate) fn list(items: &[impl AsRef<str>]) -> String {
    match items.iter().map(AsRef::as_ref).collect::<Vec<_>>().split_last() {
        None => String::new(),
        Some((only, [])) => (*only).into(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    }
}

/// What a group is called. With no `by`, the only group has no level.
pub(crate) fn group(level: &Option<String>) -> &str {
    level.as_deref().unwrap_or("All")
}

/// Splits `items` as evenly as it can into parts of at most `most`. Each comes with words for its
/// caption, such as " (part 1 of 2)", unless it is the only one.
pub(crate) fn parts<T>(items: &[T], most: usize) -> Vec<(String, &[T])> {
    let count = items.len().div_ceil(most);
    let part = |at: usize| {
        let words = if count > 1 { format!(" (part {} of {count})", at + 1) } else { "".into() };
        (words, &items[at * items.len() / count..(at + 1) * items.len() / count])
    };
    (0..count).map(part).collect()
}

/// Such as " by arm", or nothing.
pub(crate) fn by_clause(by: &Option<String>) -> String {
    by.as_ref().map_or(String::new(), |by| format!(" by {by}"))
}
