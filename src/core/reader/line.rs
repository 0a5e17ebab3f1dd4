//! A line of a plain list: a position, and then a score and labels.

use super::fields::{
    Gap, LineField, QUOTES, fields, integer, is_json, is_number, is_separator, split_digits,
};
use super::move_list::lettered_column;
use super::numbers::{digits_of, is_grouped_in_thousands, is_several_numbers};
use super::record::{ANNOTATIONS, is_numbered, move_number, tag, without_label};
use super::{Located, Reader, Refusal, Written, fen};
use crate::abi::layout::SCORE_NONE;
use crate::core::text::quoted;
use std::collections::BTreeMap;

const SEPARATED_MOVES: &str = "this could be a list of separated moves, or have a score or an index in it";
/// Moves in a cell of more bytes than this are no index, and no group of a longer list.
const LONGEST_INDEX: usize = 8;

/// What the lines of a list have shown. It settles those that have two readings, such as `4 4`.
#[derive(Default)]
pub(super) struct Habits {
    /// A bit for each number of fields: in lines like `4 4 5`, and in lines like `4453 -2 note`.
    pub separated: u64,
    scored: u64,
    /// Whether there is a line like ` 4453`.
    is_indented: bool,
    /// The digit that was last taken for the score of each single move.
    scores: BTreeMap<i32, i32>,
}

fn ambiguous(cause: &str) -> Refusal {
    Refusal::Ambiguous(format!("{cause}: write the moves together, or choose them with --column NUMBER"))
}

fn bit(fields: usize) -> u64 {
    1 << fields.min(63)
}

impl Habits {
    /// Whether a line was read in a way that a later one contradicts.
    pub fn were_hasty(&self) -> bool {
        self.separated & self.scored != 0
            || self.separated != 0 && self.scored == 0 && !self.scores.is_empty()
    }
}

