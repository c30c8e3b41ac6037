use std::io::{Read, Write};

use crate::envelope::Envelope;
use crate::internal::require_secure;
use crate::{Result, Security};

/// An object that can be stored.
pub trait Save {
    /// The stored form, whole in memory.
    fn to_envelope(&self) -> Envelope;

    /// Writes the stored form. A large key is written piece by piece, with no copy of it in memory.
    fn save(&self, writer: impl Write) -> Result<()> {
        self.to_envelope().write(writer)
    }

    /// How many bytes [`save`](Self::save) writes.
    fn stored_size(&self) -> u64 {
        self.to_envelope().stored_size()
    }

    /// The stored form as bytes. For a secret key, wiping them is up to the caller.
    fn to_bytes(&self) -> Vec<u8> {
        let envelope = self.to_envelope();
        let mut bytes = Vec::with_capacity(envelope.stored_size() as usize);
        envelope.write(&mut bytes).expect("writing to a Vec cannot fail");
        bytes
    }
}

/// An object that can be restored from its stored form alone.
///
/// A large key is built while its bytes arrive, and is returned only once their checksum holds.
///
/// Parameters and keys that rate below 128 bits are refused with [`Insecure`](crate::Error::Insecure),
/// except by the methods with `insecure` in their names, and in a scheme that has no stronger sets.
pub trait Load: Sized {
    /// Checks and opens the stored form.
    fn from_envelope(envelope: &Envelope) -> Result<Self> {
        unless_weak(Self::from_envelope_insecure(envelope)?, "from_envelope_insecure")
    }

    /// Reads a file that holds this one object, refusing it if it is larger than `limit` bytes.
    fn load(reader: impl Read, limit: u64) -> Result<Self> {
        unless_weak(Self::load_insecure(reader, limit)?, "load_insecure")
    }

    /// Reads the next object of a stream that may hold several, and nothing after it.
    ///
    /// ```
    /// use bv_rlwe::prelude::*;
    /// use bv_rlwe::{BvRlwe, PublicKey};
    ///
    /// let (scheme, mut rng, mut file) = (BvRlwe::named("n4096")?, rand::rng(), Vec::new());
    /// let (_, public, _) = scheme.generate_keys(&mut rng)?;
    /// public.save(&mut file)?;
    /// public.encrypt(&scheme.encode(&[1, 2, 3])?, &mut rng)?.save(&mut file)?;
    ///
    /// let mut stream = &file[..];
    /// let key = PublicKey::load_next(&mut stream, 1 << 20)?;
    /// assert_eq!(key.scheme().load_next_ciphertext(&mut stream, 1 << 20)?.value_count(), 3);
    /// # Ok::<(), bv_rlwe::Error>(())
    /// ```
    fn load_next(reader: impl Read, limit: u64) -> Result<Self> {
        unless_weak(Self::load_next_insecure(reader, limit)?, "load_next_insecure")
    }

    /// Restores what [`Save::to_bytes`] gave.
    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        unless_weak(Self::from_bytes_insecure(bytes)?, "from_bytes_insecure")
    }

    /// [`from_envelope`](Self::from_envelope), however weak the parameters are.
    fn from_envelope_insecure(envelope: &Envelope) -> Result<Self>;

    /// [`load`](Self::load), however weak the parameters are.
    fn load_insecure(mut reader: impl Read, limit: u64) -> Result<Self> {
        let object = Self::load_next_insecure(&mut reader, limit)?;
        Envelope::expect_end(reader).map(|()| object)
    }

    /// [`load_next`](Self::load_next), however weak the parameters are.
    fn load_next_insecure(reader: impl Read, limit: u64) -> Result<Self> {
        Self::from_envelope_insecure(&Envelope::read(reader, limit)?)
    }

    /// [`from_bytes`](Self::from_bytes), however weak the parameters are.
    fn from_bytes_insecure(bytes: &[u8]) -> Result<Self> {
        Self::load_insecure(bytes, u64::MAX)
    }

    /// The rating that loading holds to 128 bits. It is `None` for an object without parameters,
    /// and in a scheme that has no set so strong.
    fn rating_to_check(&self) -> Option<Security>;
}

fn unless_weak<T: Load>(object: T, insecure_name: &str) -> Result<T> {
    object.rating_to_check().map_or(Ok(()), |rating| require_secure(rating, insecure_name))?;
    Ok(object)
}
