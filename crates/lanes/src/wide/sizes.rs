//! What the lanes' keys take together.

use bv_rlwe::prelude::*;
use bv_rlwe::{KeyOptions, Memory, Result, Sizes};

use super::params::Wide;
use super::wire;

impl Wide {
    pub(super) fn planned_keys(&self) -> KeyOptions {
        let options: Vec<_> = self.lanes().sets().iter().map(|set| set.key_options()).collect();
        options.iter().flat_map(KeyOptions::uses).cloned().collect()
    }

    pub(super) fn stored_sizes(&self, options: &KeyOptions) -> Result<Sizes> {
        let lanes =
            self.lanes().sets().iter().map(|set| set.sizes(options)).collect::<Result<Vec<_>>>()?;
        let size = |part: fn(&Sizes) -> u64| wire::size(self.inputs(), lanes.iter().map(part));
        Ok(Sizes::new(
            size(|it| it.secret_key),
            size(|it| it.public_key),
            size(|it| it.evaluation_key),
            size(|it| it.ciphertext),
        ))
    }

    pub(super) fn memory_of(&self, options: &KeyOptions) -> Result<Memory> {
        self.lanes().sets().iter().try_fold(Memory::new(0, 0, 0), |sum, set| {
            let own = set.memory(options)?;
            Ok(Memory::new(
                sum.keys + own.keys,
                sum.cache + own.cache,
                sum.per_thread.max(own.per_thread),
            ))
        })
    }
}
