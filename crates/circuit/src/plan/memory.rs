//! What planning and running take in memory.

use quintet_traits::prelude::*;

use super::{Plan, Schedule};
use crate::Result;
use crate::gate::{Gate, Wire};

/// A gate in the circuit, the rehearsal, the schedule and the run, beside its bound and its sum.
const GATE_BYTES: u64 = 512;

/// The allocator's share of large values, as a divisor.
const SLACK: u64 = 8;

/// An estimate, meant to err upwards, of the most bytes that a plan keeps resident.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunMemory {
    /// Planning, the keys and their tables, live ciphertexts and the threads' working space.
    pub needed: u64,
    /// What newly made keys keep besides, [only for speed](quintet_traits::Memory::cache).
    pub cache: u64,
}

impl<S: HomomorphicScheme> Plan<S> {
    /// What it takes to plan, make keys, encrypt and run, on the caller's rayon pool.
    pub fn memory(&self) -> Result<RunMemory> {
        let memory = self.scheme.memory(&self.key_options())?;
        // The caller works too.
        let working = memory.per_thread.saturating_mul(rayon::current_num_threads() as u64 + 1);
        let large = memory.keys.saturating_add(working).saturating_add(self.live_bytes);
        let needed = large.saturating_add(large / SLACK).saturating_add(self.planning_bytes);
        Ok(RunMemory { needed, cache: memory.cache })
    }
}

/// The rehearsal of so many gates, whose sums have so many terms in all.
pub(super) fn planning_bytes<Bound>(gates: usize, terms: usize) -> u64 {
    gates as u64 * (GATE_BYTES + 2 * size_of::<Bound>() as u64) + (terms * size_of::<Wire>()) as u64
}

/// The most that a run's ciphertexts take, given what each wire's takes.
///
/// Inputs count to the end: one thread makes them, and the allocator gives their room to no other.
pub(super) fn live_bytes(
    gates: &[Gate],
    results: &[Wire],
    schedule: &Schedule,
    bytes: &[u64],
) -> u64 {
    let is_input = |wire: &&Wire| gates[**wire as usize] == Gate::Input;
    let size = |wire: &Wire| u128::from(bytes[*wire as usize]);
    let inputs = gates.iter().zip(bytes).filter(|(gate, _)| **gate == Gate::Input);
    let mut alive: u128 = inputs.map(|(_, &bytes)| u128::from(bytes)).sum();
    let mut most = alive;
    for wave in &schedule.waves {
        alive += wave.gates.iter().map(size).sum::<u128>();
        most = most.max(alive);
        alive -= wave.finished.iter().filter(|it| !is_input(it)).map(size).sum::<u128>();
    }
    // The outputs are copies.
    (most + results.iter().map(size).sum::<u128>()).try_into().unwrap_or(u64::MAX)
}
