//! The assembly procedures that Rust calls. Each is documented where it is defined.

use super::layout::*;
use std::ffi::c_char;

procedures! {
    // asm/games
    pub safe fn game_at(index: u32) -> *const Game;
    pub fn new_board(board: *mut Board, game: *const Game, shape: *const Shape, why: *mut Note) -> u32;
    #[cfg(any(test, fuzzing))]
    pub fn legal_moves(board: *const Board, moves: *mut u16) -> u32;
    pub fn play_move(board: *mut Board, choice: u32);
    pub fn refuse_move(board: *const Board, choice: u32) -> *const c_char;

    // asm/players
    pub fn random_next(state: *mut u64) -> u64;
    pub safe fn random_seed() -> u64;
    pub fn level_name(level: u32) -> *const c_char;
    pub fn level_exists(board: *const Board, level: u32) -> u32;
    pub fn limit_search(search: *mut Search, board: *const Board, level: u32, cancelled: *const u8);
    pub fn search_best_move(search: *mut Search, board: *const Board) -> u32;
    pub fn choose_move(board: *const Board, level: u32, seed: u64, scorer: *const Scorer) -> i32;

    // asm/coach
    pub fn judge_moves(board: *const Board, level: u32, verdicts: *mut Verdict, scorer: *const Scorer) -> u32;
    pub fn describe_verdict(verdict: *const Verdict, note: *mut Note);
    pub fn mistake_reason(position: *const Bitboards, column: u32) -> u32;
    pub fn next_puzzle(session: *mut Session, win_in: u32, scorer: *const Scorer) -> u32;

    // asm/session
    pub fn session_start(session: *mut Session, board: *const Board);
    pub fn session_play(session: *mut Session, choice: u32);
    pub fn session_seek(session: *mut Session, length: u32);
    pub fn session_undo(session: *mut Session) -> u32;
    pub fn session_redo(session: *mut Session) -> u32;
    pub fn session_choose(session: *const Session, scorer: *const Scorer) -> i32;
    pub fn session_seat_first(session: *mut Session, first: u32);
    pub fn session_tally(session: *const Session, tally: *mut u32);
    pub fn session_next_game(session: *mut Session);
    pub fn session_write_list(session: *const Session, text: *mut u8) -> usize;
    pub fn clean_name(name: *mut u8, text: *const u8, length: usize) -> u32;

    // asm/console
    pub fn drive_game(console: *mut Console) -> u32;
    pub fn drive_puzzles(console: *mut Console, win_in: u32) -> u32;
    pub fn display_board(console: *mut Console);
}
