use super::cells::{Needs, small_cells, verdict};
use super::ledger::{Ledger, outer_sets};
use super::overlaps::Overlaps;
use super::sets::{Dropped, Sets};
use crate::probe::{Asking, Replies};
use crate::{Design, Error, Load, Withheld};

/// The rounds before any total is opened.
///
/// Which levels of a group of one are small says what that one patient has. So the sets of rows
/// are tested first, and the cells within only those that pass. A plan that allows overlaps can
/// single a row out anyway, and takes both steps in one round.
pub(crate) struct Gate {
    needs: Vec<Needs>,
    overlaps: Option<Overlaps>,
    sets: Sets,
    /// The rounds to come.
    stages: &'static [Stage],
    /// For each part of each analysis.
    pub(crate) verdicts: Vec<Vec<Option<Withheld>>>,
    /// For each analysis, the verdict on its overlap with an earlier one.
    clashes: Vec<Option<Withheld>>,
    few_missing: Vec<Vec<bool>>,
    few_dropped: bool,
}

#[derive(Clone, Copy)]
struct Stage {
    sets: bool,
    cells: bool,
}

impl Gate {
    pub(crate) fn new(design: &Design, needs: Vec<Needs>, sources: &[Vec<usize>]) -> Self {
        let stages: &[_] = match (design.min_cell, design.allow_overlaps) {
            (1, _) => &[],
            (_, true) => &[Stage { sets: true, cells: true }],
            (_, false) => &[Stage { sets: true, cells: false }, Stage { sets: false, cells: true }],
        };
        let overlaps = (stages.len() == 2).then(|| Overlaps::new(design, &needs, sources));
        let mut sets = Sets::default();
        let outer: Vec<_> = needs.iter().flat_map(outer_sets).collect();
        outer.iter().for_each(|set| _ = sets.insert(set));
        if let Some(overlaps) = &overlaps {
            overlaps.compare(&mut sets);
            let parts = needs.iter().flat_map(|it| &it.parts).map(|part| &part.rows.set);
            for inner in parts.chain(&outer) {
                outer
                    .iter()
                    .filter(|set| set.holds(inner))
                    .for_each(|set| sets.compare(set, inner));
            }
        }
        let verdicts = needs.iter().map(|it| vec![None; it.parts.len()]).collect();
        let few_missing = needs.iter().map(|it| vec![false; it.parts.len()]).collect();
        let clashes = vec![None; needs.len()];
        Self { needs, overlaps, sets, stages, verdicts, clashes, few_missing, few_dropped: false }
    }

    /// Asks for nothing once the verdicts are final.
    pub(crate) fn ask(&self) -> Asking {
        self.stages.first().map(|&stage| self.asking(stage)).unwrap_or_default()
    }

    pub(crate) fn forecast(&self) -> Vec<Load> {
        self.stages.iter().map(|&stage| self.asking(stage).load(0)).collect()
    }

    pub(crate) fn is_passed(&self) -> bool {
        self.stages.is_empty()
    }

    /// The verdict on a whole analysis. Small cells withhold only their own table of a description.
    pub(crate) fn withheld(&self, analysis: usize) -> Option<Withheld> {
        let has_tables = self.needs[analysis].parts.iter().any(|part| part.missing.is_some());
        if has_tables { self.clashes[analysis].clone() } else { self.verdicts[analysis][0].clone() }
    }

    fn asking(&self, stage: Stage) -> Asking {
        let mut asking = Asking::default();
        if stage.sets {
            asking.test(self.sets.clone());
            if self.overlaps.is_some() {
                asking.test(Dropped);
            }
        }
        let parts = self.needs.iter().flat_map(|it| &it.parts).zip(self.verdicts.iter().flatten());
        for (part, _) in parts.filter(|(_, verdict)| verdict.is_none()) {
            if stage.sets {
                asking.test(part.rows.clone());
            }
            if stage.cells {
                let missing = part.missing.iter().filter(|_| self.overlaps.is_some());
                part.cells.iter().chain(missing).for_each(|census| asking.test(census.clone()));
            }
        }
        asking
    }

    pub(crate) fn accept(&mut self, design: &Design, replies: &mut Replies) -> Result<(), Error> {
        let stage = *self.stages.split_off_first().ok_or(Error::WrongQuestion)?;
        if stage.sets {
            self.sets.accept(replies.small()?);
            self.few_dropped = self.overlaps.is_some() && replies.small()?.contains(&true);
        }
        let parts = self.needs.iter().flat_map(|it| &it.parts);
        let outcomes =
            self.verdicts.iter_mut().flatten().zip(self.few_missing.iter_mut().flatten());
        for (part, (outcome, few_missing)) in parts.zip(outcomes).filter(|(_, it)| it.0.is_none()) {
            let (mut groups, mut cells) = (Vec::new(), Vec::new());
            if stage.sets {
                groups = small_cells(design, &part.rows, replies.small()?);
            }
            if stage.cells {
                for census in &part.cells {
                    cells.extend(small_cells(design, census, replies.small()?));
                }
                *few_missing = part.missing.is_some()
                    && self.overlaps.is_some()
                    && replies.small()?.contains(&true);
            }
            // The cells within a small group would describe its few rows.
            *outcome = verdict(design, if groups.is_empty() { cells } else { groups });
        }
        if self.is_passed()
            && let Some(overlaps) = &self.overlaps
        {
            self.clashes = overlaps.withhold(design, &self.sets, &mut self.verdicts);
        }
        // With every part withheld, the last stage would have nothing to ask.
        if self.verdicts.iter().flatten().all(Option::is_some) {
            self.stages = &[];
        }
        Ok(())
    }

    /// The counts of rows that may be opened, given the verdicts so far.
    pub(crate) fn ledger(&self) -> Ledger {
        let hides_missing = |analysis: usize, part: usize| {
            let is_near = |it: &Overlaps| it.groups_are_near(analysis, &self.sets, &self.verdicts);
            self.few_missing[analysis][part] || self.overlaps.as_ref().is_some_and(is_near)
        };
        Ledger::new(&self.needs, &self.verdicts, &self.sets, hides_missing, self.few_dropped)
    }
}
