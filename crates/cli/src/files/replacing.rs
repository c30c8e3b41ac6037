//! Which files an output may replace. They are judged by their contents, never by their names.

use std::fs::File;
use std::io;

use clap::Args;
use quintet_traits::Error;
use quintet_traits::envelope::{Envelope, kind};

use super::OBJECT_LIMIT;

const KEYS: [&str; 4] = [kind::SECRET_KEY, kind::KEY_SHARE, kind::PUBLIC_KEY, kind::EVALUATION_KEY];

/// What a command writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Product {
    /// A schema or a plan, which people edit.
    Text,
    Upload,
    PartialResult,
    /// Totals or scores for the analyst, which the server can make again.
    Result,
    /// A holder's answer for a result, which the holder can make again.
    Release,
}

#[derive(Args, Clone, Copy)]
pub(crate) struct Replacing {
    /// Replace the file at --out, unless it is a key or one of this command's inputs
    #[arg(long)]
    force: bool,
}

impl Replacing {
    /// Refuses to put `product` in the place of `old`.
    pub(super) fn check(self, old: File, product: Product) -> io::Result<()> {
        let is_empty = old.metadata()?.len() == 0;
        let first =
            if is_empty { Err(Error::NotQuintet) } else { Envelope::read(old, OBJECT_LIMIT) };
        let state = match first.as_ref().map(|envelope| envelope.header().kind()) {
            Ok(kind) if KEYS.contains(&kind) => {
                return Err(io::Error::other(
                    "this file holds a key, and keys are never overwritten; choose another --out",
                ));
            }
            Ok("result" | "scores") if product == Product::Result => return Ok(()),
            Ok("release") if product == Product::Release => return Ok(()),
            Ok("release record") => {
                return Err(io::Error::other(
                    "this file records a release, and is never overwritten; choose another --out",
                ));
            }
            Ok("release") => "holds a release",
            Ok("result") => "holds a result",
            Ok("scores") => "holds scores",
            Ok("upload") => "holds an upload",
            Ok("partial result") => "holds a partial result",
            Ok(_) | Err(Error::NotQuintet) => "exists",
            Err(error) => return Err(unreadable(error)),
        };
        if self.force {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "this file {state}; choose another --out, or add --force to replace it"
        )))
    }
}

pub(super) fn unreadable(error: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!(
        "this file cannot be read ({error}) and might be a key; delete it yourself, or choose \
         another --out"
    ))
}
