//! `cargo bench --bench versus -- NAME [CASE]...` times Quintet beside its peers.

fn main() -> std::process::ExitCode {
    quintet_benches::versus::main(env!("CARGO_TARGET_TMPDIR").as_ref())
}
