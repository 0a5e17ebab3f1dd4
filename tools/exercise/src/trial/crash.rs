//! Says where a signal stopped an answer, and what a teaching assistant would make of it.

use super::fault::{Fault, Mark};
use crate::abi_checker::{CALLEE_SAVED, CANARY, DIRT, JUNK, SENTINEL};
use crate::cases::Case;
use crate::image::{PAGE, WRITABLE};
use crate::instrument::{Instrumented, POISON, Trap};
use crate::program::Program;
use crate::protocol::{self, SLOT_SPACING, Stop};
use crate::tasks::Task;
use libc::{REG_RIP, REG_RSP};

/// In the order of `libc::REG_R8` and so on.
const REGISTERS: [&str; 16] = [
    "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "rdi", "rsi", "rbp", "rbx", "rdx", "rax", "rcx",
    "rsp",
];
const ALIGNMENT_RULE: &str = "rsp must be a multiple of 16 at each call";
const ALIGNMENT_ADVICE: &str =
    "The call that came here pushed 8 bytes, so push or subtract an odd number of quadwords.";

pub struct Scene<'a> {
    pub program: &'a Program,
    pub task: &'a Task,
    pub instrumented: &'a Instrumented,
    pub case: &'a Case,
    pub stop: &'a Stop,
}

/// The line of source, and the real instruction where that reads differently.
pub fn quote(program: &Program, address: u64) -> String {
    let Some(instruction) = program.listing.0.get(&address) else { return String::new() };
    let (real, Some((source, line))) = (instruction.readable(), program.origin(address)) else {
        return format!("\n    {}", instruction.readable());
    };
    let written: &str =
        source.line(line).split(if source.is_gnu() { '#' } else { ';' }).next().unwrap_or("").trim();
    let bare = |text: &str| {
        text.to_lowercase().replace("qword ptr", "").replace("dword ptr", "").replace([' ', '\t'], "")
    };
    match source.is_att() || bare(written) == bare(&real) {
        true => format!("\n    {written}"),
        false => format!("\n    {written}        (which is: {real})"),
    }
}

/// What the checker put into a register or onto the stack, if this is such a value, or near one.
fn planted(value: u64) -> Option<String> {
    let is_near = |planted: u64| value.abs_diff(planted) < 1 << 16;
    if is_near(POISON) {
        Some("which the checker puts into every register that a call may change".into())
    } else if value == DIRT {
        Some("which came from stack space that was never written".into())
    } else if value >> 32 == JUNK >> 32 {
        Some("whose upper half is junk: no 64-bit value was put there".into())
    } else {
        is_near(SENTINEL).then(|| {
            "which is the caller's own value: this procedure never set it, or has put it back".into()
        })
    }
}

