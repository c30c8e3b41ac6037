//! One question, from the sites' answers to what is opened. Messages go in and out as bytes.

use std::ops::Range;

use bv_rlwe::committee::DecryptionShare;
use bv_rlwe::envelope::Envelope;
use bv_rlwe::prelude::*;
use bv_rlwe::rand_core::CryptoRng;
use bv_rlwe::{Bound, BvRlwe, Ciphertext, Error, Result};
use quintet_analysis::{Answer, Pooled, Question};
use quintet_holders::Keys;
use quintet_lanes::Streams;
use rayon::prelude::*;

use super::cells::Cells;
use super::{Pool, sum};

/// What one opened ciphertext holds.
enum Parcel<'a> {
    Totals { lane: usize, members: Vec<usize> },
    Cells { cells: &'a Cells, slots: Range<usize> },
}

/// An error, and the place of the message that caused it, if one did.
#[derive(Debug)]
pub(crate) struct Blamed(pub(crate) Option<usize>, pub(crate) Error);

impl From<Error> for Blamed {
    fn from(error: Error) -> Self {
        Self(None, error)
    }
}

pub(crate) struct Round<'a> {
    pool: &'a Pool,
    question: &'a Question,
    sites: usize,
    parcels: Vec<Parcel<'a>>,
}

/// What a party has added up itself, which is all that it ever answers for.
pub(crate) struct Sums(Vec<Ciphertext>);

impl<'a> Round<'a> {
    pub(crate) fn new(pool: &'a Pool, question: &'a Question, sites: usize) -> Result<Self> {
        let totals = pool.totals.pack(&question.totals)?.into_iter();
        let tests = pool.cells.iter().flat_map(|cells| {
            cells.pack(question.cells, sites).map(move |slots| Parcel::Cells { cells, slots })
        });
        let parcels = totals.map(|(lane, members)| Parcel::Totals { lane, members }).chain(tests);
        Ok(Self { pool, question, sites, parcels: parcels.collect() })
    }

    /// A parcel's lane, its parameters, and the coefficients that the study releases under them.
    fn lane(&self, parcel: &Parcel<'a>) -> (usize, &'a BvRlwe, u64) {
        let totals = &self.pool.totals;
        match *parcel {
            Parcel::Totals { lane, .. } => (lane, &totals.sets()[lane], totals.revealed),
            Parcel::Cells { cells, .. } => (totals.sets().len(), &cells.set, cells.revealed),
        }
    }

    /// The bounds that a site's ciphertexts for a parcel must state. They follow from the plan alone.
    fn inputs(&self, parcel: &Parcel<'a>) -> Result<Vec<Bound>> {
        let set = self.lane(parcel).1;
        Ok(match parcel {
            Parcel::Totals { members, .. } => {
                vec![
                    set.rehearsal()
                        .input_like(&set.encode_coefficients(&vec![0; members.len()])?)?,
                ]
            }
            Parcel::Cells { .. } => vec![set.rehearsal().input(); 2],
        })
    }

    /// No upload is larger, and no release.
    pub(crate) fn message_limit(&self) -> Result<u64> {
        let bytes = |parcel| {
            let sizes =
                self.inputs(parcel)?.into_iter().map(|it| self.lane(parcel).1.ciphertext_size(&it));
            sizes.sum::<Result<u64>>()
        };
        self.parcels.iter().map(bytes).sum()
    }

    /// The answer of site number `site`, encrypted.
    pub(crate) fn upload<R: CryptoRng + ?Sized>(
        &self,
        keys: &Keys,
        site: usize,
        answer: &Answer,
        rng: &mut R,
    ) -> Result<Vec<u8>> {
        let streams = Streams::new(rng);
        let encrypt = |(number, parcel): (usize, &Parcel<'a>)| {
            let rng = &mut streams.get(number as u64);
            let plaintexts = match parcel {
                Parcel::Totals { lane, members } => {
                    vec![self.pool.totals.encode(*lane, members, &answer.totals)?]
                }
                Parcel::Cells { cells, slots } => {
                    cells.encode(slots.clone(), (site, self.sites), &answer.counts, rng)?.into()
                }
            };
            let (key, mut bytes) = (&keys.public[self.lane(parcel).0], Vec::new());
            plaintexts.iter().try_for_each(|it| key.encrypt(it, rng)?.save(&mut bytes))?;
            Ok(bytes)
        };
        Ok(self.parcels.par_iter().enumerate().map(encrypt).collect::<Result<Vec<_>>>()?.concat())
    }

