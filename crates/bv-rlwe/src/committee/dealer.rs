//! A dealer's secrets, and the messages that it makes of them.

use std::fmt;
use std::sync::OnceLock;

use quintet_traits::internal::ensure;
use quintet_traits::{Error, Id, Result};
use rand_core::CryptoRng;
use zeroize::Zeroizing;

use super::digest::{Digest, Hash};
use super::joint::first_round;
use super::key_share::expand_piece;
use super::messages::{Commitment, FirstShare, Origin, Pieces, SecondShare, Terms};
use super::{Ceremony, Joint};
use crate::keys::{KeyName, SecretKey};
use crate::params::DealerLimits;
use crate::ring::sample::{Sampler, Seed};
use crate::ring::{Balanced, Poly};
use crate::rlwe::sample::body_row;
use crate::rlwe::secret::{Screen, Secret};

const REPLACED: &str = "a commitment was replaced after this dealer gave up its share";

/// One dealer's part in a [`Ceremony`]. It is wiped on drop.
///
/// It has no stored form. A generator in the same state gives the same dealer and the same messages,
/// so a party that may be stopped keeps that generator's seed until the keys are made. **Keep the
/// commitments with it**: a dealer who could replace its own afterwards would learn this one's secret.
pub struct Dealer {
    seeds: Zeroizing<Vec<Seed>>,
    /// The sum of its pieces.
    secret: Secret,
    /// `u`, which stands in for the secret in the first round of the key for products.
    blind: Option<Secret>,
    second_seed: Zeroizing<Seed>,
    first: FirstShare,
    /// The hash of the commitments under which the first share was given up.
    revealed_under: OnceLock<Digest>,
}

impl Ceremony {
    /// Draws the secrets of the dealer with this number, which must be below the threshold.
    pub fn dealer<R: CryptoRng + ?Sized>(&self, dealer: usize, rng: &mut R) -> Result<Dealer> {
        if dealer >= self.committee.threshold() {
            let reason = "only as many holders deal as it takes to decrypt, the first ones";
            return Err(Error::Unsupported { operation: "dealing", reason });
        }
        let (params, degree) = (self.params(), self.params().degree());
        // Keyed by the run too, so that a generator which is used twice repeats no secret.
        let key = Zeroizing::new(Sampler::new(rng).seed());
        let sampler = &mut Sampler::from_seed(&Zeroizing::new(
            Hash::new("dealer").bytes(&*key).bytes(&self.context).number(dealer).finish(),
        ));
        let (screen, limits) =
            (Screen::new(degree), DealerLimits::new(self.committee, dealer, degree));
        let mut seeds =
            Zeroizing::new(vec![Seed::default(); self.committee.pieces_from(dealer).count()]);
        let sum = screen.draw(limits.secret, || {
            seeds.fill_with(|| sampler.seed());
            sum_of_pieces(&seeds, degree)
        });
        let main = Secret::new(params, sum, params.primes().len());
        let own = SecretKey { scheme: self.scheme.clone(), id: Id::NONE, main, reply: None };
        let blind = (self.has_third_round()).then(|| {
            Secret::draw(params, 1, params.primes().len(), &screen, limits.blind, sampler)
        });

        let public =
            own.make_public_key(self.mask_seed(None), &screen, limits.public_error, sampler);
        let [body, _] = public.parts;
        let mut polys = vec![body];
        for &name in &self.names {
            let seed = self.mask_seed(Some(name));
            if let (KeyName::Square, Some(blind)) = (name, &blind) {
                polys.extend(self.first_product_terms(&own.main, blind, seed, sampler));
            } else {
                let key = own.make_switching_key(name, seed, sampler);
                polys.extend(key.digits.into_iter().map(|[body, _]| body));
            }
        }
        let origin = Origin { ceremony: self.clone(), dealer };
        let first = FirstShare(Terms::new(origin, &self.context, polys));
        let second_seed = Zeroizing::new(sampler.seed());
        Ok(Dealer {
            seeds,
            secret: own.main,
            blind,
            second_seed,
            first,
            revealed_under: OnceLock::new(),
        })
    }

    /// `w s - u a + t e` for each digit, and then `s a + t e` for each.
    fn first_product_terms(
        &self,
        secret: &Secret,
        blind: &Secret,
        seed: Seed,
        sampler: &mut Sampler,
    ) -> Vec<Poly> {
        let params = self.params();
        let key = params.gadget().make_key(
            params,
            params.t(),
            &secret.rows,
            &blind.negated(params),
            seed,
            sampler,
        );
        let (mut terms, masks): (Vec<_>, Vec<_>) = key.digits.into_iter().map(Into::into).unzip();
        terms.extend(masks.iter().map(|mask: &Poly| {
            let error = sampler.gaussian(params.degree());
            let rows = mask.iter().zip(secret.rows.iter()).zip(params.fields());
            rows.map(|((mask, own), field)| body_row(field, mask, own, (&error, params.t()), None))
                .collect()
        }));
        terms
    }
}

