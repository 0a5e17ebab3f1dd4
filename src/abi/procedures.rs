//! The assembly procedures that Rust calls. Each is documented where it is defined.

use super::layout::*;
use std::ffi::c_char;

procedures! {
    // asm/games
    pub safe fn game_at(index: u32) -> *const Game;
    pub fn new_board(board: *mut Board, game: *const Game, shape: *const Shape, why: *mut Note) -> u32;
    pub fn legal_moves(board: *const Board, moves: *mut u16) -> u32;
    pub fn play_move(board: *mut Board, choice: u32);
    pub fn refuse_move(board: *const Board, choice: u32) -> *const c_char;

    // asm/players
    pub fn random_next(state: *mut u64) -> u64;
    pub safe fn random_seed() -> u64;
    pub fn longest_quiet_game(empty: *const super::Grid, stones: u32, random: *mut u64, longest: *mut u16) -> u32;
    pub fn level_exists(board: *const Board, level: u32) -> u32;
    pub fn search_best_move(search: *mut Search, board: *const Board) -> u32;
    pub fn choose_move(board: *const Board, level: u32, seed: u64, scorer: *const Scorer) -> i32;
    pub fn allot_time(board: *const Board, budget: *const Budget, allowance: *mut Allowance);
    pub fn decide_move(board: *const Board, request: *const Request, decision: *mut Decision, scorer: *const Scorer);

    // asm/coach
    pub fn find_hints(board: *const Board, verdicts: *mut Verdict, scorer: *const Scorer) -> u32;
    pub fn annotate_move(board: *const Board, choice: u32, next: *const Annotation, annotation: *mut Annotation, scorer: *const Scorer) -> u32;
    pub fn turning_point(annotations: *const Annotation, count: u32, last_board: *const Board) -> i32;
    pub fn hopeless_turn(annotations: *const Annotation, count: u32, last_board: *const Board) -> i32;
    pub fn grade_column(position: *const super::Grid, scores: *const i32, column: u32, grading: *mut Grading);
    pub fn grade_move(board: *const Board, choice: u32, next: *const Grading, grading: *mut Grading, scorer: *const Scorer) -> u32;

    // asm/session
    pub fn session_start(session: *mut Session, board: *const Board);
    pub fn session_play(session: *mut Session, choice: u32);
    pub fn session_resign(session: *mut Session, side: u32);
    pub fn session_seek(session: *mut Session, length: u32);
    pub fn session_seek_turn(session: *mut Session, length: u32);
    pub fn session_undo(session: *mut Session) -> u32;
    pub fn session_redo(session: *mut Session) -> u32;
    pub fn session_choose(session: *const Session, scorer: *const Scorer) -> i32;
    pub fn session_seat_first(session: *mut Session, first: u32);
    pub fn session_set_level(session: *mut Session, level: u32) -> u32;
    pub fn session_tally(session: *const Session, tally: *mut u32);
    pub fn session_people(session: *const Session) -> u32;
    pub fn session_next_step(session: *const Session) -> u32;
    pub fn session_next_game(session: *mut Session, opening: *const u8, length: usize);
    pub fn session_note_opening(session: *mut Session);
    pub fn session_write_list(session: *const Session, text: *mut u8) -> usize;
}

procedures! {
    // asm/words
    pub fn clean_name(name: *mut u8, text: *const u8, length: usize) -> u32;
    pub safe fn side_name(side: u32) -> *const c_char;
    pub safe fn kind_of_score(score: i32) -> u32;
    pub safe fn result_name(kind: u32) -> *const c_char;
    pub safe fn mark_name(mark: u32) -> *const c_char;
    pub safe fn fault_name(theme: u32) -> *const c_char;
    pub fn write_move(text: *mut Text, board: *const Board, choice: u32);
    pub fn mark_word(annotation: *const Annotation) -> *const c_char;
    pub fn write_advice(text: *mut Text, annotation: *const Annotation);
    pub fn write_caveat(text: *mut Text, verdicts: *const Verdict, count: u32) -> u32;
    pub fn write_verdict(text: *mut Text, verdict: *const Verdict);
    pub fn write_label(text: *mut Text, verdict: *const Verdict);
    pub fn write_position_heading(text: *mut Text, board: *const Board);
    pub fn write_hint(text: *mut Text, board: *const Board, verdict: *const Verdict);
    pub fn write_single_hint(text: *mut Text, board: *const Board, verdicts: *const Verdict, count: u32, choice: u32);
    pub fn write_computer_move(text: *mut Text, board: *const Board, choice: u32);
    pub fn write_map_rule(text: *mut Text);
    pub fn write_no_step(text: *mut Text, forwards: u32);
    pub fn write_result(text: *mut Text, session: *const Session);

    // asm/console
    pub fn drive_game(console: *mut Console) -> u32;
    pub fn step_training(console: *mut Console) -> u32;
    pub fn display_board(console: *mut Console);
}
