//! The shared trait, implemented once for every [`Construction`].

mod benes;
mod bound;
mod ciphertext;
mod construction;
mod decrypt;
mod encrypt;
mod evaluate;
mod keys;
mod memory;
mod moves;
mod operand;
mod orders;
mod plaintext;
mod plan;
mod recrypt;
mod resources;
mod wire;

use std::fmt;
use std::sync::Arc;

use quintet_traits::envelope::{Envelope, FieldWriter};
use quintet_traits::internal::declared_range;
use quintet_traits::{
    BigInt, Error, HomomorphicScheme, Id, Interval, KeyOptions, KeyUse, Keys, Memory,
    PlaintextSpace, Requirements, Result, Security, Sizes,
};
use rand_core::CryptoRng;

pub use bound::Bound;
pub use ciphertext::Ciphertext;
pub use construction::{Construction, Footprint, Gates, Material};
pub use evaluate::{Evaluator, Rehearsal};
pub use keys::{PublicKey, SecretKey};
pub use operand::Operand;
pub(crate) use orders::recrypt_orders;
pub use plaintext::Plaintext;
pub use plan::{MOST_DEPTH, nothing_fits, require_bits, require_secure, require_within};
pub use recrypt::Expanded;
pub use resources::Resources;

/// A checked parameter set, with the list of evaluation keys that it was planned for.
///
/// Get one from [`builder`](Self::builder) or [`named`](Self::named). Most of what it does is in
/// [`HomomorphicScheme`]. Cloning is cheap.
#[derive(Clone)]
pub struct Scheme<C>(Arc<Shared<C>>);

struct Shared<C> {
    settings: C,
    id: Id,
    planned_keys: KeyOptions,
}

impl<C: Construction> Scheme<C> {
    /// For the schemes' own crates, which check the settings.
    #[doc(hidden)]
    pub fn new(settings: C, planned_keys: KeyOptions) -> Self {
        let mut fields = FieldWriter::default();
        settings.write(&mut fields);
        Self(Arc::new(Shared { id: Id::of(C::NAME, &fields.into_bytes()), settings, planned_keys }))
    }

    /// The same for a new set, whose keys include the one for recrypt if it has that.
    #[doc(hidden)]
    pub fn planned(settings: C, keys: KeyOptions) -> Self {
        let keys = if settings.squashing().is_some() { keys.with(KeyUse::Recrypt) } else { keys };
        Self::new(settings, keys)
    }

    /// Starts deriving a parameter set from a security level.
    pub fn builder() -> C::Builder {
        C::Builder::default()
    }

    /// The numbers that define the set.
    pub fn settings(&self) -> &C {
        &self.0.settings
    }

    /// Encodes one bit for each slot in use.
    pub fn encode_bits(&self, bits: &[bool]) -> Result<Plaintext> {
        self.encode_big(&bits.iter().map(|&bit| u8::from(bit).into()).collect::<Vec<_>>())
    }

    /// Refuses keys that this set has no use for.
    fn check_options(&self, options: &KeyOptions) -> Result<()> {
        let squashing = self.settings().squashing().map(|(squashing, _)| squashing);
        let moves_slots = squashing.is_some_and(|it| it.slots > 1);
        options.uses().try_for_each(|key_use| {
            let reason = match key_use {
                KeyUse::Multiply => return Ok(()),
                KeyUse::Recrypt if squashing.is_some() => return Ok(()),
                KeyUse::Recrypt => recrypt::NO_RECRYPT,
                KeyUse::Rotate(_) | KeyUse::MoveSlots if moves_slots => return Ok(()),
                KeyUse::Permute(sources) if moves_slots => {
                    Error::check_length("the permutation", sources.len(), self.slots())?;
                    return Error::check_permutation(sources);
                }
                KeyUse::Rotate(_) | KeyUse::MoveSlots | KeyUse::Permute(_) => moves::NO_MOVES,
                _ => "the scheme has no such operation",
            };
            Err(Error::Unsupported { operation: "making a key", reason })
        })
    }
}

impl<C: Construction> HomomorphicScheme for Scheme<C> {
    const NAME: &'static str = C::NAME;

    type Plaintext = Plaintext;
    type Ciphertext = Ciphertext<C>;
    type Bound = Bound<C>;
    type SecretKey = SecretKey<C>;
    type PublicKey = PublicKey<C>;
    type Evaluator = Evaluator<C>;
    type Rehearsal = Rehearsal<C>;

    fn plan(requirements: &Requirements) -> Result<Vec<Self>> {
        plan::plan(requirements)
    }

    fn named_sets() -> Vec<(&'static str, Self)> {
        C::named_sets()
    }

    fn id(&self) -> Id {
        self.0.id
    }

    fn space(&self) -> PlaintextSpace {
        self.settings().space()
    }

    fn slots(&self) -> usize {
        self.settings().slots()
    }

    fn security(&self) -> Security {
        self.settings().security()
    }

    fn sizes(&self, options: &KeyOptions) -> Result<Sizes> {
        self.check_options(options).map(|()| wire::sizes(self, options))
    }

    fn memory(&self, options: &KeyOptions) -> Result<Memory> {
        memory::of_keys(self, options)
    }

    fn ciphertext_memory(&self, _: &Bound<C>) -> u64 {
        memory::of_ciphertext(self)
    }

    fn encode_big(&self, values: &[BigInt]) -> Result<Plaintext> {
        Plaintext::checked(self, values)
    }

    fn encode_big_in(&self, values: &[BigInt], range: &Interval) -> Result<Plaintext> {
        let range = Some(declared_range(&self.space(), values, range)?);
        Ok(Plaintext { range, ..self.encode_big(values)? })
    }

    fn decode(&self, plaintext: &Plaintext) -> Vec<BigInt> {
        plaintext.values().into()
    }

    fn key_options(&self) -> KeyOptions {
        self.0.planned_keys.clone()
    }

    fn generate_keys_with<R: CryptoRng + ?Sized>(
        &self,
        options: &KeyOptions,
        rng: &mut R,
    ) -> Result<Keys<Self>> {
        self.generate_keys_within(options, Resources::default(), rng)
    }

    fn rehearsal(&self) -> Rehearsal<C> {
        Rehearsal::new(self)
    }

    fn bound(&self, ciphertext: &Ciphertext<C>) -> Bound<C> {
        ciphertext.bound().clone()
    }

    fn open_ciphertext(&self, envelope: &Envelope) -> Result<Ciphertext<C>> {
        wire::open_ciphertext(self, envelope)
    }
}

impl<C: Construction> fmt::Display for Scheme<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.settings(), f)
    }
}

impl<C: Construction> fmt::Debug for Scheme<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({self})", C::NAME)
    }
}
