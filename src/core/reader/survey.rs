//! What only the rows together can show. Each row is noted, in any order; then each is read in the
//! light of them all, unless they contradict what was assumed.

use super::cells::CellSurvey;
use super::fields::{is_number, words};
use super::line::Habits;
use super::numbers::{ends_in_padding, rounded};
use super::{Located, Reader, Reading, Refusal, Written};
use crate::core::size::Size;
use crate::core::text::quoted;

#[derive(Default)]
pub struct Survey {
    habits: Habits,
    cells: CellSurvey,
    /// Every row has been noted, so noting one again changes nothing.
    pub is_complete: bool,
    /// The rows that are positions, and those of them that need a larger board.
    positions: usize,
    misfits: usize,
    /// Those that have no moves, or each column once.
    bare: usize,
    /// The lines that are only words.
    prose: usize,
    first_ambiguity: Option<String>,
    first_prose: Option<String>,
    /// The first lines with a move 0, and with a move that is the number of columns.
    zero_at: Option<usize>,
    width_at: Option<usize>,
    /// Long moves were kept as text, so zeros at their end are moves.
    keeps_digits: bool,
    /// Whether a line has been moves with at most blanks and labels after them, and whether one has not.
    has_plain: bool,
    has_other: bool,
}

fn ends_in_zero(moves: &str) -> bool {
    moves.trim_end_matches('"').ends_with('0')
}

impl Survey {
    /// Reads one line that was typed.
    pub(super) fn read_alone(reader: &Reader, line: &str) -> Result<Reading, Refusal> {
        let (position, scores): (Written, &str) = reader.split_typed(line, &mut 0)?;
        let mut survey = Self { keeps_digits: scores.starts_with(' '), ..Self::default() };
        if !matches!(position, Written::Moves(_)) {
            survey.note(reader, 1, &position);
        }
        let score: Option<&str> = words(scores).next().filter(|_| !scores.contains('-'));
        let note: Option<String> =
            score.map(|score| format!("taking the {score} after the moves for a score"));
        Ok(Reading { note, ..survey.read(reader, &position, false)? })
    }

