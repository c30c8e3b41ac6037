//! The first round, and the order of the others.

use bv_rlwe::committee::{Ceremony, Dealer, Joint, SecondShare};
use bv_rlwe::envelope::FieldReader;
use quintet_folder::{Assembly, Fingerprint, Party, Session};

use crate::error::{Result, blame};
use crate::lane::{Lane, ceremonies, deal, dealers};
use crate::making::{KeyMaking, Keys, ROUNDS};
use crate::payload;
use crate::rounds::{read_first_shares, read_second_shares, send_first_shares, send_second_shares};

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
    /// From then on they need no seed, so [erase](quintet_folder::State::erase_seed) it unless you have a use for it.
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
            let holder = session.member().index();
            let share =
                lane.ceremony.key_share(holder, &public, &lane.commitments, &lane.pieces)?;
            Ok((share, public, evaluator))
        };
        let keys = lanes.iter().zip(joints).zip(second_shares).map(finish);
        let (shares, public, evaluators) = keys.collect::<Result<_>>()?;
        Ok((session, Keys { shares, public, evaluators }))
    }
}
