//! What a party keeps to itself.

use std::fmt;
use std::fs::{self, DirBuilder, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use chacha20::ChaCha20Rng;
use quintet_traits::envelope::{Envelope, FieldWriter, kind};
use rand_core::{CryptoRng, SeedableRng};
use zeroize::Zeroizing;

use super::error::{Error, Fault, Result};
use super::files::{self, SCHEME};
use super::identity::Identity;
use super::names::check_label;
use super::private::{keep, lock, read, recall, remove};
use super::terms::Terms;
use crate::whole::Readers;

const SEED: &str = "seed";
const IDENTITY: &str = "identity";
const TERMS: &str = "terms";

/// A party's private directory: its keys, its seed, its records and a copy of all that it has sent.
///
/// It is locked while this value lives. Opening it again waits, in one process as in two.
pub struct State {
    pub(super) path: PathBuf,
    pub(super) terms: Terms,
    pub(super) index: usize,
    pub(super) identity: Identity,
    _lock: File,
}

impl State {
    /// Opens the state of a party that has entered a folder. The folder is not needed.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        match Self::exists(path)? {
            true => Self::load(path, lock(path)?),
            false => Err(Error::NoState(path.into())),
        }
    }

    pub(super) fn exists(path: &Path) -> Result<bool> {
        path.join(IDENTITY).try_exists().map_err(Error::io(path))
    }

    /// Keeps whatever an earlier or a simultaneous run wrote. The identity comes last, so a state
    /// that has one never gets another seed.
    pub(super) fn create<R: CryptoRng + ?Sized>(
        path: &Path,
        terms: &Terms,
        index: usize,
        rng: &mut R,
    ) -> Result<Self> {
        let mut builder = DirBuilder::new();
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(Error::io(path))?;
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path).map_err(Error::io(path))?;
        let lock = lock(path)?;
        if !Self::exists(path)? {
            let mut secrets = Zeroizing::new([[0; 32]; 2]);
            rng.fill_bytes(secrets.as_flattened_mut());
            keep(&path.join(SEED), &secrets[0])?;
            // Terms with no identity beside them were never acted on.
            remove(&path.join(TERMS))?;
            files::write_once(&path.join(TERMS), Readers::Owner, &terms.to_envelope())?;
            let mut fields = FieldWriter::with_capacity(36);
            fields.raw(&secrets[1]).u32(index as u32);
            keep(&path.join(IDENTITY), &Zeroizing::new(fields.into_bytes()))?;
        }
        Self::load(path, lock)
    }

    fn load(path: &Path, _lock: File) -> Result<Self> {
        let missing = || Error::NoState(path.into());
        let terms = read(&path.join(TERMS), Terms::from_envelope)?.ok_or_else(missing)?;
        let (identity, index) = recall(&path.join(IDENTITY), |fields| {
            let (identity, index) = (Identity(fields.array()?.into()), fields.u32()? as usize);
            let is_party = index < terms.parties().len();
            is_party.then_some((identity, index)).ok_or(Fault::damaged("it names no party"))
        })?
        .ok_or_else(missing)?;
        Ok(Self { path: path.into(), terms, index, identity, _lock })
    }

    /// The terms under which the party entered.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The party's position in the terms.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The party's name.
    pub fn name(&self) -> &str {
        &self.terms.parties()[self.index]
    }

    /// A secret generator that is the same on every run, and unrelated to that of any other `label`.
    pub fn rng(&self, label: &str) -> Result<ChaCha20Rng> {
        let seed = recall(&self.path.join(SEED), |fields| Ok(Zeroizing::new(fields.array()?)))?;
        let seed = seed.ok_or_else(|| Error::SeedErased(self.path.clone()))?;
        let mut hasher = Zeroizing::new(blake3::Hasher::new_keyed(&seed));
        hasher.update(&self.terms.digest()).update(label.as_bytes());
        Ok(ChaCha20Rng::from_seed(hasher.finalize().into()))
    }

    /// Removes the seed for good, and overwrites it as far as the file system allows.
    pub fn erase_seed(&self) -> Result<()> {
        let path = self.path.join(SEED);
        let mut file = match File::options().write(true).open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            outcome => outcome.map_err(Error::io(&path))?,
        };
        // The name goes first, so that a kill cannot leave a damaged seed.
        remove(&path)?;
        let zeros = [0; Envelope::OVERHEAD as usize + 32];
        file.write_all(&zeros).and_then(|()| file.sync_all()).map_err(Error::io(&path))
    }

    /// Keeps `bytes` under `name`, for good. The same again is fine; others are [`Error::Changed`].
    pub fn keep_record(&self, name: &str, bytes: &[u8]) -> Result<()> {
        match self.record(name)? {
            None => keep(&self.record_path(name)?, bytes),
            Some(kept) if *kept == bytes => Ok(()),
            Some(_) => Err(Error::Changed(name.into())),
        }
    }

    /// What was kept under `name`.
    pub fn record(&self, name: &str) -> Result<Option<Zeroizing<Vec<u8>>>> {
        read(&self.record_path(name)?, |envelope| {
            envelope.header().expect(SCHEME, kind::SECRET_KEY)?;
            Ok(envelope.payload().to_vec().into())
        })
    }

    fn record_path(&self, name: &str) -> Result<PathBuf> {
        check_label(name).map(|()| self.path.join(format!("record.{name}")))
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("State").field(&self.path).field(&self.name()).finish()
    }
}
