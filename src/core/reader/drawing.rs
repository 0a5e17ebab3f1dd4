//! A Connect Four board as someone drew it, or as a program printed it.

mod rows;

use super::move_list::without_label;
use super::stones::cells_of;
use super::{Reader, Reading};
use crate::abi::{Impossible, Side};
use crate::core::text::{printable, quoted};
use rows::Row;

/// Symbols that are never a stone.
const ALWAYS_EMPTY: [&str; 7] = ["", ".", "_", "-", "·", "⋅", "∙"];
/// Symbols that are a stone in some drawings, and an empty cell in others.
const OFTEN_EMPTY: [&str; 11] =
    ["0", "⚪", "⚫", "⬛", "⬜", "□", "◯", "○", "•", ":WHITE_CIRCLE:", ":BLACK_CIRCLE:"];
/// Symbols that name a side, whoever began.
const X_NAMES: [&str; 3] = ["X", "1", "❌"];
const O_NAMES: [&str; 4] = ["O", "2", "-1", "⭕"];
/// Colours that begin when the counts do not tell.
const RED: [&str; 4] = ["R", "🔴", "🟥", ":RED_CIRCLE:"];
const YELLOW: [&str; 2] = ["Y", "🟡"];

/// Why a text is not a drawn board.
pub struct NoBoard {
    pub cause: String,
    /// How many lines looked like rows, and so how likely it is that a board was meant.
    pub rows: usize,
}

impl Reader {
    pub fn read_drawing(&self, text: &str) -> Result<Reading, NoBoard> {
        if !self.has_columns() {
            return Err(NoBoard { cause: "only a Connect Four board can be drawn".into(), rows: 0 });
        }
        let rows: Vec<Row> = rows::find(text, self.empty.width());
        let count: usize = rows.len();
        (rows::square_up(rows, self.empty.width(), self.empty.height())
            .and_then(|rows| self.read_rows(&rows)))
        .map_err(|cause| NoBoard { cause, rows: count })
    }

    /// Whether a line is a position in its own right, rather than the column numbers or the list
    /// of moves that go with a drawing.
    pub fn is_position_beside_drawing(&self, line: &str) -> bool {
        let is_labelled: bool = without_label(line.trim()).len() < line.trim().len();
        !is_labelled && !rows::labels_columns(line, self.empty.width()) && self.is_bare_position(line)
    }

    fn read_rows(&self, rows: &[Row]) -> Result<Reading, String> {
        let stones: Vec<&str> = stone_symbols(rows)?;
        let count =
            |symbol: &str| rows.iter().flat_map(|row| &row.cells).filter(|cell| *cell == symbol).count();
        let [a, b]: [&str; 2] = [0, 1].map(|index| stones.get(index).copied().unwrap_or("\n"));
        let is_named: bool = [a, b].iter().any(|symbol| X_NAMES.contains(symbol) || O_NAMES.contains(symbol));
        let b_is_x: bool = match is_named {
            true => !X_NAMES.contains(&a) && (X_NAMES.contains(&b) || O_NAMES.contains(&a)),
            // Either colour may begin a real game, and the one that did is shown as X.
            false => (count(b), RED.contains(&b)) > (count(a), RED.contains(&a)),
        };
        let [x, o]: [&str; 2] = if b_is_x { [b, a] } else { [a, b] };
        let is_open: bool = !is_named && count(x) == count(o) && !RED.contains(&x) && self.to_move.is_none();
        let reading: Result<Reading, String> = self.read_symbols(rows, [x, o]);
        (if is_open {
            reading.or_else(|cause| self.read_symbols(rows, [o, x]).map_err(|_| cause))
        } else {
            reading
        })
        .map_err(|cause| format!("impossible board: {cause}"))
    }

