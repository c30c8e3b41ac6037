use quintet_agcd::{Construction, Scheme};
use quintet_traits::Keys;

use super::Listed;

impl<C: Construction> Listed for Scheme<C> {
    fn limit_cache((secret, public, evaluator): Keys<Self>, bytes: u64) -> Keys<Self> {
        (secret, public.with_memory(bytes / 2), evaluator.with_memory(bytes / 2))
    }
}
