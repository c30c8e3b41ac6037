//! The rounds that follow the keys. In each, sites upload, and then every party adds up and releases.

use std::sync::OnceLock;

use bv_rlwe::rand_core::CryptoRng;
use quintet_analysis::{Answer, Inquiry, Pooled, Question};
use quintet_folder::{Fault, Member, Session};
use quintet_holders::Keys;
use zeroize::Zeroizing;

use super::records;
use super::terms::{release_round, upload_round};
use crate::error::{Error, Result};
use crate::pool::{Blamed, Pool, Round};
use crate::setting::{Event, Watch};
use crate::site::Loaded;
use crate::{Plan, Site};

pub(super) struct Rounds<'a> {
    pub(super) plan: &'a Plan,
    pub(super) pool: &'a Pool,
    pub(super) session: &'a Session,
    pub(super) keys: &'a Keys,
    /// The positions of the parties that have a table, which the fingerprint has fixed.
    pub(super) sites: &'a [usize],
    pub(super) site: Option<&'a Site<'a>>,
    /// The site's values, once a round has needed them.
    pub(super) loaded: &'a OnceLock<Loaded>,
}

impl Rounds<'_> {
    /// Each party works out every question itself, from what was opened before.
    pub(super) fn go_through<R: CryptoRng + ?Sized>(
        &self,
        inquiry: &mut Inquiry,
        rng: &mut R,
        watch: Watch<'_>,
    ) -> Result<()> {
        let (state, mut round) = (self.session.state(), 0);
        while let Some(question) = inquiry.question() {
            round += 1;
            let pooled = match records::opened(state, round)? {
                Some(pooled) => pooled,
                None => {
                    let pooled = self.ask(round, inquiry, question, rng)?;
                    records::keep_opened(state, round, &pooled)?;
                    watch(Event::Opened { round, purpose: &question.purpose });
                    pooled
                }
            };
            inquiry.accept(&pooled)?;
        }
        Ok(())
    }

    fn ask<R: CryptoRng + ?Sized>(
        &self,
        number: usize,
        inquiry: &Inquiry,
        question: &Question,
        rng: &mut R,
    ) -> Result<Pooled> {
        let Self { session, keys, sites, .. } = *self;
        let (member, round) = (session.member(), Round::new(self.pool, question, sites.len())?);
        let (uploading, releasing) = (upload_round(number), release_round(number));
        let own = sites.iter().position(|&it| it == member.index());
        if let Some(own) = own.filter(|_| !session.has_sent(&uploading)) {
            let answer = self.answer(inquiry, rng)?;
            session.send(&uploading, &round.upload(keys, own, &answer, rng)?)?;
        }

        let (parties, limit) =
            (Vec::from_iter(0..member.roster().names().len()), round.message_limit()?);
        let uploads = session.collect(&uploading, sites.iter().copied(), limit)?;
        let sums = round.add_up(keys, &uploads).map_err(self.blame(&uploading, sites))?;
        if !session.has_sent(&releasing) {
            let shares = Zeroizing::new(round.release(keys, &sums)?);
            session.send(&releasing, &member.seal(&releasing, parties.clone(), &shares, rng)?)?;
        }

        let limit = limit + Member::sealing_overhead(parties.len());
        let unseal = |(sender, sealed): (usize, &Vec<u8>)| {
            let unsealed = member.unseal(&releasing, sender, sealed);
            unsealed.map_err(|fault| self.false_message(&releasing, sender, fault))
        };
        let sealed = session.collect(&releasing, parties.clone(), limit)?;
        let releases = sealed.iter().enumerate().map(unseal).collect::<Result<Vec<_>>>()?;
        round.open(&sums, &releases).map_err(self.blame(&releasing, &parties))
    }

    /// The site's answer, if it is from the rows that the site approved with.
    fn answer<R: CryptoRng + ?Sized>(&self, inquiry: &Inquiry, rng: &mut R) -> Result<Answer> {
        let site =
            self.site.ok_or_else(|| Error::TableMissing(self.session.member().name().into()))?;
        let (answer, reading) = site.answer(self.plan, inquiry, self.loaded, rng)?;
        records::keep_digest(self.session.state(), &reading).map(|()| answer)
    }

    fn false_message(&self, round: &str, sender: usize, fault: Fault) -> Error {
        let path = self.session.message_path(round, sender);
        quintet_holders::Error::FalseMessage { path, fault }.into()
    }

    fn blame(&self, round: &str, senders: &[usize]) -> impl FnOnce(Blamed) -> Error {
        move |Blamed(place, error)| match place {
            Some(place) => self.false_message(round, senders[place], error.into()),
            None => error.into(),
        }
    }
}
