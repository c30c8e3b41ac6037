//! Setting a ciphertext aside on disk, at the speed of a copy.

use std::io::{Read, Write};

use quintet_traits::Result;
use quintet_traits::internal::ensure;

use super::Ciphertext;
use crate::ring::{Field, Poly, Row};

/// What stays in memory of a [parked](Ciphertext::park) ciphertext.
#[derive(Debug)]
pub struct Parked {
    /// The ciphertext without its parts.
    shell: Ciphertext,
    checksum: u64,
}

/// It catches a wrong place or a lost write, and is no match for a forger.
fn checksum(parts: &[Poly]) -> u64 {
    let sum = |row: &Row| row.wide().iter().fold(0u64, |sum, word| sum.wrapping_add(*word));
    parts.iter().flatten().fold(0, |all: u64, row| all.wrapping_mul(3).wrapping_add(sum(row)))
}

impl Ciphertext {
    /// Writes the polynomials as they lie in memory, to a file that only this process can reach.
    /// That is many times faster than [`Save`](crate::Save), but only the handle can read them.
    pub fn park(&self, mut out: impl Write) -> Result<Parked> {
        for row in self.parts.iter().flatten() {
            out.write_all(bytemuck::cast_slice(row.narrow()))?;
        }
        let Self { params, key, bound, seed, parts } = self;
        let (params, bound) = (params.clone(), bound.clone());
        let shell = Self { params, key: *key, bound, seed: *seed, parts: Vec::new() };
        Ok(Parked { shell, checksum: checksum(parts) })
    }

    /// The bytes that [`park`](Self::park) writes.
    pub fn parked_size(&self) -> u64 {
        self.parts.iter().flatten().map(|row| size_of_val(row.narrow()) as u64).sum()
    }
}

impl Parked {
    /// Reads the ciphertext back, from the place where it was written.
    pub fn fetch(&self, mut file: impl Read) -> Result<Ciphertext> {
        let Ciphertext { params, bound, .. } = &self.shell;
        let mut row = |field: &Field| {
            let mut row = field.scratch();
            file.read_exact(bytemuck::cast_slice_mut(row.narrow_mut())).map(|()| row)
        };
        let part = |_| params.fields()[..bound.level].iter().map(&mut row).collect();
        let parts = (0..bound.parts).map(part).collect::<std::io::Result<Vec<Poly>>>()?;
        ensure(checksum(&parts) == self.checksum, "it is not what was parked")?;
        Ok(Ciphertext { parts, ..self.shell.clone() })
    }
}
