//! Every party in one process.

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
    refuse_twins(&names, &names)?;
    let (pool, mut inquiry) = (plan_pool(plan, sites.len())?, begin_inquiry(plan, sites.len())?);
    warn_of_absent_sites(plan, &names, watch);
    let (keys, mut digests, mut opened) = (pool.making.in_one_process(rng)?, Vec::new(), 0);
    while let Some(question) = inquiry.question() {
        let (round, mut uploads) = (Round::new(&pool, question, sites.len())?, Vec::new());
        for (number, site) in sites.iter().enumerate() {
            let (answer, Reading { digest, warnings, .. }) = site.answer(plan, &inquiry)?;
            if opened == 0 {
                warnings
                    .iter()
                    .for_each(|it| watch(Event::Warning(&format!("{}: {it}", site.name))));
                digests.push(digest);
            } else if digests[number] != digest {
                return Err(Error::TableChanged(site.name.clone()));
            }
            uploads.push(round.upload(&keys[number], number, &answer, rng)?);
        }
        refuse_twins(&digests, &names)?;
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

/// A table that is given twice would count twice, and pass for two sites.
fn refuse_twins(marks: &[impl PartialEq], names: &[String]) -> Result<()> {
    let mut pairs = (0..marks.len()).flat_map(|later| (0..later).map(move |first| (first, later)));
    let twins = pairs.find(|&(first, later)| marks[first] == marks[later]);
    twins.map_or(Ok(()), |(first, later)| {
        Err(Error::SameSite(names[first].clone(), names[later].clone()))
    })
}
