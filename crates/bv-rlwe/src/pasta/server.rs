//! Pasta-4 under encryption, with a ciphertext for each word of the state and a slot for each block.

use std::borrow::Cow;

use quintet_traits::{Error, Evaluate, KeyOptions, KeyUse, Result};
use rayon::prelude::*;

use super::cipher::{HALF, Half, Layer, Layers, MODULUS, ROUNDS, Start, matrix, multiply_add};
use super::client::{EncryptedKey, Upload, check_parameters, key_content};
use crate::evaluate::{Evaluator, Operand, Rehearsal};
use crate::noise::Noise;
use crate::ring::threads::{Threads, transposed};
use crate::ring::{Balanced, Poly, modular};
use crate::rlwe::content::{Content, Encoding};
use crate::rlwe::{Bound, Ciphertext, Plaintext};

const OPERATION: &str = "transciphering";

/// Few enough rows that they stay in cache from their transforms to their products.
const ROWS_AT_ONCE: usize = 4;

/// The keys that [`transcipher`](Evaluator::transcipher) takes.
pub fn keys() -> KeyOptions {
    KeyOptions::none().with(KeyUse::Multiply).with(KeyUse::Unpack(2 * HALF))
}

fn residues(count: usize) -> Content {
    Content::new(Encoding::Slots, count, None)
}

/// `step(0)`, `step(1)` and so on, on the caller's pool unless they are rehearsed.
fn each<V: Operand>(count: usize, step: impl Fn(usize) -> Result<V> + Sync) -> Result<Vec<V>> {
    let threads = if V::IS_REAL { Threads::Pool } else { Threads::Caller };
    threads.map(count, step).into_iter().collect()
}

impl Evaluator {
    /// The values of an upload in slots, n to a ciphertext, worked out on the caller's rayon pool.
    ///
    /// It takes the [keys](keys) for that, and as long for one value as for 32 n.
    pub fn transcipher(&self, key: &EncryptedKey, upload: &Upload) -> Result<Vec<Ciphertext>> {
        Error::check_parameters(self.params().id, upload.parameters)?;
        Error::check_key(key.id, upload.key)?;
        self.transciphered(&key.words, upload.start, &upload.words)
    }
}

impl Rehearsal {
    /// The bounds of what [`transcipher`](Evaluator::transcipher) gives for `count` values.
    pub fn transcipher_bounds(&self, count: usize) -> Result<Vec<Bound>> {
        Error::check_length("the upload", count, usize::MAX)?;
        let key = self.params().fresh_bound(key_content(self.params()));
        self.transciphered(&key, Start { nonce: 0, block: 0 }, &vec![0; count])
    }
}

impl<V: Operand> Evaluator<V> {
    fn transciphered(&self, key: &V, start: Start, words: &[u32]) -> Result<Vec<V>> {
        let (params, slots) = (self.params(), self.params().degree());
        check_parameters(params)?;
        self.require([crate::keys::KeyName::Square], KeyUse::Multiply)?;
        // A constant polynomial has its value in every slot.
        let in_slots = |word| self.relabel(word, |it| *it = residues(slots));
        let key: Vec<_> = self.unpack(key)?.into_iter().map(in_slots).collect();
        let mut results = Vec::new();
        for (index, batch) in words.chunks(HALF * slots).enumerate() {
            let blocks = slots.min(batch.len());
            // A bound does not depend on the layers.
            let drawn = if V::IS_REAL { blocks } else { 1 };
            let layers = (0..drawn).map(|slot| Layers::new(start, index * slots + slot)).collect();
            for (stream, words) in
                self.keystream(&key, layers)?.into_iter().zip(batch.chunks(slots))
            {
                let stream = self.relabel(stream, |it| *it = residues(words.len()));
                let values =
                    self.add_plain(&self.neg(&stream)?, &self.clear(words.iter().copied()))?;
                let content = Content::inputs(params, words.len());
                let clean = words.len() == blocks;
                results.push(self.relabel(values, |it| *it = Content { clean, ..content }));
            }
        }
        Ok(results)
    }

    fn clear(&self, words: impl Iterator<Item = u32>) -> Plaintext {
        let values: Vec<_> = words.map(i64::from).collect();
        Plaintext::new(self.params(), residues(values.len()), values)
    }

