//! Short replies.

use std::io::Read;

use quintet_traits::envelope::{Envelope, FieldWriter};
use quintet_traits::internal::ensure;
use quintet_traits::{Result, Save};

use super::ciphertext::{BAD_BOUND, open_bound, stored_size, write_bound};
use super::poly::{poly_size, read_poly, seal, write_poly};
use crate::evaluate::Rehearsal;
use crate::params::{BvRlwe, Params};
use crate::rlwe::{Bound, Ciphertext, Reply};

const REPLY: &str = "short reply";

fn reply_stride(params: &Params) -> usize {
    params.settings.reply.map_or(1, |ring| params.degree() / ring.degree)
}

fn reply_size(params: &Params, bound: &Bound) -> u64 {
    stored_size(bound, 2 * poly_size(params, bound.level, reply_stride(params)))
}

impl Save for Reply {
    fn to_envelope(&self) -> Envelope {
        let Ciphertext { params, key, bound, parts, .. } = &self.0;
        let mut fields = FieldWriter::default();
        write_bound(&mut fields, bound);
        parts.iter().for_each(|part| write_poly(&mut fields, params, part, reply_stride(params)));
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
            bound.level <= ring.level && bound.parts == 2 && bound.content.count <= ring.degree / 2
        });
        ensure(fits_ring, BAD_BOUND)?;
        let part = |_| read_poly(&mut fields, &params, bound.level, reply_stride(&params));
        let parts = (0..2).map(part).collect::<Result<_>>()?;
        let key = envelope.header().key();
        fields.finish().map(|()| Reply(Ciphertext { params, key, bound, parts, seed: None }))
    }
}
