//! The fields of a line.

pub const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

/// Whether a text is one or more digits.
pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The words of a line, less their quotes.
pub fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).map(|field| field.trim_matches(QUOTES)).filter(|field| !field.is_empty())
}

/// Where a field starts in the text that it was cut from.
pub(super) fn start_of(field: &str, text: &str) -> usize {
    field.as_ptr().addr() - text.as_ptr().addr()
}

/// The text up to the end of one of its fields, and what follows.
pub(super) fn split_after<'a>(text: &'a str, field: &str) -> (&'a str, &'a str) {
    text.split_at(start_of(field, text) + field.len())
}
