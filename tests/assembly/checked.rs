//! The macros by which tests call the assembly through the ABI checker, and the checker's own tests.

use crate::layout::Game;
use crate::{checker, games, objects};
use std::arch::naked_asm;
use std::cell::RefCell;
use std::collections::HashSet;

pub use checker::{Argument, Returned};

thread_local! {
    /// While there is a set, it collects the addresses that this thread calls.
    static CALLED: RefCell<Option<HashSet<usize>>> = const { RefCell::new(None) };
}

pub fn call_at(name: &str, procedure: usize, given: &[u64]) -> Returned {
    CALLED.with_borrow_mut(|called| called.as_mut().map(|called| called.insert(procedure)));
    unsafe { checker::call(procedure, given) }.unwrap_or_else(|fault| panic!("{name} {fault}"))
}

/// Calls an exported procedure. Each use leaves the name in a section that the linker gathers.
macro_rules! call {
    ($name:ident $(, $argument:expr)* $(,)?) => {{
        unsafe extern "C" {
            #[link_name = concat!("c4_", stringify!($name))]
            fn $name();
        }
        #[unsafe(link_section = "checked_names")]
        static CHECKED_NAME: &str = stringify!($name);
        $crate::checked::call_at(
            *std::hint::black_box(&CHECKED_NAME),
            $name as *const () as usize,
            &[$($crate::checked::Argument::register($argument)),*],
        )
    }};
}

/// Calls an entry of a game's table.
macro_rules! entry {
    ($procedure:expr $(, $argument:expr)* $(,)?) => {
        $crate::checked::call_at(stringify!($procedure), $procedure as usize, &[$($crate::checked::Argument::register($argument)),*])
    };
}

/// The name in every `call!` that was compiled and linked into this program.
fn names_called() -> &'static [&'static str] {
    unsafe extern "C" {
        static __start_checked_names: u8;
        static __stop_checked_names: u8;
    }
    let (start, stop) = (&raw const __start_checked_names, &raw const __stop_checked_names);
    unsafe { std::slice::from_raw_parts(start.cast(), (stop.addr() - start.addr()) / size_of::<&str>()) }
}

#[test]
fn every_export_and_every_table_entry_is_called_through_the_checker() {
    CALLED.set(Some(HashSet::new()));
    let tables: Vec<&Game> = games::play_one_of_each();
    let called: HashSet<usize> = CALLED.take().unwrap();
    let procedures = objects::procedures_in_this_program();
    assert!(procedures.len() > 100);

    for table in tables {
        let words: [usize; size_of::<Game>() / 8] = unsafe { std::mem::transmute(*table) };
        let entries = procedures.iter().filter(|(_, address)| words.contains(address));
        assert!(entries.clone().count() >= 10);
        let missed: Vec<_> = entries.filter(|(_, address)| !called.contains(address)).collect();
        assert!(missed.is_empty(), "no test calls these entries: {missed:?}");
    }

    let is_called = |name: &str| {
        names_called().contains(&name)
            || procedures.iter().any(|(found, address)| found == name && called.contains(address))
    };
    let missed: Vec<String> = objects::exported_procedures().filter(|name| !is_called(name)).collect();
    assert!(missed.is_empty(), "no test has a call! of these: {missed:?}");
}

macro_rules! careless {
    ($($instruction:literal),*) => {{
        #[unsafe(naked)]
        extern "C" fn careless() {
            naked_asm!($($instruction,)* "ret")
        }
        unsafe { checker::call(careless as *const () as usize, &[]) }
    }};
}

#[test]
fn the_checker_names_each_broken_rule() {
    for (result, fault) in [
        (careless!("inc rbx"), "restore it: rbx"),
        (careless!("xchg r13, rbp"), "restore it: rbp, r13"),
        (careless!("mov r15d, r15d"), "restore it: r15"),
        (careless!("mov byte ptr [rsp + 16], 0"), "above the return address"),
        (careless!("std"), "direction flag set"),
    ] {
        let found = result.err().expect(fault);
        assert!(found.ends_with(fault), "{found}");
    }
}

#[test]
fn the_checker_dirties_the_stack() {
    for _ in 0..2 {
        let near = careless!("mov rax, [rsp - 8]", "mov qword ptr [rsp - 8], 0");
        assert_eq!(near.unwrap().rax, 0xdead_beef_dead_beef);
    }
    let far = careless!("sub rsp, 4000", "mov rax, [rsp]", "add rsp, 4000");
    assert_eq!(far.unwrap().rax, 0xdead_beef_dead_beef);
}

#[test]
#[ignore = "needs a CPU with AVX, or else qemu-x86_64"]
fn the_checker_notices_a_missing_vzeroupper() {
    if !is_x86_feature_detected!("avx") {
        let mut emulator = std::process::Command::new("qemu-x86_64");
        emulator.args(["-cpu", "max"]).arg(std::env::current_exe().unwrap());
        return assert!(emulator.args(["--ignored", "missing_vzeroupper"]).status().unwrap().success());
    }
    assert!(careless!("vcmpeqps ymm9, ymm9, ymm9").err().unwrap().ends_with("without vzeroupper"));
    assert!(careless!("vcmpeqps ymm9, ymm9, ymm9", "vzeroupper").is_ok());
}
