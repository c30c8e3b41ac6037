//! What the vector code asks of a set of instructions.

use std::ops::IndexMut;

use bytemuck::Pod;

pub(super) const MOST_LANES: usize = 8;

/// Two factors of a product.
pub(super) type Term<'a, L> = (&'a <L as Lanes>::Fp, &'a <L as Lanes>::Fp);

/// Two factors, each with a real and an imaginary part.
pub(super) type ComplexTerm<'a, L> = (&'a [<L as Lanes>::Fp; 2], &'a [<L as Lanes>::Fp; 2]);

/// What a Montgomery reduction needs to know of the prime.
#[derive(Clone, Copy)]
pub(super) struct Modulus<L: Lanes> {
    pub(super) prime: L::Fp,
    pub(super) minus_inverse: L::Word,
    /// With limbs so high that subtracting a residue leaves none negative but perhaps the last.
    pub(super) twice_prime: L::Fp,
}

/// A set of instructions. A value exists only where the processor has them.
pub(super) trait Lanes: Copy + Send + Sync + 'static {
    /// 64 bits in each lane.
    type Word: Pod + Send + Sync;
    /// A number in each lane, limb by limb.
    type Fp: Copy + Send + Sync + IndexMut<usize, Output = Self::Word>;

    const COUNT: usize = size_of::<Self::Word>() / size_of::<u64>();
    const LIMBS: usize;
    const LIMB_BITS: usize;
    const LIMB_MASK: u64 = (1 << Self::LIMB_BITS) - 1;

    /// Compiles `work` with the instructions. See [`vectorized`].
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    fn zero(self) -> Self::Fp;

    fn word(self, lane: impl Fn(usize) -> u64) -> Self::Word;

    fn add(self, a: Self::Word, b: Self::Word) -> Self::Word;

    fn sub(self, a: Self::Word, b: Self::Word) -> Self::Word;

    fn and(self, a: Self::Word, b: Self::Word) -> Self::Word;

    fn shift_left(self, a: Self::Word, bits: Self::Word) -> Self::Word;

    fn shift_right(self, a: Self::Word, bits: Self::Word) -> Self::Word;

    /// The signed product of two numbers that are no wider than a limb.
    fn times(self, a: Self::Word, b: Self::Word) -> Self::Word;

    /// `b` in the lanes that `mask` names, and `a` in the rest.
    fn select(self, mask: u8, a: Self::Word, b: Self::Word) -> Self::Word;

    /// Each lane from its `source`, which counts the lanes of `a` and then those of `b`.
    fn shuffle(self, a: Self::Word, b: Self::Word, source: impl Fn(usize) -> usize) -> Self::Word;

    /// The Montgomery reduction of a sum of up to four products, with its carries moved.
    fn dot(self, terms: &[Term<Self>], modulus: &Modulus<Self>) -> Self::Fp;

    /// The same for up to three complex products.
    fn complex_dot<const K: usize>(
        self,
        terms: &[ComplexTerm<Self>; K],
        modulus: &Modulus<Self>,
    ) -> [Self::Fp; 2];

    /// Starts to bring `value` into the cache.
    fn prefetch<T>(self, value: &T);

    #[inline(always)]
    fn splat(self, value: u64) -> Self::Word {
        self.word(|_| value)
    }
}

/// The methods of [`Lanes`] that differ only in the name of an instruction.
macro_rules! instructions {
    ($features:literal, $($name:ident = $intrinsic:ident),*) => {
        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            #[target_feature(enable = $features)]
            fn enabled<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: `self` shows that the processor has the instructions.
            unsafe { enabled(work) }
        }

        #[inline(always)]
        fn zero(self) -> Self::Fp {
            [self.splat(0); N]
        }

        #[inline(always)]
        fn prefetch<T>(self, value: &T) {
            for offset in (0..size_of::<T>()).step_by(64) {
                let address = std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
                // SAFETY: a prefetch reads nothing, and every x86-64 processor has it.
                #[allow(unused_unsafe, reason = "Rust 1.92 needs the block")]
                unsafe {
                    _mm_prefetch::<_MM_HINT_T1>(address);
                }
            }
        }

        $(#[inline(always)]
        fn $name(self, a: Self::Word, b: Self::Word) -> Self::Word {
            // SAFETY: `self` shows that the processor has the instructions.
            unsafe { $intrinsic(a, b) }
        })*
    };
}

/// Evaluates `$work` with the instructions of `$lanes`. Operations on words are quick only in here,
/// and only if every function on the way to them is `#[inline(always)]`.
macro_rules! vectorized {
    ($lanes:expr, $work:expr) => {
        $lanes.run(
            #[inline(always)]
            || $work,
        )
    };
}

/// An array of up to three parts. `array::from_fn` would copy each twice on the way to its place,
/// and might leave it outside the code that is [`vectorized`].
macro_rules! each {
    ($count:ident, |$index:ident| $part:expr) => {{
        const { assert!($count <= 3) };
        let $index = 0;
        let mut parts = [$part; $count];
        if $count > 1 {
            let $index = $count - 1;
            parts[$index] = $part;
        }
        if $count > 2 {
            let $index = $count / 2;
            parts[$index] = $part;
        }
        parts
    }};
}

pub(super) use {each, instructions, vectorized};

/// A bit for each lane.
#[inline(always)]
pub(super) fn mask<L: Lanes>(is_set: impl Fn(usize) -> bool) -> u8 {
    (0..L::COUNT).map(|lane| u8::from(is_set(lane)) << lane).sum()
}
