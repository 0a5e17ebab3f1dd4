//! The rules of every game, written as plainly as possible, for the assembly to be compared with.

mod evaluation;
pub mod negamax;
#[allow(dead_code)]
pub mod strategy;
pub mod threats;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    ConnectFour,
    TicTacToe,
    Atoms,
    InkWar,
    Gomoku,
    /// Six in a row do not win.
    ExactGomoku,
}

pub const PLAYING: u32 = 0;
pub const DRAWN: u32 = 3;

/// A cell of the standard board, as a bitboard.
pub fn bit(cell: usize) -> u64 {
    1 << (cell % 7 * 8 + 5 - cell / 7)
}

/// Owners and winners are 1 for X and 2 for O. Cells are in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    pub rules: Rules,
    pub width: usize,
    pub height: usize,
    pub connect: usize,
    pub owners: Vec<u8>,
    pub counts: Vec<u8>,
    pub plies: usize,
    pub outcome: u32,
}

impl Reference {
    pub fn new(rules: Rules, width: usize, height: usize, connect: usize) -> Self {
        let cells = vec![0; width * height];
        Self {
            rules,
            width,
            height,
            connect,
            owners: cells.clone(),
            counts: cells,
            plies: 0,
            outcome: PLAYING,
        }
    }

    pub fn standard() -> Self {
        Self::new(Rules::ConnectFour, 7, 6, 4)
    }

    pub fn mover(&self) -> u8 {
        1 + self.plies as u8 % 2
    }

    pub fn step(&self, cell: usize, across: isize, down: isize) -> Option<usize> {
        let column = (cell % self.width).checked_add_signed(across).filter(|&column| column < self.width)?;
        let row = (cell / self.width).checked_add_signed(down).filter(|&row| row < self.height)?;
        Some(row * self.width + column)
    }

    pub fn neighbours(&self, cell: usize) -> Vec<usize> {
        [(1, 0), (-1, 0), (0, 1), (0, -1)]
            .into_iter()
            .filter_map(|(across, down)| self.step(cell, across, down))
            .collect()
    }

    pub fn legal_moves(&self) -> Vec<usize> {
        let moves = if self.rules == Rules::ConnectFour { self.width } else { self.owners.len() };
        let is_open = |&cell: &usize| {
            self.owners[cell] == 0 || self.rules == Rules::Atoms && self.owners[cell] == self.mover()
        };
        (0..moves).filter(is_open).filter(|_| self.outcome == PLAYING).collect()
    }

    pub fn landing(&self, choice: usize) -> usize {
        match self.rules {
            Rules::ConnectFour => (choice..self.owners.len())
                .step_by(self.width)
                .filter(|&cell| self.owners[cell] == 0)
                .max()
                .unwrap(),
            _ => choice,
        }
    }

