//! The schemes that `params`, `inspect` and `circuit` know. A new one takes a module that
//! implements [`Listed`], and a line in [`SCHEMES`].

mod bgn2;
mod bv_rlwe;
#[cfg(feature = "gmp")]
mod integers;
mod planned;

use quintet_circuit::Circuit;
use quintet_traits::envelope::{Envelope, kind};
use quintet_traits::prelude::*;
use quintet_traits::{Keys, PlaintextSpace, Result, Security, Sizes};

pub(crate) use planned::{Choice, Planned, Summary};

#[cfg(feature = "gmp")]
macro_rules! on_gmp {
    ($name:literal, $type:ty) => {
        Scheme::of::<$type>()
    };
}

#[cfg(not(feature = "gmp"))]
macro_rules! on_gmp {
    ($name:literal, $type:ty) => {{
        const ABSENT: quintet_traits::Error = quintet_traits::Error::Unsupported {
            operation: $name,
            reason: "this build lacks GMP; build with `--features gmp`",
        };
        Scheme {
            name: $name,
            is_built: false,
            named_sets: || Err(ABSENT),
            describe: |_| Err(ABSENT),
            plan: |_, _| Err(crate::failure::Failure::new(ABSENT)),
        }
    }};
}

pub(crate) const SCHEMES: &[Scheme] = &[
    Scheme::of::<::bv_rlwe::BvRlwe>(),
    bgn2::SCHEME,
    on_gmp!("dghv", dghv::Dghv),
    on_gmp!("batch-dghv", batch_dghv::BatchDghv),
    on_gmp!("leveled-integer", leveled_integer::LeveledInteger),
    on_gmp!("scale-invariant", leveled_integer::ScaleInvariant),
];

/// Labels and their values.
pub(crate) type Facts = Vec<(&'static str, String)>;

/// A scheme with its type erased.
pub(crate) struct Scheme {
    pub(crate) name: &'static str,
    pub(crate) is_built: bool,
    pub(crate) named_sets: fn() -> Result<Vec<NamedSet>>,
    /// Checks a stored object of this scheme, and gives what is public about it.
    pub(crate) describe: fn(&Envelope) -> Result<Facts>,
    pub(crate) plan: fn(&Circuit, Choice<'_>) -> crate::failure::Result<Box<dyn Planned>>,
}

pub(crate) struct NamedSet {
    pub(crate) name: &'static str,
    pub(crate) slots: usize,
    pub(crate) depth: Option<u32>,
    pub(crate) sizes: Sizes,
    pub(crate) space: PlaintextSpace,
    pub(crate) security: Security,
}

/// What the command line needs beyond [`HomomorphicScheme`].
trait Listed: HomomorphicScheme + std::fmt::Display {
    /// Checks an object of a kind that only this scheme has. With none, the loader of ciphertexts says so.
    fn check_own_kind(&self, envelope: &Envelope) -> Result<()> {
        self.open_ciphertext(envelope).map(drop)
    }

    /// Holds the keys' [cache](quintet_traits::Memory::cache) to `bytes`, if they have one.
    fn limit_cache(keys: Keys<Self>, _bytes: u64) -> Keys<Self> {
        keys
    }
}

impl Scheme {
    const fn of<S: Listed + 'static>() -> Self {
        Self {
            name: S::NAME,
            is_built: true,
            named_sets: named_sets::<S>,
            describe: describe::<S>,
            plan: planned::plan::<S>,
        }
    }
}

fn named_sets<S: Listed>() -> Result<Vec<NamedSet>> {
    let summarize = |(name, set): (_, S)| {
        Ok(NamedSet {
            name,
            slots: set.slots(),
            depth: set.depth(),
            sizes: set.sizes(&set.key_options())?,
            space: set.space(),
            security: set.security(),
        })
    };
    S::named_sets().into_iter().map(summarize).collect()
}

fn describe<S: Listed>(envelope: &Envelope) -> Result<Facts> {
    let header = envelope.header();
    let named = S::named_sets().into_iter().find(|(_, set)| set.id() == header.parameters());
    let mut facts: Facts = named.iter().map(|(name, _)| ("named set", name.to_string())).collect();
    let mut bounds = Facts::new();
    let set = match (header.kind(), named) {
        (kind::PARAMETERS, _) => S::from_envelope_insecure(envelope)?,
        (kind::SECRET_KEY, _) => S::SecretKey::from_envelope_insecure(envelope)?.scheme().clone(),
        (kind::PUBLIC_KEY, _) => S::PublicKey::from_envelope_insecure(envelope)?.scheme().clone(),
        (kind::EVALUATION_KEY, _) => {
            S::Evaluator::from_envelope_insecure(envelope)?.scheme().clone()
        }
        (kind::CIPHERTEXT, Some((_, set))) => {
            bounds = bound_facts(&set.open_ciphertext(envelope)?);
            set
        }
        (_, Some((_, set))) => set.check_own_kind(envelope).map(|()| set)?,
        (_, None) => {
            let advice = "not a named set; inspect one of the keys to see them";
            return Ok(vec![("settings", advice.into())]);
        }
    };
    facts.extend([("settings", set.to_string()), ("security", set.security().to_string())]);
    facts.extend(bounds);
    Ok(facts)
}

fn bound_facts(value: &impl Bounded) -> Facts {
    let mut facts = vec![
        ("values", value.value_count().to_string()),
        ("noise bound", format!("{:.1} bits", value.noise_bits())),
        ("budget left", format!("{:.1} bits", value.budget_bits())),
    ];
    facts.extend(value.range().map(|range| ("range", range.to_string())));
    facts
}
