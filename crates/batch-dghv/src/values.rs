//! What the slots hold.

use std::sync::Arc;

use quintet_agcd::arith::{Secret, from_big, log2, to_big};
use quintet_agcd::{Integer, Magnitude};
use quintet_traits::envelope::{FieldSource, FieldWriter};
use quintet_traits::{BigInt, Error, Interval, PlaintextSpace, Result};

pub(crate) const MOST_SLOTS: usize = 1 << 14;
const MOST_MODULUS_BITS: u32 = 1 << 12;

/// An exact integer is spread over primes of this length. Shorter ones would take more slots, and
/// longer ones more noise.
const EXACT_PRIME_BITS: u32 = 32;
pub(crate) const MOST_EXACT_BITS: u64 = 1 << 14;

/// A public modulus for each slot.
#[derive(Clone, Debug)]
pub(crate) struct Values {
    pub(crate) moduli: Arc<[Integer]>,
    /// With this, the slots together hold one exact integer (section 3.5).
    pub(crate) inputs: Option<Interval>,
}

impl Values {
    pub(crate) fn residues(moduli: impl ExactSizeIterator<Item = BigInt>) -> Result<Self> {
        let count = moduli.len();
        let moduli: Arc<[_]> = moduli.take(MOST_SLOTS).map(|it| from_big(&it)).collect();
        if (1..=MOST_SLOTS).contains(&count)
            && moduli.iter().all(|it| *it >= 2 && it.significant_bits() <= MOST_MODULUS_BITS)
        {
            return Ok(Self { moduli, inputs: None });
        }
        let rule = format!(
            "there must be 1 to {MOST_SLOTS} slots, with moduli from 2 to 2^{MOST_MODULUS_BITS} - 1"
        );
        Err(Error::InvalidParameters(rule))
    }

    /// Enough primes to tell `count` integers apart.
    pub(crate) fn exact(inputs: Interval, count: &BigInt) -> Self {
        let mut moduli = vec![(Integer::from(1) << EXACT_PRIME_BITS).prev_prime()];
        let (mut product, count) = (moduli[0].clone(), from_big(count));
        while product < count {
            moduli.push(moduli[moduli.len() - 1].clone().prev_prime());
            product *= &moduli[moduli.len() - 1];
        }
        Self { moduli: moduli.into(), inputs: Some(inputs) }
    }

    pub(crate) fn are_bits(&self) -> bool {
        self.inputs.is_none() && self.moduli.iter().all(|modulus| *modulus == 2)
    }

    pub(crate) fn largest(&self) -> Magnitude {
        Magnitude::from_bits(self.moduli.iter().max().map_or(0.0, log2))
    }

    /// A bound on the [centred](Self::centred) residues of values from `range`, or of any.
    pub(crate) fn largest_in(&self, range: Option<&Interval>) -> Magnitude {
        let declared = range.and_then(|it| u64::try_from(it.magnitude()).ok());
        let smaller = declared.filter(|&it| self.moduli.iter().any(|modulus| *modulus > it));
        smaller.map_or_else(|| self.largest(), |it| Magnitude::of(it.max(1)))
    }

    pub(crate) fn product(&self) -> Integer {
        self.moduli.iter().product()
    }

    pub(crate) fn space(&self) -> PlaintextSpace {
        match &self.inputs {
            Some(inputs) => PlaintextSpace::Exact(inputs.clone()),
            None if self.moduli.iter().all(|it| *it == self.moduli[0]) => {
                PlaintextSpace::Modular(to_big(&self.moduli[0]))
            }
            None => PlaintextSpace::PerSlot(self.moduli.iter().map(to_big).collect()),
        }
    }

    /// The least residue for every slot.
    pub(crate) fn spread(&self, values: &[BigInt]) -> Vec<Secret> {
        let value = |slot| {
            values
                .get(if self.inputs.is_some() { 0 } else { slot })
                .map(from_big)
                .unwrap_or_default()
        };
        self.moduli
            .iter()
            .enumerate()
            .map(|(slot, modulus)| Secret::new(value(slot).modulo(modulus)))
            .collect()
    }

    /// The residue of least magnitude for every slot, so that a value is as quiet as its negative.
    pub(crate) fn centred(&self, values: &[BigInt]) -> Vec<Secret> {
        let centre = |(residue, modulus): (Secret, &Integer)| {
            let below = Secret::new(&*residue - modulus);
            if below.cmp_abs(&residue).is_lt() { below } else { residue }
        };
        self.spread(values).into_iter().zip(self.moduli.iter()).map(centre).collect()
    }

    /// Undoes [`spread`](Self::spread), from any integers with those residues.
    pub(crate) fn gather(&self, slots: &[Secret]) -> Vec<BigInt> {
        let residues = slots
            .iter()
            .zip(self.moduli.iter())
            .map(|(slot, modulus)| (Integer::from(slot.modulo_ref(modulus)), modulus));
        if self.inputs.is_none() {
            return residues.map(|(residue, _)| to_big(&residue)).collect();
        }
        let (value, _) = residues.fold(
            (Integer::new(), Integer::from(1)),
            |(value, place), (residue, modulus)| {
                let over_place = place
                    .clone()
                    .invert(modulus)
                    .expect("the moduli of an exact integer are coprime");
                (
                    ((residue - &value) * over_place).modulo(modulus) * &place + value,
                    place * modulus,
                )
            },
        );
        vec![to_big(&value)]
    }

    pub(crate) fn write(&self, fields: &mut FieldWriter) {
        let fields =
            self.moduli.iter().fold(fields, |fields, modulus| fields.big(&to_big(modulus)));
        fields.bool(self.inputs.is_some());
        if let Some(inputs) = &self.inputs {
            fields.interval(inputs);
        }
    }

    pub(crate) fn read(fields: &mut FieldSource<'_>, slots: usize) -> Result<Self> {
        const DAMAGE: Error = Error::Damaged("its moduli are not valid");
        let moduli = (0..slots).map(|_| fields.big()).collect::<Result<Vec<_>>>()?;
        let values = Self::residues(moduli.into_iter()).map_err(|_| DAMAGE)?;
        let Some(inputs) = fields.bool()?.then(|| fields.interval()).transpose()? else {
            return Ok(values);
        };
        let is_short = values.moduli.iter().all(|it| it.significant_bits() <= EXACT_PRIME_BITS);
        let is_coprime = || {
            values.moduli.iter().fold(Integer::from(1), |lcm, it| lcm.lcm(it)) == values.product()
        };
        let is_valid = is_short && is_coprime() && inputs.count() <= to_big(&values.product());
        is_valid.then_some(Self { inputs: Some(inputs), ..values }).ok_or(DAMAGE)
    }
}
