use bgn2::{Bgn2, BitProof, Bls12_381, Bn254, Curve, DecryptionProof};
use quintet_traits::envelope::Envelope;
use quintet_traits::prelude::*;
use quintet_traits::{Error, Result};

use super::planned::plan;
use super::{Facts, Listed, Scheme, describe, named_sets};

type Smaller = Bgn2<Bn254>;
type Larger = Bgn2<Bls12_381>;

/// Each curve has a type of its own, but they share a name.
pub(super) const SCHEME: Scheme = Scheme {
    named_sets: || {
        Ok(named_sets::<Smaller>()?.into_iter().chain(named_sets::<Larger>()?).collect())
    },
    describe: describe_on_its_curve,
    plan: |circuit, choice| {
        let mut curves = [plan::<Larger>, plan::<Smaller>];
        curves.rotate_left(choice.insecure.into());
        curves[0](circuit, choice).or_else(|refusal| curves[1](circuit, choice).or(Err(refusal)))
    },
    ..Scheme::of::<Smaller>()
};

fn describe_on_its_curve(envelope: &Envelope) -> Result<Facts> {
    // A ciphertext shows its curve only through its parameters' identity; a key names it.
    if Larger::named_sets().iter().any(|(_, set)| set.id() == envelope.header().parameters()) {
        return describe::<Larger>(envelope);
    }
    match describe::<Smaller>(envelope) {
        Err(error @ Error::WrongObject { .. }) => describe::<Larger>(envelope).or(Err(error)),
        outcome => outcome,
    }
}

impl<C: Curve> Listed for Bgn2<C> {
    fn check_own_kind(&self, envelope: &Envelope) -> Result<()> {
        match BitProof::<C>::from_envelope(envelope) {
            Err(Error::WrongObject { .. }) => {
                DecryptionProof::<C>::from_envelope(envelope).map(drop)
            }
            outcome => outcome.map(drop),
        }
    }
}

#[cfg(test)]
mod tests {
    use bgn2::Group;
    use chacha20::ChaCha8Rng;
    use rand::SeedableRng;

    use super::*;

    fn check<C: Curve>() -> Result<()> {
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        let (_, scheme) = Bgn2::<C>::named_sets().remove(2);
        let (_, public, _) = scheme.generate_keys(rng)?;
        let (bit, proof) = public.encrypt_bit(Group::G1, true, b"", rng)?;
        let unnamed = Bgn2::<C>::builder().modulus(7).build_insecure()?;
        for object in
            [public.to_envelope(), bit.to_envelope(), proof.to_envelope(), unnamed.to_envelope()]
        {
            let facts = (SCHEME.describe)(&object)?;
            assert!(facts.iter().any(|(_, fact)| fact.starts_with(C::NAME)), "{facts:?}");
        }
        Ok(())
    }

    #[test]
    fn both_curves_are_listed_and_described() -> Result<()> {
        let depths: Vec<_> = (SCHEME.named_sets)()?.iter().map(|set| set.depth).collect();
        assert_eq!(depths, [2, 2, 1, 2, 2, 1].map(Some));
        check::<Bn254>().and(check::<Bls12_381>())
    }
}
