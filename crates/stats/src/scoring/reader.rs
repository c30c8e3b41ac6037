//! The analyst's part in scoring.

use std::fmt;
use std::io::Read;

use bv_rlwe::applications::logistic;
use bv_rlwe::prelude::*;
use bv_rlwe::{Ciphertext, Interval};
use rayon::prelude::*;
use serde::Serialize;

use crate::files::{Body, Contents, Piece};
use crate::terms::Factor;
use crate::{Decimal, Error, Result, SecretKey, score_terms};

const JSON_START: &str = "{\n  \"columns\": [],\n  \"pairs\": [],\n  \"scores\": [";
const INCONSISTENT: Error = Error::damaged("its scores cannot come from any table");

/// One row's score.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The line of the owner's table on which the row starts, counting from 1.
    pub line: u64,
    /// The exact score, unless the row lacks a cell that the model uses.
    pub score: Option<Decimal>,
    /// The logistic function of the score, `1 / (1 + exp(-score))`, if the model is logistic.
    pub probability: Option<f64>,
}

/// The scores of one upload's rows, in their order. They are decrypted a chunk at a time, so a
/// damaged file can give some scores before it gives its error. Nothing follows an error.
pub struct Scores<'a, R> {
    key: &'a SecretKey,
    is_logistic: bool,
    body: Option<Body<R>>,
    ready: std::vec::IntoIter<Score>,
}

impl<'a, R: Read> Scores<'a, R> {
    pub(crate) fn new(key: &'a SecretKey, body: Body<R>) -> Self {
        let is_logistic =
            matches!(body.head().contents, Contents::Scores { is_logistic: true, .. });
        Self { key, is_logistic, body: Some(body), ready: Default::default() }
    }

    /// Whether the model was logistic, so that each score comes with a probability.
    pub fn is_logistic(&self) -> bool {
        self.is_logistic
    }

    /// The scores as the pieces of one JSON object, with the keys of a report's and `scores`.
    pub fn json(self) -> impl Iterator<Item = Result<String>> + use<'a, R> {
        let row = |(index, score): (usize, Result<Score>)| {
            let text = serde_json::to_string(&score?).map_err(std::io::Error::from)?;
            Ok(format!("{}\n    {text}", if index == 0 { JSON_START } else { "," }))
        };
        let pieces = self.enumerate().map(row).chain([Ok("\n  ]\n}\n".into())]);
        // The end would make a broken run look whole.
        pieces.scan(true, |is_sound, piece| {
            std::mem::replace(is_sound, piece.is_ok()).then_some(piece)
        })
    }

    fn read_chunk(&mut self) -> Result<()> {
        let Some(mut body) = self.body.take() else { return Ok(()) };
        if let Some(Piece::Chunk { rows, ciphertexts }) = body.next()? {
            self.ready =
                decrypt(self.key, rows as usize, &ciphertexts, self.is_logistic)?.into_iter();
            self.body = Some(body);
        }
        Ok(())
    }
}

fn decrypt(
    key: &SecretKey,
    rows: usize,
    parts: &[Ciphertext],
    is_logistic: bool,
) -> Result<Vec<Score>> {
    let (plan, schema, work) = (key.plan(), key.plan().schema(), key.plan().full_work());
    let open = |(part, lane): (&Ciphertext, usize)| {
        let plaintext = key.lane(lane).decrypt(part)?;
        Ok(plaintext.values().get(..rows).ok_or(INCONSISTENT)?.to_vec())
    };
    let parts = parts.par_iter().zip(plan.reply_lanes()).map(open);
    let parts = parts.collect::<Result<Vec<_>>>()?;
    let (scores, rest) = parts.split_at(work.score_lanes);
    let (flags, lines) = rest.split_at(rest.len() - work.line_lanes);
    let (lanes, score_range, line_range) =
        (plan.lanes(), score_terms::range(schema), Factor::Line.range(schema));
    let decimals = score_terms::column_decimals(schema) + schema.weights().decimals();
    let row = |row: usize| {
        let join = |parts: &[Vec<i64>], range: &Interval| {
            lanes.join(parts.iter().map(|part| part[row]), range).ok_or(INCONSISTENT)
        };
        let line = u64::try_from(join(lines, &line_range)?).map_err(|_| INCONSISTENT)?;
        let has_score = flags.iter().all(|flags| flags[row] == 0);
        let units = has_score.then(|| join(scores, &score_range)).transpose()?;
        let score = units.map(|units| Decimal::new(units, decimals));
        let probability = score.as_ref().filter(|_| is_logistic).map(|it| logistic(it.to_f64()));
        Ok(Score { line, score, probability })
    };
    (0..rows).into_par_iter().map(row).collect()
}

impl<R: Read> Iterator for Scores<'_, R> {
    type Item = Result<Score>;

    fn next(&mut self) -> Option<Result<Score>> {
        if self.ready.len() == 0
            && let Err(error) = self.read_chunk()
        {
            return Some(Err(error));
        }
        self.ready.next().map(Ok)
    }
}

impl<R> fmt::Debug for Scores<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scores").finish_non_exhaustive()
    }
}
