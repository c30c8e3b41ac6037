//! A party's run: from joining to the report, as far as the others' messages allow.

use std::path::PathBuf;
use std::sync::OnceLock;

use bv_rlwe::rand_core::CryptoRng;
use quintet_folder::{Fingerprint, Folder, Party, State};
use quintet_holders::Joined;

use super::rounds::Rounds;
use super::terms::{DONE, NO_TABLE, plan_of};
use super::{consent, records};
use crate::error::{Error, Result};
use crate::setting::{
    Cast, Event, Watch, begin_inquiry, plan_pool, require_sites, warn_of_absent_sites,
};
use crate::site::Loaded;
use crate::{Plan, Publication, RELEASE, Reading, Site};

/// The most bytes with which a party says whether it has a table, and which release it runs.
const INTRODUCTION_BYTES: u64 = 256;

/// One party of a study. It needs nothing between runs but its state, and keeping this value
/// saves reading the table again.
#[derive(Debug)]
pub struct Participant<'a> {
    folder: Folder,
    state: PathBuf,
    name: String,
    site: Option<Site<'a>>,
    approved: Option<Fingerprint>,
    /// The site's values, and the study that they were read for.
    loaded: Option<(Fingerprint, OnceLock<Loaded>)>,
}

impl<'a> Participant<'a> {
    /// A party with no table. `state` is a private directory outside the folder.
    pub fn analyst(folder: Folder, state: impl Into<PathBuf>, name: impl Into<String>) -> Self {
        Self {
            folder,
            state: state.into(),
            name: name.into(),
            site: None,
            approved: None,
            loaded: None,
        }
    }

    /// A party with a table, under the site's name.
    pub fn site(folder: Folder, state: impl Into<PathBuf>, site: Site<'a>) -> Self {
        let party = Self::analyst(folder, state, &site.name);
        Self { site: Some(site), ..party }
    }

    /// Accepts the plan and the parties, if this is their fingerprint. Once is enough.
    #[must_use]
    pub fn approve(self, fingerprint: Fingerprint) -> Self {
        Self { approved: Some(fingerprint), ..self }
    }

    /// Does every step that it can, and gives the report or [`Error::Waiting`]. It may be stopped at
    /// any point, and run any number of times.
    pub fn run<R: CryptoRng + ?Sized>(
        &mut self,
        rng: &mut R,
        watch: Watch<'_>,
    ) -> Result<Publication> {
        let party = Party::enter(&self.folder, &self.state, &self.name, None, rng)?;
        let plan = plan_of(party.state().terms(), self.folder.path())?;
        if let Some((fingerprint, report)) = records::finished(party.state())? {
            watch(Event::Joined(fingerprint));
            return Ok(report);
        }
        let names = party.state().terms().parties().to_vec();
        let pool = plan_pool(&plan, names.len())?;
        let (is_site, reading) = self.take_part(party.state(), &plan, watch)?;
        let introduction = [&[u8::from(is_site)], RELEASE.as_bytes()].concat();
        let is_new = !party.has_joined();
        let joined = match pool.making.join(party, &introduction, INTRODUCTION_BYTES) {
            // Its next run may be the one that approves, so it hears now what that would allow.
            Err(quintet_holders::Error::Waiting(wait)) if is_new => {
                watch(Event::Consent(&consent::describe(&plan, &pool, &names, None, is_site)?));
                return Err(Error::Waiting(wait));
            }
            joined => joined?,
        };

        let (sites, fingerprint) = (sites_of(&joined, &names)?, joined.fingerprint());
        require_sites(&plan, sites.len())?;
        let site_names = Vec::from_iter(sites.iter().map(|&it| names[it].clone()));
        let analysts = names.iter().filter(|it| !site_names.contains(it)).cloned().collect();
        let cast = Cast { sites: site_names, analysts, fingerprint: Some(fingerprint) };
        let mut inquiry = begin_inquiry(&plan, cast.sites.len())?;
        if !joined.party().has_approved() {
            warn_of_absent_sites(&plan, &cast.sites, watch);
            watch(Event::Consent(&consent::describe(&plan, &pool, &names, Some(&cast), is_site)?));
        }
        watch(Event::Joined(fingerprint));

        let state = joined.party().state();
        if is_site && self.approved == Some(fingerprint) && !records::has_digest(state)? {
            let reading = reading.map_or_else(|| self.own_site()?.reading(&plan), Ok)?;
            records::keep_digest(state, &reading)?;
        }
        let (session, keys) = joined.make_keys(self.approved)?;
        session.state().erase_seed()?;
        if !is_site {
            session.send(NO_TABLE, &[])?;
        }
        self.loaded.take_if(|(study, _)| *study != fingerprint);
        let (_, loaded) = self.loaded.get_or_insert_with(|| (fingerprint, OnceLock::new()));
        let (sites, site) = (&sites[..], self.site.as_ref());
        Rounds { plan: &plan, pool: &pool, session: &session, keys: &keys, sites, site, loaded }
            .go_through(&mut inquiry, rng, watch)?;
        let report = Publication::from(&cast.report(&plan, &pool, &inquiry));
        records::keep_report(session.state(), &report)?;
        session.send(DONE, &[])?;
        records::keep_finished(session.state(), fingerprint).map(|()| report)
    }

    fn own_site(&self) -> Result<&Site<'a>> {
        self.site.as_ref().ok_or_else(|| Error::TableMissing(self.name.clone()))
    }

    /// Whether this party is a site. The first run settles that, once the table is found sound.
    fn take_part(
        &self,
        state: &State,
        plan: &Plan,
        watch: Watch<'_>,
    ) -> Result<(bool, Option<Reading>)> {
        match (records::has_table(state)?, &self.site) {
            (Some(false), Some(_)) => Err(Error::NotASite(self.name.clone())),
            (Some(is_site), _) => Ok((is_site, None)),
            (None, site) => {
                let reading = site.as_ref().map(|site| site.reading(plan)).transpose()?;
                reading.iter().flat_map(|it| &it.warnings).for_each(|it| watch(Event::Warning(it)));
                if site.is_none() {
                    watch(Event::Warning(
                        "this party has no table, and joins as an analyst for good",
                    ));
                }
                records::keep_has_table(state, site.is_some()).map(|()| (site.is_some(), reading))
            }
        }
    }
}

/// The positions of the parties that joined with a table.
fn sites_of(joined: &Joined<'_>, names: &[String]) -> Result<Vec<usize>> {
    let mut sites = Vec::new();
    for (position, introduction) in joined.extras().iter().enumerate() {
        let (&has_table, release) = introduction.split_first().unwrap_or((&0, &[]));
        if release != RELEASE.as_bytes() {
            let (party, release) =
                (names[position].clone(), String::from_utf8_lossy(release).into());
            return Err(Error::OtherRelease { party, release });
        }
        sites.extend((has_table == 1).then_some(position));
    }
    Ok(sites)
}
