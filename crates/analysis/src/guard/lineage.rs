//! Variables that say the same of a row, since one derives from the other.

use std::collections::{BTreeSet, HashMap};

use crate::{Design, Flaw};

/// The variables, and all that they are derived from.
pub(super) fn lineage(
    design: &Design,
    sources: &[Vec<usize>],
    variables: &[usize],
) -> BTreeSet<usize> {
    let (mut found, mut next) = (BTreeSet::new(), variables.to_vec());
    while let Some(at) = next.pop() {
        if found.insert(at) {
            next.extend(sources.get(at).into_iter().flatten());
            // One condition, written in two analyses, may be two variables.
            let twin = |other| Some(other) == design.variables.get(at);
            next.extend(design.variables.iter().position(twin));
        }
    }
    found
}

/// Refuses bins of one measurement in two units. Their edges would cross, and one count less
/// another could be that of a single row.
pub(crate) fn check_binned(
    design: &Design,
    sources: &[Vec<usize>],
    binned: impl Iterator<Item = usize>,
) -> Result<(), Flaw> {
    let mut by_origin = HashMap::new();
    for variable in binned.filter(|_| !design.allow_small_bins && design.min_cell > 1) {
        let mut origin = lineage(design, sources, &[variable]);
        origin.retain(|&it| sources.get(it).is_none_or(Vec::is_empty));
        let first = *by_origin.entry(origin).or_insert(variable);
        if first != variable {
            let (first, second) = (design.name(first), design.name(variable));
            let message = format!(
                "{second:?} and {first:?} come from the same columns, so bins of both could differ \
                 by one row; count just one of them in bins, or allow small_bins"
            );
            return Err(Flaw::of_variable(variable, message));
        }
    }
    Ok(())
}
