//! The exercises: what each asks for, and how an answer is compared with the reference.

use crate::checker::{self, Argument, Returned};
use crate::layout::{Bitboards, Board, CELLS, COLUMNS, Shape};
use crate::memory::Guarded;
use crate::positions::{self, Position, c4_game_at};
use crate::reference::bit;
use std::fmt::Debug;

/// An error finishes a sentence that starts with the procedure's name.
type Comparison = Result<(), String>;

pub struct Exercise {
    pub name: &'static str,
    pub topic: &'static str,
    /// The skeleton's own part: a header and an empty procedure.
    task: &'static str,
    /// The game's own answer.
    pub original: unsafe extern "C" fn(),
    pub positions: fn() -> Vec<Position>,
    pub compare: fn(usize, &Position) -> Comparison,
}

macro_rules! exercises {
    ($($name:ident, $positions:ident, $topic:literal;)*) => {
        &[$({
            unsafe extern "C" {
                #[link_name = concat!("c4_", stringify!($name))]
                fn original();
            }
            Exercise {
                name: stringify!($name),
                topic: $topic,
                task: include_str!(concat!("tasks/", stringify!($name), ".asm")),
                original,
                positions: positions::$positions,
                compare: $name,
            }
        }),*]
    };
}

pub const EXERCISES: &[Exercise] = exercises! {
    switch_turns, unfinished, "hand the move to the other side";
    empty_board, empty_shapes, "make an empty board";
    bitboard_playable, played, "find where stones can land";
    standard_legal_moves, unfinished, "list the legal moves";
    bitboard_drop, unfinished, "drop a stone";
    has_four, lone_stones, "the win check";
    standard_winner, played, "who has won, or is it a draw?";
    win_block_random, unfinished, "the win/block/random player";
};

impl Exercise {
    pub fn skeleton(&self) -> String {
        [include_str!("tasks/preamble.asm"), self.task].join("\n")
    }
}

fn call(procedure: usize, arguments: &[u64]) -> Result<Returned, String> {
    // SAFETY: none can be promised of a learner's code, which is why trial.rs gives it a process.
    unsafe { checker::call(procedure, arguments) }
}

fn same<T: PartialEq + Debug>(did: &str, found: T, expected: T) -> Comparison {
    (found == expected)
        .then_some(())
        .ok_or_else(|| format!("{did} {found:?}, but the answer is {expected:?}"))
}

fn same_bits(did: &str, found: u64, expected: u64) -> Comparison {
    let fault = || format!("{did} {found:#018x}, but the answer is {expected:#018x}");
    (found == expected).then_some(()).ok_or_else(fault)
}

fn same_board(found: &Board, expected: &Board) -> Comparison {
    macro_rules! fields {
        ($($field:ident),*) => {
            $(same(concat!("left Board.", stringify!($field), " as"), found.$field, expected.$field)?;)*
        };
    }
    fields!(width, height, connect, turn, plies, outcome, last_cell);
    fields!(state_used, game, solved_by, listing_cost, terse_moves);
    let mut bytes = found.state.iter().zip(&expected.state).enumerate();
    bytes.try_for_each(|(n, (found, expected))| {
        same(&format!("left byte {n} of Board.state as"), found, expected)
    })
}

/// Calls a procedure that may only read the board.
fn ask(procedure: usize, position: &Position, second_argument: u64) -> Result<Returned, String> {
    let mut board = Guarded::new(&position.board());
    let returned: Returned = call(procedure, &[(&mut *board).register(), second_argument])?;
    same_board(&board, &position.board()).map_err(|fault| format!("changed a const board: it {fault}"))?;
    Ok(returned)
}

fn listed_columns(procedure: usize, position: &Position) -> Result<Vec<usize>, String> {
    let mut moves = Guarded::new(&[u16::MAX; COLUMNS]);
    let count = ask(procedure, position, (&mut *moves).register())?.int();
    let listed =
        moves.get(..count as usize).ok_or(format!("returned {count}, which is no count of columns"))?;
    Ok(listed.iter().map(|&column| column.into()).collect())
}

