//! Scalars: drawing them, writing them as signed digits, and splitting them into short ones.

use ark_ec::scalar_mul::glv::GLVConfig;
use ark_ff::{BigInteger, PrimeField};
use num_bigint::{BigInt, BigUint, Sign};
use quintet_traits::envelope::{FieldReader, FieldWriter};
use quintet_traits::rand_core::CryptoRng;
use quintet_traits::{Error, Result};
use zeroize::Zeroizing;

use super::{Family, Recipe};

/// The stored size of a scalar, on both curves.
pub(crate) const BYTES: usize = 32;

/// The bits of a digit where the base has a table.
pub(super) const FIXED_WINDOW: usize = 10;

/// The bits of a digit where it has none.
pub(super) const VARIABLE_WINDOW: usize = 4;

/// Signed digits, the lowest first.
pub(super) type Digits = Zeroizing<Vec<i16>>;

/// Short scalars, for an element and for each of its images under an endomorphism in turn.
pub(super) type Split<F> = Zeroizing<Vec<F>>;

/// A uniform scalar, by rejection from a source of uniform bytes.
pub(crate) fn sample<F: PrimeField>(mut fill: impl FnMut(&mut [u8])) -> F {
    let mut bytes = Zeroizing::new([0; BYTES]);
    loop {
        fill(&mut *bytes);
        if let Some(scalar) = F::from_random_bytes(&*bytes) {
            return scalar;
        }
    }
}

/// `count` uniform scalars, wiped on drop.
pub(crate) fn random<F: PrimeField, R: CryptoRng + ?Sized>(
    count: usize,
    rng: &mut R,
) -> Zeroizing<Vec<F>> {
    Zeroizing::new((0..count).map(|_| sample(|bytes| rng.fill_bytes(bytes))).collect())
}

pub(crate) fn write<F: PrimeField>(scalars: &[F], fields: &mut FieldWriter) {
    for scalar in scalars {
        fields.fill(BYTES, |it| scalar.serialize_compressed(it).expect("a scalar fits its bytes"));
    }
}

pub(crate) fn read<F: PrimeField>(fields: &mut FieldReader) -> Result<F> {
    F::deserialize_compressed(fields.raw(BYTES)?)
        .map_err(|_| Error::Damaged("a scalar is past the order of the group"))
}

/// The residue of least magnitude, in digits from -2^(width - 1) to 2^(width - 1).
pub(super) fn digits<F: PrimeField>(scalar: &F, width: usize) -> Digits {
    recode(scalar, width, false)
}

/// The same with a digit for each bit, of which at most one in `width` is not zero, and that is odd.
pub(super) fn sparse_digits<F: PrimeField>(scalar: &F, width: usize) -> Digits {
    recode(scalar, width, true)
}

fn recode<F: PrimeField>(scalar: &F, width: usize, is_sparse: bool) -> Digits {
    let mut magnitude = Zeroizing::new(scalar.into_bigint());
    let mut sign = 1;
    if *magnitude > F::MODULUS_MINUS_ONE_DIV_TWO {
        (*magnitude, sign) = ((-*scalar).into_bigint(), -1);
    }
    let word = |index: usize| u128::from(magnitude.as_ref().get(index).copied().unwrap_or(0));
    let (mut carry, mut next) = (0, 0);
    let digit = |start: usize| {
        let bits = (word(start / 64) | word(start / 64 + 1) << 64) >> (start % 64);
        let digit = (bits as i16 & ((1 << width) - 1)) + carry;
        if is_sparse && (start < next || digit % 2 == 0) {
            return 0;
        }
        (carry, next) = (i16::from(digit > 1 << (width - 1)), start + width);
        sign * (digit - (carry << width))
    };
    let starts = (0..magnitude.num_bits() as usize + 1).step_by(if is_sparse { 1 } else { width });
    Zeroizing::new(starts.map(digit).collect())
}

/// Short vectors v with v0 + v1 l + v2 l^2 + ... = 0, where l is an endomorphism's eigenvalue.
pub(super) struct Lattice<F: PrimeField> {
    /// Each vector, and the share of it in (1, 0, ...) as a fraction of 2^256. Signs are folded
    /// into the vectors, so that every share is positive.
    rows: Vec<(Vec<F>, F::BigInt)>,
}

impl<F: PrimeField> Lattice<F> {
    /// For G1, after Gallant, Lambert and Vanstone.
    pub(super) fn of_cube_root<A: GLVConfig<ScalarField = F>>() -> Self {
        let entries = A::SCALAR_DECOMP_COEFFS.map(|(is_positive, magnitude)| {
            BigInt::from_biguint(
                if is_positive { Sign::Plus } else { Sign::Minus },
                magnitude.into(),
            )
        });
        Self::new(&entries.chunks(2).map(<[_]>::to_vec).collect::<Vec<_>>())
    }

    /// For G2 and GT, after Galbraith and Scott.
    pub(super) fn of_frobenius(recipe: &Recipe) -> Self {
        let x = i128::from(recipe.seed);
        let basis = match recipe.family {
            Family::Bn => [
                [x + 1, x, x, -2 * x],
                [2 * x + 1, -x, -x - 1, -x],
                [2 * x, 2 * x + 1, 2 * x + 1, 2 * x + 1],
                [x - 1, 4 * x + 2, 1 - 2 * x, x - 1],
            ],
            Family::Bls => [[x, 1, 0, 0], [0, x, 1, 0], [0, 0, x, 1], [-1, 0, 1, x]],
        };
        Self::new(&basis.map(|row| row.map(BigInt::from).to_vec()))
    }

    fn new(basis: &[Vec<BigInt>]) -> Self {
        let volume = determinant(basis);
        let row = |(index, row): (usize, &Vec<BigInt>)| {
            let (sign, share) = ((cofactor(basis, index) << (8 * BYTES)) / &volume).into_parts();
            let entry = |it: &BigInt| {
                let magnitude = F::from(it.magnitude().clone());
                if it.sign() == sign { magnitude } else { -magnitude }
            };
            let share = <F::BigInt as TryFrom<BigUint>>::try_from(share).ok();
            (row.iter().map(entry).collect(), share.expect("a share is below one"))
        };
        Self { rows: basis.iter().enumerate().map(row).collect() }
    }

    /// Short scalars k with k0 + k1 l + ... = `scalar`. Rounding affects only how short they are.
    pub(super) fn split(&self, scalar: &F) -> Split<F> {
        let mut parts = Zeroizing::new(vec![F::ZERO; self.rows.len()]);
        parts[0] = *scalar;
        for (row, share) in &self.rows {
            let (fraction, whole) = scalar.into_bigint().mul(share);
            let nearest = F::from(whole) + F::from(fraction.get_bit(8 * BYTES - 1));
            parts.iter_mut().zip(row).for_each(|(part, entry)| *part -= nearest * entry);
        }
        parts
    }
}

fn determinant(matrix: &[Vec<BigInt>]) -> BigInt {
    if matrix.is_empty() {
        return 1.into();
    }
    matrix.iter().enumerate().map(|(index, row)| &row[0] * cofactor(matrix, index)).sum()
}

/// Of the first entry in the row at `index`.
fn cofactor(matrix: &[Vec<BigInt>], index: usize) -> BigInt {
    let mut minor: Vec<_> = matrix.iter().map(|row| row[1..].to_vec()).collect();
    minor.remove(index);
    if index.is_multiple_of(2) { determinant(&minor) } else { -determinant(&minor) }
}
