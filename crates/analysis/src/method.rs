//! What an inquiry needs of each kind of analysis.

use crate::bins::Binning;
use crate::guard::Needs;
use crate::probe::{Asking, Replies};
use crate::{Error, Figures, Load, Withheld};

/// One analysis, as far as it has got. Nothing is asked of it until it has its verdicts.
pub(crate) trait Method: Send + Sync {
    /// The rows that it adds up, and their cells.
    fn needs(&self) -> Needs;
    /// Takes the guards' verdict on each of its parts.
    fn admit(&mut self, verdicts: &[Option<Withheld>]);
    /// Asks for nothing once it is done.
    fn ask(&self, asking: &mut Asking);
    fn accept(&mut self, replies: &mut Replies) -> Result<(), Error>;
    /// The bins that it has yet to count, which the inquiry joins between rounds.
    fn binnings(&mut self) -> Vec<&mut Binning> {
        Vec::new()
    }
    /// `missing` has, for each part, the rows of each group that lack it, if they were opened.
    fn figures(&self, missing: &[Option<Vec<u64>>]) -> Figures;
    /// Sentences for a methods paragraph.
    fn method(&self) -> String;
    /// Sentences on all that it may open.
    fn opens(&self) -> Vec<String>;
    /// The most that it can ask in each round, of this many rows.
    fn forecast(&self, rows: u64) -> Vec<Load>;
}

/// Adds `more` to `rounds`, round by round.
pub(crate) fn share_rounds(mut rounds: Vec<Load>, more: Vec<Load>) -> Vec<Load> {
    rounds.resize(rounds.len().max(more.len()), Load::default());
    rounds.iter_mut().zip(more).for_each(|(round, more)| *round = round.with(more));
    rounds
}
