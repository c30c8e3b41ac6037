//! `leveled-integer` beside its paper's algorithms.

mod tables;

use anyhow::{Result, ensure};
use dghv::Dghv;
use leveled_integer::prelude::*;
use leveled_integer::{LeveledInteger, ScaleInvariant};
use quintet_agcd::{Construction, Scheme};

use super::baseline::leveled::{self, Parameters};
use super::{BASELINE, Case, any_selected, side};
use crate::seeded_rng;
use crate::versus::run::Run;

const SET: &str = "depth-10";

pub(crate) fn compare(run: &mut Run) -> Result<()> {
    if any_selected(run, &["keygen", "mul"], SET) {
        compare_depth_10(run)?;
    }
    if run.selects("noise") {
        LeveledInteger::named_sets().iter().try_for_each(|(name, set)| print_noise(name, set))?;
        ScaleInvariant::named_sets().iter().try_for_each(|(name, set)| print_noise(name, set))?;
    }
    if run.selects("tables") { tables::print() } else { Ok(()) }
}

fn compare_depth_10(run: &mut Run) -> Result<()> {
    let scheme = ScaleInvariant::named("insecure-depth-10")?;
    let toy = Dghv::named("insecure-toy")?.security();
    ensure!(scheme.security().bits() >= toy.bits(), "{} is below Toy's {toy}", scheme.security());
    let settings = scheme.settings();
    let [rho, eta, gamma] = [settings.rho(), settings.eta(), settings.gamma()].map(|it| it as u32);
    let generate = |rng: &mut _| {
        leveled::ScaleInvariant::generate(
            Parameters { rho, eta, gamma },
            settings.theta() as usize,
            rng,
        )
    };
    let (one, rng, their_rng) = (scheme.encode(&[1])?, &mut seeded_rng(), &mut seeded_rng());

    let ours = side(
        1,
        || Ok(scheme.generate_keys(rng)?),
        |(secret, public, evaluator)| {
            let x = public.encrypt(&one, &mut seeded_rng())?;
            Ok(secret.decrypt(&evaluator.mul(&x, &x)?)?.bits() == [true])
        },
    );
    let theirs = side(
        1,
        || Ok(generate(their_rng)),
        |keys| {
            let a = keys.encrypt(true, &mut seeded_rng());
            Ok(keys.decrypt(&keys.mul(&a, &a)))
        },
    );
    Case("keygen", 9, 1, BASELINE).run(run, SET, [ours, theirs])?;

    let ((secret, public, evaluator), keys) = (scheme.generate_keys(rng)?, generate(their_rng));
    let (x, y) = (public.encrypt(&one, rng)?, public.encrypt(&one, rng)?);
    let (a, b) = (keys.encrypt(true, their_rng), keys.encrypt(true, their_rng));
    let ours =
        side(1, || Ok(evaluator.mul(&x, &y)?), |it| Ok(secret.decrypt(&it)?.bits() == [true]));
    Case("mul", 15, 1, BASELINE).run(
        run,
        SET,
        [ours, side(1, || Ok(keys.mul(&a, &b)), |it| Ok(keys.decrypt(&it)))],
    )
}

/// Squares until refused, with the measured noise beside the bound at each level.
fn print_noise<C: Construction>(name: &str, scheme: &Scheme<C>) -> Result<()> {
    let rng = &mut seeded_rng();
    let (secret, public, evaluator) = scheme.generate_keys(rng)?;
    let fresh = public.encrypt(&scheme.encode(&[1])?, rng)?;
    let limit = fresh.noise_bits() + fresh.budget_bits();
    eprintln!("{} {name}: {scheme}: {}", C::NAME, scheme.security());
    eprint!("  bits measured/bounded at each level, of {limit:.0}:");
    for value in std::iter::successors(Some(fresh), |it| evaluator.mul(it, it).ok()) {
        ensure!(secret.decrypt(&value)?.bits() == [true], "a square is wrong");
        eprint!(" {:.0}/{:.0}", secret.measure_noise_bits(&value)?, value.noise_bits());
    }
    eprintln!();
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_baseline_multiplies_correctly() {
        let rng = &mut seeded_rng();
        let keys =
            leveled::ScaleInvariant::generate(Parameters { rho: 8, eta: 80, gamma: 1000 }, 12, rng);
        for (a, b) in [(false, false), (false, true), (true, true)].repeat(10) {
            let product = keys.mul(&keys.encrypt(a, rng), &keys.encrypt(b, rng));
            assert_eq!(keys.decrypt(&keys.mul(&product, &product)), a && b);
        }
    }
}
