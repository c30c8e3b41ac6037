//! The three rounds.

use std::path::PathBuf;

use bv_rlwe::committee::{Ceremony, Dealer, FirstShare, Joint, Pieces, SecondShare};
use bv_rlwe::envelope::FieldReader;
use quintet_folder::{Assembly, Fault, Fingerprint, Party, Session, State};
use rayon::prelude::*;
use zeroize::Zeroizing;

use crate::error::{Error, Result};
use crate::lane::Lane;
use crate::making::{KeyMaking, Keys, ROUNDS};
use crate::payload;

const PIECES: &str = "key-pieces";

/// A holder who has seen everyone join.
#[derive(Debug)]
pub struct Joined<'a> {
    making: &'a KeyMaking,
    party: Party,
    assembly: Assembly,
    extras: Vec<Vec<u8>>,
    lanes: Vec<Lane>,
}

impl KeyMaking {
    /// Sends the party's first message and reads everyone's. The terms must settle the lanes.
    ///
    /// `extra` goes with it, unsealed, and must be the same on every run. The others' may have up
    /// to `extra_limit` bytes.
    pub fn join(&self, party: Party, extra: &[u8], extra_limit: u64) -> Result<Joined<'_>> {
        let (state, committee) = (party.state(), self.committee());
        let (found, holders) = (state.terms().parties().len(), committee.holders());
        if found != holders {
            let (what, least, most) = ("the list of parties", holders, holders);
            return Err(bv_rlwe::Error::WrongLength { what, found, least, most }.into());
        }
        let mut lanes: Vec<_> =
            self.ceremonies(&state.terms().digest())?.into_iter().map(Lane::new).collect();
        state.keep_record("first-extra", extra)?;
        if !party.has_joined() {
            let mut message = Vec::new();
            if state.index() < committee.threshold() {
                deal(&mut lanes, state)?;
                message = payload::write(&Vec::from_iter(dealers(&lanes).map(Dealer::commitment)));
            }
            party.join(&[&message, extra].concat())?;
        }

        let assembly = party.assemble(self.bytes_sent()[0].saturating_add(extra_limit))?;
        let mut extras = Vec::new();
        for (sender, message) in assembly.payloads().iter().enumerate() {
            let mut fields = FieldReader::new(message);
            if sender < committee.threshold() {
                let read = payload::read(&mut fields, ceremonies(&lanes), sender);
                let read = read.map_err(blame(party.message_path(sender)))?;
                lanes.iter_mut().zip(read).for_each(|(lane, it)| lane.commitments.push(it));
            }
            extras.push(fields.raw(fields.remaining())?.into());
        }
        Ok(Joined { making: self, party, assembly, extras, lanes })
    }
}

impl Joined<'_> {
    /// What people compare before they approve.
    pub fn fingerprint(&self) -> Fingerprint {
        self.assembly.fingerprint()
    }

    /// Each party's extra payload.
    pub fn extras(&self) -> &[Vec<u8>] {
        &self.extras
    }

    /// The party, which knows whether it has approved.
    pub fn party(&self) -> &Party {
        &self.party
    }

    /// [Approves](Party::approve), and does the other two rounds. Later runs give the same keys.
    ///
    /// From then on they need no seed, so [erase](State::erase_seed) it unless you have a use for it.
    pub fn make_keys(self, approved: Option<Fingerprint>) -> Result<(Session, Keys)> {
        let Self { making, party, assembly, mut lanes, .. } = self;
        let session = party.approve(&assembly, approved)?;
        let is_dealer = session.member().index() < making.committee().threshold();
        if is_dealer && !session.has_sent(ROUNDS[1]) {
            send_first_shares(&session, &mut lanes)?;
        }
        let joints = read_first_shares(making, &session, &mut lanes)?;
        let mut second_shares: Vec<_> = lanes.iter().map(|_| Vec::new()).collect();
        if ceremonies(&lanes).any(Ceremony::has_third_round) {
            if is_dealer && !session.has_sent(ROUNDS[2]) {
                send_second_shares(&session, &mut lanes, &joints)?;
            }
            read_second_shares(making, &session, &lanes, &mut second_shares)?;
        }
        let finish = |((lane, joint), second): ((&Lane, Joint), Vec<SecondShare>)| {
            let evaluator = joint.finish(&second)?;
            let public = evaluator.public_key().clone();
            let share = lane.ceremony.key_share(
                session.member().index(),
                &public,
                &lane.commitments,
                &lane.pieces,
            )?;
            Ok((share, public, evaluator))
        };
        let keys = lanes.iter().zip(joints).zip(second_shares).map(finish);
        let (shares, public, evaluators) = keys.collect::<Result<_>>()?;
        Ok((session, Keys { shares, public, evaluators }))
    }
}

fn ceremonies(lanes: &[Lane]) -> impl Iterator<Item = &Ceremony> {
    lanes.iter().map(|lane| &lane.ceremony)
}

