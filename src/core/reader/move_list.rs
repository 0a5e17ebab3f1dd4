//! A list of moves. The assembly splits the list and reads our own notation; this adds columns from
//! 0, letters and move numbers.

use super::fields::{is_number, split_digits};
use super::record::{is_numbered, move_number};
use super::{Reader, Reading, Refusal};
use crate::abi::{Board, Move};
use crate::core::text::quoted;
use std::ops::Range;

/// From 0 to the last column of the widest board.
pub(super) const COLUMN_NUMBERS: usize = 17;

/// How columns are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    FromOne,
    FromZero,
    Letters,
}

/// The first move of a list that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadMove {
    /// Counted from 1.
    pub number: usize,
    pub quoted: String,
    /// The cause as the prompt gives it.
    pub sentence: String,
    pub brief: String,
}

impl BadMove {
    fn new(number: usize, text: &str, sentence: String) -> Self {
        let mut brief: String =
            sentence.trim_end_matches('.').split(':').next().unwrap_or_default().to_owned();
        brief[..1].make_ascii_lowercase();
        Self { number, quoted: quoted(text), sentence, brief }
    }
}

impl Reader {
    pub fn notation(&self) -> Notation {
        if self.zero_based { Notation::FromZero } else { Notation::FromOne }
    }

    /// A text that is all moves, played from the empty board.
    pub fn read_moves(&self, text: &str) -> Result<Reading, Refusal> {
        let mut board: Board = self.empty;
        // Bare digits are the usual list, and so worth a short cut.
        if self.has_columns() && self.empty.has_terse_moves() {
            let column =
                |digit: u8| Move::from(digit.wrapping_sub(if self.zero_based { b'0' } else { b'1' }));
            if text.bytes().all(|digit| board.advance(column(digit)).is_ok()) {
                return Ok(Reading::of_moves(board, text.bytes().map(column).collect()));
            }
            board = self.empty;
        }
        let mut moves: Vec<Move> = Vec::new();
        // A list keeps to one notation, so that a slip such as `4a` is not taken for two moves.
        let mut notation: Notation = self.notation();
        self.for_each_move(text, |token: &str| {
            if moves.is_empty() && lettered_column(&board, token).is_some() {
                notation = Notation::Letters;
            }
            moves.push(play(&mut board, token, notation, moves.len() + 1).map_err(Refusal::Move)?);
            Ok(())
        })?;
        Ok(Reading::of_moves(board, moves))
    }

    /// How often a list has each column's number, legal or not. None if it is no list of columns.
    pub(super) fn count_columns(&self, text: &str) -> Option<[usize; COLUMN_NUMBERS]> {
        let mut counts: [usize; COLUMN_NUMBERS] = [0; COLUMN_NUMBERS];
        let digits: &str = text.trim_matches('"');
        if self.empty.has_terse_moves() && is_number(digits) {
            digits.bytes().for_each(|digit| counts[usize::from(digit & 15)] += 1);
            return Some(counts);
        }
        let count = |token: &str| {
            let lettered =
                lettered_column(&self.empty, token).map(|it| usize::from(it) + self.columns().start);
            let number: Option<usize> = lettered.or_else(|| token.parse().ok());
            *number.and_then(|number| counts.get_mut(number)).ok_or(String::new())? += 1;
            Ok(())
        };
        self.for_each_move(text, count).ok().map(|()| counts)
    }

    /// The numbers by which the columns go.
    pub(super) fn columns(&self) -> Range<usize> {
        let first: usize = usize::from(!self.zero_based);
        first..first + self.empty.width()
    }

    /// Hands over the text of each move. Move numbers are checked and left out.
    fn for_each_move(
        &self,
        text: &str,
        mut take: impl FnMut(&str) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let list: String = self.bare_list(text)?;
        // Numbers go before each move, or before each pair: the second number shows which.
        let (mut count, mut numbers, mut stride): (usize, usize, usize) = (0, 0, 2);
        let (mut rest, has_numbers): (&str, bool) = (&list, is_numbered(&list));
        loop {
            let Range { start, end } = self.empty.next_in_list(rest.as_bytes());
            rest = &rest[start..];
            let Some(first) = rest.chars().next() else {
                return if has_numbers && count == 0 { take(&list) } else { Ok(()) };
            };
            let given: Option<(&str, &str)> = move_number(rest).filter(|_| has_numbers);
            if given.is_some() && (numbers, count) == (1, 1) {
                stride = 1;
            }
            let is_due: bool = has_numbers && count == numbers * stride;
            let sentence: String = match given {
                Some((digits, after)) if is_due && digits.parse() == Ok(numbers + 1) => {
                    (numbers, rest) = (numbers + 1, after);
                    continue;
                }
                _ if is_due => format!("The move number {} should come here.", numbers + 1),
                Some(_) => "A move is missing before this move number.".into(),
                None => {
                    let is_lettered: bool =
                        first.is_ascii() && lettered_column(&self.empty, &rest[..1]).is_some();
                    let length: usize =
                        if is_lettered { 1 + split_digits(&rest[1..]).0.len() } else { end - start };
                    let token: &str;
                    (token, rest) = rest.split_at(length.max(first.len_utf8()));
                    take(token)?;
                    count += 1;
                    continue;
                }
            };
            let word: &str = rest.split(' ').next().unwrap_or_default();
            return Err(Refusal::Move(BadMove::new(count + 1, word, sentence)));
        }
    }
}

