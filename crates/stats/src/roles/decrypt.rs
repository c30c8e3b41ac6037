//! The analyst's part.

use std::collections::BTreeMap;
use std::io::Read;

use bv_rlwe::Total;
use num_bigint::BigInt;
use num_integer::Integer;
use rayon::prelude::*;

use crate::files::{Body, Contents, Head, Piece, RESULT};
use crate::report::{INCONSISTENT, Totals};
use crate::terms::Term;
use crate::{Job, Report, Result, SecretKey};

/// A term's value modulo one lane's plaintext modulus.
pub(super) struct Residue {
    term: Term,
    value: i64,
    modulus: u64,
}

impl SecretKey {
    /// Decrypts a result. It refuses uploads and partial results, which hold more than totals.
    pub fn decrypt(&self, result: impl Read) -> Result<Report> {
        let (head, reader) = Head::read(result, &[RESULT], "a result", (self.plan(), self.id()))?;
        let Contents::Result { job, rows } = head.contents else { return Err(INCONSISTENT) };
        let mut body = Body::new(&head, reader, Some(self.0.lane_ids()));
        let mut residues = Vec::new();
        while let Some(piece) = body.next()? {
            let Piece::Totals(totals) = piece else { return Err(INCONSISTENT) };
            let decrypted = totals.par_iter().map(|(sum, total)| self.residue(*sum, total));
            residues.extend(decrypted.collect::<Result<Vec<_>>>()?);
        }
        self.report(job, rows, residues)
    }

    pub(super) fn residue(&self, (lane, term): (usize, Term), total: &Total) -> Result<Residue> {
        let modulus = self.plan().lane(lane).plaintext_modulus();
        Ok(Residue { term, value: self.0.lanes[lane].decrypt_total(total)?, modulus })
    }

    /// Joins each term's residues by Garner's method, and finds the value in the term's range.
    pub(super) fn report(&self, job: Job, rows: u64, residues: Vec<Residue>) -> Result<Report> {
        let mut joined = BTreeMap::new();
        for Residue { term, value, modulus } in residues {
            let (known, product) = joined.entry(term).or_insert((BigInt::ZERO, BigInt::from(1)));
            let modulus = BigInt::from(modulus);
            let inverse = product.modinv(&modulus).ok_or(INCONSISTENT)?;
            *known += ((value - &*known) * inverse).mod_floor(&modulus) * &*product;
            *product *= modulus;
        }
        let schema = self.plan().schema();
        let lift = |(term, (known, product)): (Term, (BigInt, BigInt))| {
            let range = term.range(schema, rows);
            let value = range.lift(&known, &product);
            if range.contains(&value) { Ok((term, value)) } else { Err(INCONSISTENT) }
        };
        let values = joined.into_iter().map(lift).collect::<Result<_>>()?;
        Totals { schema, job, rows, values }.report()
    }
}
