//! Our side of each operation.

use std::time::Duration;

use anyhow::{Result, ensure};
use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Ciphertext, Evaluator, KeyOptions, KeyUse, PublicKey, SecretKey};
use chacha20::ChaCha20Rng;

use super::Turn;
use super::cases::{Operands, Operation, PLAIN_MODULUS};
use crate::seeded_rng;
use crate::versus::race::repeat;

pub(super) struct Ours<'a> {
    pub(super) operands: &'a Operands,
    pub(super) scheme: BvRlwe,
    pub(super) secret: SecretKey,
    public: PublicKey,
    pub(super) evaluator: Evaluator,
    pub(super) x: Ciphertext,
    y: Ciphertext,
    pub(super) rng: ChaCha20Rng,
}

pub(super) fn named_set(degree: usize) -> Result<BvRlwe> {
    let scheme = BvRlwe::named(&format!("n{degree}"))?;
    ensure!(
        scheme.ring_degree() == degree
            && scheme.plaintext_modulus() == PLAIN_MODULUS as u64
            && scheme.security().bits() >= 128.0,
        "the set n{degree} is not comparable: {scheme}"
    );
    Ok(scheme)
}

impl<'a> Ours<'a> {
    pub(super) fn new(operands: &'a Operands) -> Result<Self> {
        let options = KeyOptions::none().with(KeyUse::Multiply).with(KeyUse::Rotate(1));
        Self::under(named_set(operands.a.len())?, &options, operands)
    }

    pub(super) fn under(
        scheme: BvRlwe,
        options: &KeyOptions,
        operands: &'a Operands,
    ) -> Result<Self> {
        let mut rng = seeded_rng();
        let (secret, public, evaluator) = scheme.generate_keys_with(options, &mut rng)?;
        let x = public.encrypt(&scheme.encode(&operands.a)?, &mut rng)?;
        let y = public.encrypt(&scheme.encode(&operands.b)?, &mut rng)?;
        Ok(Self { operands, scheme, secret, public, evaluator, x, y, rng })
    }

    pub(super) fn time(&mut self, operation: Operation, budget: Duration) -> Result<Turn> {
        let Self { operands: Operands { a, b }, scheme, secret, public, evaluator, x, y, rng } =
            self;
        let (times, result) = match operation {
            Operation::Decrypt => {
                let (times, plain) = repeat(budget, || {
                    // Asking for the values keeps any lazy decoding on the clock.
                    secret.decrypt(x).inspect(|plain| _ = std::hint::black_box(plain.values()))
                })?;
                return Ok(Turn { times, values: plain.values().to_vec() });
            }
            Operation::Keygen => {
                let options = KeyOptions::none().with(KeyUse::Multiply);
                let (times, (secret, public, evaluator)) =
                    repeat(budget, || scheme.generate_keys_with(&options, rng))?;
                let x = public.encrypt(&scheme.encode(a)?, rng)?;
                let y = public.encrypt(&scheme.encode(b)?, rng)?;
                let values = secret.decrypt(&evaluator.mul(&x, &y)?)?.values().to_vec();
                return Ok(Turn { times, values });
            }
            Operation::Encrypt => repeat(budget, || public.encrypt(&scheme.encode(a)?, rng))?,
            Operation::MulRelin => repeat(budget, || evaluator.mul(x, y))?,
            Operation::Rotate => repeat(budget, || evaluator.rotate(x, 1))?,
            Operation::ModSwitch => repeat(budget, || evaluator.mod_switch(x))?,
        };
        Ok(Turn { times, values: secret.decrypt(&result)?.values().to_vec() })
    }

    pub(super) fn time_chain(&mut self, squarings: usize, budget: Duration) -> Result<Turn> {
        let Self { operands, scheme, secret, public, evaluator, rng, .. } = self;
        let (times, plain) = repeat(budget, || {
            let fresh = public.encrypt(&scheme.encode(&operands.a)?, rng)?;
            let last = (0..squarings).try_fold(fresh, |x, _| evaluator.mul(&x, &x))?;
            secret.decrypt(&last).inspect(|plain| _ = std::hint::black_box(plain.values()))
        })?;
        Ok(Turn { times, values: plain.values().to_vec() })
    }
}
