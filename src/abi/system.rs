//! Process control that the standard library lacks.

pub mod calendar;
pub mod terminal;

use std::os::unix::process::CommandExt;
use std::process::Command;

/// Starts the program in a process group of its own, and has the kernel kill it if the thread
/// that started it ends first.
pub fn isolate(command: &mut Command) -> &mut Command {
    // SAFETY: `prctl` is safe to call between fork and exec.
    unsafe {
        command.process_group(0).pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        })
    }
}

/// Kills an isolated child, and all that it started in its group.
pub fn kill_group(child: u32) {
    // SAFETY: sending a signal touches no memory.
    unsafe { libc::killpg(child as libc::pid_t, libc::SIGKILL) };
}

fn action_of(signal: i32) -> libc::sigaction {
    // SAFETY: with no new action, this only fills in the structure, for which zeros are valid.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current);
        current
    }
}

/// Whether the signal is neither ignored nor already handled, as a profiler's would be.
pub fn has_default_action(signal: i32) -> bool {
    action_of(signal).sa_sigaction == libc::SIG_DFL
}

/// Installs a handler, which may raise its signal again, and runs even if the stack has overflowed.
///
/// # Safety
/// It makes only calls that are allowed in a signal handler.
unsafe fn handle(signal: i32, handler: extern "C" fn(i32)) {
    // SAFETY: the caller's promise; zeros are an empty mask.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = handler as libc::sighandler_t;
        action.sa_flags = libc::SA_NODEFER | libc::SA_ONSTACK | libc::SA_RESTART;
        libc::sigaction(signal, &action, std::ptr::null_mut());
    }
}

/// Has a write beyond `ulimit -f` fail like any other, rather than end the program. The signal is
/// handled and not ignored, because the programs that we start would inherit that.
pub fn survive_file_size_limit() {
    extern "C" fn do_nothing(_: i32) {}
    if has_default_action(libc::SIGXFSZ) {
        // SAFETY: the handler makes no calls.
        unsafe { handle(libc::SIGXFSZ, do_nothing) };
    }
}

/// Ends the program as this fatal signal would have, so that its parent sees the cause.
pub fn die_of(signal: i32) -> ! {
    // SAFETY: none of these calls touches our memory, and all are allowed in a signal handler.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
        // The first process of a container is immune to its own signals.
        libc::_exit(128 + signal)
    }
}

/// Stops this process, or its whole job, as Ctrl-Z would; returns once it is continued.
pub fn suspend(whole_job: bool) {
    // SAFETY: the handler is set aside only for the stop, and put back as it was.
    unsafe {
        let (default, mut handler): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
        libc::sigaction(libc::SIGTSTP, &default, &mut handler);
        libc::kill(if whole_job { 0 } else { libc::getpid() }, libc::SIGTSTP);
        libc::sigaction(libc::SIGTSTP, &handler, std::ptr::null_mut());
    }
}

/// Has all threads allocate from one heap. glibc otherwise reserves 64 MiB of address space for
/// each, which a memory cap counts.
pub fn share_one_heap() {
    #[cfg(target_env = "gnu")]
    // SAFETY: this only changes a setting.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
