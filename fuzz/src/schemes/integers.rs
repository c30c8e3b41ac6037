//! What only the schemes over the integers have: compressed ciphertexts from the secret key.

use chacha20::ChaCha8Rng;
use quintet_agcd::{Construction, Scheme};
use quintet_conformance::checked::Checked;
use quintet_conformance::suite::{Party, seeded};
use quintet_traits::Sizes;
use quintet_traits::envelope::Envelope;
use quintet_traits::prelude::*;

use super::Subject;
use crate::input::Choices;

impl<C: Construction> Subject for Scheme<C> {
    fn is_quick(&self, sizes: Sizes) -> bool {
        // Most of the time goes into finding primes: the secret ones, and the other factors of x0.
        sizes.keys() <= 200_000 && sizes.ciphertext <= 1000
    }

    fn own_objects(party: &Party<Self>) -> Vec<Envelope> {
        vec![encrypt_secretly(party, &mut Choices(&[]), &mut seeded(6)).ciphertext.to_envelope()]
    }

    fn own_step(
        party: &Party<Self>,
        _: [&Checked<Self>; 2],
        choices: &mut Choices,
        rng: &mut ChaCha8Rng,
    ) -> Option<Checked<Self>> {
        Some(encrypt_secretly(party, choices, rng))
    }
}

fn encrypt_secretly<C: Construction>(
    party: &Party<Scheme<C>>,
    choices: &mut Choices,
    rng: &mut ChaCha8Rng,
) -> Checked<Scheme<C>> {
    let clear = choices.some_inputs(&party.scheme);
    let plaintext = party.scheme.encode_big(&clear).expect("valid inputs encode");
    let ciphertext = party.secret.encrypt(&plaintext, rng).expect("valid inputs encrypt");
    Checked { rehearsed: party.scheme.bound(&ciphertext), ciphertext, clear }
}
