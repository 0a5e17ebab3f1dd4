//! A position of any game on one line: `ROWS SIDE [PLIES]`. `docs/engine.md` defines it.

use super::{explain, quoted};
use crate::abi::layout::{MAX_PLIES, STYLE_COUNTS};
use crate::abi::{Board, Cell, Side};

/// Fills in an empty board.
pub fn parse(empty: &Board, fields: &[&str]) -> Result<Board, String> {
    let (rows, side, plies): (&str, &str, Option<&str>) = match *fields {
        [rows, side] => (rows, side, None),
        [rows, side, plies] => (rows, side, Some(plies)),
        _ => return Err("a FEN is the rows, the side to move (x or o), and perhaps the moves played".into()),
    };
    let rows: Vec<&str> = rows.split('/').collect();
    if rows.len() != empty.height() {
        return Err(format!("the FEN has {} rows, and the board has {}", rows.len(), empty.height()));
    }
    let mut cells: Vec<Cell> = Vec::new();
    for (index, row) in rows.into_iter().enumerate() {
        cells.extend(parse_row(empty, row).map_err(|cause| format!("row {} of the FEN {cause}", index + 1))?);
    }
    let turn: Side = match side {
        "x" | "X" => Side::X,
        "o" | "O" => Side::O,
        _ => return Err(format!("the side to move is {}, not x or o", quoted(side))),
    };

    // Each move adds one piece, so there have been at least as many moves as there are pieces.
    let pieces: usize =
        cells.iter().filter(|cell| cell.owner.is_some()).map(|cell| cell.count.max(1) as usize).sum();
    let stacks: bool = empty.game().has(STYLE_COUNTS);
    let plies: usize = match plies.map(str::parse::<usize>) {
        None => pieces + (pieces + turn as usize) % 2,
        Some(Ok(plies))
            if plies % 2 == turn as usize
                && (plies == pieces || stacks && (pieces..=MAX_PLIES).contains(&plies)) =>
        {
            plies
        }
        Some(_) => {
            return Err(format!(
                "the number of moves played does not fit {pieces} pieces with {turn} to move"
            ));
        }
    };
    empty.with_cells(&cells, turn, plies as u32).map_err(|impossible| explain(impossible, &cells, turn))
}

fn parse_row(empty: &Board, mut row: &str) -> Result<Vec<Cell>, String> {
    let stacks: bool = empty.game().has(STYLE_COUNTS);
    let wrong_length = || format!("does not have {} cells", empty.width());
    let mut cells: Vec<Cell> = Vec::new();
    while let Some(character) = row.chars().next() {
        let digits: usize = row.bytes().take_while(u8::is_ascii_digit).count();
        let (side, count): (Side, u32) = match character {
            '1'..='9' => {
                let run: usize = row[..digits]
                    .parse()
                    .ok()
                    .filter(|&run| run <= empty.width())
                    .ok_or_else(wrong_length)?;
                cells.extend(vec![Cell::default(); run]);
                row = &row[digits..];
                continue;
            }
            'x' | 'X' if !stacks => (Side::X, 0),
            'o' | 'O' if !stacks => (Side::O, 0),
            'A'..='C' if stacks => (Side::X, character as u32 - 'A' as u32 + 1),
            'a'..='c' if stacks => (Side::O, character as u32 - 'a' as u32 + 1),
            _ => {
                return Err(format!(
                    "has {character:?}, which is not {} or a number",
                    if stacks { "A-C, a-c" } else { "x, o" }
                ));
            }
        };
        cells.push(Cell { owner: Some(side), count, winning: false });
        row = &row[1..];
    }
    if cells.len() == empty.width() { Ok(cells) } else { Err(wrong_length()) }
}
