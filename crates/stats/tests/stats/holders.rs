//! Shared keys, from the holders' side.

use std::sync::LazyLock;
use std::{fs, thread};

use quintet_folder::{Folder, Party};
use quintet_stats::bv_rlwe::envelope::{Envelope, FieldReader};
use quintet_stats::{
    Committee, Error, Job, Options, Plan, ReleaseError, Report, Result, Schema, ShareKey, Table,
    inspect, summarize,
};
use tempfile::TempDir;

use crate::packing::wide;
use crate::reference::check;
use crate::study::{HEADER, assert_refused, rng, schema, synthetic_rows, written};

const NAMES: [&str; 3] = ["a", "b", "c"];

/// Two of three, for a schema with gaps and several plaintext moduli.
static KEYS: LazyLock<Vec<ShareKey>> = LazyLock::new(|| make_keys(&shared_schema()));

fn make_keys(schema: &Schema) -> Vec<ShareKey> {
    let (root, rng) = (tempfile::tempdir().unwrap(), &mut rng(0));
    let plan = Plan::shared(schema, Committee::new(3, 2).unwrap()).unwrap();
    let (making, terms) = (plan.key_making().unwrap(), plan.terms(&NAMES, rng).unwrap());
    let run = |name| {
        let (folder, state) = (Folder::new(root.path().join("folder")), root.path().join(name));
        let party = Party::enter(&folder, &state, name, Some(&terms), rng).unwrap();
        let joined = making.join(party, b"", 0).ok()?;
        let fingerprint = joined.fingerprint();
        let (session, keys) = joined.make_keys(Some(fingerprint)).ok()?;
        let key = ShareKey::new(&plan, session.member(), keys).unwrap();
        Some(ShareKey::read(&written(|out| key.write(out)).unwrap()[..]).unwrap())
    };
    ["a", "b", "c", "a", "b", "a", "b", "c"].into_iter().filter_map(run).collect()
}

fn shared_schema() -> Schema {
    schema(200, true).with_jobs([Job::Covariance]).unwrap().with_max_uploads(8).unwrap()
}

fn rows(seed: u64) -> String {
    synthetic_rows(3 + seed as usize, true, seed)
}

fn upload(name: &str, seed: u64) -> Vec<u8> {
    let (table, options) = (format!("{HEADER}{}", rows(seed)), Options::new().name(name));
    let table = Table::new(table.as_bytes());
    written(|out| KEYS[0].public_key().encrypt(table, out, &options, &mut rng(seed)).map(drop))
        .unwrap()
}

fn aggregate(files: &[&[u8]], covariance: bool, is_partial: bool) -> Vec<u8> {
    let aggregator = KEYS[1].evaluation_key().aggregator(&Options::new().covariance(covariance));
    let aggregator = files.iter().fold(aggregator.unwrap(), |all, &file| all.add(file).unwrap());
    let rng = &mut rng(files.len() as u64);
    written(|out| {
        if is_partial { aggregator.finish_partial(out, rng) } else { aggregator.finish(out, rng) }
    })
    .unwrap()
}

/// The holders, with records that start empty.
struct Holders(TempDir);

impl Holders {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn release(&self, holder: usize, result: &[u8], uploads: &[&[u8]]) -> Result<Vec<u8>> {
        let repeat = KEYS[holder].repeat(result, &Options::new())?;
        let repeat = uploads.iter().try_fold(repeat, |repeat, &upload| repeat.add(upload))?;
        written(|out| repeat.release(&self.0.path().join(NAMES[holder]), out))
    }

    fn release_sum(&self, uploads: &[&[u8]]) -> Result<Vec<u8>> {
        self.release(0, &aggregate(uploads, false, false), uploads)
    }
}

fn decrypt(result: &[u8], releases: &[&[u8]]) -> Result<Report> {
    let releases = releases.iter().map(|&it| KEYS[1].open_release(it));
    KEYS[1].decrypt(result, &releases.collect::<Result<Vec<_>>>()?)
}

