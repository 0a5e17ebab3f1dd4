//! What an answer calls in place of earlier exercises, so that each is checked alone.
//!
//! Their pointers come from the answer, and a bad one is reported as its crash.

use super::state::state;
use super::terminal::{next_line, print};
use crate::char_board::{self, EMPTY, announcement};
use crate::layout::Board;
use std::ffi::{CStr, c_char};
use std::hint::black_box;

pub const INSTRUCTIONS: &str = "(The instructions.)\n";
/// The name of the stand-in for `Game.set_up`.
pub const SET_UP: &str = "Game.set_up";

fn copy(to: *mut u8, from: *const u8, length: usize) {
    // SAFETY: see the top of the file. The C library's copy faults where Rust's would panic.
    unsafe { libc::memcpy(black_box(to).cast(), black_box(from).cast(), length) };
}

fn cells_at(board: *const u8) -> Vec<u8> {
    let mut cells: Vec<u8> = vec![0; state().variation.cells()];
    copy(cells.as_mut_ptr(), board, cells.len());
    cells
}

fn drop_piece(board: *mut u8, column: i32, piece: u32) -> i32 {
    if let Ok(column) = usize::try_from(column) {
        let mut cells: Vec<u8> = cells_at(board);
        state().variation.drop_piece(&mut cells, column, piece as u8);
        copy(board, cells.as_ptr(), cells.len());
    }
    column
}

/// Asks until a line means something; -1 when the input has ended.
fn ask(prompt: &[u8], meaning: impl Fn(&str) -> Option<usize>) -> i32 {
    loop {
        print(prompt);
        let Some(line) = next_line() else { return -1 };
        if let Some(answer) = meaning(&String::from_utf8_lossy(&line)) {
            return answer as i32;
        }
    }
}

extern "C" fn show_instructions() {
    print(INSTRUCTIONS.as_bytes());
}

extern "C" fn switch_player(piece: u32) -> u32 {
    u32::from(if piece as u8 == b'X' { b'O' } else { b'X' })
}

extern "C" fn new_board(board: *mut u8) {
    let cells: Vec<u8> = vec![EMPTY; state().variation.cells()];
    copy(board, cells.as_ptr(), cells.len());
}

extern "C" fn display_board(board: *const u8) {
    let columns: usize = state().variation.columns;
    let numbers: Vec<u8> = (b'1'..).take(columns).collect();
    print(b"\n");
    for row in cells_at(board).chunks(columns).chain([&numbers[..]]) {
        print(&Vec::from_iter(row.iter().flat_map(|&cell| [b' ', cell]).chain([b'\n'])));
    }
}

extern "C" fn legal_moves(board: *const u8, moves: *mut u8) -> u32 {
    let open: Vec<u32> = state().variation.open_columns(&cells_at(board)).iter().map(|&n| n as u32).collect();
    copy(moves, open.as_ptr().cast(), size_of_val(&open[..]));
    open.len() as u32
}

extern "C" fn find_winner(board: *const u8) -> u32 {
    let cells: Vec<u8> = cells_at(board);
    char_board::winner(&state().lines, &cells).into()
}

extern "C" fn ask_yes_no(question: *const c_char) -> i32 {
    // SAFETY: see the top of the file.
    let question: &[u8] = unsafe { CStr::from_ptr(question) }.to_bytes();
    ask(question, |line| ["n", "y"].iter().position(|letter| line.to_lowercase().starts_with(letter)))
}

extern "C" fn ask_move(board: *const u8) -> i32 {
    let cells: Vec<u8> = cells_at(board);
    ask(b"Column: ", |line| state().variation.column_typed(&cells, line))
}

extern "C" fn decide_first() -> u32 {
    [0, b'O', b'X'][(ask_yes_no(c"First? ".as_ptr()) + 1) as usize].into()
}

extern "C" fn human_move(board: *mut u8, piece: u32) -> i32 {
    drop_piece(board, ask_move(board), piece)
}

extern "C" fn computer_move(board: *mut u8, piece: u32) -> i32 {
    let script: &mut Vec<u8> = &mut state().call.script;
    let column: i32 = if script.is_empty() { 0 } else { script.remove(0).into() };
    drop_piece(board, column, piece)
}

extern "C" fn congratulate_winner(winner: u32, human: u32) {
    print(format!("({}.)\n", announcement(winner as u8, human as u8)).as_bytes());
}

/// Leaves a mark that shows how often it was called, and what shape the board had then.
extern "C" fn set_up(board: *mut Board) {
    // SAFETY: a Board is numbers and a raw pointer, for which any bytes will do.
    let mut found: Board = unsafe { std::mem::zeroed() };
    copy((&raw mut found).cast(), board.cast(), size_of::<Board>());
    let mark: u32 = found.width.wrapping_mul(found.height).wrapping_mul(found.connect);
    found.state_used = found.state_used.wrapping_add(mark.into());
    copy(board.cast(), (&raw const found).cast(), size_of::<Board>());
}

pub fn named(name: &str) -> Option<u64> {
    macro_rules! one_of {
        ($($function:ident),*) => {
            match name {
                SET_UP => Some(set_up as *const () as u64),
                $(concat!("my_", stringify!($function)) => Some($function as *const () as u64),)*
                _ => None,
            }
        };
    }
    one_of!(
        show_instructions,
        switch_player,
        new_board,
        display_board,
        legal_moves,
        find_winner,
        ask_yes_no,
        ask_move,
        decide_first,
        human_move,
        computer_move,
        congratulate_winner
    )
}
