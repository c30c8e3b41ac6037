//! Three holders make a key and decrypt a product, beside Lattigo's multiparty BGV.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bv_rlwe::committee::{Ceremony, Committee, Dealer, KeyShare};
use bv_rlwe::prelude::*;
use bv_rlwe::rand_core::CryptoRng;
use bv_rlwe::{BvRlwe, Ciphertext, Evaluator, Operand, Plaintext, modulus_limit};
use rand::RngExt;
use serde::Deserialize;
use serde_json::{Value, json};

use super::cases::{Operands, PLAIN_MODULUS, product};
use super::{LATTIGO, Turn};
use crate::seeded_rng;
use crate::versus::race::{race, repeat};
use crate::versus::run::Run;

const KEYGEN: &str = "keygen";
const CASES: [&str; 2] = [KEYGEN, "decrypt"];

const HOLDERS: usize = 3;
const DEGREE: usize = 8192;
const SECURITY_BITS: u32 = 128;
const FLOOD_BITS: u32 = 40 + DEGREE.ilog2();
const ROUNDS: usize = 25;
const TURN: Duration = Duration::from_millis(100);

fn released_product<V: Operand>(evaluator: &Evaluator<V>, x: &V, y: &V) -> bv_rlwe::Result<V> {
    evaluator.for_release(&evaluator.mul(x, y)?, DEGREE as u64)
}

fn plan() -> Result<BvRlwe> {
    let builder = BvRlwe::builder().modulus(PLAIN_MODULUS as u64).slots(DEGREE);
    let builder = builder.security(SECURITY_BITS).committee(Committee::new(HOLDERS, HOLDERS)?);
    let scheme =
        builder.build_for(|it| released_product(it, &it.input(), &it.input()).map(drop))?;
    ensure!(scheme.ring_degree() == DEGREE, "the planned set is not comparable: {scheme}");
    Ok(scheme)
}

/// Each holder does all its own work, and ends with its share and its own copy of the keys.
fn make_keys(scheme: &BvRlwe, rng: &mut impl CryptoRng) -> Result<Vec<(KeyShare, Evaluator)>> {
    let (nonce, options) = (rng.random(), scheme.key_options());
    let begin = |holder| {
        let ceremony = Ceremony::new(scheme, &options, &nonce)?;
        Ok((ceremony.dealer(holder, rng)?, ceremony))
    };
    let (dealers, ceremonies): (Vec<_>, Vec<_>) = (0..HOLDERS).map(begin).collect::<Result<_>>()?;
    let commitments: Vec<_> = dealers.iter().map(Dealer::commitment).collect();
    let first = dealers.iter().map(|it| it.first_share(&commitments).cloned());
    let first = first.collect::<bv_rlwe::Result<Vec<_>>>()?;
    let joints = ceremonies.iter().map(|it| it.join(&commitments, &first));
    let joints = joints.collect::<bv_rlwe::Result<Vec<_>>>()?;
    let second =
        dealers.iter().zip(&joints).filter_map(|(it, joint)| it.second_share(joint).transpose());
    let second = second.collect::<bv_rlwe::Result<Vec<_>>>()?;
    let mut keys = Vec::new();
    for (holder, (ceremony, joint)) in ceremonies.iter().zip(joints).enumerate() {
        let evaluator = joint.finish(&second)?;
        let dealt = dealers.iter().map(|it| it.pieces_for(holder));
        let dealt = dealt.collect::<bv_rlwe::Result<Vec<_>>>()?;
        keys.push((
            ceremony.key_share(holder, evaluator.public_key(), &commitments, &dealt)?,
            evaluator,
        ));
    }
    Ok(keys)
}

fn decrypt(keys: &[(KeyShare, Evaluator)], result: &Ciphertext) -> bv_rlwe::Result<Plaintext> {
    let shares = keys.iter().map(|(key, _)| key.share(result, result.bound(), DEGREE as u64));
    result.decrypt_with(&shares.collect::<bv_rlwe::Result<Vec<_>>>()?)
}

fn time(scheme: &BvRlwe, case: &str, operands: &Operands, budget: Duration) -> Result<Turn> {
    let rng = &mut seeded_rng();
    let only_if = |is_timed| if is_timed { budget } else { Duration::ZERO };
    let (making, keys) = repeat(only_if(case == KEYGEN), || make_keys(scheme, rng))?;
    let mut encrypt = |values| keys[0].1.public_key().encrypt(&scheme.encode(values)?, rng);
    let result = released_product(&keys[1].1, &encrypt(&operands.a)?, &encrypt(&operands.b)?)?;
    let (opening, plain) = repeat(only_if(case != KEYGEN), || decrypt(&keys, &result))?;
    Ok(Turn {
        times: if case == KEYGEN { making } else { opening },
        values: plain.values().to_vec(),
    })
}

pub(in crate::versus) fn compare(run: &mut Run) -> Result<()> {
    let cases: Vec<_> = CASES.into_iter().filter(|case| run.selects(case)).collect();
    let scheme = plan()?;
    eprintln!("Quintet: {scheme}");
    cases.into_iter().try_for_each(|case| compare_case(run, &scheme, case).context(case))
}

fn compare_case(run: &mut Run, scheme: &BvRlwe, case: &str) -> Result<()> {
    #[derive(Deserialize)]
    struct Ready {
        total_bits: f64,
        setting: Value,
    }
    let (operands, limit) = (Operands::random(DEGREE), modulus_limit(DEGREE, SECURITY_BITS));
    let expected = product(&operands.a, &operands.b);
    let mut peer = LATTIGO.1.start(LATTIGO.0, run.scratch())?;
    let Ready { total_bits, setting } = peer.ask(&json!({
        "request": "prepare_committee",
        "operation": case,
        "degree": DEGREE,
        "plain_modulus": PLAIN_MODULUS,
        "limit_bits": limit,
        "flood_bits": FLOOD_BITS,
        "holders": HOLDERS,
        "a": operands.a,
        "b": operands.b,
        "expected": expected,
    }))?;
    ensure!(
        total_bits <= f64::from(limit),
        "Lattigo's modulus of {total_bits:.0} bits rates below ours"
    );
    eprintln!("Lattigo: {total_bits:.0} bits in all, and fastest at {case} with {setting}");

    let request =
        json!({"request": "time_committee", "operation": case, "seconds": TURN.as_secs_f64()});
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let medians = race(2, ROUNDS, |side| {
        let (name, turn) = match side {
            0 => ("Quintet", pool.install(|| time(scheme, case, &operands, TURN))?),
            _ => (peer.name(), peer.ask(&request)?),
        };
        ensure!(turn.values == expected, "{name} gave a wrong answer");
        Ok(turn.times)
    })?;
    run.print_row(case, 1, medians[0], peer.name(), medians[1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_side_gives_the_expected_answer() {
        let operands = Operands::random(DEGREE);
        let turn = time(&plan().unwrap(), KEYGEN, &operands, Duration::ZERO).unwrap();
        assert!(turn.values == product(&operands.a, &operands.b));
    }
}
