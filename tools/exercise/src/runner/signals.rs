//! Turns a crash, a refused system call or a call that lasts too long into a report.

use super::state::state;
use super::terminal::{self, report};
use crate::protocol::{ENDLESS, Stop, TICK_MILLISECONDS, TOO_SLOW, TOTAL_SECONDS};
use libc::{REG_RAX, REG_RDI, REG_RDX, REG_RIP, REG_RSI, REG_RSP, c_void};
use std::{io, mem, ptr};

const HANDLER_STACK: usize = 1 << 18;
const FAULTS: [i32; 5] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGTRAP];

/// Does the work of the system calls that have a stand-in. Returns whether this was one.
unsafe fn imitate_system_call(registers: &mut [i64]) -> bool {
    let [first, second, third] = [REG_RDI, REG_RSI, REG_RDX].map(|index| registers[index as usize] as usize);
    // SAFETY: the addresses are the answer's, and a bad one is reported as its crash.
    registers[REG_RAX as usize] = unsafe {
        match registers[REG_RAX as usize] {
            libc::SYS_read => terminal::read(first, second as *mut u8, third) as i64,
            libc::SYS_write => terminal::write(first, second as *mut u8, third) as i64,
            libc::SYS_time => terminal::time(first as *mut u64) as i64,
            _ => return false,
        }
    };
    true
}

/// The reason to stop, if the time is up.
fn tick() -> Option<i32> {
    state().ticks += 1;
    state().ticks_in_call += 1;
    if state().ticks_in_call > state().patience {
        return Some(ENDLESS);
    }
    (state().ticks * TICK_MILLISECONDS > TOTAL_SECONDS * 1000).then_some(TOO_SLOW)
}

unsafe extern "C" fn on_signal(mut signal: i32, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes both structures. If rsp is bad, reading through it is reported in turn.
    unsafe {
        let registers: &mut [i64] = &mut (*context.cast::<libc::ucontext_t>()).uc_mcontext.gregs;
        let (rip, rsp) = (registers[REG_RIP as usize] as u64, registers[REG_RSP as usize] as *const i64);
        let (mut address, mut stack_top) = ((*info).si_addr() as u64, 0);
        match signal {
            libc::SIGPROF => match tick() {
                Some(reason) => signal = reason,
                None => return,
            },
            libc::SIGSYS if imitate_system_call(registers) => return,
            libc::SIGSYS => address = registers[REG_RAX as usize] as u64,
            libc::SIGTRAP if state().returns.contains(&(rip - 1)) => {
                let target: i64 = rsp.read_unaligned();
                (state().last_return, state().returned_to) = (rip - 1, target as u64);
                registers[REG_RIP as usize] = target;
                registers[REG_RSP as usize] += 8;
                // The kernel would refuse to resume at an address that cannot exist.
                if target as u64 >> 47 == 0 {
                    return;
                }
                (signal, address) = (libc::SIGSEGV, target as u64);
            }
            libc::SIGTRAP => stack_top = rsp.read_unaligned() as u64,
            _ => {}
        }
        let has_returned: bool = registers[REG_RIP as usize] as u64 == state().returned_to;
        let last_return: u64 = if has_returned { state().last_return } else { 0 };
        let registers: Vec<u64> = registers.iter().map(|&value| value as u64).collect();
        report(Stop { signal: signal as u64, address, registers, last_return, stack_top, ..Stop::default() })
    }
}

pub fn catch(with_timer: bool) -> io::Result<()> {
    let succeeded = |result: i32| if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) };
    // The answer's own stack may be the trouble.
    let room: &mut [u8] = vec![0; HANDLER_STACK].leak();
    let stack = libc::stack_t { ss_sp: room.as_mut_ptr().cast(), ss_flags: 0, ss_size: room.len() };
    // SAFETY: each structure is live and filled in, and the handler has the form that SA_SIGINFO asks for.
    unsafe {
        succeeded(libc::sigaltstack(&stack, ptr::null_mut()))?;
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_signal as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_RESTART;
        libc::sigaddset(&mut action.sa_mask, libc::SIGPROF);
        for signal in FAULTS.into_iter().chain([libc::SIGSYS, libc::SIGPROF]) {
            succeeded(libc::sigaction(signal, &action, ptr::null_mut()))?;
        }
        if with_timer {
            let tick = libc::timeval { tv_sec: 0, tv_usec: TICK_MILLISECONDS as i64 * 1000 };
            let timer = libc::itimerval { it_interval: tick, it_value: tick };
            succeeded(libc::syscall(libc::SYS_setitimer, libc::ITIMER_PROF, &timer, 0) as i32)?;
        }
    }
    Ok(())
}
