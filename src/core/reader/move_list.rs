//! A list of moves. The assembly splits the list and reads our own notation; this adds the
//! notations of other people and programs.

use super::fields::{QUOTES, is_number};
use super::{Reader, Reading, Refusal, Source};
use crate::abi::{Board, Move, Side};
use crate::core::text::quoted;
use std::fmt::Write;
use std::ops::Range;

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
        let (mut board, mut moves): (Board, Vec<Move>) = (self.empty, Vec::with_capacity(text.len()));
        // A list keeps to one notation, so that a slip such as `4a` is not taken for two moves.
        let mut notation: Notation = self.notation();
        for token in Tokens::new(&self.empty, text)? {
            let token: &str = token.map_err(Refusal::Move)?;
            if moves.is_empty() && lettered_column(&board, token).is_some() {
                notation = Notation::Letters;
            }
            moves.push(play(&mut board, token, notation, moves.len() + 1).map_err(Refusal::Move)?);
        }
        Ok(Reading { board, moves, source: Source::Moves, began: Side::X, note: None })
    }

    /// The lowest and the highest number among a list's moves, legal or not, if all are numbers.
    pub fn number_range(&self, text: &str) -> Option<(usize, usize)> {
        if self.empty.has_terse_moves() && is_number(text) {
            let digits = || text.bytes().map(|digit| usize::from(digit - b'0'));
            return digits().min().zip(digits().max());
        }
        let mut numbers = Tokens::new(&self.empty, text).ok()?.map(|token| token.ok()?.parse::<usize>().ok());
        let first: usize = numbers.next()??;
        numbers.try_fold((first, first), |(low, high), number| Some((low.min(number?), high.max(number?))))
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
    // Room for what `solve` adds.
    let mut list = String::with_capacity(moves.len() + 8);
    let is_terse: bool = board.has_terse_moves();
    for (index, &choice) in moves.iter().enumerate() {
        if index > 0 && !is_terse {
            list.push(' ');
        }
        let number: Move = choice + Move::from(notation == Notation::FromOne);
        match notation {
            _ if !board.game().has_column_moves() => list += &board.move_text(choice),
            Notation::Letters => list.push(letter(choice.into())),
            _ if is_terse => list.push(char::from(b'0' + number as u8)),
            _ => write!(list, "{number}").expect("a string takes any text"),
        }
    }
    list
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

/// The list inside a label, a web address or brackets.
fn unwrap(text: &str) -> Result<&str, String> {
    let text: &str = without_label(text.trim()).trim().trim_matches(QUOTES);
    if is_address(text) {
        let list: Option<&str> = text.split(['?', '&', '#']).find_map(|part| part.strip_prefix("pos="));
        return list.ok_or_else(|| "this web address has no `pos=` with the moves".into());
    }
    let bracketed = |(open, close): (char, char)| text.strip_prefix(open)?.strip_suffix(close);
    let with_result = |result: &str| text.strip_suffix(result);
    Ok(([('[', ']'), ('(', ')')].into_iter().find_map(bracketed))
        .or_else(|| [" 1-0", " 0-1", " 1/2-1/2"].into_iter().find_map(with_result))
        .unwrap_or(text))
}

/// The digits of a list that was taken for a number, as in `4453.0`, `4.453` or `4.453e+03`, with any
/// dots still among them. None for any other text.
fn digits_of_number(text: &str) -> Result<Option<&str>, String> {
    /// A float keeps this many digits.
    const EXACT_DIGITS: usize = 15;
    let is_zeros = |digits: &str| digits.bytes().all(|digit| digit == b'0');
    let Some((whole, fraction)) = text.split_once('.') else { return Ok(None) };
    if is_grouped_in_thousands(text.split('.')) && !is_zeros(fraction) {
        return Ok(Some(text));
    }
    if is_number(fraction)
        && is_zeros(fraction)
        && (is_number(whole) || is_grouped_in_thousands(whole.split(',')))
    {
        return Ok(Some(whole));
    }
    let scientific = fraction
        .split_once(['e', 'E'])
        .filter(|(digits, _)| whole.len() == 1 && is_number(whole) && is_number(digits));
    match scientific.map(|(digits, power)| (digits, power.parse::<usize>())) {
        Some((digits, Ok(power))) if power < EXACT_DIGITS && digits.get(power..).is_some_and(is_zeros) => {
            Ok(Some(&text[..2 + power]))
        }
        Some((_, Ok(_))) => {
            Err(format!("{} has been rounded: keep the moves as text, not as a number", quoted(text)))
        }
        _ => Ok(None),
    }
}

/// What follows the `Moves:` that the game prints, or else the whole text.
pub(super) fn without_label(text: &str) -> &str {
    const LABEL: &str = "moves:";
    text.split_at_checked(LABEL.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(LABEL))
        .map_or(text, |(_, list)| list.trim_start())
}

/// Whether a text starts with a web address.
pub fn is_address(text: &str) -> bool {
    let first_word: &str = text.split(char::is_whitespace).next().unwrap_or_default();
    ["://", "?pos=", "&pos="].iter().any(|part| first_word.contains(part))
}

/// The digits of a move number, as in `12.` or `12)`, and what follows it.
pub(super) fn move_number(text: &str) -> Option<(&str, &str)> {
    let (digits, rest): (&str, &str) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits, rest.strip_prefix(['.', ')'])?)).filter(|_| !digits.is_empty())
}

