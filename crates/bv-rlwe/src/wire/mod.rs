//! The payloads of stored objects. `docs/formats.md` lays them out.

mod ciphertext;
mod keys;
mod params;

use quintet_traits::envelope::{Envelope, FieldReader, FieldWriter, Header};
use quintet_traits::internal::{ensure, measure};
use quintet_traits::{Error, HomomorphicScheme, Id, Result};

pub(crate) use ciphertext::{open_ciphertext, reply_size, total_size};
pub(crate) use keys::{key_shape, sizes};
pub(crate) use params::settings_bytes;

use crate::BvRlwe;
use crate::params::Params;
use crate::ring::{Poly, Row, pack};

fn seal(kind: &str, params: &Params, key: Id, fields: FieldWriter) -> Envelope {
    Envelope::new(Header::new(BvRlwe::NAME, kind, params.id, key), fields.into_bytes())
}

/// The bytes of a polynomial in `x^stride` under the first `rows` primes.
fn poly_size(params: &Params, rows: usize, stride: usize) -> usize {
    params.primes()[..rows].iter().map(|&prime| pack::size(prime, params.degree() / stride)).sum()
}

fn write_poly(fields: &mut FieldWriter, params: &Params, poly: &[Row], stride: usize) {
    for (row, field) in poly.iter().zip(params.fields()) {
        let bytes = fields.reserve(pack::size(field.prime(), params.degree() / stride));
        pack::write(field, row, stride, bytes);
    }
}

fn read_poly(
    fields: &mut FieldReader<'_>,
    params: &Params,
    rows: usize,
    stride: usize,
) -> Result<Poly> {
    // Taken first, so that a short file cannot make us build tables.
    let mut bytes = FieldReader::new(fields.raw(poly_size(params, rows, stride))?);
    let row = |field: &crate::ring::Field| {
        let bytes = bytes.raw(pack::size(field.prime(), params.degree() / stride))?;
        pack::read(field, stride, bytes).ok_or(Error::Damaged("a residue is not below its prime"))
    };
    params.fields()[..rows].iter().map(row).collect()
}