fn switch_turns(procedure: usize, position: &Position) -> Comparison {
    let (before, mut board) = (position.board(), Guarded::new(&position.board()));
    call(procedure, &[(&mut *board).register()])?;
    same_board(&board, &Board { turn: 1 - before.turn, plies: before.plies + 1, ..before })
}

fn empty_board(procedure: usize, position: &Position) -> Comparison {
    let game = &position.game;
    let shape = Shape { width: game.width as u32, height: game.height as u32, connect: game.connect as u32 };
    // SAFETY: a Board is numbers and a raw pointer, for which any bytes will do.
    let filled = |byte: u8| unsafe { std::mem::transmute::<_, Board>([byte; size_of::<Board>()]) };
    let mut board = Guarded::new(&filled(0x55));
    call(procedure, &[(&mut *board).register(), c4_game_at(0).register(), (&shape).register()])?;

    let Shape { width, height, connect } = shape;
    let mut expected = Board { game: c4_game_at(0), width, height, connect, last_cell: -1, ..filled(0) };
    // SAFETY: the table is the first game's, and the board is zeroed but for its shape.
    unsafe { ((*expected.game).set_up)(&mut expected) };
    same_board(&board, &expected)
}

fn bitboard_playable(procedure: usize, position: &Position) -> Comparison {
    let (game, Bitboards { mine, theirs }) = (&position.game, position.bitboards());
    let with_room = (0..COLUMNS).filter(|&column| game.owners[column] == 0);
    let landings: u64 = with_room.map(|column| bit(game.landing(column))).sum();
    same_bits("returned", call(procedure, &[mine, theirs])?.rax, landings)
}

fn standard_legal_moves(procedure: usize, position: &Position) -> Comparison {
    same("listed", listed_columns(procedure, position)?, position.game.legal_moves())
}

fn bitboard_drop(procedure: usize, position: &Position) -> Comparison {
    let drop_in = |column: usize| {
        let (stone, expected) = match position.game.legal_moves().contains(&column) {
            true => (bit(position.game.landing(column)), position.after(column).bitboards()),
            false => (0, position.bitboards()),
        };
        let mut found = Guarded::new(&position.bitboards());
        let returned = call(procedure, &[(&mut *found).register(), (column as u32).register()])?;
        same_bits("returned", returned.rax, stone)?;
        same_bits("left Bitboards.mine as", found.mine, expected.mine)?;
        same_bits("left Bitboards.theirs as", found.theirs, expected.theirs)
    };
    (0..COLUMNS)
        .try_for_each(|column| drop_in(column).map_err(|fault| format!("for column {column} {fault}")))
}

fn has_four(procedure: usize, position: &Position) -> Comparison {
    let game = &position.game;
    let has_line = (0..CELLS).any(|cell| game.owners[cell] == 1 && !game.line_through(cell, 1).is_empty());
    same("returned", call(procedure, &[game.stones(1)])?.int(), has_line.into())
}

fn standard_winner(procedure: usize, position: &Position) -> Comparison {
    let named = |outcome: u32| match ["PLAYING", "X_WON", "O_WON", "DRAWN"].get(outcome as usize) {
        Some(name) => format!("{outcome} ({name})"),
        None => outcome.to_string(),
    };
    let (found, expected) = (ask(procedure, position, checker::JUNK)?.rax as u32, position.game.outcome);
    let fault = || format!("returned {}, but the answer is {}", named(found), named(expected));
    (found == expected).then_some(()).ok_or_else(fault)
}

fn win_block_random(procedure: usize, position: &Position) -> Comparison {
    let mut columns: Vec<usize> = listed_columns(procedure, position)?;
    columns.sort();
    same("listed", columns, position.game.basic_moves(false))
}
