//! Where the position ends on a line of a plain list, which may go on with scores or notes.

use super::fields::{QUOTES, fields, is_number, split_after, start_of};
use super::move_list::{
    is_address, is_grouped_in_thousands, is_numbered, lettered_column, move_number, without_label,
};
use super::{Form, Reader, Refusal, fen};

const AMBIGUOUS_LIST: &str = "this is a list of separated moves with more after it: write the moves together";

/// What the rest of a file says about lines that could be read two ways.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    pub leading_blank: LeadingBlank,
    /// Moves have separators between them, so `4 4` is two moves, and not a move and its score.
    pub separated_moves: bool,
    /// The field in which a row of cells starts.
    pub first_cell: Option<usize>,
}

/// What it means when a line starts with a blank.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum LeadingBlank {
    /// The empty board, if the rest is what `solve` prints for it.
    #[default]
    ByContent,
    EmptyBoard,
    Indent,
}

/// What stands between two fields, from the weakest to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Blank,
    Comma,
    Semicolon,
    Tab,
}

fn gap(text: &str, before: &str, after: &str) -> Gap {
    let between: &str = &text[start_of(before, text) + before.len()..start_of(after, text)];
    [('\t', Gap::Tab), (';', Gap::Semicolon), (',', Gap::Comma)]
        .into_iter()
        .find(|&(separator, _)| between.contains(separator))
        .map_or(Gap::Blank, |(_, gap)| gap)
}

fn is_decimal(field: &str) -> bool {
    field.parse::<f64>().is_ok_and(f64::is_finite)
}

