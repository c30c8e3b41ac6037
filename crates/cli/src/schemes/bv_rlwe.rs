use bv_rlwe::BvRlwe;
use quintet_traits::Result;
use quintet_traits::envelope::Envelope;

use super::Listed;

impl Listed for BvRlwe {
    fn named_sets() -> Vec<(&'static str, Self)> {
        BvRlwe::named_sets()
    }

    fn depth(&self) -> u32 {
        BvRlwe::depth(self)
    }

    fn check_own_kind(&self, envelope: &Envelope) -> Result<()> {
        self.open_total(envelope).map(drop)
    }
}
