//! The targets for the schemes: their decoders, and programs of their operations.

mod decoders;
mod integers;
mod pairing;
mod program;
mod ring;
pub(crate) mod targets;

use chacha20::ChaCha8Rng;
use quintet_conformance::checked::Checked;
use quintet_conformance::suite::Party;
use quintet_traits::envelope::Envelope;
use quintet_traits::{HomomorphicScheme, Id, Result, Sizes};

use crate::input::Choices;

/// What the targets need to know of a scheme beyond the shared traits.
trait Subject: HomomorphicScheme<Ciphertext: 'static> + 'static {
    /// The kinds of object that only this scheme stores.
    const OWN_KINDS: &[&str] = &[];

    /// Whether keys of these sizes take only moments to make and to compute with.
    fn is_quick(&self, sizes: Sizes) -> bool;

    /// The identity of a key, where it follows from the key's settings and the rest of its payload.
    fn derived_key_id(_: &Party<Self>, _kind: &str, _settings: &[u8], _rest: &[u8]) -> Option<Id> {
        None
    }

    /// Valid objects of its own kinds, and ciphertexts that the shared traits cannot make.
    fn own_objects(party: &Party<Self>) -> Vec<Envelope>;

    /// Loads an object of one of its own kinds, and uses it.
    fn use_own_object(_: &Party<Self>, _: &Envelope) -> Result<()> {
        unreachable!("{} has no kinds of its own", Self::NAME)
    }

    /// Puts a ciphertext through the operations that only this scheme has. Any answer will do.
    fn use_own_operations(_: &Party<Self>, _: &Self::Evaluator, _: &Self::Ciphertext) {}

    /// One such operation, with what it should give. `None` if it was refused, or was checked
    /// here and left no ciphertext.
    fn own_step(
        party: &Party<Self>,
        operands: [&Checked<Self>; 2],
        choices: &mut Choices,
        rng: &mut ChaCha8Rng,
    ) -> Option<Checked<Self>>;
}
