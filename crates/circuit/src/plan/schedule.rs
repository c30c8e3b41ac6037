//! The order of a run: waves of independent gates, and when each value can go.

use crate::gate::{Gate, Wire};

/// Gates move only within a stretch of this many. Running every gate as early as it can would
/// keep values alive that are needed only much later, and memory would grow with the circuit's length.
const STRETCH: usize = 2048;

/// Gates that do not depend on each other: all recrypts, or none.
pub(super) struct Wave {
    pub(super) gates: Vec<Wire>,
    /// The values that nothing needs afterwards.
    pub(super) finished: Vec<Wire>,
}

pub(super) struct Schedule {
    pub(super) waves: Vec<Wave>,
    pub(super) width: usize,
}

impl Schedule {
    pub(super) fn new(gates: &[Gate], results: &[Wire]) -> Self {
        // A gate's stretch, the recrypts before it there, and its place since the last of those.
        // Recrypts wait for each other that way, and so share their pass over the key.
        let mut turns: Vec<(usize, usize, usize)> = Vec::with_capacity(gates.len());
        for (index, gate) in gates.iter().enumerate() {
            let start = (index / STRETCH, 0, 0);
            let (stretch, recrypts, place) =
                gate.operands().map(|wire| turns[wire as usize]).fold(start, Ord::max);
            turns.push(match gate {
                Gate::Input => (0, 0, 0),
                Gate::Recrypt(_) => (stretch, recrypts + 1, 0),
                _ => (stretch, recrypts, place + 1),
            });
        }
        let is_computed = |&wire: &Wire| gates[wire as usize] != Gate::Input;
        let mut order: Vec<_> = (0..gates.len() as Wire).filter(is_computed).collect();
        order.sort_by_key(|&wire| turns[wire as usize]);

        let mut uses = vec![0u32; gates.len()];
        gates
            .iter()
            .flat_map(Gate::operands)
            .chain(results.iter().copied())
            .for_each(|wire| uses[wire as usize] += 1);
        let mut alive = gates.len() - order.len();
        let mut width = alive;
        let wave = |wave: &[Wire]| {
            let mut is_last_use = |&wire: &Wire| {
                uses[wire as usize] -= 1;
                uses[wire as usize] == 0
            };
            let finished: Vec<_> = wave
                .iter()
                .flat_map(|&wire| gates[wire as usize].operands())
                .filter(&mut is_last_use)
                .collect();
            width = width.max(alive + wave.len());
            alive = alive + wave.len() - finished.len();
            Wave { gates: wave.into(), finished }
        };
        let waves =
            order.chunk_by(|&a, &b| turns[a as usize] == turns[b as usize]).map(wave).collect();
        Self { waves, width }
    }
}
