//! The search for the cheapest parameters on which a rehearsal succeeds.

use quintet_traits::{Error, Interval, KeyOptions, KeyUse, PlaintextSpace, Requirements, Result};

use super::complete::complete;
use super::custom::Primes;
use super::refusal::{Refusals, depends_on_ring};
use super::shape::Shape;
use super::{recrypting, uneven, workload};
use crate::evaluate::Rehearsal;
use crate::keys::KeyName;
use crate::params::committee::Committee;
use crate::params::primes::PlainModulus;
use crate::params::settings::{Settings, check_ring, fits_words, require};
use crate::params::{BvRlwe, security};
use crate::ring::NARROW_BITS;
use crate::wire;

type Computation<'a> = dyn Fn(&Rehearsal) -> Result<()> + 'a;

/// Up to `wanted` sets, one for each ring degree, the smallest first. Only `may_lose_slots` admits a
/// ring that is too large for the slots of a modulus that has some.
pub(super) fn search(
    requirements: &Requirements,
    committee: Option<Committee>,
    computation: &Computation<'_>,
    wanted: usize,
    may_lose_slots: bool,
) -> Result<Vec<BvRlwe>> {
    let (inputs, count) = match &requirements.space {
        PlaintextSpace::Exact(inputs) => {
            require(fits_words(inputs), "inputs must fit in 64 bits; use the integer encoding")?;
            (Some(inputs), workload::value_count(requirements, inputs)?)
        }
        PlaintextSpace::Modular(modulus) => (None, u64::try_from(modulus).unwrap_or(0)),
        space => return Err(Error::NothingFits(format!("bv-rlwe cannot compute on {space}"))),
    };
    let mut found = Vec::new();
    let mut refusals = Refusals::default();
    for degree in security::rated_degrees() {
        let limit = security::modulus_limit(degree, requirements.security_bits).into();
        if limit == 0.0 || found.len() == wanted {
            continue;
        }
        let plain = match inputs {
            Some(_) => PlainModulus::at_least(count, degree).ok_or_else(workload::too_many_values),
            None => check_ring(degree, count).map(|()| PlainModulus::new(count, degree)),
        };
        let has_slots = plain.as_ref().is_ok_and(|it| !it.slot_primes.is_empty());
        let ring =
            |plain| Ring { requirements, committee, computation, inputs, degree, limit, plain };
        match plain.and_then(|plain| ring(plain).cheapest_with_room()) {
            Ok(_) if !has_slots && !may_lose_slots && has_slots_in_some_ring(count) => {
                return Err(refusals.only_without_slots(degree));
            }
            Ok(scheme) => found.push(scheme),
            Err(error) if found.is_empty() && !depends_on_ring(&error) => return Err(error),
            Err(error) => refusals.note(error, degree, has_slots),
        }
    }
    if found.is_empty() {
        Err(refusals.nothing_fits(requirements.security_bits))
    } else {
        Ok(found)
    }
}

fn has_slots_in_some_ring(modulus: u64) -> bool {
    security::rated_degrees().any(|it| !PlainModulus::new(modulus, it).slot_primes.is_empty())
}

/// The search within one ring.
struct Ring<'a> {
    requirements: &'a Requirements,
    committee: Option<Committee>,
    computation: &'a Computation<'a>,
    inputs: Option<&'a Interval>,
    degree: usize,
    /// The most bits of modulus.
    limit: f64,
    plain: PlainModulus,
}

