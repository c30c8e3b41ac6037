//! The parameter sets that each target works on. They are tiny, and so insecure.

use batch_dghv::BatchDghv;
use bgn2::{Bgn2, Bls12_381, Bn254};
use bv_rlwe::{BvRlwe, SecretDistribution, slot_primes};
use dghv::{Dghv, RecryptMethod};
use leveled_integer::{LeveledInteger, ScaleInvariant};
use quintet_conformance::suite::Party;
use quintet_traits::{HomomorphicScheme, KeyUse, Result};

use super::Subject;
use super::decoders::Decoders;
use super::program::Programs;
use super::ring::with_short_replies;
use crate::Target;
use crate::target::OneOf;

#[derive(Clone, Copy)]
enum Mode {
    Decoders,
    Programs,
}

impl Mode {
    fn on<S: Subject>(self, sets: impl IntoIterator<Item = Result<S>>) -> Vec<Box<dyn Target>> {
        let target = |set: Result<S>| -> Box<dyn Target> {
            let party = Party::new(&set.expect("a valid set"), 1);
            match self {
                Self::Decoders => Box::new(Decoders::new(party)),
                Self::Programs => Box::new(Programs(party)),
            }
        };
        sets.into_iter().map(target).collect()
    }

    fn bv_rlwe(self) -> Vec<Box<dyn Target>> {
        use KeyUse::{MoveSlots, Multiply, Permute, Recrypt, Rotate, Unpack};
        let moves = [Multiply, MoveSlots, Rotate(7), Permute(vec![2, 0, 1])];
        let modular = BvRlwe::custom(64, 257).primes_of(5, 30.0).special_primes_of(2, 25.0);
        let exact = BvRlwe::custom(32, slot_primes(32, 12).take(2).product()).inputs(-5..=9);
        let bits = BvRlwe::custom(32, 2).primes_of(3, 22.0).special_primes_of(1, 12.0);
        let one_prime = BvRlwe::custom(32, 193).digit_base(1 << 12);
        let modular = modular.primes_per_digit(2).keys(moves.into_iter().collect());
        let others = [
            exact.primes_of(7, 30.0).keys([Multiply, MoveSlots].into_iter().collect()),
            (bits.digit_base(300).secret(SecretDistribution::Gaussian))
                .keys([Multiply, Unpack(4)].into_iter().collect()),
            one_prime.primes(&Vec::from_iter(slot_primes(32, 59).take(1))),
            (BvRlwe::custom(32, 193).primes_of(11, 30.0).special_primes_of(3, 30.0))
                .primes_per_digit(3)
                .recrypt(&[2, 3])
                .keys([Recrypt].into_iter().collect()),
        ];
        let replying = modular.build_insecure().and_then(|set| with_short_replies(&set));
        self.on([replying].into_iter().chain(others.map(|set| set.build_insecure())))
    }

    fn bgn2(self) -> Vec<Box<dyn Target>> {
        let small = || Bgn2::<Bn254>::builder().search_bits(16).pairs(3);
        let large = || Bgn2::<Bls12_381>::builder().search_bits(16).pairs(3);
        let mut all = self.on([small(), small().inputs(-4..=9)].map(|it| it.build_insecure()));
        all.extend(
            self.on([large().modulus(3), large().inputs(0..=1)].map(|it| it.build_insecure())),
        );
        all
    }

    fn dghv(self) -> Vec<Box<dyn Target>> {
        let weak = || Dghv::builder().security(12);
        self.on([
            Dghv::named("insecure-test"),
            weak().recrypt(RecryptMethod::CarrySave).build_insecure(),
            weak().depth(2).build_insecure(),
        ])
    }

    fn batch_dghv(self) -> Vec<Box<dyn Target>> {
        let weak = || BatchDghv::builder().security(12);
        let movable = weak().slots(3).recrypt(RecryptMethod::CarrySave).key(KeyUse::MoveSlots);
        self.on([
            movable.build_insecure(),
            weak().moduli([7, 2, 1i64 << 40]).depth(1).build_insecure(),
            weak().inputs(-70_000..=70_000).depth(1).terms(9).build_insecure(),
        ])
    }

    fn leveled_integer(self) -> Vec<Box<dyn Target>> {
        let mut all = self.on([LeveledInteger::builder().security(16).depth(2).build_insecure()]);
        let invariant =
            |depth| ScaleInvariant::builder().security(20).depth(depth).build_insecure();
        all.extend(self.on([1, 4].map(invariant)));
        all
    }
}

/// bv-rlwe's stored objects.
pub fn decode_bv_rlwe() -> Box<dyn Target> {
    Box::new(OneOf(Mode::Decoders.bv_rlwe()))
}

/// bgn2's stored objects, on both curves.
pub fn decode_bgn2() -> Box<dyn Target> {
    Box::new(OneOf(Mode::Decoders.bgn2()))
}

/// dghv's stored objects.
pub fn decode_dghv() -> Box<dyn Target> {
    Box::new(OneOf(Mode::Decoders.dghv()))
}

/// batch-dghv's stored objects.
pub fn decode_batch_dghv() -> Box<dyn Target> {
    Box::new(OneOf(Mode::Decoders.batch_dghv()))
}

/// The stored objects of both schemes in leveled-integer.
pub fn decode_leveled_integer() -> Box<dyn Target> {
    Box::new(OneOf(Mode::Decoders.leveled_integer()))
}

/// Programs on every scheme.
pub fn compute() -> Box<dyn Target> {
    let schemes = [Mode::bv_rlwe, Mode::bgn2, Mode::dghv, Mode::batch_dghv, Mode::leveled_integer];
    Box::new(OneOf(schemes.into_iter().flat_map(|sets| sets(Mode::Programs)).collect()))
}
