//! Scores are printed as they are decrypted, since there is one for each row.

use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use quintet_stats::{Score, Scores};

use super::Format;
use super::figure::figure;
use crate::failure::{About, Result};
use crate::terminal;

impl Format {
    /// Prints `scores`, which come from the file at `source`.
    pub(crate) fn print_scores(&self, scores: Scores<impl Read>, source: &Path) -> Result<()> {
        let (mut out, is_logistic) = (BufWriter::new(io::stdout().lock()), scores.is_logistic());
        let writes: Box<dyn Iterator<Item = quintet_stats::Result<io::Result<()>>>> =
            match self.json {
                true => Box::new(scores.json().map(|piece| Ok(out.write_all(piece?.as_bytes())))),
                false => Box::new(
                    scores
                        .enumerate()
                        .map(|(at, it)| Ok(table_row(&mut out, at == 0, is_logistic, &it?))),
                ),
            };
        for written in writes {
            if let failed @ Err(_) = written.about(source)? {
                return terminal::printed(failed);
            }
        }
        terminal::printed(out.flush())
    }
}

fn table_row(
    out: &mut impl Write,
    is_first: bool,
    is_logistic: bool,
    score: &Score,
) -> io::Result<()> {
    let mut row = |line: &str, probability: &str, score: &str| match is_logistic {
        true => writeln!(out, "{line:>8}  {probability:<14}  {score}"),
        false => writeln!(out, "{line:>8}  {score}"),
    };
    if is_first {
        row("line", "probability", "score")?;
    }
    let exact = score.score.as_ref().map_or("undefined".into(), ToString::to_string);
    row(&score.line.to_string(), &figure(score.probability), &exact)
}
