//! Making a request to stop wait for a step that must not be cut in two.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

static HOLDS: Mutex<usize> = Mutex::new(0);
static RELEASED: Condvar = Condvar::new();

/// While one exists, the signals that [`defer_signals`] took over wait.
#[derive(Debug)]
pub(crate) struct Hold(());

impl Hold {
    pub(crate) fn new() -> Self {
        *holds() += 1;
        Self(())
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        *holds() -= 1;
        RELEASED.notify_all();
    }
}

fn holds() -> MutexGuard<'static, usize> {
    HOLDS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has SIGINT, SIGTERM, SIGHUP and SIGQUIT wait while files take their names, and while a file for
/// its [owner](crate::Readers::Owner) alone has a hidden one. Then they do what they would have done.
///
/// Call it first in `main`, since it covers only this thread and those started later. It has no
/// effect outside Unix, or where the thread that receives the signals cannot be started.
pub fn defer_signals() {
    #[cfg(unix)]
    unix::start();
}

#[cfg(unix)]
mod unix {
    use std::thread;

    use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use nix::sys::signal::{SigSet, SigmaskHow, raise};

    use super::{RELEASED, holds};

    const STACK_BYTES: usize = 1 << 16;

    pub(super) fn start() {
        let stops = SigSet::from_iter([SIGINT, SIGTERM, SIGHUP, SIGQUIT]);
        let Ok(before) = stops.thread_swap_mask(SigmaskHow::SIG_BLOCK) else { return };
        if thread::Builder::new().stack_size(STACK_BYTES).spawn(move || relay(stops)).is_err() {
            let _ = before.thread_set_mask();
        }
    }

    /// No handler is installed, so a signal that is ignored, as under `nohup`, stays ignored.
    fn relay(stops: SigSet) -> nix::Result<()> {
        loop {
            let signal = stops.wait()?;
            let _no_new_hold = RELEASED.wait_while(holds(), |count| *count > 0);
            let alone = SigSet::from(signal);
            alone.thread_unblock()?;
            raise(signal)?;
            alone.thread_block()?;
        }
    }
}
