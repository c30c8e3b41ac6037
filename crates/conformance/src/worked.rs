//! Small computations whose answers are written out, for the schemes that hold integers.
//!
//! A [law](crate::laws) takes any parameter set, so it must allow a refusal. These plan their own
//! sets, at the rating that they are given, and so can insist on the answer.

use chacha20::ChaCha8Rng;
use quintet_traits::prelude::*;
use quintet_traits::{Error, PlaintextSpace, Requirements, Result};

use crate::suite::{Party, seeded};

/// The keys of the cheapest set for a job, with a generator.
struct Desk<S: HomomorphicScheme> {
    party: Party<S>,
    rng: ChaCha8Rng,
}

impl<S: HomomorphicScheme> Desk<S> {
    fn new(job: Requirements, security: u32) -> Result<Self> {
        let scheme = S::plan(&job.with_security(security))?.remove(0);
        Ok(Self { party: Party::new(&scheme, 80), rng: seeded(81) })
    }

    fn encrypt(&mut self, value: i64) -> S::Ciphertext {
        self.party.encrypt(&[value.into()], &mut self.rng).ciphertext
    }

    fn decrypt(&self, value: &S::Ciphertext) -> Result<i64> {
        let values = self.party.scheme.decode(&self.party.secret.decrypt(value)?);
        assert_eq!(values.len(), 1, "one value went in");
        Ok((&values[0]).try_into().expect("the answers are small"))
    }

    /// 4 (x^2 + 1)(x + 1)^2 at 6.
    fn quartic(mut self) -> Result<i64> {
        let (x, e) = (self.encrypt(6), &self.party.evaluator);
        let (left, next) = (e.add_constant(&e.mul(&x, &x)?, 1)?, e.add_constant(&x, 1)?);
        self.decrypt(&e.mul_constant(&e.mul(&left, &e.mul(&next, &next)?)?, 4)?)
    }
}

fn exact(start: i64, end: i64) -> Requirements {
    Requirements::new(PlaintextSpace::exact(start..=end))
}

/// The mean of 1, 2 and 4 is 7 over 3, and the 7 is exact.
pub fn a_mean_is_divided_after_decryption<S: HomomorphicScheme>(security: u32) -> Result<()> {
    let mut desk = Desk::<S>::new(exact(0, 9).with_terms(3), security)?;
    let ([a, b, c], e) = ([1, 2, 4].map(|it| desk.encrypt(it)), &desk.party.evaluator);
    assert_eq!(desk.decrypt(&e.add(&e.add(&a, &b)?, &c)?)?, 7);
    Ok(())
}

/// The dot product of (2, 4, 3) and (2, 1, 2) is 14, in one call.
pub fn a_dot_product_is_one_call<S: HomomorphicScheme>(security: u32) -> Result<()> {
    let mut desk = Desk::<S>::new(exact(0, 9).with_depth(1).with_terms(3), security)?;
    let [x, y] = [[2, 4, 3], [2, 1, 2]].map(|vector| vector.map(|it| desk.encrypt(it)));
    let pairs: Vec<_> = x.iter().zip(&y).collect();
    assert_eq!(desk.decrypt(&desk.party.evaluator.sum_of_products(&pairs)?)?, 14);
    Ok(())
}

/// 1.25 x 3.5 - 0.30 x 12.0 + 0.07 x -4.1 - 0.9 is -0.412 to the last digit, under clear weights and
/// under encrypted ones.
pub fn decimal_weights_give_the_exact_score<S: HomomorphicScheme>(security: u32) -> Result<()> {
    let mut desk = Desk::<S>::new(exact(-200, 200).with_depth(1).with_terms(4), security)?;
    let (hundredths, tenths, intercept) = ([125, -30, 7], [35, 120, -41], -900);
    let [weights, features] = [hundredths, tenths].map(|all| all.map(|it| desk.encrypt(it)));
    let e = &desk.party.evaluator;
    let term = |index: usize| e.mul_constant(&features[index], hundredths[index]);
    let clear = e.add(&e.add(&term(0)?, &term(1)?)?, &term(2)?)?;
    let encrypted = e.sum_of_products(&weights.iter().zip(&features).collect::<Vec<_>>())?;
    for score in [clear, encrypted] {
        assert_eq!(desk.decrypt(&e.add_constant(&score, intercept)?)?, -412);
    }
    Ok(())
}

/// -2 + -3 is -5, both ends of the range come back, and modulo 2 the bit 1 is 1.
pub fn signs_come_back<S: HomomorphicScheme>(security: u32) -> Result<()> {
    let mut desk = Desk::<S>::new(exact(-128, 127), security)?;
    let [a, b, least, greatest] = [-2, -3, -128, 127].map(|it| desk.encrypt(it));
    assert_eq!(desk.decrypt(&desk.party.evaluator.add(&a, &b)?)?, -5);
    assert_eq!([desk.decrypt(&least)?, desk.decrypt(&greatest)?], [-128, 127]);

    let mut bits = Desk::<S>::new(Requirements::new(PlaintextSpace::bits()), security)?;
    let one = bits.encrypt(1);
    assert_eq!(bits.decrypt(&one)?, 1);
    Ok(())
}

/// 4 (x^2 + 1)(x + 1)^2 at 6 is 7252, or an overflow that is not blamed on the noise. Only residues
/// modulo 1024 give 84.
pub fn a_polynomial_wraps_only_under_a_modulus<S: HomomorphicScheme>(security: u32) -> Result<()> {
    // The terms leave room in the noise for the constants.
    let deep = |job: Requirements| job.with_depth(2).with_terms(16);
    let quartic = |job| Desk::<S>::new(job, security)?.quartic();
    assert_eq!(quartic(deep(Requirements::new(PlaintextSpace::modular(1024))))?, 84);

    let roomy = quartic(deep(exact(0, 6)));
    let cramped = quartic(deep(exact(0, 1000)).with_degree(2).with_results(0..=1023));
    match (&roomy, &cramped) {
        (Ok(7252), Err(Error::RangeExceeded { .. })) => {}
        // A scheme whose exact integers stop at degree 2 says so, in planning and in computing.
        (Err(Error::NothingFits(_)), Err(Error::DegreeExceeded { limit: 2, .. })) => {}
        _ => panic!("the polynomial gave {roomy:?} with room, and {cramped:?} without"),
    }
    Ok(())
}

/// Makes a module with one test for each [worked](mod@crate::worked) computation.
///
/// It takes the module's name, the scheme's type and the rating to plan for.
#[macro_export]
macro_rules! worked {
    ($module:ident: $type:ty, security = $bits:expr) => {
        mod $module {
            use super::*;

            $crate::worked!(@tests $type, $bits,
                a_mean_is_divided_after_decryption
                a_dot_product_is_one_call
                decimal_weights_give_the_exact_score
                signs_come_back
                a_polynomial_wraps_only_under_a_modulus
            );
        }
    };
    (@tests $type:ty, $bits:expr, $($name:ident)+) => {
        $(
            #[test]
            fn $name() {
                $crate::worked::$name::<$type>($bits).unwrap();
            }
        )+
    };
}
