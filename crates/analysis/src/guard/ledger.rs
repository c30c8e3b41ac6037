//! The counts of rows read, used and lost. No analysis is withheld for their sake: one that is
//! small, or that differs by a small cell from another that is opened, is left out.

use std::collections::HashMap;

use super::cells::Needs;
use super::sets::{Dropped, Sets};
use crate::probe::{Asking, Census, Replies, RowSet};
use crate::{Design, Error, Loss, Withheld};

/// An analysis's rows: those it uses, those that meet its condition, and all.
pub(super) fn outer_sets(needs: &Needs) -> [RowSet; 3] {
    [needs.used.clone(), RowSet::new(needs.used.condition, []), RowSet::default()]
}

#[derive(Default)]
pub(crate) struct Ledger {
    chains: Vec<[RowSet; 3]>,
    asked: Vec<RowSet>,
    asked_missing: Vec<Vec<Option<Census>>>,
    asks_dropped: bool,
    is_done: bool,
    sizes: HashMap<RowSet, u64>,
    /// For each part of each analysis, the rows of each group that lack its variable.
    pub(crate) missing: Vec<Vec<Option<Vec<u64>>>>,
    pub(crate) dropped: Option<u64>,
}

impl Ledger {
    pub(super) fn new(
        needs: &[Needs],
        verdicts: &[Vec<Option<Withheld>>],
        sets: &Sets,
        hides_missing: impl Fn(usize, usize) -> bool,
        few_dropped: bool,
    ) -> Self {
        let mut ledger = Self { chains: needs.iter().map(outer_sets).collect(), ..Self::default() };
        let (mut opened, mut shown) = (Vec::new(), Vec::new());
        for (at, (needs, verdicts)) in needs.iter().zip(verdicts).enumerate() {
            let parts = || needs.parts.iter().zip(verdicts).enumerate();
            opened.extend(parts().filter(|(_, it)| it.1.is_none()).map(|(_, it)| &it.0.rows.set));
            shown.extend(verdicts.iter().any(Option::is_none).then_some(&ledger.chains[at]));
            let missing = parts().map(|(place, (part, verdict))| {
                part.missing.clone().filter(|_| verdict.is_none() && !hides_missing(at, place))
            });
            ledger.asked_missing.push(missing.collect());
            ledger.missing.push(vec![None; verdicts.len()]);
        }
        for set in (0..3).flat_map(|link| shown.iter().map(move |chain| &chain[link])) {
            let is_safe = !sets.is_small(set) && !opened.iter().any(|it| sets.are_near(set, it));
            if (is_safe || opened.contains(&set)) && !ledger.asked.contains(set) {
                opened.push(set);
                ledger.asked.push(set.clone());
            }
        }
        ledger.asks_dropped = !shown.is_empty() && !few_dropped;
        ledger
    }

    pub(crate) fn ask(&self) -> Asking {
        let mut asking = Asking::default();
        if !self.is_done {
            let sizes = self.asked.iter().map(|set| Census {
                set: set.clone(),
                axes: Vec::new(),
                filters: Vec::new(),
            });
            let missing = self.asked_missing.iter().flatten().flatten().cloned();
            sizes.chain(missing).for_each(|census| asking.open(census));
            if self.asks_dropped {
                asking.open(Dropped);
            }
        }
        asking
    }

    pub(crate) fn accept(&mut self, design: &Design, replies: &mut Replies) -> Result<(), Error> {
        if std::mem::replace(&mut self.is_done, true) {
            return Ok(());
        }
        for set in &self.asked {
            self.sizes.insert(set.clone(), replies.counts()?[0]);
        }
        for (asked, missing) in
            self.asked_missing.iter().flatten().zip(self.missing.iter_mut().flatten())
        {
            *missing = asked.as_ref().map(|_| replies.counts()).transpose()?;
        }
        self.dropped = self.asks_dropped.then(|| replies.counts().map(|it| it[0])).transpose()?;
        match self.sizes.values().any(|&rows| rows > design.max_rows) {
            true => Err(Error::TooManyRows { max_rows: design.max_rows }),
            false => Ok(()),
        }
    }

    pub(crate) fn all_rows(&self) -> Option<u64> {
        self.sizes.get(&RowSet::default()).copied()
    }

    /// The rows that an analysis used, and those that it lost.
    pub(crate) fn account(&self, design: &Design, analysis: usize) -> (Option<u64>, Vec<Loss>) {
        let [used, met, all] = &self.chains[analysis];
        let size = |set| self.sizes.get(set).copied();
        let loss = |outer, inner, reason| {
            let rows =
                size(outer).zip(size(inner)).and_then(|(outer, inner)| outer.checked_sub(inner));
            (outer != inner && rows != Some(0)).then_some(Loss { reason, rows })
        };
        let unmet = used
            .condition
            .and_then(|it| loss(all, met, format!("do not meet {}", design.name(it))));
        let lacking = loss(met, used, format!("lack {}", design.list(&used.present, "or")));
        (size(used), unmet.into_iter().chain(lacking).collect())
    }
}
