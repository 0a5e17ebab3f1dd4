//! A Connect Four board as someone drew it, or as a program printed it.

mod rows;

pub use rows::{is_drawn_row, labels_columns};

use super::cells::CellOrder;
use super::stones::floats;
use super::{Reader, Reading};
use crate::abi::Side;
use crate::core::text::printable;
use rows::DrawnRow;

/// Symbols that are never a stone.
const ALWAYS_EMPTY: [&str; 7] = ["", ".", "_", "-", "·", "⋅", "∙"];
/// Symbols that name a side, whoever began.
const X_NAMES: [&str; 3] = ["X", "1", "❌"];
const O_NAMES: [&str; 4] = ["O", "2", "-1", "⭕"];
/// Red begins when the counts do not tell.
const RED: [&str; 4] = ["R", "🔴", "🟥", ":RED_CIRCLE:"];
const YELLOW: [&str; 2] = ["Y", "🟡"];

/// Why a text is not a drawn board.
pub struct NoBoard {
    pub cause: String,
    /// How many lines looked like rows, and so how likely it is that a board was meant.
    pub rows: usize,
}

/// Whether a text's first line opens a list in brackets and does not close it.
pub fn opens_list(text: &str) -> bool {
    let line: &str = text.trim_start().lines().next().unwrap_or_default();
    line.starts_with('[') && line.matches('[').count() > line.matches(']').count()
}

impl Reader {
    pub fn read_drawing(&self, text: &str) -> Result<Reading, NoBoard> {
        if !self.has_columns() {
            return Err(NoBoard { cause: "only a Connect Four board can be drawn".into(), rows: 0 });
        }
        let rows: Vec<DrawnRow> = rows::find(text, self.empty.width());
        let count: usize = rows.iter().filter(|row| row.cells.len() < 3 * self.empty.width()).count();
        (rows::square_up(rows, self.empty.width(), self.empty.height())
            .and_then(|rows| self.read_rows(&rows, text)))
        .map_err(|cause| NoBoard { cause, rows: count })
    }

    fn read_rows(&self, rows: &[DrawnRow], text: &str) -> Result<Reading, String> {
        let [(a, a_count), (b, b_count)] = stone_symbols(rows)?;
        let is_named: bool = [a, b].iter().any(|symbol| X_NAMES.contains(symbol) || O_NAMES.contains(symbol));
        let b_is_x: bool = match is_named {
            true => !X_NAMES.contains(&a) && (X_NAMES.contains(&b) || O_NAMES.contains(&a)),
            // Either colour may begin a real game, and the one that did is shown as X.
            false => (b_count, RED.contains(&b)) > (a_count, RED.contains(&a)),
        };
        let [x, o]: [&str; 2] = if b_is_x { [b, a] } else { [a, b] };
        let is_in_doubt: bool = a_count == b_count && self.to_move.is_none();
        let is_open: bool = is_in_doubt && !is_named && !RED.contains(&x);
        let text: String = text.to_uppercase();
        let notes: Vec<&str> = text.split([' ', '\t', '\r', '\n', '(', ')', '.']).collect();
        let says = |verb: &&str| notes.windows(3).any(|it| it == [o, "TO", verb]);
        if is_in_doubt && ["MOVE", "PLAY"].iter().any(says) {
            return Err(format!(
                "the counts are equal, and a note has {} to move: give --to-move",
                printable(o)
            ));
        }
        let other_way = || is_open.then(|| self.read_symbols(rows, [o, x]).ok()).flatten();
        self.read_symbols(rows, [x, o])
            .or_else(|cause| other_way().ok_or(format!("impossible board: {cause}")))
    }

    /// `symbols` are X's and O's.
    fn read_symbols(&self, rows: &[DrawnRow], symbols: [&str; 2]) -> Result<Reading, String> {
        let owner = |cell: &String| Side::BOTH.into_iter().find(|&side| symbols[side as usize] == cell);
        let as_drawn: Vec<Option<Side>> = rows.iter().flat_map(|row| &row.cells).map(owner).collect();
        let turned: Vec<Option<Side>> = rows.iter().rev().flat_map(|row| &row.cells).map(owner).collect();
        let hangs: bool =
            self.cells.is_none() && floats(&self.empty, &as_drawn) && !floats(&self.empty, &turned);
        let is_turned: bool = hangs || self.cells == Some(CellOrder::RowsFromBottom);
        let reading: Reading = self.read_stones(if is_turned { &turned } else { &as_drawn })?;
        let is_tied: bool =
            reading.board.turn() == Side::X && reading.board.plies() > 0 && reading.began == Side::X;
        let notes: [Option<String>; 4] = [
            hangs.then(|| "the stones hang from the top line, so assuming that it is the bottom row".into()),
            (as_drawn.contains(&Some(Side::X)) && symbols[0] != "X")
                .then(|| format!("{} is shown as X", printable(symbols[0]))),
            reading.note.clone(),
            (is_tied && self.to_move.is_none())
                .then(|| "the counts are equal, so assuming that X began (if not, give --to-move o)".into()),
        ];
        Ok(Reading { note: notes.into_iter().flatten().reduce(|all, note| all + "; " + &note), ..reading })
    }
}

/// The two symbols that are stones and their counts, in the order that they are met from the bottom.
fn stone_symbols(rows: &[DrawnRow]) -> Result<[(&str, usize); 2], String> {
    let mut symbols: Vec<(&str, usize)> = Vec::new();
    for cell in rows.iter().rev().flat_map(|row| &row.cells) {
        match symbols.iter_mut().find(|(symbol, _)| symbol == cell) {
            Some((_, count)) => *count += 1,
            None => symbols.push((cell, 1)),
        }
    }
    let is_side =
        |symbol: &str| [&X_NAMES[..], &O_NAMES, &RED, &YELLOW].iter().any(|names| names.contains(&symbol));
    let is_even = |empty: &str| {
        let mut counts = symbols.iter().filter(|(symbol, _)| *symbol != empty).map(|&(_, count)| count);
        counts.next().unwrap_or(0).abs_diff(counts.next().unwrap_or(0)) <= 1 && counts.next().is_none()
    };
    // Failing a usual symbol, the empty one is that which leaves two even sides, and then fills the top row.
    let has_no_other: bool = symbols.iter().any(|(symbol, _)| ALWAYS_EMPTY.contains(symbol)) || is_even("");
    let empty: Option<&str> = (symbols
        .iter()
        .map(|&(symbol, _)| symbol)
        .filter(|symbol| !has_no_other && !is_side(symbol)))
    .max_by_key(|symbol| (is_even(symbol), rows[0].cells.iter().filter(|cell| cell == symbol).count()));
    symbols.retain(|&(symbol, _)| Some(symbol) != empty && !ALWAYS_EMPTY.contains(&symbol));
    if symbols.len() > 2 {
        symbols.retain(|(symbol, _)| !["0", "⚪", "⚫", "⬛", "⬜"].contains(symbol));
    }
    if symbols.len() <= 2 {
        return Ok([0, 1].map(|index| symbols.get(index).copied().unwrap_or(("\n", 0))));
    }
    if symbols.iter().all(|(symbol, _)| is_side(symbol)) {
        return Err("the board mixes two ways of naming the sides: use X and O".into());
    }
    let (stray, _) = symbols
        .iter()
        .rev()
        .min_by_key(|&&(symbol, count)| (is_side(symbol), count))
        .expect("there are several");
    Err(rows
        .iter()
        .find(|row| row.cells.iter().any(|cell| cell == stray))
        .expect("it is in a row")
        .not_a_cell(stray))
}
