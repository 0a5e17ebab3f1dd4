//! Puts checks into a linked answer, by changing its machine code, so that any syntax gets the same ones.
//!
//! Each `call` is sent through a thunk, which tests the stack's alignment and afterwards spoils the
//! registers that a call may change. Each import has a stub, which traps unless the exercise may call it.

use crate::image::{Image, RUNNABLE, STREAMS, Segment, Symbol, WRITABLE};
use crate::program::{END, Program, STUB_SIZE, STUBS};
use crate::protocol::LAST_CALL;
use crate::runner::SET_UP;
use crate::tasks::{self, TASKS, Task};
use std::collections::HashMap;

pub const POISON: u64 = 0xdead_dead_dead_dead;
/// The registers that a call may change, but for `rax`, with their numbers in machine code.
pub const SCRATCH: [(&str, u8); 8] =
    [("rcx", 1), ("rdx", 2), ("rsi", 6), ("rdi", 7), ("r8", 8), ("r9", 9), ("r10", 10), ("r11", 11)];

const THUNKS: u64 = END;
/// The stubs of the stand-ins come first among the thunks, and this one first of all.
pub const SET_UP_STUB: u64 = THUNKS;
/// Holds the pointer of a second stack, on which thunks can keep registers.
const SPARE_RSP: u64 = LAST_CALL + 8;
const SPARE_STACK_SIZE: u64 = 1 << 20;

const INT3: u8 = 0xcc;
const CALL: u8 = 0xe8;
const RET: u8 = 0xc3;

/// What becomes of a scratch register in a call.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Spoilt,
    Restored,
    LeftToCallee,
}

#[derive(Clone, Copy)]
pub struct Checks<'a> {
    pub fate: Fate,
    /// A register that is spoilt whatever the fate, and the one call that does so, if not all.
    pub but_for: Option<(&'a str, Option<u64>)>,
    /// Whether calls of the file's own code get thunks. gdb cannot step into one.
    pub own_calls: bool,
    pub traces_returns: bool,
}

impl Checks<'_> {
    pub const STRICT: Self =
        Self { fate: Fate::Spoilt, but_for: None, own_calls: true, traces_returns: false };
}

/// Why an `int3` was put somewhere.
pub enum Trap {
    Misaligned {
        call: u64,
    },
    /// The return address is on the stack.
    MisalignedEntry,
    Forbidden(String),
    Unanswered(&'static Task),
    OwnAnswer,
    FellThrough,
}

pub struct Instrumented {
    pub image: Image,
    pub traps: HashMap<u64, Trap>,
    pub returns: Vec<u64>,
    /// The calls that have thunks.
    pub calls: Vec<u64>,
    thunks: Vec<u8>,
}

fn relative(opcode: u8, from: u64, to: u64) -> Vec<u8> {
    [&[opcode][..], &(to.wrapping_sub(from + 5) as u32).to_le_bytes()].concat()
}

fn absolute(opcode: &[u8], address: u64) -> Vec<u8> {
    [opcode, &(address as u32).to_le_bytes()].concat()
}

/// For an opcode with the register in its low bits.
fn with_register(opcode: u8, number: u8) -> [u8; 2] {
    [0x48 | number >> 3, opcode | number & 7]
}

fn spoil(number: u8) -> Vec<u8> {
    [&with_register(0xb8, number)[..], &POISON.to_le_bytes()].concat() // mov register, POISON
}

impl Instrumented {
    fn new(program: &Program, library: &Program) -> Self {
        let stubs = Segment {
            address: STUBS,
            size: 0,
            protection: RUNNABLE,
            bytes: vec![INT3; (program.imports.len() + 1) * STUB_SIZE as usize],
        };
        let bytes: Vec<u8> = [0, LAST_CALL + SPARE_STACK_SIZE].map(u64::to_le_bytes).concat();
        let spare = Segment { address: LAST_CALL, size: SPARE_STACK_SIZE, protection: WRITABLE, bytes };
        let mut segments: Vec<Segment> = [&library.segments[..], &[stubs, spare]].concat();
        if !std::ptr::eq(program, library) {
            segments.extend(program.segments.clone());
        }
        let image = Image { segments, imports: Vec::new() };
        let mut new =
            Self { image, traps: HashMap::new(), returns: Vec::new(), calls: Vec::new(), thunks: Vec::new() };
        new.add_stand_in(SET_UP);
        new
    }

