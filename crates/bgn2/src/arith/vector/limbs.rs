//! Numbers in limbs, one number in each lane.

use super::lanes::{Lanes, Modulus, vectorized};

/// The most words of 64 bits that a prime has.
const MOST_WORDS: usize = 6;

/// Each lane's number, of `count` words, times 2^`shift`.
#[inline(always)]
pub(super) fn pack<L: Lanes>(
    l: L,
    count: usize,
    shift: usize,
    word: impl Fn(usize, usize) -> u64,
) -> L::Fp {
    // With a word of zeros at each end.
    let (mut words, mut limbs) = ([l.splat(0); MOST_WORDS + 2], l.zero());
    for index in 0..count {
        words[index + 1] = l.word(|lane| word(lane, index));
    }
    for index in 0..L::LIMBS {
        let start = 64 + L::LIMB_BITS * index - shift;
        let low = l.shift_right(words[start / 64], l.splat(start as u64 % 64));
        let high = l.shift_left(words[start / 64 + 1], l.splat(64 - start as u64 % 64));
        limbs[index] = l.and(l.add(low, high), l.splat(L::LIMB_MASK));
    }
    limbs
}

/// The words of each lane's number.
#[inline(always)]
pub(super) fn unpack<L: Lanes>(l: L, limbs: &L::Fp) -> [L::Word; MOST_WORDS + 1] {
    let mut words = [l.splat(0); MOST_WORDS + 1];
    for index in 0..L::LIMBS {
        let (word, skip) = (L::LIMB_BITS * index / 64, (L::LIMB_BITS * index % 64) as u64);
        words[word] = l.add(words[word], l.shift_left(limbs[index], l.splat(skip)));
        words[word + 1] = l.shift_right(limbs[index], l.splat(64 - skip));
    }
    words
}

/// Moves each limb's excess into the next. Only the last may be negative.
#[inline(always)]
pub(super) fn carry<L: Lanes>(l: L, mut limbs: L::Fp) -> L::Fp {
    for index in 1..L::LIMBS {
        let excess = l.shift_right(limbs[index - 1], l.splat(L::LIMB_BITS as u64));
        limbs[index] = l.add(limbs[index], excess);
        limbs[index - 1] = l.and(limbs[index - 1], l.splat(L::LIMB_MASK));
    }
    limbs
}

#[inline(always)]
pub(super) fn plus<L: Lanes>(l: L, mut a: L::Fp, b: &L::Fp) -> L::Fp {
    for index in 0..L::LIMBS {
        a[index] = l.add(a[index], b[index]);
    }
    a
}

#[inline(always)]
pub(super) fn minus<L: Lanes>(l: L, mut a: L::Fp, b: &L::Fp) -> L::Fp {
    for index in 0..L::LIMBS {
        a[index] = l.sub(a[index], b[index]);
    }
    a
}

/// Twice the prime, less `a`.
#[inline(always)]
pub(super) fn negative<L: Lanes>(l: L, a: &L::Fp, modulus: &Modulus<L>) -> L::Fp {
    carry(l, minus(l, modulus.twice_prime, a))
}

#[inline(always)]
pub(super) fn times<L: Lanes>(l: L, mut a: L::Fp, factor: L::Word) -> L::Fp {
    for index in 0..L::LIMBS {
        a[index] = l.times(a[index], factor);
    }
    a
}

/// Each lane from its `source`, which counts the lanes of `a` and then those of `b`.
#[inline(always)]
pub(super) fn shuffle<L: Lanes>(
    l: L,
    a: &L::Fp,
    b: &L::Fp,
    source: impl Fn(usize) -> usize + Copy,
) -> L::Fp {
    let mut shuffled = *a;
    for index in 0..L::LIMBS {
        shuffled[index] = l.shuffle(a[index], b[index], source);
    }
    shuffled
}

/// Overwrites the lanes of `target` that `mask` names.
pub(super) fn blend<L: Lanes>(l: L, target: &mut [L::Fp], mask: u8, source: &[L::Fp]) {
    vectorized!(l, {
        for (target, source) in target.iter_mut().zip(source) {
            for index in 0..L::LIMBS {
                target[index] = l.select(mask, target[index], source[index]);
            }
        }
    });
}

/// Gives each lane i the value of lane i xor `distance`.
pub(super) fn exchange<L: Lanes>(l: L, values: &mut [L::Fp], distance: usize) {
    vectorized!(l, {
        for value in values {
            *value = shuffle(l, value, value, |lane| lane ^ distance);
        }
    });
}
