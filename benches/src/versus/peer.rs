//! A long-lived child process that answers each line of JSON with another.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// It times its work itself, so start-up and pipes cost it nothing.
pub(super) struct Peer {
    name: &'static str,
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Peer {
    pub(super) fn start(name: &'static str, command: &mut Command) -> Result<Self> {
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.with_context(|| format!("cannot start {name}"))?;
        let replies = BufReader::new(child.stdout.take().context("no pipe from the peer")?);
        Ok(Self { name, child, replies })
    }

    pub(super) fn name(&self) -> &'static str {
        self.name
    }

    pub(super) fn ask<Reply: DeserializeOwned>(&mut self, request: &Value) -> Result<Reply> {
        self.exchange(request).with_context(|| format!("{} gave no answer", self.name))
    }

    fn exchange<Reply: DeserializeOwned>(&mut self, request: &Value) -> Result<Reply> {
        let requests = self.child.stdin.as_mut().context("no pipe to the peer")?;
        requests.write_all(format!("{request}\n").as_bytes())?;
        let mut line = String::new();
        ensure!(self.replies.read_line(&mut line)? > 0, "it stopped; its own message is above");
        Ok(serde_json::from_str(&line)?)
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes the peer's input, which ends it. A failure was reported by `ask`.
        let _ = self.child.wait();
    }
}
