//! One variable, added up over two sets of rows that differ by few, gives those rows away.

use std::collections::BTreeSet;

use super::cells::{Needs, few};
use super::lineage::lineage;
use super::sets::Sets;
use crate::probe::RowSet;
use crate::{Design, Withheld};

/// What one part adds up, and over which rows. Each variable stands with all it is derived from.
struct Footprint {
    set: RowSet,
    variables: BTreeSet<usize>,
    /// Those, and the variable whose groups are counted.
    counted: BTreeSet<usize>,
}

/// The footprints of each analysis's parts.
pub(super) struct Overlaps {
    footprints: Vec<Vec<Footprint>>,
    /// For each analysis with tables by group: its rows, and the variable that groups them.
    grouped: Vec<Option<(RowSet, BTreeSet<usize>)>>,
}

impl Overlaps {
    pub(super) fn new(design: &Design, needs: &[Needs], sources: &[Vec<usize>]) -> Self {
        let lineage = |variables: &[usize]| lineage(design, sources, variables);
        let footprints = |needs: &Needs| {
            let parts = needs.parts.iter().map(|part| Footprint {
                set: part.rows.set.clone(),
                variables: lineage(&part.variables),
                counted: lineage(&part.rows.set.present),
            });
            parts.collect()
        };
        let grouped = |needs: &Needs| {
            let has_tables = needs.parts.iter().any(|part| part.missing.is_some());
            has_tables.then(|| (needs.used.clone(), lineage(&needs.used.present)))
        };
        Self {
            footprints: needs.iter().map(footprints).collect(),
            grouped: needs.iter().map(grouped).collect(),
        }
    }

    /// Adds every pair that the other methods look at.
    pub(super) fn compare(&self, sets: &mut Sets) {
        for (at, parts) in self.footprints.iter().enumerate() {
            let others = self.footprints.iter().enumerate().filter(|(other, _)| *other != at);
            let mut shares_groups = false;
            for other in others.flat_map(|(_, parts)| parts) {
                for part in parts.iter().filter(|part| !part.counted.is_disjoint(&other.counted)) {
                    sets.compare(&part.set, &other.set);
                    shares_groups |= part.variables.is_disjoint(&other.variables);
                }
            }
            for (a, b) in parts
                .iter()
                .flat_map(|a| parts.iter().map(move |b| (a, b)))
                .filter(|(a, b)| shares_groups || !a.variables.is_disjoint(&b.variables))
            {
                sets.compare(&a.set, &b.set);
            }
            if let Some((used, _)) = &self.grouped[at] {
                self.same_groups(at, |_, _| true)
                    .into_iter()
                    .for_each(|other| sets.compare(used, other));
            }
        }
    }

    /// Withholds each analysis that is near an earlier one that is shown, and gives those verdicts.
    pub(super) fn withhold(
        &self,
        design: &Design,
        sets: &Sets,
        verdicts: &mut [Vec<Option<Withheld>>],
    ) -> Vec<Option<Withheld>> {
        let mut clashes = vec![None; verdicts.len()];
        for later in 0..verdicts.len() {
            self.withhold_tables(design, sets, later, &mut verdicts[later]);
            let shown = |at: usize| -> Vec<_> {
                let parts = self.footprints[at].iter().zip(&verdicts[at]);
                parts.filter(|(_, verdict)| verdict.is_none()).map(|(part, _)| part).collect()
            };
            let ours = shown(later);
            let clash = (0..later).find_map(|at| Some((at, clash(sets, &ours, &shown(at))?)));
            if let Some((earlier, variable)) = clash {
                clashes[later] = Some(verdict(
                    design,
                    &format!("{:?}", design.analyses[earlier].name),
                    variable,
                ));
                verdicts[later]
                    .iter_mut()
                    .filter(|it| it.is_none())
                    .for_each(|it| it.clone_from(&clashes[later]));
            }
        }
        clashes
    }

    /// The same among the tables of one description, where one variable derives from another.
    fn withhold_tables(
        &self,
        design: &Design,
        sets: &Sets,
        at: usize,
        verdicts: &mut [Option<Withheld>],
    ) {
        let tables = &self.footprints[at];
        for (later, table) in tables.iter().enumerate() {
            let shown =
                tables[..later].iter().zip(&*verdicts).filter(|(_, verdict)| verdict.is_none());
            let mut near = shown.filter(|(earlier, _)| sets.are_near(&earlier.set, &table.set));
            let shared =
                near.find_map(|(it, _)| it.variables.intersection(&table.variables).next());
            if let Some(&variable) = shared {
                verdicts[later]
                    .get_or_insert_with(|| verdict(design, "an earlier table", variable));
            }
        }
    }

    /// Whether the sizes of an analysis's groups are near those that another analysis shows.
    pub(super) fn groups_are_near(
        &self,
        at: usize,
        sets: &Sets,
        verdicts: &[Vec<Option<Withheld>>],
    ) -> bool {
        let others = self.same_groups(at, |analysis, part| verdicts[analysis][part].is_none());
        let is_near = |used| others.iter().any(|other| sets.are_near(used, other));
        self.grouped[at].as_ref().is_some_and(|(used, _)| is_near(used))
    }

    /// The sets over which other analyses count the variable that groups this one.
    fn same_groups(&self, at: usize, is_shown: impl Fn(usize, usize) -> bool) -> Vec<&RowSet> {
        let Some((_, by)) = &self.grouped[at] else { return Vec::new() };
        let mut sets = Vec::new();
        for (other, parts) in self.footprints.iter().enumerate().filter(|(other, _)| *other != at) {
            let shown: Vec<_> = (0..parts.len())
                .filter(|&part| is_shown(other, part))
                .map(|it| &parts[it])
                .collect();
            sets.extend(
                shown.iter().filter(|part| !part.counted.is_disjoint(by)).map(|part| &part.set),
            );
            let theirs = self.grouped[other]
                .iter()
                .filter(|(_, theirs)| !shown.is_empty() && !theirs.is_disjoint(by));
            sets.extend(theirs.map(|(used, _)| used));
        }
        sets
    }
}

/// A variable that two analyses add up over sets that are near.
fn clash(sets: &Sets, ours: &[&Footprint], theirs: &[&Footprint]) -> Option<usize> {
    // The tables of one description count the same groups. Where two of them are near, and the
    // other analysis matches one, it tells no more about the groups than the description does.
    let is_told = |tables: &[&Footprint], table: &Footprint, other: &Footprint| {
        tables.iter().any(|it| {
            sets.are_near(&it.set, &table.set)
                && !it.counted.is_disjoint(&other.counted)
                && !sets.are_near(&it.set, &other.set)
        })
    };
    let pairs = ours.iter().flat_map(|a| theirs.iter().map(move |b| (*a, *b)));
    pairs.filter(|(a, b)| sets.are_near(&a.set, &b.set)).find_map(|(a, b)| {
        let group = || {
            a.counted
                .intersection(&b.counted)
                .next()
                .filter(|_| !is_told(ours, a, b) && !is_told(theirs, b, a))
        };
        a.variables.intersection(&b.variables).next().or_else(group).copied()
    })
}

fn verdict(design: &Design, earlier: &str, variable: usize) -> Withheld {
    let variable = design.variables.get(variable).map_or("a variable", |it| &it.name);
    Withheld {
        reason: format!(
            "This overlaps {earlier}. Both add up {variable}, over sets that differ by {}, so \
             subtraction would give those rows away.",
            few(design)
        ),
        small_cells: vec![format!("rows in just one of this analysis and {earlier}")],
        remedy: "Set complete_rows = true, or give both analyses the same condition.".into(),
    }
}
