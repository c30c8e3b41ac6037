//! Runs another crate's decoder on a thread of its own.
//!
//! That lets a decoder borrow from its own file, and turns its panics on a damaged one into errors.

use std::mem;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use crate::{Batch, Error, Result};

/// The name of the threads that decode workbooks, Parquet and Arrow. A panic on one comes back as
/// [`Error::Unreadable`], so a program's panic hook need not print it.
pub const DECODER_THREAD: &str = "quintet-table decoder";

const BATCH_CELLS: usize = 1 << 15;
/// The first batch must hold enough rows to find the header in.
const FIRST_ROWS: usize = 256;

pub(crate) struct Decoder {
    format: &'static str,
    batches: Receiver<Batch>,
    thread: Option<JoinHandle<Result<()>>>,
}

/// Where a decoder puts its rows.
pub(super) struct Outlet {
    pub(super) batch: Batch,
    sender: SyncSender<Batch>,
    last_line: u64,
    least_rows: usize,
}

impl Decoder {
    pub(super) fn start(
        format: &'static str,
        decode: impl FnOnce(&mut Outlet) -> Result<()> + Send + 'static,
    ) -> Result<Self> {
        let (sender, batches) = sync_channel(2);
        let thread = spawn(move || {
            let mut outlet =
                Outlet { batch: Batch::default(), sender, last_line: 0, least_rows: FIRST_ROWS };
            decode(&mut outlet)?;
            outlet.send();
            Ok(())
        })?;
        Ok(Self { format, batches, thread: Some(thread) })
    }

    pub(crate) fn next(&mut self) -> Result<Option<Batch>> {
        match self.batches.recv() {
            Ok(batch) => Ok(Some(batch)),
            Err(_) => self.thread.take().map_or(Ok(()), |it| join(self.format, it)).map(|()| None),
        }
    }
}

impl Outlet {
    pub(super) fn end_row(&mut self, line: u64) {
        if self.batch.end_row(line, line > self.last_line + 1) {
            self.last_line = line;
        }
    }

    /// Passes on a full batch. Says whether more rows are wanted.
    pub(super) fn pass_on(&mut self) -> bool {
        let size = self.batch.entries.len().max(self.batch.len()).max(self.batch.text.len() / 32);
        let has_rows = self.batch.len() >= self.least_rows || size >= 32 * BATCH_CELLS;
        size < BATCH_CELLS || !has_rows || self.send()
    }

    fn send(&mut self) -> bool {
        self.least_rows = 1;
        self.sender.send(mem::take(&mut self.batch)).is_ok()
    }
}

pub(super) fn spawn<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<JoinHandle<Result<T>>> {
    Ok(thread::Builder::new().name(DECODER_THREAD.into()).spawn(work)?)
}

pub(super) fn join<T>(format: &'static str, thread: JoinHandle<Result<T>>) -> Result<T> {
    thread.join().unwrap_or_else(|_| Err(Error::unreadable(format, "the file is damaged")))
}