fn sum_of_pieces(seeds: &[Seed], degree: usize) -> Zeroizing<Balanced> {
    let mut sum = Zeroizing::new(vec![0; degree]);
    for seed in seeds {
        sum.iter_mut()
            .zip(expand_piece(seed, degree).small_values())
            .for_each(|(sum, it)| *sum += it);
    }
    Zeroizing::new(Balanced::from_fn(degree, seeds.len() as u64, |index| sum[index]))
}

impl Dealer {
    fn origin(&self) -> &Origin {
        &self.first.0.origin
    }

    /// Its message of the first round.
    pub fn commitment(&self) -> Commitment {
        Commitment { origin: self.origin().clone(), digest: self.first.0.digest }
    }

    /// Its public message of the second round, which it gives up only once every dealer, itself
    /// included, has committed. From then on it answers under no other commitments.
    pub fn first_share(&self, commitments: &[Commitment]) -> Result<&FirstShare> {
        let Origin { ceremony, dealer } = self.origin();
        let commitments =
            ceremony.by_dealer("the commitments", commitments, |it| it.origin.parts())?;
        ensure(self.first.keeps(commitments[*dealer]), "this dealer's commitment was replaced")?;
        let round = first_round(&Vec::from_iter(commitments.iter().map(|it| it.digest)));
        ensure(*self.revealed_under.get_or_init(|| round) == round, REPLACED)?;
        Ok(&self.first)
    }

    /// What `holder` gets from this dealer, which may be nothing. A dealer takes its own this way too.
    pub fn pieces_for(&self, holder: usize) -> Result<Pieces> {
        let Origin { ceremony, dealer } = self.origin();
        if holder >= ceremony.committee.holders() {
            let reason = "the committee has no holder of that number";
            return Err(Error::Unsupported { operation: "dealing", reason });
        }
        let dealt = ceremony.committee.pieces_from(*dealer).zip(self.seeds.iter());
        // All the room at once, since growing would leave copies behind.
        let mut seeds = Zeroizing::new(Vec::with_capacity(self.seeds.len()));
        seeds.extend(dealt.filter(|(piece, _)| piece.is_held_by(holder)).map(|(_, seed)| *seed));
        Ok(Pieces { origin: self.origin().clone(), committed: self.first.0.digest, holder, seeds })
    }

    /// Its message of the third round, if there is one: `s h0 + (u - s) h1 + t e` for each digit.
    /// Call [`first_share`](Self::first_share) before, also after a restart.
    pub fn second_share(&self, joint: &Joint) -> Result<Option<SecondShare>> {
        let ceremony = &self.origin().ceremony;
        let reason = "the dealer has not given up its first share";
        let unrevealed = Error::Unsupported { operation: "a second share", reason };
        ensure(*self.revealed_under.get().ok_or(unrevealed)? == joint.digest, REPLACED)?;
        let Some(blind) = &self.blind else { return Ok(None) };
        // Other sums get other errors: one error on two of them would cancel in the difference.
        let key = Hash::new("second share").bytes(&*self.second_seed).bytes(&joint.digest).finish();
        let (params, mut sampler) = (ceremony.params(), Sampler::from_seed(&Zeroizing::new(key)));
        let rows = blind.rows.iter().zip(self.secret.rows.iter()).zip(params.fields());
        let rest: Zeroizing<Poly> =
            Zeroizing::new(rows.map(|((blind, own), field)| field.add(blind, own, true)).collect());
        let term = |(h0, h1): (&Poly, &Poly)| {
            let error = sampler.gaussian(params.degree());
            let row = |index: usize| {
                let field = &params.fields()[index];
                let mut row = field.lift(&[(&error, params.t())]);
                let products = [(&h0[index], &self.secret.rows[index]), (&h1[index], &rest[index])];
                field.update(&mut row, 1, &[], &products);
                row
            };
            (0..h0.len()).map(row).collect()
        };
        let polys = joint.product_terms().map(term).collect();
        let terms = Terms::new(self.origin().clone(), &joint.digest, polys);
        Ok(Some(SecondShare { terms, answers: joint.digest }))
    }
}

impl fmt::Debug for Dealer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Dealer({:?})", self.origin())
    }
}