/// Lets `edit` change each envelope's payload, and mends every checksum that depends on it.
fn edited(mut file: &[u8], mut edit: impl FnMut(&str, &mut Vec<u8>)) -> Vec<u8> {
    let mut store = |envelope: &Envelope, mut payload: Vec<u8>| {
        edit(envelope.header().kind(), &mut payload);
        written(|out| Ok(Envelope::new(envelope.header().clone(), payload).write(out)?)).unwrap()
    };
    let (mut out, mut previous) = (Vec::new(), [0; 32]);
    while !file.is_empty() {
        let section = Envelope::read(&mut file, u64::MAX).unwrap();
        let count = FieldReader::new(&section.payload()[32..]).u32().unwrap() as usize;
        let (mut payload, mut objects) = (section.payload().to_vec(), Vec::new());
        payload[..32].copy_from_slice(&previous);
        for at in 0..count {
            let object = Envelope::read(&mut file, u64::MAX).unwrap();
            objects.extend(store(&object, object.payload().into()));
            payload[44 + 40 * at..][..32].copy_from_slice(objects.last_chunk::<32>().unwrap());
        }
        out.extend(store(&section, payload));
        previous = *out.last_chunk().unwrap();
        out.extend(objects);
    }
    out
}

#[test]
fn any_quorum_opens_one_result_however_it_was_added_up() {
    let uploads = Vec::from_iter((0..7).map(|seed| upload(&seed.to_string(), seed)));
    let mut uploads: Vec<_> = uploads.iter().map(Vec::as_slice).collect();
    let result = aggregate(&uploads, true, false);
    let [early, late] = [&uploads[..3], &uploads[3..]].map(|it| aggregate(it, true, true));
    assert!(late.len() < 4 * uploads[0].len(), "the partial result should hold sums");
    assert!(aggregate(&[&late, &early], true, false) == result);
    let promised = KEYS[0].plan().result_size(&Options::new().covariance(true)).unwrap();
    assert!(result.len() as u64 <= promised);

    let holders = Holders::new();
    let [a, b, c] = [0, 1, 2].map(|holder| {
        uploads.rotate_left(2);
        holders.release(holder, &result, &uploads).unwrap()
    });
    let table = HEADER.to_string() + &String::from_iter((0..7).map(rows));
    let (table, options) = (Table::new(table.as_bytes()), Options::new().covariance(true));
    let expected = summarize(table, &shared_schema(), &options, &mut rng(0)).unwrap();
    for releases in [&[&a[..], &b][..], &[&c, &a], &[&b, &c], &[&a, &b, &c]] {
        assert_eq!(decrypt(&result, releases).unwrap(), expected);
    }
    assert!(holders.release(0, &result, &uploads).unwrap() == a);
    assert_eq!(inspect(&a[..]).unwrap().kind(), "release");
}

#[test]
fn packed_totals_repeat_to_the_byte_from_memory_or_disk_and_open() -> Result<()> {
    let (keys, holders) = (make_keys(&wide(4, 100).with_min_rows(1)?), Holders::new());
    assert!(keys[0].plan().totals_per_ciphertext() > 1);
    let (header, options) = ("c0,c1,c2,c3\n", Options::new().covariance(true));
    let tables = ["1,2.5,NA,4\n7,NA,3,1000\n9,8,7,6\n", "NA,0.01,5,5\n2,3,999,NA\n"];
    let [a, b] = tables.map(|rows| {
        let (table, rng) = (format!("{header}{rows}"), &mut rng(rows.len() as u64));
        let table = Table::new(table.as_bytes());
        written(|out| keys[0].public_key().encrypt(table, out, &options, rng).map(drop)).unwrap()
    });
    let sums = keys[0].evaluation_key().aggregator(&options)?.add(&a[..])?.add(&b[..])?;
    let result = written(|out| sums.finish(out, &mut rng(1)))?;
    let mut releases = Vec::new();
    for (key, options) in keys.iter().zip([options, options.spill_above(0)]) {
        let repeat = key.repeat(&result[..], &options)?.add(&b[..])?.add(&a[..])?;
        let release = written(|out| repeat.release(&holders.0.path().join(key.holder()), out))?;
        releases.push(keys[2].open_release(&release[..])?);
    }
    check(&keys[2].decrypt(&result[..], &releases)?, &format!("{header}{}", tables.concat()), true);
    Ok(())
}

