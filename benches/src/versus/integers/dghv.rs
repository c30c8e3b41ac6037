//! `dghv` beside its paper's algorithm.

use anyhow::Result;
use dghv::prelude::*;
use dghv::{Ciphertext, Dghv};

use super::baseline::single::{Keys, Parameters};
use super::{BASELINE, Case, ONE_THREAD, any_selected, one_pass, side};
use crate::seeded_rng;
use crate::versus::run::Run;

/// Each set's name, label and the sides of its boxes.
const SETS: [(&str, u32, [usize; 2]); 2] = [("toy", 42, [2, 5]), ("small", 52, [6, 6])];
const OPERATIONS: [&str; 6] =
    ["keygen", "encrypt", "mul", "expand", "recrypt", "recrypts_two_threads"];

/// How many independent recrypts the two threads share.
const RECRYPTS: usize = 16;

pub(crate) fn compare(run: &mut Run) -> Result<()> {
    for (set, label, box_sides) in SETS {
        if any_selected(run, &OPERATIONS, set) {
            let scheme = Dghv::named(&format!("insecure-{set}"))?;
            let settings = scheme.settings();
            let [rho, eta, gamma] =
                [settings.rho(), settings.eta(), settings.gamma()].map(|it| it as u32);
            let parameters =
                Parameters { label, rho, eta, gamma, beta: settings.beta() as usize, box_sides };
            compare_set(run, set, &scheme, parameters)?;
        }
    }
    one_pass::run_named::<dghv::Settings>(run, &["toy", "small", "medium", "large"])
}

fn compare_set(run: &mut Run, set: &str, scheme: &Dghv, parameters: Parameters) -> Result<()> {
    let (one, rng, their_rng) = (scheme.encode(&[1])?, &mut seeded_rng(), &mut seeded_rng());
    let ours = side(
        1,
        || Ok(scheme.generate_keys(rng)?),
        |(secret, public, evaluator)| {
            Ok(secret
                .decrypt(&evaluator.recrypt(&public.encrypt(&one, &mut seeded_rng())?)?)?
                .bits()
                == [true])
        },
    );
    let theirs = side(
        1,
        || Ok(Keys::generate(parameters, their_rng)),
        |keys| Ok(keys.decrypt(&keys.encrypt(true, &mut seeded_rng()))),
    );
    Case("keygen", 3, 1, BASELINE).run(run, set, [ours, theirs])?;

    let ((secret, public, evaluator), keys) =
        (scheme.generate_keys(rng)?, Keys::generate(parameters, their_rng));
    let is_one = |value: Ciphertext| Ok(secret.decrypt(&value)?.bits() == [true]);
    let is_their_one = |value| Ok(keys.decrypt(&value));
    let (x, y) = (public.encrypt(&one, rng)?, public.encrypt(&one, rng)?);
    let (a, b) = (keys.encrypt(true, their_rng), keys.encrypt(true, their_rng));
    // Like the baseline's, our key is in memory before the clock starts.
    evaluator.recrypt(&x)?;
    let digits = keys.expand(&a);

    let ours = side(1, || Ok(public.encrypt(&one, rng)?), is_one);
    let theirs = side(1, || Ok(keys.encrypt(true, their_rng)), is_their_one);
    Case("encrypt", 9, 1, BASELINE).run(run, set, [ours, theirs])?;

    let ours = side(1, || Ok(evaluator.mul(&x, &y)?), is_one);
    Case("mul", 15, 1, BASELINE).run(
        run,
        set,
        [ours, side(1, || Ok(keys.mul(&a, &b)), is_their_one)],
    )?;

    let ours = side(
        1,
        || Ok(evaluator.expand(&x)?),
        |it| Ok(secret.decrypt_expanded(&it)?.bits() == [true]),
    );
    let theirs = side(1, || Ok(keys.expand(&a)), |digits| Ok(keys.decrypt_expanded(&a, &digits)));
    Case("expand", 5, 1, BASELINE).run(run, set, [ours, theirs])?;

    let ours = side(1, || Ok(evaluator.recrypt(&x)?), is_one);
    Case("recrypt", 3, 1, BASELINE).run(
        run,
        set,
        [ours, side(1, || Ok(keys.recrypt(&a, &digits)), is_their_one)],
    )?;

    let recrypt_each = || Ok(evaluator.recrypt_all(&[&x; RECRYPTS])?);
    let are_ones =
        |all: Vec<_>| all.into_iter().try_fold(true, |so_far, it| Ok(so_far && is_one(it)?));
    Case("recrypts_two_threads", 9, 2, ONE_THREAD).run(
        run,
        set,
        [2, 1].map(|threads| side(threads, recrypt_each, are_ones)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_baseline_computes_correctly() {
        let parameters =
            Parameters { label: 16, rho: 8, eta: 900, gamma: 4000, beta: 3, box_sides: [2, 3] };
        let rng = &mut seeded_rng();
        let keys = Keys::generate(parameters, rng);
        for (a, b) in [(false, true), (true, true)].repeat(8) {
            let product = keys.mul(&keys.encrypt(a, rng), &keys.encrypt(b, rng));
            let digits = keys.expand(&product);
            assert_eq!(
                [
                    keys.decrypt(&keys.recrypt(&product, &digits)),
                    keys.decrypt_expanded(&product, &digits)
                ],
                [a && b; 2]
            );
        }
    }
}
