//! Inputs as straight-line programs, of which each step must be right or refused.

use quintet_conformance::checked::Checked;
use quintet_conformance::operation::Operation;
use quintet_conformance::suite::{Party, seeded};
use quintet_traits::prelude::*;

use super::Subject;
use crate::Target;
use crate::input::Choices;

/// How many operations the shared traits have. The next code is a fresh input, and those after it
/// are for the scheme's own operations.
pub(super) const SHARED_CODES: usize = 15;
const CODES: usize = 20;
const MOST_STEPS: usize = 24;

pub(super) struct Programs<S: Subject>(pub(super) Party<S>);

impl<S: Subject> Target for Programs<S> {
    fn seeds(&self) -> Vec<Vec<u8>> {
        // However many bytes the first input takes, the first step is a fresh input.
        let from =
            |first: u8| [SHARED_CODES as u8; 6].into_iter().chain(first..first + 24).collect();
        (0..6).map(from).collect()
    }

    fn run(&self, input: &[u8]) -> bool {
        run(&self.0, input) > 0
    }
}

/// Checks every step, and says how many gave a value.
pub(super) fn run<S: Subject>(party: &Party<S>, program: &[u8]) -> usize {
    let (scheme, choices) = (&party.scheme, &mut Choices(program));
    let rng = &mut seeded(choices.byte().into());
    let mut values = vec![party.encrypt(&choices.some_inputs(scheme), rng)];
    for _ in 0..MOST_STEPS {
        if choices.is_empty() {
            break;
        }
        let code = choices.below(CODES);
        let [a, b] = [(); 2].map(|()| &values[values.len() - 1 - choices.below(values.len())]);
        let result = if code < SHARED_CODES {
            let operation = operation(code, scheme, a.clear.len(), choices);
            party.attempt(&operation, &[a, b, b, b, a, a][..operation.arity()], rng)
        } else if code == SHARED_CODES {
            Some(party.encrypt(&choices.some_inputs(scheme), rng))
        } else {
            S::own_step(party, [a, b], choices, rng).inspect(|it| party.verify(it, "its own step"))
        };
        values.extend(result.map(|it| through_storage(scheme, it)));
    }
    values.len() - 1
}

/// The shared operation with this code, for a first operand of `length` values.
pub(super) fn operation(
    code: usize,
    scheme: &impl HomomorphicScheme,
    length: usize,
    choices: &mut Choices,
) -> Operation {
    match code {
        0 => Operation::Add,
        1 => Operation::Sub,
        2 => Operation::Mul,
        3 => Operation::AddPlain(choices.some_inputs(scheme)),
        4 => Operation::SubPlain(choices.some_inputs(scheme)),
        5 => Operation::MulPlain(choices.some_inputs(scheme)),
        6 => Operation::AddConstant(choices.constant()),
        7 => Operation::MulConstant(choices.constant()),
        8 => Operation::Neg,
        9 => Operation::SumOfProducts(1 + choices.below(3)),
        10 => Operation::Rotate(choices.constant()),
        11 => Operation::shuffle(length, &mut seeded(choices.byte().into())),
        12 => Operation::Rerandomize,
        13 => Operation::Recrypt,
        _ => Operation::RecryptAll(choices.below(2)),
    }
}

/// Whatever an operation gives must load again, with the bound that it had.
fn through_storage<S: HomomorphicScheme>(scheme: &S, value: Checked<S>) -> Checked<S> {
    let ciphertext = scheme.open_ciphertext(&value.ciphertext.to_envelope());
    let ciphertext = ciphertext.expect("a result loads");
    assert_eq!(scheme.bound(&ciphertext), value.rehearsed, "storing changed the bound");
    Checked { ciphertext, ..value }
}
