//! The paper's applications (section 2.4): mean, variance and logistic regression.
//!
//! Each takes one ciphertext for each number, in any encoding. With slots, every slot is a data set
//! of its own, so a clear weight has a value for each. To plan for one, call it in [`build_for`](crate::Builder::build_for).

use quintet_traits::{Error, Evaluate, Result};

use crate::evaluate::{Evaluator, Operand};
use crate::rlwe::Plaintext;

/// An encrypted numerator over a public denominator. The key holder divides after decrypting.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Quotient<V> {
    /// The encrypted numerator.
    pub numerator: V,
    /// The denominator, which is positive.
    pub denominator: u64,
}

/// The mean of the values.
pub fn mean<V: Operand>(evaluator: &Evaluator<V>, values: &[V]) -> Result<Quotient<V>> {
    Ok(Quotient { numerator: evaluator.sum(values)?, denominator: values.len() as u64 })
}

/// The sum of the values' squares, with one relinearization for them all.
pub fn sum_of_squares<V: Operand>(evaluator: &Evaluator<V>, values: &[V]) -> Result<V> {
    evaluator.sum_of_products(&values.iter().map(|value| (value, value)).collect::<Vec<_>>())
}

/// The sample variance of k values, as `k sum(x^2) - sum(x)^2` over `k (k - 1)`. It takes two or more.
pub fn variance<V: Operand>(evaluator: &Evaluator<V>, values: &[V]) -> Result<Quotient<V>> {
    let (found, least, most) = (values.len(), 2, u32::MAX as usize);
    if !(least..=most).contains(&found) {
        return Err(Error::WrongLength { what: "the sample for a variance", found, least, most });
    }
    let squares =
        evaluator.tensor_sum(&values.iter().map(|value| (value, value)).collect::<Vec<_>>())?;
    let sum = evaluator.sum(values)?;
    let scaled = evaluator.mul_constant(&squares, found as i64)?;
    let numerator =
        evaluator.relinearize(&evaluator.sub(&scaled, &evaluator.tensor(&sum, &sum)?)?)?;
    Ok(Quotient { numerator, denominator: found as u64 * (found as u64 - 1) })
}

/// A linear score of encrypted features under a model that the server knows.
///
/// The bound follows the weights' declared ranges, so a re-randomised score hides the weights.
pub fn score_with_clear_model<V: Operand>(
    evaluator: &Evaluator<V>,
    features: &[V],
    weights: &[Plaintext],
    intercept: &Plaintext,
) -> Result<V> {
    Error::check_count("the list of weights", weights.len(), features.len())?;
    let terms =
        features.iter().zip(weights).map(|(feature, weight)| evaluator.mul_plain(feature, weight));
    evaluator.add_plain(&evaluator.sum_of(terms)?, intercept)
}

/// A linear score of encrypted features under an encrypted model.
pub fn score_with_encrypted_model<V: Operand>(
    evaluator: &Evaluator<V>,
    features: &[V],
    weights: &[V],
    intercept: &V,
) -> Result<V> {
    Error::check_count("the list of weights", weights.len(), features.len())?;
    evaluator.add(
        &evaluator.sum_of_products(&features.iter().zip(weights).collect::<Vec<_>>())?,
        intercept,
    )
}

/// The probability that a logistic model gives to a decrypted score, once that is scaled back from
/// fixed point.
pub fn logistic(score: f64) -> f64 {
    1.0 / (1.0 + (-score).exp())
}
