//! What only bgn2 has: a choice of group, refreshing, and proofs.

use bgn2::{Bgn2, BitProof, Ciphertext, Curve, DecryptionProof, Evaluator, Group};
use chacha20::ChaCha8Rng;
use quintet_conformance::checked::Checked;
use quintet_conformance::suite::{Party, seeded};
use quintet_traits::envelope::{Envelope, kind};
use quintet_traits::prelude::*;
use quintet_traits::{Id, Result, Sizes};

use super::Subject;
use super::decoders::load;
use crate::input::Choices;
use crate::parts;
use crate::target::allowed;

const BIT_PROOF: &str = "bit proof";
const GROUPS: [Group; 4] = [Group::G1, Group::G2, Group::Both, Group::Gt];
const CONTEXT: &[u8] = b"context";

impl<C: Curve> Subject for Bgn2<C> {
    const OWN_KINDS: &[&str] = &[BIT_PROOF, "decryption proof"];

    /// Decryption takes as long as the search that the parameters allow.
    fn is_quick(&self, _: Sizes) -> bool {
        let input = self.rehearsal().input();
        input.noise_bits() + input.budget_bits() <= 24.0
    }

    fn derived_key_id(party: &Party<Self>, kind: &str, settings: &[u8], rest: &[u8]) -> Option<Id> {
        let public = party.public.to_envelope();
        let points = if kind == kind::SECRET_KEY { parts::split_settings(&public).1 } else { rest };
        Some(Id::of(Self::NAME, &[settings, points].concat()))
    }

    fn own_objects(party: &Party<Self>) -> Vec<Envelope> {
        let rng = &mut seeded(6);
        let inputs =
            GROUPS.map(|group| encrypt_in(party, group, &mut Choices(&[]), rng).ciphertext);
        let higher = [&inputs[0], &inputs[3]].map(|it| party.evaluator.mul(it, &inputs[3]));
        let ciphertexts = inputs.iter().chain(higher.iter().flatten());
        let mut objects: Vec<_> = ciphertexts.map(Save::to_envelope).collect();
        for group in GROUPS {
            objects.extend(ballot(party, group).map(|(_, proof)| proof.to_envelope()));
            objects.extend(opening(party, group).map(|(_, _, proof)| proof.to_envelope()));
        }
        objects
    }

    /// No proof but the honest one may hold.
    fn use_own_object(party: &Party<Self>, envelope: &Envelope) -> Result<()> {
        let check = |verdict: Result<()>, honest: Envelope| {
            assert_eq!(verdict.is_ok(), honest.payload() == envelope.payload(), "a wrong verdict");
        };
        if envelope.header().kind() == BIT_PROOF {
            let proof = load(envelope)?;
            for (ballot, honest) in GROUPS.iter().flat_map(|&group| ballot(party, group)) {
                check(party.public.verify_bit(&ballot, &proof, CONTEXT), honest.to_envelope());
            }
        } else {
            let proof = load(envelope)?;
            for (result, value, honest) in GROUPS.iter().flat_map(|&group| opening(party, group)) {
                let verdict = party.public.verify_decryption(&result, value, &proof, CONTEXT);
                check(verdict, honest.to_envelope());
            }
        }
        Ok(())
    }

    fn use_own_operations(party: &Party<Self>, evaluator: &Evaluator<C>, value: &Ciphertext<C>) {
        let rng = &mut seeded(7);
        allowed(evaluator.refresh(value, rng));
        if let Some((clear, proof)) = allowed(party.secret.prove_decryption(value, CONTEXT, rng)) {
            allowed(party.public.verify_decryption(value, clear, &proof, CONTEXT));
        }
        if let Ok((_, proof)) = ballot(party, value.group()) {
            allowed(party.public.verify_bit(value, &proof, CONTEXT));
        }
    }

    fn own_step(
        party: &Party<Self>,
        [a, _]: [&Checked<Self>; 2],
        choices: &mut Choices,
        rng: &mut ChaCha8Rng,
    ) -> Option<Checked<Self>> {
        match choices.below(GROUPS.len() + 2) {
            0 => {
                let ciphertext = allowed(party.evaluator.refresh(&a.ciphertext, rng))?;
                let rehearsed = party.scheme.rehearsal().refresh(&a.rehearsed, rng);
                let rehearsed = rehearsed.expect("the rehearsal agrees");
                Some(Checked { ciphertext, rehearsed, clear: a.clear.clone() })
            }
            1 => {
                let (value, proof) =
                    allowed(party.secret.prove_decryption(&a.ciphertext, CONTEXT, rng))?;
                assert_eq!(a.clear, [value.into()], "a proof is of the wrong value");
                let verdict = party.public.verify_decryption(&a.ciphertext, value, &proof, CONTEXT);
                verdict.expect("an honest proof holds");
                None
            }
            group => Some(encrypt_in(party, GROUPS[group - 2], choices, rng)),
        }
    }
}

fn encrypt_in<C: Curve>(
    party: &Party<Bgn2<C>>,
    group: Group,
    choices: &mut Choices,
    rng: &mut ChaCha8Rng,
) -> Checked<Bgn2<C>> {
    let clear = choices.inputs(&party.scheme, 1);
    let plaintext = party.scheme.encode_big(&clear).expect("valid inputs encode");
    let ciphertext = party.public.encrypt_in(group, &plaintext, rng).expect("valid inputs encrypt");
    Checked { ciphertext, rehearsed: party.scheme.rehearsal().input_in(group), clear }
}

/// The same encrypted bit and proof each time.
fn ballot<C: Curve>(party: &Party<Bgn2<C>>, group: Group) -> Result<(Ciphertext<C>, BitProof<C>)> {
    party.public.encrypt_bit(group, true, CONTEXT, &mut seeded(8))
}

/// The same ciphertext, value and proof each time.
fn opening<C: Curve>(
    party: &Party<Bgn2<C>>,
    group: Group,
) -> Result<(Ciphertext<C>, i64, DecryptionProof<C>)> {
    let rng = &mut seeded(9);
    let result = encrypt_in(party, group, &mut Choices(&[]), rng).ciphertext;
    let (value, proof) = party.secret.prove_decryption(&result, CONTEXT, rng)?;
    Ok((result, value, proof))
}
