//! Recrypting a full ciphertext, beside Fheanor's thin bootstrapping.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use bv_rlwe::prelude::*;
use bv_rlwe::{KeyOptions, KeyUse};
use serde::Deserialize;
use serde_json::json;

use super::cases::{Operands, PLAIN_MODULUS};
use super::fheanor;
use super::ours::{Ours, named_set};
use crate::versus::race::race;
use crate::versus::run::Run;

pub(super) const NAME: &str = "recrypt";

const DEGREE: usize = 32768;
const ROUNDS: usize = 3;

/// One recrypt, and the measured budget of its result.
#[derive(Deserialize)]
struct Turn {
    seconds: f64,
    values: Vec<i64>,
    budget_bits: f64,
}

pub(super) fn compare(run: &mut Run) -> Result<()> {
    let operands = Operands::random(DEGREE);
    let mut peer = fheanor::start(&operands.a, run.scratch())?;
    let options = KeyOptions::none().with(KeyUse::Multiply).with(KeyUse::Recrypt);
    let mut ours = Ours::under(named_set(DEGREE)?, &options, &operands)?;
    let depth = ours.scheme.depth_between_recrypts().context("our set cannot recrypt")?;
    eprintln!("Quintet: {}", ours.scheme);

    let sides = [("Quintet", depth), (peer.name(), fheanor::SQUARINGS)];
    let (mut expected, mut budgets) = ([operands.a.clone(), operands.a.clone()], [0.0; 2]);
    let mut turn = |side: usize| {
        let ((name, squarings), expected) = (sides[side], &mut expected[side]);
        // Squaring alone would soon leave only 0 and 1.
        for value in expected.iter_mut() {
            *value = (0..squarings).fold(*value, |x, _| (x * x + 3) % PLAIN_MODULUS);
        }
        let turn = if side == 0 {
            our_turn(&mut ours, squarings)?
        } else {
            peer.ask(&json!({"request": "time", "squarings": squarings}))?
        };
        ensure!(turn.values == *expected, "{name} gave a wrong answer");
        budgets[side] = turn.budget_bits;
        Ok(vec![turn.seconds])
    };
    // The first turn builds our tables, and starts from a fresh encryption.
    race(sides.len(), 1, &mut turn)?;
    let medians = race(sides.len(), ROUNDS, turn)?;
    for ((name, squarings), budget) in sides.into_iter().zip(budgets) {
        eprintln!(
            "{name}: {budget:.0} bits of measured budget left; squarings between recrypts: {squarings}"
        );
    }
    run.print_row(NAME, 1, medians[0], peer.name(), medians[1])
}

fn our_turn(ours: &mut Ours, squarings: u32) -> Result<Turn> {
    let Ours { secret, evaluator, x, .. } = ours;
    for _ in 0..squarings {
        *x = evaluator.add_constant(&evaluator.mul(x, x)?, 3)?;
    }
    let start = Instant::now();
    *x = evaluator.recrypt(x)?;
    Ok(Turn {
        seconds: start.elapsed().as_secs_f64(),
        values: secret.decrypt(x)?.values().to_vec(),
        budget_bits: x.budget_bits() + x.noise_bits() - secret.measure_noise_bits(x)?,
    })
}
