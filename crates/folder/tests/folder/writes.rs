//! What a folder holds after each way that a write can end.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use quintet_folder::{Draft, FileSet, Readers};

fn draft(path: &Path, text: &str) -> Draft {
    let mut draft = Draft::new(path, Readers::Anyone).unwrap();
    draft.write_all(text.as_bytes()).unwrap();
    draft
}

fn set(folder: &Path) -> FileSet {
    let mut set = FileSet::new(folder).unwrap();
    for name in ["a", "b", "c"] {
        set.add(name, Readers::Owner).unwrap().write_all(name.as_bytes()).unwrap();
    }
    set
}

/// The text of every file, hidden ones too.
fn texts(folder: impl AsRef<Path>) -> Vec<String> {
    let read = |entry: io::Result<fs::DirEntry>| fs::read_to_string(entry?.path());
    let mut texts: Vec<_> = fs::read_dir(folder).unwrap().map(|it| read(it).unwrap()).collect();
    texts.sort();
    texts
}

fn only_spare(old: fs::File) -> io::Result<()> {
    if io::read_to_string(old)? == "spare" { Ok(()) } else { Err(io::Error::other("precious")) }
}

#[test]
fn what_is_dropped_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let unpublished = (draft(&folder.path().join("file"), "new"), set(&folder.path().join("x/y")));
    drop(unpublished);
    assert!(texts(&folder).is_empty());
}

#[test]
fn a_file_is_replaced_only_if_the_check_allows() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    draft(&path, "spare").publish_over(only_spare).unwrap();
    assert_eq!(draft(&path, "new").publish().unwrap_err().kind(), ErrorKind::AlreadyExists);
    draft(&path, "table").publish_over(only_spare).unwrap();
    assert_eq!(draft(&path, "new").publish_over(only_spare).unwrap_err().to_string(), "precious");
    assert_eq!(texts(&folder), ["table"]);
}

#[test]
fn a_file_that_takes_the_name_after_the_check_is_spared() {
    let folder = tempfile::tempdir().unwrap();
    let [path, other] = ["file", "other"].map(|name| folder.path().join(name));
    fs::write(&path, "spare").unwrap();
    fs::write(&other, "table").unwrap();
    let overtaken = |old| only_spare(old).and_then(|()| fs::rename(&other, &path));
    assert_eq!(draft(&path, "new").publish_over(overtaken).unwrap_err().to_string(), "precious");
    assert_eq!(fs::read_to_string(&path).unwrap(), "table");
    assert_eq!(texts(&folder), ["table"]);
}

#[test]
fn two_files_that_take_the_name_in_turn_are_both_spared() {
    let folder = tempfile::tempdir().unwrap();
    let [path, other] = ["file", "other"].map(|name| folder.path().join(name));
    fs::write(&path, "spare").unwrap();
    let mut rivals = ["first", "second"].into_iter();
    let overtaken = |old| {
        fs::write(&other, rivals.next().unwrap())?;
        fs::rename(&other, &path).and(only_spare(old))
    };
    let error = draft(&path, "new").publish_over(overtaken).unwrap_err();
    assert!(error.to_string().contains(".quintet-"), "{error}");
    assert_eq!(texts(&folder), ["first", "second"]);
}

#[test]
fn a_set_appears_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let deep = folder.path().join("x/y");
    set(&deep).publish().unwrap();
    assert_eq!(texts(&deep), ["a", "b", "c"]);

    let folder = tempfile::tempdir().unwrap();
    let late = set(folder.path());
    fs::write(folder.path().join("c"), "another's").unwrap();
    assert_eq!(late.publish().unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(texts(&folder), ["another's"]);
}

#[cfg(unix)]
#[test]
fn a_replacement_keeps_the_permissions_and_spares_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [path, link] = ["file", "link"].map(|name| folder.path().join(name));
    fs::write(&path, "spare").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&path, &link).unwrap();
    assert!(draft(&link, "new").publish_over(only_spare).is_err() && link.is_symlink());
    draft(&path, "new").publish_over(only_spare).unwrap();
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}
