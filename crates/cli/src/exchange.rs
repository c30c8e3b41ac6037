//! Taking turns in a shared folder.

use quintet_folder::Folder;

use crate::failure::Result;
use crate::terminal::note;

/// Runs `turn` once or, with `wait`, again whenever the folder changes, for as long as it awaits files.
pub(crate) fn take_turns<T>(
    folder: &Folder,
    wait: bool,
    mut turn: impl FnMut() -> Result<T>,
) -> Result<T> {
    if !wait {
        return turn();
    }
    let mut said = String::new();
    loop {
        let stamp = folder.stamp()?;
        match turn() {
            Err(failure) if failure.awaits_files() && failure.message() != said => {
                said = failure.message().into();
                note(&said);
            }
            Err(failure) if failure.awaits_files() => {}
            outcome => return outcome,
        }
        folder.await_change(&stamp, || false)?;
    }
}