impl Reader {
    /// The position at the start of a line, and what follows it.
    pub(super) fn split_line<'a>(&self, line: &'a str, habits: &mut Habits) -> Located<'a> {
        // Nearly every line is `4453` or `4453 -2`, and so worth a short cut.
        let (moves, labels): (&str, &str) = split_digits(line);
        let is_scored: bool = moves.len() > 2 && labels.strip_prefix(' ').is_some_and(|it| self.is_score(it));
        if (is_scored || labels.is_empty()) && moves.bytes().any(|digit| digit > b'2') && self.has_columns() {
            habits.scored |= if is_scored { bit(2) } else { 0 };
            return Ok((Written::Moves(moves), labels));
        }
        let text: &str = without_label(line.trim());
        if is_json(text) || tag(text).is_some() || !self.has_columns() && !text.starts_with(QUOTES) {
            return Ok((self.written(text)?, ""));
        }
        if let Some(row) = self.find_cells(text) {
            return Ok((Written::Cells(row?), ""));
        }
        let fields: Vec<LineField> = fields(text);
        let is_quoted: bool = text.starts_with(QUOTES);
        let count: usize = match &fields[..] {
            [] => 0,
            // A spreadsheet may have taken the whole line for one cell.
            [only] if is_quoted && !only.text.contains(QUOTES) => {
                let parts: Located = self.split_typed(only.text.trim(), &mut habits.scored);
                return if habits.scored != 0 { parts } else { Ok((self.written(only.text)?, "")) };
            }
            // The first cell is empty, unless these are the names in a header.
            [first, _, ..] if first.gap > Gap::Blank && integer(first.text).is_none() => 1,
            [first, ..] if first.gap > Gap::Blank => 0,
            _ if line.starts_with(char::is_whitespace) && self.is_empty_board(&fields, habits) => 0,
            _ if fen::starts(text) && !is_quoted => fen::length(&fields),
            _ => self.count_moves(&fields, habits).ok_or_else(|| ambiguous(SEPARATED_MOVES))?,
        };
        let (position, labels) = text.split_at(fields[..count].last().map_or(0, |last| last.end));
        // Among single letters, a word such as `bad` may be three moves or a label.
        let is_word =
            |text: &&str| text.len() > 1 && text.chars().all(char::is_alphabetic) && self.is_moves(text);
        let word: Option<&str> = fields[..count].iter().skip(1).map(|field| field.text).find(is_word);
        if let Some(label) = word.or_else(|| self.stray_moves(position, labels)).map(quoted) {
            return Err(ambiguous(&format!("{label} could be more moves, or the real position")));
        }
        Ok((self.written(position)?, labels))
    }

    /// The same for a line that is known to be one position. Only scores may follow that.
    pub(super) fn split_typed<'a>(&self, line: &'a str, scored: &mut u64) -> Located<'a> {
        if let Some((moves, score)) = line.split_once([';', '\t'])
            && moves.contains([' ', ','])
            && self.is_score(score)
            && self.is_moves(moves)
        {
            return Ok((Written::Moves(moves), &line[moves.len()..]));
        }
        let mut habits = Habits { separated: bit(0), scored: *scored, ..Habits::default() };
        let parts = self.split_line(line, &mut habits).ok();
        *scored = habits.scored;
        let is_scored = |labels: &str| match &fields(labels)[..] {
            [score] => self.is_score(score.text),
            scores => self.is_analysis(scores, &habits),
        };
        let parts =
            parts.filter(|(position, labels)| !matches!(position, Written::Moves(_)) || is_scored(labels));
        parts.map_or_else(|| Ok((self.written(line)?, "")), Ok)
    }

    /// Whether an indented line is what `solve` writes for the empty board: a blank, then scores.
    fn is_empty_board(&self, fields: &[LineField], habits: &mut Habits) -> bool {
        let first: &str = fields[0].text;
        // Pons's solver goes on with its nodes and its time.
        let is_alone: bool = fields.len() == 1 || fields.len() == 3 && !self.is_moves(fields[1].text);
        let is_usual: bool =
            habits.scored != 0 || !habits.is_indented && (first == "1" || !self.is_moves(first));
        let is_empty: bool = self.is_score(first) && is_alone && is_usual || self.is_analysis(fields, habits);
        habits.is_indented |= !is_empty;
        is_empty
    }

    /// How many fields are the moves. None if they could end in more than one place.
    fn count_moves(&self, fields: &[LineField], habits: &mut Habits) -> Option<usize> {
        let [first, second, ..] = fields else { return Some(1) };
        let cell: usize = 1 + fields[1..].iter().take_while(|field| field.gap < Gap::Semicolon).count();
        if cell < fields.len() && is_grouped_in_thousands(fields[..cell].iter().map(|field| field.text)) {
            return Some(cell);
        }
        let is_lettered: bool = self.is_one_move(first.text) && !first.is_decimal();
        let is_float: bool = self.is_single(first) && !(self.zero_based && second.text.starts_with("2."));
        if is_lettered || is_numbered(first.text) && !is_float && !first.text.contains(is_separator) {
            return Some(self.count_recorded_moves(fields));
        }
        let is_analysis: bool = self.is_analysis(&fields[1..], habits);
        if self.is_single(first) && self.is_single(second) && !is_analysis {
            return self.count_single_moves(fields, habits);
        }
        let could_be_pairs: bool = first.text.len() == 2 && self.is_moves(second.text) && !is_analysis;
        let is_scored: bool = is_analysis || self.is_score(second.text);
        habits.scored |= if is_scored && !could_be_pairs { bit(fields.len()) } else { 0 };
        (!could_be_pairs || !is_scored || habits.scored != 0 || self.is_single(second)).then_some(1)
    }

    /// The same for a line that starts with two single moves, or with one and its score.
    fn count_single_moves(&self, fields: &[LineField], habits: &mut Habits) -> Option<usize> {
        let (gap, rest): (Gap, &[LineField]) = (fields[1].gap, &fields[2..]);
        // The separator stays the same, or takes turns with another, as in `4 4, 5 3`.
        let is_paired: bool =
            rest.len() > 1 && rest.iter().zip(0..).all(|(it, index)| (it.gap == gap) == (index % 2 == 1));
        let run: usize =
            2 + rest.iter().take_while(|it| self.is_single(it) && (it.gap == gap || is_paired)).count();
        let are_moves: bool =
            run > 2 || habits.separated != 0 && habits.scored == 0 || !self.empty.has_terse_moves();
        match fields.get(run) {
            None if are_moves => {
                habits.separated |= bit(run);
                (habits.scored & bit(run) == 0 || run == 2).then_some(run)
            }
            Some(next) if next.gap < gap && run == 2 && self.is_single(next) => None,
            Some(next) if next.gap != gap && (are_moves || next.is_decimal()) => {
                habits.scored |= if self.is_score(next.text) { bit(1) } else { 0 };
                habits.separated |= if run > 2 { bit(0) } else { 0 };
                Some(run)
            }
            Some(next) if are_moves || rest.len() == 1 && self.is_score(next.text) => None,
            // No position has two scores.
            _ => {
                let (column, score): (i32, i32) = (integer(fields[0].text)?, integer(fields[1].text)?);
                let before: Option<i32> = habits.scores.insert(column, score);
                (habits.scored != 0 || before.is_none_or(|before| before == score)).then_some(1)
            }
        }
    }

    /// The same for letters or move numbers. Only a score or another cell ends them, so that a slip
    /// cannot cut them short.
    fn count_recorded_moves(&self, fields: &[LineField]) -> usize {
        let has_letters: bool = fields[..2].iter().any(|field| field.text.contains(char::is_alphabetic));
        let is_move = |field: &LineField| match move_number(field.text) {
            Some((digits, rest)) => {
                is_numbered(fields[0].text) && digits != "0" && !(has_letters && is_number(rest))
            }
            None => self.is_one_move(field.text) && is_number(field.text) != has_letters,
        };
        // A stronger separator than the list's own starts another cell, unless the list goes on in kind.
        let goes_on = |pair: &[LineField]| {
            pair[1].gap == Gap::Blank
                || is_move(&pair[0]) && is_move(&pair[1]) && (has_letters || !is_number(pair[1].text))
        };
        let cell: &[LineField] = &fields[..1 + fields.windows(2).take_while(|pair| goes_on(pair)).count()];
        let moves: usize = cell.iter().rposition(is_move).map_or(1, |last| last + 1);
        (moves..cell.len()).find(|&index| cell[index].is_decimal()).unwrap_or(cell.len())
    }

    /// The label that looks like more moves, or like a longer position than the one before it.
    fn stray_moves<'a>(&self, moves: &str, labels: &'a str) -> Option<&'a str> {
        let fields: Vec<LineField> = fields(labels);
        let next: &LineField = fields.iter().find(|field| field.text.contains(char::is_alphanumeric))?;
        let has_score: bool = self.is_score(fields[0].text);
        // A score; Pons's score, nodes and time; or a score for each column.
        let is_known: bool =
            [1, self.empty.width()].contains(&fields.len()) || fields.len() == 3 && next.gap == Gap::Blank;
        if has_score && is_known && fields.iter().all(LineField::is_decimal) {
            return None;
        }
        let stones: Option<usize> = self.count_columns(moves).map(|counts| counts.iter().sum());
        let is_short: bool = moves.len() <= LONGEST_INDEX;
        // A list keeps to numbers or to letters.
        let is_alike =
            |it: &LineField| self.is_moves(it.text) && it.is_decimal() != moves.contains(char::is_alphabetic);
        let is_more: bool = match stones {
            None => false,
            _ if has_score => {
                moves.contains([' ', ',']) && fields[1].gap != next.gap && self.is_moves(labels)
            }
            Some(1) if fields.iter().any(is_alike) => {
                return fields.iter().find(|it| is_alike(it)).map(|it| it.text);
            }
            _ if self.is_score(next.text) || next.text.contains('.') && integer(next.text).is_none() => false,
            _ => is_alike(next) && (is_short || next.gap == Gap::Blank),
        };
        // Any few labels together may be the position, or its start.
        let starts = [0].into_iter().chain(fields.iter().map(|field| field.end)).zip(0..LONGEST_INDEX / 2);
        let spans = starts.flat_map(|(start, index)| {
            fields.iter().skip(index).take(6).map(move |it| &labels[start..it.end])
        });
        let mut spans = spans.map(|span| span.trim_start_matches(is_separator)).take_while(|_| is_short);
        let is_longer = |span: &&str| {
            let is_list: bool = !self.is_score(span) && !is_several_numbers(span, self.zero_based);
            is_json(span.trim_matches(QUOTES)) || is_list && self.stones_in(span) > stones.or(Some(2))
        };
        is_more.then_some(next.text).or_else(|| spans.find(is_longer))
    }

    /// The stones of the position that is the whole of a cell.
    pub fn stones_in(&self, cell: &str) -> Option<usize> {
        Some(self.read(&self.written(cell).ok()?).ok()?.board.plies())
    }

    /// Whether a field has the look of one column: `4`, `4.0`, `d` or `d1!`.
    fn is_one_move(&self, field: &str) -> bool {
        let (field, most) =
            (field.trim_end_matches(ANNOTATIONS), 2 - usize::from(self.empty.has_terse_moves()));
        match split_digits(field) {
            ("", _) => lettered_column(&self.empty, field).is_some(),
            (digits, "") => digits.len() <= most,
            _ => digits_of(field, true).is_ok_and(|digits| digits.is_some_and(|digits| digits.len() <= most)),
        }
    }

    fn is_single(&self, field: &LineField) -> bool {
        self.is_one_move(field.text) && field.is_decimal()
    }

    /// Whether a text is a list of this board's columns, legal or not.
    fn is_moves(&self, text: &str) -> bool {
        let counts = self.count_columns(text).unwrap_or_default();
        let on_board: usize = counts.get(self.columns()).unwrap_or_default().iter().sum();
        on_board > 0 && on_board == counts.iter().sum::<usize>()
    }

    /// Whether a number is within the score of the quickest win.
    pub fn is_score(&self, text: &str) -> bool {
        let most: usize =
            (self.empty.cell_count().div_ceil(2) + 1).saturating_sub(self.empty.shape().connect as usize);
        integer(text).is_some_and(|score| score.unsigned_abs() as usize <= most)
    }

    /// Whether these are a score for each column, rather than moves: most are no columns, one before
    /// the last is negative, or other lines have such scores.
    fn is_analysis(&self, fields: &[LineField], habits: &Habits) -> bool {
        let score =
            |it: &LineField| integer(it.text).filter(|&score| score == SCORE_NONE || self.is_score(it.text));
        let scores: Vec<i32> = fields.iter().map_while(score).collect();
        let columns: usize =
            scores.iter().filter(|&&score| self.columns().contains(&(score as usize))).count();
        let has_loss: bool = scores.iter().rev().skip(1).any(|&score| score < 0);
        [fields.len(), scores.len()] == [self.empty.width(); 2]
            && (has_loss || 2 * columns < scores.len() || habits.scored & bit(fields.len() + 1) != 0)
    }
}
