//! Rows as bytes: each word takes as many bits as its prime, the least significant first.

use super::{Balanced, Field, Row, modular};

fn width(prime: u64) -> u32 {
    prime.ilog2() + 1
}

/// The bytes of `count` words, which must be a multiple of eight.
pub(crate) fn size(prime: u64, count: usize) -> usize {
    count / 8 * width(prime) as usize
}

/// Writes every `stride`-th word of the row in stored order, filling `bytes`.
pub(crate) fn write(field: &Field, row: &Row, stride: usize, bytes: &mut [u8]) {
    let (row, bits) = (field.to_stored_order(row), width(field.prime()));
    if field.is_narrow() && stride == 1 {
        let pair = |&[low, high]: &[u32; 2]| u64::from(low) | u64::from(high) << bits;
        write_words(row.narrow().as_chunks().0.iter().map(pair), 2 * bits, bytes);
    } else {
        write_words(
            (0..field.degree()).step_by(stride).map(|at| field.word(&row, at)),
            bits,
            bytes,
        );
    }
}

/// Undoes [`write`], repeating each word `stride` times. `None` if one is not below the prime.
pub(crate) fn read(field: &Field, stride: usize, bytes: &[u8]) -> Option<Row> {
    let (prime, bits) = (field.prime(), width(field.prime()));
    let (row, greatest) = if field.is_narrow() && stride == 1 {
        let mut row = field.scratch();
        for (index, words) in row.narrow_mut().as_chunks_mut().0.iter_mut().enumerate() {
            let pair = word_at(bytes, index, 2 * bits);
            *words = [pair as u32 & ((1 << bits) - 1), (pair >> bits) as u32];
        }
        let greatest = row.narrow().iter().fold(0, |most, &word| most.max(word as i32));
        (row, greatest as u64)
    } else {
        let row = field.row_from(|index| word_at(bytes, index / stride, bits));
        let greatest = (0..field.degree()).map(|index| field.word(&row, index)).max()?;
        (row, greatest)
    };
    (greatest < prime).then(|| field.to_working_order(&row))
}

/// Writes the coefficients of `x^0`, `x^stride` and so on, as many as fill `bytes`.
pub(crate) fn write_coefficients(field: &Field, row: &Row, stride: usize, bytes: &mut [u8]) {
    let (prime, bits) = (field.prime(), width(field.prime()));
    let coefficients = Balanced::from_sums([(field, vec![(row, 1)])]);
    let count = bytes.len() * 8 / bits as usize;
    write_words((0..count).map(|at| coefficients.residue(at * stride, prime)), bits, bytes);
}

/// Undoes [`write_coefficients`], with zeros for the others. `None` if one is not below the prime.
pub(crate) fn read_coefficients(field: &Field, stride: usize, bytes: &[u8]) -> Option<Row> {
    let (prime, bits) = (field.prime(), width(field.prime()));
    let mut words = vec![0; field.degree()];
    for at in 0..bytes.len() * 8 / bits as usize {
        words[at * stride] = Some(word_at(bytes, at, bits)).filter(|&word| word < prime)?;
    }
    let centred = Balanced::from_fn(words.len(), prime / 2, |at| modular::centre(words[at], prime));
    Some(field.lift(&[(&centred, 1)]))
}

#[inline]
pub(crate) fn write_words(words: impl Iterator<Item = u64>, bits: u32, bytes: &mut [u8]) {
    let (mut pending, mut held, mut written) = (0u64, 0, 0);
    for word in words {
        pending |= word << held;
        held += bits;
        if held >= u64::BITS {
            bytes[written..written + 8].copy_from_slice(&pending.to_le_bytes());
            (written, held) = (written + 8, held - u64::BITS);
            pending = word >> (bits - held);
        }
    }
    bytes[written..].copy_from_slice(&pending.to_le_bytes()[..held as usize / 8]);
}

#[inline]
pub(crate) fn word_at(bytes: &[u8], index: usize, bits: u32) -> u64 {
    let start = index * bits as usize;
    let rest = &bytes[start / 8..];
    let window = rest.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; 16];
        padded[..rest.len()].copy_from_slice(rest);
        padded
    });
    (u128::from_le_bytes(window) >> (start % 8)) as u64 & ((1 << bits) - 1)
}
