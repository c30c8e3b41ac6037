//! Of all the shapes that a file can claim, only those that the rules can make are loaded.

use ark_ff::Zero;
use quintet_traits::envelope::Envelope;
use quintet_traits::{Id, Save};

use super::*;
use crate::Ciphertext;
use crate::cipher::Cipher;
use crate::value::Group::{Both, G1, G2, Gt};

/// An exponent of zero, under no randomness.
fn part(group: Group) -> Part<Cipher<Bn254>> {
    let count = |member, count| if group.has(member) { count } else { 0 };
    let (g1, g2) = (vec![Zero::zero(); count(G1, 2)], vec![Zero::zero(); count(G2, 2)]);
    let payload = Cipher { g1, g2, gt: vec![Zero::zero(); count(Gt, 4)] };
    Part { range: Interval::point(0), payload }
}

fn stored(settings: &Arc<Settings>, level: u8, mask: i64, groups: &[Group]) -> Ciphertext<Bn254> {
    let pairs = groups[1..].chunks(2).map(|pair| [part(pair[0]), part(pair[1])]).collect();
    let value = Value { level, mask, head: part(groups[0]), pairs };
    Ciphertext { settings: settings.clone(), key: Id::NONE, value }
}

fn loads(settings: &Arc<Settings>, level: u8, mask: i64, groups: &[Group]) -> bool {
    let ciphertext = stored(settings, level, mask, groups);
    match Ciphertext::<Bn254>::open(settings, &ciphertext.to_envelope()) {
        Ok(loaded) => {
            assert_eq!(
                (loaded.value.outline(), loaded.value.mask),
                (ciphertext.value.outline(), mask)
            );
            true
        }
        Err(Error::Damaged(_)) => false,
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn each_level_has_its_own_groups_and_number_of_pairs() {
    let (modular, exact) = (settings(|it| it.modulus(5).pairs(1)), settings(|it| it.inputs(0..=1)));
    let shapes: [(&[Group], &[u8]); 9] = [
        (&[G1], &[1]),
        (&[G2], &[1]),
        (&[Both], &[1]),
        (&[Gt], &[2]),
        (&[Gt, G1, Gt], &[3, 4]),
        (&[Gt, Gt, Gt], &[4]),
        (&[G1, G1, Gt], &[]),
        (&[Gt, G1, G2], &[]),
        (&[Gt, G1, Gt, G1, Gt], &[]),
    ];
    for (groups, levels) in shapes {
        for level in 0..=5 {
            let is_possible = levels.contains(&level);
            assert_eq!(loads(&modular, level, 0, groups), is_possible, "{groups:?} at {level}");
            assert_eq!(loads(&exact, level, 0, groups), is_possible && level <= 2);
        }
    }
}

#[test]
fn a_mask_is_a_residue_and_only_low_levels_under_a_modulus_have_one() {
    let (modular, exact) = (settings(|it| it.modulus(5)), settings(|it| it.inputs(0..=9)));
    assert!(loads(&modular, 1, 4, &[G1]));
    assert!(!loads(&modular, 1, 5, &[G1]) && !loads(&modular, 1, 6, &[G1]));
    assert!(!loads(&modular, 3, 1, &[Gt, G1, Gt]));
    assert!(!loads(&exact, 1, 1, &[G1]));
}

#[test]
fn the_stated_size_is_that_of_the_file() {
    let file = stored(&settings(|it| it), 1, 0, &[Both]).to_bytes();
    assert_eq!(Ciphertext::<Bn254>::stored_size(Both), file.len() as u64);
}

#[test]
fn a_range_comes_back_unless_it_runs_backwards() {
    let settings = settings(|it| it.inputs(-2..=3));
    let mut ciphertext = stored(&settings, 1, 0, &[G1]);
    ciphertext.value.head.range = Interval::from(-2..=3);
    let envelope = ciphertext.to_envelope();
    let open = |payload| {
        Ciphertext::<Bn254>::open(&settings, &Envelope::new(envelope.header().clone(), payload))
    };
    let mut payload = envelope.payload().to_vec();
    assert_eq!(open(payload.clone()).unwrap().value.head.range, Interval::from(-2..=3));
    // The two ends follow the level, the mask, the number of pairs and the group.
    payload[10..26].rotate_left(8);
    assert!(matches!(open(payload), Err(Error::Damaged(_))));
}
