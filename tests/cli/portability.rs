//! The binary itself, and the oldest CPUs.

use crate::support::*;
use predicates::str::contains;
use std::process::Command;

#[test]
fn it_is_position_independent_and_its_stack_is_not_executable() {
    const SHARED_OBJECT: usize = 3;
    const GNU_STACK: usize = 0x6474_e551;
    const READ_AND_WRITE: usize = 6;
    let elf = std::fs::read(PROGRAM).unwrap();
    let number = |at: usize, length: usize| {
        elf[at..at + length].iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
    };
    assert_eq!(number(16, 2), SHARED_OBJECT);
    let mut headers = (0..number(56, 2)).map(|index| number(32, 8) + index * number(54, 2));
    assert_eq!(
        headers.find(|&header| number(header, 4) == GNU_STACK).map(|header| number(header + 4, 4)),
        Some(READ_AND_WRITE)
    );
}

#[test]
#[ignore = "needs qemu-user; `make test` fetches it and runs this"]
fn it_solves_and_plays_on_a_cpu_without_avx2_bmi_or_popcnt() {
    let emulated = |arguments: &str| {
        let mut qemu = Command::new("qemu-x86_64");
        qemu.args(["-cpu", "qemu64,-popcnt,-abm,-sse3", PROGRAM]).args(arguments.split(' '));
        feed(qemu, "")
    };
    emulated("solve --cpu avx2").code(2).stderr(contains("this CPU lacks"));
    emulated("bench --threads 2").success().stdout(contains(" 0 wrong"));
    for game in [
        "--level perfect",
        "--size 9x7 --level hard",
        "--game tictactoe --size 3 --level perfect",
        "--game atoms --level medium",
        "--game inkwar --level medium",
    ] {
        let arguments = format!("--players 0 --seed 1 {game}");
        assert_eq!(stdout(&emulated(&arguments).success()), output(&arguments, ""));
    }
}
