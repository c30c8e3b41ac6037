//! Stored files: their sizes, their descriptions, and damage to them.

use std::collections::HashSet;

use bv_rlwe::envelope::Envelope;
use quintet_stats::{Error, FileError, Job, Options, PublicKey, inspect};

use crate::study::{Study, schema, synthetic_rows};

type Refusal<'a> = &'a dyn Fn(&[u8]) -> Option<Error>;

/// A file cut into its envelopes.
fn envelopes(mut file: &[u8]) -> Vec<(String, &[u8])> {
    let mut parts = Vec::new();
    while !file.is_empty() {
        let envelope = Envelope::read(file, u64::MAX).unwrap();
        let bytes = file.split_off(..envelope.stored_size() as usize).unwrap();
        parts.push((envelope.header().kind().to_owned(), bytes));
    }
    parts
}

/// A file cut into its sections, each with the ciphertexts that follow it.
fn sections(file: &[u8]) -> Vec<Vec<u8>> {
    let mut sections: Vec<Vec<u8>> = Vec::new();
    for (kind, bytes) in envelopes(file) {
        match sections.last_mut() {
            Some(section) if kind == "ciphertext" => section.extend(bytes),
            _ => sections.push(bytes.into()),
        }
    }
    sections
}

#[test]
fn sizes_are_known_beforehand() {
    let study = Study::new(&schema(20_000, true), 1);
    let plan = study.public.plan();
    let sizes = plan.key_sizes().unwrap();
    let written = study.key_files().map(|file| file.len() as u64);
    assert_eq!([sizes.secret, sizes.public, sizes.evaluation], written);
    for rows in [1, plan.rows_per_chunk(), plan.rows_per_chunk() + 1] {
        let upload = study.upload(&"1,2\n".repeat(rows), 2);
        assert_eq!(plan.upload_size(rows as u64), upload.len() as u64);
        let bound = plan.result_size(&Options::new().covariance(true)).unwrap();
        let size = study.result(&[&upload], true).unwrap().len() as u64;
        assert!((bound * 3 / 4..=bound).contains(&size), "{size} against {bound}");
    }
}

#[test]
fn a_narrow_column_is_carried_under_one_modulus_only() {
    let study = Study::new(&schema(1000, true).with_jobs([Job::Variance]).unwrap(), 2);
    assert_eq!(study.public.plan().parameter_sets().len(), 2);
    let upload = study.upload("1,2\n", 3);
    // Both values and the mask, and then the wide value again.
    assert_eq!(envelopes(&upload).iter().filter(|(kind, _)| kind == "ciphertext").count(), 4);
}

#[test]
fn equal_chunks_are_encrypted_differently() {
    let study = Study::new(&schema(200_000, false).with_jobs([Job::Sum]).unwrap(), 3);
    let upload = study.upload(&"1,1\n".repeat(17 * study.public.plan().rows_per_chunk()), 4);
    let parts = envelopes(&upload);
    assert_eq!(parts.iter().map(|(_, bytes)| bytes).collect::<HashSet<_>>().len(), parts.len());
}

#[test]
fn a_result_holds_totals_and_no_ciphertext() {
    let study = Study::new(&schema(10, true), 4);
    let result = study.result(&[&study.upload("1,2\n3,4\n", 5)], true).unwrap();
    let mut kinds: Vec<_> = envelopes(&result).into_iter().map(|(kind, _)| kind).collect();
    kinds.dedup();
    assert_eq!(kinds, ["result", "totals", "total", "end"]);
}

