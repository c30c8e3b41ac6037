//! A private prediction: the server never sees the patients, nor the clinic the model.
//!
//! The data and the model are synthetic. A clinic that sees enough scores can still solve for the
//! weights, as it could with any linear model.

use bv_rlwe::applications::{logistic, score_with_clear_model};
use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Evaluator, Operand, Result};
use rand::CryptoRng;

/// Age, systolic pressure and cholesterol, with one patient to a slot.
const FEATURES: [[i64; 3]; 3] = [[34, 58, 71], [118, 141, 165], [170, 232, 261]];

/// Weights are decimals in fixed point: thousandths.
const WEIGHTS: [i64; 3] = [52, 21, -3];
const INTERCEPT: i64 = -5_900;
const SCALE: f64 = 1000.0;

fn predict<V: Operand>(
    evaluator: &Evaluator<V>,
    features: &[V],
    rng: &mut dyn CryptoRng,
) -> Result<V> {
    // The bound shows only the declared range, so it gives no weight away.
    let patients = features[0].value_count();
    let encode = |weight| evaluator.scheme().encode_in(&vec![weight; patients], -9_999..=9_999);
    let weights = WEIGHTS.into_iter().map(encode).collect::<Result<Vec<_>>>()?;
    let score = score_with_clear_model(evaluator, features, &weights, &encode(INTERCEPT)?)?;
    // The noise depends on the weights too, so it is drowned before the score leaves.
    evaluator.shrink(&evaluator.rerandomize(&score, rng)?)
}

fn main() -> Result<()> {
    let scheme = BvRlwe::builder().inputs(0..=400).build_for(|rehearsal| {
        predict(rehearsal, &vec![rehearsal.input(); FEATURES.len()], &mut rand::rng()).map(drop)
    })?;
    println!("{scheme}");

    let mut rng = rand::rng();
    let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
    let mut features = Vec::new();
    for column in FEATURES {
        features.push(public.encrypt(&scheme.encode(&column)?, &mut rng)?);
    }

    let scores = secret.decrypt(&predict(&evaluator, &features, &mut rng)?)?;
    for (patient, &score) in scores.values().iter().enumerate() {
        println!("patient {patient}: risk {:.1}%", 100.0 * logistic(score as f64 / SCALE));
    }
    assert_eq!(scores.values(), [-2_164, -619, 474]);
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