    fn finished(mut self) -> Self {
        let bytes: Vec<u8> = std::mem::take(&mut self.thunks);
        self.image.segments.push(Segment { address: THUNKS, size: 0, protection: RUNNABLE, bytes });
        self
    }

    fn here(&self) -> u64 {
        THUNKS + self.thunks.len() as u64
    }

    /// Code for this address that leads to a known one, or else to what the runner knows by the name.
    fn stub(&mut self, address: u64, name: &str, known: Option<u64>) -> Vec<u8> {
        let mut code: Vec<u8> = vec![0x4c, 0x8d, 0x5c, 0x24, 0x08]; // lea r11, [rsp + 8]
        code.extend([0x41, 0xf6, 0xc3, 0x0f, 0x74, 0x01]); // test r11b, 15; jz past the trap
        self.traps.insert(address + code.len() as u64, Trap::MisalignedEntry);
        code.extend([INT3, 0xff, 0x25, 0, 0, 0, 0]); // jmp [the next word]
        if known.is_none() {
            self.image.imports.push(Symbol { name: name.into(), address: address + code.len() as u64 });
        }
        code.extend(known.unwrap_or(0).to_le_bytes());
        code
    }

    fn add_stand_in(&mut self, name: &str) -> u64 {
        let address: u64 = self.here();
        let code: Vec<u8> = self.stub(address, name, None);
        self.thunks.extend(code);
        address
    }

    fn fill_stubs(&mut self, program: &Program, library: &Program, tasks: &[&Task]) {
        for Symbol { name, address } in &program.imports {
            let code: Vec<u8> = match tasks::answered_by(name) {
                Some(other) if tasks.iter().any(|task| task.gets_stand_in_for(other)) => {
                    self.stub(*address, &other.symbol(), None)
                }
                // The macros and plain files name the same exercise differently.
                Some(other) if program.entry(other).is_some() => {
                    self.stub(*address, name, program.entry(other))
                }
                Some(other) => {
                    self.traps.insert(*address, Trap::Unanswered(other));
                    continue;
                }
                None if STREAMS.contains(&&**name) => {
                    self.image.imports.push(Symbol { name: name.clone(), address: *address });
                    continue;
                }
                None if tasks.iter().any(|task| task.may_call(name)) => {
                    self.stub(*address, name, library.address_of(name).filter(|_| name.starts_with("c4_")))
                }
                None => {
                    self.traps.insert(*address, Trap::Forbidden(name.clone()));
                    continue;
                }
            };
            self.image.patch(*address, &code);
        }
    }

    /// `end` is where the call returns to.
    fn add_thunk(&mut self, call: u64, end: u64, target: u64, registers: &[(&str, u8)], checks: Checks) {
        let swap_stacks: Vec<u8> = absolute(&[0x48, 0x87, 0x24, 0x25], SPARE_RSP); // xchg rsp, [SPARE_RSP]
        let restored: &[(&str, u8)] = if checks.fate == Fate::Restored { registers } else { &[] };
        let on_spare_stack = |code: Vec<u8>| match code.is_empty() {
            true => code,
            false => [&swap_stacks[..], &code, &swap_stacks].concat(),
        };
        self.image.patch(end - 5, &relative(CALL, end - 5, self.here()));
        self.calls.push(call);

        // The thunk's own return address goes, so that the callee finds the stack as the answer left it.
        self.thunks.extend(absolute(&absolute(&[0xc7, 0x04, 0x25], LAST_CALL), call)); // mov dword [LAST_CALL], call
        self.thunks.extend([0x48, 0x8d, 0x64, 0x24, 0x08]); // lea rsp, [rsp + 8]
        self.thunks.extend([0x40, 0xf6, 0xc4, 0x0f, 0x74, 0x01]); // test spl, 15; jz past the trap
        self.traps.insert(self.here(), Trap::Misaligned { call });
        self.thunks.push(INT3);
        self.thunks.extend(on_spare_stack(
            restored.iter().flat_map(|&(_, number)| with_register(0x50, number)).collect(),
        )); // push
        self.thunks.extend(relative(CALL, self.here(), target));
        self.thunks.extend(on_spare_stack(
            restored.iter().rev().flat_map(|&(_, number)| with_register(0x58, number)).collect(),
        )); // pop
        for &(name, number) in registers {
            let is_singled_out = |(register, only): (&str, Option<u64>)| {
                register == name && only.is_none_or(|only| only == call)
            };
            if checks.fate == Fate::Spoilt || checks.but_for.is_some_and(is_singled_out) {
                self.thunks.extend(spoil(number));
            }
        }
        self.thunks.extend(absolute(&[0x68], end)); // push end
        self.thunks.push(RET);
    }