#[test]
fn parts_out_of_place_are_damage() {
    let study = Study::new(&schema(50_000, false), 5);
    let rows = synthetic_rows(study.public.plan().rows_per_chunk() + 1, false, 6);
    let (upload, other) = (study.upload(&rows, 7), study.upload(&rows, 8));
    let [head, first, second, end] = &sections(&upload)[..] else { panic!("not two chunks") };
    let foreign = &sections(&other)[2];
    let mut swapped: Vec<_> = envelopes(&upload).into_iter().map(|(_, bytes)| bytes).collect();
    swapped.swap(2, 3);
    let cases = [
        [head, second, first, end].map(Vec::as_slice).concat(),
        [head, first, end].map(Vec::as_slice).concat(),
        [head, first, first, second, end].map(Vec::as_slice).concat(),
        [head, first, foreign, end].map(Vec::as_slice).concat(),
        [head, first, second].map(Vec::as_slice).concat(),
        [first, second, end].map(Vec::as_slice).concat(),
        [&upload, &other].map(Vec::as_slice).concat(),
        swapped.concat(),
    ];
    for (index, file) in cases.iter().enumerate() {
        assert!(
            matches!(study.result(&[file], false), Err(Error::File(FileError::Damaged(_)))),
            "case {index}"
        );
        assert!(
            matches!(inspect(&file[..]), Err(Error::File(FileError::Damaged(_)))),
            "case {index}"
        );
    }
}

#[test]
fn any_flipped_bit_or_cut_is_damage() {
    let study = Study::new(&schema(10, false), 6);
    let uploads: Vec<_> = (0..5).map(|seed| study.upload("1,2\n", seed)).collect();
    let uploads: Vec<_> = uploads.iter().map(Vec::as_slice).collect();
    let add = |file: &[u8]| study.result(&[file], false).err();
    let readers: [(Vec<u8>, Refusal); 4] = [
        (uploads[0].into(), &add),
        (study.partial(&uploads, false).unwrap(), &add),
        (study.result(&uploads, false).unwrap(), &|file| study.secret.decrypt(file).err()),
        (study.key_files()[1].clone(), &|file| PublicKey::read(file).err()),
    ];
    for (file, read) in readers {
        let mut start = 0;
        for (_, part) in envelopes(&file) {
            // Without its first ten bytes, a file is not known for one of ours.
            for at in [0, 9, 30, 80, 100, part.len() - 1].map(|at| (start + at).max(10)) {
                let mut flipped = file.clone();
                flipped[at] ^= 1;
                assert!(
                    matches!(read(&flipped), Some(Error::File(FileError::Damaged(_)))),
                    "flipped at {at}"
                );
                assert!(
                    matches!(read(&file[..at]), Some(Error::File(FileError::Damaged(_)))),
                    "cut at {at}"
                );
            }
            start += part.len();
        }
    }
}

#[test]
fn an_altered_plan_with_a_sound_checksum_is_refused() {
    let study = Study::new(&schema(10, false), 7);
    let key = Envelope::read(&study.key_files()[1][..], u64::MAX).unwrap();
    for at in 0..200 {
        let mut payload = key.payload().to_vec();
        payload[at] ^= 0x81;
        let mut file = Vec::new();
        Envelope::new(key.header().clone(), payload).write(&mut file).unwrap();
        assert!(PublicKey::read(&file[..]).is_err(), "byte {at}");
    }
}

#[test]
fn every_file_can_be_described() {
    let study = Study::new(&schema(10, false), 8);
    let upload = study.upload("1,2\n3,4\n5,6\n", 9);
    let [secret, public, evaluation] = study.key_files();
    let files = [
        ("partial result", study.partial(&[&upload], true).unwrap(), true),
        ("result", study.result(&[&upload], true).unwrap(), true),
        ("upload", upload, true),
        ("secret key", secret, false),
        ("public key", public, false),
        ("evaluation key", evaluation, false),
    ];
    for (kind, file, has_rows) in files {
        let description = inspect(&file[..]).unwrap();
        assert_eq!((description.kind(), description.size()), (kind, file.len() as u64));
        let has = |label, value: &str| description.facts().contains(&(label, value.into()));
        assert!(has("key", &study.public.id().to_string()), "{description:?}");
        assert!(has("column", "\"wide\": 0 to 10000000, 2 decimal(s)"), "{description:?}");
        assert_eq!(has("rows", "3"), has_rows, "{description:?}");
    }
    let parameters = bv_rlwe::Save::to_bytes(study.public.plan().parameter_sets().next().unwrap());
    assert_eq!(inspect(&parameters[..]).unwrap().kind(), "parameter set");
}
