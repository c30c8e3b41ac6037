//! The S-box as a circuit, derived from the field's tower over its subfield of 16 elements.
//!
//! With `y + y^16 = 1`, a byte is `a + b y` for a and b in the subfield. Its norm is
//! `N = a^2 + a b + y^17 b^2`, and its inverse `(a + b + b y) / N`. That takes 37 ANDs, whose factors
//! are sums of just 17 bits: the byte's 8, the norm's 4, its inverse's 4 and one on the way there.

use super::field::{AFFINE_CONSTANT, mix, mul, pow};
use crate::Bit;

/// The image of `bits` under a linear map, given by its action on numbers.
pub(super) fn linear<'a, const N: usize>(bits: &[Bit<'a>], map: impl Fn(u8) -> u8) -> [Bit<'a>; N] {
    let images: Vec<_> = (0..bits.len()).map(|place| map(1 << place)).collect();
    std::array::from_fn(|place| {
        let terms = bits.iter().zip(&images).filter(|(_, image)| *image >> place & 1 == 1);
        terms.fold(false.into(), |sum, (&bit, _)| sum ^ bit)
    })
}

pub(super) fn add<'a, const N: usize>(a: [Bit<'a>; N], b: [Bit<'a>; N]) -> [Bit<'a>; N] {
    std::array::from_fn(|place| a[place] ^ b[place])
}

/// The product of two polynomials of one length, a power of two, by Karatsuba's method.
fn convolve<'a>(a: &[Bit<'a>], b: &[Bit<'a>]) -> Vec<Bit<'a>> {
    let half = a.len() / 2;
    if half == 0 {
        return vec![a[0] & b[0]];
    }
    let folded =
        |bits: &[Bit<'a>]| (0..half).map(|it| bits[it] ^ bits[half + it]).collect::<Vec<_>>();
    let (low, high) = (convolve(&a[..half], &b[..half]), convolve(&a[half..], &b[half..]));
    let mut product = [&low[..], &[false.into()], &high[..]].concat();
    for (place, both) in convolve(&folded(a), &folded(b)).into_iter().enumerate() {
        product[half + place] = product[half + place] ^ both ^ low[place] ^ high[place];
    }
    product
}

/// The subfield's elements by their coordinates, and the tower's second basis element.
pub(super) struct Tower {
    /// The sums of the powers of a generator. The first 16 are the elements; the rest serve products.
    elements: [u8; 128],
    y: u8,
}

impl Tower {
    pub(super) fn new() -> Self {
        // 3 generates the whole field, so this generates the subfield.
        let generator = pow(3, 17);
        let element = |index: usize| {
            (0..7).filter(|it| index >> it & 1 == 1).fold(0, |sum, it| sum ^ pow(generator, it))
        };
        let y = (0..=u8::MAX).find(|&y| y ^ pow(y, 16) == 1).expect("the trace takes every value");
        Self { elements: std::array::from_fn(element), y }
    }

    fn element(&self, coordinates: u8) -> u8 {
        self.elements[usize::from(coordinates)]
    }

    fn coordinates(&self, element: u8) -> u8 {
        (0..16).find(|&it| self.element(it) == element).expect("an element of the subfield")
    }

    /// The a and b of a byte. Its conjugate is `a + b (y + 1)`, so their sum is b.
    fn split(&self, byte: u8) -> [u8; 2] {
        let b = byte ^ pow(byte, 16);
        [byte ^ mul(b, self.y), b]
    }

    /// The inverse, from its algebraic normal form. Every cubic term is a bit times the one quadratic
    /// `n0 n1 + n2 n3`, so only that needs to be recrypted on the way.
    fn invert<'a>(&self, n: [Bit<'a>; 4]) -> [Bit<'a>; 4] {
        let pairs = [n[0] & n[1], n[2] & n[3]];
        let monomial = |mask: u8| {
            let bits = (0..4).filter(|place| mask >> place & 1 == 1);
            if mask.count_ones() < 3 {
                return bits.fold(true.into(), |product: Bit<'a>, place| product & n[place]);
            }
            // The missing bit's partner, times the other pair.
            let partner = mask.trailing_ones() as usize ^ 1;
            (n[partner] & (pairs[0] ^ pairs[1])) ^ pairs[partner / 2]
        };
        (1..15).fold([false.into(); 4], |sum, mask| {
            let below = (0..16).filter(|it| it & !mask == 0);
            let coefficient =
                below.fold(0, |sum, it| sum ^ self.coordinates(pow(self.element(it), 14)));
            add(sum, linear(&[monomial(mask)], |_| coefficient))
        })
    }

    pub(super) fn sbox<'a>(&self, byte: [Bit<'a>; 8]) -> [Bit<'a>; 8] {
        let [a, b]: [[Bit; 4]; 2] =
            [0, 1].map(|half| linear(&byte, |it| self.coordinates(self.split(it)[half])));
        let squares = linear(&byte, |it| {
            let [a, b] = self.split(it).map(|half| mul(half, half));
            self.coordinates(a ^ mul(pow(self.y, 17), b))
        });
        let inverse = self.invert(add(
            squares,
            linear(&convolve(&a, &b), |it| self.coordinates(self.element(it))),
        ));
        let part = |factor: [Bit<'a>; 4], basis| {
            linear(&convolve(&factor, &inverse), |it| mix(mul(self.element(it), basis)))
        };
        let constant = std::array::from_fn(|place| (AFFINE_CONSTANT >> place & 1 == 1).into());
        add(add(part(a, 1), part(b, self.y ^ 1)), constant)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::aes::field::sbox;
    use crate::{Builder, Word};

    #[test]
    fn all_256_entries_are_right() {
        let builder = Builder::new();
        let byte = builder.word(8).bits().try_into().unwrap();
        builder.output(Word::from_iter(Tower::new().sbox(byte)));
        let circuit = builder.finish().unwrap();
        let inputs: Vec<_> = (0..=u8::MAX).map(|byte| [byte]).collect();
        let expected: Vec<_> = (0..=u8::MAX).map(|byte| vec![sbox(byte).into()]).collect();
        assert_eq!(circuit.evaluate(&inputs).unwrap(), expected);
        assert_eq!([0x00, 0x53, 0xff].map(sbox), [0x63, 0xed, 0x16]);
        assert!(circuit.products() <= 37);
    }
}
