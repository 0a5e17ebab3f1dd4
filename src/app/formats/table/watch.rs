//! What only several rows together can show.

use crate::core::reader::fields::{QUOTES, fields, is_number, is_separator};
use crate::core::reader::line::{Habits, LeadingBlank};
use crate::core::reader::{Form, Reader};

/// The rows after which a first column that has not shown itself to be an index is not one.
const INDEX_ROWS: usize = 1000;
/// No list of positions counts this far from 0 or 1, since 10 is none.
const CERTAIN_INDEX: u64 = 10;

/// How the first lines are written, where each alone could be read two ways.
pub fn habits(lines: &[&str], reader: &Reader, known: Habits) -> Habits {
    let lines: Vec<&str> = lines.iter().copied().filter(|line| !line.trim_start().starts_with('#')).collect();
    let is_indented = |line: &&str| {
        line.starts_with(char::is_whitespace)
            && !line.trim().is_empty()
            && !reader.is_empty_board_with_scores(line, &known)
    };
    let leading_blank: LeadingBlank = match known.leading_blank {
        LeadingBlank::ByContent if lines.iter().any(is_indented) => LeadingBlank::Indent,
        other => other,
    };

    // For each line of several fields: how many, if all of them are single moves.
    let lengths: Vec<Option<usize>> = (lines.iter().filter(|line| fields(line).nth(1).is_some()))
        .map(|line| fields(line).all(|field| reader.is_one_move(field)).then(|| fields(line).count()))
        .collect();
    let has_long_list = |length: &Option<usize>| *length > Some(2);
    let separated_moves: bool = lengths.iter().all(Option::is_some)
        && !lines.iter().any(|line| is_number(line.trim()) && !reader.is_one_move(line.trim()))
        && (lengths.first().is_some_and(has_long_list)
            || 2 * lengths.iter().filter(|length| has_long_list(length)).count() > lengths.len());

    let rows_of_cells: Vec<&str> =
        lines.iter().copied().filter(|line| reader.has_cells_and_more(line)).collect();
    let first_cell: Option<usize> =
        if rows_of_cells.is_empty() { None } else { reader.first_cell(&rows_of_cells) };
    Habits { leading_blank, separated_moves, first_cell: known.first_cell.or(first_cell) }
}

/// Notices a first column that counts up beside a column of positions.
#[derive(Default)]
pub struct IndexWatch {
    rows: usize,
    first: u64,
    last: Option<u64>,
    has_gaps: bool,
    has_stopped: bool,
    /// The rows with a later field that is a position and no score, and the last such field, from 1.
    rows_with_position: usize,
    position_field: Option<usize>,
    evident_at: Option<usize>,
}

impl IndexWatch {
    /// Takes a row whose first field was taken for moves. Once that is evidently an index, returns
    /// why the row is refused.
    pub fn see(&mut self, line: usize, moves: &str, rest: &str, reader: &Reader) -> Option<String> {
        if self.has_stopped || moves.is_empty() {
            return None;
        }
        let number: Option<u64> =
            moves.trim_end_matches(".0").parse().ok().filter(|_| !rest.trim_matches(' ').is_empty());
        if self.evident_at.is_some() {
            return number.map(|_| self.advice());
        }
        // A title is passed over, but not a bare list of moves.
        if number.is_none() && self.rows == 0 && !is_number(moves) {
            return None;
        }
        let Some(number) = number.filter(|&number| self.last < Some(number) && self.rows < INDEX_ROWS) else {
            self.has_stopped = true;
            return None;
        };
        match self.last.replace(number) {
            None => self.first = number,
            Some(last) => self.has_gaps |= number != last + 1,
        }
        self.rows += 1;

        // Sorted positions count up too, and a count of nodes after their score can look like moves.
        let is_usual_index: bool = self.first <= 1 && !self.has_gaps;
        let field: Option<usize> = position_field(rest, reader).filter(|&field| is_usual_index || field == 2);
        self.rows_with_position += usize::from(field.is_some());
        self.position_field = field.or(self.position_field);
        let is_evident: bool = match self.has_gaps {
            false => self.rows >= 2 && 2 * self.rows_with_position >= self.rows,
            true => self.rows >= 3 && self.rows_with_position + 1 >= self.rows,
        };
        if is_evident || is_usual_index && number >= CERTAIN_INDEX {
            self.evident_at = Some(line);
        }
        self.evident_at.map(|_| format!("{}; the earlier answers are suspect", self.advice()))
    }

    pub fn is_watching(&self) -> bool {
        !self.has_stopped && self.rows > 0
    }

    pub fn finding(&self) -> Option<String> {
        self.evident_at.map(|line| format!("line {line}: {}", self.advice()))
    }

    fn advice(&self) -> String {
        format!(
            "the first column counts up, like an index: say which column has the positions, as with --column {}",
            self.position_field.unwrap_or(2)
        )
    }
}

/// The number of the first field after the first that is a position, and too large for a score.
fn position_field(rest: &str, reader: &Reader) -> Option<usize> {
    let is_position = |field: &str| {
        let whole: &str = field.strip_suffix(".0").unwrap_or(field);
        is_number(whole) && !reader.are_scores(whole) && reader.read(&Form::Moves(whole)).is_ok()
    };
    // Letters, a FEN, an address, or separated moves in a cell of their own.
    let second: &str = rest.trim_start_matches(is_separator);
    let is_own_cell: bool = second.starts_with(QUOTES)
        || rest.get(..1).is_some_and(|delimiter| !second.get(..3).unwrap_or(second).contains(delimiter));
    let is_other_form = || {
        fields(second)
            .next()
            .is_some_and(|field| field.parse::<f64>().is_err() || is_own_cell && field.len() == 1)
            && !reader.are_scores(second)
            && second.len() > 2
            && reader.is_bare_position(second)
    };
    fields(rest).position(is_position).map(|index| index + 2).or_else(|| is_other_form().then_some(2))
}

/// Notices moves that count from 0 when they should count from 1, or the other way round.
#[derive(Default)]
pub struct NumberingWatch {
    /// The first lines with a 0, and with the number of columns.
    zero_at: Option<usize>,
    width_at: Option<usize>,
}

impl NumberingWatch {
    pub fn see(&mut self, line: usize, moves: &str, reader: &Reader) {
        if self.is_as_told(reader) {
            return;
        }
        let width: usize = reader.empty.width();
        let Some((lowest, highest)) = reader.number_range(moves).filter(|&(_, highest)| highest <= width)
        else {
            return;
        };
        self.zero_at = self.zero_at.or((lowest == 0).then_some(line));
        self.width_at = self.width_at.or((highest == width).then_some(line));
    }

    /// Whether a move has been seen that only the expected numbering has.
    pub fn is_as_told(&self, reader: &Reader) -> bool {
        !reader.has_columns()
            || if reader.zero_based { self.zero_at.is_some() } else { self.width_at.is_some() }
    }

    pub fn finding(&self, reader: &Reader) -> Option<String> {
        let width: usize = reader.empty.width();
        match (self.zero_at, self.width_at, reader.zero_based) {
            (Some(line), None, false) => Some(format!(
                "line {line} has a move 0 and none has a {width}, but columns count from 1: if these count from 0, give --zero-based"
            )),
            (None, Some(line), true) => Some(format!(
                "line {line} has a move {width} and none has a 0: if these columns count from 1, leave out --zero-based"
            )),
            _ => None,
        }
    }
}
