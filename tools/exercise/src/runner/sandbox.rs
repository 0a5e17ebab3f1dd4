//! The limits under which an answer runs. A system call that is not listed here raises SIGSYS.

use crate::protocol::{MEMORY_LIMIT, TOTAL_SECONDS};
use seccompiler::SeccompCmpArgLen::Dword;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule, TargetArch,
};
use std::io;

pub const TO_JUDGE: i32 = 200;
/// In an unused argument, it tells the runner's own exit from an answer's.
const RUNNERS_EXIT: u64 = 0x0e0d_0e0d;

fn filter() -> Result<BpfProgram, BackendError> {
    let only_if = |argument: u8, test, value: u64| {
        Ok::<_, BackendError>(vec![SeccompRule::new(vec![SeccompCondition::new(
            argument, Dword, test, value,
        )?])?])
    };
    let memory = [libc::SYS_brk, libc::SYS_munmap, libc::SYS_mremap];
    let harmless = [libc::SYS_rt_sigreturn, libc::SYS_clock_gettime, libc::SYS_getrandom, libc::SYS_getpid];
    let anonymous = libc::MAP_ANONYMOUS as u64;
    let rules = memory.into_iter().chain(harmless).map(|call| (call, Vec::new())).chain([
        (libc::SYS_mmap, only_if(3, MaskedEq(anonymous), anonymous)?),
        (libc::SYS_write, only_if(0, Eq, TO_JUDGE as u64)?),
        (libc::SYS_exit_group, only_if(1, Eq, RUNNERS_EXIT)?),
    ]);
    SeccompFilter::new(rules.collect(), SeccompAction::Trap, SeccompAction::Allow, TargetArch::x86_64)?
        .try_into()
}

pub fn enter(limits_time: bool) -> io::Result<()> {
    // The runner's timer reports first. This limit is for an answer that has broken the timer.
    let time = limits_time.then_some((libc::RLIMIT_CPU, TOTAL_SECONDS + 2));
    let others = [(libc::RLIMIT_CORE, 0), (libc::RLIMIT_AS, MEMORY_LIMIT), (libc::RLIMIT_STACK, 8 << 20)];
    for (resource, most) in others.into_iter().chain(time) {
        // SAFETY: the limit is a live structure. The call fails only if a lower limit holds already.
        unsafe { libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most }) };
    }
    seccompiler::apply_filter(&filter().map_err(io::Error::other)?).map_err(|error| {
        io::Error::other(format!("this system has no seccomp, which grading needs ({error})"))
    })
}

pub fn leave() -> ! {
    loop {
        // SAFETY: this only ends the process.
        unsafe { libc::syscall(libc::SYS_exit_group, 0, RUNNERS_EXIT) };
    }
}
