//! Scores are printed as they are decrypted, since there is one for each row.

use std::io::{self, BufWriter, Write};

use quintet_stats::Score;

use super::Format;
use super::figure::figure;
use crate::failure::Result;
use crate::terminal;

impl Format {
    pub(crate) fn print_scores(
        &self,
        is_logistic: bool,
        scores: impl Iterator<Item = Result<Score>>,
    ) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        for (index, score) in scores.enumerate() {
            let written = match self.json {
                true => json_row(&mut out, index == 0, &score?),
                false => table_row(&mut out, index == 0, is_logistic, &score?),
            };
            if written.is_err() {
                return terminal::printed(written);
            }
        }
        let end = if self.json { "\n  ]\n}\n" } else { "" };
        terminal::printed(out.write_all(end.as_bytes()).and_then(|()| out.flush()))
    }
}

fn json_row(out: &mut impl Write, is_first: bool, score: &Score) -> io::Result<()> {
    let before =
        if is_first { "{\n  \"columns\": [],\n  \"pairs\": [],\n  \"scores\": [" } else { "," };
    write!(out, "{before}\n    {}", serde_json::to_string(score)?)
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
