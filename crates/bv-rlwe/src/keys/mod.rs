//! The keys, and their generation.

mod names;

use std::collections::BTreeMap;
use std::fmt;

use quintet_traits::{Id, Key, KeyOptions, Keys, Result};
use zeroize::Zeroizing;

pub(crate) use names::{KeyName, rotation_path};

use crate::noise::Squares;
use crate::params::Params;
use crate::params::settings::SecretDistribution;
use crate::ring::embedding::{Embedding, euclidean_squared};
use crate::ring::sample::{Sampler, Seed};
use crate::ring::{Automorphism, Balanced, Poly, modular};
use crate::switching::{SwitchingKey, expand_mask};
use crate::{BvRlwe, Evaluator, reply};

/// Decrypts, and makes half-size ciphertexts. It is wiped on drop.
pub struct SecretKey {
    pub(crate) scheme: BvRlwe,
    pub(crate) id: Id,
    pub(crate) main: Secret,
    /// The secret of short replies: a polynomial in a power of x.
    pub(crate) reply: Option<Secret>,
}

pub(crate) struct Secret {
    pub(crate) coefficients: Zeroizing<Balanced>,
    pub(crate) rows: Zeroizing<Poly>,
}

/// Encrypts. It holds no secret.
#[derive(Clone)]
pub struct PublicKey {
    pub(crate) scheme: BvRlwe,
    pub(crate) id: Id,
    pub(crate) seed: Seed,
    /// `b = t e - a s`, and `a`.
    pub(crate) parts: [Poly; 2],
}

/// What an evaluator holds. The public key is there for re-randomising.
pub(crate) struct EvaluationKeys {
    pub(crate) public: PublicKey,
    pub(crate) switching: BTreeMap<KeyName, SwitchingKey>,
}

impl Secret {
    /// Transforms `coefficients` under the first `primes` primes.
    pub(crate) fn new(params: &Params, coefficients: Zeroizing<Balanced>, primes: usize) -> Self {
        let rows = params.fields()[..primes].iter().map(|field| field.lift(&[(&coefficients, 1)]));
        Self { rows: Zeroizing::new(rows.collect()), coefficients }
    }

    fn negated(&self, params: &Params) -> Zeroizing<Poly> {
        let rows = self.rows.iter().zip(params.fields());
        Zeroizing::new(
            rows.map(|(row, field)| field.combine(&[(row, field.prime() - 1)])).collect(),
        )
    }
}

/// Keeps keys within the norms that the noise bounds assume.
pub(crate) struct Screen {
    degree: usize,
    embedding: Embedding,
}

impl Screen {
    pub(crate) fn new(degree: usize) -> Self {
        Self { degree, embedding: Embedding::new(degree) }
    }

    pub(crate) fn passes(&self, polynomial: &Balanced, limits: Squares) -> bool {
        euclidean_squared(polynomial, self.degree) <= limits.euclidean
            && self.embedding.canonical_squared(polynomial) <= limits.canonical
    }

    fn draw(
        &self,
        limits: Squares,
        mut sample: impl FnMut() -> Zeroizing<Balanced>,
    ) -> Zeroizing<Balanced> {
        loop {
            let candidate = sample();
            if self.passes(&candidate, limits) {
                return candidate;
            }
        }
    }
}

impl SecretDistribution {
    pub(crate) fn sample(self, degree: usize, sampler: &mut Sampler) -> Zeroizing<Balanced> {
        match self {
            Self::Ternary => sampler.ternary(degree),
            Self::Gaussian => sampler.gaussian(degree),
        }
    }
}

pub(crate) fn generate(
    scheme: &BvRlwe,
    options: &KeyOptions,
    id: Id,
    mut sampler: Sampler,
) -> Result<Keys<BvRlwe>> {
    let (params, sampler) = (&*scheme.params, &mut sampler);
    let names = KeyName::all_for(params, options)?;
    let (degree, fields) = (params.degree(), params.fields());
    params.check_fresh()?;
    let screen = Screen::new(degree);

    let mut draw_secret = |stride: usize, primes: usize| {
        let spread_out = || {
            let dense = params.settings.secret.sample(degree / stride, sampler);
            if stride == 1 { dense } else { reply::spread(&dense, stride, degree) }
        };
        Secret::new(params, screen.draw(params.secret_limits(), spread_out), primes)
    };
    let main = draw_secret(1, fields.len());
    let reply = params.settings.reply.map(|ring| draw_secret(degree / ring.degree, ring.level + 1));
    let minus_main = main.negated(params);

    let seed = sampler.seed();
    let error = screen.draw(params.error_limits(), || sampler.gaussian(degree));
    let mask = expand_mask(&fields[..params.levels()], &seed, 0);
    let body =
        mask.iter().zip(fields).zip(minus_main.iter()).map(|((mask, field), minus_secret)| {
            let mut body = field.lift(&[(&error, params.t())]);
            field.update(&mut body, 1, &[], &[(mask, minus_secret)]);
            body
        });
    let public = PublicKey { scheme: scheme.clone(), id, seed, parts: [body.collect(), mask] };

    let make = |name: KeyName| {
        let gadget = name.gadget(params);
        let derived: Zeroizing<Poly> = match name {
            KeyName::Square => {
                let rows = main.rows.iter().zip(fields);
                Zeroizing::new(rows.map(|(row, field)| field.dot(&[(row, row)])).collect())
            }
            // Switching comes first and the automorphism last, which lets rotations share digits.
            KeyName::Automorphism(g) => {
                let undo = modular::inverse(g.into(), 2 * degree as u64) as usize;
                let undo = Automorphism::new(degree, undo);
                Zeroizing::new(minus_main.iter().map(|row| undo.apply(row)).collect())
            }
            KeyName::Reply => reply.as_ref().map(|it| it.negated(params)).unwrap_or_default(),
        };
        let (from, minus_to) =
            if name == KeyName::Square { (&derived, &minus_main) } else { (&main.rows, &derived) };
        (name, gadget.make_key(params, from, minus_to, sampler))
    };
    let switching = names.into_iter().map(make).collect();
    let evaluator = Evaluator::with_keys(EvaluationKeys { public: public.clone(), switching });
    Ok((SecretKey { scheme: scheme.clone(), id, main, reply }, public, evaluator))
}

macro_rules! key {
    ($type:ident) => {
        impl Key<BvRlwe> for $type {
            fn scheme(&self) -> &BvRlwe {
                &self.scheme
            }

            fn key_id(&self) -> Id {
                self.id
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({}, {})", stringify!($type), self.id, self.scheme)
            }
        }
    };
}

key!(SecretKey);
key!(PublicKey);
