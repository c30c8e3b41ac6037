//! What a party keeps in its state: its part, its table's digest, each opened round and the report.

use std::path::Path;

use bv_rlwe::envelope::{FieldReader, FieldWriter};
use quintet_analysis::Pooled;
use quintet_folder::{Fingerprint, State};

use super::terms::is_a_study;
use crate::error::{Error, Result};
use crate::{Publication, Reading};

const HAS_TABLE: &str = "has-table";
const DIGEST: &str = "table-digest";
const FINISHED: &str = "finished";
const REPORT: &str = "report";

const DAMAGED: bv_rlwe::Error =
    bv_rlwe::Error::Damaged("a record in the party's state is not valid");

/// Whether the party is a site, if it has said.
pub(super) fn has_table(state: &State) -> Result<Option<bool>> {
    Ok(state.record(HAS_TABLE)?.map(|it| *it == [1]))
}

pub(super) fn keep_has_table(state: &State, has_table: bool) -> Result<()> {
    Ok(state.keep_record(HAS_TABLE, &[has_table.into()])?)
}

pub(super) fn has_digest(state: &State) -> Result<bool> {
    Ok(state.record(DIGEST)?.is_some())
}

/// Fixes the table's rows the first time, and refuses others from then on.
pub(super) fn keep_digest(state: &State, reading: &Reading) -> Result<()> {
    state.keep_record(DIGEST, &reading.digest).map_err(|error| match error {
        quintet_folder::Error::Changed(_) => Error::TableChanged(state.name().into()),
        other => other.into(),
    })
}

fn opened_name(round: usize) -> String {
    format!("opened-{round}")
}

pub(super) fn keep_opened(state: &State, round: usize, pooled: &Pooled) -> Result<()> {
    let mut fields = FieldWriter::default();
    fields.bytes(&Vec::from_iter(pooled.small.iter().map(|&it| u8::from(it))));
    for total in &pooled.totals {
        fields.big(total);
    }
    Ok(state.keep_record(&opened_name(round), &fields.into_bytes())?)
}

pub(super) fn opened(state: &State, round: usize) -> Result<Option<Pooled>> {
    let Some(record) = state.record(&opened_name(round))? else { return Ok(None) };
    let (mut fields, mut totals) = (FieldReader::new(&record), Vec::new());
    let small = fields.bytes()?.iter().map(|&it| it == 1).collect();
    while fields.remaining() > 0 {
        totals.push(fields.big()?);
    }
    Ok(Some(Pooled { small, totals }))
}

pub(super) fn keep_report(state: &State, report: &Publication) -> Result<()> {
    Ok(state.keep_record(REPORT, &serde_json::to_vec(report).expect("it is all text"))?)
}

fn kept_report(state: &State) -> Result<Option<Publication>> {
    Ok(state.record(REPORT)?.map(|it| serde_json::from_slice(&it).or(Err(DAMAGED))).transpose()?)
}

/// The last record of all: the report is kept, and the others have been told.
pub(super) fn keep_finished(state: &State, fingerprint: Fingerprint) -> Result<()> {
    Ok(state.keep_record(FINISHED, fingerprint.to_string().as_bytes())?)
}

pub(super) fn finished(state: &State) -> Result<Option<(Fingerprint, Publication)>> {
    let Some(record) = state.record(FINISHED)? else { return Ok(None) };
    let fingerprint = str::from_utf8(&record).ok().and_then(|it| it.parse().ok());
    Ok(Some(fingerprint.zip(kept_report(state)?).ok_or(DAMAGED)?))
}

/// The report of the finished study whose party has this state. It needs neither folder nor table.
pub fn report(state: &Path) -> Result<Publication> {
    let opened = State::open(state)?;
    if !is_a_study(opened.terms()) {
        return Err(Error::NotAStudy(state.into()));
    }
    kept_report(&opened)?.ok_or_else(|| Error::Unfinished(state.into()))
}
