//! A position of any game on one line: `ROWS SIDE [PLIES]`. `docs/engine.md` defines it.
//!
//! Some Connect Four engines write `r` and `y` for `x` and `o`, and end with a move counter.

use super::fields::{Gap, LineField, is_number, words};
use super::record::is_address;
use super::stones::{set_up, with_history};
use super::{Reader, Reading};
use crate::abi::layout::{MAX_PLIES, STYLE_COUNTS};
use crate::abi::{Board, Cell, Side};
use crate::core::text::quoted;

/// The letters that stand for the sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pieces {
    XAndO,
    RedAndYellow,
}

impl Pieces {
    fn letters(self) -> [char; 2] {
        match self {
            Self::XAndO => ['x', 'o'],
            Self::RedAndYellow => ['r', 'y'],
        }
    }

    fn side(self, letter: char) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.letters()[side as usize] == letter.to_ascii_lowercase())
    }
}

/// The side that a FEN's second field names, and in which letters.
fn side_to_move(field: &str) -> Option<(Side, Pieces)> {
    let letter: char = field.parse().ok()?;
    [Pieces::XAndO, Pieces::RedAndYellow].into_iter().find_map(|pieces| Some((pieces.side(letter)?, pieces)))
}

/// Whether a text starts with what is meant for a FEN.
pub(super) fn starts(text: &str) -> bool {
    words(text).next().is_some_and(|rows| rows.matches('/').count() >= 2 && !rows.starts_with(['/', '.']))
        && !is_address(text)
}

/// How many of a line's fields its FEN has. A number after the side may be a score.
pub(super) fn length(fields: &[LineField]) -> usize {
    let [rows, side, number, ..] = fields else { return fields.len() };
    let pieces: usize = rows.text.chars().filter(char::is_ascii_alphabetic).count();
    let has_counter: bool = number.text.parse() == Ok(pieces) && number.gap == Gap::Blank
        || is_number(number.text) && matches!(side_to_move(side.text), Some((_, Pieces::RedAndYellow)));
    2 + usize::from(has_counter)
}

impl Reader {
    pub(super) fn read_fen(&self, text: &str) -> Result<Reading, String> {
        with_history(parse(&self.empty, &words(text).collect::<Vec<&str>>())?)
    }
}

/// Fills in an empty board. Whether any order of moves leads to it is not checked.
pub fn parse(empty: &Board, fields: &[&str]) -> Result<Board, String> {
    let (rows, side, counter): (&str, &str, Option<&str>) = match *fields {
        [rows, side] => (rows, side, None),
        [rows, side, counter] => (rows, side, Some(counter)),
        _ => return Err("a FEN is the rows, the side to move (x or o), and perhaps the moves played".into()),
    };
    let rows: Vec<&str> = rows.split('/').collect();
    if rows.len() != empty.height() {
        return Err(format!("the FEN has {} rows, and the board has {}", rows.len(), empty.height()));
    }
    let (turn, pieces): (Side, Pieces) =
        side_to_move(side).ok_or_else(|| format!("the side to move is {}, not x or o", quoted(side)))?;
    let mut cells: Vec<Cell> = Vec::new();
    for (index, row) in rows.into_iter().enumerate() {
        let row =
            parse_row(empty, row, pieces).map_err(|cause| format!("row {} of the FEN {cause}", index + 1));
        cells.extend(row?);
    }

    // Each move adds one piece, so there have been at least as many moves as there are pieces.
    let placed: u32 = cells.iter().filter(|cell| cell.owner.is_some()).map(|cell| cell.count.max(1)).sum();
    let most: u32 = if empty.game().has(STYLE_COUNTS) { MAX_PLIES as u32 } else { placed };
    let fits = |&plies: &u32| Side::after(plies) == turn;
    let plies: Option<u32> = match counter {
        Some(counter) if pieces == Pieces::XAndO || !is_number(counter) => {
            counter.parse().ok().filter(|plies| (placed..=most).contains(plies)).filter(fits)
        }
        _ => (placed..).find(fits),
    };
    let plies: u32 = plies.ok_or_else(|| {
        format!("the number of moves played does not fit {placed} pieces with {turn} to move")
    })?;
    set_up(empty, &cells, turn, plies)
}

fn parse_row(empty: &Board, mut row: &str, pieces: Pieces) -> Result<Vec<Cell>, String> {
    let stacks: bool = empty.game().has(STYLE_COUNTS);
    let wrong_length = || format!("does not have {} cells", empty.width());
    let mut cells: Vec<Cell> = Vec::new();
    while let Some(character) = row.chars().next() {
        let digits: usize = row.bytes().take_while(u8::is_ascii_digit).count();
        let (side, count): (Side, u32) = match (character, pieces.side(character)) {
            ('1'..='9', _) => {
                let run: Option<usize> = row[..digits].parse().ok().filter(|&run| run <= empty.width());
                cells.extend(vec![Cell::default(); run.ok_or_else(wrong_length)?]);
                row = &row[digits..];
                continue;
            }
            (_, Some(side)) if !stacks => (side, 0),
            ('A'..='C', _) if stacks => (Side::X, character as u32 - 'A' as u32 + 1),
            ('a'..='c', _) if stacks => (Side::O, character as u32 - 'a' as u32 + 1),
            _ => {
                let [x, o]: [char; 2] = pieces.letters();
                let allowed: String = if stacks { "A-C, a-c".into() } else { format!("{x}, {o}") };
                return Err(format!("has {character:?}, which is not {allowed} or a number"));
            }
        };
        cells.push(Cell { owner: Some(side), count, winning: false });
        row = &row[1..];
    }
    if cells.len() == empty.width() { Ok(cells) } else { Err(wrong_length()) }
}

/// The FEN of a board. The moves played are given only where the pieces do not show them; in `r`
/// and `y` it ends with the number of the pair of moves in progress.
pub fn write(board: &Board, pieces: Pieces) -> String {
    let stacks: bool = board.game().has(STYLE_COUNTS);
    let letter = |side: Side, count: u32| match stacks {
        true => char::from([b'A', b'a'][side as usize] + count.saturating_sub(1) as u8),
        false => pieces.letters()[side as usize],
    };
    let write_row = |row: &[Cell]| -> String {
        (row.chunk_by(|a, b| a.owner.is_none() && b.owner.is_none()))
            .map(|run| run[0].owner.map_or(run.len().to_string(), |side| letter(side, run[0].count).into()))
            .collect()
    };
    let rows: String = board.cells().chunks(board.width()).map(write_row).collect::<Vec<String>>().join("/");
    let side: char = pieces.letters()[board.turn() as usize];
    match pieces {
        Pieces::RedAndYellow => format!("{rows} {side} {}", board.plies() / 2 + 1),
        Pieces::XAndO if stacks => format!("{rows} {side} {}", board.plies()),
        Pieces::XAndO => format!("{rows} {side}"),
    }
}
