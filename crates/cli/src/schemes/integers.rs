use quintet_agcd::{Construction, Scheme};
use quintet_traits::Result;
use quintet_traits::envelope::Envelope;
use quintet_traits::prelude::*;

use super::Listed;

impl<C: Construction> Listed for Scheme<C> {
    fn named_sets() -> Vec<(&'static str, Self)> {
        Scheme::named_sets()
    }

    fn depth(&self) -> Option<u32> {
        Scheme::depth(self)
    }

    /// These schemes have none, which the loader of ciphertexts will say.
    fn check_own_kind(&self, envelope: &Envelope) -> Result<()> {
        self.open_ciphertext(envelope).map(drop)
    }
}
