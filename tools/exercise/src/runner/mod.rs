//! The process in which an answer runs. It makes the calls that it is given, and tells what happened.

mod sandbox;
mod signals;
mod stand_ins;
mod state;
mod terminal;

use crate::abi_checker;
use crate::char_board::Variation;
use crate::image::{self, Segment, WRITABLE};
use crate::protocol::{Call, FIRST_SLOT, Plan, Reply, SLOT_SIZE, SLOT_SPACING, SLOTS};
use crate::wire::Wire;
use state::state;
use std::convert::Infallible;
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{fs, io, mem, ptr};

pub use stand_ins::{INSTRUCTIONS, SET_UP};

fn read<T: Wire>(path: &str) -> io::Result<T> {
    T::get(&mut &fs::read(path)?[..])
}

/// gdb stops here, to set its breakpoint in code that was not there before.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn answer_is_loaded() {
    black_box(());
}

fn prepare(plan_file: &str, calls_file: &str) -> io::Result<(Plan, Vec<Call>)> {
    let (mut plan, calls): (Plan, Vec<Call>) = (read(plan_file)?, read(calls_file)?);
    let [columns, rows, connect] = [0, 1, 2].map(|n| plan.shape[n] as usize);
    state::begin(&plan, Variation { columns, rows, connect })?;
    terminal::take_over_streams();

    let mut image = mem::take(&mut plan.image);
    image.segments.extend((0..SLOTS).map(|slot| Segment {
        address: FIRST_SLOT + slot * SLOT_SPACING,
        size: SLOT_SIZE,
        protection: WRITABLE,
        bytes: Vec::new(),
    }));
    image.load(|name| stand_ins::named(name).or(terminal::named(name)).or_else(|| image::in_libc(name)))?;
    answer_is_loaded();
    signals::catch(!plan.debugged)?;
    match sandbox::enter(!plan.debugged) {
        Err(error) if plan.needs_sandbox => Err(error),
        _ => Ok((plan, calls)),
    }
}

fn fill_buffers(call: &Call) {
    for buffer in &call.buffers {
        // SAFETY: the judge placed each buffer within a slot.
        unsafe {
            ptr::copy_nonoverlapping(buffer.bytes.as_ptr(), buffer.address as *mut u8, buffer.bytes.len())
        };
    }
}

fn make(call: Call, entry: u64) -> Reply {
    fill_buffers(&call);
    if call.seed != 0 {
        // SAFETY: any seed will do.
        unsafe { libc::srand(call.seed as u32) };
    }
    let registers: Vec<u64> = call.registers.clone();
    state().start(call);
    // SAFETY: nothing can be promised of an answer, which is why it has this process to itself.
    let returned = unsafe { abi_checker::call(entry as usize, &registers) };
    let unread: Vec<u8> = terminal::rest_of_input();
    match returned {
        Ok(returned) => Reply { rax: returned.rax, unread, ..state().reply() },
        Err(rule) => Reply { broken_rule: Some(rule), ..state().reply() },
    }
}

type Procedure = unsafe extern "C" fn(u64, u64, u64, u64, u64, u64);

extern "C" fn do_nothing(_: u64, _: u64, _: u64, _: u64, _: u64, _: u64) {}

/// The least time that all the calls take, in several rounds.
fn best_round(procedure: Procedure, calls: &[Call]) -> Duration {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    while began.elapsed() < Duration::from_millis(15) {
        let round = Instant::now();
        for call in calls {
            fill_buffers(call);
            state().ticks_in_call = 0;
            let at = |n: usize| call.registers.get(n).copied().unwrap_or(0);
            // SAFETY: as in `make`; and it has kept to the ABI on these very calls.
            unsafe { black_box(procedure)(at(0), at(1), at(2), at(3), at(4), at(5)) };
        }
        best = best.min(round.elapsed());
    }
    best
}

fn picoseconds_per_call(entry: u64, calls: &[Call]) -> u64 {
    // SAFETY: the entry is a procedure's, which ignores the registers that it has no use for.
    let procedure = unsafe { mem::transmute::<u64, Procedure>(entry) };
    state().output_is_dropped = true;
    let own_time: Duration = best_round(procedure, calls).saturating_sub(best_round(do_nothing, calls));
    (own_time.as_nanos() * 1000 / calls.len() as u128) as u64
}

pub fn run(plan_file: &str, calls_file: &str) -> Result<Infallible, String> {
    let (plan, calls) = prepare(plan_file, calls_file).map_err(|error| error.to_string())?;
    state().send_greeting();
    if plan.timed {
        let rax: u64 = picoseconds_per_call(plan.entry, &calls);
        state().send(&Reply { rax, ..Reply::default() });
    } else {
        for call in calls {
            let reply: Reply = make(call, plan.entry);
            state().send(&reply);
        }
    }
    state().flush();
    sandbox::leave()
}
