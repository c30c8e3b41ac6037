//! Shows what a dropped value leaves in memory, for tests of wiping.

use std::fs::File;
use std::os::unix::fs::FileExt;

/// How long a buffer should be. glibc keeps one this small for the thread that freed it, and
/// overwrites only its first 16 bytes.
pub const BUFFER_BYTES: usize = 256;

/// Drops `owner`, and gives the second half of the buffer that it had at `address`.
///
/// # Panics
/// If the process cannot read its own memory.
pub fn left_behind<T>(owner: T, address: usize) -> [u8; BUFFER_BYTES / 2] {
    // Opened first, so that nothing is allocated between the drop and the reading.
    let memory = File::open("/proc/self/mem").expect("this process's memory");
    let mut left = [0; BUFFER_BYTES / 2];
    drop(std::hint::black_box(owner));
    memory.read_exact_at(&mut left, (address + BUFFER_BYTES / 2) as u64).expect("a mapped buffer");
    left
}
