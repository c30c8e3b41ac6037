//! A party, from entering a folder to approving its fingerprint.

use std::path::{Path, PathBuf};

use quintet_traits::envelope::{FieldReader, FieldWriter};
use rand_core::CryptoRng;

use super::error::{Error, Fault, Result, Wait};
use super::fingerprint::Fingerprint;
use super::folder::Folder;
use super::identity::PublicKeys;
use super::member::Member;
use super::message::Place;
use super::names::FIRST_ROUND;
use super::outbox::{Outbox, complete};
use super::roster::Roster;
use super::session::Session;
use super::state::State;
use super::terms::Terms;
use super::{files, private};

const APPROVED: &str = "approved";

/// A party that has yet to approve the roster. It can send only its first message.
#[derive(Debug)]
pub struct Party(Outbox);

/// Everyone's first message.
#[derive(Debug)]
pub struct Assembly {
    roster: Roster,
    digests: Vec<[u8; 32]>,
    payloads: Vec<Vec<u8>>,
}

impl Assembly {
    /// What people compare before they approve.
    pub fn fingerprint(&self) -> Fingerprint {
        self.roster.fingerprint
    }

    /// What each party gave to [`Party::join`].
    pub fn payloads(&self) -> &[Vec<u8>] {
        &self.payloads
    }
}

impl Party {
    /// Opens the state, or makes it on the first run. It then writes again whatever the folder has
    /// lost of the terms and of this party's messages.
    ///
    /// A `proposal` is written if there are no terms yet, and is otherwise compared with them.
    pub fn enter<R: CryptoRng + ?Sized>(
        folder: &Folder,
        state: &Path,
        name: &str,
        proposal: Option<&Terms>,
        rng: &mut R,
    ) -> Result<Self> {
        if folder.contains(state)? {
            return Err(Error::StateInFolder(state.into()));
        }
        proposal.map(|it| it.position(name)).transpose()?;
        let state = match State::exists(state)? {
            true => State::open(state)?,
            false => first_state(folder, state, name, proposal, rng)?,
        };
        if state.name() != name {
            return Err(Error::OtherParty { owner: state.name().into(), state: state.path });
        }
        proposal.map_or(Ok(()), |it| state.terms.admit(it, &state.path))?;

        let mut stored = Vec::new();
        state.terms.to_envelope().write(&mut stored).expect("writing to a Vec cannot fail");
        folder.create()?;
        if !complete(&folder.terms_path(), &stored)? && folder.terms()? != state.terms {
            return Err(Error::OtherRun { folder: folder.path().into(), state: state.path });
        }
        let outbox = Outbox { folder: folder.clone(), state };
        outbox.restore().map(|()| Self(outbox))
    }

    /// The party's private side, with the terms.
    pub fn state(&self) -> &State {
        &self.0.state
    }

    /// Whether the first message is sent, so that its payload need not be made again.
    pub fn has_joined(&self) -> bool {
        self.0.has_sent(FIRST_ROUND)
    }

    /// Sends the first message: this party's public keys, and `payload`. Nothing in it may be secret.
    pub fn join(&self, payload: &[u8]) -> Result<()> {
        let State { identity, index, .. } = self.state();
        let mut body = FieldWriter::default();
        identity.public().write(&mut body);
        body.raw(payload);
        let place = first_place(self.state().terms.digest(), *index);
        self.0.send(FIRST_ROUND, &place.envelope(identity, &body.into_bytes()))
    }

    /// Reads every first message, whose payload has at most `limit` bytes, or says who is awaited.
    pub fn assemble(&self, limit: u64) -> Result<Assembly> {
        let State { terms, path, index, identity, .. } = self.state();
        let (run, names) = (terms.digest(), terms.parties());
        let approved: Option<Vec<[u8; 32]>> = private::recall(&path.join(APPROVED), |fields| {
            names.iter().map(|_| Ok(fields.array()?)).collect()
        })?;
        let limit = limit.saturating_add(PublicKeys::stored_size() as u64);
        let opened =
            self.0.folder.gather(terms, FIRST_ROUND, 0..names.len(), limit, |from, it| {
                let message = first_place(run, from).find(it)?;
                let keys = PublicKeys::read(&mut FieldReader::new(message.body))?;
                let digest = message.verify(&keys)?;
                let is_impostor = from == *index && keys != identity.public();
                if is_impostor || approved.as_ref().is_some_and(|it| it[from] != digest) {
                    return Err(Fault::Replaced);
                }
                Ok((keys, digest, message.body[PublicKeys::stored_size()..].to_vec()))
            })?;
        let (keys, digests, payloads): (_, Vec<_>, _) = opened.into_iter().collect();
        let mut hasher = blake3::Hasher::new_derive_key("quintet folder 1 fingerprint");
        let fingerprint = hasher.update(&run).update(digests.as_flattened()).finalize().into();
        let roster = Roster { fingerprint: Fingerprint(fingerprint), names: names.into(), keys };
        Ok(Assembly { roster, digests, payloads })
    }

    /// The file of `sender`'s first message, to name when its payload is refused.
    ///
    /// # Panics
    /// If `sender` is not a position in the terms.
    pub fn message_path(&self, sender: usize) -> PathBuf {
        self.0.folder.message_path(&self.state().terms, FIRST_ROUND, sender)
    }

    /// Whether an earlier run approved the fingerprint.
    pub fn has_approved(&self) -> bool {
        self.state().path.join(APPROVED).exists()
    }

    /// Accepts the roster if `given` is its fingerprint, and remembers that. Until then, `None`
    /// gives [`Wait::Approval`].
    pub fn approve(self, assembly: &Assembly, given: Option<Fingerprint>) -> Result<Session> {
        let (State { path, index, identity, .. }, found) = (self.state(), assembly.fingerprint());
        if let Some(given) = given.filter(|&it| it != found) {
            return Err(Error::OtherFingerprint { given, found });
        }
        let (path, digests) = (path.join(APPROVED), assembly.digests.as_flattened());
        let is_ours = assembly.roster.keys.get(*index) == Some(&identity.public());
        match private::read(&path, |it| Ok(it.payload() == digests))? {
            is_same if !is_ours || is_same == Some(false) => {
                return Err(Error::Invalid("this is not the party's own assembly".into()));
            }
            None if given.is_none() => return Err(Wait::Approval(found).into()),
            None => private::keep(&path, digests)?,
            Some(_) => {}
        }
        let roster = assembly.roster.clone();
        let member = Member { identity: identity.clone(), index: *index, roster };
        Ok(Session { outbox: self.0, member })
    }
}

fn first_place(run: [u8; 32], sender: usize) -> Place<'static> {
    Place { run, round: FIRST_ROUND.as_bytes(), sender }
}

fn first_state<R: CryptoRng + ?Sized>(
    folder: &Folder,
    state: &Path,
    name: &str,
    proposal: Option<&Terms>,
    rng: &mut R,
) -> Result<State> {
    let terms = proposal.map_or_else(|| folder.terms(), |it| folder.propose(it))?;
    let index = terms.position(name)?;
    let path = folder.message_path(&terms, FIRST_ROUND, index);
    // A simultaneous run may have made the state since we looked.
    if files::open(&path)?.is_some() && !State::exists(state)? {
        return Err(Error::NameTaken { name: name.into(), state: state.into(), path });
    }
    State::create(state, &terms, index, rng)
}
