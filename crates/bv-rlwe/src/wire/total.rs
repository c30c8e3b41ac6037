//! Totals, alone or packed.

use std::io::Read;

use quintet_traits::envelope::{Envelope, FieldWriter};
use quintet_traits::internal::ensure;
use quintet_traits::{Result, Save};

use super::ciphertext::{BAD_BOUND, open_bound, stored_size, write_bound};
use super::poly::{poly_size, read_poly, seal, write_poly};
use crate::evaluate::Rehearsal;
use crate::params::{BvRlwe, Params};
use crate::ring::modular;
use crate::rlwe::content::Encoding;
use crate::rlwe::{Bound, Total};

const TOTAL: &str = "total";

impl Rehearsal {
    /// Rehearses [`total`](crate::Evaluator::total), and gives the bytes that its result takes when
    /// stored.
    pub fn total_size(&self, value: &Bound, revealed: u64) -> Result<u64> {
        Ok(total_size(self.params(), &self.total(value, revealed)?))
    }

    /// The same for a [bare](crate::Evaluator::bare_total) total.
    pub fn bare_total_size(&self, value: &Bound, revealed: u64) -> Result<u64> {
        Ok(total_size(self.params(), &self.bare_total(value, revealed)?))
    }

    /// The same for a [packed](crate::Evaluator::packed_total) total.
    pub fn packed_total_size(&self, values: &[Bound], revealed: u64) -> Result<u64> {
        Ok(total_size(self.params(), &self.packed_total(values, revealed)?))
    }

    /// The same for a [bare packed](crate::Evaluator::bare_packed_total) total.
    pub fn bare_packed_total_size(&self, values: &[Bound], revealed: u64) -> Result<u64> {
        Ok(total_size(self.params(), &self.bare_packed_total(values, revealed)?))
    }
}

fn total_size(params: &Params, bound: &Bound) -> u64 {
    let numbers = (bound.level + 1) * bound.content.count - 1;
    stored_size(bound, numbers * size_of::<u64>() + poly_size(params, bound.level, 1))
}

impl Save for Total {
    fn to_envelope(&self) -> Envelope {
        let mut fields = FieldWriter::default();
        write_bound(&mut fields, &self.bound);
        for &residue in self.body.iter().chain(&self.weights) {
            fields.u64(residue);
        }
        write_poly(&mut fields, &self.params, &self.mask, 1);
        seal(TOTAL, &self.params, self.key, fields)
    }
}

impl BvRlwe {
    /// Reads a file that holds one [`Total`], refusing it if it is larger than `limit` bytes.
    pub fn load_total(&self, reader: impl Read, limit: u64) -> Result<Total> {
        self.open_total(&Envelope::read_whole(reader, limit)?)
    }

    /// Checks and opens a [`Total`] that was stored under these parameters.
    pub fn open_total(&self, envelope: &Envelope) -> Result<Total> {
        let params = self.params.clone();
        let (bound, mut fields) = open_bound(&params, envelope, TOTAL)?;
        ensure(bound.content.encoding == Encoding::Coefficients, BAD_BOUND)?;
        let (count, t) = (bound.content.count, bound.t);
        let mut numbers =
            |count: usize| (0..count).map(|_| fields.u64()).collect::<Result<Vec<_>>>();
        let (body, weights) = (numbers(bound.level * count)?, numbers(count - 1)?);
        let mut rows = body.chunks(count).zip(params.primes());
        let is_reduced = rows.all(|(row, prime)| row.iter().all(|residue| residue < prime));
        ensure(is_reduced, "a residue is not below its prime")?;
        ensure(weights.iter().all(|&it| it < t && modular::is_unit(it, t)), BAD_BOUND)?;
        let (mask, key) =
            (read_poly(&mut fields, &params, bound.level, 1)?, envelope.header().key());
        fields.finish().map(|()| Total { params, key, bound, body, weights, mask })
    }
}
