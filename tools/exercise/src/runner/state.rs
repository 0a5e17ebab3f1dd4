//! What the runner knows of the call in progress, where signal handlers and stand-ins can reach it.

use super::sandbox::TO_JUDGE;
use crate::char_board::Variation;
use crate::protocol::{Call, Plan, Reply};
use crate::wire::Wire;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::FromRawFd;
use std::{mem, ptr, slice};

const BATCH_BYTES: usize = 1 << 15;

pub struct State {
    pub variation: Variation,
    pub lines: Vec<Vec<usize>>,
    pub patience: u64,
    pub debugged: bool,
    pub returns: Vec<u64>,
    eager: bool,
    to_judge: File,
    unsent: Vec<u8>,

    pub call: Call,
    pub printed: Vec<u8>,
    pub screen: Vec<u8>,
    pub output_is_dropped: bool,
    pub reads_past_end: u32,
    pub last_return: u64,
    pub returned_to: u64,
    pub ticks_in_call: u64,
    pub ticks: u64,
}

static mut STATE: *mut State = ptr::null_mut();

/// Valid after `begin`. The reference must not be held across a call of the answer.
pub fn state() -> &'static mut State {
    // SAFETY: the runner has one thread. Of the handlers that can interrupt its own code, the
    // timer's only counts, and the others never return.
    unsafe { &mut *STATE }
}

pub fn begin(plan: &Plan, variation: Variation) -> io::Result<()> {
    // SAFETY: the descriptor is a new copy of standard output, and nothing has read STATE yet.
    unsafe {
        if libc::dup2(libc::STDOUT_FILENO, TO_JUDGE) < 0 {
            return Err(io::Error::last_os_error());
        }
        // Where there is no sandbox to catch them, an answer's own writes must not reach the judge.
        libc::dup2(libc::STDIN_FILENO, libc::STDOUT_FILENO);
        STATE = Box::leak(Box::new(State {
            variation,
            lines: variation.lines(),
            patience: plan.patience,
            debugged: plan.debugged,
            returns: plan.returns.clone(),
            eager: plan.eager,
            to_judge: File::from_raw_fd(TO_JUDGE),
            unsent: Vec::new(),
            call: Call::default(),
            printed: Vec::new(),
            screen: Vec::new(),
            output_is_dropped: false,
            reads_past_end: 0,
            last_return: 0,
            returned_to: 0,
            ticks_in_call: 0,
            ticks: 0,
        }));
    }
    Ok(())
}

impl State {
    pub fn start(&mut self, call: Call) {
        (self.call, self.reads_past_end, self.ticks_in_call) = (call, 0, 0);
    }

    /// The memory and the output, as the call has left them.
    pub fn reply(&mut self) -> Reply {
        // SAFETY: each buffer lies within a slot.
        let now =
            |address: u64, length: usize| unsafe { slice::from_raw_parts(address as *const u8, length) };
        Reply {
            buffers: self
                .call
                .buffers
                .iter()
                .map(|buffer| now(buffer.address, buffer.bytes.len()).to_vec())
                .collect(),
            printed: mem::take(&mut self.printed),
            screen: mem::take(&mut self.screen),
            ..Reply::default()
        }
    }

    pub fn show(&mut self, bytes: &[u8]) {
        self.screen.extend_from_slice(bytes);
        if self.debugged {
            // Nobody is left to tell of a failure.
            let _ = self.to_judge.write_all(bytes);
        }
    }

    /// Tells the judge that whatever goes wrong from now on is the answer's doing.
    pub fn send_greeting(&mut self) {
        true.put(&mut self.unsent);
        self.flush();
    }

    pub fn send(&mut self, reply: &Reply) {
        reply.put(&mut self.unsent);
        if self.eager || self.unsent.len() > BATCH_BYTES {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        if !self.debugged {
            // The judge stops listening at the first fault.
            let _ = self.to_judge.write_all(&self.unsent);
        }
        self.unsent.clear();
    }
}
