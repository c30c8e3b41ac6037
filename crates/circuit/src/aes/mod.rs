//! AES-128 under an encrypted key, and transciphering.
//!
//! A client uploads its data under AES-CTR, at no expansion, and its AES key once, encrypted
//! homomorphically. The server evaluates AES on the counters and adds the upload, which leaves the data
//! in homomorphic ciphertexts that it can compute on.

mod field;
mod layout;
mod sbox;

use quintet_traits::Error;
use quintet_traits::prelude::*;
use quintet_traits::rand_core::CryptoRng;
use zeroize::Zeroizing;

pub use layout::Layout;

use crate::error::expect_length;
use crate::{Plan, Result};

/// An AES-128 key, or a block.
pub type Block = [u8; 16];

const ROUNDS: usize = 10;

/// Encrypts the eleven round keys of `key`, for as many blocks as the scheme's slots hold.
///
/// The secret key makes quiet ciphertexts, which saves the first rounds their recrypts.
pub fn encrypt_key<S: HomomorphicScheme, R: CryptoRng + ?Sized>(
    key: &Block,
    layout: Layout,
    encrypter: &impl Encrypt<S>,
    rng: &mut R,
) -> Result<Vec<S::Ciphertext>> {
    let (scheme, mut wires) = (encrypter.scheme(), Vec::new());
    let blocks = block_count(scheme, layout)?;
    for round_key in field::round_keys(key).iter() {
        for bits in Zeroizing::new(layout.pack(&Zeroizing::new(vec![*round_key; blocks]))).iter() {
            wires.push(encrypter.encrypt(&scheme.encode(bits)?, rng)?);
        }
    }
    Ok(wires)
}

/// The plan for round keys that are encrypted with the public key. Its keys serve quieter ones too.
pub fn plan<S: HomomorphicScheme>(scheme: &S, layout: Layout) -> Result<Plan<S>> {
    let blocks = block_count(scheme, layout)?;
    let instances = layout.pack(&vec![[0; 16]; blocks])[0].len();
    crate::Planner::new().instances(instances).plan_on(&layout.rounds(ROUNDS, blocks)?, scheme)
}

fn block_count<S: HomomorphicScheme>(scheme: &S, layout: Layout) -> Result<usize> {
    let too_few =
        Error::Unsupported { operation: "byte-wise AES", reason: "it needs 16 slots or more" };
    Ok(Some(layout.blocks(scheme.slots())).filter(|&blocks| blocks > 0).ok_or(too_few)?)
}

/// The server's side: AES under an [encrypted key](encrypt_key).
#[derive(Debug)]
pub struct Cipher<'a, S: HomomorphicScheme> {
    evaluator: &'a S::Evaluator,
    layout: Layout,
    round_keys: Vec<S::Ciphertext>,
    plan: Plan<S>,
}

impl<'a, S: HomomorphicScheme> Cipher<'a, S> {
    /// Plans the rounds for these round keys' own bounds.
    pub fn new(
        evaluator: &'a S::Evaluator,
        layout: Layout,
        round_keys: Vec<S::Ciphertext>,
    ) -> Result<Self> {
        expect_length(
            "the list of round keys' wires",
            round_keys.len(),
            (ROUNDS + 1) * layout.wires(),
        )?;
        let (scheme, rehearsal) = (evaluator.scheme(), evaluator.scheme().rehearsal());
        let blocks = block_count(scheme, layout)?;
        let mut bounds: Vec<_> = round_keys.iter().map(|wire| scheme.bound(wire)).collect();
        for (bound, zeros) in bounds.iter_mut().zip(layout.pack(&vec![[0; 16]; blocks])) {
            *bound = rehearsal.add_plain(bound, &scheme.encode(&zeros)?)?;
        }
        let plan = Plan::for_inputs(&layout.rounds(ROUNDS, blocks)?, scheme, bounds)?;
        Ok(Self { evaluator, layout, round_keys, plan })
    }

    /// What one batch of blocks takes.
    pub fn plan(&self) -> &Plan<S> {
        &self.plan
    }

    /// How many blocks one batch holds.
    pub fn blocks(&self) -> usize {
        self.layout.blocks(self.plan.scheme().slots())
    }

    /// Encrypts one batch of public blocks with AES, and gives the [wires](Layout::pack) of the result.
    /// A short batch is filled with zero blocks. `report` gets the gates done and their total.
    pub fn encrypt(
        &self,
        blocks: &[Block],
        report: impl FnMut(u64, u64),
    ) -> Result<Vec<S::Ciphertext>> {
        Error::check_length("the batch of blocks", blocks.len(), self.blocks())?;
        let (first, later) = self.round_keys.split_at(self.layout.wires());
        self.plan.run_with_progress(
            self.evaluator,
            [self.add_public(first, blocks)?, later.into()].concat(),
            report,
        )
    }

    /// Turns one batch of AES-CTR ciphertext into the [wires](Layout::pack) of its plaintext, with zeros
    /// after its end. `counter` is its first block's, and counts up as a big-endian number.
    pub fn transcipher(
        &self,
        counter: &Block,
        upload: &[u8],
        report: impl FnMut(u64, u64),
    ) -> Result<Vec<S::Ciphertext>> {
        Error::check_length("the batch of bytes", upload.len(), 16 * self.blocks())?;
        let counter =
            |index| u128::from_be_bytes(*counter).wrapping_add(index as u128).to_be_bytes();
        let stream = self.encrypt(&(0..self.blocks()).map(counter).collect::<Vec<_>>(), report)?;
        let [mut padded, mut mask] = [(); 2].map(|()| vec![[0; 16]; self.blocks()]);
        padded.as_flattened_mut()[..upload.len()].copy_from_slice(upload);
        mask.as_flattened_mut()[..upload.len()].fill(u8::MAX);

        // The key stream past the end would decrypt whatever is uploaded next, so it is cleared.
        let (scheme, evaluator) = (self.plan.scheme(), self.evaluator);
        let clear_rest = |(wire, mask): (S::Ciphertext, Vec<i64>)| {
            if !mask.contains(&0) {
                return Ok(wire);
            }
            let mask = scheme.encode(&mask)?;
            evaluator.mul_plain(&wire, &mask).or_else(|refusal| {
                evaluator.mul_plain(&evaluator.as_recrypt().ok_or(refusal)?.recrypt(&wire)?, &mask)
            })
        };
        let stream = stream
            .into_iter()
            .zip(self.layout.pack(&mask))
            .map(clear_rest)
            .collect::<quintet_traits::Result<Vec<_>>>()?;
        self.add_public(&stream, &padded)
    }

    fn add_public(&self, wires: &[S::Ciphertext], blocks: &[Block]) -> Result<Vec<S::Ciphertext>> {
        let add = |(wire, bits): (_, Vec<i64>)| {
            Ok(self.evaluator.add_plain(wire, &self.plan.scheme().encode(&bits)?)?)
        };
        wires.iter().zip(self.layout.pack(blocks)).map(add).collect()
    }
}
