use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zeroize::Zeroizing;

use super::*;
use crate::SecretKey;
use crate::committee::key_share::expand_piece;
use crate::ring::Balanced;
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

#[test]
fn each_piece_has_a_flood_of_its_own_that_fills_its_width() -> Result<()> {
    let (scheme, rng) = (small(3, 2), &mut rng(1));
    let (keys, public, evaluator) = scheme.generate_shared_keys(rng)?;
    let mut zero = evaluator.for_release(&public.encrypt(&scheme.encode(&[1])?, rng)?, REVEALED)?;
    // With a mask of zero, a share is its floods alone.
    let fields = scheme.params.fields();
    zero.parts[1] = fields[..zero.bound.level].iter().map(|field| field.constant(0)).collect();
    let share = keys[0].share(&zero, zero.bound(), REVEALED)?;
    let terms: Vec<_> = share.words.chunks(zero.bound.level * DEGREE).collect();
    assert!(terms.len() == 2 && terms[0] != terms[1]);
    for term in terms {
        let rows = term.chunks(DEGREE).zip(fields);
        let rows = rows.map(|(words, field)| (field, field.row_from(|at| words[at].into()), 1));
        let flood = Balanced::from_residues(rows);
        assert!((0..DEGREE).all(|at| flood.residue(at, 257) == 0));
        assert!((45.9..47.1).contains(&(flood.magnitude_bits() - zero.noise_bits())));
    }
    Ok(())
}
