//! How a name that someone typed finds the one that they meant.

use unicode_normalization::UnicodeNormalization;

/// Lower case and one form of each accent, with one space for each run of spaces and underscores.
pub(crate) fn fold(name: &str) -> String {
    let name: String = name.nfkc().collect();
    let words = name.split(|c: char| c.is_whitespace() || c == '_').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Where `name` is among `names`. Letter case and spacing count only where they tell two apart.
pub(crate) fn find<'a>(names: impl Iterator<Item = &'a str> + Clone, name: &str) -> Option<usize> {
    names.clone().position(|other| other == name).or_else(|| {
        let key = fold(name);
        only(names.enumerate().filter(|(_, other)| fold(other) == key)).map(|(at, _)| at)
    })
}

pub(crate) fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
