//! Ciphertexts and their bounds.

use std::fmt;
use std::sync::Arc;

use quintet_traits::{Bounded, Id, Interval};

use crate::cipher::Cipher;
use crate::curve::Curve;
use crate::params::Settings;
use crate::value::{Group, Payload, Value};

/// One encrypted value, with its public bound.
///
/// Its [noise](Bounded::noise_bits) is the width of the widest range that decryption must search.
#[derive(Clone)]
pub struct Ciphertext<C: Curve> {
    pub(crate) settings: Arc<Settings>,
    pub(crate) key: Id,
    pub(crate) value: Value<Cipher<C>>,
}

/// A ciphertext's public bound: its level, its groups and the range of each exponent.
#[derive(Clone, Debug, PartialEq)]
pub struct Bound {
    pub(crate) settings: Arc<Settings>,
    pub(crate) value: Value<Group>,
}

impl<C: Curve> Ciphertext<C> {
    /// The public bound, from which a rehearsal can go on.
    pub fn bound(&self) -> Bound {
        Bound { settings: self.settings.clone(), value: self.value.outline() }
    }

    /// The identity of the keys that it is under.
    pub fn key_id(&self) -> Id {
        self.key
    }
}

macro_rules! public_facts {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> $type {
            /// From 1 to 4: the degree that it counts for in a product.
            pub fn level(&self) -> u32 {
                self.value.level.into()
            }

            /// Where it lives. From level 2 on, that is [`Group::Gt`].
            pub fn group(&self) -> Group {
                self.value.head.payload.group()
            }

            /// How many products of level 3 or 4 it holds. Each adds two logarithms to decryption.
            pub fn pairs(&self) -> usize {
                self.value.pairs.len()
            }
        }

        impl<$($generics)*> Bounded for $type {
            fn noise_bits(&self) -> f64 {
                self.value.search_bits()
            }

            fn budget_bits(&self) -> f64 {
                f64::from(self.settings.search_bits) - self.noise_bits()
            }

            fn range(&self) -> Option<&Interval> {
                self.settings.modulus.is_none().then_some(&self.value.head.range)
            }

            fn value_count(&self) -> usize {
                1
            }
        }
    };
}

public_facts!([C: Curve] Ciphertext<C>);
public_facts!([] Bound);

impl<C: Curve> fmt::Debug for Ciphertext<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Ciphertext");
        shown.field("key", &self.key).field("bound", &self.value.outline()).finish_non_exhaustive()
    }
}
