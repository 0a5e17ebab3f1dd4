//! Process control that the standard library lacks.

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

/// Whether the signal is neither ignored nor already handled, as a profiler's would be.
pub fn has_default_action(signal: i32) -> bool {
    // SAFETY: with no new action, this only fills in the structure, for which zeros are valid.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_DFL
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
