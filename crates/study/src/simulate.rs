//! Every party in one process.

use std::sync::OnceLock;

use bv_rlwe::rand_core::CryptoRng;
use quintet_report::Report;

use crate::error::{Error, Result};
use crate::pool::{Blamed, Round};
use crate::setting::{Cast, Event, Watch, begin_inquiry, plan_pool, warn_of_absent_sites};
use crate::{Plan, Reading, Site};

/// Runs a study with real keys, and gives what the parties would get if they were apart.
///
/// This process sees every table, so it is for trying a plan, or for someone who may see them all.
pub fn simulate<R: CryptoRng + ?Sized>(plan: &Plan, sites: &[Site], rng: &mut R) -> Result<Report> {
    simulate_watched(plan, sites, rng, &mut |_| ())
}

/// [`simulate`], with its warnings and its progress.
pub fn simulate_watched<R: CryptoRng + ?Sized>(
    plan: &Plan,
    sites: &[Site],
    rng: &mut R,
    watch: Watch<'_>,
) -> Result<Report> {
    let names = Vec::from_iter(sites.iter().map(|site| site.name.clone()));
    if let Some((name, _)) = twins(&names, &names) {
        return Err(Error::SameSite(name.into()));
    }
    let (pool, mut inquiry) = (plan_pool(plan, sites.len())?, begin_inquiry(plan, sites.len())?);
    warn_of_absent_sites(plan, &names, watch);
    let loaded = Vec::from_iter(sites.iter().map(|_| OnceLock::new()));
    let ask = |inquiry: &_, rng: &mut R| -> Result<(Vec<_>, Vec<_>)> {
        sites.iter().zip(&loaded).map(|(site, it)| site.answer(plan, inquiry, it, rng)).collect()
    };
    // A table's mistakes show before any key is made.
    let (answers, first_readings) = ask(&inquiry, rng)?;
    warn_of_tables(&names, &first_readings, watch);
    let (keys, mut opened) = (pool.making.in_one_process(rng)?, 0);
    let mut first_round = Some((answers, first_readings.clone()));
    while let Some(question) = inquiry.question() {
        let (answers, readings) = first_round.take().map_or_else(|| ask(&inquiry, rng), Ok)?;
        let (round, mut uploads) = (Round::new(&pool, question, sites.len())?, Vec::new());
        for (number, answer) in answers.iter().enumerate() {
            if readings[number].digest != first_readings[number].digest {
                return Err(Error::TableChanged(names[number].clone()));
            }
            uploads.push(round.upload(&keys[number], number, answer, rng)?);
        }
        let sums = round.add_up(&keys[0], &uploads).map_err(|Blamed(_, error)| error)?;
        let releases = keys.iter().map(|keys| round.release(keys, &sums));
        let releases = releases.collect::<bv_rlwe::Result<Vec<_>>>()?;
        let pooled = round.open(&sums, &releases).map_err(|Blamed(_, error)| error)?;
        opened += 1;
        watch(Event::Opened { round: opened, purpose: &question.purpose });
        inquiry.accept(&pooled)?;
    }
    Ok(Cast { sites: names, analysts: Vec::new(), fingerprint: None }.report(plan, &pool, &inquiry))
}

fn warn_of_tables(names: &[String], readings: &[Reading], watch: Watch<'_>) {
    for (name, reading) in names.iter().zip(readings) {
        reading.warnings.iter().for_each(|it| watch(Event::Warning(&format!("{name}: {it}"))));
    }
    let digests = Vec::from_iter(readings.iter().map(|it| it.digest));
    if let Some((first, second)) = twins(&digests, names) {
        watch(Event::Warning(&format!(
            "{first} and {second} have the same values; is one a copy?"
        )));
    }
}

/// The names of two sites whose marks are equal.
fn twins<'a>(marks: &[impl PartialEq], names: &'a [String]) -> Option<(&'a str, &'a str)> {
    let mut pairs = (0..marks.len()).flat_map(|later| (0..later).map(move |first| (first, later)));
    let (first, later) = pairs.find(|&(first, later)| marks[first] == marks[later])?;
    Some((&names[first], &names[later]))
}
