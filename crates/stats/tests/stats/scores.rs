//! Each row's score under the server's model.

use bv_rlwe::envelope::{Envelope, kind};
use bv_rlwe::prelude::*;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use quintet_stats::{
    Column, Error, FileError, Groups, InferOptions, Job, Model, Options, Result, Schema,
    SchemaError, Score, Weights,
};

use crate::reference::{column, rational};
use crate::study::{
    HEADER, Study, assert_refused, infer, open as unguarded, outside, rng, schema, synthetic_rows,
    written,
};

fn model(intercept: &str, weights: &[(&str, &str)]) -> Model {
    let start = Model::new(intercept.parse().unwrap());
    weights
        .iter()
        .fold(start, |model, (name, weight)| model.with_weight(*name, weight.parse().unwrap()))
}

fn reply(study: &Study, table: &str, model: &Model) -> Result<Vec<u8>> {
    let upload = study.encrypt(table, 1)?;
    written(|out| {
        study.evaluation.score(&upload[..], model, out, &Options::new(), &mut rng(2)).map(drop)
    })
}

fn scores(study: &Study, table: &str, model: &Model) -> Vec<Score> {
    let reply = reply(study, table, model).unwrap();
    study.secret.decrypt_scores(&reply[..]).unwrap().collect::<Result<_>>().unwrap()
}

fn check(study: &Study, table: &str, intercept: &str, weights: &[(&str, &str)]) {
    let found = scores(study, table, &model(intercept, weights).logistic(true));
    let terms: Vec<_> =
        weights.iter().map(|(name, it)| (column(table, name), rational(it))).collect();
    assert_eq!(found.len(), terms[0].0.len());
    for (row, found) in found.iter().enumerate() {
        let terms = terms.iter().map(|(cells, weight)| Some(cells[row].as_ref()? * weight));
        let expected = terms.sum::<Option<BigRational>>().map(|sum| sum + rational(intercept));
        assert_eq!(found.line, row as u64 + 2);
        assert_eq!(found.score.as_ref().map(|it| rational(&it.to_string())), expected);
        let probability = expected.map(|it| 1.0 / (1.0 + (-it.to_f64().unwrap()).exp()));
        assert_eq!(found.probability, probability);
    }
}

/// The ciphertexts of a reply's first chunk, with the lane's secret key applied.
fn open(study: &Study, mut reply: &[u8]) -> Vec<(bv_rlwe::Ciphertext, Vec<i64>)> {
    let key_file = Envelope::read(&study.key_files()[0][..], u64::MAX).unwrap();
    let mut fields = key_file.open("stats", kind::SECRET_KEY).unwrap();
    fields.bytes().unwrap();
    let key = bv_rlwe::SecretKey::from_bytes(fields.bytes().unwrap()).unwrap();
    let envelopes = std::iter::from_fn(|| Envelope::read(&mut reply, u64::MAX).ok());
    let ciphertexts = envelopes.filter_map(|it| key.scheme().open_ciphertext(&it).ok());
    ciphertexts.map(|it| (it.clone(), key.decrypt(&it).unwrap().values().to_vec())).collect()
}

#[test]
fn wdbc_with_signed_weights() {
    let Some(table) = outside("wdbc.csv") else { return };
    let schema = infer(&table, InferOptions::new().jobs([Job::Score])).unwrap().schema;
    let weight = |at: i32| format!("{}e-6", (at * 7_654_321 % 9_999_991) * (1 - at % 2 * 2));
    let weights: Vec<_> = (1..).map(weight).take(schema.columns().len()).collect();
    let named: Vec<_> =
        schema.columns().iter().zip(&weights).map(|(it, w)| (it.name(), &w[..])).collect();
    check(&Study::new(&schema, 1), &table, "-31.000001", &named);
}

#[test]
fn scores_span_chunks_and_a_missing_input_leaves_none() {
    let study = Study::new(&schema(100_000, true), 2);
    let table =
        HEADER.to_string() + &synthetic_rows(study.public.plan().rows_per_chunk() + 1, true, 3);
    check(&study, &table, "0.25", &[("narrow", "-1.5"), ("wide", "0.000001")]);
    check(&study, &table, "0", &[("wide", "-3")]);
}

#[test]
fn the_ends_of_every_range_are_exact() {
    let wide = Column::new("a", "-1e30".parse().unwrap(), "1e29".parse().unwrap(), 0).unwrap();
    let fine = Column::new("b", 5.into(), 6.into(), 20).unwrap();
    let weights = Weights::new((-7).into(), 1_000_000.into(), 12).unwrap();
    let schema = Schema::new(vec![wide, fine], 9).unwrap().with_weights(weights);
    let study = Study::new(&unguarded(schema).with_jobs([Job::Score]).unwrap(), 3);
    let table = "a,b\n-1e30,5\n1e29,6\n-1e30,6\n0,5.00000000000000000001\n";
    for [a, b] in [["-7", "-7"], ["1e6", "1e6"], ["1e6", "-7"], ["1e-12", "0"]] {
        check(&study, table, b, &[("a", a), ("b", b)]);
    }
}

#[test]
fn lines_are_the_owners_own_whatever_is_skipped() {
    let groups = Groups::new("g", ["a", "b"]).unwrap();
    let study = Study::new(&schema(9, false).with_groups(groups).unwrap().with_complete_rows(), 4);
    let gap = "\r\n".repeat(40_000);
    let table = format!(
        "Title\r\n\r\ng,narrow,wide,note\r\nb,1,2,\"x\r\ny\"\r\na,NA,1,\r\n,1,1,\r\n{gap}a,3,4,\r\n"
    );
    let found = scores(&study, &table, &model("1", &[("NARROW", "10")]));
    let found: Vec<_> = found.into_iter().map(|it| (it.line, it.score.unwrap())).collect();
    assert_eq!(found, [(4, 11.into()), (40_008, 31.into())]);
}

