//! What the holders of a shared key read: shares, uploads, results, releases and their own records.

use std::fs;
use std::path::Path;

use bv_rlwe::{BvRlwe, slot_primes};
use quintet_conformance::suite::seeded;
use quintet_folder::Member;
use quintet_stats::{
    Committee, Options, Release, Report, Result, Schema, ShareKey, Table, inspect,
};
use quintet_traits::envelope::{Envelope, FieldReader, FieldWriter, kind};
use quintet_traits::prelude::*;

use super::layout::{APPLICATION, Outline};
use super::study::{RING_DEGREE, stored_schema};
use crate::Target;
use crate::parts::{self, seal, split_settings};
use crate::target::allowed;

const SCHEMA: &str = "version = 1\nmax_rows = 300\nmin_rows = 1\njobs = ['variance']\n\
    [[columns]]\nname = 'x'\nmin = -5\nmax = 5\nmissing = true\n";
const RELEASE: &str = "release";

/// An input's first byte says which kind of file it stands for.
pub fn stats_shares() -> Box<dyn Target> {
    Box::new(Holders::new().expect("a valid run"))
}

/// Two of three holders, under one tiny lane, and an honest run of theirs.
struct Holders {
    outline: Outline,
    members: [Member; 2],
    /// What the evaluator and the first share hold after their parameters, and the first member.
    key_parts: Vec<Vec<u8>>,
    keys: Vec<ShareKey>,
    uploads: Vec<Vec<u8>>,
    result: Vec<u8>,
    releases: Vec<Vec<u8>>,
}

impl Target for Holders {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let chain = |file: &[u8]| self.outline.chain_input(file).expect("a valid file");
        let seeds = [
            parts::join(&self.key_parts),
            chain(&self.uploads[1]),
            chain(&self.result),
            parts::join(&self.release_parts().expect("a valid release")),
            vec![9; 32],
        ];
        seeds.iter().enumerate().map(|(tag, seed)| parts::tagged(tag, seed)).collect()
    }

    fn run(&self, input: &[u8]) -> bool {
        let Some((tag, input)) = input.split_first() else { return false };
        let (records, [first, second]) =
            (tempfile::tempdir().unwrap(), [0, 1].map(|it| &self.uploads[it][..]));
        let honest = |key, result: &[u8]| release(key, result, [first, second], records.path());
        match tag % 5 {
            0 => {
                let file = key_file(&self.outline, &parts::split(input));
                allowed(inspect(&file[..]));
                let key = allowed(ShareKey::read_insecure(&file[..]));
                key.iter().for_each(|key| _ = allowed(honest(key, &self.result)));
                key.is_some()
            }
            1 => allowed(self.pool([first, &Outline::assemble(input).1], records.path())).is_some(),
            2 => {
                let result = Outline::assemble(input).1;
                allowed(self.decrypt(&result, &self.releases));
                let released = allowed(honest(&self.keys[0], &result));
                released.inspect(|it| assert!(*it == self.releases[0])).is_some()
            }
            3 => {
                let releases = [self.signed(&parts::split(input)), self.releases[1].clone()];
                allowed(inspect(&releases[0][..]));
                allowed(self.decrypt(&self.result, &releases)).is_some()
            }
            _ => {
                let entry = seal(APPLICATION, "release record", self.outline.ids(), input);
                fs::write(records.path().join("1"), entry).unwrap();
                allowed(honest(&self.keys[0], &self.result)).is_some()
            }
        }
    }
}

impl Holders {
    fn new() -> Result<Self> {
        let lane =
            BvRlwe::custom(RING_DEGREE, slot_primes(RING_DEGREE, 20).next().expect("a prime"));
        let lane = lane.primes_of(6, 30.0).special_primes_of(3, 30.0).primes_per_digit(3);
        let lane = lane.committee(Committee::new(3, 2)?).build_insecure()?;
        let parameters = lane.to_envelope();
        let outline = Outline {
            schema: stored_schema(&Schema::from_toml(SCHEMA)?)?,
            lanes: vec![<[_; 2]>::from(split_settings(&parameters)).map(Vec::from)],
        };
        let (shares, _, evaluator) = lane.generate_shared_keys(&mut seeded(1))?;
        let members = crate::folder::members();
        let material = |key: Envelope| key.payload()[parameters.payload().len()..].to_vec();
        let parts_of = |holder: usize| {
            let share = material(shares[holder].to_envelope());
            vec![material(evaluator.to_envelope()), share, members[holder].to_bytes().to_vec()]
        };
        let key = |holder| ShareKey::read_insecure(&key_file(&outline, &parts_of(holder))[..]);
        let (keys, key_parts) = (vec![key(0)?, key(1)?], parts_of(0));
        let upload = |seed, table: &str| {
            let (table, mut upload) = (Table::new(table.as_bytes()), Vec::new());
            keys[0]
                .public_key()
                .encrypt(table, &mut upload, &Options::new(), &mut seeded(seed))
                .map(|_| upload)
        };
        let uploads = vec![upload(2, "x\n5\n-5\nNA\n")?, upload(3, "x\n1\n2\n")?];
        let (both, records) = ([0, 1].map(|it| &uploads[it][..]), tempfile::tempdir()?);
        let result = aggregate(&keys[0], both)?;
        let releases = keys.iter().map(|key| release(key, &result, both, records.path()));
        let releases = releases.collect::<Result<_>>()?;
        Ok(Self { outline, members, key_parts, keys, uploads, result, releases })
    }

