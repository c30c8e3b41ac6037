//! Writes valid inputs into the corpus of each target that is named, or of all.

use std::path::Path;
use std::{env, fs, io};

use quintet_fuzz::{Target, targets};

macro_rules! by_name {
    ($($target:ident)*) => {
        [$((stringify!($target), targets::$target as fn() -> Box<dyn Target>)),*]
    };
}

fn main() -> io::Result<()> {
    let all = by_name!(
        bristol committee compute decode_batch_dghv decode_bgn2 decode_bv_rlwe decode_dghv
        decode_leveled_integer folder model pasta plan schema stats_files stats_shares table
    );
    let wanted: Vec<_> = env::args().skip(1).collect();
    if let Some(unknown) = wanted.iter().find(|&name| all.iter().all(|it| it.0 != name)) {
        return Err(io::Error::other(format!("no target is named {unknown}")));
    }
    for (name, target) in all {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            write_seeds(name, &*target())?;
        }
    }
    Ok(())
}

fn write_seeds(name: &str, target: &dyn Target) -> io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(name);
    fs::create_dir_all(&folder)?;
    let seeds = target.seeds();
    for (index, seed) in seeds.iter().enumerate() {
        assert!(target.run(seed), "{name} refuses its seed {index}");
        fs::write(folder.join(format!("seed-{index}")), seed)?;
    }
    let longest = seeds.iter().map(Vec::len).max().unwrap_or(0);
    println!("{name}: {} seeds of up to {longest} bytes", seeds.len());
    Ok(())
}
