//! A holder's key, and how a committee comes by its keys.

use std::fmt;
use std::io::{Read, Write};

use bv_rlwe::Id;
use bv_rlwe::committee::KeyShare;
use bv_rlwe::envelope::{Envelope, FieldSource, Header, kind, read_streamed, write_streamed};
use bv_rlwe::prelude::*;
use bv_rlwe::rand_core::CryptoRng;
use quintet_folder::{Member, Roster, Terms};
use quintet_holders::{KeyMaking, Keys};

use crate::format::kinds::{APPLICATION, MAX_ENVELOPE_BYTES, check_kind};
use crate::{Error, EvaluationKey, Plan, PublicKey, Result};

const PURPOSE: &str = "shared-keys";
const MISFIT: Error = Error::damaged("its keys do not belong together");

/// One holder's share of a key, which is wiped on drop. Alone it opens nothing.
///
/// It has the roster, to sign and seal [releases](crate::Release), and the evaluation key, so that
/// the holder [repeats](Self::repeat) an aggregation with a key that it helped to make.
///
/// ```
/// use quintet_stats::quintet_holders::quintet_folder::{Folder, Party};
/// use quintet_stats::{Column, Committee, Options, Plan, Schema, ShareKey, Table};
///
/// # let root = tempfile::tempdir()?;
/// # let root = root.path();
/// let (mut rng, options, names) = (rand::rng(), Options::new(), ["North", "South"]);
/// let schema = Schema::new(vec![Column::new("mass", 0.into(), 100.into(), 0)?], 1000)?;
/// let plan = Plan::shared(&schema, Committee::new(2, 2)?)?;
/// let (making, terms) = (plan.key_making()?, plan.terms(&names, &mut rng)?);
///
/// // Each holder runs this until it no longer waits. People compare the fingerprint first.
/// let mut run = |name| -> Result<ShareKey, Box<dyn std::error::Error>> {
///     let (folder, state) = (Folder::new(root.join("exchange")), root.join(name));
///     let joined = making.join(Party::enter(&folder, &state, name, Some(&terms), &mut rng)?, b"", 0)?;
///     let fingerprint = joined.fingerprint();
///     let (session, keys) = joined.make_keys(Some(fingerprint))?;
///     Ok(ShareKey::new(&plan, session.member(), keys)?)
/// };
/// let keys: Vec<_> = names.repeat(3).into_iter().filter_map(|name| run(name).ok()).take(2).collect();
///
/// let (mut uploads, mut result) = ([Vec::new(), Vec::new()], Vec::new());
/// for (table, upload) in ["mass\n3\n4\n2\n6\n7\n", "mass\n5\n1\n8\n3\n9\n"].iter().zip(&mut uploads) {
///     keys[0].public_key().encrypt(Table::new(table.as_bytes()), upload, &options, &mut rng)?;
/// }
/// let [a, b] = uploads.each_ref().map(Vec::as_slice);
/// keys[0].evaluation_key().aggregator(&options)?.add(a)?.add(b)?.finish(&mut result, &mut rng)?;
///
/// let mut releases = Vec::new();
/// for key in &keys {
///     let (record, mut release) = (root.join(key.holder()).join("released"), Vec::new());
///     key.repeat(&result[..], &options)?.add(a)?.add(b)?.release(&record, &mut release)?;
///     releases.push(keys[0].open_release(&release[..])?);
/// }
/// assert_eq!(keys[0].decrypt(&result[..], &releases)?.columns[0].sum.to_string(), "48");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ShareKey {
    evaluation: EvaluationKey,
    pub(super) lanes: Vec<KeyShare>,
    pub(super) member: Member,
}

impl Plan {
    /// The terms under which `holders` make a [shared plan's](Self::shared) keys in a folder.
    pub fn terms<R: CryptoRng + ?Sized>(
        &self,
        holders: &[impl AsRef<str>],
        rng: &mut R,
    ) -> quintet_folder::Result<Terms> {
        Terms::new(PURPOSE, holders, self.stored(), rng)
    }

    /// The rounds that make a shared plan's keys. [`ShareKey::new`] takes what they give.
    pub fn key_making(&self) -> Result<KeyMaking> {
        Ok(KeyMaking::new(self.parameter_sets().map(|lane| (lane.clone(), lane.key_options())))?)
    }
}

