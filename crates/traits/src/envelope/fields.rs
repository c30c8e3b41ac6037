use num_bigint::BigInt;

use super::header::CUT_SHORT;
use crate::{Error, Id, Interval, KeyOptions, KeyUse, Result};

/// Builds a payload field by field. Integers are little-endian.
#[derive(Default)]
pub struct FieldWriter {
    bytes: Vec<u8>,
}

impl FieldWriter {
    /// Starts with room for `bytes`. Give a secret all it needs, since growing leaves a copy behind.
    pub fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes) }
    }

    /// Bytes whose number the reader knows.
    pub fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend_from_slice(bytes);
        self
    }

    /// Appends `count` zero bytes, for the caller to fill in place.
    pub fn reserve(&mut self, count: usize) -> &mut [u8] {
        let start = self.bytes.len();
        self.bytes.resize(start + count, 0);
        &mut self.bytes[start..]
    }

    /// One byte.
    pub fn u8(&mut self, value: u8) -> &mut Self {
        self.raw(&[value])
    }

    /// One byte, 0 or 1.
    pub fn bool(&mut self, value: bool) -> &mut Self {
        self.u8(value.into())
    }

    /// Four bytes.
    pub fn u32(&mut self, value: u32) -> &mut Self {
        self.raw(&value.to_le_bytes())
    }

    /// Eight bytes.
    pub fn u64(&mut self, value: u64) -> &mut Self {
        self.raw(&value.to_le_bytes())
    }

    /// The eight bytes of an IEEE 754 double.
    pub fn f64(&mut self, value: f64) -> &mut Self {
        self.u64(value.to_bits())
    }

    /// Sixteen bytes.
    pub fn id(&mut self, id: Id) -> &mut Self {
        self.raw(&id.to_bytes())
    }

    /// A length of eight bytes, and then the bytes.
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.u64(bytes.len() as u64).raw(bytes)
    }

    /// The shortest two's complement form, as [`bytes`](Self::bytes).
    pub fn big(&mut self, value: &BigInt) -> &mut Self {
        self.bytes(&value.to_signed_bytes_le())
    }

    /// Both ends, as [`big`](Self::big).
    pub fn interval(&mut self, range: &Interval) -> &mut Self {
        self.big(range.start()).big(range.end())
    }

    /// A count of four bytes, and then a tag for each use, with its numbers.
    pub fn key_options(&mut self, options: &KeyOptions) -> &mut Self {
        let fields = self.u32(options.uses().count() as u32);
        options.uses().fold(fields, |fields, key_use| match key_use {
            KeyUse::Multiply => fields.u8(0),
            KeyUse::Rotate(steps) => fields.u8(1).u64(*steps as u64),
            KeyUse::SwapRows => fields.u8(2),
            KeyUse::MoveSlots => fields.u8(3),
            KeyUse::Permute(sources) => {
                let list = fields.u8(4).u32(sources.len() as u32);
                sources.iter().fold(list, |list, &source| list.u32(source as u32))
            }
            KeyUse::Unpack(count) => fields.u8(5).u32(*count as u32),
            KeyUse::ShortReply => fields.u8(6),
            KeyUse::Recrypt => fields.u8(7),
        })
    }

    /// The payload.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

/// Takes apart what a [`FieldWriter`] built. It never allocates more than the payload holds.
pub struct FieldReader<'a> {
    rest: &'a [u8],
}

impl<'a> FieldReader<'a> {
    /// Starts at the beginning of `payload`.
    pub fn new(payload: &'a [u8]) -> Self {
        Self { rest: payload }
    }

    /// How many bytes are left.
    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    /// The next `count` bytes.
    pub fn raw(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or(CUT_SHORT)
    }

    /// The next `N` bytes.
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.raw(N)?.try_into().map_err(|_| CUT_SHORT)
    }

    /// See [`FieldWriter::u8`].
    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    /// See [`FieldWriter::bool`].
    pub fn bool(&mut self) -> Result<bool> {
        match self.u8()? {
            0 => Ok(false),
            1 => Ok(true),
            _ => Err(Error::Damaged("a flag is neither 0 nor 1")),
        }
    }

    /// See [`FieldWriter::u32`].
    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    /// See [`FieldWriter::u64`].
    pub fn u64(&mut self) -> Result<u64> {
        self.array().map(u64::from_le_bytes)
    }

    /// See [`FieldWriter::f64`]. Refuses what is not a number.
    pub fn f64(&mut self) -> Result<f64> {
        let value = f64::from_bits(self.u64()?);
        if value.is_nan() { Err(Error::Damaged("a figure is not a number")) } else { Ok(value) }
    }

    /// See [`FieldWriter::id`].
    pub fn id(&mut self) -> Result<Id> {
        self.array().map(Id::from_bytes)
    }

    /// See [`FieldWriter::bytes`].
    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let count = usize::try_from(self.u64()?).map_err(|_| CUT_SHORT)?;
        self.raw(count)
    }

    /// See [`FieldWriter::big`].
    pub fn big(&mut self) -> Result<BigInt> {
        self.bytes().map(BigInt::from_signed_bytes_le)
    }

    /// See [`FieldWriter::interval`].
    pub fn interval(&mut self) -> Result<Interval> {
        let (start, end) = (self.big()?, self.big()?);
        if start > end {
            Err(Error::Damaged("a range ends before it starts"))
        } else {
            Ok(Interval::new(start, end))
        }
    }

    /// See [`FieldWriter::key_options`].
    pub fn key_options(&mut self) -> Result<KeyOptions> {
        (0..self.u32()?).map(|_| self.key_use()).collect()
    }

    fn key_use(&mut self) -> Result<KeyUse> {
        Ok(match self.u8()? {
            0 => KeyUse::Multiply,
            1 => KeyUse::Rotate(self.u64()? as i64),
            2 => KeyUse::SwapRows,
            3 => KeyUse::MoveSlots,
            4 => KeyUse::Permute(
                (0..self.u32()?).map(|_| Ok(self.u32()? as usize)).collect::<Result<_>>()?,
            ),
            5 => KeyUse::Unpack(self.u32()? as usize),
            6 => KeyUse::ShortReply,
            7 => KeyUse::Recrypt,
            _ => return Err(Error::Damaged("it names a key of no known use")),
        })
    }

    /// Refuses a payload that has bytes left over.
    pub fn finish(self) -> Result<()> {
        if self.rest.is_empty() {
            Ok(())
        } else {
            Err(Error::Damaged("it holds more than its fields"))
        }
    }
}
