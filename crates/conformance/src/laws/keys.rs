use std::thread;

use quintet_traits::prelude::*;
use quintet_traits::{Error, KeyOptions};
use rayon::ThreadPoolBuilder;

use crate::Suite;
use crate::operation::Operation;
use crate::suite::{Party, seeded};

/// A ciphertext under another key is refused everywhere, by an error that names both keys.
pub fn mixed_keys_are_refused<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (own, twin) = (&suite.own, suite.twin());
    let ids = (own.secret.key_id(), twin.secret.key_id());
    assert_ne!(ids.0, ids.1, "two families of keys share an identity");
    assert_eq!([own.public.key_id(), own.evaluator.key_id()], [ids.0; 2]);
    let foreign = twin.fresh(&mut seeded(30)).ciphertext;
    refuses_everywhere(
        own,
        &foreign,
        |error| matches!(error, Error::KeyMismatch { expected, found } if (*expected, *found) == ids),
    );
}

/// Objects of another parameter set are refused everywhere, by an error that names both sets.
pub fn mixed_parameters_are_refused<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (own, stranger, rng) = (&suite.own, suite.stranger(), &mut seeded(31));
    let ids = (own.scheme.id(), stranger.scheme.id());
    let names_both = |error: &Error| matches!(error, Error::ParameterMismatch { expected, found } if (*expected, *found) == ids);
    let foreign = stranger.fresh(rng);
    refuses_everywhere(own, &foreign.ciphertext, names_both);
    let error = own.scheme.open_ciphertext(&foreign.ciphertext.to_envelope()).err();
    assert!(error.as_ref().is_some_and(names_both), "loading a foreign ciphertext gave {error:?}");

    // A plaintext need not be tied to its parameters, but it must never be misread.
    let plaintext = stranger.scheme.encode_big(&foreign.clear).expect("valid inputs encode");
    let encrypted = own.public.encrypt(&plaintext, rng);
    if let Ok(ciphertext) = &encrypted {
        let decrypted = own.secret.decrypt(ciphertext).expect("what encrypts, decrypts");
        assert!(own.scheme.decode(&decrypted) == foreign.clear, "a foreign plaintext was misread");
    }
    let value = own.fresh(rng).ciphertext;
    for operation in [S::Evaluator::add_plain, S::Evaluator::sub_plain, S::Evaluator::mul_plain] {
        let accepted = operation(&own.evaluator, &value, &plaintext).is_ok();
        assert!(encrypted.is_ok() || !accepted, "an operation took a foreign plaintext");
    }
}

fn refuses_everywhere<S: HomomorphicScheme>(
    party: &Party<S>,
    foreign: &S::Ciphertext,
    names_both: impl Fn(&Error) -> bool,
) {
    let rng = &mut seeded(32);
    let errors =
        [party.secret.decrypt(foreign).err(), party.secret.measure_noise_bits(foreign).err()];
    for error in errors {
        assert!(
            error.as_ref().is_some_and(&names_both),
            "opening a foreign ciphertext gave {error:?}"
        );
    }
    let native = party.fresh(rng).ciphertext;
    for operation in Operation::all(party, party.scheme.slots(), rng) {
        let mut run =
            |operands: &[_]| operation.run(&party.scheme, &party.evaluator, operands, rng);
        let natives = vec![&native; operation.arity()];
        let Some(otherwise) = run(&natives) else { continue };
        let one_foreign = (0..natives.len()).map(|position| {
            let mut operands = natives.clone();
            operands[position] = foreign;
            operands
        });
        for operands in one_foreign.chain([vec![foreign; natives.len()]]) {
            let error = run(&operands).and_then(Result::err);
            assert!(
                error.as_ref().is_some_and(|error| names_both(error) || otherwise.is_err()),
                "{} with a foreign operand gave {error:?}",
                operation.name()
            );
        }
    }
}

/// With no evaluation keys, sums work and everything else is right or names the key it lacks.
pub fn sums_need_no_evaluation_keys<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (scheme, rng) = (&suite.own.scheme, &mut seeded(33));
    let party = Party::with_options(scheme, KeyOptions::none(), 33);
    let (a, b) = (party.fresh(rng), party.fresh(rng));
    party.attempt(&Operation::Add, &[&a, &b], rng).expect("a sum needs no key");
    for operation in Operation::all(&party, scheme.slots(), rng) {
        party.attempt(&operation, &[&a, &b, &b, &a][..operation.arity()], rng);
    }
    let sizes = scheme.sizes(&party.options).expect("sizes without keys");
    assert_eq!(
        sizes.evaluation_key,
        party.evaluator.to_bytes().len() as u64,
        "wrong size without keys"
    );
}

/// Eight threads use one set of keys by reference, and each gets what it would get alone.
pub fn eight_threads_share_the_keys<S: HomomorphicScheme>(suite: &Suite<S>) {
    let party = &suite.own;
    let operations = [Operation::Add, Operation::Mul, Operation::Rerandomize];
    let work = |seed| transcript(party, &operations, seed);
    let together = thread::scope(|scope| {
        let threads: Vec<_> = (0..8).map(|seed| scope.spawn(move || work(seed))).collect();
        threads.into_iter().map(|it| it.join().expect("a thread failed")).collect::<Vec<_>>()
    });
    assert!(together.into_iter().eq((0..8).map(work)), "threads disturbed each other");
}

/// One seed gives the same keys and ciphertexts, whatever the number of threads.
pub fn one_seed_gives_one_output<S: HomomorphicScheme>(suite: &Suite<S>) {
    let own = &suite.own;
    let operations = Operation::all(own, own.scheme.slots(), &mut seeded(34));
    let output = |party: &Party<S>| {
        let keys = [party.secret.to_bytes(), party.public.to_bytes(), party.evaluator.to_bytes()];
        (keys, transcript(party, &operations, 34))
    };
    let expected = output(own);
    for threads in [1, 3] {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().expect("a thread pool");
        let found = pool.install(|| output(&Party::new(&own.scheme, Party::<S>::OWN_SEED)));
        assert!(found.0 == expected.0, "one seed gave other keys on {threads} threads");
        assert!(found.1 == expected.1, "one seed gave other ciphertexts on {threads} threads");
    }
}

/// The stored forms of two inputs and of each operation's result on them.
fn transcript<S: HomomorphicScheme>(
    party: &Party<S>,
    operations: &[Operation],
    seed: u64,
) -> Vec<Vec<u8>> {
    let rng = &mut seeded(seed);
    let (a, b) = (party.fresh(rng), party.fresh(rng));
    let results: Vec<_> = operations
        .iter()
        .filter_map(|it| party.attempt(it, &[&a, &b, &b, &a][..it.arity()], rng))
        .collect();
    [a, b].iter().chain(&results).map(|value| value.ciphertext.to_bytes()).collect()
}

/// Two secret keys look alike in `Debug`, their identities aside, and no other key holds a copy.
pub fn the_secret_key_stays_secret<S: HomomorphicScheme>(suite: &Suite<S>) {
    let shown = |Party { secret, .. }: &Party<S>| {
        format!("{secret:?} {secret:#?}").replace(&secret.key_id().to_string(), "")
    };
    assert!(shown(&suite.own) == shown(suite.twin()), "Debug shows part of the secret key");

    let secret = suite.own.secret.to_envelope();
    for shared in [suite.own.public.to_bytes(), suite.own.evaluator.to_bytes()] {
        let holds_it = shared.windows(secret.payload().len()).any(|part| part == secret.payload());
        assert!(!holds_it, "the secret key travels with another key");
    }
}
