//! How a name that someone typed finds the one that they meant.

use unicode_normalization::UnicodeNormalization;

/// Lower case and one form of each accent, with one space for each run of spaces and underscores.
pub fn fold(name: &str) -> String {
    let name: String = name.nfkc().collect();
    let words = name.split(|c: char| c.is_whitespace() || c == '_').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Where `name` is among `names`. Letter case and spacing count only where they tell two apart.
pub fn find<'a>(names: impl Iterator<Item = &'a str> + Clone, name: &str) -> Option<usize> {
    names.clone().position(|other| other == name).or_else(|| {
        let key = fold(name);
        only(names.enumerate().filter(|(_, other)| fold(other) == key)).map(|(at, _)| at)
    })
}

/// The item, if there is just one.
pub fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Mends a list that was split at every comma, so that `Weight, kg` is one of `names` again.
pub fn rejoin<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    mut pieces: &[impl AsRef<str>],
) -> Vec<String> {
    let key = |name: &str| Vec::from_iter(name.trim().trim_matches('"').split(',').map(fold));
    let keys: Vec<_> =
        names.clone().filter(|it| it.contains(',')).map(|it| (key(it), it)).collect();
    let mut list = Vec::new();
    while let Some(first) = pieces.first().map(|piece| piece.as_ref().trim()) {
        let is_spelled = |(parts, _): &&(Vec<String>, &str)| {
            let run = pieces.iter().take(parts.len()).map(AsRef::as_ref);
            key(&Vec::from_iter(run).join(",")) == *parts && parts.len() <= pieces.len()
        };
        let whole = keys.iter().filter(is_spelled).max_by_key(|(parts, _)| parts.len());
        let are_names = |count: usize| {
            pieces[..count].iter().all(|it| find(names.clone(), it.as_ref().trim()).is_some())
        };
        let (name, count) = match whole {
            Some((parts, name)) if !are_names(parts.len()) => (*name, parts.len()),
            _ => (first, 1),
        };
        list.push(name.to_owned());
        pieces = &pieces[count..];
    }
    list
}
