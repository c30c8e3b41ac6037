//! What the fuzz targets do with an input, and the valid inputs that they start from.

mod bristol;
mod committee;
mod folder;
mod input;
mod parts;
mod pasta;
mod plan;
mod schemes;
mod stats;
mod target;

pub use parts::mutate;
pub use target::{Runner, Target};

/// Every target, under the name of its binary.
pub mod targets {
    pub use crate::bristol::bristol;
    pub use crate::committee::committee;
    pub use crate::folder::folder;
    pub use crate::pasta::pasta;
    pub use crate::plan::plan;
    pub use crate::schemes::targets::*;
    pub use crate::stats::{model, schema, stats_files, stats_shares, table};
}

/// Makes a binary into the fuzzer for one of the [`targets`].
#[macro_export]
macro_rules! fuzz {
    ($target:ident) => {
        static RUNNER: std::sync::LazyLock<$crate::Runner> =
            std::sync::LazyLock::new(|| $crate::Runner::new($crate::targets::$target));

        libfuzzer_sys::fuzz_target!(
            init: std::sync::LazyLock::force(&RUNNER),
            |input: &[u8]| -> libfuzzer_sys::Corpus {
                use libfuzzer_sys::Corpus::{Keep, Reject};
                if RUNNER.run(input) { Keep } else { Reject }
            }
        );
        libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
            $crate::mutate(buffer, size, most, seed, libfuzzer_sys::fuzzer_mutate)
        });
    };
}
