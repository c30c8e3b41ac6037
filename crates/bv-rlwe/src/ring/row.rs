//! The memory that holds one residue of a polynomial.

use std::cell::RefCell;

use aligned_vec::{AVec, CACHELINE_ALIGN};
use zeroize::Zeroize;

/// How much freed memory a thread keeps. The allocator would hand it back to the system, and
/// faulting it in again costs more than the arithmetic on it.
const SPARE_BYTES: usize = 8 << 20;

thread_local! {
    /// Freed buffers, all of one length.
    static SPARE: RefCell<Vec<AVec<u32>>> = const { RefCell::new(Vec::new()) };
}

/// Aligned words: one for each residue modulo a narrow prime, two modulo a wide one.
///
/// Its memory is reused as it is, so a row that held a secret must be zeroized before it drops.
pub(crate) struct Row(AVec<u32>);

impl Row {
    /// A row of arbitrary words, for a caller that overwrites them all.
    pub(crate) fn scratch(words: usize) -> Self {
        let take = |spare: &RefCell<Vec<AVec<u32>>>| {
            let mut spare = spare.borrow_mut();
            spare.pop_if(|buffer| buffer.len() == words).or_else(|| {
                spare.clear();
                None
            })
        };
        let reused = SPARE.try_with(take).ok().flatten();
        Self(reused.unwrap_or_else(|| aligned_vec::avec![0; words]))
    }

    pub(crate) fn narrow(&self) -> &[u32] {
        &self.0
    }

    pub(crate) fn narrow_mut(&mut self) -> &mut [u32] {
        &mut self.0
    }

    pub(crate) fn wide(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }

    pub(crate) fn wide_mut(&mut self) -> &mut [u64] {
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
        let _ = SPARE.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            let fits = spare.last().is_none_or(|last| last.len() == buffer.len());
            if fits && spare.len() * size_of_val(&buffer[..]) < SPARE_BYTES {
                spare.push(buffer);
            }
        });
    }
}