    fn keystream(&self, key: &[V], mut layers: Vec<Layers>) -> Result<Vec<V>> {
        let mut state = Cow::Borrowed(key);
        for round in 0..=ROUNDS {
            let drawn: Vec<_> = layers.par_iter_mut().with_min_len(256).map(Layers::draw).collect();
            let mut images = self.affine(&state[..HALF], &drawn, 0)?;
            images.extend(self.affine(&state[HALF..], &drawn, 1)?);
            drop(state);
            let mixed = each(if round == ROUNDS { HALF } else { 2 * HALF }, |at| {
                let mut sum = self.mul_constant(&images[at], 2)?;
                self.add_assign(&mut sum, &images[at ^ HALF])?;
                self.settle_freely(&sum, OPERATION).map(Cow::into_owned)
            })?;
            drop(images);
            let square = |at: usize| self.mul(&mixed[at], &mixed[at]);
            state = Cow::Owned(each(mixed.len(), |at| match at % HALF {
                _ if round + 1 == ROUNDS => self.mul(&square(at)?, &mixed[at]),
                1.. if round < ROUNDS => self.add(&mixed[at], &square(at - 1)?),
                _ => Ok(mixed[at].clone()),
            })?);
        }
        Ok(state.into_owned())
    }

    /// Each block's matrix times one half of the state, plus its constants.
    fn affine(&self, words: &[V], layers: &[Layer], side: usize) -> Result<Vec<V>> {
        let params = self.params();
        let level = words.iter().map(|it| it.bound().level).min().unwrap_or(1);
        let words = words.iter().map(|it| self.lower(it, level, 1, OPERATION));
        let words = words.collect::<Result<Vec<_>>>()?;
        let entry = residues(1).message_noise(params, MODULUS, 1);
        let noise = words.iter().map(|it| it.bound().noise.times(entry)).reduce(Noise::plus);
        let content = residues(params.degree());
        let bound =
            Bound { factor: 1, content, noise: noise.unwrap_or(entry), ..*words[0].bound() };
        bound.check(OPERATION)?;
        let sums = V::IS_REAL.then(|| self.matrix_products(&words, layers, side));
        let mut sums = sums.into_iter().flatten();
        let image = |row: usize| {
            let sum = self.finish(OPERATION, bound.clone(), || sums.by_ref().take(2).collect())?;
            self.add_plain(&sum, &self.clear(layers.iter().map(|it| it.constants[side][row])))
        };
        (0..HALF).map(image).collect()
    }

    /// Both parts of each row's sum. The entries undo the words' factors, which costs no noise.
    fn matrix_products(&self, words: &[Cow<'_, V>], layers: &[Layer], side: usize) -> Vec<Poly> {
        let params = self.params();
        let undo = |it: &Cow<'_, V>| modular::inverse(it.bound().factor, MODULUS) as u32;
        let weights: Vec<_> = words.iter().map(undo).collect();
        let mut matrices: Vec<_> = layers.iter().map(|it| matrix(it.first_rows[side])).collect();
        let encode_row = |_| -> Vec<Balanced> {
            let rows: Vec<Half> = matrices.par_iter_mut().filter_map(Iterator::next).collect();
            Threads::Pool.map(HALF, |column| {
                let entry = |row: &Half| multiply_add(row[column], weights[column], 0).into();
                params.slots().encode(&rows.iter().map(entry).collect::<Vec<_>>())
            })
        };
        let entries: Vec<_> = (0..HALF).map(encode_row).collect();
        // One prime at a time, so that the words' rows stay in cache.
        transposed(Threads::Pool.map(words[0].bound().level, |index| {
            let field = &params.fields()[index];
            let sum = |row: &Vec<Balanced>| {
                let mut parts = [field.scratch(), field.scratch()];
                let batches = row.chunks(ROWS_AT_ONCE).zip(words.chunks(ROWS_AT_ONCE));
                for (batch, (entries, words)) in batches.enumerate() {
                    let lifted: Vec<_> = entries.iter().map(|it| field.lift(&[(it, 1)])).collect();
                    for (half, part) in parts.iter_mut().enumerate() {
                        let pairs =
                            lifted.iter().zip(words.iter().map(|it| &it.polys()[half][index]));
                        field.update(part, (batch > 0).into(), &[], &pairs.collect::<Vec<_>>());
                    }
                }
                parts
            };
            entries.iter().flat_map(sum).collect()
        }))
    }
}
