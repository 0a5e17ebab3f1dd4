//! A board on one line, as data sets keep it: a field for each cell.

use super::fields::{MOST_FIELDS, integer, is_number, words};
use super::{Reader, Reading, stones};
use crate::abi::Side;
use crate::core::size::Size;
use crate::core::text::quoted;

/// The cells of the smallest board.
pub const FEWEST_CELLS: usize = 16;
/// An index and a label may pass for cells. More than that is another board.
pub const SPARE_CELLS: usize = 2;
/// How many fields may come before the cells, in a row without a header.
const STARTS: usize = 8;
const LETTERS: &str = "b.xoBXO";

/// The order in which a board's cells are listed. Rows and columns run from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CellOrder {
    /// Row by row from the top, as Kaggle has it.
    RowsFromTop,
    /// Row by row from the bottom, as OpenSpiel has it.
    RowsFromBottom,
    /// Column by column, each from the bottom, as the UCI data set has it.
    ColumnsFromBottom,
    /// Column by column, each from the top.
    ColumnsFromTop,
}

impl CellOrder {
    /// Each order, with the name that `--cells` has for it.
    pub const NAMED: [(&str, Self); 4] = [
        ("rows-from-top", Self::RowsFromTop),
        ("rows-from-bottom", Self::RowsFromBottom),
        ("columns-from-bottom", Self::ColumnsFromBottom),
        ("columns-from-top", Self::ColumnsFromTop),
    ];
}

/// A board's cells, perhaps among other fields.
pub struct CellRow<'a> {
    pub fields: Vec<&'a str>,
    /// The order that its header or its brackets imply.
    pub order: Option<CellOrder>,
}

/// 0 for an empty cell, 1 for X, and 2 or -1 for O.
pub fn cell_value(field: &str) -> Option<i32> {
    match field {
        "0" | "b" | "B" | "." => Some(0),
        "1" | "x" | "X" => Some(1),
        "2" | "o" | "O" => Some(2),
        _ if is_number(field) => None,
        _ => integer(&field.replace(',', ".")).filter(|value| (-1..=2).contains(value)),
    }
}

impl Reader {
    /// None if the text is no row of cells. No list of moves is one, as it would overfill the
    /// columns that 0, 1, 2 and `b` name.
    pub(super) fn find_cells<'a>(&self, text: &'a str) -> Option<Result<CellRow<'a>, String>> {
        let count: usize = self.empty.cell_count();
        let word: &str = words(text).next().filter(|_| text.len() >= count && self.has_columns())?;
        let is_cells = |symbols: &str| word.chars().all(|c| symbols.contains(c));
        if (count..MOST_FIELDS).contains(&word.len()) && (is_cells("012") || is_cells(LETTERS)) {
            let fields: Vec<&str> = word.split_inclusive(|_| true).collect();
            return Some(self.exactly(CellRow { fields, order: None }));
        }
        let cells: usize = flattened(text).filter_map(cell_value).count();
        (4 * cells > 3 * count).then(|| self.cell_row(text))
    }

    /// Cells in one list, in a list for each row, or in a list for each column.
    pub(super) fn cell_row<'a>(&self, text: &'a str) -> Result<CellRow<'a>, String> {
        let (width, height): (usize, usize) = (self.empty.width(), self.empty.height());
        let lists = text.split('[').filter_map(|piece| piece.split_once(']')).take(MOST_FIELDS);
        let lengths: Vec<usize> = lists.map(|(list, _)| words(list).count()).collect();
        let by_row = self.cells.map(|it| matches!(it, CellOrder::RowsFromTop | CellOrder::RowsFromBottom));
        let order: Option<CellOrder> = match lengths.len() {
            0..4 => None,
            _ if lengths == vec![width; height] && by_row != Some(false) => Some(CellOrder::RowsFromTop),
            _ if lengths == vec![height; width] && by_row != Some(true) => Some(CellOrder::ColumnsFromBottom),
            count => Err(format!("{count} such lists are no {width}x{height}: check --size and --cells"))?,
        };
        Ok(CellRow { fields: flattened(text).collect(), order })
    }

    /// For a row that has no other fields.
    pub(super) fn exactly<'a>(&self, row: CellRow<'a>) -> Result<CellRow<'a>, String> {
        let cells: usize = row.fields.len();
        if cells == self.empty.cell_count() { Ok(row) } else { Err(self.wrong_size(cells)) }
    }

    pub fn wrong_size(&self, cells: usize) -> String {
        let (size, count): (Size, usize) = (Size::of(&self.empty), self.empty.cell_count());
        format!("the board size is {cells} cells, but {size} has {count}: give --size")
    }

    /// The stones of the cells from `start`, in reading order.
    pub(super) fn stones_of(&self, row: &CellRow, start: usize) -> Result<Vec<Option<Side>>, String> {
        let (width, height): (usize, usize) = (self.empty.width(), self.empty.height());
        let fields: &[&str] = row.fields.get(start..).unwrap_or_default();
        let cells: &[&str] = fields.get(..width * height).ok_or_else(|| self.wrong_size(fields.len()))?;
        let is_letter = |cell: &str| cell.len() == 1 && LETTERS.contains(cell);
        let second: i32 = if cells.iter().any(|cell| cell_value(cell) == Some(-1)) { -1 } else { 2 };
        let uci = (is_letter(cells[0]) && !cells.contains(&".")).then_some(CellOrder::ColumnsFromBottom);
        let mut owners: Vec<Option<Side>> = vec![None; cells.len()];
        for (index, cell) in cells.iter().enumerate() {
            let place: usize = match self.cells.or(row.order).or(uci) {
                None | Some(CellOrder::RowsFromTop) => index,
                Some(CellOrder::RowsFromBottom) => (height - 1 - index / width) * width + index % width,
                Some(CellOrder::ColumnsFromBottom) => (height - 1 - index % height) * width + index / height,
                Some(CellOrder::ColumnsFromTop) => index % height * width + index / height,
            };
            owners[place] = match cell_value(cell).filter(|_| is_letter(cell) == is_letter(cells[0])) {
                Some(0) => None,
                Some(1) => Some(Side::X),
                Some(value) if value == second => Some(Side::O),
                _ if is_letter(cells[0]) => {
                    Err(format!("cell {} is {}, not x, o or b", index + 1, quoted(cell)))?
                }
                _ => Err(format!("cell {} is {}, not 0, 1 or {second}", index + 1, quoted(cell)))?,
            };
        }
        Ok(owners)
    }
}

