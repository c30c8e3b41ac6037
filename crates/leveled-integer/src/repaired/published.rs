//! The published product, which exists only here, to show that it fails.

use chacha20::ChaCha8Rng;
use quintet_agcd::arith::Source;
use quintet_agcd::{Budget, Construction, Integer, Progress};
use quintet_traits::{KeyOptions, KeyUse};
use rand::SeedableRng;

use super::keys::{Evaluation, Public};
use super::*;
use crate::secret::rounded_quotient;

const TRIALS: usize = 400;

struct Trial {
    settings: LeveledIntegerSettings,
    secret: SecretSquare,
    public: Public,
    evaluation: Evaluation,
}

impl Trial {
    fn new(rho: u64, eta: u64, gamma: u64) -> Self {
        let settings =
            LeveledIntegerSettings { shape: Shape { rho, eta, gamma }, tau: 64, width: 24 };
        let options = KeyOptions::none().with(KeyUse::Multiply);
        let (secret, public, evaluation) =
            settings.generate(&options, &mut source(), &Progress::new(1, &|_, _| ()));
        Self { settings, secret, public, evaluation }
    }

    /// How often `operation` on two fresh ciphertexts decrypts to `expected`.
    fn right_answers(
        &self,
        expected: fn(bool, bool) -> bool,
        operation: impl Fn(&Integer, &Integer) -> Integer,
    ) -> usize {
        let (source, budget) = (&mut source(), Budget::default());
        let is_right = |trial: &usize| {
            let bits = [trial % 2 == 1, trial % 4 >= 2];
            let [a, b] =
                bits.map(|bit| self.settings.encrypt(&self.public, &[bit.into()], source, &budget));
            let result = self.public.shared.modulus.reduce(operation(&a, &b));
            self.settings.decrypt(&self.secret, &result) == [expected(bits[0], bits[1]).into()]
        };
        (0..TRIALS).filter(is_right).count()
    }

    /// What the published formula sets out to approximate: `2 c1 c2 / P`.
    fn exact_product(&self, a: &Integer, b: &Integer) -> Integer {
        Integer::clone(&rounded_quotient(
            &(Integer::from(a * b) * 2u32),
            self.secret.square.value(),
        ))
    }
}

fn source() -> Source {
    Source::new(&mut ChaCha8Rng::seed_from_u64(17))
}

fn assert_chance(right: usize) {
    assert!((TRIALS * 2 / 5..TRIALS * 3 / 5).contains(&right), "{right} of {TRIALS}");
}

#[test]
fn the_published_product_is_right_by_chance_and_the_repaired_one_always() {
    let trial = Trial::new(20, 100, 4000);
    let (square, and) = (trial.secret.square.value(), |a, b| a & b);
    assert_eq!(trial.right_answers(|a, b| a ^ b, |a, b| (a + b).into()), TRIALS);

    for precision in [300u32, 600, 8400] {
        let reciprocal =
            Integer::clone(&rounded_quotient(&(Integer::from(1) << precision), square));
        let whole =
            (Integer::from(square * &*source().bits(3800)) << (precision - 1)) + &reciprocal;
        // As printed; without reducing the key; and without the multiple that hides it.
        for key in [trial.public.shared.modulus.reduce(whole.clone()), whole, reciprocal] {
            assert_chance(
                trial.right_answers(and, |a, b| (Integer::from(a * b) * &key) >> (precision - 1)),
            );
        }
    }
    assert_chance(trial.right_answers(and, |a, b| trial.exact_product(a, b)));

    let budget = Budget::default();
    assert_eq!(
        trial.right_answers(and, |a, b| trial.settings.multiply(
            &trial.evaluation,
            &[(a, b)],
            &budget
        )),
        TRIALS
    );
}

#[test]
fn where_it_is_right_a_continued_fraction_gives_the_key() {
    // The quotients have 300 bits, and times the noise they stay far below P.
    let trial = Trial::new(20, 200, 700);
    assert_eq!(trial.right_answers(|a, b| a & b, |a, b| trial.exact_product(a, b)), TRIALS);

    let x0 = trial.public.shared.modulus.value();
    let (mut above, mut below) = (x0.clone(), trial.public.zeros.expand(0));
    let (mut earlier, mut denominator) = (Integer::new(), Integer::from(1));
    let mut guesses = Vec::new();
    while below != 0 {
        let (quotient, rest) = above.div_rem(below.clone());
        (above, below) = (below, rest);
        earlier += quotient * &denominator;
        std::mem::swap(&mut earlier, &mut denominator);
        // The convergent is q1/q0 in lowest terms, so q0 is a small multiple of its denominator.
        guesses
            .extend((1..20u32).map(|common| rounded_quotient(x0, &(&denominator * common).into())));
    }
    assert!(guesses.iter().any(|guess| **guess == *trial.secret.square.value()));
}
