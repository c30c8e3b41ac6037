//! A prepared matrix times an encrypted vector, beside Lattigo's linear transform.

use std::time::Duration;

use anyhow::{Result, ensure};
use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Ciphertext, Evaluator, Matrix, SecretKey, modulus_limit};
use rand::RngExt;
use serde::Deserialize;
use serde_json::{Value, json};

use super::cases::PLAIN_MODULUS;
use super::{LATTIGO, Turn};
use crate::seeded_rng;
use crate::versus::race::{race, repeat};
use crate::versus::run::Run;

pub(super) const NAME: &str = "matrix_vector/8192";

const DEGREE: usize = 8192;
const ROWS: usize = 64;
const COLUMNS: usize = 784;
const SECURITY_BITS: u32 = 128;
const ROUNDS: usize = 25;
const TURN: Duration = Duration::from_millis(40);

/// Lattigo's lowest level: one prime and one special prime, each as wide as it allows.
const PRIME_BITS: u32 = 60;
const SPECIAL_BITS: u32 = 61;

struct Problem {
    matrix: Vec<Vec<i64>>,
    vector: Vec<i64>,
    expected: Vec<i64>,
}

impl Problem {
    fn random() -> Self {
        let mut rng = seeded_rng();
        let mut row = || Vec::from_iter((0..COLUMNS).map(|_| rng.random_range(0..PLAIN_MODULUS)));
        let (vector, matrix) = (row(), Vec::from_iter((0..ROWS).map(|_| row())));
        let dot = |row: &Vec<i64>| row.iter().zip(&vector).map(|(a, b)| a * b).sum::<i64>();
        let expected = matrix.iter().map(|row| dot(row) % PLAIN_MODULUS).collect();
        Self { matrix, vector, expected }
    }
}

struct Ours {
    secret: SecretKey,
    evaluator: Evaluator,
    matrix: Matrix,
    vector: Ciphertext,
}

impl Ours {
    fn new(problem: &Problem) -> Result<Self> {
        let prepare = |scheme: &BvRlwe| {
            let rows = problem.matrix.iter().map(|row| scheme.encode(row));
            scheme.prepare_matrix(&rows.collect::<bv_rlwe::Result<Vec<_>>>()?)
        };
        let builder = BvRlwe::builder().modulus(PLAIN_MODULUS as u64).slots(DEGREE);
        let scheme = builder.security(SECURITY_BITS).build_for(|rehearsal| {
            let vector = rehearsal.input_like(&rehearsal.scheme().encode(&problem.vector)?)?;
            rehearsal.mul_matrix(&prepare(rehearsal.scheme())?, &vector).map(drop)
        })?;
        ensure!(scheme.ring_degree() == DEGREE, "the planned set is not comparable: {scheme}");
        let mut rng = seeded_rng();
        let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
        let vector = public.encrypt(&scheme.encode(&problem.vector)?, &mut rng)?;
        Ok(Self { secret, evaluator, matrix: prepare(&scheme)?, vector })
    }

    fn time(&self, budget: Duration) -> Result<Turn> {
        let (times, product) =
            repeat(budget, || self.evaluator.mul_matrix(&self.matrix, &self.vector))?;
        Ok(Turn { times, values: self.secret.decrypt(&product)?.values().to_vec() })
    }
}

pub(super) fn compare(run: &mut Run) -> Result<()> {
    #[derive(Deserialize)]
    struct Ready {
        total_bits: f64,
        setting: Value,
    }
    let problem = Problem::random();
    let (ours, mut peer) = (Ours::new(&problem)?, LATTIGO.1.start(LATTIGO.0, run.scratch())?);
    let scheme = ours.evaluator.scheme();
    eprintln!("Quintet: {scheme}, with {} keys", scheme.key_options().uses().count());
    let Ready { total_bits, setting } = peer.ask(&json!({
        "request": "prepare_matrix",
        "degree": DEGREE,
        "plain_modulus": PLAIN_MODULUS,
        "prime_bits": [PRIME_BITS],
        "special_bits": SPECIAL_BITS,
        "a": problem.vector,
        "b": problem.vector,
        "matrix": problem.matrix,
        "expected": problem.expected,
    }))?;
    let limit = f64::from(modulus_limit(DEGREE, SECURITY_BITS));
    ensure!(total_bits <= limit, "Lattigo's modulus of {total_bits:.0} bits rates below ours");
    eprintln!("Lattigo: {total_bits:.0} bits in all, and fastest with {setting}");

    let request = json!({"request": "time_matrix", "seconds": TURN.as_secs_f64()});
    let medians = race(2, ROUNDS, |side| {
        let (name, turn) = if side == 0 {
            ("Quintet", ours.time(TURN)?)
        } else {
            (peer.name(), peer.ask(&request)?)
        };
        ensure!(turn.values == problem.expected, "{name} gave a wrong answer");
        Ok(turn.times)
    })?;
    run.print_row(NAME, 1, medians[0], peer.name(), medians[1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_side_gives_the_expected_answer() {
        let problem = Problem::random();
        let turn = Ours::new(&problem).unwrap().time(Duration::ZERO).unwrap();
        assert_eq!(turn.values, problem.expected);
    }
}
