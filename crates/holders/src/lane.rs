//! One lane's part of the exchange, as far as a holder has come.

use bv_rlwe::committee::{Ceremony, Commitment, Dealer, FirstShare, Pieces};
use quintet_folder::State;
use rayon::prelude::*;

use crate::error::Result;

#[derive(Debug)]
pub(crate) struct Lane {
    pub(crate) ceremony: Ceremony,
    /// Present only in a run that has a message to send.
    pub(crate) dealer: Option<Dealer>,
    /// These three have one entry for each dealer.
    pub(crate) commitments: Vec<Commitment>,
    pub(crate) first_shares: Vec<FirstShare>,
    pub(crate) pieces: Vec<Pieces>,
}

impl Lane {
    pub(crate) fn new(ceremony: Ceremony) -> Self {
        let (commitments, first_shares, pieces) = Default::default();
        Self { ceremony, dealer: None, commitments, first_shares, pieces }
    }

    /// Draws this party's secrets from its seed, so they are the same on every run.
    fn deal(&mut self, state: &State, lane: usize) -> Result<()> {
        if self.dealer.is_none() {
            let rng = &mut state.rng(&format!("dealer of lane {lane}"))?;
            self.dealer = Some(self.ceremony.dealer(state.index(), rng)?);
        }
        Ok(())
    }
}

pub(crate) fn ceremonies(lanes: &[Lane]) -> impl Iterator<Item = &Ceremony> {
    lanes.iter().map(|lane| &lane.ceremony)
}

pub(crate) fn dealers(lanes: &[Lane]) -> impl Iterator<Item = &Dealer> {
    lanes.iter().filter_map(|lane| lane.dealer.as_ref())
}

pub(crate) fn deal(lanes: &mut [Lane], state: &State) -> Result<()> {
    lanes.par_iter_mut().enumerate().try_for_each(|(index, lane)| lane.deal(state, index))
}
