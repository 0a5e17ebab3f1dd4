//! What the judge and the runner say to each other. The runner is never told a right answer.

use crate::image::Image;
use crate::wire::messages;

/// Each buffer has a slot of its own, with unmapped memory on both sides.
pub const SLOT_SIZE: u64 = 1 << 16;
pub const SLOT_SPACING: u64 = 1 << 20;
pub const SLOTS: u64 = 3;
pub const FIRST_SLOT: u64 = 0x4000_0000;
/// Holds the address of the answer's latest `call`.
pub const LAST_CALL: u64 = 0x3000_0000;

pub const TICK_MILLISECONDS: u64 = 50;
/// Of processor time, for all the calls of an exercise.
pub const TOTAL_SECONDS: u64 = 10;
/// For one call.
pub const OUTPUT_LIMIT: usize = 1 << 16;
pub const MEMORY_LIMIT: u64 = 512 << 20;

// The runner's own reasons to stop an answer, told as signals.
pub const ENDLESS: i32 = libc::SIGPROF;
pub const TOO_SLOW: i32 = libc::SIGXCPU;
pub const PRINTS_ENDLESSLY: i32 = libc::SIGXFSZ;
pub const READS_ENDLESSLY: i32 = libc::SIGTTIN;

messages! {
    struct Plan {
        image: Image,
        entry: u64,
        /// The width, height and line length of the game's track.
        shape: Vec<u64>,
        /// How many ticks one call may last.
        patience: u64,
        /// Whether to send each reply at once.
        eager: bool,
        /// Whether to reply once, with the picoseconds that a call takes in `rax`.
        timed: bool,
        /// Whether gdb is watching: then output shows at once, and nothing is timed or sent.
        debugged: bool,
        /// Whether to refuse to run where the kernel has no seccomp.
        needs_sandbox: bool,
        /// Where an `int3` stands for a `ret`, so that a return to nowhere can be traced.
        returns: Vec<u64>,
    }

    struct Buffer {
        address: u64,
        bytes: Vec<u8>,
    }

    struct Call {
        registers: Vec<u64>,
        buffers: Vec<Buffer>,
        typed: Vec<u8>,
        /// What `time` returns.
        clock: u64,
        /// For `srand`, unless it is 0.
        seed: u64,
        /// The columns that the stand-in for `my_computer_move` plays.
        script: Vec<u8>,
    }

    /// The machine, as a signal found it.
    struct Stop {
        signal: u64,
        /// Of a fault, or the number of a refused system call.
        address: u64,
        /// In the order of `libc::REG_R8` and so on.
        registers: Vec<u64>,
        last_call: u64,
        /// The address of the `ret` that led here, if one did and returns are traced.
        last_return: u64,
        /// The word at `rsp`, for an `int3`.
        stack_top: u64,
    }

    struct Reply {
        rax: u64,
        /// The rule of the ABI that was broken, if any.
        broken_rule: Option<String>,
        stop: Option<Stop>,
        buffers: Vec<Vec<u8>>,
        /// To standard output.
        printed: Vec<u8>,
        /// Both outputs and the echo of the input, as a terminal would show them.
        screen: Vec<u8>,
        unread: Vec<u8>,
    }
}

impl Stop {
    pub fn register(&self, index: i32) -> u64 {
        self.registers.get(index as usize).copied().unwrap_or(0)
    }

    /// If the answer tried to end the process.
    pub fn exit_status(&self) -> Option<u64> {
        let exits: bool = [libc::SYS_exit, libc::SYS_exit_group].contains(&(self.address as i64));
        (self.signal == libc::SIGSYS as u64 && exits).then(|| self.register(libc::REG_RDI) & 0xff)
    }
}
