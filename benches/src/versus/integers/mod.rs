//! The schemes over the integers, beside their papers' algorithms on GMP.

mod aes_round;
mod baseline;
pub(super) mod batch_dghv;
pub(super) mod dghv;
pub(super) mod leveled_integer;
mod one_pass;

use std::time::Duration;

use anyhow::{Result, ensure};
use rayon::ThreadPoolBuilder;

use super::race::{race, repeat_or_once};
use super::run::Run;

const BASELINE: &str = "baseline";
const ONE_THREAD: &str = "Quintet on one thread";

/// One side of a case: it runs a turn, checks the answer, and gives the seconds of each call.
type Side<'a> = Box<dyn FnMut() -> Result<Vec<f64>> + 'a>;

/// A side that times `call` on a pool of `threads`, and holds its last output against `is_right`.
fn side<'a, T: Send>(
    threads: usize,
    mut call: impl FnMut() -> Result<T> + Send + 'a,
    mut is_right: impl FnMut(T) -> Result<bool> + 'a,
) -> Side<'a> {
    const TURN: Duration = Duration::from_millis(150);
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    Box::new(move || {
        let pool = pool.as_ref().map_err(|error| anyhow::anyhow!("{error}"))?;
        let (times, output) = pool.install(|| repeat_or_once(TURN, &mut call))?;
        ensure!(is_right(output)?, "a side gave a wrong answer");
        Ok(times)
    })
}

/// A case: its name, its rounds, our threads and the peer's name.
struct Case<'a>(&'a str, usize, usize, &'a str);

impl Case<'_> {
    /// Races ours against the peer's and prints the row, if the case is selected.
    fn run(self, run: &mut Run, set: &str, mut sides: [Side<'_>; 2]) -> Result<()> {
        let Self(operation, rounds, threads, peer) = self;
        let name = format!("{operation}/{set}");
        if !run.selects(&name) {
            return Ok(());
        }
        let medians =
            race(2, rounds, |side| sides[side]()).map_err(|error| error.context(name.clone()))?;
        run.print_row(&name, threads, medians[0], peer, medians[1])
    }
}

/// Whether any of these operations is selected at `set`, so that its keys are worth making.
fn any_selected(run: &mut Run, operations: &[&str], set: &str) -> bool {
    operations.iter().filter(|operation| run.selects(&format!("{operation}/{set}"))).count() > 0
}
