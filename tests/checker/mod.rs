//! The ABI checker: calls a procedure as the least forgiving System V caller would.

use std::arch::global_asm;

pub const CALLEE_SAVED: [&str; 6] = ["rbx", "rbp", "r12", "r13", "r14", "r15"];
/// The first of those gets this, and each of the others one more.
pub const SENTINEL: u64 = 0x0bad_c0de_1111_1111;
pub const CANARY: u64 = 0x5ca1_ab1e;
const CANARIES: usize = 8;
const DIRECTION_FLAG: u64 = 1 << 10;
/// Fills unused arguments, the upper halves of 32-bit ones, and the stack beneath `rsp`.
pub const JUNK: u64 = 0xdead_beef << 32;
pub const DIRT: u64 = JUNK | 0xdead_beef;
const DIRTY_BYTES: usize = 4096;

/// The machine, as the procedure left it.
#[repr(C)]
#[derive(Default)]
struct Aftermath {
    results: [u64; 2],
    callee_saved: [u64; 6],
    canaries: [u64; CANARIES],
    flags: u64,
    /// The upper halves of all the ymm registers, or-ed together.
    upper_halves: [u64; 2],
}

global_asm!(
    ".globl checked_call",
    "checked_call:",
    ".irp register, rbx, rbp, r12, r13, r14, r15",
    "push \\register",
    ".endr",
    "push rdx",
    "push rcx",
    "push rcx",
    ".rept {canaries}",
    "push {canary}",
    ".endr",
    "test cl, cl",
    "jz 2f",
    "vzeroupper",
    "2:",
    "mov r11, rdi",
    "mov r10, rsi",
    "sub rsp, {dirty_bytes}",
    "mov rdi, rsp",
    "mov ecx, {dirty_bytes} / 8",
    "movabs rax, {dirt}",
    "rep stosq",
    "add rsp, {dirty_bytes}",
    "movabs rax, {sentinel}",
    ".irp register, rbx, rbp, r12, r13, r14, r15",
    "mov \\register, rax",
    "inc rax",
    ".endr",
    ".irp register, rdi, rsi, rdx, rcx, r8, r9",
    "mov \\register, [r10]",
    "add r10, 8",
    ".endr",
    "mov rax, -1",
    "call r11",
    "pushfq",
    "pop r8",
    "cld",
    "mov rdi, [rsp + 8 * {canaries} + 16]",
    ".irp register, rax, rdx, rbx, rbp, r12, r13, r14, r15",
    "mov [rdi], \\register",
    "add rdi, 8",
    ".endr",
    ".rept {canaries}",
    "pop qword ptr [rdi]",
    "add rdi, 8",
    ".endr",
    "mov [rdi], r8",
    "pop rcx",
    "test cl, cl",
    "jz 3f",
    ".irp number, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15",
    "vorps ymm0, ymm0, ymm\\number",
    ".endr",
    "vextractf128 [rdi + 8], ymm0, 1",
    "vzeroupper",
    "3:",
    "add rsp, 16",
    ".irp register, r15, r14, r13, r12, rbp, rbx",
    "pop \\register",
    ".endr",
    "ret",
    canaries = const CANARIES,
    canary = const CANARY,
    sentinel = const SENTINEL,
    dirt = const DIRT,
    dirty_bytes = const DIRTY_BYTES,
);

unsafe extern "C" {
    fn checked_call(procedure: usize, arguments: &[u64; 6], after: &mut Aftermath, has_avx: bool);
}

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

/// What the procedure returned, or else the rule that it broke, as the rest of a sentence about it.
///
/// # Safety
/// The address is a procedure's, and the arguments are what it requires.
pub unsafe fn call(procedure: usize, given: &[u64]) -> Result<Returned, String> {
    let (mut arguments, mut after) = ([JUNK; 6], Aftermath::default());
    arguments[..given.len()].copy_from_slice(given);
    // SAFETY: the caller vouches for the procedure, and checked_call restores what it must.
    unsafe { checked_call(procedure, &arguments, &mut after, is_x86_feature_detected!("avx")) };

    let changed = (0..CALLEE_SAVED.len()).filter(|&n| after.callee_saved[n] != SENTINEL + n as u64);
    let changed: Vec<&str> = changed.map(|n| CALLEE_SAVED[n]).collect();
    if !changed.is_empty() {
        Err(format!("changed a callee-saved register and did not restore it: {}", changed.join(", ")))
    } else if after.canaries != [CANARY; CANARIES] {
        Err("wrote into its caller's frame, above the return address".into())
    } else if after.flags & DIRECTION_FLAG != 0 {
        Err("left the direction flag set".into())
    } else if after.upper_halves != [0; 2] {
        Err("used a ymm register and returned without vzeroupper".into())
    } else {
        Ok(Returned { rax: after.results[0], rdx: after.results[1] })
    }
}
