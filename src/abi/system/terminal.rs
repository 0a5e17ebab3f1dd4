//! The terminal on standard input: whether it is ours, and putting it right as the program dies.

use super::{action_of, die_of, handle};
use std::sync::atomic::{AtomicPtr, Ordering};
use std::{io, ptr};

/// How often to check for a loss that the kernel does not announce.
const CHECK_EVERY_MS: i32 = 1000;

/// Returns once this job has the terminal; in the background, the kernel stops it until then.
/// Fails if the terminal has gone, or no shell is left to hand it over.
pub fn wait_for_foreground() -> io::Result<()> {
    // SAFETY: it touches no memory. It changes nothing either, but is subject to job control.
    while unsafe { libc::tcdrain(libc::STDIN_FILENO) } != 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(())
}

/// Returns once the terminal is lost for good. It reads nothing.
pub fn wait_for_loss() {
    // A hang-up is reported without being asked for.
    let mut input = libc::pollfd { fd: libc::STDIN_FILENO, events: 0, revents: 0 };
    // SAFETY: there is one entry, as the count says.
    while unsafe { libc::poll(&mut input, 1, CHECK_EVERY_MS) } <= 0 && wait_for_foreground().is_ok() {}
}

struct Restoration {
    modes: libc::termios,
    text: Vec<u8>,
}

/// Never freed, because a handler on another thread may be reading it.
static RESTORATION: AtomicPtr<Restoration> = AtomicPtr::new(ptr::null_mut());

/// While this lives, a signal that ends the program first restores the terminal. The handler does
/// that itself, so it works after a fault, and whatever the other threads are doing.
pub struct Rescue {
    replaced: Vec<(i32, libc::sigaction)>,
}

impl Rescue {
    /// The present modes are the ones to go back to, after writing `text`. An ignored signal stays so.
    pub fn arm(signals: impl Iterator<Item = i32>, text: Vec<u8>) -> io::Result<Self> {
        // SAFETY: the structure holds only numbers.
        let mut modes: libc::termios = unsafe { std::mem::zeroed() };
        // SAFETY: it only fills in the structure.
        if unsafe { libc::tcgetattr(libc::STDIN_FILENO, &mut modes) } != 0 {
            return Err(io::Error::last_os_error());
        }
        RESTORATION.store(Box::into_raw(Box::new(Restoration { modes, text })), Ordering::Release);
        let replaced: Vec<(i32, libc::sigaction)> = signals
            .map(|signal| (signal, action_of(signal)))
            .filter(|(_, action)| action.sa_sigaction != libc::SIG_IGN)
            .collect();
        // SAFETY: the handler makes only calls that are allowed in one.
        replaced.iter().for_each(|&(signal, _)| unsafe { handle(signal, restore_and_die) });
        Ok(Self { replaced })
    }
}

impl Drop for Rescue {
    fn drop(&mut self) {
        for (signal, action) in &self.replaced {
            // SAFETY: this is the action that the signal had before.
            unsafe { libc::sigaction(*signal, action, ptr::null_mut()) };
        }
    }
}

extern "C" fn restore_and_die(signal: i32) {
    // SAFETY: the pointer was set before this handler was, and each call is allowed in a handler.
    unsafe {
        let Restoration { modes, text } = &*RESTORATION.load(Ordering::Acquire);
        // In the background, touching the terminal would otherwise stop the job again.
        libc::signal(libc::SIGTTOU, libc::SIG_IGN);
        libc::write(libc::STDOUT_FILENO, text.as_ptr().cast(), text.len());
        // If another job has the terminal, the modes are its own by now.
        let foreground: libc::pid_t = libc::tcgetpgrp(libc::STDIN_FILENO);
        if foreground < 0 || foreground == libc::getpgrp() {
            libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, modes);
        }
    }
    die_of(signal)
}
