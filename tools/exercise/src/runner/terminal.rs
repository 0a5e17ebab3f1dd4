//! The terminal that an answer sees: it gives a line to each read, and keeps what is printed.
//!
//! The C library's streams, its `read` and `write`, and those two system calls all end here.

use super::sandbox;
use super::state::state;
use crate::protocol::{LAST_CALL, OUTPUT_LIMIT, PRINTS_ENDLESSLY, READS_ENDLESSLY, Reply, Stop};
use libc::{FILE, c_char};
use std::{mem, ptr};

const MOST_READS_PAST_END: u32 = 1000;

type Transfer = unsafe extern "C" fn(usize, *mut u8, usize) -> isize;

#[repr(C)]
struct StreamFunctions {
    read: Transfer,
    write: Transfer,
    seek_and_close: [usize; 2],
}

unsafe extern "C" {
    static mut stdin: *mut FILE;
    static mut stdout: *mut FILE;
    static mut stderr: *mut FILE;
    fn fopencookie(descriptor: usize, mode: *const c_char, functions: StreamFunctions) -> *mut FILE;
}

/// Ends the run with a report of the call in progress.
pub fn report(stop: Stop) -> ! {
    // First what needs no memory, for the answer may have damaged the heap.
    state().flush();
    // SAFETY: every image has this word.
    let last_call: u64 = unsafe { *(LAST_CALL as *const u64) };
    let stop = Some(Stop { last_call, ..stop });
    let reply = Reply { stop, ..state().reply() };
    state().send(&reply);
    state().flush();
    sandbox::leave()
}

/// # Safety
/// None: the address is the answer's, and a bad one is reported as its crash.
pub unsafe extern "C" fn read(descriptor: usize, buffer: *mut u8, room: usize) -> isize {
    if descriptor as i32 != libc::STDIN_FILENO {
        return -1;
    }
    let typed: &mut Vec<u8> = &mut state().call.typed;
    let line: usize = typed.iter().position(|&byte| byte == b'\n').map_or(typed.len(), |end| end + 1);
    let given: Vec<u8> = typed.drain(..line.min(room)).collect();
    state().reads_past_end += u32::from(line == 0);
    if state().reads_past_end > MOST_READS_PAST_END {
        report(Stop { signal: READS_ENDLESSLY as u64, ..Stop::default() });
    }
    if !state().output_is_dropped {
        state().show(&given);
    }
    // SAFETY: see above.
    unsafe { libc::memcpy(buffer.cast(), given.as_ptr().cast(), given.len()) };
    given.len() as isize
}

/// # Safety
/// As for `read`.
pub unsafe extern "C" fn write(descriptor: usize, text: *mut u8, length: usize) -> isize {
    if ![libc::STDOUT_FILENO, libc::STDERR_FILENO].contains(&(descriptor as i32)) {
        return -1;
    }
    if !state().output_is_dropped {
        let mut copy: Vec<u8> = vec![0; length.min(OUTPUT_LIMIT + 1)];
        // SAFETY: see `read`.
        unsafe { libc::memcpy(copy.as_mut_ptr().cast(), text.cast(), copy.len()) };
        state().show(&copy);
        if descriptor as i32 == libc::STDOUT_FILENO {
            state().printed.extend(copy);
        }
        if state().screen.len() > OUTPUT_LIMIT {
            report(Stop { signal: PRINTS_ENDLESSLY as u64, ..Stop::default() });
        }
    }
    length as isize
}

pub fn print(text: &[u8]) {
    // SAFETY: the text is live, and is only read.
    unsafe { write(libc::STDOUT_FILENO as usize, text.as_ptr().cast_mut(), text.len()) };
}

/// # Safety
/// As for `read`.
pub unsafe extern "C" fn time(also_here: *mut u64) -> u64 {
    if !also_here.is_null() {
        // SAFETY: see above.
        unsafe { also_here.write_unaligned(state().call.clock) };
    }
    state().call.clock
}

pub fn named(name: &str) -> Option<u64> {
    match name {
        "read" => Some(read as *const () as u64),
        "write" => Some(write as *const () as u64),
        "time" => Some(time as *const () as u64),
        _ => None,
    }
}

pub fn take_over_streams() {
    // SAFETY: glibc lets a program replace its streams, and none has been used yet.
    unsafe {
        let open = |descriptor: usize, mode: &std::ffi::CStr| {
            fopencookie(descriptor, mode.as_ptr(), StreamFunctions { read, write, seek_and_close: [0; 2] })
        };
        (stdin, stdout, stderr) = (open(0, c"r"), open(1, c"w"), open(2, c"w"));
        // Unbuffered, so that a crash loses nothing.
        libc::setvbuf(stdout, ptr::null_mut(), libc::_IONBF, 0);
        libc::setvbuf(stderr, ptr::null_mut(), libc::_IONBF, 0);
    }
}

/// Through the C library, whose buffer the answer shares. None when the input has ended.
pub fn next_line() -> Option<Vec<u8>> {
    let mut line: Vec<u8> = Vec::new();
    while line.last() != Some(&b'\n') {
        // SAFETY: the stream is open.
        match unsafe { libc::getchar() } {
            libc::EOF => break,
            byte => line.push(byte as u8),
        }
    }
    (!line.is_empty()).then_some(line)
}

/// Takes what the answer has not read, which leaves the stream ready for the next call.
pub fn rest_of_input() -> Vec<u8> {
    let not_yet_given: Vec<u8> = mem::take(&mut state().call.typed);
    state().reads_past_end = 0;
    let buffered: Vec<u8> = std::iter::from_fn(next_line).flatten().collect();
    // SAFETY: the stream is open.
    unsafe { libc::clearerr(stdin) };
    [buffered, not_yet_given].concat()
}
