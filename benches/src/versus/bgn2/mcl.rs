//! Builds mcl from the source in its registry package, and the driver on top of it.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::versus::peer::Peer;

/// Field elements no wider than BN254 needs. The multi-scalar code serves only other curves.
const SETTINGS: [&str; 3] = ["MCL_FP_BIT=256", "MCL_FR_BIT=256", "MCL_MSM=0"];
const NEEDS: &str = "cannot set up mcl, which needs `make`, `c++` and the pinned package";

pub(super) fn start(scratch: &Path) -> Result<Peer> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers/mcl");
    let (folder, driver) = (scratch.join("mcl"), source.join("driver.cpp"));
    let (library, binary, stamp) =
        (folder.join("mcl_rust/mcl"), folder.join("driver"), folder.join("stamp"));
    let inputs = [fs::read(&driver)?, fs::read(source.join("Cargo.lock"))?].concat();
    if fs::read(&stamp).ok().as_ref() != Some(&inputs) {
        eprintln!("building mcl in {}", folder.display());
        let mut vendor = Command::new(env!("CARGO"));
        vendor.args(["vendor", "--locked", "--quiet", "--respect-source-config"]);
        vendor.arg("--manifest-path").arg(source.join("Cargo.toml")).arg(&folder);
        let mut make = Command::new("make");
        make.current_dir(&library).args(SETTINGS).args(["MARCH=-march=native", "lib/libmcl.a"]);
        let mut compile = Command::new("c++");
        compile.current_dir(&library).args(["-std=c++17", "-O3", "-march=native", "-DNDEBUG"]);
        compile.args(SETTINGS.map(|it| format!("-D{it}"))).arg("-Iinclude");
        compile.arg(driver).args(["lib/libmcl.a", "-o"]).arg(&binary);
        for mut step in [vendor, make, compile] {
            let status = step.stdout(Stdio::null()).status().context(NEEDS)?;
            ensure!(status.success(), "{NEEDS}: {:?} failed ({status})", step.get_program());
        }
        fs::write(stamp, inputs)?;
    }
    Peer::start("mcl", &mut Command::new(binary))
}
