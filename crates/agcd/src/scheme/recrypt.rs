//! Recrypt and squashed decryption, as users call them.

use quintet_traits::{Error, HomomorphicScheme, Id, KeyUse, Recrypt, Result};

use super::{Ciphertext, Construction, Evaluator, Operand, Plaintext, SecretKey};

pub(super) const NO_RECRYPT: &str = "this parameter set was built without recrypt";

/// A ciphertext's parity and its rounded products with the key's public numbers: a few hundred
/// bytes, from which [`SecretKey::decrypt_expanded`] gets the bits without any long arithmetic.
#[derive(Clone, Debug)]
pub struct Expanded {
    parameters: Id,
    key: Id,
    count: usize,
    is_odd: bool,
    digits: Vec<u8>,
}

impl<C: Construction, V: Operand<C>> Evaluator<C, V> {
    pub(super) fn identity(&self) -> Vec<usize> {
        (0..self.scheme.slots()).collect()
    }

    pub(super) fn has_order(material: &C::Evaluation, order: &[usize]) -> bool {
        C::recrypt_key(material).is_some_and(|key| key.has(order))
    }

    fn require_recrypt(&self, operation: &'static str) -> Result<()> {
        self.scheme
            .settings()
            .squashing()
            .ok_or(Error::Unsupported { operation, reason: NO_RECRYPT })?;
        self.require(KeyUse::Recrypt, |material| Self::has_order(material, &self.identity()))
    }

    /// Each value recrypted under each order, order by order, with `count` values or as many as it had.
    pub(super) fn recrypt_under(
        &self,
        values: &[&V],
        orders: &[&[usize]],
        count: Option<usize>,
    ) -> Result<Vec<V>> {
        let refusal = Error::Unsupported { operation: "recrypt", reason: NO_RECRYPT };
        let (_, noise) = self.scheme.settings().squashing().ok_or(refusal)?;
        let compute = |material| {
            let integers =
                values.iter().map(|value| value.integer()).collect::<Option<Vec<_>>>()?;
            Some(C::recrypt_key(material)?.recrypt(
                &integers,
                orders,
                C::modulus(material),
                &self.budget,
            ))
        };
        let mut integers = self.material.as_ref().and_then(compute).into_iter().flatten();
        let result = |value: &&V| {
            let bound = self.scheme.checked_bound(
                "recrypt",
                noise,
                count.unwrap_or(value.value_count()),
                None,
            )?;
            Ok(V::assemble(&self.scheme, self.id, bound, integers.next()))
        };
        orders.iter().flat_map(|_| values).map(result).collect()
    }
}

impl<C: Construction, V: Operand<C>> Recrypt<V> for Evaluator<C, V> {
    fn recrypt(&self, value: &V) -> Result<V> {
        Ok(self.recrypt_all(&[value])?.remove(0))
    }

    fn recrypt_all(&self, values: &[&V]) -> Result<Vec<V>> {
        values.iter().try_for_each(|value| self.accept(value).map(drop))?;
        self.require_recrypt("recrypt")?;
        self.recrypt_under(values, &[&self.identity()], None)
    }
}

impl<C: Construction> Evaluator<C> {
    /// The papers' Expand, which is also the first step of every recrypt.
    pub fn expand(&self, value: &Ciphertext<C>) -> Result<Expanded> {
        let count = self.accept(value)?.count;
        self.require_recrypt("expanding")?;
        let key = self
            .material
            .as_ref()
            .and_then(C::recrypt_key)
            .ok_or(Error::MissingKey(KeyUse::Recrypt))?;
        let digits = key.expand(&value.integer, &self.budget);
        Ok(Expanded {
            parameters: self.scheme.id(),
            key: self.id,
            count,
            is_odd: value.integer.is_odd(),
            digits,
        })
    }
}

impl<C: Construction> SecretKey<C> {
    /// Squashed decryption: for each slot, a sum of fifteen of the expanded numbers.
    pub fn decrypt_expanded(&self, expanded: &Expanded) -> Result<Plaintext> {
        Error::check_parameters(self.scheme.id(), expanded.parameters)?;
        Error::check_key(self.id, expanded.key)?;
        let refusal = Error::Unsupported { operation: "squashed decryption", reason: NO_RECRYPT };
        let selection = C::selection(&self.material).ok_or(refusal)?;
        let bit = |slot| selection.quotient_parity(slot, &expanded.digits) ^ expanded.is_odd;
        self.scheme.encode_bits(&(0..expanded.count).map(bit).collect::<Vec<_>>())
    }
}
