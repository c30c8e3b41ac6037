//! Names of parties and rounds, and the files' names that follow from them.

use std::collections::HashSet;

use super::error::{Error, Result};

/// The round in which parties join.
pub const FIRST_ROUND: &str = "join";

pub(super) const MOST_PARTIES: usize = 1024;
pub(super) const NAME_BYTES: usize = 64;
const EXTENSION: &str = "quintet";

/// Refuses names that people could not tell apart, or list with commas, or print safely.
pub(super) fn check_parties(names: &[String]) -> Result<()> {
    if !(1..=MOST_PARTIES).contains(&names.len()) {
        return Err(Error::Invalid(format!("there must be from 1 to {MOST_PARTIES} parties")));
    }
    let mut seen = HashSet::new();
    for name in names {
        let is_plain = !name.chars().any(|it| it == ',' || is_hidden(it)) && name.trim() == name;
        if !is_plain || !(1..=NAME_BYTES).contains(&name.len()) {
            return Err(Error::Invalid(format!(
                "{name:?} cannot name a party: use 1 to {NAME_BYTES} bytes, with no comma, \
                 control character or space at either end"
            )));
        }
        if !seen.insert(name.to_lowercase()) {
            return Err(Error::Invalid(format!("two parties are called {name:?}")));
        }
    }
    Ok(())
}

/// Controls, and the marks that have no width or reorder the text around them.
fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

pub(super) fn is_label(label: &str) -> bool {
    (1..=NAME_BYTES).contains(&label.len())
        && label.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

/// For a purpose, a round or a record.
pub(super) fn check_label(label: &str) -> Result<()> {
    match is_label(label) {
        true => Ok(()),
        false => Err(Error::Invalid(format!(
            "{label:?} is not 1 to {NAME_BYTES} small letters, digits and hyphens"
        ))),
    }
}

pub(super) fn terms_file() -> String {
    format!("terms.{EXTENSION}")
}

/// The number tells parties apart. What is left of the name is only for people.
pub(super) fn message_file(round: &str, sender: usize, name: &str) -> String {
    let words = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let hint: String = words.flat_map(|word| ["-", word]).collect();
    format!("{round}.{}{}.{EXTENSION}", sender + 1, hint.to_ascii_lowercase())
}

/// The round and the sender, if `file` is the name of a message.
pub(super) fn parse_message_file<'a>(file: &'a str, names: &[String]) -> Option<(&'a str, usize)> {
    let (round, rest) = file.split_once('.')?;
    let sender = rest.split(['-', '.']).next()?.parse::<usize>().ok()?.checked_sub(1)?;
    let is_exact = is_label(round) && message_file(round, sender, names.get(sender)?) == file;
    is_exact.then_some((round, sender))
}

pub(super) fn is_first_message(file: &str) -> bool {
    let (round, extension) = (file.split('.').next(), file.rsplit('.').next());
    (round, extension) == (Some(FIRST_ROUND), Some(EXTENSION))
}