    /// Notes a line of a plain list, and returns its position and labels. None if it holds none.
    pub fn note_line<'a>(&mut self, reader: &Reader, number: usize, line: &'a str) -> Option<Located<'a>> {
        if line.trim_start().is_empty() {
            return (self.has_plain || !self.has_other).then_some(Ok((Written::Moves(""), "")));
        }
        let parts: Located = reader.split_line(line, &mut self.habits);
        let is_position: bool = self.note_row(reader, number, &parts);
        let labels: Option<&str> =
            if let Ok((Written::Moves(_), labels)) = parts { Some(labels) } else { None };
        // A spreadsheet puts no blank between its cells.
        let is_spaced: bool = labels.is_some_and(|labels| labels.starts_with(' '));
        let is_plain: bool = is_position && (is_spaced || labels == Some(""));
        *(if is_plain { &mut self.has_plain } else { &mut self.has_other }) = true;
        self.keeps_digits |= is_spaced;
        let is_word = |word: &str| {
            !word.contains(|c: char| c.is_ascii_digit() || c == '/') && reader.count_columns(word).is_none()
        };
        let starts_with_word: bool = !is_position && words(line).next().is_some_and(is_word);
        let long_words = words(line)
            .map(|word| word.trim_end_matches(char::is_numeric))
            .filter(|it| it.len() > 2 && is_word(it));
        if is_position
            || parts.is_err()
            || !starts_with_word && (long_words.count() < 2 || line.contains(['{', '[']))
        {
            return Some(parts);
        }
        let cause: String = format!("{} is in no form that we know", quoted(line.trim()));
        self.first_prose.get_or_insert_with(|| format!("line {number}: {cause}"));
        self.prose += 1;
        // A header that we do not know may name an index.
        let refusal: Refusal = match starts_with_word
            && self.positions == 0
            && !self.is_complete
            && line.contains([',', ';', '\t'])
        {
            true => Refusal::Ambiguous(
                cause + ": if it is a header, choose with --column NAME or --column NUMBER",
            ),
            false => cause.into(),
        };
        Some(Err(refusal)).inspect(|row| _ = self.note_row(reader, number, row))
    }

    /// Notes a row's position, or why it has none. Returns whether it has the form of one, legal or not.
    pub fn note_row(&mut self, reader: &Reader, line: usize, row: &Located) -> bool {
        if let Err(Refusal::Ambiguous(cause)) = row {
            self.first_ambiguity.get_or_insert_with(|| format!("line {line}: {cause}"));
        }
        row.as_ref().is_ok_and(|(position, _)| self.note(reader, line, position))
    }

    pub fn note(&mut self, reader: &Reader, line: usize, position: &Written) -> bool {
        match position {
            Written::Moves(moves) if self.is_complete => {
                return is_number(moves) || reader.count_columns(moves).is_some();
            }
            Written::Moves(moves) if reader.has_columns() => {
                let Some(counts) = reader.count_columns(moves) else { return false };
                let (width, is_in_doubt) = (reader.empty.width(), !self.keeps_digits || ends_in_zero(moves));
                let padding: Option<bool> = is_in_doubt.then(|| ends_in_padding(moves)).flatten();
                let is_too_wide: bool = counts[width + 1..].iter().any(|&count| count > 0);
                self.keeps_digits |= padding == Some(false);
                // An empty row of a drawing, or the labels of its columns, is no sign of a list.
                if counts.iter().all(|&count| count == 0) || counts[1..=width].iter().all(|&count| count == 1)
                {
                    self.bare += 1;
                }
                if padding != Some(true) {
                    self.misfits +=
                        usize::from(is_too_wide || counts.iter().any(|&count| count > reader.empty.height()));
                    self.zero_at = self.zero_at.or((counts[0] > 0 && !is_too_wide).then_some(line));
                    self.width_at = self.width_at.or((counts[width] > 0 && !is_too_wide).then_some(line));
                }
            }
            Written::Cells(row) if !self.is_complete => self.cells.note(reader, line, row),
            #[cfg(feature = "json")]
            Written::Json(text) if !self.is_complete => {
                let inside = reader.inside_json(text);
                let is_counted: bool = inside.is_some_and(|(reader, inner)| self.note(&reader, line, &inner));
                self.positions += usize::from(!is_counted);
                return true;
            }
            _ => {}
        }
        self.positions += usize::from(!self.is_complete);
        true
    }

    /// A position that has been noted, unless the rows so far cast doubt on it.
    pub fn read(&self, reader: &Reader, position: &Written, has_labels: bool) -> Result<Reading, Refusal> {
        let doubt: Option<String> = match position {
            Written::Moves(moves)
                if ends_in_zero(moves)
                    && ends_in_padding(moves) == Some(true)
                    && !(reader.zero_based && self.keeps_digits) =>
            {
                Some(rounded(moves) + if reader.zero_based { ", or in brackets if it is exact" } else { "" })
            }
            _ if self.is_complete => None,
            Written::Moves(moves) => self
                .first_ambiguity
                .clone()
                .filter(|_| has_labels || !is_number(moves))
                .map(|cause| format!("it may be like {cause}")),
            _ => self.cells.objection(),
        };
        match (doubt, position) {
            (Some(cause), _) => Err(cause.into()),
            (_, Written::Cells(row)) => Ok(reader.read_row_of_stones(&self.cells.stones(reader, row)?)?),
            _ => reader.read(position),
        }
    }

    /// Whether some row was noted before the rows that settle how it is read.
    pub fn was_hasty(&self) -> bool {
        self.habits.were_hasty()
    }

    /// For noting the rows again, if that may change anything, with the habits that they have shown.
    pub fn restart(&mut self) -> bool {
        let is_stale: bool = self.habits.separated != 0 || self.first_ambiguity.is_some();
        if is_stale {
            *self = Self { habits: std::mem::take(&mut self.habits), ..Self::default() };
        }
        is_stale
    }

    /// Why the file would be misread.
    pub fn objection(&self, reader: &Reader) -> Option<String> {
        let (size, width): (Size, usize) = (Size::of(&reader.empty), reader.empty.width());
        let of_moves: Option<String> = match (self.zero_at, self.width_at, reader.zero_based) {
            _ if self.prose > 3 * (self.positions - self.bare) => self.first_prose.clone(),
            _ if self.misfits > 1 && 2 * self.misfits > self.positions => Some(format!(
                "{} of the {} positions do not fit on {size}: give --size",
                self.misfits, self.positions
            )),
            (Some(line), None, false) => Some(format!(
                "line {line} has a move 0 and none has a {width}, but columns count from 1: if these count from 0, give --zero-based"
            )),
            (None, Some(line), true) => Some(format!(
                "line {line} has a move {width} and none has a 0: if these columns count from 1, leave out --zero-based"
            )),
            _ => None,
        };
        self.first_ambiguity.clone().or_else(|| self.cells.objection()).or(of_moves)
    }
}
