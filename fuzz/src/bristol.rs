//! The reader of Bristol circuits, against a plain interpreter.

use std::collections::BTreeMap;

use bv_rlwe::BvRlwe;
use dghv::Dghv;
use quintet_circuit::{Circuit, Planner};
use quintet_conformance::suite::seeded;
use quintet_traits::prelude::*;
use quintet_traits::{BigInt, Keys};

use crate::Target;
use crate::input::one_in;
use crate::target::{allowed, show};

/// A header of a few bytes can ask for millions of inputs. That is allowed, but slow to compute on.
const MOST_INPUT_WIRES: usize = 1 << 12;
const MOST_ENCRYPTED_WIRES: usize = 32;

struct Bristol {
    leveled: BvRlwe,
    keys: Keys<BvRlwe>,
    recrypting: Dghv,
}

/// Reads a circuit, evaluates it in the clear, plans it and runs it.
pub fn bristol() -> Box<dyn Target> {
    let leveled = BvRlwe::custom(32, 2).primes_of(6, 25.0).special_primes_of(1, 25.0);
    let leveled = leveled.build_insecure().expect("a valid set");
    let keys = leveled.generate_keys(&mut seeded(1)).expect("key generation");
    Box::new(Bristol { leveled, keys, recrypting: Dghv::named("insecure-test").expect("a name") })
}

impl Target for Bristol {
    fn seeds(&self) -> Vec<Vec<u8>> {
        let squarings = (0..40).map(|at| format!("2 1 {at} {} {} AND\n", at + 1, at + 2));
        vec![
            include_bytes!("../../examples/data/adder8.txt").into(),
            b"2 4\n1 1 2\n\n2 1 0 1 2 XOR\n2 1 0 1 3 AND\n".into(),
            b"5 10\n2 2 2\n2 1 2\n4 2 0 1 2 3 4 5 MAND\n1 1 1 6 EQ\n1 1 4 7 INV\n1 1 5 8 EQW\n\
              2 1 6 7 9 XOR\n"
                .into(),
            format!("40 42\n1 2\n1 1\n{}", squarings.collect::<String>()).into(),
        ]
    }

    fn run(&self, input: &[u8]) -> bool {
        let Some(circuit) = allowed(Circuit::from_bristol(input)) else { return false };
        let widths = circuit.input_widths();
        let wires: usize = widths.iter().sum();
        if wires > MOST_INPUT_WIRES {
            return true;
        }
        show(format_args!("{circuit:?} {}", circuit.degree()));
        let pattern = BigInt::from_signed_bytes_le(blake3::hash(input).as_bytes());
        let value =
            |(at, width): (usize, &usize)| (&pattern >> at) & ((BigInt::from(1) << width) - 1);
        let instance = [widths.iter().enumerate().map(value).collect::<Vec<BigInt>>()];
        let outputs = circuit.evaluate(&instance).expect("inputs of the declared widths");
        let text = str::from_utf8(input).expect("the reader takes only text");
        let expected = interpret(text, bits(&instance[0], &widths));
        let found = bits(&outputs[0], &circuit.output_widths());
        assert_eq!(found, expected[expected.len() - found.len()..], "wrong outputs in the clear");

        allowed(Planner::new().plan_on(&circuit, &self.recrypting)).inspect(|it| _ = it.counts());
        let plan = allowed(Planner::new().plan_on(&circuit, &self.leveled));
        if let Some(plan) = plan.filter(|_| wires <= MOST_ENCRYPTED_WIRES) {
            let (secret, public, evaluator) = &self.keys;
            let inputs = plan.encrypt(public, &instance, &mut seeded(2)).expect("valid inputs");
            let results = plan.run(evaluator, inputs).expect("a plan runs to its end");
            assert_eq!(plan.decrypt(secret, &results).expect("decryption"), outputs);
        }
        if one_in(256, input) {
            allowed(Planner::new().plan::<BvRlwe>(&circuit));
        }
        true
    }
}

fn bits(values: &[BigInt], widths: &[usize]) -> Vec<bool> {
    let wires = values.iter().zip(widths);
    wires.flat_map(|(value, &width)| (0..width as u64).map(|bit| value.bit(bit))).collect()
}

/// The values of the wires that a valid file sets, in order. The outputs are the last of them.
fn interpret(text: &str, inputs: Vec<bool>) -> Vec<bool> {
    let mut wires: BTreeMap<_, _> = inputs.into_iter().enumerate().collect();
    for line in text.split(['\n', '\r']) {
        let words: Vec<_> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
        let numbers: Vec<usize> = words.iter().map_while(|word| word.parse().ok()).collect();
        let Some(name) = words.get(numbers.len()) else { continue };
        let (sources, targets) = numbers[2..].split_at(numbers[0]);
        for (at, &target) in targets.iter().enumerate() {
            let source = |index: usize| wires[&sources[index]];
            let value = match name.to_uppercase().as_str() {
                "XOR" => source(0) ^ source(1),
                "AND" | "MAND" => source(at) & source(at + targets.len()),
                "INV" | "NOT" => !source(0),
                "EQW" => source(0),
                "EQ" => sources[0] == 1,
                other => panic!("the reader took {other:?} for a gate"),
            };
            wires.insert(target, value);
        }
    }
    wires.into_values().collect()
}
