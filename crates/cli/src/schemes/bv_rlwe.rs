use bv_rlwe::BvRlwe;
use quintet_traits::envelope::Envelope;
use quintet_traits::{Error, Result};

use super::Listed;

impl Listed for BvRlwe {
    fn check_own_kind(&self, envelope: &Envelope) -> Result<()> {
        match self.open_reply(envelope) {
            Err(Error::WrongObject { .. }) => self.open_total(envelope).map(drop),
            outcome => outcome.map(drop),
        }
    }
}
