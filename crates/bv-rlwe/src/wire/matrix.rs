//! Prepared matrices.
//!
//! The entries are stored, and not the transformed diagonals. Those are many times larger, depend on
//! the layout, and could not be held to the noise bound without undoing the transforms.

use std::io::Read;

use quintet_traits::envelope::{Envelope, FieldWriter};
use quintet_traits::internal::ensure;
use quintet_traits::{Error, Id, Interval, Result, Save};

use super::poly::seal;
use crate::evaluate::Matrix;
use crate::params::{BvRlwe, NAME, Params};
use crate::rlwe::content::{Content, Encoding};

const MATRIX: &str = "matrix";
const INVALID: &str = "its shape, range or entries are not valid";

/// The least entry, and the bytes of an offset from it. The range fits the plaintext modulus.
fn entry_format(params: &Params, range: Option<&Interval>) -> (i64, usize) {
    let residues = Interval::new(0, params.t() - 1);
    let range = range.unwrap_or(&residues);
    let bits = (range.end() - range.start()).bits().max(1);
    (range.start().try_into().unwrap_or_default(), bits.div_ceil(8) as usize)
}

impl Save for Matrix {
    fn to_envelope(&self) -> Envelope {
        let mut fields = FieldWriter::default();
        fields.u32(self.rows() as u32).u32(self.columns() as u32);
        if let Some(range) = self.range() {
            fields.interval(range);
        }
        let (least, width) = entry_format(self.params(), self.range());
        for entry in self.entries() {
            fields.raw(&entry.abs_diff(least).to_le_bytes()[..width]);
        }
        seal(MATRIX, self.params(), Id::NONE, fields)
    }
}

impl BvRlwe {
    /// Reads a file that holds one [`Matrix`], refusing it if it is larger than `limit` bytes.
    pub fn load_matrix(&self, reader: impl Read, limit: u64) -> Result<Matrix> {
        self.open_matrix(&Envelope::read_whole(reader, limit)?)
    }

    /// Checks and opens a [`Matrix`] that was stored under these parameters.
    pub fn open_matrix(&self, envelope: &Envelope) -> Result<Matrix> {
        let (params, mut fields) = (&self.params, envelope.open(NAME, MATRIX)?);
        Error::check_parameters(params.id, envelope.header().parameters())?;
        let (rows, columns) = (fields.u32()? as usize, fields.u32()? as usize);
        let range = params.settings.inputs.is_some().then(|| fields.interval()).transpose()?;
        let content = Content::new(Encoding::Slots, columns, range);
        let is_valid = params.has_slots()
            && [rows, columns].iter().all(|it| (1..=params.degree()).contains(it))
            && content.check(params.t(), "loading").is_ok();
        ensure(is_valid, INVALID)?;
        let (least, width) = entry_format(params, content.range.as_ref());
        let entry = |bytes: &[u8]| {
            let offset = bytes.iter().rfold(0, |high, &byte| high << 8 | u64::from(byte));
            least.checked_add_unsigned(offset).filter(|_| offset < params.t())
        };
        let row = |_| {
            let values: Option<Vec<_>> =
                fields.raw(columns * width)?.chunks(width).map(entry).collect();
            let row = values.and_then(|it| self.encode_as(&it, content.clone(), columns).ok());
            row.ok_or(Error::Damaged(INVALID))
        };
        let rows = (0..rows).map(row).collect::<Result<Vec<_>>>()?;
        fields.finish().and_then(|()| self.prepare_matrix(&rows))
    }
}