fn flattened(text: &str) -> impl Iterator<Item = &str> {
    text.split(['[', ']']).flat_map(words).take(MOST_FIELDS)
}

/// What all the rows of cells in a file show: where the cells start, their order, and who began.
#[derive(Default)]
pub(super) struct CellSurvey {
    /// For each field, the rows that are boards from there: as they are read, and in each order.
    boards: [usize; STARTS],
    boards_in: [[usize; STARTS]; 4],
    /// The rows in which each field is 0, which an index is only once.
    zeros: [usize; STARTS],
    /// The first line of a game that O began, and of one that either side may have.
    o_began: Option<usize>,
    tied: Option<usize>,
}

impl CellSurvey {
    /// `reader.to_move` is set if the row, or the user, has said whose turn it is.
    pub fn note(&mut self, reader: &Reader, line: usize, row: &CellRow) {
        let mut boards: Vec<Vec<Option<Side>>> = Vec::new();
        for start in (0..STARTS).take_while(|start| start + reader.empty.cell_count() <= row.fields.len()) {
            let board = |it: &Reader| it.stones_of(row, start).ok().filter(|b| stones::stand(&it.empty, b));
            for (counts, (_, order)) in self.boards_in.iter_mut().zip(CellOrder::NAMED) {
                counts[start] += usize::from(board(&Reader { cells: Some(order), ..*reader }).is_some());
            }
            boards.extend(board(reader).inspect(|_| self.boards[start] += 1));
            self.zeros[start] += usize::from(row.fields[start] == "0");
        }
        let ([stones], None) = (&boards[..], reader.to_move) else { return };
        let is_open =
            |it: &Reading| it.board.turn() == Side::X && it.board.plies() > 0 && !it.board.is_over();
        match reader
            .read_stones(stones)
            .or_else(|_| Reader { to_move: Some(Side::O), ..*reader }.read_stones(stones))
        {
            Ok(reading) if reading.began == Side::O => self.o_began = self.o_began.or(Some(line)),
            Ok(reading) if is_open(&reading) => self.tied = self.tied.or(Some(line)),
            _ => {}
        }
    }

    /// The stones of a row that has been noted.
    pub fn stones(&self, reader: &Reader, row: &CellRow) -> Result<Vec<Option<Side>>, String> {
        let runs = row.fields.split(|field| cell_value(field).is_none()).map(<[&str]>::len);
        if let Some(cells) = runs.max().filter(|&cells| cells > reader.empty.cell_count() + SPARE_CELLS) {
            return Err(reader.wrong_size(cells) + ", or the first cell's place with --column NUMBER");
        }
        let fits = |start: &usize| *start == 0 || start + reader.empty.cell_count() <= row.fields.len();
        let most: Option<usize> = (0..STARTS).filter(fits).map(|start| self.boards[start]).max();
        let mut starts = (0..STARTS).filter(fits).filter(|&start| Some(self.boards[start]) == most);
        let first: usize = starts.next().expect("one has the most");
        let stones: Vec<Option<Side>> = reader.stones_of(row, first)?;
        let differs = |&start: &usize| reader.stones_of(row, start).as_ref() != Ok(&stones);
        match starts.find(differs).filter(|_| most > Some(0) && self.zeros[first] < 2) {
            Some(other) => {
                Err(format!("the cells may start at --column {} or --column {}", first + 1, other + 1))
            }
            None => Ok(stones),
        }
    }

    pub fn objection(&self) -> Option<String> {
        let most = |counts: &[usize]| counts.iter().max().copied();
        let best: Option<usize> = most(self.boards_in.as_flattened());
        if best > most(&self.boards) {
            let orders = self.boards_in.iter().zip(CellOrder::NAMED).filter(|(it, _)| most(*it) == best);
            let names: String = orders.map(|(_, (name, _))| name).collect::<Vec<&str>>().join(" or ");
            return Some(format!(
                "stones are floating, unless the cells are in another order: give --cells {names}"
            ));
        }
        let (o_began, tied): (usize, usize) = self.o_began.zip(self.tied)?;
        Some(format!(
            "O began on line {o_began}, so either side may be to move on line {tied}: give --to-move"
        ))
    }
}
