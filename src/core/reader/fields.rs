//! The fields of a line.

pub const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
/// No position has this many fields, so no more are looked at.
pub(super) const MOST_FIELDS: usize = 1024;

/// What stands between two fields, from the weakest to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Blank,
    Comma,
    Semicolon,
    Tab,
}

impl Gap {
    pub fn character(self) -> char {
        [' ', ',', ';', '\t'][self as usize]
    }
}

/// A word, or all that is in a pair of quotes or brackets.
pub(super) struct LineField<'a> {
    /// What stands before it.
    pub gap: Gap,
    /// Less its quotes.
    pub text: &'a str,
    /// Where it ends in the line.
    pub end: usize,
}

impl LineField<'_> {
    pub fn is_decimal(&self) -> bool {
        self.text.parse::<f64>().is_ok_and(f64::is_finite)
    }
}

pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

/// Whether a text starts with a JSON object, or with a list of them.
pub fn is_json(text: &str) -> bool {
    text.strip_prefix('[').unwrap_or(text).trim_start().starts_with('{')
}

/// Whether a text is one or more digits.
pub fn is_number(text: &str) -> bool {
    !text.is_empty() && split_digits(text).1.is_empty()
}

/// A spreadsheet may write a whole number as `2.0`, or with a true minus sign.
pub fn integer(text: &str) -> Option<i32> {
    let float = || text.replace('−', "-").parse::<f64>().ok().filter(|number| number.fract() == 0.0);
    text.parse().ok().or_else(|| Some(float()? as i32))
}

/// The digits that a text starts with, and the rest.
pub(super) fn split_digits(text: &str) -> (&str, &str) {
    // Eight at a time, as this runs over every game in a file.
    let are_digits = |group: &&[u8; 8]| group.iter().fold(true, |all, byte| all & byte.is_ascii_digit());
    let whole: usize = 8 * text.as_bytes().as_chunks().0.iter().take_while(are_digits).count();
    text.split_at(whole + text.bytes().skip(whole).take_while(u8::is_ascii_digit).count())
}

/// The words of a line, less their quotes.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).map(|word| word.trim_matches(QUOTES)).filter(|word| !word.is_empty())
}

/// Where a part starts in the text that it was cut from.
pub fn start_of(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub(super) fn fields(line: &str) -> Vec<LineField<'_>> {
    let mut end: usize = 0;
    let next = || {
        let rest: &str = line[end..].trim_start_matches(is_separator);
        let is_between = |gap: &Gap| line[end..line.len() - rest.len()].contains(gap.character());
        let gap: Gap =
            [Gap::Tab, Gap::Semicolon, Gap::Comma].into_iter().find(is_between).unwrap_or(Gap::Blank);
        let opener: char = rest.chars().next()?;
        let closers: &[char] = match opener {
            '[' => &[']'],
            '(' => &[')'],
            '{' => &['}'],
            _ if QUOTES.contains(&opener) => &QUOTES,
            _ => &[],
        };
        let inside: &str = &rest[opener.len_utf8()..];
        let tail: &str = closers.first().and_then(|_| inside.split_once(closers)).map_or(inside, |it| it.1);
        let length: usize = rest.len() - tail.trim_start_matches(|c| !is_separator(c)).len();
        end = line.len() - rest.len() + length;
        Some(LineField { gap, text: rest[..length].trim_matches(QUOTES), end })
    };
    std::iter::from_fn(next).take(MOST_FIELDS).collect()
}
