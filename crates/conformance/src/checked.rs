//! Ciphertexts that are held against their clear values and their rehearsal at every step.

use std::mem::discriminant;

use chacha20::ChaCha8Rng;
use quintet_traits::prelude::*;
use quintet_traits::{BigInt, Error, PlaintextSpace};

use crate::operation::Operation;
use crate::suite::Party;

/// Room for rounding where a bound is met exactly, in bits.
const ROUNDING: f64 = 1e-9;

pub struct Checked<S: HomomorphicScheme> {
    pub ciphertext: S::Ciphertext,
    pub rehearsed: S::Bound,
    pub clear: Vec<BigInt>,
}

impl<S: HomomorphicScheme> Party<S> {
    pub fn encrypt(&self, values: &[BigInt], rng: &mut ChaCha8Rng) -> Checked<S> {
        let plaintext = self.scheme.encode_big(values).expect("valid inputs encode");
        let space = self.scheme.space();
        let value = Checked {
            ciphertext: self.public.encrypt(&plaintext, rng).expect("valid inputs encrypt"),
            rehearsed: self.scheme.rehearsal().input_like(&plaintext).expect("a rehearsed input"),
            clear: space.reduce_all(values),
        };
        self.verify(&value, "encrypt");
        value
    }

    /// An encryption that fills every slot with random inputs.
    pub fn fresh(&self, rng: &mut ChaCha8Rng) -> Checked<S> {
        self.encrypt(&self.sample(self.scheme.slots(), rng), rng)
    }

    /// An encryption of the input nearest to `value`, in every slot.
    pub(crate) fn filled(&self, value: i64, rng: &mut ChaCha8Rng) -> Checked<S> {
        self.encrypt(&vec![self.nearest_input(value); self.scheme.slots()], rng)
    }

    /// The verified result, or `None` if the operation is not offered or was properly refused.
    pub fn attempt(
        &self,
        operation: &Operation,
        operands: &[&Checked<S>],
        rng: &mut ChaCha8Rng,
    ) -> Option<Checked<S>> {
        let name = operation.name();
        let ciphertexts: Vec<_> = operands.iter().map(|value| &value.ciphertext).collect();
        let bounds: Vec<_> = operands.iter().map(|value| &value.rehearsed).collect();
        let real = operation.run(&self.scheme, &self.evaluator, &ciphertexts, rng)?;
        let rehearsed = operation
            .run(&self.scheme, &self.scheme.rehearsal(), &bounds, rng)
            .unwrap_or_else(|| panic!("the rehearsal does not offer {name}"));
        match (real, rehearsed) {
            (Ok(ciphertext), Ok(rehearsed)) => {
                let clear: Vec<_> = operands.iter().map(|value| &value.clear[..]).collect();
                let row_length = self.evaluator.as_move_slots().map_or(1, |it| it.row_length());
                let space = self.scheme.space();
                let exact = operation.in_the_clear(&clear, row_length);
                let clear = space.reduce_all(&exact);
                let result = Checked { ciphertext, rehearsed, clear };
                self.verify(&result, &name);
                Some(result)
            }
            (Err(Error::MissingKey(key_use)), _) => {
                assert!(!self.options.contains(&key_use), "{name} lacks {key_use}, which was made");
                None
            }
            (Err(real), Err(rehearsed)) => {
                assert!(is_proper_refusal(&real), "{name} had no proper reason to refuse: {real}");
                assert!(
                    discriminant(&real) == discriminant(&rehearsed),
                    "the rehearsal refuses {name} with \"{rehearsed}\", not \"{real}\""
                );
                None
            }
            (Ok(_), Err(error)) => panic!("only the rehearsal refuses {name}: {error}"),
            (Err(error), Ok(_)) => panic!("the rehearsal accepts {name}, which failed: {error}"),
        }
    }

    /// For an operation that no scheme may decline, except for want of budget or of a key.
    pub(crate) fn check_short_of_room(
        &self,
        operation: &Operation,
        operands: &[&Checked<S>],
        rng: &mut ChaCha8Rng,
    ) {
        let ciphertexts: Vec<_> = operands.iter().map(|value| &value.ciphertext).collect();
        if let Some(Err(error)) = operation.run(&self.scheme, &self.evaluator, &ciphertexts, rng) {
            assert!(
                error.is_out_of_budget() || matches!(error, Error::MissingKey(_)),
                "{} was refused within the budget: {error}",
                operation.name()
            );
        }
    }

    pub fn verify(&self, value: &Checked<S>, after: &str) {
        let Checked { ciphertext, rehearsed, clear } = value;
        let plaintext = self.secret.decrypt(ciphertext);
        let plaintext = plaintext.unwrap_or_else(|error| panic!("decrypting {after}: {error}"));
        let found = self.scheme.decode(&plaintext);
        assert_eq!(found.len(), clear.len(), "wrong number of values after {after}");
        assert_eq!(ciphertext.value_count(), clear.len(), "wrong value_count after {after}");
        if let Some(slot) = found.iter().zip(clear).position(|(found, clear)| found != clear) {
            panic!(
                "wrong value after {after}: slot {slot} is {}, not {}",
                found[slot], clear[slot]
            );
        }

        let measured = self.secret.measure_noise_bits(ciphertext).expect("measuring the noise");
        let (bound, budget) = (ciphertext.noise_bits(), ciphertext.budget_bits());
        assert!(
            measured <= bound + ROUNDING,
            "the noise after {after} has {measured} bits, past its bound of {bound}"
        );
        assert!(budget >= 0.0, "the budget after {after} is {budget}");

        match (self.scheme.space(), ciphertext.range()) {
            (PlaintextSpace::Exact(_), Some(range)) => assert!(
                clear.iter().all(|value| range.contains(value)),
                "a value lies outside the public range {range} after {after}"
            ),
            (PlaintextSpace::Modular(_) | PlaintextSpace::PerSlot(_), None) => {}
            (space, range) => panic!("{space} cannot have the range {range:?}"),
        }

        assert_eq!(&self.scheme.bound(ciphertext), rehearsed, "the rehearsal differs at {after}");
        assert_eq!(
            (bound, budget, ciphertext.range(), ciphertext.value_count()),
            (
                rehearsed.noise_bits(),
                rehearsed.budget_bits(),
                rehearsed.range(),
                rehearsed.value_count()
            ),
            "a ciphertext and its bound disagree after {after}"
        );
    }
}

fn is_proper_refusal(error: &Error) -> bool {
    match error {
        Error::NoiseExceeded { needed_bits, limit_bits, .. } => needed_bits >= limit_bits,
        Error::DegreeExceeded { needed, limit, .. } => needed > limit,
        Error::RangeExceeded { .. } | Error::Unsupported { .. } => true,
        _ => false,
    }
}
