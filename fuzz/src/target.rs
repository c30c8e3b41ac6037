//! What a target is, and how one is run.

use std::fmt::Display;
use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering};

/// Something to fuzz. It reports a finding by panicking.
pub trait Target: Send + Sync {
    /// Inputs that [`run`](Self::run) accepts.
    fn seeds(&self) -> Vec<Vec<u8>>;

    /// Says whether the product accepted the input, and so went on to compute with it.
    fn run(&self, input: &[u8]) -> bool;
}

/// Several targets in one. An input's first byte picks among them.
pub(crate) struct OneOf(pub(crate) Vec<Box<dyn Target>>);

impl Target for OneOf {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let prefixed = |(target, index): (&dyn Target, u8)| {
            target.seeds().into_iter().map(move |seed| [&[index], &seed[..]].concat())
        };
        self.0.iter().map(AsRef::as_ref).zip(0..).flat_map(prefixed).collect()
    }

    fn run(&self, input: &[u8]) -> bool {
        let run = |(&index, rest)| self.0[usize::from(index) % self.0.len()].run(rest);
        input.split_first().is_some_and(run)
    }
}

/// Runs a target, and prints now and then how many inputs were accepted. A fuzzer that is stuck at
/// a checksum shows there.
pub struct Runner {
    target: Box<dyn Target>,
    /// Left alone, a corpus fills with ways to be refused, and few of its mutants get any further.
    keeps_refused: bool,
    inputs: AtomicU64,
    accepted: AtomicU64,
}

impl Runner {
    /// Keeps all work on this thread, so that an input's coverage is the same each time.
    pub fn new(target: fn() -> Box<dyn Target>) -> Self {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
        pool.build_global().expect("nothing has used rayon yet");
        let keeps_refused = std::env::var_os("QUINTET_FUZZ_ACCEPTED_ONLY").is_none();
        Self { target: target(), keeps_refused, inputs: 0.into(), accepted: 0.into() }
    }

    /// Runs one input, and says whether it may join the corpus.
    pub fn run(&self, input: &[u8]) -> bool {
        let is_accepted = self.target.run(input);
        self.accepted.fetch_add(is_accepted.into(), Ordering::Relaxed);
        let inputs = self.inputs.fetch_add(1, Ordering::Relaxed) + 1;
        if inputs.is_power_of_two() {
            eprintln!("accepted {} of {inputs} inputs", self.accepted.load(Ordering::Relaxed));
        }
        is_accepted || self.keeps_refused
    }
}

/// Formats `value`, which can panic or run away like anything else.
pub(crate) fn show(value: impl Display) {
    black_box(value.to_string());
}

/// For a step that may be refused, with a message that can be shown.
pub(crate) fn allowed<T>(outcome: Result<T, impl Display>) -> Option<T> {
    black_box(outcome).map_err(show).ok()
}
