//! Calls a procedure as the least forgiving System V caller would.

use std::arch::{global_asm, naked_asm};
use std::fs;
use std::path::Path;

// checked_call(procedure, &[arguments; 6], &mut [rax, rdx]) returns a bit for each broken rule.
global_asm!(
    ".globl checked_call",
    "checked_call:",
    ".irp register, rbx, rbp, r12, r13, r14, r15",
    "push \\register",
    ".endr",
    "push rdx",
    ".rept 8",
    "push 0x5ca1ab1e",
    ".endr",
    "mov r11, rdi",
    "mov r10, rsi",
    ".set sentinel, 0x0badc0de11111111",
    ".irp register, rbx, rbp, r12, r13, r14, r15",
    "movabs \\register, offset sentinel",
    ".set sentinel, sentinel + 0x1111",
    ".endr",
    "mov rdi, [r10]",
    "mov rsi, [r10 + 8]",
    "mov rdx, [r10 + 16]",
    "mov rcx, [r10 + 24]",
    "mov r8, [r10 + 32]",
    "mov r9, [r10 + 40]",
    "mov rax, -1",
    "call r11",
    "mov rcx, [rsp + 64]",
    "mov [rcx], rax",
    "mov [rcx + 8], rdx",
    "pushfq",
    "pop rax",
    "and eax, 0x400", // the direction flag
    "cld",
    ".set sentinel, 0x0badc0de11111111",
    ".irp register, rbx, rbp, r12, r13, r14, r15",
    "movabs rcx, offset sentinel",
    "cmp \\register, rcx",
    "setne cl",
    "or al, cl",
    ".set sentinel, sentinel + 0x1111",
    ".endr",
    ".rept 8",
    "pop rcx",
    "cmp rcx, 0x5ca1ab1e",
    "setne cl",
    "add cl, cl",
    "or al, cl",
    ".endr",
    "pop rdx",
    ".irp register, r15, r14, r13, r12, rbp, rbx",
    "pop \\register",
    ".endr",
    "ret",
);

unsafe extern "C" {
    fn checked_call(procedure: usize, arguments: *const [u64; 6], results: *mut [u64; 2]) -> u64;
}

const JUNK: u64 = 0xdead_beef << 32;

pub trait Argument {
    fn register(self) -> u64;
}

macro_rules! argument {
    ($([$($generics:tt)*] $type:ty, |$value:ident| $register:expr;)*) => {$(
        impl<$($generics)*> Argument for $type {
            fn register(self) -> u64 {
                let $value = self;
                $register
            }
        }
    )*};
}

// The upper half of a 32-bit argument may hold anything.
argument! {
    [] u32, |value| JUNK | u64::from(value);
    [] i32, |value| JUNK | u64::from(value as u32);
    [] u64, |value| value;
    [] usize, |value| value as u64;
    [T: ?Sized] &T, |value| std::ptr::from_ref(value).cast::<u8>() as u64;
    [T: ?Sized] &mut T, |value| std::ptr::from_mut(value).cast::<u8>() as u64;
    [T] *const T, |value| value as u64;
    [T] *mut T, |value| value as u64;
}

pub struct Returned {
    pub rax: u64,
    pub rdx: u64,
}

impl Returned {
    pub fn int(&self) -> i32 {
        self.rax as i32
    }
}

pub fn call_at(name: &str, procedure: usize, given: &[u64]) -> Returned {
    let (mut arguments, mut results) = ([JUNK; 6], [0; 2]);
    arguments[..given.len()].copy_from_slice(given);
    let broken = unsafe { checked_call(procedure, &arguments, &mut results) };
    assert_eq!(broken & 1, 0, "{name} changed a callee-saved register");
    assert_eq!(broken & 2, 0, "{name} wrote into its caller's frame");
    assert_eq!(broken & 0x400, 0, "{name} left the direction flag set");
    Returned { rax: results[0], rdx: results[1] }
}

/// Calls an exported procedure.
macro_rules! call {
    ($name:ident $(, $argument:expr)*) => {{
        unsafe extern "C" {
            #[link_name = concat!("c4_", stringify!($name))]
            fn $name();
        }
        $crate::checked::call_at(stringify!($name), $name as *const () as usize, &[$($crate::checked::Argument::register($argument)),*])
    }};
}

/// Calls an entry of a game's table.
macro_rules! entry {
    ($procedure:expr $(, $argument:expr)*) => {
        $crate::checked::call_at(stringify!($procedure), $procedure as usize, &[$($crate::checked::Argument::register($argument)),*])
    };
}

fn all_text_under(folder: &Path) -> String {
    let read =
        |path: &Path| if path.is_dir() { all_text_under(path) } else { fs::read_to_string(path).unwrap() };
    fs::read_dir(folder).unwrap().map(|file| read(&file.unwrap().path())).collect()
}

#[test]
fn every_export_is_called_through_the_checker() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let assembly = all_text_under(&root.join("asm"));
    let tests: String = all_text_under(&root.join("tests/assembly")).split_whitespace().collect();
    let lines: Vec<Vec<&str>> = assembly.lines().map(|line| line.split_whitespace().collect()).collect();
    let mut exports: Vec<&str> = vec!["search_avx2", "search_baseline"];
    exports.extend(lines.iter().filter_map(|words| match words[..] {
        ["PROC" | "CONSOLE_PROC", name] if !name.contains(['(', '%']) => Some(name),
        _ => None,
    }));
    assert!(exports.len() > 100);
    // `games.rs` calls every entry of every table.
    let is_entry =
        |name: &str| lines.iter().any(|words| matches!(words[..], ["PROC_ENTRY", _, entry] if entry == name));
    exports.retain(|name| {
        !is_entry(name)
            && !tests.contains(&format!("call!({name},"))
            && !tests.contains(&format!("call!({name})"))
    });
    assert_eq!(exports, [""; 0]);
}

#[test]
#[should_panic = "changed a callee-saved register"]
fn the_checker_catches_a_changed_register() {
    #[unsafe(naked)]
    extern "C" fn careless() {
        naked_asm!("inc r13", "ret")
    }
    entry!(careless as *const ());
}

#[test]
#[should_panic = "wrote into its caller's frame"]
fn the_checker_catches_a_write_above_the_stack() {
    #[unsafe(naked)]
    extern "C" fn careless() {
        naked_asm!("mov byte ptr [rsp + 16], 0", "ret")
    }
    entry!(careless as *const ());
}