fn dealers(lanes: &[Lane]) -> impl Iterator<Item = &Dealer> {
    lanes.iter().filter_map(|lane| lane.dealer.as_ref())
}

fn deal(lanes: &mut [Lane], state: &State) -> Result<()> {
    lanes.par_iter_mut().enumerate().try_for_each(|(index, lane)| lane.deal(state, index))
}

fn blame<F: Into<Fault>>(path: PathBuf) -> impl FnOnce(F) -> Error {
    |fault| Error::FalseMessage { path, fault: fault.into() }
}

/// Each lane's first share, and then a seal for each holder. The dealer's own pieces stay in its
/// state, so that a key which takes all its holders has no piece in the folder.
fn send_first_shares(session: &Session, lanes: &mut [Lane]) -> Result<()> {
    let (state, member) = (session.state(), session.member());
    deal(lanes, state)?;
    let shares = dealers(lanes).zip(&*lanes).map(|(it, lane)| it.first_share(&lane.commitments));
    let mut message = payload::write(shares.collect::<bv_rlwe::Result<Vec<_>>>()?);
    let rng = &mut state.rng("seals of pieces")?;
    for holder in 0..member.roster().names().len() {
        let pieces = dealers(lanes).map(|it| it.pieces_for(holder));
        let pieces = Zeroizing::new(payload::write(&pieces.collect::<bv_rlwe::Result<Vec<_>>>()?));
        let sealed = match holder == member.index() {
            true => state.keep_record(PIECES, &pieces).map(|()| Vec::new())?,
            false => member.seal(PIECES, [holder], &pieces, rng)?,
        };
        payload::append(&mut message, &sealed);
    }
    Ok(session.send(ROUNDS[1], &message)?)
}

fn read_first_shares(
    making: &KeyMaking,
    session: &Session,
    lanes: &mut [Lane],
) -> Result<Vec<Joint>> {
    let (member, committee) = (session.member(), making.committee());
    let messages = session.collect(ROUNDS[1], 0..committee.threshold(), making.bytes_sent()[1])?;
    let own_pieces = session.state().record(PIECES)?.unwrap_or_default();
    for (dealer, message) in messages.into_iter().enumerate() {
        let open = || -> Result<(Vec<FirstShare>, Vec<Pieces>), Fault> {
            let mut fields = FieldReader::new(&message);
            let shares: Vec<FirstShare> = payload::read(&mut fields, ceremonies(lanes), dealer)?;
            if !shares.iter().zip(&*lanes).all(|(it, lane)| it.keeps(&lane.commitments[dealer])) {
                return Err(
                    bv_rlwe::Error::Damaged("its share is not the one that it promised").into()
                );
            }
            let seals = (0..committee.holders()).map(|_| fields.bytes());
            let seals = seals.collect::<bv_rlwe::Result<Vec<_>>>()?;
            fields.finish()?;
            let pieces = match dealer == member.index() {
                true => own_pieces.clone(),
                false => member.unseal(PIECES, dealer, seals[member.index()])?,
            };
            Ok((shares, payload::read_all(&pieces, ceremonies(lanes), dealer)?))
        };
        let (shares, pieces) = open().map_err(blame(session.message_path(ROUNDS[1], dealer)))?;
        for ((lane, share), pieces) in lanes.iter_mut().zip(shares).zip(pieces) {
            lane.first_shares.push(share);
            lane.pieces.push(pieces);
        }
    }
    let join =
        |it: &mut Lane| it.ceremony.join(&it.commitments, &std::mem::take(&mut it.first_shares));
    Ok(lanes.par_iter_mut().map(join).collect::<bv_rlwe::Result<_>>()?)
}

fn send_second_shares(session: &Session, lanes: &mut [Lane], joints: &[Joint]) -> Result<()> {
    deal(lanes, session.state())?;
    let shares = dealers(lanes).zip(&*lanes).zip(joints).map(|((dealer, lane), joint)| {
        dealer.first_share(&lane.commitments).and_then(|_| dealer.second_share(joint))
    });
    let shares = shares.collect::<bv_rlwe::Result<Vec<_>>>()?;
    Ok(session.send(ROUNDS[2], &payload::write(shares.iter().flatten()))?)
}

fn read_second_shares(
    making: &KeyMaking,
    session: &Session,
    lanes: &[Lane],
    by_lane: &mut [Vec<SecondShare>],
) -> Result<()> {
    let dealers = 0..making.committee().threshold();
    let messages = session.collect(ROUNDS[2], dealers, making.bytes_sent()[2])?;
    for (dealer, message) in messages.into_iter().enumerate() {
        let with_products = ceremonies(lanes).filter(|it| it.has_third_round());
        let shares = payload::read_all(&message, with_products, dealer);
        let shares = shares.map_err(blame(session.message_path(ROUNDS[2], dealer)))?;
        let places = by_lane.iter_mut().zip(lanes).filter(|(_, it)| it.ceremony.has_third_round());
        places.zip(shares).for_each(|((place, _), share)| place.push(share));
    }
    Ok(())
}
