//! Moving values between slots, by recrypting under a key whose slots are moved.

use quintet_traits::{Error, Evaluate, HomomorphicScheme, KeyUse, MoveSlots, Result};

use super::benes::{Layer, route};
use super::orders::{basic_steps, extended, rotation};
use super::{Construction, Evaluator, Operand};

pub(super) const NO_MOVES: &str = "moving slots takes several slots of bits, and recrypt";

impl<C: Construction, V: Operand<C>> Evaluator<C, V> {
    /// Recrypts under `order` if its key is there, and otherwise takes `detour`. Either way a recrypt
    /// comes last, so the bound does not depend on the keys at hand.
    fn reorder(
        &self,
        value: &V,
        order: &[usize],
        count: usize,
        key_use: KeyUse,
        detour: impl FnOnce() -> Result<(V, Vec<usize>)>,
    ) -> Result<V> {
        let is_direct =
            self.material.as_ref().is_none_or(|material| Self::has_order(material, order));
        let has_basics = |material: &_| {
            basic_steps(order.len()).all(|it| Self::has_order(material, &rotation(it, order.len())))
        };
        self.require(key_use, |material| is_direct || has_basics(material))?;
        let nearly = (!is_direct).then(detour).transpose()?;
        let (value, last) = nearly.as_ref().map_or((value, order), |(value, last)| (value, last));
        Ok(self.recrypt_under(&[value], &[last], Some(count))?.remove(0))
    }

    fn rotated(&self, value: &V, steps: i64) -> Result<V> {
        let slots = self.scheme.slots();
        Ok(self.recrypt_under(&[value], &[&rotation(steps, slots)], Some(slots))?.remove(0))
    }

    /// Exchanges each marked slot with the one `distance` above it, in two recrypts that share Expand.
    fn exchange(&self, value: &V, layer: &Layer) -> Result<V> {
        let (slots, distance) = (self.scheme.slots(), layer.distance as i64);
        let orders = [distance, -distance].map(|steps| rotation(steps, slots));
        let moved = self.recrypt_under(&[value], &[&orders[0], &orders[1]], Some(slots))?;
        let upper: Vec<_> = orders[1].iter().map(|&below| layer.lower[below]).collect();
        let still: Vec<_> =
            layer.lower.iter().zip(&upper).map(|(lower, upper)| !lower && !upper).collect();
        let keep = |value: &V, mask: &[bool]| {
            self.mul_plain(value, &self.scheme.encode_bits(&mask[..value.value_count()])?)
        };
        let arrivals = self.add(&keep(&moved[0], &layer.lower)?, &keep(&moved[1], &upper)?)?;
        let complete = |value: &V| self.add(&keep(value, &still)?, &arrivals);
        complete(value).or_else(|_| complete(&self.rotated(value, 0)?))
    }

    fn check_movable(&self, value: &V, operation: &'static str) -> Result<usize> {
        let count = self.accept(value)?.count;
        self.as_move_slots()
            .map(|_| count)
            .ok_or(Error::Unsupported { operation, reason: NO_MOVES })
    }
}

/// Every move is also a recrypt. One that was named at key generation costs nothing more. With
/// [`KeyUse::MoveSlots`], a rotation takes a recrypt for each set bit of its steps, and a
/// permutation two for each of the `2 ceil(log2 slots) - 1` layers of a Benes network.
impl<C: Construction, V: Operand<C>> MoveSlots<V> for Evaluator<C, V> {
    fn row_length(&self) -> usize {
        self.scheme.slots()
    }

    fn rotate(&self, value: &V, steps: i64) -> Result<V> {
        self.check_movable(value, "a rotation")?;
        let slots = self.scheme.slots();
        self.reorder(value, &rotation(steps, slots), slots, KeyUse::Rotate(steps), || {
            let forward = steps.rem_euclid(slots as i64);
            let backward = slots as i64 - forward;
            let (sign, distance) = if forward.count_ones() <= backward.count_ones() {
                (1, forward)
            } else {
                (-1, backward)
            };
            let mut path =
                (0..i64::BITS - 1).filter(|bit| distance >> bit & 1 == 1).map(|bit| sign << bit);
            let last = rotation(path.next().unwrap_or(0), slots);
            Ok((path.try_fold(value.clone(), |value, steps| self.rotated(&value, steps))?, last))
        })
    }

    fn permute(&self, value: &V, sources: &[usize]) -> Result<V> {
        let count = self.check_movable(value, "a permutation")?;
        Error::check_count("the permutation", sources.len(), count)?;
        Error::check_permutation(sources)?;
        let order = extended(sources, self.scheme.slots());
        self.reorder(value, &order, count, KeyUse::Permute(sources.into()), || {
            let layers = route(sources, order.len());
            Ok((
                layers
                    .iter()
                    .try_fold(value.clone(), |value, layer| self.exchange(&value, layer))?,
                self.identity(),
            ))
        })
    }
}
