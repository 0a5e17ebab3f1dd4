//! Moves that a spreadsheet or a program took for a number.

use super::fields::{QUOTES, is_number, words};
use crate::core::text::quoted;

/// A float keeps this many digits.
const EXACT_DIGITS: usize = 15;
const THOUSANDS_MARKS: [char; 5] = [',', '.', '\'', '\u{a0}', '\u{202f}'];

pub(super) fn rounded(number: &str) -> String {
    format!("{} has been rounded: keep the moves as text, not as a number", quoted(number))
}

fn is_zeros(digits: &str) -> bool {
    digits.bytes().all(|digit| digit == b'0')
}

/// As in `4,453`, `4.453` or `4 453`.
pub(super) fn is_grouped_in_thousands<'a>(mut groups: impl Iterator<Item = &'a str>) -> bool {
    let is_full = |group: &str| group.len() == 3 && is_number(group);
    groups.next().is_some_and(|first| first.len() <= 3 && is_number(first))
        && groups.next().is_some_and(is_full)
        && groups.all(is_full)
}

/// Whether a text is like `4453 2` or `1,4453`: likelier two cells than one list, and no one number.
pub fn is_several_numbers(text: &str, has_move_zero: bool) -> bool {
    words(text).nth(1).is_some()
        && words(text).any(|word| word.len() > 2 && is_number(word))
        && digits_of(&text.trim_matches(QUOTES).replace(' ', ","), has_move_zero) == Ok(None)
}

/// For a number that is too long for a float, whether it has only zeros where a float gives out.
pub(super) fn ends_in_padding(text: &str) -> Option<bool> {
    let text: &str = text.trim_matches(QUOTES);
    if text.len() <= EXACT_DIGITS || !is_number(text) && !is_grouped_in_thousands(text.split(' ')) {
        return None;
    }
    let mut tail = text.bytes().filter(u8::is_ascii_digit).skip(EXACT_DIGITS).peekable();
    tail.peek()?;
    Some(!text.starts_with('0') && tail.all(|digit| digit == b'0'))
}

/// The digits of a whole number in a spelling such as `4453.0`, `4,453` or `4.453e+03`. None for any
/// other text, bare digits included.
pub fn digits_of(text: &str, has_move_zero: bool) -> Result<Option<String>, String> {
    let digits = |text: &str| text.matches(|c: char| c.is_ascii_digit()).collect::<String>();
    let is_whole = |text: &str| is_number(text) || is_grouped_in_thousands(text.split(THOUSANDS_MARKS));
    let (mantissa, power): (&str, &str) = text.split_once(['e', 'E']).unwrap_or((text, ""));
    let (whole, fraction): (&str, &str) = mantissa.rsplit_once(['.', ',']).unwrap_or((mantissa, ""));
    // `3,0` is two moves, and so may be `33,0`.
    let is_comma_point: bool = whole.len() > 1 && fraction.len() != 3 && !has_move_zero;
    let has_point: bool = is_comma_point || text[whole.len()..].starts_with('.') && !whole.contains('.');
    let found: Option<String> = match power.parse::<usize>() {
        Ok(power) if is_number(whole) && whole.len() == 1 && digits(fraction) == fraction => {
            let kept = fraction.split_at_checked(power).filter(|(_, lost)| is_zeros(lost));
            kept.map(|(kept, _)| [whole, kept].concat())
        }
        _ if mantissa != text || is_number(text) => return Ok(None),
        _ if has_point && is_number(fraction) && is_zeros(fraction) && is_whole(whole) => Some(digits(whole)),
        _ if is_whole(text) => Some(digits(text)),
        _ => return Ok(None),
    };
    found.filter(|digits| digits.len() <= EXACT_DIGITS).map(Some).ok_or_else(|| rounded(text))
}
