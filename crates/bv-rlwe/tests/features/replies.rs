//! What goes back to the key holder.

use bv_rlwe::envelope::Envelope;
use bv_rlwe::prelude::*;
use bv_rlwe::{BvRlwe, Error, KeyUse};

use crate::support::{Bench, tiny_exact};

fn stored(object: &impl Save) -> (Envelope, u64) {
    let bytes = object.to_bytes();
    (Envelope::read_whole(&bytes[..], u64::MAX).unwrap(), bytes.len() as u64)
}

#[test]
fn totals_need_no_rotation_keys() {
    let scheme = BvRlwe::builder().inputs(-1000..=1000).build_for(|rehearsal| {
        let x = rehearsal.input();
        rehearsal.total_size(&rehearsal.tensor(&x, &x.clone())?, 8).map(drop)
    });
    let bench = Bench::new(scheme.unwrap());
    assert!(bench.scheme.key_options().uses().eq([&KeyUse::Multiply]));
    for count in [1, bench.scheme.slots() - 1, bench.scheme.slots()] {
        let clear: Vec<_> = (0..count as i64).map(|slot| slot * 37 % 1500 - 1000).collect();
        let x = bench.encrypt(&clear);
        let squares = bench.evaluator.tensor(&x, &x).unwrap();
        for (value, power) in [(x, 1), (squares, 2)] {
            let total = bench.evaluator.total(&value, 8, &mut *bench.rng.borrow_mut()).unwrap();
            let (envelope, size) = stored(&total);
            assert_eq!(bench.scheme.rehearsal().total_size(value.bound(), 8).unwrap(), size);
            let found = bench.secret.decrypt_total(&bench.scheme.open_total(&envelope).unwrap());
            let load = |limit| bench.scheme.load_total(&total.to_bytes()[..], limit);
            assert_eq!(load(size).unwrap().to_bytes(), total.to_bytes());
            assert!(matches!(load(size - 1), Err(Error::TooLarge { .. })));
            assert_eq!(found.unwrap(), clear.iter().map(|it| it.pow(power)).sum::<i64>());
        }
    }
}

#[test]
fn a_total_decrypts_under_one_wide_prime() {
    let prime = bv_rlwe::slot_primes(32, 60).next().unwrap();
    let scheme = BvRlwe::custom(32, 193).inputs(-20..=20).primes(&[prime]).build_insecure();
    let bench = Bench::new(scheme.unwrap());
    let x = bench.encrypt(&[-20, 3, -9]);
    let total = bench.evaluator.total(&x, 1, &mut *bench.rng.borrow_mut()).unwrap();
    assert_eq!(bench.secret.decrypt_total(&total).unwrap(), -26);
}

#[test]
fn a_total_without_room_for_its_flood_is_refused() {
    let bench = Bench::new(BvRlwe::builder().inputs(0..=1).build().unwrap());
    let outcome = bench.evaluator.total(&bench.encrypt(&[1]), 1, &mut *bench.rng.borrow_mut());
    assert!(matches!(outcome, Err(Error::NoiseExceeded { .. })));
}

#[test]
fn short_replies_move_to_a_smaller_ring_of_equal_rating() {
    for (t, security) in [(65_537, 128), (65_537, 192), (1024, 128)] {
        let builder = BvRlwe::builder().modulus(t).security(security).depth(4);
        let bench = Bench::new(builder.key(KeyUse::ShortReply).build().unwrap());
        assert_eq!(bench.scheme.security().bits(), security.into());
        let most = bench.scheme.reply_slots().unwrap();
        let clear: Vec<_> = (0..most as i64).map(|slot| slot * 31 + 5).collect();
        let x = bench.encrypt(&clear);
        let square = bench.evaluator.mul(&x, &x).unwrap();
        let (envelope, size) = stored(&bench.evaluator.short_reply(&square).unwrap());
        assert_eq!(bench.scheme.rehearsal().reply_size(square.bound()).unwrap(), size);

        let shrunk = bench.evaluator.shrink(&square).unwrap();
        assert!(size < stored(&shrunk).1 * 51 / 100 && stored(&shrunk).1 < stored(&square).1);
        let expected: Vec<_> = clear.iter().map(|it| it * it % t as i64).collect();
        let secret = bv_rlwe::SecretKey::from_bytes(&bench.secret.to_bytes()).unwrap();
        assert_eq!(
            secret.decrypt_reply(&bench.scheme.open_reply(&envelope).unwrap()).unwrap().values(),
            expected
        );
        assert_eq!(bench.open(&shrunk).values(), expected);
        if most > 1 {
            let too_long = bench.evaluator.short_reply(&bench.encrypt(&vec![0; most + 1]));
            assert!(matches!(too_long, Err(Error::WrongLength { .. })));
        }
    }
}

#[test]
fn an_entry_of_256_bytes_in_coefficients_makes_a_small_reply() -> bv_rlwe::Result<()> {
    let bench =
        Bench::new(BvRlwe::builder().modulus(65_537).depth(3).key(KeyUse::ShortReply).build()?);
    let entry: Vec<_> = (0..256).map(|at| at * 167 % 256).collect();
    let choice = bench.seal(bench.scheme.encode_coefficients(&[1]));
    let chosen = bench.evaluator.mul_plain(&choice, &bench.scheme.encode_coefficients(&entry)?)?;
    let (envelope, size) = stored(&bench.evaluator.short_reply(&chosen)?);
    assert_eq!(bench.secret.decrypt_reply(&bench.scheme.open_reply(&envelope)?)?.values(), entry);
    let shrunk = stored(&bench.evaluator.shrink(&chosen)?).1;
    assert_eq!((size, shrunk), (16_480, 61_601));
    Ok(())
}

#[test]
fn rerandomising_drowns_the_noise_and_the_partial_sums() {
    let bench = Bench::new(tiny_exact());
    let sum = bench.evaluator.sum_slots(&bench.encrypt(&[1, 2, 3, 4])).unwrap();
    let hidden = bench.evaluator.rerandomize(&sum, &mut *bench.rng.borrow_mut()).unwrap();
    assert_eq!(bench.open(&hidden).values(), [10]);
    assert!(bench.secret.measure_noise_bits(&hidden).unwrap() > sum.noise_bits() + 46.0);

    // A curious key holder declares four values of any size, to look at the slots after the sum.
    let peek = |value: &bv_rlwe::Ciphertext| {
        const COUNT_AT: usize = 35;
        let envelope = value.to_envelope();
        let mut fields = bv_rlwe::envelope::FieldReader::new(&envelope.payload()[COUNT_AT + 5..]);
        fields.interval().unwrap();
        let mut payload = bv_rlwe::envelope::FieldWriter::default();
        let residues = (0..=bench.scheme.plaintext_modulus() - 1).into();
        payload.raw(&envelope.payload()[..COUNT_AT]).u32(4).bool(false).interval(&residues);
        payload.raw(fields.raw(fields.remaining()).unwrap());
        let altered = Envelope::new(envelope.header().clone(), payload.into_bytes());
        bench.values(bench.scheme.open_ciphertext(&altered))
    };
    assert_eq!(peek(&sum), [10, 9, 7, 4]);
    assert!(peek(&hidden)[1..].iter().all(|&slot| slot > 1000));
}
