//! Each game's static evaluation, cell by cell.

use super::{Reference, Rules};
use std::collections::BTreeSet;

type Cells = BTreeSet<usize>;

impl Reference {
    /// For the side to move.
    pub fn evaluate(&self) -> i32 {
        let (mover, other) = (self.mover(), 3 - self.mover());
        match self.rules {
            Rules::ConnectFour if (self.width, self.height, self.connect) == (7, 6, 4) => {
                self.standard_share(mover) - self.standard_share(other)
            }
            Rules::ConnectFour | Rules::TicTacToe | Rules::Gomoku | Rules::ExactGomoku => {
                self.open_windows(mover) - self.open_windows(other)
            }
            Rules::Atoms => self.atoms_value(mover, other),
            Rules::InkWar => self.ink_war_value(mover, other),
        }
    }

    fn owned_by(&self, owner: u8) -> Cells {
        (0..self.owners.len()).filter(|&cell| self.owners[cell] == owner).collect()
    }

    fn beside(&self, cells: &Cells) -> Cells {
        cells.iter().flat_map(|&cell| self.neighbours(cell)).collect()
    }

    /// Every `connect` cells in a line.
    fn windows(&self) -> Vec<Vec<usize>> {
        let from = |cell: usize| {
            [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().filter_map(move |(across, down)| {
                (0..self.connect as isize).map(|n| self.step(cell, n * across, n * down)).collect()
            })
        };
        (0..self.owners.len()).flat_map(from).collect()
    }

    /// The cells just beyond the ends of a window.
    fn flanks(&self, window: &[usize]) -> Vec<usize> {
        let [column, row] = [|cell, width| cell % width, |cell, width| cell / width].map(
            |part: fn(usize, usize) -> usize| {
                part(window[1], self.width) as isize - part(window[0], self.width) as isize
            },
        );
        let ends = [self.step(window[0], -column, -row), self.step(window[window.len() - 1], column, row)];
        ends.into_iter().flatten().collect()
    }

    fn window_worth(&self, window: &[usize], owner: u8) -> i32 {
        let pieces =
            |cells: &[usize], owner| cells.iter().filter(|&&cell| self.owners[cell] == owner).count();
        let (own, others) = (pieces(window, owner), pieces(window, 3 - owner));
        if own == 0
            || others > 0
            || self.rules == Rules::ExactGomoku && pieces(&self.flanks(window), owner) > 0
        {
            return 0;
        }
        [2000, 110, 24, 4].get(self.connect - own).unwrap_or(&0) + own as i32
    }

    fn open_windows(&self, owner: u8) -> i32 {
        self.windows().iter().map(|window| self.window_worth(window, owner)).sum()
    }

    /// By how much a piece in each empty cell would improve the evaluation for `owner`.
    fn gains(&self, owner: u8) -> Vec<i32> {
        let (mut gains, mut trial) = (vec![0; self.owners.len()], self.clone());
        for window in self.windows() {
            let balance =
                |game: &Self| game.window_worth(&window, owner) - game.window_worth(&window, 3 - owner);
            let before = balance(self);
            for &cell in window.iter().chain(&self.flanks(&window)).filter(|&&cell| self.owners[cell] == 0) {
                trial.owners[cell] = owner;
                gains[cell] += balance(&trial) - before;
                trial.owners[cell] = 0;
            }
        }
        gains
    }

    /// Gomoku's `basic`: the wins, or else the blocks, or else the best for both sides at once.
    pub(super) fn greedy_moves(&self) -> Vec<usize> {
        let sides = [self.mover(), 3 - self.mover()];
        if let Some(urgent) =
            sides.into_iter().map(|side| self.winning_moves(side)).find(|moves| !moves.is_empty())
        {
            return urgent;
        }
        let [ours, theirs] = sides.map(|side| self.gains(side));
        let merit = |cell: usize| 3 * ours[cell] + 2 * theirs[cell];
        let most = self.legal_moves().into_iter().map(merit).max();
        self.legal_moves().into_iter().filter(|&cell| Some(merit(cell)) == most).collect()
    }

    fn standard_share(&self, owner: u8) -> i32 {
        // X's rows are the first, third and fifth from the bottom.
        let on_rows_of = |owner: u8, cell: usize| (6 - cell / 7) % 2 == usize::from(owner) % 2;
        let is_threat = |owner, cell| self.owners[cell] == 0 && !self.line_through(cell, owner).is_empty();
        let is_barred = |cell: usize| {
            (cell..42).step_by(7).any(|below| is_threat(3 - owner, below) && on_rows_of(3 - owner, below))
        };
        let reach: Cells = self.owned_by(0).into_iter().filter(|&cell| !is_barred(cell)).collect();
        let own_rows: Cells = reach.iter().copied().filter(|&cell| on_rows_of(owner, cell)).collect();
        let stones = self.owned_by(owner);

        let threats = |cells: &Cells| cells.iter().filter(|&&cell| is_threat(owner, cell)).count();
        let open_lines = |empty: &Cells| {
            let is_open = |line: &&Vec<usize>| {
                line[0] % 7 != line[1] % 7
                    && line.iter().any(|cell| stones.contains(cell))
                    && line.iter().all(|cell| stones.contains(cell) || empty.contains(cell))
            };
            self.windows().iter().filter(is_open).count()
        };
        let central = stones.iter().filter(|&&cell| cell % 7 == 3).count();
        let for_threats = 14 * threats(&reach) + 40 * threats(&own_rows).min(1);
        (for_threats + 2 * open_lines(&reach) + 8 * open_lines(&own_rows) + 4 * central) as i32
    }

    fn atoms_value(&self, mover: u8, other: u8) -> i32 {
        let material =
            |cells: &Cells| cells.iter().map(|&cell| 1 + i32::from(self.counts[cell])).sum::<i32>();
        let (mine, theirs) = (self.owned_by(mover), self.owned_by(other));
        let threes: Cells = (0..64).filter(|&cell| self.counts[cell] == 3).collect();
        let mut chains = &mine & &threes;
        for _ in 0..threes.len() {
            chains = &chains | &(&self.beside(&chains) & &threes);
        }
        4 * (material(&mine) - material(&theirs) + material(&(&self.beside(&chains) & &theirs)))
    }

    fn ink_war_value(&self, mover: u8, other: u8) -> i32 {
        let ink = [mover, other].map(|owner| self.owned_by(owner));
        let largest = [mover, other].map(|owner| Cells::from_iter(self.largest_territory(owner)));
        let mut reach = largest.clone();
        loop {
            let reached = &reach[0] | &reach[1];
            let steps = [0, 1].map(|side| &(&self.beside(&reach[side]) - &reached) - &ink[1 - side]);
            if steps.iter().all(Cells::is_empty) {
                break;
            }
            reach = [0, 1].map(|side| &reach[side] | &steps[side]);
        }
        let [mine, theirs] = [0, 1].map(|side| {
            3 * largest[side].len() + 4 * reach[side].len() + 6 * (&reach[side] & &ink[side]).len()
        });
        mine as i32 - theirs as i32
    }
}