impl Reader {
    /// The position at the start of a line, and what follows it.
    pub fn split_line<'a>(&self, line: &'a str, habits: &Habits) -> Result<(Form<'a>, &'a str), Refusal> {
        if let Some((moves, rest)) = self.split_common_line(line) {
            return Ok((Form::Moves(moves), rest));
        }
        let text: &str = without_label(line.trim_start());
        if text.starts_with('{') {
            return Ok((Form::Json(text), ""));
        }
        if let Some((cells, rest)) = self.find_cells(text, habits.first_cell)? {
            return Ok((Form::Cells(cells), rest));
        }
        if text.starts_with([',', ';']) || self.is_empty_board_with_scores(line, habits) {
            return Ok((Form::Moves(""), text));
        }
        let (position, rest): (&str, &str) = match self.split_enclosed(text) {
            Some(parts) => parts,
            None if fen::starts(text) => fen::split(text),
            None if !self.has_columns() => (text, ""),
            None => self.split_moves(text, habits)?,
        };
        Ok((self.form_of(position)?, rest))
    }

    /// The usual line, such as `4453 -2`, which nothing else could begin like.
    fn split_common_line<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let (moves, rest): (&str, &str) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
        let is_past_thousands: bool = moves.len() > 3 && rest.starts_with([' ', '\t', ',', ';']);
        let is_too_short_for_cells: bool = moves.len().max(rest.len()) < self.empty.cell_count();
        ((rest.is_empty() || is_past_thousands) && is_too_short_for_cells).then_some((moves, rest))
    }

    /// Whether a line is the one that `solve` writes for the empty board: a blank, then scores.
    pub fn is_empty_board_with_scores(&self, line: &str, habits: &Habits) -> bool {
        let Some(rest) = line.strip_prefix(char::is_whitespace) else { return false };
        let is_lone_score = |score: &str| match score.parse::<i32>() {
            Ok(0) => !self.zero_based,
            Ok(score) => score <= 1 && !rest.starts_with('0') && self.are_scores(rest),
            Err(_) => false,
        };
        match habits.leading_blank {
            LeadingBlank::EmptyBoard => true,
            LeadingBlank::ByContent if is_lone_score(rest.trim_end()) => true,
            _ => rest.trim_start().starts_with('-') && self.is_analysis(&fields(rest).collect::<Vec<&str>>()),
        }
    }

    /// Quotes, brackets and groups of thousands say where the position ends.
    fn split_enclosed<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        if text.starts_with('[') {
            return text.find(']').map(|end| text.split_at(end + 1));
        }
        let Some((inside, after)) = text.strip_prefix(QUOTES).and_then(|text| text.split_once(QUOTES)) else {
            return text.split_once([';', '\t']).filter(|(cell, _)| is_grouped_in_thousands(fields(cell)));
        };
        let words: Vec<&str> = fields(inside).collect();
        let is_whole_line: bool = fields(after).next().is_none();
        let encloses: bool = match words[..] {
            [] => true,
            // Each move may have its own quotes.
            [only] => !self.is_one_move(only),
            [first, second, ..] if is_number(first) && !is_number(second) => false,
            [first, ..] => !is_whole_line || !is_number(first) || is_grouped_in_thousands(words.into_iter()),
        };
        encloses.then_some((inside, after))
    }

    fn split_moves<'a>(&self, text: &'a str, habits: &Habits) -> Result<(&'a str, &'a str), Refusal> {
        let words: Vec<&str> = fields(text).collect();
        let Some(&first) = words.first() else { return Ok(("", text)) };
        let gaps: Vec<Gap> = words.windows(2).map(|pair| gap(text, pair[0], pair[1])).collect();
        // In `1,"4,4,5"` the quotes hold a cell of its own.
        let opens_cell =
            |word: &&str| text[..start_of(word, text)].ends_with(QUOTES) && !text.starts_with(QUOTES);
        let count: usize = if is_address(first) || words.get(1).is_some_and(opens_cell) {
            1
        } else if is_numbered(first) && first != "1.0" || first.starts_with(|c: char| c.is_ascii_alphabetic())
        {
            self.count_annotated_moves(&words, &gaps)
        } else {
            let example: &str = if self.empty.has_terse_moves() { "4453" } else { "ddjc" };
            self.count_plain_moves(&words, &gaps, habits)
                .ok_or_else(|| Refusal::Other(format!("{AMBIGUOUS_LIST}, as in {example}")))?
        };
        Ok(split_after(text, words[count - 1]))
    }

    /// The fields of a list of numbers. None if it could end in more than one place.
    fn count_plain_moves(&self, words: &[&str], gaps: &[Gap], habits: &Habits) -> Option<usize> {
        let singles: usize =
            words.iter().take_while(|word| is_number(word) && self.is_one_move(word)).count();
        // The fields before the separator changes, as it does in `4 4 5 3,2`.
        let run: usize = 1 + gaps.iter().take_while(|&&gap| gap == gaps[0]).count();
        if run <= singles && run < words.len() {
            let later: &[Gap] = &gaps[run - 1..];
            // `1;4 4 5` starts with a cell of one field, but `4 4, 5 3` and `4,4 5,3` are moves in pairs.
            if run == 2 && later[0] < gaps[0] && (gaps[0] > Gap::Comma || later.get(1) == Some(&later[0])) {
                return Some(1);
            }
            let is_in_groups: bool = singles == words.len() && later.iter().any(|&gap| gap != later[0]);
            let is_cell: bool =
                run > 2 || later[0] > gaps[0] && (is_decimal(words[2]) || habits.separated_moves);
            if is_cell && !is_in_groups {
                return Some(run);
            }
        }
        match singles {
            2 if words.len() == 2 && (habits.separated_moves || !self.empty.has_terse_moves()) => Some(2),
            0..3 => Some(1),
            _ if self.is_analysis(&words[1..]) => Some(1),
            _ => (singles == words.len()).then_some(singles),
        }
    }

    /// The fields of a list with letters or move numbers. Only scores, or another cell, can follow
    /// it: any other word counts as a move, so that a slip cannot cut the list short.
    fn count_annotated_moves(&self, words: &[&str], gaps: &[Gap]) -> usize {
        let has_letters: bool =
            words.iter().take(2).any(|word| word.contains(|c: char| c.is_ascii_alphabetic()));
        let is_move = |word: &str| match move_number(word) {
            Some((_, rest)) => !(has_letters && is_number(rest)),
            None if has_letters => lettered_column(&self.empty, word.get(..1).unwrap_or_default()).is_some(),
            None => is_number(word),
        };
        let is_spread: bool = words
            .get(1)
            .is_some_and(|word| if has_letters { is_move(word) } else { move_number(word).is_some() });
        let inner_gap: Gap = if is_spread { gaps[0] } else { Gap::Blank };
        let ends_before = |&index: &usize| {
            let rest: &[&str] = &words[index..];
            let is_new_cell: bool =
                gaps[index - 1] > inner_gap && !(is_move(rest[0]) && gaps[index..].contains(&inner_gap));
            is_new_cell || is_decimal(rest[0]) && !rest.iter().any(|word| is_move(word))
        };
        // In `g1,4453` the first field is more likely a name than a move.
        let is_name: bool = self.is_one_move(words[0])
            && words.get(1).is_some_and(|next| is_number(next) && !self.are_scores(next));
        let most: usize = if is_name { 0 } else { words.len().min(4 * self.empty.cell_count()) };
        (1..most).find(ends_before).unwrap_or(words.len())
    }

    /// Whether a field has the length of one column's number.
    pub fn is_one_move(&self, field: &str) -> bool {
        let most: usize = if self.empty.has_terse_moves() { 1 } else { 2 };
        field.len() <= most && is_number(field) || lettered_column(&self.empty, field).is_some()
    }

    /// A score for each column, which no list of moves can be mistaken for, as one before the
    /// last is negative.
    fn is_analysis(&self, fields: &[&str]) -> bool {
        fields.len() == self.empty.width()
            && fields.iter().all(|field| field.parse::<i32>().is_ok())
            && fields[..fields.len() - 1].iter().any(|field| field.starts_with('-'))
    }

    /// Whether a text could be a position's score, or the scores of its columns.
    pub fn are_scores(&self, text: &str) -> bool {
        match fields(text).collect::<Vec<&str>>()[..] {
            [score] => score
                .parse::<i32>()
                .is_ok_and(|score| score.unsigned_abs() as usize <= self.empty.cell_count() / 2),
            ref scores => self.is_analysis(scores),
        }
    }

    /// Whether a line is a position with stones, and has at most numbers after it. A title such as
    /// `4 in a row` is not.
    pub fn is_bare_position(&self, line: &str) -> bool {
        self.split_line(line, &Habits::default()).is_ok_and(|(form, rest)| {
            fields(rest).all(is_decimal) && self.read(&form).is_ok_and(|reading| reading.board.plies() > 0)
        })
    }
}
