//! Random straight-line programs over a growing list of values.

use chacha20::ChaCha8Rng;
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof};
use quintet_traits::{BigInt, HomomorphicScheme};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::checked::Checked;
use crate::operation::Operation;
use crate::suite::{Party, seeded};

const INPUTS: usize = 3;
const MOST_STEPS: usize = 24;
const MOST_PAIRS: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// Gives the inputs, the plaintexts and the encryptions' randomness.
    seed: u64,
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
struct Step {
    choice: Choice,
    /// How far back each operand lies. Recent values are likelier, so that chains grow long.
    distances: Vec<usize>,
}

#[derive(Clone, Debug)]
enum Choice {
    Add,
    Sub,
    Mul,
    AddPlain,
    SubPlain,
    MulPlain,
    AddConstant(i64),
    MulConstant(i64),
    Neg,
    SumOfProducts(usize),
    Recrypt,
    RecryptAll(usize),
    Rotate(i64),
    Shuffle,
    KeyedMove,
    Rerandomize,
}

impl Program {
    pub(crate) fn strategy() -> impl Strategy<Value = Self> {
        let constant = || {
            prop_oneof![
                6 => -3..=3i64,
                2 => -70_000..=70_000i64,
                1 => Just(i64::MIN),
                1 => Just(i64::MAX),
            ]
        };
        let choice = prop_oneof![
            4 => Just(Choice::Add),
            3 => Just(Choice::Sub),
            6 => Just(Choice::Mul),
            2 => Just(Choice::AddPlain),
            2 => Just(Choice::SubPlain),
            2 => Just(Choice::MulPlain),
            2 => constant().prop_map(Choice::AddConstant),
            2 => constant().prop_map(Choice::MulConstant),
            1 => Just(Choice::Neg),
            2 => (1..=MOST_PAIRS).prop_map(Choice::SumOfProducts),
            1 => Just(Choice::Recrypt),
            1 => (0..2usize).prop_map(Choice::RecryptAll),
            1 => constant().prop_map(Choice::Rotate),
            1 => Just(Choice::Shuffle),
            1 => Just(Choice::KeyedMove),
            1 => Just(Choice::Rerandomize),
        ];
        let distances = vec(prop_oneof![0..2usize, 0..MOST_STEPS], 2 * MOST_PAIRS);
        let step = (choice, distances).prop_map(|(choice, distances)| Step { choice, distances });
        (any::<u64>().no_shrink(), vec(step, 1..=MOST_STEPS))
            .prop_map(|(seed, steps)| Self { seed, steps })
    }

    /// Checks every step, and says how many were accepted.
    pub(crate) fn run<S: HomomorphicScheme>(&self, party: &Party<S>) -> usize {
        let rng = &mut seeded(self.seed);
        // A scheme may refuse products of unequal lengths, so only the first input stands apart.
        let (odd, even) = (some_inputs(party, rng).len(), some_inputs(party, rng).len());
        let input =
            |index| party.encrypt(&party.sample(if index == 0 { odd } else { even }, rng), rng);
        let mut values: Vec<Checked<S>> = (0..INPUTS).map(input).collect();
        for Step { choice, distances } in &self.steps {
            let back = |distance: &usize| &values[values.len() - 1 - distance % values.len()];
            let operands: Vec<_> = distances.iter().map(back).collect();
            let operation = choice.operation(party, operands[0].clear.len(), rng);
            let result = party.attempt(&operation, &operands[..operation.arity()], rng);
            values.extend(result);
        }
        values.len() - INPUTS
    }
}

impl Choice {
    fn operation<S: HomomorphicScheme>(
        &self,
        party: &Party<S>,
        length: usize,
        rng: &mut ChaCha8Rng,
    ) -> Operation {
        match *self {
            Self::Add => Operation::Add,
            Self::Sub => Operation::Sub,
            Self::Mul => Operation::Mul,
            Self::AddPlain => Operation::AddPlain(some_inputs(party, rng)),
            Self::SubPlain => Operation::SubPlain(some_inputs(party, rng)),
            Self::MulPlain => Operation::MulPlain(party.sample(length, rng)),
            Self::AddConstant(constant) => Operation::AddConstant(constant),
            Self::MulConstant(constant) => Operation::MulConstant(constant),
            Self::Neg => Operation::Neg,
            Self::SumOfProducts(pairs) => Operation::SumOfProducts(pairs),
            Self::Recrypt => Operation::Recrypt,
            Self::RecryptAll(kept) => Operation::RecryptAll(kept),
            Self::Rotate(steps) => Operation::Rotate(steps),
            Self::Shuffle => Operation::shuffle(length, rng),
            Self::KeyedMove => {
                let keyed = Operation::keyed_moves(party, length);
                keyed.choose(rng).cloned().unwrap_or(Operation::Rotate(1))
            }
            Self::Rerandomize => Operation::Rerandomize,
        }
    }
}

fn some_inputs<S: HomomorphicScheme>(party: &Party<S>, rng: &mut ChaCha8Rng) -> Vec<BigInt> {
    let slots = party.scheme.slots();
    let length = if rng.random() { slots } else { rng.random_range(1..=slots) };
    party.sample(length, rng)
}
