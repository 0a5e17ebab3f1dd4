//! Watching signals. One that was ignored when the program started, as under `nohup`, stays ignored.

use crate::abi::system;
use crate::core::threads::{self, Stack};
use libc::{
    SIGALRM, SIGHUP, SIGINT, SIGIO, SIGPROF, SIGPWR, SIGQUIT, SIGSTKFLT, SIGTERM, SIGUSR1, SIGUSR2,
    SIGVTALRM, SIGXCPU,
};
use signal_hook::iterator::Signals;
use std::io;

pub use system::die_of;

/// The signals that come from outside, can be caught, and otherwise end the program.
pub fn fatal() -> impl Iterator<Item = i32> {
    let asked_to_end = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
    let others = [SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU, SIGIO, SIGPWR, SIGSTKFLT];
    asked_to_end.into_iter().chain(others).chain(libc::SIGRTMIN()..=libc::SIGRTMAX())
}

/// The signals of a crash. Only a handler on the thread that crashed can act on one.
pub const FAULTS: [i32; 7] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGTRAP, libc::SIGSYS, libc::SIGABRT];

/// Calls `react`, on a thread of its own, in place of each signal's usual effect. After a fatal
/// signal it should tidy up and call [`die_of`].
pub fn watch(
    signals: impl IntoIterator<Item = i32>,
    react: impl FnMut(i32) + Send + 'static,
) -> io::Result<()> {
    let mut caught = Signals::new(signals.into_iter().filter(|&signal| system::has_default_action(signal)))?;
    threads::start(Stack::Usual, move || caught.forever().for_each(react)).map(drop)
}
