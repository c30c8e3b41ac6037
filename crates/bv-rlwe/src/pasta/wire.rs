//! The stored forms. Each has the identity of the Pasta key in its header.

use quintet_traits::envelope::{FieldSource, FieldWriter, Header};
use quintet_traits::internal::ensure;
use quintet_traits::{Error, HomomorphicScheme, Id, Result, Security, Streamed};
use zeroize::Zeroizing;

use super::cipher::{Half, MODULUS, Start, WORD_BITS};
use super::client::{EncryptedKey, Key, Upload, check_parameters, key_content};
use crate::params::{BvRlwe, NAME};
use crate::ring::pack;
use crate::wire::params::{read_scheme, write_scheme};

const BAD_WORD: &str = "a word is not below 65537";

fn read_pasta_scheme(header: &Header, fields: &mut FieldSource<'_>) -> Result<BvRlwe> {
    let scheme = read_scheme(header, fields)?;
    ensure(check_parameters(&scheme.params).is_ok(), "its parameters do not suit Pasta")?;
    Ok(scheme)
}

impl Streamed for Key {
    const SCHEME: &'static str = NAME;
    const KIND: &'static str = "pasta key";

    fn identities(&self) -> [Id; 2] {
        [self.scheme.params.id, self.id]
    }

    fn write_payload(&self, fields: &mut FieldWriter<'_>) {
        write_scheme(fields, &self.scheme);
        for &word in self.words.as_flattened() {
            fields.u32(word);
        }
    }

    fn read_payload(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
        let scheme = read_pasta_scheme(header, fields)?;
        let mut words = Box::<Zeroizing<[Half; 2]>>::default();
        for word in words.as_flattened_mut() {
            *word = fields.u32()?;
            ensure(u64::from(*word) < MODULUS, BAD_WORD)?;
        }
        Ok(Self { scheme, id: header.key(), words })
    }

    fn rating(&self) -> Option<Security> {
        Some(self.scheme.security())
    }
}

impl Streamed for EncryptedKey {
    const SCHEME: &'static str = NAME;
    const KIND: &'static str = "sealed pasta key";

    fn identities(&self) -> [Id; 2] {
        [self.scheme.params.id, self.id]
    }

    fn write_payload(&self, fields: &mut FieldWriter<'_>) {
        write_scheme(fields, &self.scheme);
        fields.object(&self.words);
    }

    fn read_payload(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
        let scheme = read_pasta_scheme(header, fields)?;
        let words = (scheme.load_ciphertext(fields.lend_bytes()?, u64::MAX).ok())
            .filter(|it| it.bound.content == key_content(&scheme.params))
            .ok_or(Error::Damaged("it does not hold a Pasta key"))?;
        Ok(Self { scheme, id: header.key(), words })
    }

    fn rating(&self) -> Option<Security> {
        Some(self.scheme.security())
    }
}

impl Streamed for Upload {
    const SCHEME: &'static str = NAME;
    const KIND: &'static str = "pasta upload";

    fn identities(&self) -> [Id; 2] {
        [self.parameters, self.key]
    }

    fn write_payload(&self, fields: &mut FieldWriter<'_>) {
        fields.u64(self.start.nonce).u64(self.start.block).u64(self.words.len() as u64);
        let padded = self.words.len().next_multiple_of(8);
        let words = (0..padded).map(|at| self.words.get(at).map_or(0, |&word| word.into()));
        fields
            .fill(pack::size(MODULUS, padded), |bytes| pack::write_words(words, WORD_BITS, bytes));
    }

    fn read_payload(header: &Header, fields: &mut FieldSource<'_>) -> Result<Self> {
        let (start, count) = (Start { nonce: fields.u64()?, block: fields.u64()? }, fields.u64()?);
        ensure((1..=fields.remaining() as u64).contains(&count), "its count of values is wrong")?;
        let bytes = fields.lend(pack::size(MODULUS, (count as usize).next_multiple_of(8)))?;
        let word = |at| pack::word_at(bytes, at, WORD_BITS) as u32;
        let words: Vec<_> = (0..count as usize).map(word).collect();
        ensure(words.iter().all(|&word| u64::from(word) < MODULUS), BAD_WORD)?;
        Ok(Self { parameters: header.parameters(), key: header.key(), start, words })
    }

    fn rating(&self) -> Option<Security> {
        None
    }
}
