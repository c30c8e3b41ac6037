//! `batch-dghv` beside its paper's algorithm.

use anyhow::{Result, ensure};
use batch_dghv::prelude::*;
use batch_dghv::{BatchDghv, Ciphertext, RecryptMethod};

use super::baseline::batch::{Keys, Parameters};
use super::{BASELINE, Case, ONE_THREAD, aes_round, any_selected, one_pass, side};
use crate::seeded_rng;
use crate::versus::run::Run;

const SET: &str = "small";
const OPERATIONS: [&str; 8] = [
    "keygen",
    "encrypt",
    "decrypt",
    "mul",
    "recrypt",
    "recrypt_fast",
    "recrypt_two_threads",
    "aes_round",
];

pub(crate) fn compare(run: &mut Run) -> Result<()> {
    if any_selected(run, &OPERATIONS, SET) {
        compare_small(run)?;
    }
    one_pass::run_named::<batch_dghv::Settings>(run, &["small", "medium", "large"])
}

/// A five-product set with as many slots as `published`, and no lower a rating.
fn fast_set(published: &BatchDghv) -> Result<BatchDghv> {
    let builder =
        BatchDghv::builder().slots(published.slots()).recrypt(RecryptMethod::FiveProducts);
    let fast = builder.security(published.security().bits().ceil() as u32).build_insecure()?;
    ensure!(
        fast.security().bits() >= published.security().bits() && fast.slots() == published.slots()
    );
    eprintln!(
        "published: {published}: {}\nfast: {fast}: {}",
        published.security(),
        fast.security()
    );
    Ok(fast)
}

fn compare_small(run: &mut Run) -> Result<()> {
    let scheme = BatchDghv::named("insecure-small")?;
    let (settings, slots) = (scheme.settings(), scheme.slots());
    let [rho, eta, gamma] = [settings.rho(), settings.eta(), settings.gamma()].map(|it| it as u32);
    let parameters = Parameters {
        label: 52,
        slots,
        rho,
        eta,
        gamma,
        tau: settings.tau() as usize,
        box_size: 37,
    };
    let bits: Vec<_> = (0..slots).map(|slot| slot.count_ones() % 2 == 0).collect();
    let (plain, rng, their_rng) =
        (scheme.encode_bits(&bits)?, &mut seeded_rng(), &mut seeded_rng());

    let ours = side(
        1,
        || Ok(scheme.generate_keys(rng)?),
        |(secret, public, evaluator)| {
            Ok(secret
                .decrypt(&evaluator.recrypt(&public.encrypt(&plain, &mut seeded_rng())?)?)?
                .bits()
                == bits)
        },
    );
    let theirs = side(
        1,
        || Ok(Keys::generate(parameters, their_rng)),
        |keys| Ok(keys.decrypt(&keys.encrypt(&bits, &mut seeded_rng())) == bits),
    );
    Case("keygen", 3, 1, BASELINE).run(run, SET, [ours, theirs])?;

    let ((secret, public, evaluator), keys) =
        (scheme.generate_keys(rng)?, Keys::generate(parameters, their_rng));
    let is_right = |value: Ciphertext| Ok(secret.decrypt(&value)?.bits() == bits);
    let is_theirs_right = |value| Ok(keys.decrypt(&value) == bits);
    // Like the baseline's, our keys are in memory before the clock starts.
    let (x, a) = (public.encrypt(&plain, rng)?, keys.encrypt(&bits, their_rng));
    let digits = keys.expand(&a);
    let (quiet, their_quiet) = (evaluator.recrypt(&x)?, keys.recrypt(&a, &digits));

    let ours = side(1, || Ok(public.encrypt(&plain, rng)?), is_right);
    Case("encrypt", 9, 1, BASELINE).run(
        run,
        SET,
        [ours, side(1, || Ok(keys.encrypt(&bits, their_rng)), is_theirs_right)],
    )?;

    let ours = side(1, || Ok(secret.decrypt(&x)?), |found| Ok(found.bits() == bits));
    Case("decrypt", 9, 1, BASELINE).run(
        run,
        SET,
        [ours, side(1, || Ok(keys.decrypt(&a)), |found| Ok(found == bits))],
    )?;

    let (other, their_other) = (quiet.clone(), their_quiet.clone());
    let ours = side(1, || Ok(evaluator.mul(&quiet, &other)?), is_right);
    Case("mul", 9, 1, BASELINE).run(
        run,
        SET,
        [ours, side(1, || Ok(keys.mul(&their_quiet, &their_other)), is_theirs_right)],
    )?;

    let ours = |threads| side(threads, || Ok(evaluator.recrypt(&x)?), is_right);
    let theirs = || side(1, || Ok(keys.recrypt(&a, &digits)), is_theirs_right);
    Case("recrypt", 5, 1, BASELINE).run(run, SET, [ours(1), theirs()])?;
    Case("recrypt_two_threads", 15, 2, ONE_THREAD).run(run, SET, [ours(2), ours(1)])?;

    let fast = fast_set(&scheme)?;
    let (secret, public, evaluator) = fast.generate_keys(rng)?;
    let x = public.encrypt(&fast.encode_bits(&bits)?, rng)?;
    let ours =
        side(1, || Ok(evaluator.recrypt(&x)?), |value| Ok(secret.decrypt(&value)?.bits() == bits));
    Case("recrypt_fast", 3, 1, BASELINE).run(run, SET, [ours, theirs()])?;

    let product = side(1, || Ok(keys.mul(&their_quiet, &their_other)), is_theirs_right);
    let sides = [aes_round::ours(&fast, 2)?, aes_round::estimate(product, theirs())];
    Case("aes_round", 3, 2, "baseline on one thread at the paper's counts").run(run, SET, sides)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_baseline_computes_correctly() {
        let parameters =
            Parameters { label: 16, slots: 3, rho: 8, eta: 480, gamma: 6000, tau: 30, box_size: 4 };
        let rng = &mut seeded_rng();
        let keys = Keys::generate(parameters, rng);
        let [a, b] = [[true, true, false], [true, false, true]].map(|bits| {
            let fresh = keys.encrypt(&bits, rng);
            keys.recrypt(&fresh, &keys.expand(&fresh))
        });
        assert_eq!(keys.decrypt(&keys.mul(&a, &b)), [true, false, false]);
    }
}
