//! Short replies.

use std::io::Read;

use quintet_traits::envelope::{Envelope, FieldReader, FieldWriter};
use quintet_traits::internal::ensure;
use quintet_traits::{Error, Result, Save};

use super::ciphertext::{BAD_BOUND, open_bound, stored_size, write_bound};
use super::poly::{poly_size, read_poly, seal, write_poly};
use crate::evaluate::Rehearsal;
use crate::params::{BvRlwe, Params};
use crate::ring::{Poly, pack};
use crate::rlwe::reply::Gathering;
use crate::rlwe::{Bound, Ciphertext, Reply};

const REPLY: &str = "short reply";

fn reply_stride(params: &Params) -> usize {
    params.settings.reply.map_or(1, |ring| params.degree() / ring.degree)
}

/// How many coefficients of the first part are stored, where decryption needs only some.
fn kept_coefficients(params: &Params, bound: &Bound) -> Option<usize> {
    Gathering::of(params, &bound.content).map(|it| it.span().next_multiple_of(8))
}

fn reply_size(params: &Params, bound: &Bound) -> u64 {
    let mask = poly_size(params, bound.level, reply_stride(params));
    let body = kept_coefficients(params, bound).map_or(mask, |count| {
        params.primes()[..bound.level].iter().map(|&prime| pack::size(prime, count)).sum()
    });
    stored_size(bound, body + mask)
}

fn write_body(fields: &mut FieldWriter, params: &Params, bound: &Bound, body: &Poly) {
    let Some(count) = kept_coefficients(params, bound) else {
        return write_poly(fields, params, body, reply_stride(params));
    };
    for (row, field) in body.iter().zip(params.fields()) {
        fields.fill(pack::size(field.prime(), count), |bytes| {
            pack::write_coefficients(field, row, reply_stride(params), bytes);
        });
    }
}

fn read_body(fields: &mut FieldReader<'_>, params: &Params, bound: &Bound) -> Result<Poly> {
    let Some(count) = kept_coefficients(params, bound) else {
        return read_poly(fields, params, bound.level, reply_stride(params));
    };
    let row = |index: usize| {
        let bytes = fields.raw(pack::size(params.primes()[index], count))?;
        pack::read_coefficients(&params.fields()[index], reply_stride(params), bytes)
            .ok_or(Error::Damaged("a residue is not below its prime"))
    };
    (0..bound.level).map(row).collect()
}

impl Save for Reply {
    fn to_envelope(&self) -> Envelope {
        let Ciphertext { params, key, bound, parts, .. } = &self.0;
        let mut fields = FieldWriter::default();
        write_bound(&mut fields, bound);
        write_body(&mut fields, params, bound, &parts[0]);
        write_poly(&mut fields, params, &parts[1], reply_stride(params));
        seal(REPLY, params, *key, fields)
    }
}

impl Rehearsal {
    /// Rehearses [`short_reply`](crate::Evaluator::short_reply), and gives the bytes that its result takes.
    pub fn reply_size(&self, value: &Bound) -> Result<u64> {
        Ok(reply_size(self.params(), &self.move_to_reply_ring(value)?))
    }
}

impl BvRlwe {
    /// Reads a file that holds one [`Reply`], refusing it if it is larger than `limit` bytes.
    pub fn load_reply(&self, reader: impl Read, limit: u64) -> Result<Reply> {
        self.open_reply(&Envelope::read_whole(reader, limit)?)
    }

    /// Checks and opens a [`Reply`] that was stored under these parameters.
    pub fn open_reply(&self, envelope: &Envelope) -> Result<Reply> {
        let params = self.params.clone();
        let (bound, mut fields) = open_bound(&params, envelope, REPLY)?;
        let fits_ring = params.settings.reply.is_some_and(|ring| {
            bound.level <= ring.level
                && bound.parts == 2
                && bound.content.count <= ring.capacity(&bound.content.encoding)
        });
        ensure(fits_ring, BAD_BOUND)?;
        let body = read_body(&mut fields, &params, &bound)?;
        let parts =
            vec![body, read_poly(&mut fields, &params, bound.level, reply_stride(&params))?];
        let key = envelope.header().key();
        fields.finish().map(|()| Reply(Ciphertext { params, key, bound, parts, seed: None }))
    }
}
