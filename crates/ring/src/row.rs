//! The memory that holds one residue of a polynomial.

use std::cell::RefCell;
use std::collections::VecDeque;

use aligned_vec::{AVec, CACHELINE_ALIGN};
use zeroize::Zeroize;

/// How much freed memory a thread keeps. The allocator would hand it back to the system, and
/// faulting it in again costs more than the arithmetic on it.
const SPARE_BYTES: usize = 12 << 20;
const SPARE_ROWS: usize = 512;

thread_local! {
    static SPARE: RefCell<Spare> = const { RefCell::new(Spare { buffers: VecDeque::new(), words: 0 }) };
}

/// Freed buffers, the most recent last.
struct Spare {
    buffers: VecDeque<AVec<u32>>,
    words: usize,
}

impl Spare {
    fn take(&mut self, words: usize) -> Option<AVec<u32>> {
        let latest = self.buffers.iter().rposition(|buffer| buffer.len() == words)?;
        self.words -= words;
        self.buffers.remove(latest)
    }

    fn keep(&mut self, buffer: AVec<u32>) {
        self.words += buffer.len();
        self.buffers.push_back(buffer);
        while self.words * size_of::<u32>() > SPARE_BYTES || self.buffers.len() > SPARE_ROWS {
            self.words -= self.buffers.pop_front().map_or(0, |oldest| oldest.len());
        }
    }
}

/// Aligned words: one for each residue modulo a narrow prime, two modulo a wide one.
///
/// Its memory is reused as it is, so a row that held a secret must be zeroized before it drops.
pub struct Row(AVec<u32>);

impl Row {
    /// A row of arbitrary words, for a caller that overwrites them all.
    pub fn scratch(words: usize) -> Self {
        let reused = SPARE.try_with(|spare| spare.borrow_mut().take(words)).ok().flatten();
        Self(reused.unwrap_or_else(|| aligned_vec::avec![0; words]))
    }

    /// The words, under a narrow prime.
    pub fn narrow(&self) -> &[u32] {
        &self.0
    }

    /// The same, to write.
    pub fn narrow_mut(&mut self) -> &mut [u32] {
        &mut self.0
    }

    /// The words, under a wide prime.
    pub fn wide(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }

    /// The same, to write.
    pub fn wide_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

impl Clone for Row {
    fn clone(&self) -> Self {
        let mut copy = Self::scratch(self.0.len());
        copy.0.copy_from_slice(&self.0);
        copy
    }
}

impl Zeroize for Row {
    fn zeroize(&mut self) {
        self.0.fill(0);
        zeroize::optimization_barrier(self.narrow());
    }
}

impl Drop for Row {
    fn drop(&mut self) {
        let buffer = std::mem::replace(&mut self.0, AVec::new(CACHELINE_ALIGN));
        // While a thread ends its spare list may be gone, and the buffer is then simply freed.
        let _ = SPARE.try_with(|spare| spare.borrow_mut().keep(buffer));
    }
}

#[cfg(test)]
mod tests {
    use zeroize::Zeroizing;

    use super::*;

    #[test]
    fn a_wiped_row_leaves_nothing_for_the_next() {
        let mut row = Row::scratch(48);
        row.narrow_mut().fill(7);
        drop(row);
        let reused = Zeroizing::new(Row::scratch(48));
        assert_eq!(reused.narrow(), [7; 48]);
        drop(reused);
        assert_eq!(Row::scratch(48).narrow(), [0; 48]);
    }
}
