use std::time::Instant;

use batch_dghv::{BatchDghv, Ciphertext, RecryptMethod, SecretKey};
use quintet_circuit::aes::{self, Block, Cipher, Layout};
use quintet_circuit::{Builder, Plan};
use quintet_traits::prelude::*;

use crate::{outside, seeded};

/// The values of every line `name = hex`.
fn field(text: &str, name: &str) -> Vec<Vec<u8>> {
    let bytes = |hex: &str| {
        (0..hex.len())
            .step_by(2)
            .map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap())
            .collect()
    };
    text.lines()
        .filter_map(|line| line.trim().strip_prefix(name)?.strip_prefix(" = "))
        .map(bytes)
        .collect()
}

fn block(bytes: &[u8]) -> Block {
    bytes.try_into().unwrap()
}

fn weak(slots: usize) -> BatchDghv {
    BatchDghv::builder()
        .security(8)
        .slots(slots)
        .recrypt(RecryptMethod::FiveProducts)
        .build_insecure()
        .unwrap()
}

fn open(secret: &SecretKey, layout: Layout, wires: &[Ciphertext]) -> Vec<Block> {
    layout
        .unpack(
            &wires
                .iter()
                .map(|it| secret.decrypt(it).unwrap().values().to_vec())
                .collect::<Vec<_>>(),
        )
        .unwrap()
}

/// Encrypts as many of the known answers as one batch holds, and returns the recrypts that took.
fn check_known_answers(scheme: &BatchDghv, layout: Layout) -> Option<usize> {
    let text = outside("aes/ECBGFSbox128.rsp")?;
    let rng = &mut seeded();
    let (secret, _, evaluator) = aes::plan(scheme, layout).unwrap().generate_keys(rng).unwrap();
    let round_keys =
        aes::encrypt_key(&block(&field(&text, "KEY")[0]), layout, &secret, rng).unwrap();
    let cipher = Cipher::<BatchDghv>::new(&evaluator, layout, round_keys).unwrap();
    let [plain, expected] = ["PLAINTEXT", "CIPHERTEXT"].map(|name| {
        field(&text, name)
            .iter()
            .cycle()
            .take(cipher.blocks())
            .map(|it| block(it))
            .collect::<Vec<_>>()
    });
    let start = Instant::now();
    let wires = cipher.encrypt(&plain, |_, _| ()).unwrap();
    let (seconds, counts) = (start.elapsed().as_secs_f64(), cipher.plan().counts());
    eprintln!(
        "{layout:?}: {counts:?}, {:.1} s for each of {} blocks",
        seconds / plain.len() as f64,
        plain.len()
    );
    assert_eq!(open(&secret, layout, &wires), expected);
    Some(counts.recrypts + counts.permutations)
}

#[test]
fn both_layouts_give_the_known_answers() {
    check_known_answers(&weak(7), Layout::StateWise);
    check_known_answers(&weak(33), Layout::ByteWise);
    assert!(aes::plan(&weak(15), Layout::ByteWise).is_err());
}

#[test]
fn small_takes_no_more_recrypts_than_the_paper() {
    let scheme = BatchDghv::named("insecure-small").unwrap();
    let rehearsal = scheme.rehearsal();
    let keys = scheme.generate_keys_with(&batch_dghv::KeyOptions::none(), &mut seeded()).unwrap();
    for (layout, slots, most) in [(Layout::StateWise, 37, 2448), (Layout::ByteWise, 32, 377)] {
        let zeros = scheme.encode(&vec![0; slots]).unwrap();
        let key = rehearsal
            .add_plain(keys.0.encrypt(&zeros, &mut seeded()).unwrap().bound(), &zeros)
            .unwrap();
        let circuit = layout.rounds(10, layout.blocks(slots)).unwrap();
        let counts =
            Plan::for_inputs(&circuit, &scheme, vec![key; 11 * layout.wires()]).unwrap().counts();
        assert!(counts.recrypts + counts.permutations <= most, "{counts:?}");
        eprintln!("{counts:?}");
    }
}

#[test]
#[ignore = "takes about five minutes"]
fn state_wise_at_small() {
    assert!(
        check_known_answers(&BatchDghv::named("insecure-small").unwrap(), Layout::StateWise)
            <= Some(2448)
    );
}

#[test]
#[ignore = "takes about a minute"]
fn byte_wise_at_small() {
    assert!(
        check_known_answers(&BatchDghv::named("insecure-small").unwrap(), Layout::ByteWise)
            <= Some(377)
    );
}

#[test]
fn an_upload_is_transciphered_and_then_computed_on() {
    let Some(text) = outside("aes/sp800-38a-ctr-aes128.txt") else { return };
    let [key, counter, plain, upload] =
        ["KEY", "IV", "PLAINTEXT", "CIPHERTEXT"].map(|name| field(&text, name).remove(0));
    for (layout, scheme) in [(Layout::ByteWise, weak(64)), (Layout::StateWise, weak(4))] {
        let rng = &mut seeded();
        let (secret, public, evaluator) =
            aes::plan(&scheme, layout).unwrap().generate_keys(rng).unwrap();
        let round_keys = aes::encrypt_key(&block(&key), layout, &public, rng).unwrap();
        let cipher = Cipher::<BatchDghv>::new(&evaluator, layout, round_keys).unwrap();
        let wires = cipher.transcipher(&block(&counter), &upload[..61], |_, _| ()).unwrap();
        assert_eq!(open(&secret, layout, &wires).as_flattened(), [&plain[..61], &[0; 3]].concat());

        // The first eight wires hold every byte, or each block's first.
        let builder = Builder::new();
        builder.output(builder.word(8).less_than(&builder.constant(8, 0x80)));
        let bounds = wires[..8].iter().map(|wire| scheme.bound(wire)).collect();
        let plan = Plan::for_inputs(&builder.finish().unwrap(), &scheme, bounds).unwrap();
        let found =
            plan.decrypt(&secret, &plan.run(&evaluator, wires[..8].into()).unwrap()).unwrap();
        let bytes = plain[..61].iter().step_by(layout.wires() / 8);
        assert!(bytes.zip(&found).all(|(&byte, found)| found[..] == [(byte < 0x80).into()]));
    }
}
