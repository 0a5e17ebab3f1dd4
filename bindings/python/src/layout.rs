//! How each framework holds a board, and the way back from its numbers to a position.

use crate::cells::position_of;
use connect4::AnyPosition;
use connect4::unstable::Encoding;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    PettingZoo,
    Pgx,
    OpenSpiel,
    Kaggle,
}

impl Layout {
    pub fn named(name: &str) -> PyResult<Self> {
        match name {
            "pettingzoo" => Ok(Self::PettingZoo),
            "pgx" => Ok(Self::Pgx),
            "openspiel" => Ok(Self::OpenSpiel),
            "kaggle" => Ok(Self::Kaggle),
            _ => Err(PyValueError::new_err(format!(
                "there is no layout '{name}'. Layouts: pettingzoo, pgx, openspiel, kaggle"
            ))),
        }
    }

    pub fn encoding(self) -> Encoding {
        match self {
            Self::PettingZoo | Self::Pgx => Encoding::Observer,
            Self::OpenSpiel => Encoding::Players,
            Self::Kaggle => Encoding::Marks,
        }
    }

    /// What a board of this position's size takes.
    pub fn bytes(self, board: AnyPosition) -> usize {
        board.width() * board.height() * self.encoding().bytes_per_cell()
    }

    pub fn planes(self) -> usize {
        match self.encoding() {
            Encoding::Marks => 1,
            Encoding::Observer => 2,
            Encoding::Players => 3,
        }
    }

    /// From a byte for each of a board's numbers. Fails with the cause.
    pub fn read(self, numbers: &[u8], empty: AnyPosition) -> Result<AnyPosition, String> {
        let (width, area): (usize, usize) = (empty.width(), empty.width() * empty.height());
        let mut cells: Vec<u8> = Vec::with_capacity(area);
        match self.encoding() {
            Encoding::Marks => cells.extend(numbers),
            Encoding::Observer => {
                cells.extend(numbers.chunks_exact(2).map(|pair| pair[0] + 2 * pair[1]));
                if cells.contains(&3) {
                    return Err("a cell is set in both planes".into());
                }
            }
            Encoding::Players => {
                let (first, second, none) =
                    (&numbers[..area], &numbers[area..2 * area], &numbers[2 * area..]);
                if (0..area).any(|cell| first[cell] + second[cell] + none[cell] != 1) {
                    return Err("each cell must be set in exactly one of the three planes".into());
                }
                for (first, second) in first.rchunks(width).zip(second.rchunks(width)) {
                    cells.extend(first.iter().zip(second).map(|(first, second)| first + 2 * second));
                }
            }
        }
        read_cells(&cells, empty, self.encoding() == Encoding::Observer)
    }

    /// The largest number that a board may hold.
    pub fn highest(self) -> u8 {
        if self == Self::Kaggle { 2 } else { 1 }
    }
}

/// If `relative`, 1 is the side to move rather than the first player. A board that is refused is
/// tried in the ways that people mistake, so as to name the cause.
fn read_cells(cells: &[u8], empty: AnyPosition, relative: bool) -> Result<AnyPosition, String> {
    let stones: usize = cells.iter().filter(|&&cell| cell != 0).count();
    let first: u8 = if relative && stones % 2 == 1 { 2 } else { 1 };
    position_of(cells, empty, first).or_else(|cause| match position_of(cells, empty, 3 - first) {
        // The frameworks show the last board of a game to both sides.
        Ok(position) if relative && position.is_over() => Ok(position),
        Ok(_) if relative => Err("the planes are swapped: plane 0 must be the side to move".into()),
        Ok(_) => Err(format!("the two players' planes or marks are swapped: {cause}")),
        Err(_) => {
            let flipped: Vec<u8> = cells.rchunks(empty.width()).flatten().copied().collect();
            let is_upside_down: bool = position_of(&flipped, empty, first).is_ok();
            Err(format!("{cause}{}", if is_upside_down { "; is the board upside down?" } else { "" }))
        }
    })
}