    fn check_calls(&mut self, program: &Program, task: &Task, checks: Checks) {
        let but_rdx: Vec<(&str, u8)> = SCRATCH.into_iter().filter(|(name, _)| *name != "rdx").collect();
        for (&call, instruction) in program.listing.0.iter().filter(|(_, found)| found.mnemonic() == "call") {
            let Some(mut target) = instruction.target() else { continue };
            let is_import: bool = program.imports.iter().any(|import| import.address == target);
            let exercise: Option<&Task> = program.names_at(target).find_map(tasks::answered_by);
            match exercise {
                Some(other) if task.gets_stand_in_for(other) => target = self.add_stand_in(&other.symbol()),
                _ if is_import || checks.own_calls && program.listing.0.contains_key(&target) => {}
                _ => continue,
            }
            // A helper may return a second word in rdx. A local label is part of its own procedure.
            let registers: &[(&str, u8)] = match program.names_at(target).any(|name| !name.contains('.')) {
                _ if is_import || exercise.is_some() => &SCRATCH,
                true => &but_rdx,
                false => &[],
            };
            self.add_thunk(call, call + instruction.length, target, registers, checks);
        }
    }

    /// Traps the start of each procedure into which the answer could run without meaning to.
    fn fence(&mut self, program: &Program, entry: u64) {
        let is_procedure =
            |symbol: &&Symbol| symbol.name.starts_with("c4_") || tasks::answered_by(&symbol.name).is_some();
        let starts: Vec<u64> =
            program.symbols.iter().filter(is_procedure).map(|symbol| symbol.address).collect();
        let reached = program.listing.reachable(entry, &[]);
        let end_of_code = program.listing.0.keys().next_back().copied();
        for start in starts.into_iter().chain(end_of_code).filter(|&start| start != entry) {
            let Some((&last, instruction)) = program.listing.0.range(..start).next_back() else { continue };
            let is_called: bool =
                reached.iter().any(|address| program.listing.0[address].target() == Some(start));
            if reached.contains(&last) && instruction.falls_through() && !is_called {
                self.image.patch(start, &[INT3]);
                self.traps.insert(start, Trap::FellThrough);
            }
        }
    }

    /// Takes the game's own answer away, by whatever road the learner's would reach it.
    fn remove_original(&mut self, library: &Program, task: &Task) {
        let Some(original) = library.address_of(&format!("c4_{}", task.original())) else { return };
        let others = library.symbols.iter().filter(|symbol| symbol.name.starts_with("c4_"));
        for address in
            library.listing.reachable(original, &Vec::from_iter(others.map(|symbol| symbol.address)))
        {
            self.image.patch(address, &[INT3]);
            self.traps.insert(address, Trap::OwnAnswer);
        }
    }

    /// For trying one exercise.
    pub fn checked(program: &Program, library: &Program, task: &Task, entry: u64, checks: Checks) -> Self {
        let mut new = Self::new(program, library);
        new.fill_stubs(program, library, &[task]);
        new.check_calls(program, task, checks);
        new.fence(program, entry);
        if task.track == tasks::Track::Solver {
            new.remove_original(library, task);
        }
        if checks.traces_returns {
            new.returns = program
                .listing
                .0
                .iter()
                .filter(|(_, found)| found.text == "ret")
                .map(|(&at, _)| at)
                .collect();
            new.returns.iter().for_each(|&address| new.image.patch(address, &[INT3]));
        }
        new.finished()
    }

    /// For timing or playing what has passed.
    pub fn unchecked(program: &Program, library: &Program) -> Self {
        let mut new = Self::new(program, library);
        new.fill_stubs(program, library, &Vec::from_iter(TASKS.iter()));
        new.finished()
    }
}