/// Whether a text starts with the number of a first move.
pub fn is_numbered(text: &str) -> bool {
    move_number(text).is_some_and(|(digits, _)| digits == "1") && !is_grouped_in_thousands(text.split('.'))
}

/// A spreadsheet takes moves for a number, and may write them as `4,453`, `4.453` or `4 453`.
pub(super) fn is_grouped_in_thousands<'a>(mut groups: impl Iterator<Item = &'a str>) -> bool {
    let is_full = |group: &str| group.len() == 3 && is_number(group);
    groups.next().is_some_and(|first| first.len() <= 3 && is_number(first))
        && groups.next().is_some_and(is_full)
        && groups.all(is_full)
}

/// The text of each move in a list. Move numbers are checked and left out.
struct Tokens<'a> {
    board: &'a Board,
    rest: &'a str,
    count: usize,
    /// Only digits, each of which is a move: the usual list, and so worth a short cut.
    is_plain: bool,
    skips_dots: bool,
    numbering: Option<Numbering>,
}

/// Numbers go before each move, or before each pair.
struct Numbering {
    last: usize,
    /// The moves to each number, once the second number has shown it.
    stride: Option<usize>,
}

impl<'a> Tokens<'a> {
    fn new(board: &'a Board, text: &'a str) -> Result<Self, String> {
        let is_plain: bool = board.has_terse_moves() && is_number(text);
        let tokens = Self { board, rest: text, count: 0, is_plain, skips_dots: false, numbering: None };
        if is_plain {
            return Ok(tokens);
        }
        let list: &str = unwrap(text)?;
        Ok(match if board.has_terse_moves() { digits_of_number(list)? } else { None } {
            Some(digits) => Self { rest: digits, skips_dots: true, ..tokens },
            None => Self {
                rest: list,
                numbering: is_numbered(list).then_some(Numbering { last: 0, stride: None }),
                ..tokens
            },
        })
    }

    /// Whether a character is passed over between moves, besides the list's own separators.
    fn is_filler(&self, character: char) -> bool {
        !character.is_ascii_alphanumeric()
            && (character.is_whitespace()
                || QUOTES.contains(&character)
                || self.skips_dots && character == '.')
    }

    /// Moves on to the start of the next move or move number, and returns the move's length.
    fn skip_to_move(&mut self) -> usize {
        loop {
            self.rest = self.rest.trim_start_matches(|c| self.is_filler(c));
            match self.board.next_in_list(self.rest.as_bytes()) {
                Range { start: 0, end } => return end,
                Range { start, .. } => self.rest = &self.rest[start..],
            }
        }
    }

    /// Passes over the number before a move, which must be there exactly when one is due.
    fn skip_number(&mut self) -> Result<(), String> {
        let Some(numbering) = &mut self.numbering else { return Ok(()) };
        let given: Option<(&str, &str)> = move_number(self.rest);
        if given.is_some() && numbering.last == 1 && self.count > 0 {
            numbering.stride = Some(self.count);
        }
        let is_due: bool = self.count == numbering.last * numbering.stride.unwrap_or(2);
        match given {
            None if !is_due => Ok(()),
            Some((digits, rest)) if is_due && digits.parse() == Ok(numbering.last + 1) => {
                (numbering.last, self.rest) = (numbering.last + 1, rest);
                Ok(())
            }
            _ if is_due => Err(format!("The move number {} should come here.", numbering.last + 1)),
            _ => Err("A move is missing before this move number.".into()),
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Result<&'a str, BadMove>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_plain {
            let token: &str;
            (token, self.rest) = self.rest.split_at_checked(1)?;
            return Some(Ok(token));
        }
        let mut length: usize = self.skip_to_move();
        if length > 0 && self.numbering.is_some() {
            if let Err(sentence) = self.skip_number() {
                let word: &str =
                    std::mem::take(&mut self.rest).split(char::is_whitespace).next().unwrap_or_default();
                return Some(Err(BadMove::new(self.count + 1, word, sentence)));
            }
            length = self.skip_to_move();
        }
        let first: char = self.rest.chars().next()?;
        if first.is_ascii_alphabetic() && lettered_column(self.board, &self.rest[..1]).is_some() {
            length = 1 + self.rest[1..].bytes().take_while(u8::is_ascii_digit).count();
        } else if length > 1 {
            length = self.rest[..length].find(|c| self.is_filler(c)).unwrap_or(length);
        }
        let (token, rest): (&str, &str) = self.rest.split_at(length.max(first.len_utf8()));
        (self.rest, self.count) = (rest, self.count + 1);
        Some(Ok(token))
    }
}