    fn read_upload(&self, keys: &Keys, mut upload: &[u8]) -> Result<Vec<Vec<Ciphertext>>> {
        let limit = upload.len() as u64;
        let read = |parcel| {
            let (lane, set, _) = self.lane(parcel);
            let next = |planned: Bound| {
                let ciphertext = set.load_next_ciphertext(&mut upload, limit)?;
                Error::check_key(keys.public[lane].key_id(), ciphertext.key_id())?;
                let is_planned = *ciphertext.bound() == planned;
                is_planned
                    .then_some(ciphertext)
                    .ok_or(Error::Damaged("it answers another question"))
            };
            self.inputs(parcel)?.into_iter().map(next).collect()
        };
        let parcels = self.parcels.iter().map(read).collect::<Result<_>>()?;
        Envelope::expect_end(upload).map(|()| parcels)
    }

    /// Adds up one upload from each site, and tests the cells.
    pub(crate) fn add_up(&self, keys: &Keys, uploads: &[Vec<u8>]) -> Result<Sums, Blamed> {
        let (found, least, most) = (uploads.len(), self.sites, self.sites);
        if found != self.sites {
            return Err(
                Error::WrongLength { what: "the list of uploads", found, least, most }.into()
            );
        }
        let read = |(site, upload): (usize, &Vec<u8>)| {
            self.read_upload(keys, upload).map_err(|error| Blamed(Some(site), error))
        };
        let uploads = uploads.par_iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
        let add = |(number, parcel): (usize, &Parcel<'a>)| {
            let (lane, _, revealed) = self.lane(parcel);
            let evaluator = &keys.evaluators[lane];
            let sum = |at: usize| {
                sum(evaluator, &Vec::from_iter(uploads.iter().map(|it| &it[number][at])))
            };
            let result = match parcel {
                Parcel::Totals { .. } => sum(0)?,
                Parcel::Cells { cells, .. } => cells.test(evaluator, &sum(0)?, &sum(1)?)?,
            };
            evaluator.for_release(&result, revealed)
        };
        Ok(Sums(self.parcels.par_iter().enumerate().map(add).collect::<Result<_>>()?))
    }

    /// This party's decryption shares. They must be sealed.
    pub(crate) fn release(&self, keys: &Keys, sums: &Sums) -> Result<Vec<u8>> {
        let share = |(parcel, sum): (&Parcel<'a>, &Ciphertext)| {
            let (lane, _, revealed) = self.lane(parcel);
            Ok(keys.shares[lane].share(sum, sum.bound(), revealed)?.to_bytes())
        };
        Ok(self.parcels.par_iter().zip(&sums.0).map(share).collect::<Result<Vec<_>>>()?.concat())
    }

    fn read_release(&self, party: usize, mut release: &[u8]) -> Result<Vec<DecryptionShare>> {
        let limit = release.len() as u64;
        let next = |parcel| {
            let share =
                self.lane(parcel).1.open_decryption_share(&Envelope::read(&mut release, limit)?)?;
            let is_own = share.holder() == party;
            is_own.then_some(share).ok_or(Error::Damaged("it holds another party's share"))
        };
        let shares = self.parcels.iter().map(next).collect::<Result<_>>()?;
        Envelope::expect_end(release).map(|()| shares)
    }

    /// Opens the sums with every party's release, in the parties' order.
    pub(crate) fn open(
        &self,
        sums: &Sums,
        releases: &[impl AsRef<[u8]>],
    ) -> Result<Pooled, Blamed> {
        let mut shares = vec![Vec::new(); self.parcels.len()];
        for (party, release) in releases.iter().enumerate() {
            let read = self.read_release(party, release.as_ref());
            let read = read.map_err(|error| Blamed(Some(party), error))?;
            shares.iter_mut().zip(read).for_each(|(all, share)| all.push(share));
        }
        let opened = sums.0.par_iter().zip(&shares).map(|(sum, shares)| sum.decrypt_with(shares));
        let Question { cells, totals: ranges, .. } = self.question;
        let (mut residues, mut slots) = (vec![Vec::new(); ranges.len()], Vec::new());
        for (parcel, plain) in self.parcels.iter().zip(opened.collect::<Result<Vec<_>>>()?) {
            match parcel {
                Parcel::Totals { members, .. } => {
                    members.iter().zip(plain.values()).for_each(|(&at, &it)| residues[at].push(it));
                }
                Parcel::Cells { .. } => slots.extend(plain.values()),
            }
        }
        let join = |(residues, range)| self.pool.totals.join(residues, range);
        let totals = residues.into_iter().zip(ranges).map(join).collect::<Option<_>>();
        let mut small = Cells::verdicts(&slots, *cells, self.sites);
        if self.pool.cells.is_none() {
            small.resize(*cells, false);
        }
        Ok(Pooled { small, totals: totals.ok_or(Error::Damaged("a total is outside its range"))? })
    }
}
