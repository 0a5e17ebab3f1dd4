//! Checks all that a reason and its sentence claim, by the definitions in docs/coach.md.

use crate::layout::*;
use crate::reference::Reference;
use std::collections::HashMap;

pub fn moves_of(line: &Variation) -> &[u16] {
    &line.moves[..line.length as usize]
}

pub struct Claim<'a> {
    pub reason: &'a Reason,
    pub sentence: &'a str,
    /// Where the reason's line starts; for a one-move theme, the position before the move.
    pub start: &'a Reference,
}

impl Claim<'_> {
    fn gainer(&self) -> u8 {
        self.reason.side as u8 + 1
    }

    fn places(&self) -> &[Place] {
        &self.reason.cells.places[..self.reason.cells.count as usize]
    }

    fn cells(&self) -> Vec<usize> {
        self.places()
            .iter()
            .map(|place| self.start.cell_at(place.column as usize, place.row as usize))
            .collect()
    }

    fn after(&self, plies: usize) -> Reference {
        self.start.after_all(&moves_of(&self.reason.line)[..plies])
    }

    /// In `words`, G stands for the side that gains, D for the other, and @ for the first cell.
    fn says(&self, words: &str) -> bool {
        let [gainer, defender] = if self.gainer() == 1 { ["X", "O"] } else { ["O", "X"] };
        let cell =
            self.places().first().map_or(String::new(), |at| format!("column {}, row {}", at.column, at.row));
        self.sentence.contains(&words.replace('G', gainer).replace('D', defender).replace('@', &cell))
    }

    /// For a one-move theme, of the move in this column.
    pub fn check_one_move(&self, column: usize) {
        let (game, cell, gainer) = (self.start, self.cells()[0], self.gainer());
        let (after, landing) = (game.after(column), game.landing(column));
        let (is_own, is_above) = (game.mover() == gainer, cell + game.width == landing);
        let holds = match self.reason.theme {
            THEME_WIN => is_own && cell == landing && self.says("G wins at once in @"),
            THEME_BLOCK => {
                is_own
                    && cell == landing
                    && game.safe_moves() == [column]
                    && self.says("G blocks D's threat in @")
            }
            THEME_MISSED_WIN => {
                is_own
                    && game.is_playable(cell)
                    && after.outcome != u32::from(gainer)
                    && self.says("G could have won at once in @")
            }
            THEME_MISSED_BLOCK => {
                !is_own
                    && game.is_playable(cell)
                    && after.is_playable(cell)
                    && self.says("D had to block G's threat in @")
            }
            THEME_BENEATH_THREAT => {
                !is_own && is_above && self.says("D played directly beneath G's threat in @")
            }
            _ => {
                let must_block = after.safe_moves().iter().all(|&reply| reply == column);
                is_own && is_above && must_block && self.says("G played directly beneath its own threat in @")
            }
        };
        let owner = if self.reason.theme == THEME_BLOCK { 3 - gainer } else { gainer };
        assert!(holds && game.is_threat(cell, owner) && self.reason.forced == 1);
    }

    /// For a theme that is read off a line.
    pub fn check_line(&self) {
        let (reason, line, gainer) = (self.reason, moves_of(&self.reason.line), self.gainer());
        let outcome = self.after(line.len()).outcome;
        if reason.theme == THEME_WIN {
            return self.check_one_move(line[0].into());
        }
        self.check_setup();
        if reason.ending == THEME_FOLLOW_UP {
            self.check_follow_up();
        } else {
            assert_eq!(outcome, u32::from(gainer));
            self.check_ending();
        }
        self.check_theme();
    }

    fn check_setup(&self) {
        let (line, setup) = (moves_of(&self.reason.line), self.reason.setup as usize);
        let mut spelled = String::new();
        for (ply, &column) in line[..setup].iter().enumerate() {
            let game = self.after(ply);
            spelled += &format!(" {}{}", ["X", "O"][game.plies % 2], column + 1);
            if self.reason.forced == 1 && game.mover() != self.gainer() {
                assert!(
                    game.safe_moves().iter().all(|&safe| safe == usize::from(column)),
                    "the defender had a choice"
                );
            }
        }
        assert!(self.sentence.contains(&spelled));
        assert_eq!(self.says("is forced"), self.reason.forced == 1);
        assert_eq!(self.says("best line"), self.reason.forced == 0);
        assert!(self.reason.forced == 1 || self.reason.exact == 1 && setup <= 11);
    }

    fn check_follow_up(&self) {
        let game = self.after(self.reason.setup as usize);
        assert!(game.mover() != self.gainer() && self.says("each move on top of it"));
        assert!(game.follow_up_result(&mut HashMap::new()) >= self.reason.wins as i32);
        assert_eq!(self.says("G cannot lose"), self.reason.wins == 0);
        for (cell, place) in self.cells().into_iter().zip(self.places()) {
            assert!(game.owners[cell] == 0 && (game.landing(cell % game.width) - cell) / game.width % 2 == 1);
            if self.reason.theme == THEME_FOLLOW_UP {
                assert!(self.says(["even rows", "odd rows"][place.row as usize % 2]));
            } else {
                assert!(game.is_threat(cell, self.gainer()));
            }
        }
        if self.reason.theme == THEME_FOLLOW_UP && self.reason.wins == 1 {
            let mut filled = game.clone();
            self.cells().into_iter().for_each(|cell| filled.owners[cell] = self.gainer());
            assert!(!filled.line_through(self.cells()[0], self.gainer()).is_empty() && self.says("@"));
        }
    }

    /// The position before the loser's last move.
    fn check_ending(&self) {
        let (line, cells) = (moves_of(&self.reason.line), self.cells());
        let last = self.after(line.len() - 2);
        assert!(
            last.safe_moves().is_empty() && cells.iter().all(|&cell| last.is_threat(cell, self.gainer()))
        );
        assert!(self.reason.forced == 0 || self.reason.setup as usize == line.len() - 2);
        let playable = cells.iter().filter(|&&cell| last.is_playable(cell)).count();
        assert!(match self.reason.ending {
            THEME_DOUBLE_THREAT => {
                let second = self.places()[1];
                let named = format!("column {}, row {}", second.column, second.row);
                playable == cells.len()
                    && cells[0] != cells[1]
                    && self.says("double threat")
                    && self.says(&named)
            }
            THEME_STACKED_THREATS =>
                playable == 1 && cells[0].abs_diff(cells[1]) == last.width && self.says("stack"),
            _ => {
                let won_at = self.after(line.len() - 1).landing(line[line.len() - 1].into());
                last.winning_moves(self.gainer()).is_empty() && won_at == cells[0] && self.says("zugzwang")
            }
        });
    }

    /// What stands on the board after the setup.
    fn check_theme(&self) {
        let (reason, cells, first) = (self.reason, self.cells(), self.places()[0]);
        let game = self.after(reason.setup as usize);
        let stands = |index: usize| game.is_threat(cells[index], self.gainer());
        assert!(reason.theme == THEME_FOLLOW_UP || stands(0));
        if self.says("G gets a threat") {
            assert!(!self.after(reason.setup as usize - 1).is_threat(cells[0], self.gainer()));
        }
        if self.says("later") {
            assert!(!stands(1) && self.says("a threat in @"));
            assert_eq!(self.says("directly above it"), cells[1] + game.width == cells[0]);
            assert_eq!(self.says("directly beneath it"), cells[0] + game.width == cells[1]);
        } else if self.says("double threat") {
            assert!(game.is_playable(cells[0]) && game.is_playable(cells[1]) && stands(1) && self.says("@"));
        } else if self.says("stacked") {
            let rows = [first.row, self.places()[1].row];
            let named = format!(
                "column {}, rows {} and {}",
                first.column,
                rows[0].min(rows[1]),
                rows[0].max(rows[1])
            );
            assert!(stands(1) && self.says(&named));
        }
        if self.says("and one in") {
            let other = self.places()[1];
            assert!(self.says(&format!("and one in column {}, row {} ", other.column, other.row)));
        }
        assert!(
            !self.says("already has") && !self.says("keeps") || self.start.is_threat(cells[0], self.gainer())
        );
        assert!(!self.says(" in a row") || self.says(&format!(" {} in a row", game.connect)));
        let is_parity = [THEME_ODD_THREAT, THEME_EVEN_THREAT].contains(&reason.theme);
        assert_eq!(self.says("the other columns fill, D must play beneath it"), is_parity);
        assert_eq!(self.says("once the other columns"), is_parity && self.says("zugzwang"));
        assert!(match reason.theme {
            _ if is_parity => {
                let is_odd = first.row % 2 == 1;
                is_odd == (reason.theme == THEME_ODD_THREAT)
                    && self.says(if is_odd { "@. That is an odd row" } else { "@. That is an even row" })
                    && game.turn_at(cells[0]) == self.gainer()
                    && !game.is_playable(cells[0])
            }
            THEME_FORCING_SEQUENCE => reason.forced == 1 && reason.setup >= 2,
            THEME_ZUGZWANG => [THEME_ZUGZWANG, THEME_FOLLOW_UP].contains(&reason.ending),
            theme => theme == reason.ending,
        });
    }
}
