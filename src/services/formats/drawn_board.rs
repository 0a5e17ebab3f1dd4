//! A 7x6 board as someone drew it, or as the prompt game printed it. `docs/coach.md` has examples.

use super::{explain, numbered_lines, turn_by_count};
use crate::abi::layout::{COLUMNS, ROWS};
use crate::abi::{Board, Cell, Move, Side};

/// Moves that lead to the board.
pub fn parse(bytes: &[u8]) -> Result<Vec<Move>, String> {
    let mut rows: Vec<Vec<char>> = Vec::new();
    for (number, line) in numbered_lines(bytes)? {
        rows.extend(parse_row(&without_colour(&line)).map_err(|cause| format!("line {number}: {cause}"))?);
    }
    if rows.len() != ROWS {
        return Err(format!(
            "found {} rows, but a board has {ROWS}: draw each cell as X, O or a dot",
            rows.len()
        ));
    }
    let marks: Vec<char> = rows.concat();
    let count = |mark: char| marks.iter().filter(|&&found| found == mark).count();
    let first: char = match (count('X') + count('O'), count('R') + count('Y')) {
        (1.., 1..) => return Err("the board mixes X and O with R and Y".into()),
        (_, 0) => 'X',
        // Either colour may start a real game.
        _ if count('Y') > count('R') => 'Y',
        _ => 'R',
    };
    let owner = |mark: char| (mark != '.').then_some(if mark == first { Side::X } else { Side::O });
    let cells: Vec<Cell> = marks.iter().map(|&mark| Cell { owner: owner(mark), ..Cell::default() }).collect();
    let turn: Side = turn_by_count(&cells);
    let history = Board::standard().with_cells(&cells, turn, 0).and_then(|board| board.history());
    history.map_err(|impossible| format!("impossible board: {}", explain(impossible, &cells, turn)))
}

fn without_colour(line: &str) -> String {
    let mut pieces = line.split('\x1b');
    let first: &str = pieces.next().unwrap_or_default();
    pieces
        .fold(first.to_owned(), |text, piece| text + piece.split_once('m').map_or(piece, |(_, after)| after))
}

/// X, O, R, Y, or a dot for an empty cell.
fn mark(character: char) -> Option<char> {
    match character.to_ascii_uppercase() {
        mark @ ('X' | 'O' | 'R' | 'Y') => Some(mark),
        '🔴' => Some('R'),
        '🟡' => Some('Y'),
        '.' | '_' | '-' | '·' | '⚪' | '⚫' => Some('.'),
        _ => None,
    }
}

/// None for a line that is not a row: a title, a rule, the column numbers, a sentence.
fn parse_row(line: &str) -> Result<Option<Vec<char>>, String> {
    let is_decoration = |c: char| c.is_whitespace() || matches!(c, '[' | ']' | '*' | '"' | '\u{fe0f}');
    let visible: Vec<char> =
        line.chars().filter(|&c| !is_decoration(c) && !matches!(c, '|' | ',' | ';')).collect();
    let is_rule: bool = visible.len() > COLUMNS && visible.iter().all(|c| matches!(c, '-' | '_' | '=' | '+'));
    if is_rule || visible.iter().copied().eq('1'..='7') || line.trim_start().starts_with('#') {
        return Ok(None);
    }
    let known: usize = visible.iter().filter(|&&c| mark(c).is_some()).count();
    let separator =
        ['|', ',', ';', '\t'].into_iter().find(|&separator| line.matches(separator).count() >= COLUMNS - 2);
    let cells: Vec<String> = match separator {
        Some(separator) => {
            let line: &str = if separator == '\t' { line } else { line.trim() };
            let framed: Option<&str> = line.strip_prefix('|').and_then(|line| line.strip_suffix('|'));
            framed.unwrap_or(line).split(separator).map(|cell| cell.replace(is_decoration, "")).collect()
        }
        None if 2 * known > visible.len() && visible.len() >= 4 => {
            visible.iter().map(char::to_string).collect()
        }
        None => return Ok(None),
    };
    if cells.len() != COLUMNS {
        return Err(format!("this row has {} cells, but a board has {COLUMNS} columns", cells.len()));
    }
    let read = |cell: &String| match cell.chars().collect::<Vec<char>>()[..] {
        [] => Some('.'),
        [character] => mark(character),
        _ => None,
    };
    let refuse = |cell: &String| format!("{} is not a cell: use X, O or a dot", super::quoted(cell));
    cells.iter().map(|cell| read(cell).ok_or_else(|| refuse(cell))).collect::<Result<_, _>>().map(Some)
}