    /// The cells that would be in a winning line if `owner` had this one.
    pub fn line_through(&self, cell: usize, owner: u8) -> Vec<usize> {
        let mut winning = Vec::new();
        for (across, down) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let walk = |way: isize| {
                (1..).map_while(move |n| {
                    self.step(cell, way * n * across, way * n * down)
                        .filter(|&next| self.owners[next] == owner)
                })
            };
            let length = 1 + walk(1).count() + walk(-1).count();
            if length == self.connect || length > self.connect && self.rules != Rules::ExactGomoku {
                winning.extend(walk(1).chain(walk(-1)).chain([cell]));
            }
        }
        winning
    }

    /// Returns the cells that exploded.
    pub fn play(&mut self, choice: usize) -> Vec<usize> {
        let (cell, mover) = (self.landing(choice), self.mover());
        self.owners[cell] = mover;
        self.plies += 1;
        let mut exploded = Vec::new();
        let is_full = self.plies == self.owners.len();
        self.outcome = match self.rules {
            Rules::Atoms => {
                self.counts[cell] += 1;
                while let Some(cell) = self.counts.iter().position(|&count| count >= 4) {
                    self.explode(cell, mover);
                    exploded.push(cell);
                }
                let has_won = self.plies >= 2 && !self.owners.contains(&(3 - mover));
                if has_won {
                    mover.into()
                } else if self.plies == 5000 {
                    DRAWN
                } else {
                    PLAYING
                }
            }
            Rules::InkWar if is_full => match self.territories(1).cmp(&self.territories(2)) {
                std::cmp::Ordering::Greater => 1,
                std::cmp::Ordering::Less => 2,
                std::cmp::Ordering::Equal => DRAWN,
            },
            Rules::InkWar => PLAYING,
            _ if !self.line_through(cell, mover).is_empty() => mover.into(),
            _ if is_full => DRAWN,
            _ => PLAYING,
        };
        exploded.sort();
        exploded.dedup();
        exploded
    }

    pub fn after(&self, choice: usize) -> Self {
        let mut after = self.clone();
        after.play(choice);
        after
    }

    fn explode(&mut self, cell: usize, mover: u8) {
        self.counts[cell] -= 4;
        if self.counts[cell] == 0 {
            self.owners[cell] = 0;
        }
        for neighbour in self.neighbours(cell) {
            self.counts[neighbour] += 1;
            self.owners[neighbour] = mover;
        }
    }

    /// Their sizes, largest first.
    pub fn territories(&self, owner: u8) -> Vec<usize> {
        self.territory_cells(owner).iter().map(Vec::len).collect()
    }

    /// Of equals, the one that starts first in reading order.
    pub fn largest_territory(&self, owner: u8) -> Vec<usize> {
        self.territory_cells(owner).into_iter().next().unwrap_or_default()
    }

    fn territory_cells(&self, owner: u8) -> Vec<Vec<usize>> {
        let mut unseen: Vec<bool> = self.owners.iter().map(|&found| found == owner).collect();
        let mut territories = Vec::new();
        while let Some(start) = unseen.iter().position(|&unseen| unseen) {
            let (mut waiting, mut cells) = (vec![start], Vec::new());
            while let Some(cell) = waiting.pop() {
                if std::mem::take(&mut unseen[cell]) {
                    cells.push(cell);
                    waiting.extend(self.neighbours(cell));
                }
            }
            territories.push(cells);
        }
        territories.sort_by_key(|cells| std::cmp::Reverse(cells.len()));
        territories
    }

    /// On the standard board, as a bitboard.
    pub fn stones(&self, owner: u8) -> u64 {
        (0..self.owners.len()).filter(|&cell| self.owners[cell] == owner).map(bit).sum()
    }

    pub fn cells_of(&self, owner: u8) -> usize {
        self.owners.iter().filter(|&&found| found == owner).count()
    }

    /// The moves that would complete a line for `owner`.
    pub fn winning_moves(&self, owner: u8) -> Vec<usize> {
        self.legal_moves()
            .into_iter()
            .filter(|&choice| !self.line_through(self.landing(choice), owner).is_empty())
            .collect()
    }

    /// The moves between which `basic` may choose; or `corners`, in tic-tac-toe.
    pub fn basic_moves(&self, corners_first: bool) -> Vec<usize> {
        let (mover, other) = (self.mover(), 3 - self.mover());
        if matches!(self.rules, Rules::Gomoku | Rules::ExactGomoku) {
            return self.greedy_moves();
        }
        let merit = |choice: usize| match self.rules {
            Rules::Atoms => self.cells_of(other) - self.after(choice).cells_of(other),
            Rules::InkWar => {
                self.neighbours(choice).into_iter().filter(|&cell| self.owners[cell] == mover).count()
            }
            _ if !self.line_through(self.landing(choice), mover).is_empty() => 9,
            _ if !self.line_through(self.landing(choice), other).is_empty() => 8,
            Rules::ConnectFour | Rules::Gomoku | Rules::ExactGomoku => 0,
            Rules::TicTacToe => {
                let (place, last) = ([choice / self.width, choice % self.width], self.width - 1);
                match place.iter().filter(|&&line| line == 0 || line == last).count() {
                    0 if place.iter().all(|&line| line == last / 2 || line == last.div_ceil(2)) => 3,
                    2 if corners_first => 4,
                    edges => edges,
                }
            }
        };
        let merits: Vec<(usize, usize)> =
            self.legal_moves().into_iter().map(|choice| (choice, merit(choice))).collect();
        let most = merits.iter().map(|&(_, merit)| merit).max();
        let best = merits.iter().filter(|&&(_, merit)| Some(merit) == most).map(|&(choice, _)| choice);
        best.take(if self.rules == Rules::TicTacToe { 1 } else { usize::MAX }).collect()
    }

    pub fn move_text(&self, choice: usize) -> String {
        let (row, column) = (choice / self.width + 1, choice % self.width + 1);
        match self.rules {
            Rules::ConnectFour => column.to_string(),
            Rules::Atoms => format!("{column},{row}"),
            _ => format!("{row},{column}"),
        }
    }

    /// The moves after which the opponent cannot win at once.
    pub fn safe_moves(&self) -> Vec<usize> {
        let is_safe = |&choice: &usize| self.after(choice).winning_moves(3 - self.mover()).is_empty();
        self.legal_moves().into_iter().filter(is_safe).collect()
    }

    /// A standard game of this many safe moves, and its moves.
    pub fn quiet_game(stones: usize, random: &mut fastrand::Rng) -> (Self, String) {
        let (mut game, mut moves) = (Self::standard(), String::new());
        while game.plies < stones {
            match random.choice(game.safe_moves()) {
                Some(column) => {
                    game.play(column);
                    moves += &game.move_text(column);
                }
                None => (game, moves) = (Self::standard(), String::new()),
            }
        }
        (game, moves)
    }
}
