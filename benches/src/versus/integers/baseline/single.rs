//! Coron, Mandal, Naccache and Tibouchi's scheme, with the outer-product key of its section 7.3.

use chacha20::ChaCha20Rng;
use rand::RngExt;
use rug::Integer;

use super::squash::{self, BOXES, Hints};
use super::{multiple, noise, parity, prime, product, random, rough};

/// The two vectors have this many boxes, whose outer product gives the fifteen.
const VECTOR_BOXES: [usize; 2] = [3, 5];

#[derive(Clone, Copy)]
pub(crate) struct Parameters {
    pub(crate) label: u32,
    pub(crate) rho: u32,
    pub(crate) eta: u32,
    pub(crate) gamma: u32,
    pub(crate) beta: usize,
    /// The size of a box in each vector.
    pub(crate) box_sides: [usize; 2],
}

pub(crate) struct Keys {
    parameters: Parameters,
    prime: Integer,
    selection: Vec<usize>,
    x0: Integer,
    form: [Vec<Integer>; 2],
    hints: Hints,
    vectors: [Vec<Integer>; 2],
}

impl Parameters {
    /// The entry of each vector that an element is the product of.
    fn entries(&self, index: usize) -> [usize; 2] {
        let [rows, columns] = self.box_sides;
        let (which, within) = (index / (rows * columns), index % (rows * columns));
        [
            which / VECTOR_BOXES[1] * rows + within / columns,
            which % VECTOR_BOXES[1] * columns + within % columns,
        ]
    }
}

impl Keys {
    pub(crate) fn generate(parameters: Parameters, rng: &mut ChaCha20Rng) -> Self {
        let Parameters { rho, eta, gamma, beta, box_sides, .. } = parameters;
        let (prime, q0) = (prime(eta, rng), rough(gamma - eta, rng));
        let form = [(); 2]
            .map(|()| (0..beta).map(|_| multiple(&prime, &q0, rng) + noise(rho, rng)).collect());
        let bits: [Vec<bool>; 2] = [0, 1].map(|side| {
            let chosen: Vec<_> = (0..VECTOR_BOXES[side])
                .map(|it| if it == 0 { 0 } else { rng.random_range(0..box_sides[side]) })
                .collect();
            chosen
                .iter()
                .flat_map(|&chosen| (0..box_sides[side]).map(move |it| it == chosen))
                .collect()
        });
        let count = BOXES * box_sides[0] * box_sides[1];
        let is_chosen = |&index: &usize| {
            parameters.entries(index).iter().zip(&bits).all(|(&entry, bits)| bits[entry])
        };
        let selection: Vec<_> = (0..count).filter(is_chosen).collect();
        let hints = Hints::new(count, gamma, &[(&prime, &selection)], rng);
        let mut encrypt = |bit| multiple(&prime, &q0, rng) + noise(rho, rng) * 2 + u32::from(bit);
        let vectors = bits.map(|bits| bits.into_iter().map(&mut encrypt).collect());
        Self { parameters, x0: q0 * &prime, prime, selection, form, hints, vectors }
    }

    pub(crate) fn encrypt(&self, bit: bool, rng: &mut ChaCha20Rng) -> Integer {
        let label = self.parameters.label;
        let mut sum = noise(4 * label, rng);
        for left in &self.form[0] {
            let row = self.form[1]
                .iter()
                .fold(Integer::new(), |row, right| row + right * &random(label, rng));
            sum += product(left, &row, &self.x0);
        }
        (sum * 2u32 + u32::from(bit)).modulo(&self.x0)
    }

    pub(crate) fn decrypt(&self, ciphertext: &Integer) -> bool {
        parity(ciphertext, &self.prime)
    }

    pub(crate) fn mul(&self, a: &Integer, b: &Integer) -> Integer {
        product(a, b, &self.x0)
    }

    pub(crate) fn expand(&self, ciphertext: &Integer) -> Vec<u8> {
        self.hints.expand(ciphertext)
    }

    pub(crate) fn decrypt_expanded(&self, ciphertext: &Integer, digits: &[u8]) -> bool {
        squash::decrypt(ciphertext, digits, &self.selection)
    }

    pub(crate) fn recrypt(&self, ciphertext: &Integer, digits: &[u8]) -> Integer {
        let key_bit = |index| {
            let [row, column] = self.parameters.entries(index);
            self.mul(&self.vectors[0][row], &self.vectors[1][column])
        };
        squash::recrypt(ciphertext, digits, key_bit, &self.x0)
    }
}
