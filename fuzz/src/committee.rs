//! A committee's messages and shares, each in the place of an honest one.

use bv_rlwe::committee::{
    Ceremony, Commitment, Committee, Dealer, DecryptionShare, FirstShare, KeyShare,
};
use bv_rlwe::{BvRlwe, Ciphertext, Evaluator};
use quintet_conformance::suite::seeded;
use quintet_traits::envelope::Envelope;
use quintet_traits::prelude::*;
use quintet_traits::{KeyUse, Result};

use crate::target::{allowed, show};
use crate::{Target, parts};

const VALUES: [i64; 3] = [1, 2, 3];

/// A finished run of 2 of 3. An input is a tag, and the payload of one of the `honest` objects.
struct Run {
    ceremony: Ceremony,
    dealers: [Dealer; 2],
    commitments: [Commitment; 2],
    first: [FirstShare; 2],
    evaluator: Evaluator,
    result: Ciphertext,
    answer: DecryptionShare,
    honest: Vec<Envelope>,
}

/// Loads each kind of message and share, and goes on with it as a holder would.
pub fn committee() -> Box<dyn Target> {
    Box::new(Run::new().expect("an honest run succeeds"))
}

impl Run {
    fn new() -> Result<Self> {
        let set = BvRlwe::custom(32, 193).primes_of(4, 30.0).special_primes_of(1, 30.0);
        let keys = [KeyUse::Multiply, KeyUse::Rotate(1)].into_iter().collect();
        let scheme = set.keys(keys).committee(Committee::new(3, 2)?).build_insecure()?;
        let (ceremony, rng) =
            (Ceremony::new(&scheme, &scheme.key_options(), &[0; 32])?, &mut seeded(1));
        let dealers = [ceremony.dealer(0, rng)?, ceremony.dealer(1, rng)?];
        let commitments = dealers.each_ref().map(Dealer::commitment);
        let first = [dealers[0].first_share(&commitments)?, dealers[1].first_share(&commitments)?];
        let first = first.map(Clone::clone);
        let joint = ceremony.join(&commitments, &first)?;
        let second = [dealers[0].second_share(&joint)?, dealers[1].second_share(&joint)?];
        let second: Vec<_> = second.into_iter().flatten().collect();
        let evaluator = joint.finish(&second)?;
        let fresh = evaluator.public_key().encrypt(&scheme.encode(&VALUES)?, rng)?;
        let result = evaluator.for_release(&fresh, 1)?;
        let key = |holder| {
            let dealt = [dealers[0].pieces_for(holder)?, dealers[1].pieces_for(holder)?];
            ceremony.key_share(holder, evaluator.public_key(), &commitments, &dealt)
        };
        let honest = vec![
            commitments[0].to_envelope(),
            first[0].to_envelope(),
            second[0].to_envelope(),
            dealers[0].pieces_for(1)?.to_envelope(),
            key(1)?.to_envelope(),
            key(1)?.share(&result, result.bound(), 1)?.to_envelope(),
            evaluator.to_envelope(),
        ];
        let answer = key(2)?.share(&result, result.bound(), 1)?;
        Ok(Self { ceremony, dealers, commitments, first, evaluator, result, answer, honest })
    }

    /// Holders 1 and 2 have a piece in common, but the rest of a false share can go unnoticed.
    fn decrypt(&self, share: DecryptionShare) {
        allowed(self.result.decrypt_with(&[share, self.answer.clone()]));
    }

    fn answer_with(&self, key: &KeyShare) {
        show(format_args!("{key:?}"));
        allowed(key.share(&self.result, self.result.bound(), 1).map(|it| self.decrypt(it)));
    }

    fn go_on(&self, kind: usize, stored: &Envelope) -> Result<()> {
        let Self { ceremony, dealers, commitments, first, .. } = self;
        let is_honest = stored.payload() == self.honest[kind].payload();
        match kind {
            0 => {
                let commitments = [ceremony.open_commitment(stored)?, commitments[1].clone()];
                assert_eq!(ceremony.join(&commitments, first).is_ok(), is_honest);
            }
            1 => {
                let first = [ceremony.open_first_share(stored)?, first[1].clone()];
                assert_eq!(ceremony.join(commitments, &first).is_ok(), is_honest);
            }
            2 => {
                let (share, joint) =
                    (ceremony.open_second_share(stored)?, ceremony.join(commitments, first)?);
                let second: Vec<_> =
                    dealers[1].second_share(&joint)?.into_iter().chain([share]).collect();
                let key = allowed(joint.finish(&second)).map(|it| it.key_id());
                assert_eq!(key == Some(self.evaluator.key_id()), is_honest);
            }
            3 => {
                let dealt = [ceremony.open_pieces(stored)?, dealers[1].pieces_for(1)?];
                let key = ceremony.key_share(1, self.evaluator.public_key(), commitments, &dealt);
                allowed(key.map(|key| self.answer_with(&key)));
            }
            4 => self.answer_with(&KeyShare::from_envelope_insecure(stored)?),
            5 => self.decrypt(ceremony.scheme().open_decryption_share(stored)?),
            _ => {
                let evaluator = Evaluator::from_envelope_insecure(stored)?;
                allowed(evaluator.mul(&self.result, &self.result));
            }
        }
        Ok(())
    }
}

impl Target for Run {
    fn seeds(&self) -> Vec<Vec<u8>> {
        parts::tagged_payloads(&self.honest)
    }

    fn run(&self, input: &[u8]) -> bool {
        let forged = parts::in_place_of(&self.honest, input);
        forged.is_some_and(|(kind, stored)| allowed(self.go_on(kind, &stored)).is_some())
    }
}
