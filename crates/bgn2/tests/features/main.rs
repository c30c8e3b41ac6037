//! The crate as a user sees it.

mod circuits;
mod conformance;
mod levels;
mod proofs;
mod storage;

use bgn2::prelude::*;
use bgn2::{Bgn2, Bn254, Builder, Ciphertext, Curve, Evaluator, Group, PublicKey, SecretKey};
use chacha20::ChaCha8Rng;
use rand::SeedableRng;

struct Party<C: Curve = Bn254> {
    scheme: Bgn2<C>,
    secret: SecretKey<C>,
    public: PublicKey<C>,
    evaluator: Evaluator<C>,
    rng: ChaCha8Rng,
}

impl<C: Curve> Party<C> {
    fn new(builder: Builder<C>, seed: u64) -> Self {
        let (scheme, mut rng) =
            (builder.build_insecure().unwrap(), ChaCha8Rng::seed_from_u64(seed));
        let (secret, public, evaluator) = scheme.generate_keys(&mut rng).unwrap();
        Self { scheme, secret, public, evaluator, rng }
    }

    fn encrypt(&mut self, group: Group, value: i64) -> Ciphertext<C> {
        let plaintext = self.scheme.encode(&[value]).unwrap();
        self.public.encrypt_in(group, &plaintext, &mut self.rng).unwrap()
    }

    fn decrypt(&self, ciphertext: &Ciphertext<C>) -> i64 {
        self.secret.decrypt(ciphertext).unwrap().value()
    }
}

fn builder() -> Builder<Bn254> {
    Bgn2::builder()
}
