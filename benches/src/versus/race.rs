//! Taking turns, so that a change in the machine's speed falls on every side alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

/// Gives each side `rounds` turns, and returns each side's median. `turn` takes a side's number,
/// checks that side's answer, and returns the seconds of each call that it timed.
pub(super) fn race(
    sides: usize,
    rounds: usize,
    mut turn: impl FnMut(usize) -> Result<Vec<f64>>,
) -> Result<Vec<f64>> {
    let mut times = vec![Vec::new(); sides];
    for _ in 0..rounds {
        for (side, times) in times.iter_mut().enumerate() {
            // Each turn counts once: a fast spell fits more calls, and would outvote a slow one.
            times.push(median(turn(side)?)?);
        }
    }
    times.into_iter().map(median).collect()
}

/// Warms `run` up, times it until `budget` is spent, and returns its last output too.
pub(super) fn repeat<T, E>(
    budget: Duration,
    mut run: impl FnMut() -> Result<T, E>,
) -> Result<(Vec<f64>, T), E> {
    run()?;
    let (first, mut times) = (Instant::now(), Vec::new());
    loop {
        let start = Instant::now();
        let output = black_box(run()?);
        times.push(start.elapsed().as_secs_f64());
        if first.elapsed() >= budget {
            return Ok((times, output));
        }
    }
}

/// Like [`repeat`], but a first call that outlasts `budget` is timed, and is the only one.
#[cfg(feature = "gmp")]
pub(super) fn repeat_or_once<T>(
    budget: Duration,
    mut run: impl FnMut() -> Result<T>,
) -> Result<(Vec<f64>, T)> {
    let start = Instant::now();
    let output = black_box(run()?);
    match start.elapsed() {
        elapsed if elapsed >= budget => Ok((vec![elapsed.as_secs_f64()], output)),
        _ => repeat(budget, run),
    }
}

pub(super) fn median(mut times: Vec<f64>) -> Result<f64> {
    ensure!(!times.is_empty(), "a side reported no times");
    times.sort_by(f64::total_cmp);
    Ok(times[(times.len() - 1) / 2].midpoint(times[times.len() / 2]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sides_alternate_and_each_turn_counts_once() {
        let mut turns =
            [vec![1.0; 9], vec![8.0], vec![3.0], vec![2.0], vec![4.0], vec![5.0, 7.0]].into_iter();
        let mut order = Vec::new();
        let medians = race(2, 3, |side| {
            order.push(side);
            Ok(turns.next().unwrap())
        });
        assert_eq!(medians.unwrap(), [3.0, 6.0]);
        assert_eq!(order, [0, 1, 0, 1, 0, 1]);
    }

    #[test]
    fn a_side_without_times_is_an_error() {
        assert!(race(1, 1, |_| Ok(Vec::new())).is_err());
    }
}
