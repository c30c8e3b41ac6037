//! Running a plan on ciphertexts.

use quintet_traits::Error;
use quintet_traits::prelude::*;
use quintet_traits::rand_core::CryptoRng;
use rayon::prelude::*;

use super::Plan;
use crate::Result;
use crate::gate::{Gate, Wire};

impl<S: HomomorphicScheme> Plan<S> {
    /// Computes the output wires from the input wires, on the caller's rayon pool.
    ///
    /// Values are dropped after their last use, so [memory](Self::memory) follows the circuit's width. The
    /// scheme checks every step again: inputs noisier than planned may be refused, but never misread.
    /// Every input must hold the same number of instances.
    pub fn run(
        &self,
        evaluator: &S::Evaluator,
        inputs: Vec<S::Ciphertext>,
    ) -> Result<Vec<S::Ciphertext>> {
        self.run_with_progress(evaluator, inputs, |_, _| ())
    }

    /// [Runs](Self::run), and calls `report` with the gates done and their total after each wave of them.
    pub fn run_with_progress(
        &self,
        evaluator: &S::Evaluator,
        inputs: Vec<S::Ciphertext>,
        mut report: impl FnMut(u64, u64),
    ) -> Result<Vec<S::Ciphertext>> {
        Error::check_parameters(self.scheme.id(), evaluator.scheme().id())?;
        self.circuit.check_input_wires(&inputs)?;
        let (total, mut done) = ((self.gates.len() - inputs.len()) as u64, 0);
        let mut inputs = inputs.into_iter().map(Box::new);
        let mut values: Vec<_> =
            self.gates.iter().map(|gate| (*gate == Gate::Input).then(|| inputs.next())?).collect();
        for wave in &self.schedule.waves {
            let value = |wire: Wire| {
                values[wire as usize].as_deref().expect("the schedule keeps what is needed")
            };
            let gates = wave.gates.par_iter().map(|&wire| &self.gates[wire as usize]);
            let results = match (&self.gates[wave.gates[0] as usize], evaluator.as_recrypt()) {
                (Gate::Recrypt(_), Some(recrypter)) => recrypter.recrypt_all(
                    &gates.flat_map_iter(Gate::operands).map(value).collect::<Vec<_>>(),
                )?,
                _ => gates
                    .map(|gate| gate.apply(evaluator, value))
                    .collect::<quintet_traits::Result<_>>()?,
            };
            wave.gates
                .iter()
                .zip(results)
                .for_each(|(&wire, result)| values[wire as usize] = Some(result.into()));
            wave.finished.iter().for_each(|&wire| values[wire as usize] = None);
            done += wave.gates.len() as u64;
            report(done, total);
        }
        let outputs = self.results.par_iter().filter_map(|&wire| values[wire as usize].as_deref());
        let finish = |output: &S::Ciphertext| match self.shrinks {
            true => Ok(evaluator.shrink(output)?),
            false => Ok(output.clone()),
        };
        outputs.map(finish).collect()
    }

    /// Hides from the key holder how the outputs of a run were computed, and then shrinks them.
    ///
    /// [`Planner::rerandomize`](crate::Planner::rerandomize) leaves the room that this takes.
    pub fn rerandomize(
        &self,
        evaluator: &S::Evaluator,
        outputs: &[S::Ciphertext],
        rng: &mut impl CryptoRng,
    ) -> Result<Vec<S::Ciphertext>> {
        if self.shrinks {
            let reason =
                "this plan spends its outputs' budget; ask `Planner::rerandomize` for room";
            return Err(Error::Unsupported { operation: "re-randomising", reason }.into());
        }
        let finish = |output| Ok(evaluator.shrink(&rerandomized(evaluator, output, rng)?)?);
        outputs.iter().map(finish).collect()
    }
}

/// Runs on a ciphertext or on its bound.
pub(super) fn rerandomized<E: Evaluate>(
    evaluator: &E,
    value: &E::Value,
    rng: &mut dyn CryptoRng,
) -> Result<E::Value> {
    let reason = "this parameter set lacks it";
    let lacks = Error::Unsupported { operation: "re-randomising", reason };
    Ok(evaluator.as_rerandomize().ok_or(lacks)?.rerandomize(value, rng)?)
}
