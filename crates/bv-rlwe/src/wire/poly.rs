//! What all payloads share: their envelope, and packed polynomials.

use quintet_traits::envelope::{Envelope, FieldReader, FieldSource, FieldWriter, Header};
use quintet_traits::{Error, Id, Result};

use crate::params::{NAME, Params};
use crate::ring::{Poly, Row, pack};

pub(crate) fn seal(kind: &str, params: &Params, key: Id, fields: FieldWriter) -> Envelope {
    Envelope::new(Header::new(NAME, kind, params.id, key), fields.into_bytes())
}

/// The bytes of a polynomial in `x^stride` under the first `rows` primes.
pub(crate) fn poly_size(params: &Params, rows: usize, stride: usize) -> usize {
    params.primes()[..rows].iter().map(|&prime| pack::size(prime, params.degree() / stride)).sum()
}

pub(crate) fn write_poly(fields: &mut FieldWriter, params: &Params, poly: &[Row], stride: usize) {
    for (row, field) in poly.iter().zip(params.fields()) {
        let size = pack::size(field.prime(), params.degree() / stride);
        fields.fill(size, |bytes| pack::write(field, row, stride, bytes));
    }
}

pub(crate) fn read_poly(
    fields: &mut FieldSource<'_>,
    params: &Params,
    rows: usize,
    stride: usize,
) -> Result<Poly> {
    // Taken first, so that a short file cannot make us build tables.
    let mut bytes = FieldReader::new(fields.lend(poly_size(params, rows, stride))?);
    let row = |field: &crate::ring::Field| {
        let bytes = bytes.raw(pack::size(field.prime(), params.degree() / stride))?;
        pack::read(field, stride, bytes).ok_or(Error::Damaged("a residue is not below its prime"))
    };
    params.fields()[..rows].iter().map(row).collect()
}
