//! Threats, parity and the follow-up in Connect Four, found by trying things out.

use super::{DRAWN, PLAYING, Reference};
use std::collections::HashMap;

impl Reference {
    /// The cell at a column and a row, both from 1 at the bottom left.
    pub fn cell_at(&self, column: usize, row: usize) -> usize {
        assert!((1..=self.width).contains(&column) && (1..=self.height).contains(&row));
        (self.height - row) * self.width + column - 1
    }

    pub fn is_threat(&self, cell: usize, owner: u8) -> bool {
        self.owners[cell] == 0 && !self.line_through(cell, owner).is_empty()
    }

    pub fn is_playable(&self, cell: usize) -> bool {
        self.owners[cell] == 0 && self.landing(cell % self.width) == cell
    }

    /// Whose turn it is at an empty cell, once the other columns and the cells beneath it are full.
    pub fn turn_at(&self, cell: usize) -> u8 {
        let comes_first = |&other: &usize| other % self.width != cell % self.width || other > cell;
        let waiting = (0..self.owners.len()).filter(comes_first).filter(|&other| self.owners[other] == 0);
        waiting.fold(self.mover(), |mover, _| 3 - mover)
    }

    pub fn after_all(&self, moves: &[u16]) -> Self {
        let mut game = self.clone();
        for &choice in moves {
            assert!(game.legal_moves().contains(&choice.into()), "{moves:?} is not legal");
            game.play(choice.into());
        }
        game
    }

    /// The worst that the side that has just moved gets, against every defence, by answering each move
    /// in the same column: 1, 0, or -1 if it loses or has no such answer.
    pub fn follow_up_result(&self, seen: &mut HashMap<Vec<u8>, i32>) -> i32 {
        if let Some(&result) = seen.get(&self.owners) {
            return result;
        }
        let mut result_of = |column: usize| {
            let tried = self.after(column);
            if !tried.legal_moves().contains(&column) {
                return -1;
            }
            let answered = tried.after(column);
            match answered.outcome {
                PLAYING => answered.follow_up_result(seen),
                DRAWN => 0,
                _ => 1,
            }
        };
        let mut worst = 1;
        for column in self.legal_moves() {
            worst = worst.min(result_of(column));
            if worst < 0 {
                break;
            }
        }
        seen.insert(self.owners.clone(), worst);
        worst
    }

    /// Whether the side to move wins in this many moves and never leaves two safe replies.
    pub fn has_forcing_win(&self, moves: usize) -> bool {
        !self.winning_moves(self.mover()).is_empty()
            || moves > 1 && self.safe_moves().into_iter().any(|column| self.forces_win_by(column, moves))
    }

    pub fn forces_win_by(&self, column: usize, moves: usize) -> bool {
        let after = self.after(column);
        match after.safe_moves()[..] {
            _ if after.outcome != PLAYING => after.outcome != DRAWN,
            _ if moves == 1 || !after.winning_moves(after.mover()).is_empty() => false,
            [] => true,
            [reply] => after.after(reply).has_forcing_win(moves - 1),
            _ => false,
        }
    }
}
