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
