//! The boards on which answers are tried, simplest first, and how they are drawn.

use crate::layout::{Bitboards, Board, CELLS, COLUMNS, Game, PLAYING, ROWS, SOLVED_BY_SOLVER, STATE_SIZE};
use crate::reference::{Reference, Rules};
use fastrand::Rng;
use std::collections::HashSet;
use std::fmt;

const GAMES: usize = 400;

unsafe extern "C" {
    pub safe fn c4_game_at(index: u32) -> *const Game;
    safe static c4_connect4_standard_game: u8;
}

#[derive(Clone)]
pub struct Position {
    pub game: Reference,
    /// Columns from 0. None for stones that were put there by hand.
    moves: Option<Vec<usize>>,
    last_cell: i32,
}

impl Position {
    fn empty(game: Reference) -> Self {
        Self { game, moves: Some(Vec::new()), last_cell: -1 }
    }

    pub fn after(&self, column: usize) -> Self {
        let moves = self.moves.as_ref().map(|moves| [&moves[..], &[column]].concat());
        Self { game: self.game.after(column), moves, last_cell: self.game.landing(column) as i32 }
    }

    pub fn bitboards(&self) -> Bitboards {
        let mover: u8 = self.game.mover();
        Bitboards { mine: self.game.stones(mover), theirs: self.game.stones(3 - mover) }
    }

    /// As the game has it before the win check: the outcome is not filled in.
    pub fn board(&self) -> Board {
        let (Bitboards { mine, theirs }, mut state) = (self.bitboards(), [0; STATE_SIZE]);
        state[..16].copy_from_slice([mine.to_le_bytes(), theirs.to_le_bytes()].as_flattened());
        Board {
            game: (&raw const c4_connect4_standard_game).cast(),
            width: COLUMNS as u32,
            height: ROWS as u32,
            connect: 4,
            turn: u32::from(self.game.mover() - 1),
            plies: self.game.plies as u32,
            outcome: PLAYING,
            last_cell: self.last_cell,
            solved_by: SOLVED_BY_SOLVER,
            listing_cost: 0,
            terse_moves: 1,
            state_used: size_of::<Bitboards>() as u64,
            state,
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Reference { width, height, connect, .. } = self.game;
        match &self.moves {
            None => writeln!(f, "X's stones alone.")?,
            Some(moves) if moves.is_empty() => writeln!(f, "empty, {width}x{height}, connect {connect}.")?,
            Some(moves) => {
                let columns = String::from_iter(moves.iter().map(usize::to_string));
                writeln!(f, "after columns {columns} (from 0), with {} to move.", letter(self.game.mover()))?;
            }
        }
        for row in self.game.owners.chunks(width) {
            writeln!(f, "{}", String::from_iter(row.iter().map(|&owner| format!("{:>3}", letter(owner)))))?;
        }
        write!(f, "{}", String::from_iter((0..width).map(|column| format!("{column:>3}"))))
    }
}

fn letter(owner: u8) -> char {
    ['.', 'X', 'O'][usize::from(owner)]
}

/// Every position of many games, finished ones included.
pub fn played() -> Vec<Position> {
    let (mut random, mut seen, mut positions) = (Rng::with_seed(1), HashSet::new(), Vec::new());
    for number in 0..GAMES {
        let mut position = Position::empty(Reference::standard());
        loop {
            if seen.insert(position.game.owners.clone()) {
                positions.push(position.clone());
            }
            // Half of the games put off winning and losing, so that they fill the board.
            let quiet: Vec<usize> = if number % 2 == 0 { position.game.safe_moves() } else { Vec::new() };
            let Some(column) = random.choice(quiet).or(random.choice(position.game.legal_moves())) else {
                break;
            };
            position = position.after(column);
        }
    }
    positions.sort_by_key(|position| position.game.plies);
    positions
}

pub fn unfinished() -> Vec<Position> {
    played().into_iter().filter(|position| position.game.outcome == PLAYING).collect()
}

/// Every four evenly spaced cells, in a line or wrapping round an edge; then each side's stones in play.
pub fn lone_stones() -> Vec<Position> {
    let of_x = |cells: &[usize]| {
        let mut game = Reference::standard();
        cells.iter().for_each(|&cell| game.owners[cell] = 1);
        Position { game, moves: None, last_cell: -1 }
    };
    let mut positions = Vec::new();
    for (step, start) in (1..=8).flat_map(|step| (0..CELLS - 3 * step).rev().map(move |start| (step, start)))
    {
        let cells: [usize; 4] = [0, 1, 2, 3].map(|n| start + n * step);
        positions.extend([of_x(&cells), of_x(&cells.map(|index| index % ROWS * COLUMNS + index / ROWS))]);
    }
    for Position { game, .. } in played() {
        positions
            .push(of_x(&Vec::from_iter((0..CELLS).filter(|&cell| game.owners[cell] == 3 - game.mover()))));
    }
    positions
}

/// 7x6 first, then other shapes of Connect Four.
pub fn empty_shapes() -> Vec<Position> {
    let shapes = (4..=16).flat_map(|width| (4..=16).map(move |height| (width, height, 3 + width % 2)));
    let empty = |(width, height, connect)| Reference::new(Rules::ConnectFour, width, height, connect);
    [(COLUMNS, ROWS, 4)].into_iter().chain(shapes).map(empty).map(Position::empty).collect()
}
