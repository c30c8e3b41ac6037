use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zeroize::Zeroizing;

use super::*;
use crate::SecretKey;
use crate::committee::key_share::expand_piece;
use crate::committee::share::coefficient_words;
use crate::ring::{Balanced, Poly};
use crate::rlwe::secret::{Screen, Secret};

fn whole_secret(keys: &[KeyShare]) -> SecretKey {
    let (scheme, id) = (keys[0].scheme.clone(), keys[0].id);
    let (params, degree) = (&scheme.params, scheme.ring_degree());
    let seeds: BTreeSet<_> = keys.iter().flat_map(|key| key.seeds.iter()).collect();
    assert_eq!(seeds.len(), scheme.committee().unwrap().piece_count());
    let pieces: Vec<_> = seeds.iter().map(|seed| expand_piece(seed, degree)).collect();
    let sum = Balanced::from_fn(degree, 128, |at| pieces.iter().map(|it| it.get(at)).sum());
    assert!(Screen::new(degree).passes(&sum, params.limits.secret));
    let main = Secret::new(params, Zeroizing::new(sum), params.primes().len());
    SecretKey { scheme, id, main, reply: None }
}

fn committees() -> impl Strategy<Value = Committee> {
    let all = (2..=16).flat_map(|holders| (2..=holders).map(move |k| Committee::new(holders, k)));
    proptest::sample::select(Vec::from_iter(all.flatten()))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Without special primes the switching keys' errors outweigh all else, so their bound is tried.
    #[test]
    fn measured_noise_stays_within_the_bound_and_near_it(
        committee in committees(),
        special in 0..=1usize,
        group in 1..=2usize,
        seed: u64,
        values in proptest::collection::vec(0..257i64, DEGREE),
    ) {
        let set = BvRlwe::custom(DEGREE, 257).primes_of(8, 30.0).special_primes_of(special, 30.0);
        let set = set.primes_per_digit(group).committee(committee);
        let scheme = set.keys([KeyUse::Multiply, KeyUse::SwapRows].into_iter().collect());
        let (scheme, rng) = (scheme.build_insecure()?, &mut rng(seed));
        let (keys, public, evaluator) = scheme.generate_shared_keys(rng)?;
        let secret = whole_secret(&keys);

        let fresh = public.encrypt(&scheme.encode(&values)?, rng)?;
        let square = evaluator.relinearize(&evaluator.tensor(&fresh, &fresh)?)?;
        let cube = evaluator.relinearize(&evaluator.tensor(&evaluator.tensor(&fresh, &fresh)?, &fresh)?)?;
        let (swapped, lowered) = (evaluator.swap_rows(&fresh)?, evaluator.mod_switch(&fresh)?);
        for (value, slack) in [(&fresh, 7.0), (&lowered, 7.0), (&swapped, 7.0), (&square, 14.0), (&cube, 22.0)] {
            let room = value.noise_bits() - secret.measure_noise_bits(value)?;
            prop_assert!((0.0..slack).contains(&room), "{room} bits of room, of {slack}");
        }

        let result = evaluator.for_release(&square, REVEALED)?;
        let shares = shares_of(&keys[keys.len() - committee.threshold()..], &result);
        let (bound, phase) = result.released_phase(&shares)?;
        let room = bound.noise.coefficient - phase.magnitude_bits();
        prop_assert!((0.0..4.0).contains(&room), "{room} bits of room");
        prop_assert!(phase.magnitude_bits() >= result.noise_bits() + 45.0);
        let squares: Vec<_> = values.iter().map(|it| it * it % 257).collect();
        prop_assert_eq!(result.decrypt_with(&shares)?.values().to_vec(), squares);
    }
}

/// The floods in the first holder's share: what is left of each term without `c1 s`.
fn floods(key: &KeyShare, value: &Ciphertext, revealed: u64) -> Vec<Balanced> {
    let (share, fields) =
        (key.share(value, value.bound(), revealed).unwrap(), value.params.fields());
    let (level, count) = (share.subject.level, share.subject.count);
    let flood = |(term, (_, piece)): (&[u32], (_, &Zeroizing<Poly>))| {
        Balanced::from_residues(term.chunks(count).zip(fields).enumerate().map(
            |(at, (words, field))| {
                let product = field.dot(&[(&value.parts[1][at], &piece[at])]);
                let bare = coefficient_words(field, product, None, DEGREE);
                let word = |at| {
                    words
                        .get(at)
                        .map_or(0, |&it| field.prime() + u64::from(it) - u64::from(bare[at]))
                };
                (field, field.row_from(|at| word(at) % field.prime()), 1)
            },
        ))
    };
    share.words.chunks(level * count).zip(key.pieces()).map(flood).collect()
}

#[test]
fn floods_fill_their_width_and_repeat_only_for_one_piece_mask_width_and_index() -> Result<()> {
    let (scheme, rng) = (small(3, 2), &mut rng(1));
    let (keys, public, evaluator) = scheme.generate_shared_keys(rng)?;
    let mut fresh = || public.encrypt(&scheme.encode_coefficients(&[1; DEGREE])?, rng);
    let [value, other] =
        [fresh()?, fresh()?].map(|it| evaluator.for_release(&it, 4 * REVEALED).unwrap());
    let own = floods(&keys[0], &value, REVEALED);
    for flood in &own {
        assert!((0..DEGREE).all(|at| flood.residue(at, 257) == 0));
        assert!((45.9..47.1).contains(&(flood.magnitude_bits() - value.noise_bits())));
    }
    let low_bits =
        |flood: &Balanced| Vec::from_iter((0..DEGREE).map(|at| flood.residue(at, 1 << 30)));
    let all = [own, floods(&keys[0], &other, REVEALED), floods(&keys[0], &value, 2 * REVEALED)];
    let seen: BTreeSet<_> = all.iter().flatten().flat_map(low_bits).collect();
    assert_eq!(seen.len(), 3 * 2 * DEGREE);

    for count in [1, 5] {
        let mut fewer = value.clone();
        fewer.bound.content.count = count;
        let part = floods(&keys[0], &fewer, REVEALED);
        assert_eq!(low_bits(&part[0])[..count], low_bits(&all[0][0])[..count]);
    }
    Ok(())
}
