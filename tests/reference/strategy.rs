//! The rule of a map, written from docs/strategy.md alone.

use std::collections::HashSet;

/// Each column from the bottom, with `.` for an empty cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stand {
    pub width: usize,
    height: usize,
    connect: usize,
    pub stones: usize,
    cells: [u8; 64],
}

impl Stand {
    pub fn new(width: usize, height: usize, connect: usize) -> Self {
        Self { width, height, connect, stones: 0, cells: [b'.'; 64] }
    }

    /// From cells in reading order, with 1 for X and 2 for O.
    pub fn of(width: usize, height: usize, connect: usize, owners: &[u8]) -> Self {
        let mut stand = Self::new(width, height, connect);
        for (cell, &owner) in owners.iter().enumerate().filter(|(_, owner)| **owner != 0) {
            stand.cells[cell % width * height + height - 1 - cell / width] = b".XO"[usize::from(owner)];
            stand.stones += 1;
        }
        stand
    }

    fn at(&self, column: isize, row: isize) -> u8 {
        let is_inside =
            (0..self.width as isize).contains(&column) && (0..self.height as isize).contains(&row);
        if is_inside { self.cells[column as usize * self.height + row as usize] } else { b'#' }
    }

    pub fn mover(&self) -> u8 {
        b"XO"[self.stones % 2]
    }

    pub fn waiter(&self) -> u8 {
        b"OX"[self.stones % 2]
    }

    /// The column and the row of each cell that can be played, from the left.
    pub fn playable(&self) -> Vec<(usize, usize)> {
        let lowest =
            |column: usize| (0..self.height).find(|&row| self.cells[column * self.height + row] == b'.');
        (0..self.width).filter_map(|column| Some((column, lowest(column)?))).collect()
    }

    pub fn is_threat(&self, (column, row): (usize, usize), side: u8) -> bool {
        let run = |across: isize, up: isize| {
            (1..).take_while(|n| self.at(column as isize + n * across, row as isize + n * up) == side).count()
        };
        row < self.height
            && [(1, 0), (0, 1), (1, 1), (1, -1)]
                .iter()
                .any(|&(x, y)| run(x, y) + run(-x, -y) + 1 >= self.connect)
    }

    pub fn first_threat(&self, side: u8) -> Option<usize> {
        self.playable().into_iter().find(|&cell| self.is_threat(cell, side)).map(|cell| cell.0)
    }

    pub fn after(mut self, column: usize) -> Self {
        let (_, row) = self.playable().into_iter().find(|cell| cell.0 == column).unwrap();
        self.cells[column * self.height + row] = self.mover();
        self.stones += 1;
        self
    }

    pub fn mirrored(mut self) -> Self {
        let columns: Vec<u8> =
            self.cells[..self.width * self.height].rchunks(self.height).flatten().copied().collect();
        self.cells[..columns.len()].copy_from_slice(&columns);
        self
    }

    /// The rule of a map, whose rows are given from the top.
    pub fn map_move(&self, map: &[String]) -> usize {
        let mut cells = self.playable();
        let is_safe = |&(column, row): &(usize, usize)| !self.is_threat((column, row + 1), self.waiter());
        if cells.iter().any(is_safe) {
            cells.retain(is_safe);
        }
        let digit = |&(column, row): &(usize, usize)| map[self.height - 1 - row].as_bytes()[column];
        let highest = cells.iter().map(digit).max().unwrap();
        let by_digit = cells.iter().find(|cell| digit(cell) == highest).unwrap().0;
        self.first_threat(self.mover()).or(self.first_threat(self.waiter())).unwrap_or(by_digit)
    }

    /// With the defender to move: whether each reply is won at once, or passes a test.
    pub fn survives(&self, must_win: bool, mut is_answered: impl FnMut(Self) -> bool) -> bool {
        let replies = self.playable();
        if replies.is_empty() || self.first_threat(self.mover()).is_some() {
            return replies.is_empty() && !must_win;
        }
        replies.into_iter().map(|(column, _)| self.after(column)).all(|next| {
            match next.playable().is_empty() {
                true => !must_win,
                false => next.first_threat(next.mover()).is_some() || is_answered(next),
            }
        })
    }

    /// With the defender to move.
    pub fn map_holds(&self, map: &[String], must_win: bool, seen: &mut HashSet<Self>) -> bool {
        !seen.insert(*self)
            || self.survives(must_win, |next| next.after(next.map_move(map)).map_holds(map, must_win, seen))
    }
}
