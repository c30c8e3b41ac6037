//! What is publicly known of the values under a ciphertext, and how operations change it.

use quintet_traits::{BigInt, Error, Interval, Result};

use crate::params::Params;
use crate::params::settings::fits_words;

/// How values lie in a plaintext polynomial.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Encoding {
    /// One to a slot. Products act slot by slot.
    Slots,
    /// One to a coefficient. Products are those of polynomials.
    Coefficients,
    /// The coefficients are the binary digits of one integer from this range (section 4.1).
    Binary(Interval),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Content {
    pub(crate) encoding: Encoding,
    /// How many slots or coefficients are in use.
    pub(crate) count: usize,
    /// Whether the others are known to be zero. Only slots can be otherwise.
    pub(crate) clean: bool,
    /// The range of each one in use, or `None` where they wrap.
    pub(crate) range: Option<Interval>,
}

impl Content {
    pub(crate) fn new(encoding: Encoding, count: usize, range: Option<Interval>) -> Self {
        Self { encoding, count, clean: true, range }
    }

    /// `count` values in the default encoding, from the scheme's inputs.
    pub(crate) fn inputs(params: &Params, count: usize) -> Self {
        let encoding = if params.has_slots() { Encoding::Slots } else { Encoding::Coefficients };
        Self::new(encoding, count, params.settings.inputs.clone())
    }

    /// The range of the values as the user sees them.
    pub(crate) fn value_range(&self) -> Option<&Interval> {
        match &self.encoding {
            Encoding::Binary(integer) => Some(integer),
            _ => self.range.as_ref(),
        }
    }

    pub(crate) fn value_count(&self) -> usize {
        if self.is_an_integer() { 1 } else { self.count }
    }

    pub(crate) fn is_an_integer(&self) -> bool {
        matches!(self.encoding, Encoding::Binary(_))
    }

    /// Whether every value is known to be 0 or 1.
    pub(crate) fn holds_bits(&self, t: u64) -> bool {
        let bits = Interval::new(0, 1);
        self.range.as_ref().map_or(t == 2, |range| range.hull(&bits) == bits)
    }

    /// The range of the first `count` places, padding included.
    pub(crate) fn range_over(&self, count: usize) -> Option<Interval> {
        self.range.as_ref().map(|it| if count > self.count { it.with_zero() } else { it.clone() })
    }

    pub(crate) fn sum(
        &self,
        other: &Self,
        subtract: bool,
        operation: &'static str,
    ) -> Result<Self> {
        let combine = |a: &Interval, b: &Interval| if subtract { a - b } else { a + b };
        let count = self.count.max(other.count);
        let ranges = self.range_over(count).zip(other.range_over(count));
        Ok(Self {
            encoding: self.joint_encoding(other, combine, operation)?,
            count,
            clean: self.clean && other.clean,
            range: ranges.map(|(a, b)| combine(&a, &b)),
        })
    }

    /// The content of a product. With `square`, both factors hold the same values.
    pub(crate) fn product(
        &self,
        other: &Self,
        square: bool,
        degree: usize,
        operation: &'static str,
    ) -> Result<Self> {
        let combine = |a: &Interval, b: &Interval| if square { a.squared() } else { a * b };
        let encoding = self.joint_encoding(other, combine, operation)?;
        let (shorter, longer) = (self.count.min(other.count), self.count.max(other.count));
        if encoding == Encoding::Slots || longer == 1 {
            self.require_same_length(other, operation)?;
            let range = self.range.as_ref().zip(other.range.as_ref()).map(|(a, b)| combine(a, b));
            return Ok(Self { encoding, count: longer, clean: self.clean || other.clean, range });
        }
        let count = shorter + longer - 1;
        if count > degree && encoding != Encoding::Coefficients {
            return Err(Error::DegreeExceeded {
                operation,
                needed: count as u64 - 1,
                limit: degree as u64 - 1,
                advice: "take a larger ring, or declare shorter integers",
            });
        }
        let range = self.range.as_ref().zip(other.range.as_ref()).map(|(a, b)| {
            let sums = (a * b).with_zero().times(shorter);
            // Terms that pass x^n come back negated.
            if count > degree { sums.hull(&-&sums) } else { sums }
        });
        Ok(Self::new(encoding, count.min(degree), range))
    }

    fn joint_encoding(
        &self,
        other: &Self,
        combine: impl Fn(&Interval, &Interval) -> Interval,
        operation: &'static str,
    ) -> Result<Encoding> {
        match (&self.encoding, &other.encoding) {
            (Encoding::Binary(a), Encoding::Binary(b)) => Ok(Encoding::Binary(combine(a, b))),
            (a, b) if a == b => Ok(a.clone()),
            _ => Err(Error::Unsupported { operation, reason: "its operands differ in encoding" }),
        }
    }

    pub(crate) fn require(&self, encoding: &Encoding, operation: &'static str) -> Result<()> {
        let reason = match encoding {
            _ if self.encoding == *encoding => return Ok(()),
            Encoding::Slots => "it needs values in slots, and a plaintext modulus that gives them",
            _ => "it needs values in coefficients, from `encode_coefficients`",
        };
        Err(Error::Unsupported { operation, reason })
    }

    /// Refuses an encoding in which a product does not act value by value.
    pub(crate) fn require_separate_values(&self, operation: &'static str) -> Result<()> {
        match (&self.encoding, self.count) {
            (Encoding::Slots, _) | (Encoding::Coefficients, 1) => Ok(()),
            _ => Err(Error::Unsupported { operation, reason: "it needs slots, or one value" }),
        }
    }

    /// Padding a factor would zero the other's values, where a user may expect it to be repeated.
    pub(crate) fn require_same_length(&self, other: &Self, operation: &'static str) -> Result<()> {
        let reason = "its operands differ in length; match them with `replicate`, `pad` or `slice`, \
                      or encode a plaintext with one value for each";
        if self.count == other.count {
            Ok(())
        } else {
            Err(Error::Unsupported { operation, reason })
        }
    }

    /// Refuses exact values that residues modulo `t` cannot tell apart.
    pub(crate) fn check(&self, t: u64, operation: &'static str) -> Result<()> {
        let Some(range) = &self.range else { return Ok(()) };
        let advice = match self.encoding {
            Encoding::Binary(_) => "these are an integer's digits, so raise the plaintext modulus",
            _ => "plan for it with `terms`, `results` or `build_for`",
        };
        Error::check_range(range, &BigInt::from(t), operation, advice)?;
        if !fits_words(range) {
            return Err(Error::Unsupported { operation, reason: "a value could pass 64 bits" });
        }
        Ok(())
    }
}
