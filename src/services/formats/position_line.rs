//! A line of `solve` or `bench` input: moves, and perhaps more. `docs/solver.md` has the rules.

use crate::abi::layout::COLUMNS;
use crate::{Error, Position};

#[derive(Debug, PartialEq, Eq)]
pub struct PositionLine<'a> {
    pub moves: String,
    /// It has not been won.
    pub position: Position,
    /// The fields after the moves.
    pub rest: Vec<&'a str>,
}

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

fn fields(text: &str) -> Vec<&str> {
    text.split(is_separator)
        .map(|field| field.trim_matches(QUOTES))
        .filter(|field| !field.is_empty())
        .collect()
}

fn is_digit(field: &&str) -> bool {
    matches!(field.as_bytes(), [b'0'..=b'9'])
}

/// Seven scores, which no list of moves can be mistaken for, as one before the last is negative.
fn is_analysis(fields: &[&str]) -> bool {
    fields.len() == COLUMNS
        && fields.iter().all(|field| field.parse::<i32>().is_ok())
        && fields[..COLUMNS - 1].iter().any(|field| field.starts_with('-'))
}

/// None for a comment. With `blank_is_empty_board`, a line that starts with a blank has no moves.
pub fn parse(line: &str, blank_is_empty_board: bool) -> Result<Option<PositionLine<'_>>, String> {
    let text: &str = line.trim_start();
    if text.starts_with('#') {
        return Ok(None);
    }
    let mut rest: Vec<&str> = fields(text);
    let indented: bool = text.len() < line.len();
    let quoted: Option<(&str, &str)> = text.strip_prefix(QUOTES).and_then(|text| text.split_once(QUOTES));
    let first_cell: Vec<&str> =
        quoted.or(text.split_once([';', '\t'])).map_or(Vec::new(), |(cell, _)| fields(cell));
    let move_fields: usize =
        match quoted {
            _ if indented && (blank_is_empty_board || is_analysis(&rest) && rest[0].starts_with('-')) => 0,
            _ if text.is_empty() || text.starts_with([',', ';']) => 0,
            _ if is_grouped_in_thousands(&first_cell) && rest.starts_with(&first_cell) => first_cell.len(),
            // Quotes say where the moves end, unless they are round the whole line.
            Some((inside, after))
                if (inside.is_empty() || !fields(after).is_empty()) && is_separated_list(inside, &rest) =>
            {
                fields(inside).len()
            }
            _ if rest.len() < 3 || !rest[..3].iter().all(is_digit) || is_analysis(&rest[1..]) => {
                rest.len().min(1)
            }
            _ if rest.iter().all(is_digit) => rest.len(),
            _ => return Err(
                "this is a list of separated moves with more after it: write the moves together, as in 4453"
                    .into(),
            ),
        };
    let moves: String = rest.drain(..move_fields).collect();
    let position: Position = moves.parse().map_err(|error: Error| error.to_string())?;
    if position.is_won() {
        return Err(Error::GameOver.to_string());
    }
    Ok(Some(PositionLine { moves, position, rest }))
}

/// Whether the quoted start of a line is nothing, or several moves with separators between.
fn is_separated_list(inside: &str, whole_line: &[&str]) -> bool {
    let inside: Vec<&str> = fields(inside);
    inside.len() != 1 && inside.iter().all(is_digit) && whole_line.starts_with(&inside)
}

/// A spreadsheet takes moves for a number, and may write them as `"4,453"` or `4 453`.
fn is_grouped_in_thousands(groups: &[&str]) -> bool {
    let has_digits =
        |group: &str, most: usize| group.len() <= most && group.bytes().all(|byte| byte.is_ascii_digit());
    matches!(groups, [first, rest @ ..] if has_digits(first, 3) && !rest.is_empty() && rest.iter().all(|group| group.len() == 3 && has_digits(group, 3)))
}
