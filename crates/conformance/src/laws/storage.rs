use quintet_traits::prelude::*;

use crate::Suite;
use crate::checked::Checked;
use crate::operation::Operation;
use crate::suite::{Party, seeded};

/// The sizes that are known before any key exists are the bytes that get written.
pub fn sizes_equal_the_bytes_written<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(40));
    let sizes = party.scheme.sizes(&party.options).expect("the sizes of the planned keys");
    let objects = [
        ("secret key", sizes.secret_key, party.secret.to_bytes()),
        ("public key", sizes.public_key, party.public.to_bytes()),
        ("evaluation key", sizes.evaluation_key, party.evaluator.to_bytes()),
        ("ciphertext", sizes.ciphertext, party.fresh(rng).ciphertext.to_bytes()),
        ("ciphertext", sizes.ciphertext, party.filled(0, rng).ciphertext.to_bytes()),
    ];
    for (name, promised, bytes) in objects {
        assert_eq!(promised, bytes.len() as u64, "wrong size for the {name}");
    }
}

/// Parameters, keys and the result of every operation load, and are stored again unchanged.
pub fn objects_survive_storage<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (party, rng) = (&suite.own, &mut seeded(41));
    let facts = |it: &S| (it.id(), it.space(), it.slots(), it.security(), it.key_options());
    let loaded = reload_all(party);
    for scheme in
        [&loaded.scheme, loaded.secret.scheme(), loaded.public.scheme(), loaded.evaluator.scheme()]
    {
        assert_eq!(facts(scheme), facts(&party.scheme), "storage changed the parameters");
    }
    let ids = [loaded.secret.key_id(), loaded.public.key_id(), loaded.evaluator.key_id()];
    assert_eq!(ids, [party.secret.key_id(); 3], "storage changed a key's identity");

    for length in [1, party.scheme.slots()] {
        let [a, b] = [(); 2].map(|()| party.encrypt(&party.sample(length, rng), rng));
        for operation in Operation::all(party, length, rng) {
            let operands = &[&a, &b, &b, &a][..operation.arity()];
            if let Some(result) = party.attempt(&operation, operands, rng) {
                party.verify(&send(&result, &party.scheme), "storage");
            }
        }
    }
}

/// An owner, a server and an analyst, each with parameters loaded from their own key, work together.
pub fn roles_share_only_files<S: HomomorphicScheme>(suite: &Suite<S>) {
    let (original, rng) = (&suite.own, &mut seeded(42));
    let mut loaded = reload_all(original);
    loaded.scheme = loaded.public.scheme().clone();
    let server = loaded.evaluator.scheme();
    let a = send(&loaded.fresh(rng), server);
    // Made under the original parameters and never stored: equal parameters must mix.
    let b = original.fresh(rng);
    let mut accepted = 0;
    for operation in Operation::all(original, server.slots(), rng) {
        let operands = &[&a, &b, &b, &a][..operation.arity()];
        let result = loaded.attempt(&operation, operands, rng);
        let expected = original.attempt(&operation, operands, rng);
        assert_eq!(result.is_some(), expected.is_some(), "storage changed {}", operation.name());
        if let Some(result) = result {
            loaded.verify(&send(&result, loaded.secret.scheme()), "the reply");
            accepted += 1;
        }
    }
    assert!(accepted > 0, "no operation was accepted");
}

fn reload<T: Save + Load>(object: &T) -> T {
    let bytes = object.to_bytes();
    let loaded = T::load_insecure(&bytes[..], bytes.len() as u64).expect("what was stored loads");
    assert!(loaded.to_bytes() == bytes, "storage changed an object");
    loaded
}

fn reload_all<S: HomomorphicScheme>(party: &Party<S>) -> Party<S> {
    Party {
        scheme: reload(&party.scheme),
        options: party.options.clone(),
        secret: reload(&party.secret),
        public: reload(&party.public),
        evaluator: reload(&party.evaluator),
    }
}

fn send<S: HomomorphicScheme>(value: &Checked<S>, receiver: &S) -> Checked<S> {
    let bytes = value.ciphertext.to_bytes();
    let ciphertext =
        receiver.load_ciphertext(&bytes[..], bytes.len() as u64).expect("what was stored loads");
    assert!(ciphertext.to_bytes() == bytes, "storage changed a ciphertext");
    Checked { ciphertext, rehearsed: value.rehearsed.clone(), clear: value.clear.clone() }
}
