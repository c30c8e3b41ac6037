//! Signs that two owners code one column differently.

use quintet_table::Spelling;

use crate::{Column, Decimal, Groups, Schema, names};
use quintet_table::quoting::list_some;

/// Grams beside kilograms, or percentages beside fractions, are at least this far apart.
const FAR_APART: u32 = 100;
const TRUTH_WORDS: [&str; 8] = ["yes", "no", "true", "false", "y", "n", "1", "0"];

/// `versions` has one column's entry in each of the schemas with these `labels`.
pub(super) fn ranges(labels: &[&str], versions: &[&Column]) -> Option<String> {
    let size = |column: &Column, factor: u32| {
        let size = |end: Decimal| Decimal::new(end.units().magnitude() * factor, end.decimals());
        size(column.min()).max(size(column.max()))
    };
    let all = || labels.iter().zip(versions);
    let (small, large) =
        (all().min_by_key(|it| size(it.1, 1))?, all().max_by_key(|it| size(it.1, 1))?);
    let range =
        |(label, it): (&&str, &&Column)| format!("from {} to {} in {label}", it.min(), it.max());
    (size(small.1, FAR_APART) <= size(large.1, 1) && size(small.1, 1) > 0.into())
        .then(|| format!("{:?} runs {}, but {}", small.1.name(), range(small), range(large)))
}

/// The first two schemas whose levels may be two codings of one thing.
pub(super) fn levels(schemas: &[(&str, &Schema)], joins_spellings: bool) -> Option<String> {
    let all: Vec<_> =
        schemas.iter().filter_map(|&(label, it)| Some((label, it.groups()?))).collect();
    let mut pairs =
        all.iter().enumerate().flat_map(|(at, a)| all[..at].iter().map(move |b| (*b, *a)));
    pairs.find_map(|((first, a), (second, b))| {
        let [in_a, in_b] = unlike(a, b).filter(|_| !joins_spellings).or_else(|| recoded(a, b))?;
        let quoted = |levels: Vec<&str>| list_some(levels.iter().map(|it| format!("{it:?}")));
        Some(format!(
            "{:?} has {} in {first}, but {} in {second}",
            a.column(),
            quoted(in_a),
            quoted(in_b)
        ))
    })
}

/// Two spellings that may or may not be one level, and that neither schema lists together.
fn unlike<'a>(a: &'a Groups, b: &'a Groups) -> Option<[Vec<&'a str>; 2]> {
    a.levels().iter().find_map(|level| {
        let spelling = Spelling::of_level(level);
        let twin = &b.levels()[a.with_key(&spelling.key()).and(b.with_key(&spelling.key()))?];
        (!spelling.is_like(twin)).then(|| [vec![&level[..]], vec![&twin[..]]])
    })
}

/// The levels that only one of them has, if those are most of each, or words for true and false,
/// or if each has two numbers.
fn recoded<'a>(a: &'a Groups, b: &'a Groups) -> Option<[Vec<&'a str>; 2]> {
    let key = |level: &String| Spelling::of_level(level).key();
    let own = [(a, b), (b, a)].map(|(own, other)| {
        let shared: Vec<_> = other.levels().iter().map(key).collect();
        Vec::from_iter(
            own.levels().iter().filter(|it| !shared.contains(&key(it))).map(String::as_str),
        )
    });
    let shared = a.levels().len() - own[0].len();
    let are_many = own.iter().all(|own| own.len() > shared.max(1));
    // The list has each word for true beside its own word for false.
    let coding = |own: &Vec<&str>| {
        own.iter()
            .find_map(|it| TRUTH_WORDS.iter().position(|word| *word == names::fold(it)))
            .map(|at| at / 2)
    };
    let are_truths = matches!(own.each_ref().map(coding), [Some(a), Some(b)] if a != b);
    let has_two_numbers = |it: &Groups| matches!(it.levels(), [a, b] if [a, b].iter().all(|it| it.parse::<Decimal>().is_ok()));
    let are_shifted = has_two_numbers(a) && has_two_numbers(b) && shared < 2;
    (are_many || are_truths || are_shifted).then_some(own)
}
