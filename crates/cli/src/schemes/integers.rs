use quintet_agcd::{Construction, Scheme};
use quintet_traits::envelope::Envelope;
use quintet_traits::prelude::*;
use quintet_traits::{Keys, Result};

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

    fn limit_cache((secret, public, evaluator): Keys<Self>, bytes: u64) -> Keys<Self> {
        (secret, public.with_memory(bytes / 2), evaluator.with_memory(bytes / 2))
    }
}
