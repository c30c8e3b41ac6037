//! The numbers that define a parameter set, and the rules they must obey.

use libm::log2;
use quintet_traits::envelope::FieldWriter;
use quintet_traits::{Error, Interval, Result};
use zeroize::Zeroizing;

use super::committee::Committee;
use super::primes::{PlainModulus, is_slot_prime};
use super::stage::MOST_LAYERS;
use crate::ring::sample::{GAUSSIAN_VARIANCE, Sampler, TERNARY_VARIANCE};
use crate::ring::{Balanced, LEAST_DEGREE, NARROW_BITS, WIDE_BITS};

pub(crate) const MOST_DEGREE: usize = 1 << 16;
pub(crate) const MOST_PRIMES: usize = 96;
/// The most primes in one digit, and the most special primes.
pub(crate) const MOST_GROUP: usize = 8;

/// The flags of stored settings.
pub(crate) const GAUSSIAN_SECRET: u8 = 1;
/// Tagged settings follow the others, in rising order of tag, and a zero ends them.
pub(crate) const HAS_TAGS: u8 = 2;
pub(crate) const COMMITTEE_TAG: u8 = 1;
pub(crate) const RECRYPT_TAG: u8 = 2;

/// The primes that a value has when recrypt lifts it.
pub(crate) const BOTTOM_LEVEL: usize = 2;
/// The nonzero coefficients of recrypt's second secret.
pub(crate) const SPARSE_WEIGHT: usize = 32;

/// How the secret key's coefficients are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SecretDistribution {
    /// Uniform in -1, 0 and 1.
    #[default]
    Ternary,
    /// Like the errors, as in the paper. It costs two bits of noise at every step.
    Gaussian,
}

impl SecretDistribution {
    pub(crate) fn sample(self, degree: usize, sampler: &mut Sampler) -> Zeroizing<Balanced> {
        match self {
            Self::Ternary => sampler.ternary(degree),
            Self::Gaussian => sampler.gaussian(degree),
        }
    }

    pub(crate) fn variance(self) -> f64 {
        match self {
            Self::Ternary => TERNARY_VARIANCE,
            Self::Gaussian => GAUSSIAN_VARIANCE,
        }
    }
}

/// The smaller ring that short replies move to, and how many primes they keep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ReplyRing {
    pub(crate) degree: usize,
    pub(crate) level: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Settings {
    pub(crate) degree: usize,
    pub(crate) plain: PlainModulus,
    /// The range of exact inputs, or `None` where arithmetic wraps.
    pub(crate) inputs: Option<Interval>,
    /// The ciphertext primes, dropped from the last, and then the special primes.
    pub(crate) primes: Vec<u64>,
    /// How many of the primes are ciphertext primes.
    pub(crate) levels: usize,
    /// How many primes make one digit of key switching.
    pub(crate) group: usize,
    /// The base in which each prime's residue is split further.
    pub(crate) base: Option<u64>,
    pub(crate) secret: SecretDistribution,
    pub(crate) reply: Option<ReplyRing>,
    pub(crate) committee: Option<Committee>,
    /// The layers in each stage of recrypt's maps, if there is recrypt.
    pub(crate) recrypt: Option<Vec<u8>>,
}

pub(crate) fn bits_of(primes: &[u64]) -> f64 {
    primes.iter().map(|&prime| log2(prime as f64)).sum()
}

pub(crate) fn fits_words(range: &Interval) -> bool {
    i64::try_from(range.start()).is_ok() && i64::try_from(range.end()).is_ok()
}

pub(crate) fn require(holds: bool, rule: impl Into<String>) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::InvalidParameters(rule.into())) }
}

pub(crate) fn check_ring(degree: usize, plaintext_modulus: u64) -> Result<()> {
    require(
        degree.is_power_of_two() && (LEAST_DEGREE..=MOST_DEGREE).contains(&degree),
        format!("the ring degree must be a power of two from {LEAST_DEGREE} to {MOST_DEGREE}"),
    )?;
    require(
        (2..1 << WIDE_BITS).contains(&plaintext_modulus),
        format!("the plaintext modulus must be at least 2 and below 2^{WIDE_BITS}"),
    )
}

impl Settings {
    /// The plainest settings on these primes: no special ones, and one prime to a digit.
    pub(crate) fn new(degree: usize, plain: PlainModulus, primes: Vec<u64>) -> Self {
        Self {
            degree,
            plain,
            inputs: None,
            levels: primes.len(),
            primes,
            group: 1,
            base: None,
            secret: SecretDistribution::default(),
            reply: None,
            committee: None,
            recrypt: None,
        }
    }

