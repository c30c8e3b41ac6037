//! Builds the peers in `peers/`, from pinned registry packages, under the target directory.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::peer::Peer;

/// A peer's program. The text names its folder in `peers/`.
#[derive(Clone, Copy)]
pub(super) enum Program {
    /// A folder with a `requirements.txt`, and a script in it. A `.python-version` there names
    /// the only Python that will do.
    Python(&'static str, &'static str),
    /// A Go module.
    Go(&'static str),
    /// A Cargo package named `FOLDER-peer`, outside the workspace.
    Rust(&'static str),
}

impl Program {
    /// Sets the program up if it is missing or out of date, and starts it.
    pub(super) fn start(self, name: &'static str, scratch: &Path) -> Result<Peer> {
        let command = match self {
            Self::Python(folder, script) => python(folder, script, scratch),
            Self::Go(folder) => go(folder, scratch),
            Self::Rust(folder) => {
                rust(Command::new(env!("CARGO")), folder, "the pinned crates", scratch)
            }
        };
        Peer::start(name, &mut command.with_context(|| format!("cannot set up {name}"))?)
    }
}

pub(super) fn source(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("peers").join(folder)
}

/// The interpreter of an environment that has the packages which `folder` pins.
fn environment(folder: &str, scratch: &Path) -> Result<PathBuf> {
    let (requirements, venv) = (source(folder).join("requirements.txt"), scratch.join(folder));
    let python = venv.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let installed = venv.join("requirements.txt");
    if !python.exists() || fs::read(&installed).ok() != Some(fs::read(&requirements)?) {
        eprintln!("installing {} into {}", requirements.display(), venv.display());
        let version = fs::read_to_string(source(folder).join(".python-version"));
        let (interpreter, needs) = match version.as_deref().map(str::trim) {
            Ok(version) => (format!("python{version}"), version),
            Err(_) => ("python3".to_owned(), "3.11 or later"),
        };
        // Pyenv looks for that file in the working directory.
        let mut create = Command::new(interpreter);
        create.current_dir(source(folder)).args(["-m", "venv", "--clear"]).arg(&venv);
        execute(&mut create, &format!("Python {needs}, with its venv module"))?;
        execute(
            Command::new(&python).args(["-m", "pip", "install", "-qr"]).arg(&requirements),
            "the pinned Python packages",
        )?;
        fs::copy(&requirements, installed)?;
    }
    Ok(python)
}

/// Builds this checkout's Python package as a user would, into the environment of `folder`.
pub(super) fn own_package(folder: &str, scratch: &Path) -> Result<()> {
    let mut install = Command::new(environment(folder, scratch)?);
    install.args(["-m", "pip", "install", "-q", "--no-deps", "--force-reinstall"]);
    install.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    execute(&mut install, "maturin, to build the Python package")
}

fn python(folder: &str, script: &str, scratch: &Path) -> Result<Command> {
    let mut command = Command::new(environment(folder, scratch)?);
    // Without these, NumPy's and OpenMP's idle pools spin beside the side that is being timed.
    command.env("OPENBLAS_NUM_THREADS", "1").env("OMP_NUM_THREADS", "1");
    command.arg("-B").arg(source(folder).join(script));
    Ok(command)
}

fn go(folder: &str, scratch: &Path) -> Result<Command> {
    let binary = scratch.join(format!("{folder}{EXE_SUFFIX}"));
    let mut build = Command::new("go");
    build.current_dir(source(folder)).args(["build", "-buildvcs=false", "-o"]).arg(&binary);
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        build.env("GOAMD64", "v3");
    }
    execute(&mut build, "Go 1.24 or later, and the pinned modules")?;
    Ok(Command::new(binary))
}

/// Builds a Cargo package with `build`, a command that starts Cargo.
pub(super) fn rust(
    mut build: Command,
    folder: &str,
    needs: &str,
    scratch: &Path,
) -> Result<Command> {
    let target = scratch.join(folder);
    let binary = target.join(format!("release/{folder}-peer{EXE_SUFFIX}"));
    build.args(["build", "--release", "--locked", "--manifest-path"]);
    build.arg(source(folder).join("Cargo.toml")).arg("--target-dir").arg(target);
    build.args(binary.exists().then_some("--quiet")).env("RUSTFLAGS", "-C target-cpu=native");
    execute(&mut build, needs)?;
    Ok(Command::new(binary))
}

pub(super) fn execute(command: &mut Command, needs: &str) -> Result<()> {
    let program = command.get_program().to_string_lossy().into_owned();
    // Standard output is kept for the CSV.
    let status = command.stdout(std::io::stderr()).status();
    let status =
        status.with_context(|| format!("it needs {needs}, but `{program}` did not start"))?;
    ensure!(status.success(), "it needs {needs}, but `{program}` failed ({status})");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_tool_is_named() {
        let error = execute(&mut Command::new("quintet-absent-tool"), "Go").unwrap_err();
        assert_eq!(error.to_string(), "it needs Go, but `quintet-absent-tool` did not start");
    }
}
