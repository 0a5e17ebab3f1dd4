//! Maps, and the games that lead to them; see `docs/strategy.md`.

use super::layout::{self, Route, Shape, WORD_BITS};
use super::{Grid, Outcome, Side};

procedures! {
    pub fn playable_threats(grid: *const Grid, stones: u64, others: u64) -> u64;
    pub fn sound_replies(grid: *const Grid, owner: u64, defender: u64) -> u64;
    pub fn map_digit(map: *const layout::Map, cell: u64) -> u32;
    pub fn set_digit(map: *mut layout::Map, cells: u64, digit: u32);
    pub fn fit_plain(grid: *const Grid, map: *mut layout::Map, filled: u64) -> u32;
    pub fn map_column(position: *const Grid, map: *const layout::Map) -> u32;
}

impl Shape {
    /// Whether a Connect Four board of this size fits the one word that maps need.
    pub fn has_maps(self) -> bool {
        (self.width * (self.height + 1)) as usize <= WORD_BITS
    }
}

impl Grid {
    pub fn to_move(self) -> Side {
        Side::after(self.stones() as u32)
    }

    /// The stones of the side to move, and of the other.
    pub(super) fn words(&self) -> (u64, u64) {
        assert!(self.shape().has_maps());
        (self.0.mine[0], self.0.theirs[0])
    }

    fn cell_word(&self, column: usize, row: usize) -> u64 {
        assert!(column < self.width() && row < self.height());
        1 << (column * (self.height() + 1) + row)
    }

    /// The column and the row of each cell in a set.
    pub(super) fn cells_in(&self, set: u64) -> impl Iterator<Item = (usize, usize)> + use<> {
        let stride: usize = self.height() + 1;
        (0..WORD_BITS).filter(move |bit| set >> bit & 1 != 0).map(move |bit| (bit / stride, bit % stride))
    }

    /// The leftmost column in which the side to move wins at once.
    pub fn winning_column(&self) -> Option<usize> {
        let (mine, theirs): (u64, u64) = self.words();
        // SAFETY: the board fits one word, and it only reads the grid.
        self.cells_in(unsafe { playable_threats(self, mine, theirs) }).next().map(|(column, _)| column)
    }

    /// The leftmost in which the other side would.
    pub fn blocking_column(&self) -> Option<usize> {
        let (mine, theirs): (u64, u64) = self.words();
        // SAFETY: as for `winning_column`.
        self.cells_in(unsafe { playable_threats(self, theirs, mine) }).next().map(|(column, _)| column)
    }

    /// The columns after which the other side cannot win at once.
    pub fn sound_columns(&self) -> impl Iterator<Item = usize> + use<> {
        let (mine, theirs): (u64, u64) = self.words();
        // SAFETY: as for `winning_column`.
        self.cells_in(unsafe { sound_replies(self, theirs, mine) }).map(|(column, _)| column)
    }
}

/// The moves of a game on a board that has maps, and the position that they lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trail {
    pub(super) route: Route,
    empty: Grid,
    position: Grid,
}

impl Trail {
    /// The start of a game on an empty board.
    pub fn new(empty: Grid) -> Self {
        assert!(empty.stones() == 0 && empty.shape().has_maps());
        Self { route: Route { length: 0, columns: [0; WORD_BITS] }, empty, position: empty }
    }

    /// None unless the column can be played.
    pub fn then(mut self, column: usize) -> Option<Self> {
        self.position = (column < self.position.width()).then(|| self.position.after(column))??;
        self.route.columns[self.route.length as usize] = column as u8;
        self.route.length += 1;
        Some(self)
    }

    /// Another game on the same board. None unless each column can be played.
    pub fn replaced_by(&self, columns: impl IntoIterator<Item = usize>) -> Option<Self> {
        columns.into_iter().try_fold(Self::new(self.empty), Self::then)
    }

    pub(super) fn along(&self, route: &Route) -> Self {
        let columns = route.columns[..route.length as usize].iter().map(|&column| column.into());
        self.replaced_by(columns).expect("the assembly's routes are games")
    }

    pub fn mirrored(&self) -> Self {
        let last: usize = self.position.width() - 1;
        self.replaced_by(self.columns().map(|column| last - column)).expect("the rules have no left or right")
    }

    pub fn columns(&self) -> impl ExactSizeIterator<Item = usize> {
        self.route.columns[..self.route.length as usize].iter().map(|&column| column.into())
    }

    pub fn position(&self) -> Grid {
        self.position
    }

    pub fn is_over(&self) -> bool {
        self.position.outcome() != Outcome::Playing
    }
}

/// A digit for each empty cell of a position in which the map's owner has just moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Map {
    pub(super) after: Grid,
    pub(super) digits: layout::Map,
}

impl Map {
    pub(super) fn on(after: Grid, mut digits: layout::Map) -> Self {
        let (mine, theirs): (u64, u64) = after.words();
        // SAFETY: the board fits one word, and it changes only the digits.
        unsafe { fit_plain(&after, &mut digits, mine | theirs) };
        Self { after, digits }
    }

    /// Gives each empty cell a digit from 0 to 9, column by column from the bottom left. None if
    /// the digits run out, or one is too large.
    pub fn from_digits(after: Grid, mut next: impl FnMut(usize, usize) -> Option<u8>) -> Option<Self> {
        let (mut digits, (mine, theirs)) = (layout::Map::default(), after.words());
        for (column, row) in after.cells_in(after.0.all_cells[0] & !(mine | theirs)) {
            let digit: u8 = next(column, row).filter(|&digit| digit <= 9)?;
            // SAFETY: it changes only the digits.
            unsafe { set_digit(&mut digits, after.cell_word(column, row), digit.into()) };
        }
        Some(Self::on(after, digits))
    }

    pub fn position(&self) -> Grid {
        self.after
    }

    /// None where there is a stone.
    pub fn digit(&self, column: usize, row: usize) -> Option<u8> {
        // SAFETY: it only reads the digits.
        let digit: u32 = unsafe { map_digit(&self.digits, self.after.cell_word(column, row)) };
        self.after.owner(column, row).is_none().then_some(digit as u8)
    }

    /// The column that it plays in a later position of a game that is not over.
    pub fn column_in(&self, position: &Grid) -> usize {
        assert!(position.shape() == self.after.shape() && position.outcome() == Outcome::Playing);
        // SAFETY: the board fits one word, and has room.
        unsafe { map_column(position, &self.digits) as usize }
    }
}
