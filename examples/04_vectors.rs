//! Rotations, matrices and polynomials, each in one call.

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Evaluator, Operand, Result};

/// One layer of a tiny network: a clear matrix, then the activation `x^2 + 2x + 1`.
fn layer<V: Operand>(evaluator: &Evaluator<V>, input: &V) -> Result<V> {
    // Declaring narrower weights than the inputs keeps the result's range narrow.
    let row = |weights: &[i64; 3]| evaluator.scheme().encode_in(weights, -3..=3);
    let matrix = [[1, 0, -1], [2, 3, 1]].iter().map(row).collect::<Result<Vec<_>>>()?;
    evaluator.polynomial(&evaluator.matrix_vector(&matrix, input)?, &[1, 2, 1])
}

/// Each value less the one before it. The two rows of slots turn separately.
fn differences<V: Operand>(evaluator: &Evaluator<V>, series: &V) -> Result<V> {
    evaluator.sub(series, &evaluator.rotate(series, -1)?)
}

fn main() -> Result<()> {
    let scheme = BvRlwe::builder().inputs(0..=20).build_for(|rehearsal| {
        let input = rehearsal.input_like(&rehearsal.scheme().encode(&[0; 3])?)?;
        layer(rehearsal, &input).and(differences(rehearsal, &input)).map(drop)
    })?;
    let mut rng = rand::rng();
    let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
    let input = public.encrypt(&scheme.encode(&[5, 7, 12])?, &mut rng)?;

    let output = secret.decrypt(&layer(&evaluator, &input)?)?;
    println!("the layer gives {:?}", output.values());
    assert_eq!(output.values(), [36, 1936]);

    let steps = secret.decrypt(&differences(&evaluator, &input)?)?;
    println!("the differences are {:?}", &steps.values()[1..3]);
    assert_eq!(steps.values()[1..3], [2, 5]);
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
