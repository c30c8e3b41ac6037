use num_bigint::BigInt;

#[cfg(doc)]
use super::FieldWriter;
use crate::{Error, Id, Interval, KeyOptions, KeyUse, Result};

pub(super) const CUT_SHORT: Error = Error::Damaged("it ends too early");

/// Takes apart what a [`FieldWriter`] built. It allocates only for bytes that are really there.
pub struct Fields<S: ?Sized>(pub(super) S);

/// The fields of a payload that is in memory.
pub type FieldReader<'a> = Fields<&'a [u8]>;

/// The fields of a payload that may be a stream. A `&mut FieldReader` coerces to this.
pub type FieldSource<'a> = Fields<dyn Source + 'a>;

/// Where a payload's bytes come from.
pub trait Source {
    /// How many bytes the payload claims to have left.
    fn remaining(&self) -> usize;

    /// The next `count` bytes.
    fn lend(&mut self, count: usize) -> Result<&[u8]>;
}

impl Source for &[u8] {
    fn remaining(&self) -> usize {
        self.len()
    }

    fn lend(&mut self, count: usize) -> Result<&[u8]> {
        self.split_off(..count).ok_or(CUT_SHORT)
    }
}

impl<'a> FieldReader<'a> {
    /// Starts at the beginning of `payload`.
    pub fn new(payload: &'a [u8]) -> Self {
        Self(payload)
    }

    /// The next `count` bytes.
    pub fn raw(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or(CUT_SHORT)
    }

    /// See [`FieldWriter::bytes`].
    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let count = self.length()?;
        self.raw(count)
    }
}

impl<S: Source + ?Sized> Fields<S> {
    /// How many bytes are left. In a stream that is the header's claim, so allocate nothing by it.
    pub fn remaining(&self) -> usize {
        self.0.remaining()
    }

    /// The next `count` bytes. They last until the next field is read.
    pub fn lend(&mut self, count: usize) -> Result<&[u8]> {
        self.0.lend(count)
    }

    /// The next `N` bytes.
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.lend(N)?.try_into().map_err(|_| CUT_SHORT)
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

    /// The length that [`FieldWriter::bytes`] starts with, if that many bytes are left.
    pub(crate) fn length(&mut self) -> Result<usize> {
        usize::try_from(self.u64()?).ok().filter(|&it| it <= self.remaining()).ok_or(CUT_SHORT)
    }

    /// See [`FieldWriter::bytes`]. They last until the next field is read.
    pub fn lend_bytes(&mut self) -> Result<&[u8]> {
        let count = self.length()?;
        self.lend(count)
    }

    /// See [`FieldWriter::big`].
    pub fn big(&mut self) -> Result<BigInt> {
        self.lend_bytes().map(BigInt::from_signed_bytes_le)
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
    pub fn finish(&self) -> Result<()> {
        if self.remaining() == 0 {
            Ok(())
        } else {
            Err(Error::Damaged("it holds more than its fields"))
        }
    }
}
