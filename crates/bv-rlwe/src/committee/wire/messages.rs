//! What dealers send.

use quintet_traits::envelope::{Envelope, FieldReader, FieldWriter};
use quintet_traits::internal::ensure;
use quintet_traits::{Error, Result, Save};

use super::shares::read_seeds;
use crate::committee::Ceremony;
use crate::committee::digest::Digest;
use crate::committee::messages::{Commitment, FirstShare, Origin, Pieces, SecondShare, Terms};
use crate::params::NAME;
use crate::ring::sample::Seed;
use crate::wire::poly::{poly_size, read_poly, seal, write_poly};

const COMMITMENT: &str = "key commitment";
const FIRST_SHARE: &str = "first key share";
const SECOND_SHARE: &str = "second key share";
const PIECES: &str = "key pieces";

const DIGEST_BYTES: usize = size_of::<Digest>();

impl Origin {
    /// A message of `kind`: the dealer, and then `rest` bytes.
    fn seal(&self, kind: &str, rest: usize, write: impl FnOnce(&mut FieldWriter)) -> Envelope {
        let mut fields = FieldWriter::with_capacity(1 + rest);
        write(fields.u8(self.dealer as u8));
        seal(kind, self.ceremony.params(), self.ceremony.id(), fields)
    }
}

impl Terms {
    fn seal(&self, kind: &str, head: &[u8]) -> Envelope {
        let ceremony = &self.origin.ceremony;
        let bytes = ceremony.bytes_of(&self.polys.iter().map(Vec::len).collect::<Vec<_>>());
        self.origin.seal(kind, head.len() + bytes, |fields| {
            fields.raw(head);
            self.polys.iter().for_each(|poly| write_poly(fields, ceremony.params(), poly, 1));
        })
    }
}

impl Save for Commitment {
    fn to_envelope(&self) -> Envelope {
        self.origin.seal(COMMITMENT, DIGEST_BYTES, |fields| _ = fields.raw(&self.digest))
    }
}

impl Save for FirstShare {
    fn to_envelope(&self) -> Envelope {
        self.0.seal(FIRST_SHARE, &[])
    }
}

impl Save for SecondShare {
    fn to_envelope(&self) -> Envelope {
        self.terms.seal(SECOND_SHARE, &self.answers)
    }
}

impl Save for Pieces {
    fn to_envelope(&self) -> Envelope {
        let seeds = self.seeds.as_flattened();
        self.origin.seal(PIECES, DIGEST_BYTES + 1 + seeds.len(), |fields| {
            fields.raw(&self.committed).u8(self.holder as u8).raw(seeds);
        })
    }
}

impl Ceremony {
    fn bytes_of(&self, shape: &[usize]) -> usize {
        shape.iter().map(|&rows| poly_size(self.params(), rows, 1)).sum()
    }

    /// The most bytes that one dealer's stored messages take in each of the three rounds. The
    /// second counts the first share and every holder's pieces.
    pub fn bytes_sent(&self) -> [u64; 3] {
        let stored = |rest: usize| Envelope::OVERHEAD + 1 + rest as u64;
        let committee = self.committee;
        let pieces = |holder| {
            stored(DIGEST_BYTES + 1 + committee.pieces_of(holder).count() * size_of::<Seed>())
        };
        let dealt: u64 = (0..committee.holders()).map(pieces).sum();
        let second = stored(DIGEST_BYTES + self.bytes_of(&self.second_shape()));
        [
            stored(DIGEST_BYTES),
            stored(self.bytes_of(&self.first_shape())) + dealt,
            if self.has_third_round() { second } else { 0 },
        ]
    }

    fn open<'a>(&self, envelope: &'a Envelope, kind: &str) -> Result<(Origin, FieldReader<'a>)> {
        let mut fields = envelope.open(NAME, kind)?;
        Error::check_parameters(self.params().id, envelope.header().parameters())?;
        Error::check_key(self.id(), envelope.header().key())?;
        let dealer = fields.u8()?.into();
        ensure(dealer < self.committee.threshold(), "it is from no dealer")?;
        Ok((Origin { ceremony: self.clone(), dealer }, fields))
    }

    fn read_terms(
        &self,
        (origin, mut fields): (Origin, FieldReader<'_>),
        earlier: &Digest,
        shape: Vec<usize>,
    ) -> Result<Terms> {
        let polys = shape.into_iter().map(|rows| read_poly(&mut fields, self.params(), rows, 1));
        let polys = polys.collect::<Result<_>>()?;
        fields.finish().map(|()| Terms::new(origin, earlier, polys))
    }

    /// Checks and opens a stored message of this run.
    pub fn open_commitment(&self, envelope: &Envelope) -> Result<Commitment> {
        let (origin, mut fields) = self.open(envelope, COMMITMENT)?;
        let digest = fields.array()?;
        fields.finish().map(|()| Commitment { origin, digest })
    }

    /// Checks and opens a stored message of this run.
    pub fn open_first_share(&self, envelope: &Envelope) -> Result<FirstShare> {
        let opened = self.open(envelope, FIRST_SHARE)?;
        self.read_terms(opened, &self.context, self.first_shape()).map(FirstShare)
    }

    /// Checks and opens a stored message of this run.
    pub fn open_second_share(&self, envelope: &Envelope) -> Result<SecondShare> {
        let mut opened = self.open(envelope, SECOND_SHARE)?;
        let answers = opened.1.array()?;
        Ok(SecondShare { terms: self.read_terms(opened, &answers, self.second_shape())?, answers })
    }

    /// Checks and opens a stored message of this run.
    pub fn open_pieces(&self, envelope: &Envelope) -> Result<Pieces> {
        let (origin, mut fields) = self.open(envelope, PIECES)?;
        let (committed, holder) = (fields.array()?, fields.u8()?.into());
        ensure(holder < self.committee.holders(), "it is for no holder")?;
        let dealt = self.committee.pieces_of(holder).filter(|it| it.dealer() == origin.dealer);
        let seeds = read_seeds(&mut fields, dealt.count())?;
        fields.finish().map(|()| Pieces { origin, committed, holder, seeds })
    }
}
