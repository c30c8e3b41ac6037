//! What a content says of the message polynomial: its size, and the values that it stands for.

use quintet_traits::{Error, Interval, Result};

use super::content::{Content, Encoding};
use crate::noise::Noise;
use crate::params::Params;
use crate::ring::modular;

impl Content {
    /// A bound on any plaintext polynomial with this content, once multiplied by `factor` modulo t.
    pub(crate) fn message_noise(&self, params: &Params, t: u64, factor: u64) -> Noise {
        let (degree, half) = (params.degree(), t / 2);
        if self.encoding == Encoding::Slots {
            return Noise::bounded(half as f64, degree, degree);
        }
        let declared = self.range.as_ref().filter(|_| factor == 1).map(Interval::magnitude);
        let magnitude =
            declared.and_then(|it| u64::try_from(it).ok()).map_or(half, |it| it.min(half));
        Noise::bounded(magnitude as f64, self.count, degree)
    }

    /// Turns integers of magnitude below `t` into the values that they stand for.
    ///
    /// A value outside the public range proves that the bound was false.
    pub(crate) fn lift(&self, values: &mut [i64], t: u64) -> Result<()> {
        let word = |value| i64::try_from(value).unwrap_or_default();
        let (start, end) = match &self.range {
            Some(range) => (word(range.start()), word(range.end())),
            None => (0, t as i64 - 1),
        };
        let origin = modular::reduce(start, t) as i64;
        let mut greatest = 0;
        for value in values {
            let offset = modular::reduce(modular::reduce(*value, t) as i64 - origin, t);
            greatest = greatest.max(offset);
            *value = start.wrapping_add(offset as i64);
        }
        if greatest > end.abs_diff(start) {
            return Err(Error::Damaged("it decrypts to a value outside its declared range"));
        }
        Ok(())
    }
}
