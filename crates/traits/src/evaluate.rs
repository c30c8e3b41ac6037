use std::fmt::Debug;

use rand_core::CryptoRng;

use crate::{Error, Interval, Result};

/// The public facts that a ciphertext carries. Reading them takes no key.
pub trait Bounded {
    /// The base-2 logarithm of the bound on whatever decryption must keep small.
    fn noise_bits(&self) -> f64;

    /// By how many bits the noise may still grow. Never negative.
    fn budget_bits(&self) -> f64;

    /// The range of the values, or `None` where arithmetic is modular.
    fn range(&self) -> Option<&Interval>;

    /// How many values decryption will give.
    fn value_count(&self) -> usize;
}

/// Computing on values without seeing them.
///
/// Each operation gives the right result or an error, and leaves its operands usable either way.
/// It acts on every slot. In a sum, a shorter operand counts as padded with zeros. A slot-wise
/// product of unequal lengths is refused, since that padding would erase values.
pub trait Evaluate: Send + Sync {
    /// A ciphertext or, in a [rehearsal](Rehearse), its bound.
    type Value: Bounded + Clone + Debug + Send + Sync;
    /// An encoded clear value.
    type Plaintext;

    /// `a + b`.
    fn add(&self, a: &Self::Value, b: &Self::Value) -> Result<Self::Value>;

    /// `a - b`.
    fn sub(&self, a: &Self::Value, b: &Self::Value) -> Result<Self::Value>;

    /// `a * b`, ready for further operations.
    fn mul(&self, a: &Self::Value, b: &Self::Value) -> Result<Self::Value>;

    /// `a + b`. The bound follows the range declared for `b`, so it does not reveal `b`.
    fn add_plain(&self, a: &Self::Value, b: &Self::Plaintext) -> Result<Self::Value>;

    /// `a - b`, bounded as in [`add_plain`](Self::add_plain).
    fn sub_plain(&self, a: &Self::Value, b: &Self::Plaintext) -> Result<Self::Value>;

    /// `a * b`, bounded as in [`add_plain`](Self::add_plain).
    fn mul_plain(&self, a: &Self::Value, b: &Self::Plaintext) -> Result<Self::Value>;

    /// Adds a public constant to each value. The bound reveals the constant.
    fn add_constant(&self, a: &Self::Value, constant: i64) -> Result<Self::Value>;

    /// Multiplies each value by a public constant. The bound reveals the constant.
    fn mul_constant(&self, a: &Self::Value, constant: i64) -> Result<Self::Value>;

    /// `-a`.
    fn neg(&self, a: &Self::Value) -> Result<Self::Value> {
        self.mul_constant(a, -1)
    }

    /// The sum of one or more values.
    fn sum<'a>(&self, values: impl IntoIterator<Item = &'a Self::Value>) -> Result<Self::Value>
    where
        Self: Sized,
        Self::Value: 'a,
    {
        let values: Vec<_> = values.into_iter().collect();
        Error::check_length("the list of terms", values.len(), usize::MAX)?;
        match values[..] {
            // The product only checks that the value belongs to these keys.
            [only] => self.mul_constant(only, 0).map(|_| only.clone()),
            _ => (values[2..].iter())
                .try_fold(self.add(values[0], values[1])?, |sum, term| self.add(&sum, term)),
        }
    }

    /// The sum of the pairs' products. Schemes override this to share work between the products.
    fn sum_of_products(&self, pairs: &[(&Self::Value, &Self::Value)]) -> Result<Self::Value> {
        Error::check_length("the list of products", pairs.len(), usize::MAX)?;
        let first = self.mul(pairs[0].0, pairs[0].1)?;
        pairs[1..].iter().try_fold(first, |sum, (a, b)| self.add(&sum, &self.mul(a, b)?))
    }

    /// The same values in as few bytes as the bound allows, for storing or sending. It may spend the
    /// budget that is left. Where all ciphertexts have one size, it is a copy.
    fn shrink(&self, a: &Self::Value) -> Result<Self::Value> {
        Ok(a.clone())
    }

    /// This evaluator as one that can recrypt, if the scheme can.
    fn as_recrypt(&self) -> Option<&dyn Recrypt<Self::Value>> {
        None
    }

    /// This evaluator as one that can move values between slots, if the scheme can.
    fn as_move_slots(&self) -> Option<&dyn MoveSlots<Self::Value>> {
        None
    }

    /// This evaluator as one that can re-randomise, if the scheme can.
    fn as_rerandomize(&self) -> Option<&dyn Rerandomize<Self::Value>> {
        None
    }
}

/// An evaluator over bounds alone, which needs no keys.
///
/// It accepts exactly the operations that an evaluator with every key accepts, and gives the
/// bounds that the ciphertexts would carry.
pub trait Rehearse: Evaluate {
    /// The bound of a public-key encryption of a plaintext that fills every slot.
    fn input(&self) -> Self::Value;

    /// The bound of a public-key encryption of `plaintext`.
    fn input_like(&self, plaintext: &Self::Plaintext) -> Result<Self::Value>;
}

/// Lowering the noise without the secret key, so that a computation can go on without end.
pub trait Recrypt<V> {
    /// The same values, under a noise bound that does not depend on `value`'s.
    fn recrypt(&self, value: &V) -> Result<V>;

    /// Recrypts several values. Schemes override this to share work between them.
    fn recrypt_all(&self, values: &[&V]) -> Result<Vec<V>> {
        values.iter().map(|value| self.recrypt(value)).collect()
    }

    /// Whether `value` has enough budget left. Where recrypt spends some before it gives any back, a
    /// value may decrypt and yet be past it.
    fn can_recrypt(&self, _value: &V) -> bool {
        true
    }

    /// About how many products of fresh ciphertexts take as long as one recrypt. A scheme says so if
    /// its planner offers recrypt only on request, so that callers can weigh it against larger sets.
    fn price_in_products(&self) -> Option<f64> {
        None
    }
}

/// Moving values between the slots of a ciphertext.
pub trait MoveSlots<V> {
    /// The slots form rows of this length, and a rotation turns each row on its own.
    fn row_length(&self) -> usize;

    /// Gives slot `i` of each row the value of its slot `i + steps`, wrapping around. Unused slots
    /// count as zeros, and the result fills every row that `value` reached.
    fn rotate(&self, value: &V, steps: i64) -> Result<V>;

    /// Gives slot `i` the value of slot `sources[i]`. The list has one entry for each value.
    fn permute(&self, value: &V, sources: &[usize]) -> Result<V>;
}

/// Hiding from the key holder how a result was computed.
pub trait Rerandomize<V> {
    /// The same values in a ciphertext that reveals nothing more than they and the public bound do.
    fn rerandomize(&self, value: &V, rng: &mut dyn CryptoRng) -> Result<V>;
}
