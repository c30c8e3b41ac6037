//! Each sampler against its distribution.

use chacha20::ChaCha8Rng;
use quintet_agcd::arith::{Source, expand_seed, random_prime};
use quintet_agcd::{BOXES, Integer, RecryptMethod, Selection, Squashing};
use quintet_conformance::distribution::assert_uniform;
use quintet_traits::envelope::FieldWriter;
use rand::SeedableRng;

const COUNT: usize = 1 << 16;

fn source() -> Source {
    Source::new(&mut ChaCha8Rng::seed_from_u64(5))
}

/// Each integer's top three bits are uniform in `top`, and so are the windows at its limbs' seams.
fn check_integers(integers: &[Integer], bits: u32, top: std::ops::Range<i64>) {
    let above = |shift: u32| integers.iter().map(move |it| Integer::from(it >> shift));
    assert_uniform(&above(bits - 3).map(|it| it.to_i64().unwrap()).collect::<Vec<_>>(), top);
    for shift in [0, 62, 126].into_iter().filter(|shift| shift + 4 <= bits) {
        assert_uniform(&above(shift).map(|it| it.mod_u(16).into()).collect::<Vec<_>>(), 0..16);
    }
}

#[test]
fn noise_is_uniform_about_zero() {
    let source = &mut source();
    for bits in [3, 62, 63, 64, 130] {
        let noise: Vec<_> =
            (0..COUNT).map(|_| Integer::clone(&source.signed(bits.into()))).collect();
        check_integers(&noise, bits, -8..8);
    }
}

#[test]
fn weights_are_uniform() {
    let source = &mut source();
    for bits in [3, 63, 64, 65, 130] {
        let weights: Vec<_> =
            (0..COUNT).map(|_| Integer::clone(&source.bits(bits.into()))).collect();
        check_integers(&weights, bits, 0..8);
    }
}

#[test]
fn a_subset_takes_each_element_by_a_fair_coin() {
    let (source, size) = (&mut source(), 67);
    let subsets: Vec<_> = (0..4096).map(|_| source.bits(size.into())).collect();
    let coin = |subset: &Integer, element| i64::from(subset.get_bit(element));
    for element in 0..size {
        assert_uniform(&subsets.iter().map(|it| coin(it, element)).collect::<Vec<_>>(), 0..2);
    }
    let in_order = subsets.iter().flat_map(|it| (0..size).map(move |element| coin(it, element)));
    assert_uniform(&in_order.collect::<Vec<_>>(), 0..2);
}

#[test]
fn indices_are_uniform() {
    let source = &mut source();
    for limit in [2, 3, 37] {
        let indices: Vec<_> = (0..COUNT).map(|_| source.below(limit) as i64).collect();
        assert_uniform(&indices, 0..limit as i64);
    }
}

#[test]
fn neighbouring_streams_are_independent() {
    let streams = source().streams();
    let firsts: Vec<_> = (0..COUNT).map(|index| streams.get(index).below(8) as i64).collect();
    assert_uniform(&firsts, 0..8);
}

#[test]
fn the_integers_of_a_seed_are_uniform_and_independent() {
    let (seed, bits) = (source().seed(), 130);
    let expand = |index| {
        Integer::from_digits(&expand_seed(&seed, index, bits.into()), rug::integer::Order::Lsf)
    };
    check_integers(&(0..COUNT).map(expand).collect::<Vec<_>>(), bits, 0..8);
}

#[test]
fn a_selection_takes_one_of_each_box_uniformly() {
    let (slots, box_size) = (4096, 11);
    let squashing = Squashing { slots, box_size, rho: 8, method: RecryptMethod::CarrySave };
    let mut fields = FieldWriter::default();
    Selection::generate(&squashing, &mut source()).write(&mut fields);
    let bytes = fields.into_bytes();
    let indices: Vec<_> =
        bytes.as_chunks().0.iter().map(|it| u32::from_le_bytes(*it) as usize).collect();
    let mut offsets = Vec::new();
    for (slot, chosen) in indices.chunks(BOXES).enumerate() {
        assert_eq!(chosen[0], slot);
        let starts = (slots..).step_by(box_size);
        offsets.extend(chosen[1..].iter().zip(starts).map(|(&it, start)| it as i64 - start as i64));
    }
    assert_uniform(&offsets, 0..box_size as i64);
}

#[test]
fn primes_spread_over_their_whole_length() {
    let source = &mut source();
    let primes: Vec<_> = (0..2048).map(|_| random_prime(64, source).to_u64().unwrap()).collect();
    assert_uniform(&primes.iter().map(|it| (it >> 60) as i64).collect::<Vec<_>>(), 8..16);
}