impl Scene<'_> {
    fn rip(&self) -> u64 {
        self.stop.register(REG_RIP)
    }

    fn is_in_answer(&self) -> bool {
        self.program.listing.0.contains_key(&self.rip())
    }

    /// Such as "at mine.asm:12", and then the instruction on a line of its own.
    fn at(&self, address: u64) -> String {
        format!("at {}{}", self.program.place(address), quote(self.program, address))
    }

    fn location(&self) -> String {
        match self.program.listing.0.get(&self.stop.last_call) {
            _ if self.is_in_answer() => self.at(self.rip()),
            Some(_) => format!("within the call {}", self.at(self.stop.last_call)),
            None => "outside its own code".into(),
        }
    }

    /// The call or jump that led to a stub or into the library.
    fn caller(&self) -> Option<u64> {
        let (listing, stub) = (&self.program.listing, self.rip().wrapping_sub(1));
        let returns_here =
            listing.before(self.stop.stack_top).filter(|_| listing.0.contains_key(&self.stop.stack_top));
        let leads_here = |address: &u64| {
            listing
                .0
                .get(address)
                .and_then(|found| found.target())
                .is_some_and(|to| stub.wrapping_sub(to) < 16)
        };
        let reached = listing.reachable(self.program.entry(self.task)?, &[]);
        Some(self.stop.last_call).filter(leads_here).or(reached.into_iter().find(leads_here)).or(returns_here)
    }

    fn trap(&self, trap: &Trap) -> Fault {
        let from: String =
            self.caller().map_or(String::new(), |call| format!(" at {}", self.program.place(call)));
        match trap {
            Trap::Misaligned { call } => {
                let (place, line) = (self.program.place(*call), quote(self.program, *call));
                Mark::Abi.because(format!(
                    "made a misaligned call at {place}: {ALIGNMENT_RULE}{line}\n{ALIGNMENT_ADVICE}"
                ))
            }
            Trap::MisalignedEntry => Mark::Abi
                .because(format!("made a misaligned call{from}: {ALIGNMENT_RULE}\n{ALIGNMENT_ADVICE}")),
            Trap::Forbidden(name) => Mark::Wrong.because(format!(
                "called {name}{from}, which this exercise may not call\nIt may call: {}.",
                self.task.calls.join(", ")
            )),
            Trap::Unanswered(other) => {
                Mark::Wrong.because(format!("called {}{from}, which the file does not have\nJoin your files with cat, or put them in a folder and give that as FILE.", other.symbol()))
            }
            Trap::OwnAnswer => Mark::Wrong.because(format!(
                "called the game's own {}{from}, which this exercise may not call",
                self.task.original()
            )),
            Trap::FellThrough => {
                let last: String = self
                    .program
                    .listing
                    .before(self.rip() - 1)
                    .map_or(String::new(), |last| format!(" {}", self.at(last)));
                Mark::Crash.because(format!("ran past its end, for want of a RETURN or a ret,{last}"))
            }
        }
    }

    /// For a `ret` that found this where the return address should be.
    fn bad_return(&self, ret: u64, found: Option<u64>) -> String {
        let uses_macros: bool =
            self.program.origin(ret).is_some_and(|(source, _)| source.text.contains("ENTER_FRAME"));
        let remedy: &str = if uses_macros {
            "After ENTER_FRAME, write RETURN, not a plain ret."
        } else {
            "Before ret, undo every push and sub rsp, in the opposite order."
        };
        let saved = found.and_then(|value| CALLEE_SAVED.get(value.wrapping_sub(SENTINEL) as usize));
        let why: String = match (found, saved) {
            (_, Some(register)) => format!("It took the saved {register} for the return address. {remedy}"),
            (Some(DIRT), _) => format!("It took unused stack space for the return address. {remedy}"),
            (Some(CANARY), _) => "It popped more than it pushed, so the return address was gone.".into(),
            (Some(value), _) => format!(
                "It took {value:#x} for the return address: a push has no pop, or something overwrote the stack."
            ),
            (None, _) => "rsp does not point to the return address.".into(),
        };
        format!("{}\n{why}", self.at(ret))
    }

    /// The address that the instruction's memory operand comes to, and the registers in it.
    fn operand(&self, text: &str) -> Option<(u64, Vec<(&'static str, u64)>)> {
        let inside: &str = text.split_once('[')?.1.split_once(']')?.0;
        let (mut address, mut used) = (0_u64, Vec::new());
        for term in inside.replace('-', "+-").split('+') {
            let (name, scale) = term.split_once('*').unwrap_or((term, "1"));
            let value: u64 = match REGISTERS.iter().position(|register| *register == name) {
                Some(index) => {
                    used.push((REGISTERS[index], self.stop.register(index as i32)));
                    self.stop.register(index as i32)
                }
                None => i64::from_str_radix(&name.replace("0x", ""), 16).ok()? as u64,
            };
            address = address.wrapping_add(value.wrapping_mul(scale.parse().ok()?));
        }
        Some((address, used))
    }

    /// What lies at an address that could not be used.
    fn meaning_of(&self, address: u64) -> String {
        let mut buffers = self.case.call.buffers.iter().zip(&self.case.buffers);
        if let Some((buffer, &(name, size))) =
            buffers.find(|(buffer, _)| address.abs_diff(buffer.address) < SLOT_SPACING / 2)
        {
            let (index, count) = (
                (address.wrapping_sub(buffer.address) as i64).div_euclid(size as i64),
                buffer.bytes.len() / size,
            );
            let side: &str = if index < 0 { "before the start" } else { "past the end" };
            return match size {
                1 => format!(", which is byte {index} of `{name}`: {side} of its {count} bytes"),
                _ => format!(", which is {name}[{index}]: {side} of its {count} elements of {size} bytes"),
            };
        }
        let segment = self
            .program
            .segments
            .iter()
            .find(|segment| (segment.address..segment.address + segment.size).contains(&address));
        match segment {
            Some(segment) if segment.protection != WRITABLE => {
                ", which is read-only: variables belong in section .data or .bss".into()
            }
            _ if address < PAGE => ", which is a null pointer or a small number, not an address".into(),
            _ if address >> 40 > 0 && address.abs_diff(self.stop.register(REG_RSP)) < 1 << 16 => {
                ", which is beyond the end of the stack: look for a recursion or a push that never ends"
                    .into()
            }
            _ => String::new(),
        }
    }

    fn bad_address(&self) -> String {
        let (rip, stop) = (self.rip(), self.stop);
        let text: &str = self.program.listing.0.get(&rip).map_or("", |instruction| &instruction.text);
        if stop.address == rip && stop.last_return != 0 {
            return self.bad_return(stop.last_return, Some(rip));
        } else if text == "ret" {
            return self.bad_return(rip, None);
        } else if stop.address == rip && !self.is_in_answer() {
            return format!(
                "by a jump or a call to {rip:#x}, where there is no code\nCode belongs in section .text."
            );
        }
        // The processor gives no address if it cannot exist, or if it is not aligned.
        let (computed, used) = self.operand(text).unwrap_or_default();
        let address: u64 = if stop.address == 0 { computed } else { stop.address };
        let mut report: String = self.location();
        if self.is_in_answer()
            && stop.address == 0
            && text.contains("MMWORD")
            && (PAGE..1 << 47).contains(&address)
        {
            return format!(
                "{report}\nThe address {address:#x} is not aligned, as this instruction needs it to be."
            );
        } else if self.is_in_answer() || address != 0 {
            report += &format!("\nIt used the address {address:#x}{}.", self.meaning_of(address));
        }
        for (name, value) in
            used.into_iter().filter(|&(_, value)| value != address || planted(value).is_some())
        {
            report += &format!(
                "\n{name} is {value:#x}{}.",
                planted(value).map_or(String::new(), |what| format!(", {what}"))
            );
        }
        if !self.is_in_answer() && stop.last_call != 0 {
            report +=
                "\nLook at that call's arguments: a value where an address belongs, or the other way round.";
        }
        report
    }

    fn system_call(&self) -> Fault {
        // rip is past the two bytes of the instruction.
        let own: Option<u64> =
            self.rip().checked_sub(2).filter(|address| self.program.listing.0.contains_key(address));
        let place: String = own.map_or_else(|| self.location(), |address| self.at(address));
        Mark::Crash.because(match self.stop.exit_status() {
            Some(_) => format!("ended the whole process instead of returning, {place}"),
            None => format!(
                "made the forbidden system call {} {place}\nAn answer may read its input and print. It may not open files, start processes or use the network.",
                self.stop.address
            ),
        })
    }

    pub fn fault(&self) -> Fault {
        let (place, seconds) = (self.location(), protocol::TOTAL_SECONDS);
        match self.stop.signal as i32 {
            libc::SIGTRAP => match self.instrumented.traps.get(&self.rip().wrapping_sub(1)) {
                Some(trap) => self.trap(trap),
                None => Mark::Crash.because(format!("crashed on an int3 {}", self.at(self.rip().wrapping_sub(1)))),
            },
            libc::SIGSEGV | libc::SIGBUS => Mark::Crash.because(format!("crashed with a segmentation fault {}", self.bad_address())),
            libc::SIGILL => Mark::Crash.because(format!("crashed on an illegal instruction {place}\nEither this processor lacks it, or data was run as code.")),
            libc::SIGFPE => Mark::Crash.because(format!(
                "crashed in a division {place}\nEither the divisor was 0, or rdx was not set first: clear it for div, and use cdq or cqo for idiv."
            )),
            libc::SIGSYS => self.system_call(),
            protocol::ENDLESS => Mark::Timeout.because(format!("did not return: an endless loop, which was {place}")),
            protocol::TOO_SLOW => Mark::Timeout.because(format!("took more than {seconds} seconds for the cases up to this one")),
            protocol::PRINTS_ENDLESSLY => {
                Mark::Timeout.because(format!("printed more than {} KiB in one call: an endless loop, which was {place}", protocol::OUTPUT_LIMIT >> 10))
            }
            protocol::READS_ENDLESSLY => Mark::Timeout.because(format!("went on reading after the input had ended: an endless loop, which was {place}")),
            signal => Mark::Crash.because(format!("crashed with signal {signal} {place}")),
        }
    }
}
