//! The paper's Tables 1 and 2 again, with the share of right answers that they leave out.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::Result;
use leveled_integer::prelude::*;
use leveled_integer::{KeyOptions, LeveledInteger, Resources, ScaleInvariant};
use quintet_agcd::{Construction, Scheme};
use rayon::ThreadPoolBuilder;

use crate::seeded_rng;
use crate::versus::integers::baseline::leveled::{Parameters, Published};
use crate::versus::race::median;

/// The paper gives no parameters, so the five sizes are sets for one product at these ratings.
const RATINGS: [u32; 5] = [20, 22, 24, 26, 28];
const PRODUCTS: usize = 200;
const KEYS: usize = 5;

fn timed<T>(call: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let output = call();
    (start.elapsed().as_secs_f64(), output)
}

/// `trial` multiplies two bits, and gives the seconds of the product alone and what it decrypts to.
fn print_row(
    label: String,
    key_seconds: Vec<f64>,
    mut trial: impl FnMut([bool; 2]) -> Result<(f64, bool)>,
) -> Result<()> {
    let (mut seconds, mut right) = (Vec::new(), 0);
    for index in 0..PRODUCTS {
        let bits = [index % 2 == 1, index % 4 >= 2];
        let (time, found) = trial(bits)?;
        seconds.push(time);
        right += usize::from(found == (bits[0] && bits[1]));
    }
    eprintln!(
        "{label},{:.1},{:.1},{right}/{PRODUCTS}",
        1e6 * median(key_seconds)?,
        1e6 * median(seconds)?
    );
    Ok(())
}

/// How often key generation reports progress, and the seconds from report number `from` to its end.
fn steps<C: Construction>(
    scheme: &Scheme<C>,
    options: &KeyOptions,
    from: usize,
) -> Result<(usize, f64)> {
    let (count, start) = (AtomicUsize::new(0), OnceLock::new());
    let report = |_, _| {
        if count.fetch_add(1, Relaxed) + 1 == from {
            start.get_or_init(Instant::now);
        }
    };
    let _keys = scheme.generate_keys_within(
        options,
        Resources::default().progress(&report),
        &mut seeded_rng(),
    )?;
    Ok((count.load(Relaxed), start.get().map_or(0.0, |start| start.elapsed().as_secs_f64())))
}

fn ours<C: Construction>(label: String, scheme: &Scheme<C>) -> Result<()> {
    // The multiplication key comes last, so its clock starts at the last step of all the others.
    let (reports, _) = steps(scheme, &KeyOptions::none(), 0)?;
    let key_seconds = (0..KEYS)
        .map(|_| Ok(steps(scheme, &scheme.key_options(), reports - 1)?.1))
        .collect::<Result<_>>()?;
    let rng = &mut seeded_rng();
    let (secret, public, evaluator) = scheme.generate_keys(rng)?;
    print_row(label, key_seconds, |bits| {
        let [a, b] = bits.map(|bit| public.encrypt(&scheme.encode_bits(&[bit])?, rng));
        let (a, b) = (a?, b?);
        let (seconds, product) = timed(|| evaluator.mul(&a, &b));
        Ok((seconds, secret.decrypt(&product?)?.bits()[0]))
    })
}

fn print_size(rating: u32) -> Result<()> {
    let repaired = LeveledInteger::builder().security(rating).build_insecure()?;
    let settings = repaired.settings();
    let [rho, eta, gamma] = [settings.rho(), settings.eta(), settings.gamma()].map(|it| it as u32);
    let rng = &mut seeded_rng();
    let keys = Published::generate(Parameters { rho, eta, gamma }, rng);
    let (key_seconds, made): (_, Vec<_>) =
        (0..KEYS).map(|_| timed(|| keys.multiplication_key(rng))).unzip();
    print_row(format!("{rating},published,{gamma}"), key_seconds, |bits| {
        let [a, b] = bits.map(|bit| keys.encrypt(bit, rng));
        let (seconds, product) = timed(|| keys.mul(&made[0], &a, &b));
        Ok((seconds, keys.decrypt(&product)))
    })?;
    ours(format!("{rating},repaired,{gamma}"), &repaired)?;
    let invariant = ScaleInvariant::builder().security(rating).build_insecure()?;
    ours(format!("{rating},scale-invariant,{}", invariant.settings().gamma()), &invariant)
}

pub(super) fn print() -> Result<()> {
    eprintln!("rating,product,gamma,key_microseconds,product_microseconds,right");
    ThreadPoolBuilder::new()
        .num_threads(1)
        .build()?
        .install(|| RATINGS.into_iter().try_for_each(print_size))
}