impl Board {
    /// One legal move, written as at the prompt or as a column's letter.
    pub fn read_move(&self, text: &[u8]) -> Result<Move, String> {
        let text = String::from_utf8_lossy(text);
        let notation: Notation =
            if lettered_column(self, &text).is_some() { Notation::Letters } else { Notation::FromOne };
        play(&mut self.clone(), &text, notation, 1).map_err(|bad| bad.sentence)
    }
}

/// Moves as a list that reads back the same. Only columns have more than one notation.
pub fn write(board: &Board, moves: &[Move], notation: Notation) -> String {
    let (is_terse, has_columns): (bool, bool) = (board.has_terse_moves(), board.game().has_column_moves());
    let first: u8 = u8::from(notation == Notation::FromOne);
    if is_terse && has_columns {
        let first: u8 = if notation == Notation::Letters { b'a' } else { b'0' + first };
        // Room for what `solve` adds.
        let mut list: Vec<u8> = Vec::with_capacity(moves.len() + 8);
        list.extend(moves.iter().map(|&column| first + column as u8));
        return String::from_utf8(list).expect("a column is a digit or a letter");
    }
    let name = |&choice: &Move| match notation {
        _ if !has_columns => board.move_text(choice),
        Notation::Letters => letter(choice.into()).into(),
        _ => (choice + Move::from(first)).to_string(),
    };
    moves.iter().map(name).collect::<Vec<String>>().join(if is_terse { "" } else { " " })
}

/// The same for columns, with no blank among them: so in letters, on a board over nine wide.
pub fn write_as_word(board: &Board, moves: &[Move], notation: Notation) -> String {
    match board.has_terse_moves() {
        true => write(board, moves, notation),
        false => moves.iter().map(|&column| letter(column.into())).collect(),
    }
}

fn letter(column: usize) -> char {
    char::from(b'a' + column as u8)
}

/// The column that a move such as `d` or `D1` names.
pub(super) fn lettered_column(board: &Board, token: &str) -> Option<Move> {
    let (first, row): (&u8, &[u8]) = token.as_bytes().split_first()?;
    let column: usize = first.to_ascii_lowercase().checked_sub(b'a')?.into();
    (column < board.width() && row.iter().all(u8::is_ascii_digit) && board.game().has_column_moves())
        .then_some(column as Move)
}

/// Plays the move that is `number` in its list.
fn play(board: &mut Board, token: &str, notation: Notation, number: usize) -> Result<Move, BadMove> {
    let last: usize = board.width() - 1;
    let parsed: Result<Move, String> = match notation {
        Notation::FromOne => board.parse_move(token.as_bytes()),
        Notation::FromZero => (token.parse::<Move>().ok().filter(|&column| usize::from(column) <= last))
            .ok_or_else(|| format!("That is not a column from 0 to {last}.")),
        Notation::Letters => lettered_column(board, token)
            .ok_or_else(|| format!("That is not a column from a to {}.", letter(last))),
    };
    let choice: Move = parsed.map_err(|sentence| no_such_move(board, token, notation, number, sentence))?;
    board.advance(choice).map_err(|sentence: String| {
        // The assembly names a full column by its number from 1.
        let name: String = write(board, &[choice], notation);
        BadMove::new(number, token, sentence.replace(&board.move_text(choice), &name))
    })?;
    if notation == Notation::Letters && token.len() > 1 {
        let landed: usize = board.height() - board.last_cell().expect("a move was played") / board.width();
        if token[1..].parse() != Ok(landed) {
            let sentence: String = format!("That stone lands in row {landed}, not row {}.", &token[1..]);
            return Err(BadMove::new(number, token, sentence));
        }
    }
    Ok(choice)
}

fn no_such_move(board: &Board, token: &str, notation: Notation, number: usize, sentence: String) -> BadMove {
    let mut bad = BadMove::new(number, token, sentence);
    if board.game().has_column_moves() {
        let [first, last] = [0, board.width() as Move - 1].map(|column| write(board, &[column], notation));
        bad.brief = match (token, notation) {
            ("0", Notation::FromOne) => "'0' is not a column: columns count from 1".into(),
            _ if !board.has_terse_moves() && token.len() > 1 && is_number(token) => format!(
                "{} is not a column from {first} to {last}: on a board over nine wide, separate the moves or use letters",
                bad.quoted
            ),
            _ => format!("{} is not a column from {first} to {last}", bad.quoted),
        };
    }
    bad
}
