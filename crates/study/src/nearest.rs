//! What to say of a name that is not known.

use quintet_table::names::fold;
use quintet_table::quoting::{excerpt, list_some};

/// A user's text in quotes, shortened and escaped.
pub(crate) fn quote(text: &str) -> String {
    format!("{:?}", excerpt(text.as_bytes()))
}

/// The end of a message: the one of `known` that `name` is near to, or else some of them.
pub(crate) fn suggest(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known = Vec::from_iter(known);
    let key = |text: &str| fold(&excerpt(text.as_bytes()));
    let wanted = key(name);
    let scored = known.iter().map(|it| (distance(&wanted, &key(it.as_ref())), it.as_ref()));
    match scored.filter_map(|(distance, it)| Some((distance?, it))).min_by_key(|it| it.0) {
        Some((_, nearest)) => format!("did you mean {}?", quote(nearest)),
        None if known.is_empty() => "there are none".into(),
        None => format!("there are {}", list_some(known.iter().map(|it| quote(it.as_ref())))),
    }
}

/// The edits between two names, if one may be a slip for the other or be short for it.
fn distance(a: &str, b: &str) -> Option<usize> {
    let (edits, lengths) = (strsim::osa_distance(a, b), [a, b].map(|it| it.chars().count()));
    let (shorter, longer) = (lengths[0].min(lengths[1]), lengths[0].max(lengths[1]));
    let is_part = shorter >= 3 && (a.contains(b) || b.contains(a));
    (5 * edits <= 2 * longer || is_part).then_some(edits)
}
