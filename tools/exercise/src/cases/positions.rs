//! The positions on which answers are tried, and how they are drawn.

use crate::char_board::{Variation, letter, letters};
use crate::layout::Bitboards;
use crate::reference::{DRAWN, PLAYING, Reference};
use fastrand::Rng;
use std::collections::HashSet;

const GAMES: usize = 100;
/// Further games are played in search of the rare endings, up to this many.
const MOST_GAMES: usize = 2000;

#[derive(Clone)]
pub struct Position {
    pub game: Reference,
    /// Columns, from 0.
    pub moves: Vec<usize>,
    pub last_cell: i32,
}

impl Position {
    pub fn empty(variation: Variation) -> Self {
        Self { game: variation.empty_game(), moves: Vec::new(), last_cell: -1 }
    }

    pub fn after(&self, column: usize) -> Self {
        let moves: Vec<usize> = [&self.moves[..], &[column]].concat();
        Self { game: self.game.after(column), moves, last_cell: self.game.landing(column) as i32 }
    }

    pub fn bitboards(&self) -> Bitboards {
        let mover: u8 = self.game.mover();
        Bitboards { mine: self.game.stones(mover), theirs: self.game.stones(3 - mover) }
    }

    pub fn scene(&self) -> String {
        let Reference { width: columns, height: rows, connect, .. } = self.game;
        let drawing: String = Variation { columns, rows, connect }.draw(&letters(&self.game));
        if self.moves.is_empty() {
            return format!("empty, {columns}x{rows}, connect {connect}.\n{drawing}");
        }
        let moves = String::from_iter(self.moves.iter().map(usize::to_string));
        let mover = char::from(letter(self.game.mover()));
        format!("after columns {moves} (from 0), with {mover} to move.\n{drawing}")
    }
}

/// A move that neither wins nor lets the opponent win, if there is one; otherwise any.
pub fn quiet_move(game: &Reference, random: &mut Rng) -> Option<usize> {
    let mut columns: Vec<usize> = game.legal_moves();
    random.shuffle(&mut columns);
    let is_quiet = |&column: &usize| {
        let after: Reference = game.after(column);
        [PLAYING, DRAWN].contains(&after.outcome) && after.winning_moves(after.mover()).is_empty()
    };
    columns.iter().copied().find(is_quiet).or(columns.first().copied())
}

/// Every position of many games, the emptiest first. Among them are a draw and a win with the last stone.
pub fn played(variation: Variation, random: &mut Rng) -> Vec<Position> {
    let (mut seen, mut positions, mut full_boards) = (HashSet::new(), Vec::new(), HashSet::new());
    for number in 0..MOST_GAMES {
        let mut game: Vec<Position> = vec![Position::empty(variation)];
        // Half of the games put off winning and losing, so that they fill the board.
        while let Some(last) = game.last()
            && let Some(column) = match number % 2 == 0 || number >= GAMES {
                true => quiet_move(&last.game, random),
                false => random.choice(last.game.legal_moves()),
            }
        {
            game.push(last.after(column));
        }
        let is_new_ending: bool =
            game.get(variation.cells()).is_some_and(|full| full_boards.insert(full.game.outcome));
        if number < GAMES || is_new_ending {
            positions.extend(game.into_iter().filter(|position| seen.insert(position.game.owners.clone())));
        }
        if number >= GAMES && full_boards.len() == 2 {
            break;
        }
    }
    positions.sort_by_key(|position| position.game.plies);
    positions
}

/// Every few evenly spaced cells, counted along the rows or down the columns: the lines, and all
/// that look like lines to code that runs over an edge.
pub fn evenly_spaced(variation: Variation) -> Vec<Vec<usize>> {
    let Variation { columns, rows, connect } = variation;
    let mut sets: Vec<Vec<usize>> = Vec::new();
    for step in 1..=columns.max(rows) + 1 {
        for start in (0..variation.cells().saturating_sub((connect - 1) * step)).rev() {
            let cells = (0..connect).map(|n| start + n * step);
            sets.push(cells.clone().collect());
            sets.push(cells.map(|index| index % rows * columns + index / rows).collect());
        }
    }
    sets
}