    fn pool(&self, uploads: [&[u8]; 2], record: &Path) -> Result<Report> {
        let result = aggregate(&self.keys[0], uploads)?;
        let releases = self.keys.iter().map(|key| release(key, &result, uploads, record));
        self.decrypt(&result, &releases.collect::<Result<Vec<_>>>()?)
    }

    fn decrypt(&self, result: &[u8], releases: &[Vec<u8>]) -> Result<Report> {
        let releases = releases.iter().map(|it| self.keys[1].open_release(&it[..]));
        self.keys[1].decrypt(result, &releases.collect::<Result<Vec<Release>>>()?)
    }

    /// The first holder's release as the result's digest with its jobs, and each share's payload.
    fn release_parts(&self) -> Result<Vec<Vec<u8>>> {
        let envelope = Envelope::read(&self.releases[0][..], u64::MAX)?;
        let mut fields = FieldReader::new(envelope.payload());
        let letter = fields.bytes().and_then(|_| fields.bytes())?;
        let (_, payload) = self.members[1].open_letter(RELEASE, letter).expect("a true letter");
        let mut fields = FieldReader::new(&payload);
        let mut parts = vec![fields.raw(blake3::OUT_LEN + size_of::<u32>())?.to_vec()];
        while fields.remaining() > 0 {
            parts.push(Envelope::read(fields.bytes()?, u64::MAX)?.payload().into());
        }
        Ok(parts)
    }

    /// The release that such parts stand for, truly signed and sealed.
    fn signed(&self, parts: &[&[u8]]) -> Vec<u8> {
        let (mut payload, mut fields) = (FieldWriter::default(), FieldWriter::default());
        payload.raw(parts[0]);
        for share in &parts[1..] {
            payload.bytes(&seal(BvRlwe::NAME, "decryption share", self.outline.lane_ids(0), share));
        }
        let letter =
            self.members[0].write_letter(RELEASE, [1], &payload.into_bytes(), &mut seeded(4));
        fields.bytes(&self.outline.stored()).bytes(&letter.expect("a valid roster"));
        seal(APPLICATION, RELEASE, self.outline.ids(), &fields.into_bytes())
    }
}

fn key_file(outline: &Outline, parts: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut fields = FieldWriter::default();
    fields.bytes(&outline.stored());
    for (kind, part) in [kind::EVALUATION_KEY, kind::KEY_SHARE].into_iter().zip(parts) {
        let payload = [&outline.lanes[0].concat(), part.as_ref()].concat();
        fields.bytes(&seal(BvRlwe::NAME, kind, outline.lane_ids(0), &payload));
    }
    parts.iter().skip(2).for_each(|member| _ = fields.bytes(member.as_ref()));
    seal(APPLICATION, kind::KEY_SHARE, outline.ids(), &fields.into_bytes())
}

fn aggregate(key: &ShareKey, [first, second]: [&[u8]; 2]) -> Result<Vec<u8>> {
    let (aggregator, mut result) = (key.evaluation_key().aggregator(&Options::new())?, Vec::new());
    aggregator.add(first)?.add(second)?.finish(&mut result, &mut seeded(5)).map(|()| result)
}

fn release(
    key: &ShareKey,
    result: &[u8],
    [first, second]: [&[u8]; 2],
    record: &Path,
) -> Result<Vec<u8>> {
    let (repeat, mut release) = (key.repeat(result, &Options::new())?, Vec::new());
    repeat.add(first)?.add(second)?.release(record, &mut release).map(|()| release)
}
