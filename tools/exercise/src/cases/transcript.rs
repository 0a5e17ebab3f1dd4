//! Reads what an answer printed: its boards, and the result that it announced.

use super::Judgement;
use crate::char_board::{ANNOUNCEMENTS, Variation, announcement};

/// Each line, without colours, blanks and bars.
fn bare_lines(printed: &[u8]) -> Vec<Vec<u8>> {
    let bare = |line: &[u8]| {
        let mut in_escape = false;
        let is_shown = |&byte: &u8| {
            let was_in_escape: bool = in_escape || byte == 0x1b;
            in_escape = was_in_escape && !byte.is_ascii_alphabetic();
            !was_in_escape && !b" |\t\r\0".contains(&byte)
        };
        line.iter().copied().filter(is_shown).collect()
    };
    printed.split(|&byte| byte == b'\n').map(bare).collect()
}

pub struct Drawing {
    /// A row that follows a prompt may start with the prompt's full stop.
    pub rows: Vec<Vec<u8>>,
    pub next_line: Vec<u8>,
}

/// Each run of lines that end in a row of cells.
pub fn drawings(printed: &[u8], variation: Variation) -> Vec<Drawing> {
    let (mut found, mut rows) = (Vec::new(), Vec::new());
    let is_rule = |line: &Vec<u8>| line.iter().all(|byte| b"+-=".contains(byte));
    for line in bare_lines(printed).into_iter().filter(|line| !is_rule(line)).chain([Vec::new()]) {
        let cells: usize = line.iter().rev().take_while(|byte| b".XO".contains(byte)).count();
        if cells >= variation.columns {
            rows.push(line[line.len() - cells..].to_vec());
        } else if !rows.is_empty() {
            found.push(Drawing { rows: std::mem::take(&mut rows), next_line: line });
        }
    }
    found
}

/// The boards of a game, from the empty one on, without repeats.
pub fn boards(printed: &[u8], variation: Variation) -> Vec<Vec<u8>> {
    let board = |drawing: Drawing| {
        let rows = &drawing.rows[drawing.rows.len().checked_sub(variation.rows)?..];
        Some(rows.iter().flat_map(|row| &row[row.len() - variation.columns..]).copied().collect::<Vec<u8>>())
    };
    let all = drawings(printed, variation).into_iter().filter_map(board);
    let mut boards: Vec<Vec<u8>> = all.skip_while(|board| board.iter().any(|&cell| cell != b'.')).collect();
    boards.dedup();
    boards
}

/// What follows the last row of cells.
pub fn after_boards(printed: &[u8], variation: Variation) -> Vec<u8> {
    let lines = printed.split_inclusive(|&byte| byte == b'\n').rev();
    let mut last: Vec<&[u8]> = lines.take_while(|line| drawings(line, variation).is_empty()).collect();
    last.reverse();
    last.concat()
}

pub fn announces(printed: &[u8], winner: u8, human: u8) -> Judgement {
    let (text, right) = (String::from_utf8_lossy(printed).to_lowercase(), announcement(winner, human));
    match ANNOUNCEMENTS.into_iter().find(|&words| words != right && text.contains(&words.to_lowercase())) {
        Some(wrong) => Err(format!("printed \"{wrong}\", but the answer is \"{right}\"")),
        None if text.contains(&right.to_lowercase()) => Ok(0),
        None => Err(format!("did not announce the result, but the answer is a line with \"{right}\"")),
    }
}
