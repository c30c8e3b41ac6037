//! Progress bars, which show only on a terminal, and timings.

use std::fmt::Display;
use std::io::Read;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use quintet_stats::Progress;

use super::note;

const REDRAW: Duration = Duration::from_millis(100);

/// One timed piece of work. Its bar is wiped from the screen when it ends or fails.
pub(crate) struct Step {
    bar: ProgressBar,
    started: Instant,
}

impl Step {
    /// Starts a bar if the `length` of the work is known, and a spinner if not.
    pub(crate) fn start(action: &'static str, length: Option<u64>) -> Self {
        let (bar, template) = match length {
            Some(length) => (ProgressBar::new(length), "{msg} [{wide_bar}] {percent:>3}% {eta:>3}"),
            None => (ProgressBar::no_length(), "{msg} {spinner} {elapsed}"),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = bar.with_style(style.progress_chars("=> ")).with_message(action);
        bar.enable_steady_tick(REDRAW);
        Self { bar: bar.with_finish(ProgressFinish::AndClear), started: Instant::now() }
    }

    /// Moves the bar by the bytes that are read.
    pub(crate) fn reading<R: Read>(&self, reader: R) -> impl Read + use<R> {
        self.bar.wrap_read(reader)
    }

    /// Starts the bar again for the work that follows the last byte.
    pub(crate) fn follow(&self, progress: Progress) {
        if let Progress::Totals { done, of } = progress {
            self.bar.set_message("Finishing the totals");
            self.advance(done, of);
        }
    }

    pub(crate) fn advance(&self, done: u64, total: u64) {
        self.bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
    }

    pub(crate) fn finish(self, done: impl Display) {
        self.bar.finish_and_clear();
        note(format_args!("{done} in {:.2} s", self.started.elapsed().as_secs_f64()));
    }
}