    /// The stored settings, which are also what the parameters' identity hashes.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut fields = FieldWriter::default();
        fields.u32(self.degree as u32).u64(self.plain.value).bool(self.inputs.is_some());
        if let Some(inputs) = &self.inputs {
            fields.interval(inputs);
        }
        fields.u8(self.primes.len() as u8);
        for &prime in &self.primes {
            fields.u64(prime);
        }
        fields.u8(self.levels as u8).u8(self.group as u8).u32(self.base.unwrap_or(0) as u32);
        let gaussian =
            if self.secret == SecretDistribution::Gaussian { GAUSSIAN_SECRET } else { 0 };
        let has_tags = self.committee.is_some() || self.recrypt.is_some();
        fields.u8(gaussian | if has_tags { HAS_TAGS } else { 0 });
        let reply = self.reply.unwrap_or(ReplyRing { degree: 0, level: 0 });
        fields.u32(reply.degree as u32).u8(reply.level as u8);
        if let Some(committee) = self.committee {
            fields.u8(COMMITTEE_TAG).u8(committee.holders() as u8).u8(committee.threshold() as u8);
        }
        if let Some(layers) = &self.recrypt {
            fields.u8(RECRYPT_TAG).u8(layers.len() as u8).raw(layers);
        }
        if has_tags {
            fields.u8(0);
        }
        fields.into_bytes()
    }

    /// Checks all but [the ring](check_ring), which must come before factoring the modulus.
    pub(crate) fn check(&self) -> Result<()> {
        let Self { degree, primes, levels, .. } = self;
        require(
            primes.len() <= MOST_PRIMES && (1..=primes.len()).contains(levels),
            format!("the modulus must have from 1 to {MOST_PRIMES} primes"),
        )?;
        let most_bits = if primes.len() == 1 { WIDE_BITS } else { NARROW_BITS };
        for (index, &prime) in primes.iter().enumerate() {
            let rule = if prime >> most_bits != 0 {
                format!("must be below 2^{NARROW_BITS}, or below 2^{WIDE_BITS} if it stands alone")
            } else if !is_slot_prime(*degree, prime) {
                format!("must be a prime that is 1 modulo {}", 2 * degree)
            } else if primes[..index].contains(&prime) || self.plain.value.is_multiple_of(prime) {
                "must not repeat, nor divide the plaintext modulus".into()
            } else {
                continue;
            };
            return Err(Error::InvalidParameters(format!("the factor {prime} {rule}")));
        }
        require(
            (1..=MOST_GROUP).contains(&self.group) && primes.len() - levels <= MOST_GROUP,
            format!("a digit takes 1 to {MOST_GROUP} primes, and at most as many may be special"),
        )?;
        require(
            self.base.is_none_or(|base| self.group == 1 && (2..1 << NARROW_BITS).contains(&base)),
            format!("a digit base must be from 2 to 2^{NARROW_BITS}, with one prime to a digit"),
        )?;
        require(
            self.inputs.iter().all(|it| fits_words(it) && it.count() <= self.plain.value.into()),
            "the inputs must fit in 64 bits, and be no more in number than the plaintext modulus",
        )?;
        require(
            self.committee.is_none()
                || self.secret == SecretDistribution::Ternary
                    && self.reply.is_none()
                    && primes[0] >> NARROW_BITS == 0,
            format!("a committee needs a ternary secret, and primes below 2^{NARROW_BITS}"),
        )?;
        require(
            self.reply.is_none_or(|reply| {
                reply.degree.is_power_of_two()
                    && (LEAST_DEGREE..*degree).contains(&reply.degree)
                    && (1..primes.len().min(levels + 1)).contains(&reply.level)
            }),
            "the ring for short replies must be smaller, and leave a prime to switch with",
        )?;
        self.recrypt.as_ref().map_or(Ok(()), |layers| self.check_recrypt(layers))
    }

    fn check_recrypt(&self, layers: &[u8]) -> Result<()> {
        require(
            self.plain.slot_primes.len() == 1 && self.plain.value >> NARROW_BITS == 0,
            format!(
                "recrypt needs one prime below 2^{NARROW_BITS} that gives slots as its modulus"
            ),
        )?;
        require(
            self.levels > BOTTOM_LEVEL && self.committee.is_none(),
            format!("recrypt needs more than {BOTTOM_LEVEL} primes, and one key holder"),
        )?;
        let all = self.degree.ilog2();
        require(
            layers.iter().all(|it| (1..=MOST_LAYERS).contains(it))
                && layers.iter().map(|&it| u64::from(it)).sum::<u64>() == u64::from(all),
            format!("recrypt's stages take 1 to {MOST_LAYERS} layers each, and {all} in all"),
        )
    }
}