impl Ring<'_> {
    /// Raises an exact set's plaintext modulus until no value can wrap.
    fn cheapest_with_room(mut self) -> Result<BvRlwe> {
        loop {
            match self.cheapest() {
                Err(Error::RangeExceeded { range, .. }) if self.inputs.is_some() => {
                    let needed = u64::try_from(range.count()).unwrap_or(u64::MAX);
                    // A long sum passes the limit one term at a time, so leap.
                    let leap = self.plain.value + self.plain.value / 2;
                    let mut choices = [needed.max(leap), needed].into_iter();
                    let larger = choices.find_map(|it| PlainModulus::at_least(it, self.degree));
                    self.plain = (larger.filter(|it| it.value > self.plain.value))
                        .ok_or_else(workload::too_many_values)?;
                }
                outcome => return outcome,
            }
        }
    }

    /// The set of the least [price](Shape::price).
    fn cheapest(&self) -> Result<BvRlwe> {
        let slots = if self.plain.slot_primes.is_empty() { 1 } else { self.degree };
        Error::check_length("one ciphertext's values", self.requirements.slots.max(1), slots)?;
        if self.requirements.keys.contains(&KeyUse::Recrypt) {
            return self.with_recrypt();
        }
        let mut best: Option<(u64, BvRlwe)> = None;
        let mut refusal = None;
        for shape in Shape::all() {
            let price = |levels| shape.price(levels, self.committee.is_some());
            // One prime more than fits at full width lets the modulus reach its limit.
            let most = (self.limit / f64::from(NARROW_BITS)) as usize + 1;
            let mut levels = most.saturating_sub(shape.special);
            while best.as_ref().is_some_and(|(least, _)| price(levels) >= *least) {
                levels -= 1;
            }
            let mut scheme = match self.attempt(shape, levels) {
                Some(Ok(scheme)) => scheme,
                Some(Err(error @ Error::RangeExceeded { .. })) => return Err(error),
                Some(Err(error)) => {
                    let is_too_large = matches!(refusal, Some(Error::TooLarge { .. }));
                    if refusal.is_none() || shape.is_quietest() && !is_too_large {
                        refusal = Some(error);
                    }
                    continue;
                }
                None => continue,
            };
            let mut too_few = 0;
            while too_few + 1 < levels {
                let middle = (too_few + levels) / 2;
                match self.attempt(shape, middle) {
                    Some(Ok(smaller)) => (levels, scheme) = (middle, smaller),
                    _ => too_few = middle,
                }
            }
            match self.check_memory(&scheme) {
                Ok(()) => best = Some((price(levels), scheme)),
                Err(error) => refusal = Some(error),
            }
        }
        let no_primes =
            Error::Unsupported { operation: "planning", reason: "it has too few primes" };
        let best = best.map(|(_, scheme)| scheme).or_else(|| self.on_uneven_primes());
        best.ok_or(refusal.unwrap_or(no_primes))
    }

    fn with_recrypt(&self) -> Result<BvRlwe> {
        let refusal = |reason| Error::Unsupported { operation: "recrypt", reason };
        if self.committee.is_some() {
            return Err(refusal("a committee cannot make its sparse secret"));
        }
        if self.requirements.security_bits > security::LEVELS[0] {
            return Err(refusal("its sparse secret is rated at 128 bits, and no higher"));
        }
        let settings = recrypting::custom(self.degree, self.plain.value)?.settings()?;
        let outcome = self.rehearse(Settings { inputs: self.inputs.cloned(), ..settings });
        let scheme = outcome.unwrap_or(Err(refusal("the plaintext modulus is too large")))?;
        self.check_memory(&scheme).map(|()| scheme)
    }

    /// The set with the fewest primes among those that are not all of one width.
    fn on_uneven_primes(&self) -> Option<BvRlwe> {
        let (depth, t) = (self.requirements.depth, self.plain.value);
        // No chain pays less for a product than the rounding of a division leaves.
        let least_bits = f64::from(depth) * libm::log2(t as f64 * self.degree as f64);
        if depth < uneven::LEAST_DEPTH || least_bits > self.limit {
            return None;
        }
        let fitting = uneven::chains(self.degree, t, self.limit)
            .filter_map(|primes| self.rehearse(self.on_primes(primes))?.ok())
            .filter(|scheme| self.check_memory(scheme).is_ok());
        fitting.min_by_key(|scheme| scheme.primes().len())
    }

    /// The outcome of the rehearsal, or `None` if the ring has no such modulus.
    fn attempt(&self, shape: Shape, levels: usize) -> Option<Result<BvRlwe>> {
        self.rehearse(self.settings(shape, levels)?)
    }

    fn rehearse(&self, settings: Settings) -> Option<Result<BvRlwe>> {
        let candidate = complete(settings, KeyOptions::none()).ok()?;
        let rehearsal = Rehearsal::new(&candidate);
        let outcome = rehearsal.input_fits().and_then(|()| (self.computation)(&rehearsal));
        Some(outcome.and_then(|()| {
            let used = rehearsal.keys_used();
            let keys = used.uses().chain(self.requirements.keys.uses()).cloned().collect();
            KeyName::all_for(&candidate.params, &keys)?;
            Ok(BvRlwe { planned_keys: keys.into(), ..candidate })
        }))
    }

    fn settings(&self, shape: Shape, levels: usize) -> Option<Settings> {
        let Shape { group, special, discount } = shape;
        let widest = f64::from(NARROW_BITS);
        let even = (self.limit + discount * special as f64) / (levels + special) as f64;
        let bits = even.min(widest);
        let special_bits =
            ((self.limit - bits * levels as f64) / special.max(1) as f64).min(widest);
        let mut primes = Vec::new();
        for (count, bits) in [(levels, bits), (special, special_bits)] {
            Primes::Sized { count, bits }
                .append_to(&mut primes, self.degree, self.plain.value)
                .ok()?;
        }
        Some(Settings { levels, group, ..self.on_primes(primes) })
    }

    fn on_primes(&self, primes: Vec<u64>) -> Settings {
        let plainest = Settings::new(self.degree, self.plain.clone(), primes);
        Settings { inputs: self.inputs.cloned(), committee: self.committee, ..plainest }
    }

    fn check_memory(&self, scheme: &BvRlwe) -> Result<()> {
        let Some(limit) = self.requirements.memory else { return Ok(()) };
        Error::check_key_bytes(wire::sizes(scheme, &scheme.planned_keys)?.keys(), limit)
    }
}
