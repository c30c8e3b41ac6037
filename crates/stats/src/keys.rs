//! The three keys. Each holds the plan, and so the schema, and one key for each lane.

use std::fmt;
use std::io::{Read, Write};

use bv_rlwe::envelope::{
    Envelope, FieldSource, FieldWriter, Header, kind, read_streamed, write_streamed,
};
use bv_rlwe::prelude::*;
use bv_rlwe::rand_core::CryptoRng;
use bv_rlwe::{BvRlwe, Id};

use crate::format::kinds::{APPLICATION, MAX_ENVELOPE_BYTES, check_kind};
use crate::{Error, Fingerprint, Plan, Result};

struct KeySet<K> {
    plan: Plan,
    lanes: Vec<K>,
}

impl<K: Key<BvRlwe>> KeySet<K> {
    fn lane_ids(&self) -> Vec<Id> {
        self.lanes.iter().map(K::key_id).collect()
    }

    fn id(&self) -> Id {
        let ids = [self.plan.id()].into_iter().chain(self.lane_ids());
        Id::of(APPLICATION, &ids.flat_map(Id::to_bytes).collect::<Vec<_>>())
    }

    fn write_fields(&self, fields: &mut FieldWriter<'_>) {
        self.lanes.iter().fold(fields.bytes(self.plan.stored()), |fields, key| fields.object(key));
    }

    fn write(&self, kind: &str, mut out: impl Write) -> Result<()> {
        let header = Header::new(APPLICATION, kind, self.plan.id(), self.id());
        write_streamed(&mut out, &header, |fields| self.write_fields(fields))?;
        Ok(out.flush()?)
    }

    fn read_fields(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
        let plan = Plan::from_stored(fields.lend_bytes()?)?;
        let misfit = || Error::damaged("its keys do not belong together");
        // Each is checked before the next, since a small key under huge parameters fills memory.
        let lane = |set: &BvRlwe| {
            let key: K = fields.object_insecure()?;
            if key.scheme().id() == set.id() { Ok(key) } else { Err(misfit()) }
        };
        let lanes = plan.parameter_sets().map(lane).collect::<Result<_>>()?;
        let keys = Self { lanes, plan };
        if keys.id() == header.key() { Ok(keys) } else { Err(misfit()) }
    }
}

macro_rules! key {
    ($(#[$docs:meta])* $name:ident($lane:ty), $kind:expr, $expected:literal) => {
        $(#[$docs])*
        pub struct $name(KeySet<$lane>);

        impl $name {
            /// The schema and the parameters.
            pub fn plan(&self) -> &Plan {
                &self.0.plan
            }

            /// The identity that the three keys, and every file made with them, share.
            pub fn id(&self) -> Id {
                self.0.id()
            }

            /// Stores the key.
            pub fn write(&self, out: impl Write) -> Result<()> {
                self.0.write($kind, out)
            }

            /// Reads and checks a stored key. One that is rated below 128 bits is refused.
            pub fn read(file: impl Read) -> Result<Self> {
                let key = Self::read_insecure(file)?;
                key.plan().check_security().map(|()| key)
            }

            /// Reads a key however weak it is, so that fuzzing can run on tiny rings.
            #[doc(hidden)]
            pub fn read_insecure(mut file: impl Read) -> Result<Self> {
                let keys = read_streamed(&mut file, MAX_ENVELOPE_BYTES, |header, fields| {
                    check_kind(header, &[$kind], $expected)?;
                    KeySet::read_fields(header, fields)
                })?;
                Envelope::expect_end(file)?;
                Ok(Self(keys))
            }

            pub(crate) fn lane(&self, lane: usize) -> &$lane {
                &self.0.lanes[lane]
            }

            pub(crate) fn open(envelope: &Envelope) -> Result<Self> {
                let mut fields = envelope.open(APPLICATION, $kind)?;
                let keys = KeySet::read_fields(envelope.header(), &mut fields)?;
                Ok(fields.finish().map(|()| Self(keys))?)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).field("id", &self.id()).finish_non_exhaustive()
            }
        }
    };
}

key! {
    /// The analyst's key, which is wiped on drop. It could open any upload, so it is for someone who
    /// may see all the rows.
    SecretKey(bv_rlwe::SecretKey), kind::SECRET_KEY, "a secret key"
}

key! {
    /// The key with which owners encrypt their tables.
    PublicKey(bv_rlwe::PublicKey), kind::PUBLIC_KEY, "a public key"
}

key! {
    /// The key with which the server computes. It opens nothing.
    EvaluationKey(bv_rlwe::Evaluator), kind::EVALUATION_KEY, "an evaluation key"
}

impl Plan {
    /// Makes the keys of the analyst, the owners and the server. A shared plan has
    /// [`key_making`](Self::key_making) instead.
    pub fn generate_keys<R: CryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<(SecretKey, PublicKey, EvaluationKey)> {
        let (secret, public, evaluation) = self.lanes().generate_keys(None, rng)?;
        Ok((
            SecretKey(KeySet { plan: self.clone(), lanes: secret }),
            PublicKey(KeySet { plan: self.clone(), lanes: public }),
            EvaluationKey(KeySet { plan: self.clone(), lanes: evaluation }),
        ))
    }
}

impl PublicKey {
    /// What an owner compares with the analyst's, to know that this is the analyst's key. The
    /// [`id`](Self::id) cannot tell that, since anyone can put it on a key of their own.
    pub fn fingerprint(&self) -> Fingerprint {
        let mut fields = FieldWriter::default();
        self.0.write_fields(&mut fields);
        Fingerprint::of(&fields.into_bytes())
    }
}

impl SecretKey {
    pub(crate) fn lane_ids(&self) -> Vec<Id> {
        self.0.lane_ids()
    }
}

impl EvaluationKey {
    pub(crate) fn new(plan: &Plan, lanes: Vec<bv_rlwe::Evaluator>) -> Self {
        Self(KeySet { plan: plan.clone(), lanes })
    }

    pub(crate) fn public_key(&self) -> PublicKey {
        let lanes = self.0.lanes.iter().map(|it| it.public_key().clone()).collect();
        PublicKey(KeySet { plan: self.plan().clone(), lanes })
    }

    pub(crate) fn write_fields(&self, fields: &mut FieldWriter<'_>) {
        self.0.write_fields(fields);
    }

    pub(crate) fn read_fields(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
        KeySet::read_fields(header, fields).map(Self)
    }

    pub(crate) fn lane_ids(&self) -> Vec<Id> {
        self.0.lane_ids()
    }
}
