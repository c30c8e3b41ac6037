//! Four lanes on AVX2, whose multiplier takes 32 bits.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::sync::atomic::{Ordering, compiler_fence};

use quintet_traits::internal::Kernels;

use super::lanes::{ComplexTerm, Lanes, Modulus, Term, each, instructions, mask};
use super::limbs::{carry, minus, negative};

/// With numbers of `N` limbs.
#[derive(Clone, Copy)]
pub(super) struct Avx2<const N: usize>(());

impl<const N: usize> Avx2<N> {
    pub(super) fn detect(cap: Kernels) -> Option<Self> {
        (cap >= Kernels::Avx2 && is_x86_feature_detected!("avx2")).then_some(Self(()))
    }

    /// Adds `a` times `b` to the columns.
    #[inline(always)]
    fn add_row(self, columns: &mut [__m256i; N], a: __m256i, b: &[__m256i; N]) {
        // Or the compiler would read `b` once for all rows, and keep a copy on the stack.
        compiler_fence(Ordering::SeqCst);
        for j in 0..N {
            columns[j] = self.add(columns[j], self.times(a, b[j]));
        }
    }

    /// The same, and then the lowest column leaves and `next` comes in as the highest.
    #[inline(always)]
    fn end_row(
        self,
        columns: &mut [__m256i; N],
        a: __m256i,
        b: &[__m256i; N],
        next: __m256i,
    ) -> __m256i {
        compiler_fence(Ordering::SeqCst);
        let lowest = self.add(columns[0], self.times(a, b[0]));
        for j in 1..N {
            columns[j - 1] = self.add(columns[j], self.times(a, b[j]));
        }
        columns[N - 1] = next;
        lowest
    }

    /// The reduction of the products plus the lower and upper columns of `start`. Every column must
    /// come to lie in 64 unsigned bits. Each row is reduced at once, so that the live ones fit in
    /// the registers.
    #[inline(always)]
    fn reduce(
        self,
        start: Option<[&[__m256i; N]; 2]>,
        terms: &[Term<Self>],
        modulus: &Modulus<Self>,
    ) -> [__m256i; N] {
        let (bits, low) = (self.splat(Self::LIMB_BITS as u64), self.splat(Self::LIMB_MASK));
        let (prime, zero) = (black_box(&modulus.prime), self.zero());
        let mut columns = start.map_or(zero, |it| *it[0]);
        for row in 0..N {
            for (a, b) in terms {
                self.add_row(&mut columns, a[row], b);
            }
            let factor = self.and(self.times(columns[0], modulus.minus_inverse), low);
            let cleared =
                self.end_row(&mut columns, factor, prime, start.map_or(zero[0], |it| it[1][row]));
            columns[0] = self.add(columns[0], self.shift_right(cleared, bits));
        }
        carry(self, columns)
    }
}

impl<const N: usize> Lanes for Avx2<N> {
    type Word = __m256i;
    type Fp = [__m256i; N];

    const LIMBS: usize = N;
    /// More limbs put more products in a column, which then needs more room.
    const LIMB_BITS: usize = if N < 10 { 29 } else { 28 };

    instructions!(
        "avx2",
        add = _mm256_add_epi64,
        sub = _mm256_sub_epi64,
        and = _mm256_and_si256,
        shift_left = _mm256_sllv_epi64,
        shift_right = _mm256_srlv_epi64,
        times = _mm256_mul_epi32
    );

    #[inline(always)]
    fn word(self, lane: impl Fn(usize) -> u64) -> __m256i {
        let at = |index| lane(index) as i64;
        // SAFETY: `self` shows that the processor has the instructions.
        unsafe { _mm256_setr_epi64x(at(0), at(1), at(2), at(3)) }
    }

    #[inline(always)]
    fn select(self, mask: u8, a: __m256i, b: __m256i) -> __m256i {
        let chosen = self.word(|lane| u64::from(mask >> lane & 1).wrapping_neg());
        // SAFETY: as above.
        unsafe { _mm256_blendv_epi8(a, b, chosen) }
    }

    #[inline(always)]
    fn shuffle(self, a: __m256i, b: __m256i, source: impl Fn(usize) -> usize) -> __m256i {
        let halves = self.word(|lane| (source(lane) % 4) as u64 * (2 << 32 | 2) + (1 << 32));
        // SAFETY: as above.
        let (a, b) = unsafe {
            (_mm256_permutevar8x32_epi32(a, halves), _mm256_permutevar8x32_epi32(b, halves))
        };
        self.select(mask::<Self>(|lane| source(lane) >= 4), a, b)
    }

    #[inline(always)]
    fn dot(self, terms: &[Term<Self>], modulus: &Modulus<Self>) -> Self::Fp {
        self.reduce(None, terms, modulus)
    }

    /// Three real products for each (a + b i) (c + d i): both parts start from (a + b) c, and the
    /// real one adds -b (c + d), the imaginary one a (d - c).
    #[inline(always)]
    fn complex_dot<const K: usize>(
        self,
        terms: &[ComplexTerm<Self>; K],
        modulus: &Modulus<Self>,
    ) -> [Self::Fp; 2] {
        // A column takes 2N products from each term, and N from the reduction.
        const { assert!((2 * K + 1) * N < 1 << (64 - 2 * Self::LIMB_BITS)) };
        let factors = &each!(K, |k| {
            let [c, d] = terms[k].1;
            // With -d as a residue, the real part's columns end up positive.
            [minus(self, negative(self, d, modulus), c), minus(self, *d, c)]
        });
        // If it knew where these come from, the compiler would widen their products to 64 bits.
        let factors = black_box(factors);

        let (mut low, mut columns) = (self.zero(), self.zero());
        for row in 0..N {
            for ([a, b], [c, _]) in &terms[1..] {
                self.add_row(&mut columns, self.add(a[row], b[row]), c);
            }
            let ([a, b], [c, _]) = terms[0];
            low[row] = self.end_row(&mut columns, self.add(a[row], b[row]), c, self.splat(0));
        }
        // A copy, since rows index it, and that would keep `columns` out of the registers.
        let high = columns;
        let shared = Some([&low, black_box(&high)]);
        let real = each!(K, |k| (&terms[k].0[1], &factors[k][0]));
        let imaginary = each!(K, |k| (&terms[k].0[0], &factors[k][1]));
        [self.reduce(shared, &real, modulus), self.reduce(shared, &imaginary, modulus)]
    }
}
