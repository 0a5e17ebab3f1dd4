//! What people and programs write around their moves: an address, brackets, tags and annotations.

use super::Reader;
use super::fields::{QUOTES, integer, is_number, is_separator, split_digits, start_of, words};
use super::numbers::{digits_of, is_grouped_in_thousands};
use crate::core::size::Size;
use crate::core::text::quoted;

const ENDINGS: [&str; 8] = ["1-0", "0-1", "1/2-1/2", "½-½", "*", "resign", "resigns", "resigned"];
pub(super) const ANNOTATIONS: [char; 4] = ['!', '?', '+', '#'];

/// What follows the `Moves:` that the game prints, or else the whole text.
pub fn without_label(text: &str) -> &str {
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
    let (digits, rest): (&str, &str) = split_digits(text);
    Some((digits, rest.strip_prefix(['.', ')'])?)).filter(|_| !digits.is_empty())
}

/// Whether a text starts with the number of a first move.
pub fn is_numbered(text: &str) -> bool {
    move_number(text).is_some_and(|(digits, _)| digits == "1") && !is_grouped_in_thousands(text.split('.'))
}

/// The name and the value of a tag such as `[Event "Final"]`, and what follows it.
pub fn tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest): (&str, &str) = text.trim_start().strip_prefix('[')?.split_once(" \"")?;
    let (value, rest): (&str, &str) = rest.split_once("\"]")?;
    (name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_'))
        .then_some((name, value, rest))
}

/// The games of a text that is tagged, or is one game numbered over several lines. None for any other.
pub fn games(text: &str) -> Option<impl Iterator<Item = &str>> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    let (first, second): (&str, Option<&str>) = (lines.peek()?, lines.clone().nth(1));
    let goes_on: bool =
        is_numbered(first) && second.is_some_and(|line| move_number(line).is_some() && !is_numbered(line));
    let next_game = move || {
        let mut last: &str = lines.next()?;
        let start: usize = start_of(last, text);
        while let Some(line) = lines.next_if(|line| tag(line).is_none() || last.ends_with("\"]")) {
            last = line;
        }
        Some(&text[start..start_of(last, text) + last.len()])
    };
    (tag(first).is_some() || goes_on && !first.starts_with("1.0")).then(|| std::iter::from_fn(next_game))
}

impl Reader {
    /// Only the moves of a text, and their numbers if it has them.
    pub(super) fn bare_list(&self, text: &str) -> Result<String, String> {
        let is_tagged: bool = tag(text).is_some();
        let text: &str = self.without_tags(without_label(text.trim()))?.trim().trim_matches(QUOTES);
        if is_address(text) {
            let list: Option<&str> = text.split(['?', '&', '#']).find_map(|part| part.strip_prefix("pos="));
            return list
                .map(String::from)
                .ok_or_else(|| "this web address has no `pos=` with the moves".into());
        }
        let bracketed = |(open, close): (char, char)| text.strip_prefix(open)?.strip_suffix(close);
        let text: &str = [('[', ']'), ('(', ')')].into_iter().find_map(bracketed).unwrap_or(text);
        if self.empty.has_terse_moves()
            && let Some(digits) = digits_of(text, self.zero_based)?
        {
            return Ok(digits);
        }
        if let Some(list) = self.floats(text) {
            return Ok(list);
        }
        let (mut list, mut rest): (String, &str) = (String::new(), text);
        while !rest.is_empty() {
            let comment =
                rest.split_once('{').and_then(|(before, after)| Some((before, after.split_once('}')?.1)));
            let moves: &str;
            (moves, rest) = comment.filter(|_| is_tagged || is_numbered(text)).unwrap_or((rest, ""));
            for word in moves.split(|c: char| c.is_whitespace() || QUOTES.contains(&c)) {
                // After a comment, `1...` repeats the number for the second side.
                let word: &str = word
                    .split_once("...")
                    .filter(|it| is_number(it.0) && is_numbered(text))
                    .map_or(word, |it| it.1);
                let is_glyph: bool = word.strip_prefix('$').is_some_and(|code| code.parse::<u8>().is_ok());
                let bare: &str =
                    Some(word.trim_end_matches(ANNOTATIONS)).filter(|it| !it.is_empty()).unwrap_or(word);
                if !is_glyph && !bare.is_empty() {
                    list.extend([bare, " "]);
                }
            }
        }
        // A resignation may be followed by the result.
        for _ in 0..2 {
            list.truncate(list.trim_end_matches(is_separator).len());
            let last: &str =
                list.rsplit(|c| is_separator(c) || matches!(c, '.' | ')')).next().unwrap_or_default();
            if ENDINGS.iter().any(|ending| ending.eq_ignore_ascii_case(last)) && last.len() < list.len() {
                list.truncate(list.len() - last.len());
            }
        }
        Ok(list)
    }

    /// Moves such as `4.0,4.0,5.0`. Under `--zero-based`, `1.0 2.0` is numbered instead.
    fn floats(&self, text: &str) -> Option<String> {
        if !self.has_columns() || self.zero_based && text.starts_with("1.0 2.") {
            return None;
        }
        let column = |word: &str| digits_of(word, true).ok().flatten().filter(|digits| digits.len() <= 2);
        words(text)
            .map(|word| Some(column(word)? + " "))
            .collect::<Option<String>>()
            .filter(|list| !list.is_empty())
    }

    /// A tag that could change the position must agree with the board.
    fn without_tags<'a>(&self, mut text: &'a str) -> Result<&'a str, String> {
        while let Some((name, value, rest)) = tag(text) {
            if name.eq_ignore_ascii_case("fen") && !self.read_fen(value).is_ok_and(|it| it.board.plies() == 0)
            {
                return Err("the FEN tag starts the game from a position: give the whole game".into());
            }
            self.check_setting(&name.to_ascii_lowercase(), value)?;
            text = rest;
        }
        Ok(text)
    }

    /// So must a table's cell. One that could be no board's is a label.
    pub fn check_setting(&self, name: &str, value: &str) -> Result<(), String> {
        let differs =
            |ours: u32| integer(value).is_some_and(|it| (3..=16).contains(&it) && it as u32 != ours);
        let flag: &str = match name {
            "size" | "boardsize" if value.contains('x') && value.parse() != Ok(Size::of(&self.empty)) => {
                "size"
            }
            "width" | "boardsize" if differs(self.empty.shape().width) => "size",
            "height" | "boardsize" if differs(self.empty.shape().height) => "size",
            "connect" if differs(self.empty.shape().connect) => "connect",
            _ => return Ok(()),
        };
        Err(format!("this game's {name} is {}: give --{flag}", quoted(value)))
    }
}
