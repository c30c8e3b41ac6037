//! Builds SEAL and HEXL from the sources in two registry packages, and the driver on top of them.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use quintet_traits::internal::Kernels;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::install::{execute, source};
use super::peer::Peer;

pub(super) const NAME: &str = "SEAL+HEXL";

const PINS: [&str; 2] = ["requirements.txt", "Cargo.lock"];

pub(super) fn start(scratch: &Path) -> Result<Peer> {
    let binary = build(&folder(scratch)).with_context(|| format!("cannot set up {NAME}"))?;
    let mut command = Command::new(binary);
    if is_capped() {
        // This turns off its IFMA kernels too, and it has none for AVX2.
        command.env("HEXL_DISABLE_AVX512DQ", "1");
    }
    Peer::start(NAME, &mut command)
}

/// Builds HEXL, and returns the folders of its headers and of its library, for another peer.
pub(super) fn hexl(scratch: &Path) -> Result<(PathBuf, PathBuf)> {
    let folder = folder(scratch);
    build(&folder)?;
    let headers = folder.join("crates/sealy/SEAL/thirdparty/hexl/hexl/include");
    Ok((headers, folder.join("build/hexl/hexl/lib")))
}

/// Says which of HEXL's kernels `seal` calls.
pub(super) fn print_build(seal: &mut Peer) -> Result<()> {
    eprintln!("{NAME}: {}", seal.ask::<String>(&json!({"request": "build"}))?);
    Ok(())
}

/// Asks for a slow search, whose answer is kept until the driver changes.
pub(super) fn search<Reply: DeserializeOwned>(
    seal: &mut Peer,
    scratch: &Path,
    request: &Value,
) -> Result<Reply> {
    let mut hasher = DefaultHasher::new();
    (request.to_string(), is_capped()).hash(&mut hasher);
    let kept = folder(scratch).join(format!("searches/{:016x}.json", hasher.finish()));
    if !kept.exists() {
        eprintln!("searching for {NAME}'s best parameters");
        fs::write(&kept, seal.ask::<Value>(request)?.to_string())?;
    }
    Ok(serde_json::from_slice(&fs::read(kept)?)?)
}

fn is_capped() -> bool {
    !Kernels::Avx512.is_allowed()
}

fn folder(scratch: &Path) -> PathBuf {
    scratch.join("seal-hexl")
}

fn build(folder: &Path) -> Result<PathBuf> {
    let (source, driver) = (source("seal"), folder.join("driver"));
    let (build, searches) = (folder.join("build"), folder.join("searches"));
    let differs = |copy: &Path| {
        fs::read(copy).ok() != fs::read(source.join(copy.file_name().unwrap_or_default())).ok()
    };
    if PINS.iter().any(|pin| differs(&folder.join(pin))) {
        fetch(&source, folder)?;
    }
    fs::create_dir_all(&driver)?;
    // Untouched files keep their dates, so that only what has changed is compiled again.
    for entry in fs::read_dir(&source)? {
        let entry = entry?;
        let copy = driver.join(entry.file_name());
        if entry.file_type()?.is_file() && differs(&copy) {
            if searches.exists() {
                fs::remove_dir_all(&searches)?;
            }
            fs::copy(entry.path(), copy)?;
        }
    }
    if !searches.exists() {
        eprintln!("building SEAL and HEXL in {}", folder.display());
        let needs = "CMake, make, Clang, cpu_features and nlohmann/json";
        execute(Command::new("cmake").arg("-S").arg(driver).arg("-B").arg(&build), needs)?;
        execute(Command::new("cmake").arg("--build").arg(&build).arg("--parallel"), needs)?;
        // Made last, so it also shows that the build has finished.
        fs::create_dir(searches)?;
    }
    Ok(build.join("seal-peer"))
}

/// Empties `folder`, and fetches both packages into it. Each client checks its pinned hash.
fn fetch(source: &Path, folder: &Path) -> Result<()> {
    eprintln!("fetching the sources of SEAL and HEXL into {}", folder.display());
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    let mut pip = Command::new("python3");
    pip.args(["-m", "pip", "download", "--quiet", "--no-deps", "--no-binary", "pyfhel", "-r"]);
    execute(pip.arg(source.join(PINS[0])).arg("-d").arg(folder), "Python 3.10 or later, with pip")?;
    let mut vendor = Command::new(env!("CARGO"));
    vendor.args(["vendor", "--locked", "--quiet", "--respect-source-config", "--manifest-path"]);
    execute(vendor.arg(source.join("Cargo.toml")).arg(folder.join("crates")), "the pinned crates")?;
    for pin in PINS {
        fs::copy(source.join(pin), folder.join(pin))?;
    }
    Ok(())
}
