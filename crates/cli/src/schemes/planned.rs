//! A circuit's plan, with its scheme's type erased.

use chacha20::ChaCha20Rng;
use quintet_circuit::{Circuit, Counts, Plan, Planner};
use quintet_traits::{BigInt, Security, Sizes};

use super::Listed;
use crate::failure::{Failure, Result};
use crate::terminal::{Step, counted};

/// The rating below which `--insecure` is needed.
const LEAST_BITS: u32 = 100;

/// How to choose the parameters.
#[derive(Clone, Copy)]
pub(crate) struct Choice<'a> {
    pub(crate) set: Option<&'a str>,
    pub(crate) insecure: bool,
}

pub(crate) struct Summary {
    pub(crate) settings: String,
    pub(crate) security: Security,
    pub(crate) sizes: Sizes,
    pub(crate) counts: Counts,
}

pub(crate) trait Planned {
    fn summary(&self) -> Summary;

    /// Makes keys, encrypts, evaluates and decrypts.
    fn run(&self, inputs: &[BigInt], rng: &mut ChaCha20Rng) -> Result<Vec<BigInt>>;
}

pub(super) fn plan<S: Listed + 'static>(
    circuit: &Circuit,
    choice: Choice<'_>,
) -> Result<Box<dyn Planned>> {
    let at = |bits| Planner::new().security(bits).plan::<S>(circuit);
    let plan = match choice.set {
        Some(name) => Planner::new().plan_on(circuit, &named::<S>(name)?),
        None if choice.insecure => at(0),
        // The last attempt only tells a matter of security from one that `--insecure` cannot mend.
        None => Planner::new().plan(circuit).or_else(|_| at(LEAST_BITS)).or_else(|_| at(0)),
    };
    let plan = plan.map_err(Failure::new)?;
    let security = plan.scheme().security();
    if security.bits() >= f64::from(LEAST_BITS) || choice.insecure {
        return Ok(Box::new((plan.sizes().map_err(Failure::new)?, plan)));
    }
    Err(Failure::new(match choice.set {
        Some(name) => format!("{name} rates {security}; below {LEAST_BITS} bits, give --insecure"),
        None => format!(
            "no set of {LEAST_BITS} bits or more can run this circuit; give --insecure to take a weaker one"
        ),
    }))
}

/// A set by its name, whose `insecure-` may be left out, since `--insecure` says as much.
fn named<S: Listed>(name: &str) -> Result<S> {
    let (names, mut sets): (Vec<_>, Vec<_>) = S::named_sets().into_iter().unzip();
    let is_meant = |known: &&str| {
        [*known, known.trim_start_matches("insecure-")]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(name))
    };
    let unknown =
        || Failure::new(format_args!("{} has no set {name:?}; take {}", S::NAME, names.join(", ")));
    Ok(sets.swap_remove(names.iter().position(is_meant).ok_or_else(unknown)?))
}

impl<S: Listed> Planned for (Sizes, Plan<S>) {
    fn summary(&self) -> Summary {
        let (sizes, plan) = self;
        Summary {
            settings: plan.scheme().to_string(),
            security: plan.scheme().security(),
            sizes: *sizes,
            counts: plan.counts(),
        }
    }

    fn run(&self, inputs: &[BigInt], rng: &mut ChaCha20Rng) -> Result<Vec<BigInt>> {
        let (_, plan) = self;
        let step = Step::start("Making keys", None);
        let (secret, public, evaluator) = plan.generate_keys(rng).map_err(Failure::new)?;
        step.finish("Made keys");

        let step = Step::start("Encrypting", None);
        let inputs = plan.encrypt(&public, &[inputs], rng).map_err(Failure::new)?;
        step.finish(format_args!("Encrypted {}", counted(inputs.len() as u64, "bit")));

        let step = Step::start("Evaluating", Some(1));
        let outputs =
            plan.run_with_progress(&evaluator, inputs, |done, total| step.advance(done, total));
        let (outputs, counts) = (outputs.map_err(Failure::new)?, plan.counts());
        let [products, recrypts] = [(counts.products, "product"), (counts.recrypts, "recrypt")]
            .map(|(count, noun)| counted(count as u64, noun));
        step.finish(format_args!("Evaluated {products} and {recrypts}"));
        Ok(plan.decrypt(&secret, &outputs).map_err(Failure::new)?.remove(0))
    }
}
