//! A board on one line, as data sets keep it: a field for each cell.

use super::fields::{QUOTES, is_number, is_separator, split_after};
use super::{Reader, Reading};
use crate::abi::Side;
use crate::core::text::quoted;

/// What a field can say of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Number(i8),
    /// `x`, `o` or `b`, as in the UCI data set.
    Letter(Option<Side>),
}

fn mark(field: &str) -> Option<Mark> {
    Some(match field {
        "0" => Mark::Number(0),
        "x" | "X" => Mark::Letter(Some(Side::X)),
        "o" | "O" => Mark::Letter(Some(Side::O)),
        "b" | "B" => Mark::Letter(None),
        _ => {
            // As a float, in any locale.
            let number: f64 =
                field.parse().or_else(|_| field.replace(',', ".").replace('−', "-").parse()).ok()?;
            let is_padded: bool = field.len() > 1 && is_number(field);
            Mark::Number((-1..=2).find(|&mark| f64::from(mark) == number && !is_padded)?)
        }
    })
}

/// Like a line's fields, less the brackets of a list, or of a list of rows.
fn cell_fields(text: &str) -> Vec<&str> {
    let pieces = text.split(|c: char| is_separator(c) || matches!(c, '[' | ']'));
    pieces.map(|field| field.trim_matches(QUOTES)).filter(|field| !field.is_empty()).collect()
}

impl Reader {
    /// Whether the fields start with a cell for each of the board's.
    pub fn starts_with_cells(&self, fields: &[&str]) -> bool {
        fields
            .get(..self.empty.cell_count())
            .is_some_and(|cells| cells.iter().all(|cell| mark(cell).is_some()))
    }

    /// The cells on a line, and what follows them; None if it is no row of cells. No list of moves
    /// is one, as it would overfill the columns that 0, 1, 2 and `b` name.
    pub(super) fn find_cells<'a>(
        &self,
        text: &'a str,
        first_cell: Option<usize>,
    ) -> Result<Option<(Vec<&'a str>, &'a str)>, String> {
        let count: usize = self.empty.cell_count();
        if text.len() < count || !self.has_columns() {
            return Ok(None);
        }
        let fields: Vec<&str> = cell_fields(text);
        if let Some(&word) = fields.first().filter(|word| word.len() == count && word.is_ascii()) {
            let cells: Vec<&str> = (0..count).map(|index| &word[index..=index]).collect();
            return Ok(self.starts_with_cells(&cells).then(|| (cells, split_after(text, word).1)));
        }
        if 4 * fields.iter().filter(|field| mark(field).is_some()).count() <= 3 * count {
            return Ok(None);
        }
        let start: usize = match first_cell.filter(|_| fields.len() > count) {
            Some(start) => start,
            None => self.first_cell(&[text]).ok_or(
                "the first field could be an index or a cell: give the first cell's place with --column 1 or --column 2",
            )?,
        };
        match fields.get(start..start + count) {
            Some(cells) => Ok(Some((cells.to_vec(), split_after(text, cells[count - 1]).1))),
            None => Err(format!("this row has {} cells, but the board has {count}", fields.len() - start)),
        }
    }

    /// Whether a line has a field for each cell, and more.
    pub fn has_cells_and_more(&self, line: &str) -> bool {
        let fields: Vec<&str> = cell_fields(line);
        fields.len() > self.empty.cell_count() && self.cell_starts(&fields).next().is_some()
    }

    fn cell_starts(&self, fields: &[&str]) -> impl Iterator<Item = usize> {
        (0..fields.len().min(self.empty.cell_count()))
            .filter(|&start| self.starts_with_cells(&fields[start..]))
    }

    /// The field in which the cells start, judged from some rows without a header. None if they
    /// could as well follow an index as be followed by a label.
    pub fn first_cell(&self, rows: &[&str]) -> Option<usize> {
        let count: usize = self.empty.cell_count();
        let rows: Vec<Vec<&str>> = rows.iter().map(|row| cell_fields(row)).collect();
        let starts = rows.iter().filter_map(|row| self.cell_starts(row).next());
        match starts.max() {
            Some(0) => {}
            start => return Some(start.unwrap_or(0)),
        }
        let first_fields: Vec<Option<u64>> = rows.iter().map(|row| row.first()?.parse().ok()).collect();
        let counts_up: bool = first_fields.is_sorted_by(|a, b| a.is_some() && a < b);
        let boards = |start: usize| {
            let read = |row: &Vec<&str>| {
                let cells: &[&str] = row.get(start..start + count)?;
                let is_uniform: bool = cells.iter().all(|cell| {
                    is_number(cell.trim_start_matches('-')) == is_number(cells[0].trim_start_matches('-'))
                });
                self.read_cells(cells).ok().filter(|_| is_uniform).map(|reading| reading.moves)
            };
            rows.iter().filter_map(read).collect::<Vec<_>>()
        };
        let (without_index, with_index) = (boards(0), boards(1));
        match rows.len() {
            _ if with_index.is_empty() || with_index == without_index => Some(0),
            1 if without_index.is_empty() => Some(1),
            1 => None,
            _ => Some(usize::from(counts_up && with_index.len() >= without_index.len())),
        }
    }

    /// Numbers go row by row from the top, and letters column by column from the bottom.
    pub fn read_cells(&self, fields: &[&str]) -> Result<Reading, String> {
        let (width, height): (usize, usize) = (self.empty.width(), self.empty.height());
        let is_lettered: bool = matches!(mark(fields[0]), Some(Mark::Letter(_)));
        let second_side: i8 =
            if fields.iter().any(|field| mark(field) == Some(Mark::Number(-1))) { -1 } else { 2 };
        let mut owners: Vec<Option<Side>> = vec![None; fields.len()];
        for (index, field) in fields.iter().enumerate() {
            match (mark(field), is_lettered) {
                (Some(Mark::Letter(owner)), true) => {
                    owners[(height - 1 - index % height) * width + index / height] = owner;
                }
                (Some(Mark::Number(0)), false) => {}
                (Some(Mark::Number(1)), false) => owners[index] = Some(Side::X),
                (Some(Mark::Number(number)), false) if number == second_side => owners[index] = Some(Side::O),
                _ => {
                    let allowed: String =
                        if is_lettered { "x, o or b".into() } else { format!("0, 1 or {second_side}") };
                    return Err(format!("cell {} is {}, not {allowed}", index + 1, quoted(field)));
                }
            }
        }
        self.read_stones(&owners)
    }
}