    /// `symbols` are X's and O's.
    fn read_symbols(&self, rows: &[Row], symbols: [&str; 2]) -> Result<Reading, String> {
        let owner = |cell: &String| Side::BOTH.into_iter().find(|&side| symbols[side as usize] == cell);
        let as_drawn: Vec<Option<Side>> = rows.iter().flat_map(|row| &row.cells).map(owner).collect();
        let turned: Vec<Option<Side>> = rows.iter().rev().flat_map(|row| &row.cells).map(owner).collect();
        let floats = |owners: &[Option<Side>]| {
            self.empty.with_cells(&cells_of(owners.iter().copied()), Side::X, 0).err()
                == Some(Impossible::Floating)
        };
        let is_upside_down: bool = floats(&as_drawn) && !floats(&turned);
        let mut reading: Reading = self.read_stones(if is_upside_down { &turned } else { &as_drawn })?;

        let mut notes: Vec<String> = Vec::new();
        if is_upside_down {
            notes.push("the stones hang from the top line, so assuming that it is the bottom row".into());
        }
        let [x, o]: [usize; 2] =
            Side::BOTH.map(|side| as_drawn.iter().filter(|&&owner| owner == Some(side)).count());
        if x > 0 && symbols[0] != "X" {
            notes.push(format!("{} is shown as X", printable(symbols[0])));
        }
        notes.extend(reading.note.take());
        if x == o && x > 0 && self.to_move.is_none() {
            notes.push("the counts are equal, so assuming that X began (if not, give --to-move o)".into());
        }
        reading.note = (!notes.is_empty()).then(|| notes.join("; "));
        Ok(reading)
    }
}

/// The symbols that are stones, at most two, in the order that they are met from the bottom.
fn stone_symbols(rows: &[Row]) -> Result<Vec<&str>, String> {
    let cells = || rows.iter().rev().flat_map(|row| row.cells.iter().map(String::as_str));
    let mut symbols: Vec<&str> = Vec::new();
    for cell in cells().filter(|cell| !ALWAYS_EMPTY.contains(cell)) {
        if !symbols.contains(&cell) {
            symbols.push(cell);
        }
    }
    let count = |symbol: &str| cells().filter(|&cell| cell == symbol).count();
    let is_full: bool = symbols.len() == 2 && count(symbols[0]).abs_diff(count(symbols[1])) <= 1;
    if !is_full && !cells().any(|cell| ALWAYS_EMPTY.contains(&cell)) {
        let is_side = |symbol: &str| {
            [&X_NAMES[..], &O_NAMES, &RED, &YELLOW].iter().any(|names| names.contains(&symbol))
        };
        let in_top_row = |symbol: &str| rows[0].cells.iter().filter(|&cell| cell == symbol).count();
        // Of three symbols, the stones are the two whose counts are close.
        let leaves_even_sides =
            |symbol: &str| match symbols.iter().filter(|&&other| other != symbol).collect::<Vec<_>>()[..] {
                [a, b] => count(a).abs_diff(count(b)) <= 1,
                [a] => count(a) <= 1,
                _ => true,
            };
        let empty: Option<&str> = (symbols.iter().copied().filter(|symbol| !is_side(symbol)))
            .max_by_key(|symbol| (leaves_even_sides(symbol), in_top_row(symbol)));
        symbols.retain(|&symbol| Some(symbol) != empty);
    }
    if symbols.len() > 2 {
        symbols.retain(|symbol| !OFTEN_EMPTY.contains(symbol));
    }

    let has = |names: &[&str]| symbols.iter().any(|symbol| names.contains(symbol));
    if has(&["X", "O"]) && (has(&RED) || has(&YELLOW)) {
        return Err("the board mixes X and O with R and Y".into());
    }
    if symbols.len() <= 2 {
        return Ok(symbols);
    }
    let stray: &str = symbols.iter().rev().min_by_key(|symbol| count(symbol)).expect("there are several");
    let row: &Row =
        rows.iter().find(|row| row.cells.iter().any(|cell| cell == stray)).expect("it is in a row");
    Err(format!(
        "line {}: {} is not a cell: use X, O or a dot, or any two symbols for stones",
        row.line,
        quoted(stray)
    ))
}
