//! A network of two layers on an encrypted image, with the same integers as in the clear.
//!
//! The image and the weights are random. A trained network is quantised to such small integers.

use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Evaluator, Matrix, Operand, Plaintext, Result};
use rand::RngExt;

const PIXELS: usize = 14 * 14;
const HIDDEN: usize = 16;
const CLASSES: usize = 4;
const BRIGHTEST: i64 = 15;
const HEAVIEST: i64 = 3;

struct Layer {
    weights: Vec<Vec<i64>>,
    biases: Vec<i64>,
}

impl Layer {
    fn random(outputs: usize, inputs: usize) -> Self {
        let draw = |count| (0..count).map(|_| rand::random_range(-HEAVIEST..=HEAVIEST)).collect();
        Self { weights: (0..outputs).map(|_| draw(inputs)).collect(), biases: draw(outputs) }
    }

    /// Done once. The matrix keeps its transforms from one image to the next.
    fn prepare(&self, scheme: &BvRlwe) -> Result<(Matrix, Plaintext)> {
        let encode = |values: &Vec<i64>| scheme.encode_in(values, -HEAVIEST..=HEAVIEST);
        let rows = self.weights.iter().map(encode).collect::<Result<Vec<_>>>()?;
        Ok((scheme.prepare_matrix(&rows)?, encode(&self.biases)?))
    }

    fn in_the_clear(&self, input: &[i64]) -> Vec<i64> {
        let dot = |row: &[i64]| row.iter().zip(input).map(|(weight, x)| weight * x).sum::<i64>();
        self.weights.iter().zip(&self.biases).map(|(row, bias)| dot(row) + bias).collect()
    }
}

/// The scores of the classes. The activation is a square.
fn classify<V: Operand>(
    evaluator: &Evaluator<V>,
    [first, second]: &[(Matrix, Plaintext); 2],
    image: &V,
) -> Result<V> {
    let layer = |(weights, biases): &(Matrix, Plaintext), input: &V| {
        evaluator.add_plain(&evaluator.mul_matrix(weights, input)?, biases)
    };
    layer(second, &evaluator.pow(&layer(first, image)?, 2)?)
}

fn main() -> Result<()> {
    let (first, second) = (Layer::random(HIDDEN, PIXELS), Layer::random(CLASSES, HIDDEN));
    let prepare =
        |scheme: &BvRlwe| -> Result<_> { Ok([first.prepare(scheme)?, second.prepare(scheme)?]) };
    // The plaintext modulus grows until no score can wrap, whatever the image.
    let scheme = BvRlwe::builder().inputs(0..=BRIGHTEST).build_for(|rehearsal| {
        let image = rehearsal.input_like(&rehearsal.scheme().encode(&[0; PIXELS])?)?;
        classify(rehearsal, &prepare(rehearsal.scheme())?, &image).map(drop)
    })?;
    println!("{scheme}, with {} keys", scheme.key_options().uses().count());

    let (network, mut rng) = (prepare(&scheme)?, rand::rng());
    let (secret, public, evaluator) = scheme.generate_keys(&mut rng)?;
    for _ in 0..2 {
        let pixels: Vec<_> = (0..PIXELS).map(|_| rng.random_range(0..=BRIGHTEST)).collect();
        let image = public.encrypt(&scheme.encode(&pixels)?, &mut rng)?;
        let scores = secret.decrypt(&classify(&evaluator, &network, &image)?)?;
        println!("the scores are {:?}", scores.values());

        let hidden: Vec<_> = first.in_the_clear(&pixels).iter().map(|it| it * it).collect();
        assert_eq!(scores.values(), second.in_the_clear(&hidden));
    }
    Ok(())
}

#[test]
fn runs() -> Result<()> {
    main()
}
