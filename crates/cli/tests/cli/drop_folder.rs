//! A folder that can be written but not listed.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::harness::Folder;
use crate::outputs::WRITERS;

const NOBODY: u32 = 65_534;

#[test]
fn every_command_writes_into_a_drop_folder() {
    let folder = Folder::with_uploads();
    let set_mode = |path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    // Another user may be unable to reach the folder that the program was built in.
    let (built, program) = (env!("CARGO_BIN_EXE_quintet"), folder.path("quintet"));
    assert!(Command::new("cp").arg(built).arg(&program).status().unwrap().success());
    folder.contents().into_iter().for_each(|(path, _)| set_mode(path, 0o755));
    fs::create_dir(folder.path("drop")).unwrap();
    set_mode(folder.path("drop"), 0o333);

    let ignores_modes = fs::read_dir(folder.path("drop")).is_ok();
    let run = |arguments: &str| {
        let mut command = Command::new(&program);
        if ignores_modes {
            command.uid(NOBODY).gid(NOBODY);
        }
        command.args(arguments.split(' ')).current_dir(folder.path("")).output()
    };
    if let Err(error) = run("--version") {
        return eprintln!("skipped: cannot run as a user whom permissions bind: {error}");
    }
    let files = WRITERS.iter().enumerate().map(|(name, it)| format!("{it} --out drop/{name}"));
    let keys = ["drop", "drop/new"].map(|out| format!("keygen --schema schema.toml --out {out}"));
    for arguments in files.chain(keys).chain([format!("{} --out drop/2", WRITERS[2])]) {
        let output = run(&arguments).unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    set_mode(folder.path("drop"), 0o755);
    assert_eq!(fs::read_dir(folder.path("drop")).unwrap().count(), 8);
    for name in ["0", "1", "2", "3", "secret.key", "new/evaluation.key"] {
        folder.ok(&format!("inspect drop/{name}"));
    }
}