impl ShareKey {
    /// Takes the keys that `member` got from the plan's [`key_making`](Plan::key_making).
    pub fn new(plan: &Plan, member: &Member, keys: Keys) -> Result<Self> {
        let planned = plan.parameter_sets().map(|it| it.id());
        if !keys.evaluators.iter().map(|it| it.scheme().id()).eq(planned) {
            return Err(MISFIT);
        }
        let evaluation = EvaluationKey::new(plan, keys.evaluators);
        Self { evaluation, lanes: keys.shares, member: member.clone() }.checked()
    }

    fn checked(self) -> Result<Self> {
        let (plan, member) = (self.plan(), &self.member);
        let wanted = plan.parameter_sets().zip(self.evaluation.lane_ids());
        let wanted = wanted.map(|(set, key)| (set.id(), key, member.index()));
        let fits =
            self.lanes.iter().map(|it| (it.scheme().id(), it.key_id(), it.holder())).eq(wanted)
                && plan.committee().is_some_and(|it| it.holders() == member.roster().names().len());
        if fits { Ok(self) } else { Err(MISFIT) }
    }

    /// The schema and the parameters.
    pub fn plan(&self) -> &Plan {
        self.evaluation.plan()
    }

    /// The identity that all the holders' keys, and every file made with them, share.
    pub fn id(&self) -> Id {
        self.evaluation.id()
    }

    /// Whose share this is.
    pub fn holder(&self) -> &str {
        self.member.name()
    }

    /// All the holders, and the fingerprint that they approved.
    pub fn roster(&self) -> &Roster {
        self.member.roster()
    }

    /// The key for the owners.
    pub fn public_key(&self) -> PublicKey {
        self.evaluation.public_key()
    }

    /// The key for the server.
    pub fn evaluation_key(&self) -> &EvaluationKey {
        &self.evaluation
    }

    /// Stores the key.
    pub fn write(&self, mut out: impl Write) -> Result<()> {
        let header = Header::new(APPLICATION, kind::KEY_SHARE, self.plan().id(), self.id());
        let member = self.member.to_bytes();
        write_streamed(&mut out, &header, |fields| {
            self.evaluation.write_fields(fields);
            self.lanes.iter().fold(fields, |fields, share| fields.object(share)).bytes(&member);
        })?;
        Ok(out.flush()?)
    }

    /// Reads and checks a stored key. One that is rated below 128 bits is refused.
    pub fn read(file: impl Read) -> Result<Self> {
        let key = Self::read_insecure(file)?;
        key.plan().check_security().map(|()| key)
    }

    /// Reads a key however weak it is, so that fuzzing can run on tiny rings.
    #[doc(hidden)]
    pub fn read_insecure(mut file: impl Read) -> Result<Self> {
        let key = read_streamed(&mut file, MAX_ENVELOPE_BYTES, |header, fields| {
            check_kind(header, &[kind::KEY_SHARE], "a key share")?;
            Self::read_fields(header, fields)
        })?;
        Envelope::expect_end(file)?;
        Ok(key)
    }

    pub(crate) fn open(envelope: &Envelope) -> Result<Self> {
        let mut fields = envelope.open(APPLICATION, kind::KEY_SHARE)?;
        let key = Self::read_fields(envelope.header(), &mut fields)?;
        Ok(fields.finish().map(|()| key)?)
    }

    fn read_fields(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
        let evaluation = EvaluationKey::read_fields(header, fields)?;
        // Each is checked before the next, since a small key under huge parameters fills memory.
        let lane = |set: &bv_rlwe::BvRlwe| {
            let share: KeyShare = fields.object_insecure()?;
            if share.scheme().id() == set.id() { Ok(share) } else { Err(MISFIT) }
        };
        let lanes = evaluation.plan().parameter_sets().map(lane).collect::<Result<_>>()?;
        let member = Member::from_bytes(fields.lend_bytes()?);
        let member = member.map_err(|_| Error::damaged("its roster is not valid"))?;
        Self { evaluation, lanes, member }.checked()
    }
}

impl fmt::Debug for ShareKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ShareKey");
        fields.field("id", &self.id()).field("holder", &self.holder()).finish_non_exhaustive()
    }
}
