//! A circuit's plan, with its scheme's type erased.

use chacha20::ChaCha20Rng;
use quintet_circuit::{Circuit, Counts, Error, Plan, Planner, RunMemory};
use quintet_traits::{BigInt, Security, Sizes};

use super::Listed;
use crate::failure::{Failure, Result};
use crate::terminal::{Step, bytes, counted};

/// The rating below which `--insecure` is needed.
const LEAST_BITS: u32 = 100;

/// The program itself, and its threads' stacks.
const PROGRAM_BYTES: u64 = 16 << 20;

/// How to choose the parameters.
#[derive(Clone, Copy)]
pub(crate) struct Choice<'a> {
    pub(crate) set: Option<&'a str>,
    pub(crate) insecure: bool,
    /// The most bytes for planning, and for a run.
    pub(crate) memory: u64,
}

pub(crate) struct Summary {
    pub(crate) settings: String,
    pub(crate) security: Security,
    pub(crate) sizes: Sizes,
    pub(crate) counts: Counts,
    /// The bytes that a run needs.
    pub(crate) memory: u64,
}

pub(crate) trait Planned {
    fn summary(&self) -> Summary;

    /// Makes keys, encrypts, evaluates and decrypts, unless that needs too much memory.
    fn run(&self, inputs: &[BigInt], rng: &mut ChaCha20Rng) -> Result<Vec<BigInt>>;
}

pub(super) fn plan<S: Listed + 'static>(
    circuit: &Circuit,
    choice: Choice<'_>,
) -> Result<Box<dyn Planned>> {
    let planner = Planner::new().memory(choice.memory);
    let at = |bits| planner.security(bits).plan::<S>(circuit);
    // A lack of memory is no reason to take a weaker set.
    let or_at = |bits| {
        move |error| if matches!(error, Error::Memory { .. }) { Err(error) } else { at(bits) }
    };
    let plan = match choice.set {
        Some(name) => planner.plan_on(circuit, &named::<S>(name)?),
        None if choice.insecure => at(0),
        // The last attempt only tells a matter of security from one that `--insecure` cannot mend.
        None => planner.plan(circuit).or_else(or_at(LEAST_BITS)).or_else(or_at(0)),
    };
    let plan = plan.map_err(|error| match error {
        Error::Memory { what, bytes, limit, .. } => too_large(what, bytes, limit),
        error => Failure::new(error),
    })?;
    let security = plan.scheme().security();
    if security.bits() >= f64::from(LEAST_BITS) || choice.insecure {
        let (sizes, memory) =
            (plan.sizes().map_err(Failure::new)?, plan.memory().map_err(Failure::new)?);
        return Ok(Box::new(Costed { plan, sizes, memory, limit: choice.memory }));
    }
    Err(Failure::new(match choice.set {
        Some(name) => format!("{name} rates {security}; below {LEAST_BITS} bits, give --insecure"),
        None => format!(
            "no set of {LEAST_BITS} bits or more can run this circuit; give --insecure to take a weaker one"
        ),
    }))
}

fn too_large(what: &str, needed: u64, limit: u64) -> Failure {
    Failure::new(format_args!(
        "{what} would take about {}, past the limit of {} GiB; raise it with --memory",
        bytes(needed),
        limit >> 30
    ))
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

struct Costed<S> {
    plan: Plan<S>,
    sizes: Sizes,
    memory: RunMemory,
    limit: u64,
}

impl<S> Costed<S> {
    fn needed(&self) -> u64 {
        self.memory.needed.saturating_add(PROGRAM_BYTES)
    }
}

impl<S: Listed> Planned for Costed<S> {
    fn summary(&self) -> Summary {
        let Self { plan, sizes, .. } = self;
        Summary {
            settings: plan.scheme().to_string(),
            security: plan.scheme().security(),
            sizes: *sizes,
            counts: plan.counts(),
            memory: self.needed(),
        }
    }

    fn run(&self, inputs: &[BigInt], rng: &mut ChaCha20Rng) -> Result<Vec<BigInt>> {
        let (plan, needed) = (&self.plan, self.needed());
        let spare =
            self.limit.checked_sub(needed).ok_or_else(|| too_large("a run", needed, self.limit))?;
        let step = Step::start("Making keys", None);
        let keys = plan.generate_keys(rng).map_err(Failure::new)?;
        // An eighth is left for the allocator.
        let room = spare - spare / 8;
        let (secret, public, evaluator) =
            if self.memory.cache > room { S::limit_cache(keys, room) } else { keys };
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
