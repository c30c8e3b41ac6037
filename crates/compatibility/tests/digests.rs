//! One seed gives the same bytes on any number of threads, with every kind of kernel.
//!
//! CONTRIBUTING.md says what to do when a digest changes.

use std::process::Command;

#[track_caller]
fn assert_pinned(threads: &str, kernels: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_samples"));
    command.env("RAYON_NUM_THREADS", threads).env("QUINTET_KERNELS", kernels);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let (found, pinned) =
        (String::from_utf8(output.stdout).unwrap(), include_str!("../digests.txt"));
    let changed: Vec<_> = found.lines().filter(|line| !pinned.contains(line)).collect();
    assert_eq!((changed, found.lines().count()), (vec![], pinned.lines().count()));
}

#[test]
fn on_one_thread() {
    assert_pinned("1", "avx512");
}

#[test]
fn on_five_threads() {
    assert_pinned("5", "avx512");
}

#[test]
fn on_one_thread_with_avx2_alone() {
    assert_pinned("1", "avx2");
}

#[test]
fn on_five_threads_without_vector_kernels() {
    assert_pinned("5", "plain");
}