#[test]
fn a_result_that_differs_in_one_field_is_not_released() {
    let (holders, [a, b]) = (Holders::new(), [upload("a", 0), upload("b", 1)]);
    let result = aggregate(&[&a, &b], false, false);
    assert!(edited(&result, |_, _| {}) == result);
    // The last bit of a noise bound, of a constant coefficient and of a mask.
    for at in [10, 40, 1000] {
        let mut is_first = true;
        let forged = edited(&result, |kind, payload| {
            if kind == "total" && std::mem::take(&mut is_first) {
                payload[at] ^= 1;
            }
        });
        let outcome = holders.release(0, &forged, &[&a, &b]);
        assert!(
            matches!(outcome, Err(Error::Release(ReleaseError::NotTheSum))),
            "{at}: {outcome:?}"
        );
    }
    assert_eq!(fs::read_dir(&holders.0).unwrap().count(), 0);
}

#[test]
fn an_upload_that_understates_its_noise_is_refused() {
    let (a, b) = (upload("a", 0), upload("b", 1));
    let understated = edited(&b, |kind, payload| {
        if kind == "ciphertext" {
            let bits = f64::from_le_bytes(payload[26..34].try_into().unwrap());
            payload[26..34].copy_from_slice(&(bits - 9.0).to_le_bytes());
        }
    });
    let options = Options::new();
    let aggregator = KEYS[0].evaluation_key().aggregator(&options).unwrap();
    let refusal = aggregator.add(&a[..]).unwrap().add(&understated[..]).unwrap_err();
    assert!(refusal.to_string().contains("do not match its head"), "{refusal}");
}

#[test]
fn an_upload_under_a_new_identity_is_still_the_same() {
    let (holders, [a, b, c]) = (Holders::new(), [upload("a", 0), upload("b", 1), upload("c", 2)]);
    let copy = edited(&a, |kind, payload| {
        if kind == "upload" {
            payload[36] ^= 1;
        }
    });
    assert_refused(holders.release_sum(&[&a, &copy]), &["under another name"]);
    holders.release_sum(&[&a, &b]).unwrap();
    assert_refused(holders.release_sum(&[&copy, &c]), &["already released"]);
}

#[test]
fn of_overlapping_sets_at_one_time_just_one_is_released() {
    let (holders, uploads) = (Holders::new(), [0, 1, 2, 3].map(|it| upload(&it.to_string(), it)));
    let release = |other: usize| holders.release_sum(&[&uploads[0], &uploads[other]]);
    let outcomes = thread::scope(|scope| {
        [1, 2, 3].map(|other| scope.spawn(move || release(other))).map(|it| it.join().unwrap())
    });
    let refused = |it: &&_| matches!(it, Err(Error::Release(ReleaseError::AlreadyReleased { .. })));
    assert_eq!(outcomes.iter().filter(refused).count(), 2);
    assert!(outcomes.iter().any(Result::is_ok));
}

#[test]
fn a_release_cannot_be_changed_and_a_plan_for_scores_cannot_be_shared() {
    let release = Holders::new().release_sum(&[&upload("a", 0), &upload("b", 1)]).unwrap();
    let envelope = Envelope::read(&release[..], u64::MAX).unwrap();
    let mut payload = envelope.payload().to_vec();
    *payload.last_mut().unwrap() ^= 1;
    let changed = written(|out| Ok(Envelope::new(envelope.header().clone(), payload).write(out)?));
    assert_refused(KEYS[2].open_release(&changed.unwrap()[..]), &["altered"]);

    assert_refused(Plan::shared(&schema(9, false), Committee::new(2, 2).unwrap()), &["scores"]);
    assert!(KEYS[0].plan().generate_keys(&mut rng(0)).is_err());
}
