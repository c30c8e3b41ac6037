use std::io::{self, Write};

use num_bigint::BigInt;
use zeroize::Zeroizing;

use crate::{Id, Interval, KeyOptions, KeyUse};

/// How much of a stream is held at once, unless one field is longer.
pub(crate) const BLOCK_BYTES: usize = 1 << 16;

/// Builds a payload field by field, in memory or into a stream. Integers are little-endian.
#[derive(Default)]
pub struct FieldWriter<'a> {
    buffer: Zeroizing<Vec<u8>>,
    sink: Sink<'a>,
}

#[derive(Default)]
enum Sink<'a> {
    #[default]
    Memory,
    Count(&'a mut u64),
    /// The first failure is kept for the end, and nothing is written after it.
    Stream(&'a mut dyn Write, &'a mut io::Result<()>),
}

impl FieldWriter<'_> {
    /// Starts with room for `bytes`. Give a secret all it needs, since growing leaves a copy behind.
    pub fn with_capacity(bytes: usize) -> Self {
        Self { buffer: Vec::with_capacity(bytes).into(), sink: Sink::Memory }
    }

    /// How many bytes `write` writes. None of them is kept, and long fields are not even made.
    pub fn count(write: impl FnOnce(&mut FieldWriter<'_>)) -> u64 {
        let mut count = 0;
        write(&mut FieldWriter { buffer: Zeroizing::default(), sink: Sink::Count(&mut count) });
        count
    }

    /// Passes what `write` writes on to `out`, through a small buffer that is wiped.
    pub fn stream(mut out: impl Write, write: impl FnOnce(&mut FieldWriter<'_>)) -> io::Result<()> {
        let (buffer, mut outcome) = (Vec::with_capacity(BLOCK_BYTES).into(), Ok(()));
        let mut fields = FieldWriter { buffer, sink: Sink::Stream(&mut out, &mut outcome) };
        write(&mut fields);
        fields.pass_on();
        outcome
    }

    fn pass_on(&mut self) {
        if let Sink::Stream(out, outcome) = &mut self.sink {
            if outcome.is_ok() {
                **outcome = out.write_all(&self.buffer);
            }
            self.buffer.clear();
        }
    }

    /// Whether the next `count` bytes are wanted. A writer that only counts takes note of them.
    pub(crate) fn wants(&mut self, count: u64) -> bool {
        match &mut self.sink {
            Sink::Memory => true,
            Sink::Count(total) => {
                **total += count;
                false
            }
            Sink::Stream(_, outcome) => outcome.is_ok(),
        }
    }

    /// Appends `count` bytes, which `make` gets as zeros and fills in place.
    pub fn fill(&mut self, count: usize, make: impl FnOnce(&mut [u8])) -> &mut Self {
        if !self.wants(count as u64) {
            return self;
        }
        let is_full = count > self.buffer.capacity() - self.buffer.len();
        if is_full && matches!(self.sink, Sink::Stream(..)) {
            self.pass_on();
            if count > self.buffer.capacity() {
                // Replaced and not grown, so that the old one is wiped.
                self.buffer = Vec::with_capacity(count).into();
            }
        }
        let start = self.buffer.len();
        self.buffer.resize(start + count, 0);
        make(&mut self.buffer[start..]);
        self
    }

    /// Bytes whose number the reader knows.
    pub fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        if let Sink::Memory = self.sink {
            self.buffer.extend_from_slice(bytes);
            return self;
        }
        let append = |block: &[u8]| _ = self.fill(block.len(), |room| room.copy_from_slice(block));
        bytes.chunks(BLOCK_BYTES).for_each(append);
        self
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

    /// The payload of a writer that keeps it in memory.
    pub fn into_bytes(mut self) -> Vec<u8> {
        std::mem::take(&mut self.buffer)
    }
}