#[test]
fn a_reply_shows_no_more_than_the_scores() {
    let study = Study::new(&schema(9, true), 5);
    let table = "narrow,wide\nNA,1\nNA,1\n0,0\n";
    let models =
        [model("3", &[("narrow", "0")]), model("3", &[("narrow", "-9999"), ("wide", "77.5")])];
    let [small, large] = models.map(|model| reply(&study, table, &model).unwrap());
    assert_eq!(small.len(), large.len());
    let (small, large) = (open(&study, &small), open(&study, &large));
    assert_eq!(small.len(), 3, "a score, a flag and a line");
    for ((first, _), (second, _)) in small.iter().zip(&large) {
        assert_eq!(first.bound(), second.bound());
    }
    // Equal rows that lack an input look unrelated, in the score and in the flag.
    for (_, values) in &large[..2] {
        assert_ne!(values[0], values[1]);
        assert!(values[3..].iter().all(|&padding| padding == 0));
    }
    assert_eq!(small[0].1[2], large[0].1[2]);
}

#[test]
fn a_model_beyond_the_schema_is_refused_with_the_setting() {
    let schema = schema(9, false).with_weights(Weights::new((-2).into(), 5.into(), 2).unwrap());
    let check = |intercept, weights: &[_]| model(intercept, weights).check(&schema);
    check("-2", &[("narrow", "5"), ("wide", "-1.99")]).unwrap();
    assert_refused(check("0", &[("wide", "5.01")]), &[r#"weight of "wide""#, "`max = 5`"]);
    assert_refused(check("-2.01", &[("wide", "1")]), &["the intercept", "`min = -2`"]);
    assert_refused(check("0", &[("wide", "0.125")]), &["`decimals = 2`"]);
    assert_refused(check("0", &[("tall", "1")]), &[r#""tall" is not"#, r#""narrow", "wide""#]);
    assert_refused(check("0", &[("wide", "1"), ("Wide", "2")]), &["two weights"]);
    assert_refused(check("0", &[]), &["no weights"]);
    let no_scores = schema.clone().with_jobs([Job::Covariance]).unwrap();
    assert!(matches!(
        model("0", &[("wide", "1")]).check(&no_scores),
        Err(Error::Schema(SchemaError::JobNotServed(Job::Score)))
    ));
}

#[test]
fn a_model_file_is_read_exactly() {
    let text = "\u{feff}version = 1\r\nintercept = 1_000\r\n[weights]\r\n\"a b\" = 0.1000000000000000001\r\nc = '-2e-3'";
    let expected = model("1000", &[("a b", "0.1000000000000000001"), ("c", "-0.002")]);
    assert_eq!(Model::read(text.as_bytes()).unwrap(), expected);
    assert!(!format!("{expected:?}").contains("002"));
    assert_refused(Model::from_toml("[weights]\na = 1"), &["intercept"]);
    assert_refused(Model::from_toml("intercept = 0\n[weights]\na = nan"), &["line 3", "a number"]);
    assert_refused(Model::from_toml("intercept = 0\n[weights]\na = 0,5"), &["line 3"]);
    assert_refused(Model::from_toml("version = 2"), &["version 2", "version 1"]);
}

#[test]
fn scores_and_totals_are_not_taken_for_each_other() {
    let study = Study::new(&schema(9, false), 6);
    let (model, upload) = (model("0", &[("wide", "1")]), study.upload("1,2\n", 7));
    let scores = reply(&study, "narrow,wide\n1,2\n", &model).unwrap();
    let partial = study.partial(&[&upload], false).unwrap();
    let rescored =
        study.evaluation.score(&partial[..], &model, Vec::new(), &Options::new(), &mut rng(8));
    assert_refused(rescored, &["expected an upload"]);
    assert_refused(study.secret.decrypt(&scores[..]), &["a file of scores"]);
    assert_refused(study.secret.decrypt_scores(&upload[..]), &["this is an upload"]);
    assert_refused(study.result(&[&scores], false), &["a file of scores"]);
    let mut cut = study.secret.decrypt_scores(&scores[..scores.len() - 1]).unwrap();
    assert!(matches!(
        (cut.next(), cut.next(), cut.next()),
        (Some(Ok(_)), Some(Err(Error::File(FileError::Damaged(_)))), None)
    ));
}

#[test]
fn a_mistyped_model_is_shown_the_layout() {
    for text in [
        "intercept = 0\n[weights]\nSepal.Length = 1\n",
        "intercept = 0\n[weights]\nblood pressure = 1\n",
        "[weights]\nage = 1\nintercept = 0\n",
    ] {
        assert_refused(Model::from_toml(text), &["then `[weights]`", "quotes around a name"]);
    }
}

#[test]
fn only_a_logistic_model_gives_probabilities() {
    let study = Study::new(&schema(9, false), 7);
    for (setting, probability) in
        [("", None), ("logistic = false", None), ("logistic = true", Some(0.5))]
    {
        let model = Model::from_toml(&format!("{setting}\nintercept = -2\n[weights]\nwide = 1"));
        let found = scores(&study, "narrow,wide\n1,2\n", &model.unwrap()).remove(0);
        assert_eq!((found.score, found.probability), (Some(0.into()), probability));
    }
}
