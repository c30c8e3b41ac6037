//! Pools the sites' answers under a key that all parties share. It knows nothing of files.

mod cells;
mod round;
#[cfg(test)]
mod tests;
mod totals;

use bv_rlwe::committee::Committee;
use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Evaluator, Operand, Result};
use quintet_analysis::{Load, Outlook};
use quintet_holders::KeyMaking;

use self::cells::Cells;
pub(crate) use self::round::{Blamed, Round};
use self::totals::Totals;

/// The parameter sets of one study. They suit any number of sites up to that of the parties, since
/// keys are begun before it is known who has a table.
#[derive(Debug)]
pub(crate) struct Pool {
    totals: Totals,
    cells: Option<Cells>,
    pub(crate) making: KeyMaking,
}

/// The sum of the sites' uploads, under the bound that was planned: that of one from every party.
fn sum<V: Operand>(evaluator: &Evaluator<V>, uploads: &[&V]) -> Result<V> {
    let scheme = evaluator.scheme();
    // One more than the parties, so that the rounding of the bounds' own sums cannot pass it.
    let most = scheme.committee().map_or(0, Committee::holders) as u64 + 1;
    let planned = scheme.rehearsal().sum_of_copies(uploads[0].bound(), most)?;
    let total =
        uploads[1..].iter().try_fold(uploads[0].clone(), |sum, it| evaluator.add(&sum, it))?;
    evaluator.loosen(&total, &planned)
}

impl Pool {
    /// `outlook` is that of the study with a table at every party.
    pub(crate) fn plan(outlook: &Outlook, min_cell: u32, parties: usize) -> Result<Self> {
        let committee = Committee::new(parties, parties)?;
        let (totals, cells) = rayon::join(
            || Totals::plan(outlook, committee),
            || Cells::plan(outlook, min_cell, committee),
        );
        let (totals, cells) = (totals?, cells?);
        let sets = totals.sets().iter().chain(cells.iter().map(|it| &it.set));
        let making = KeyMaking::new(sets.map(|set| (set.clone(), set.key_options())))?;
        Ok(Self { totals, cells, making })
    }

    /// The lanes: those of the totals, and then that of the cells.
    fn sets(&self) -> impl Iterator<Item = &BvRlwe> {
        self.totals.sets().iter().chain(self.cells.iter().map(|it| &it.set))
    }

    /// The rating of the weakest lane.
    pub(crate) fn security_bits(&self) -> u32 {
        self.sets().map(|set| set.security().bits() as u32).min().unwrap_or(0)
    }

    /// The most bytes of a site's upload, and of a party's release, in a round of this size.
    pub(crate) fn most_bytes(&self, load: Load, sites: usize) -> Result<[u64; 2]> {
        let tests = self.cells.iter().map(|it| (it.pack(load.cells, sites).count(), 2));
        let sums = self.totals.most_packed(load.totals, load.bits, load.widest);
        let mut bytes = [0, 0];
        for (set, (count, inputs)) in
            self.sets().zip(sums.into_iter().map(|it| (it, 1)).chain(tests))
        {
            let rehearsal = set.rehearsal();
            let fresh = rehearsal.input();
            bytes[0] += count as u64 * inputs * set.ciphertext_size(&fresh)?;
            bytes[1] += count as u64 * rehearsal.share_size(&fresh, 1)?;
        }
        Ok(bytes)
    }
}
