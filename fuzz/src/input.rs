//! Decisions that are drawn from an input.

use quintet_traits::{BigInt, HomomorphicScheme};

/// True of about one input in `count`, for checks too slow to run on all. It goes by a hash: a
/// flag in the input would be inherited, and the slow inputs would take over.
pub(crate) fn one_in(count: u16, input: &[u8]) -> bool {
    let [low, high, ..] = *blake3::hash(input).as_bytes();
    u16::from_le_bytes([low, high]).is_multiple_of(count)
}

/// Bytes read as a series of choices. Past their end, each choice is the first.
pub(crate) struct Choices<'a>(pub(crate) &'a [u8]);

impl Choices<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        usize::from(self.byte()) % count
    }

    /// Mostly small, since a large constant is seldom within the budget.
    pub(crate) fn constant(&mut self) -> i64 {
        match self.byte().cast_signed() {
            i8::MIN => i64::MIN,
            i8::MAX => i64::MAX,
            100.. => i64::from_le_bytes(std::array::from_fn(|_| self.byte())) >> self.below(64),
            small => small.into(),
        }
    }

    /// Valid inputs for `scheme`, as a short pattern that repeats. They favour the ends of the
    /// range, where bounds are tightest.
    pub(crate) fn inputs(&mut self, scheme: &impl HomomorphicScheme, count: usize) -> Vec<BigInt> {
        let range = scheme.space().inputs();
        let value = |_| match self.byte() {
            0..64 => range.end().clone(),
            64..128 => range.start().clone(),
            other => range.lift(&BigInt::from(other).pow(21), &range.count()),
        };
        let pattern: Vec<_> = (0..count.min(3)).map(value).collect();
        pattern.into_iter().cycle().take(count).collect()
    }

    /// From one such input to as many as there are slots.
    pub(crate) fn some_inputs(&mut self, scheme: &impl HomomorphicScheme) -> Vec<BigInt> {
        let count = scheme.slots() - self.below(scheme.slots());
        self.inputs(scheme, count)
    }
}
