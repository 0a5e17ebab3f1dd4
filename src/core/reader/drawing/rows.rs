//! Finds the rows of a drawn board among its title, rules, labels and notes, and cuts them into cells.

use super::super::fields::{is_number, is_separator, start_of};
use crate::core::text::quoted;

/// The symbols of one line, in upper case. A blank cell is empty.
pub struct DrawnRow {
    pub line: usize,
    pub cells: Vec<String>,
}

/// No row is longer than this for each of its cells.
const MAX_CELL_BYTES: usize = 200;
const BARS: [char; 6] = ['|', '│', '┃', '║', '¦', '｜'];
const USUAL_SYMBOLS: [&str; 12] = ["X", "O", "R", "Y", ".", "_", "-", "·", "🔴", "🟡", "⚪", "⚫"];

impl DrawnRow {
    pub fn not_a_cell(&self, text: &str) -> String {
        format!(
            "line {}: {} is not a cell: use X, O or a dot, or any two symbols for stones",
            self.line,
            quoted(text)
        )
    }
}

/// The lines that are meant for rows, whatever their length.
pub fn find(text: &str, width: usize) -> Vec<DrawnRow> {
    let row = |(index, line): (usize, &str)| {
        let cells: Vec<String> = cut(line, width)?;
        let is_comment: bool = line.trim_start().starts_with('#') && cells.len() != width;
        (!is_comment && !is_column_labels(&cells, width)).then_some(DrawnRow { line: index + 1, cells })
    };
    text.replace("\r\n", "\n").split(['\n', '\r']).enumerate().filter_map(row).collect()
}

/// Whether a line is a row of a drawing, or the labels of its columns.
pub fn is_drawn_row(line: &str, width: usize) -> bool {
    cut(line, width).is_some_and(|cells| (width..=width + 2).contains(&cells.len()))
}

/// Whether a line is like `1 2 3 4 5 6 7`, which is also a game.
pub fn labels_columns(line: &str, width: usize) -> bool {
    cut(line, width).is_some_and(|cells| is_column_labels(&cells, width))
}

/// Drops spare blank rows and columns and the row labels, and checks the size of what is left.
pub fn square_up(mut rows: Vec<DrawnRow>, width: usize, height: usize) -> Result<Vec<DrawnRow>, String> {
    // A spreadsheet's empty rows, and the head and rule of a Markdown table.
    for filler in ["", "-"] {
        let is_filler = |row: &DrawnRow| row.cells.iter().all(|cell| cell == filler);
        while rows.len() > height && rows.last().is_some_and(is_filler) {
            rows.pop();
        }
        let mut spare: usize = rows.len().saturating_sub(height);
        rows.retain(|row| !is_filler(row) || spare.checked_sub(1).map(|fewer| spare = fewer).is_none());
    }
    while !rows.is_empty() && rows.iter().all(|row| row.cells.len() > width) {
        let edge = |row: &DrawnRow, is_first: bool| if is_first { 0 } else { row.cells.len() - 1 };
        let column = |is_first: bool| {
            rows.iter().map(|row| row.cells[edge(row, is_first)].as_str()).collect::<Vec<&str>>()
        };
        let labelled = [true, false]
            .into_iter()
            .find(|&is_first| [1, -1].iter().any(|&step| steps_by(&column(is_first), step)));
        let blank = [false, true].into_iter().find(|&is_first| column(is_first).concat().is_empty());
        let Some(is_first) = labelled.or(blank) else { break };
        rows.iter_mut().for_each(|row| _ = row.cells.remove(edge(row, is_first)));
    }
    for row @ DrawnRow { line, cells } in &rows {
        if cells.len() != width {
            return Err(format!(
                "line {line}: this row has {} cells, but a board has {width} columns: check --size",
                cells.len()
            ));
        }
        cells.iter().find(|cell| is_several(cell)).map_or(Ok(()), |word| Err(row.not_a_cell(word)))?;
    }
    match rows.len() {
        count if count == height => Ok(rows),
        count => {
            Err(format!("found {count} rows, but a board has {height}: draw each cell as X, O or a dot"))
        }
    }
}

/// A line less its colours, and what is around the brackets of `array([[0, 1],` or `[0, 1]], dtype=int8)`.
fn plain(line: &str) -> String {
    let uncoloured = |(index, piece): (usize, _)| {
        str::split_once(piece, 'm').filter(|_| index > 0).map_or(piece, |it| it.1)
    };
    let line: String = line.split('\x1b').enumerate().map(uncoloured).collect();
    let line: &str = line.split_once("[[").map_or(&line, |(_, row)| row);
    let line: &str = line.split_once("]]").map_or(line, |(row, _)| row);
    line.trim_end().strip_suffix("],").unwrap_or(line).replace(BARS, "|").replace('−', "-")
}

/// A line up to its note, which starts at its first word, or at a wide gap or a bar shortly before that.
fn without_note(line: &str, width: usize) -> &str {
    let is_word = |word: &&str| {
        let letters: &str =
            word.trim_matches(['(', ')', '"', '*', '#']).trim_end_matches([':', '.', '!', '?']);
        let is_stones: bool = letters.chars().all(|c| "XORYxo".contains(c))
            || word.chars().count() == width && kinds(&symbols(word)) <= 3;
        letters.chars().count() > 1
            && letters.chars().all(|c| c.is_alphabetic() || c == '\'')
            && !is_stones
            && !letters.starts_with('\'')
    };
    let Some(word) = line.split(|c| is_separator(c) || c == '|').find(is_word) else { return line };
    let head: &str = line[..start_of(word, line)].trim_end_matches(' ');
    let gap: Option<usize> = head.rfind('|').map(|bar| bar + 1).or(head.rfind("  "));
    let head: &str = gap.map(|gap| &head[..gap]).filter(|row| symbols(row).len() >= width).unwrap_or(head);
    head.strip_suffix([',', ';', '\t']).unwrap_or(head)
}

/// What a text shows, symbol by symbol. An emoji may take several characters, or be a `:name:`.
fn symbols(mut text: &str) -> Vec<String> {
    let mut symbols: Vec<String> = Vec::new();
    while let Some(character) = text.chars().next() {
        let is_name =
            |name: &str| name.len() > 1 && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
        let name =
            text.strip_prefix(':').and_then(|rest| rest.split_once(':')).filter(|(name, _)| is_name(name));
        let piece: &str;
        (piece, text) = text.split_at(name.map_or(character.len_utf8(), |(name, _)| name.len() + 2));
        let is_modifier: bool = matches!(character, '\u{200d}' | '\u{1f3fb}'..='\u{1f3ff}');
        match symbols.last_mut() {
            // Marks around a stone, quotes, and the invisible parts of a text.
            _ if character.is_whitespace() || "[]()\"'`\u{fe0f}\u{20e3}\u{feff}".contains(character) => {}
            Some(last) if is_modifier || last.ends_with('\u{200d}') => *last += piece,
            _ => symbols.push(piece.to_ascii_uppercase()),
        }
    }
    symbols
}

fn is_several(cell: &str) -> bool {
    symbols(cell).len() > 1 && cell != "-1"
}

fn kinds(cells: &[String]) -> usize {
    (0..cells.len()).filter(|&index| !cells[..index].contains(&cells[index])).count()
}

/// One cell's text. Stars around a stone mark a winning line, and `1.0` is 1.
fn cell(text: &str) -> String {
    let text: String = symbols(text).concat();
    let text: &str = if text == "*" { &text } else { text.trim_matches('*') };
    let whole = text
        .split_once('.')
        .filter(|(whole, zeros)| is_integer(whole) && zeros.bytes().all(|digit| digit == b'0'));
    whole.map_or(text, |(whole, _)| whole).replace("-0", "0")
}

fn is_integer(text: &str) -> bool {
    is_number(text.strip_prefix('-').unwrap_or(text))
}

/// The cells of a line, with any labels. None for a title, a rule or a sentence.
fn cut(line: &str, width: usize) -> Option<Vec<String>> {
    let mut line: String =
        without_note(&plain(Some(line).filter(|line| line.len() <= MAX_CELL_BYTES * width)?), width).into();
    // In `[ ][X][ ]`, the brackets are the bars.
    for walls in ["][", "] [", ")(", ") ("] {
        if line.matches(walls).count() == width - 1 && !line.contains('|') {
            line = line.replace(walls, "|");
        }
    }
    let mut cells: Vec<String> = symbols(&line.replace(['|', ',', ';'], ""));
    let is_stroke = |symbol: &String| {
        symbol.chars().all(|c| matches!(c, '-' | '_' | '=' | '+' | ':' | '\u{2500}'..='\u{257f}'))
    };
    let is_empty_row: bool = cells.len() <= width && cells.iter().all(|symbol| "-_+".contains(symbol));
    if cells.iter().all(is_stroke) && !is_empty_row {
        return None;
    }
    let separates = |separator: &char| line.matches(*separator).count() >= (width - 2).max(3);
    let words: Vec<String> = line.split([' ', '\t', '|']).map(cell).filter(|word| !word.is_empty()).collect();
    if let Some(separator) = ['|', ',', ';', '\t'].into_iter().find(separates) {
        // Another separator may set off the row's label.
        let label = line.trim_start().split_once(|c: char| is_separator(c) && c != separator);
        let label = label.filter(|(label, row)| is_number(label) && !row.trim_start().starts_with(separator));
        let (label, row): (Option<&str>, &str) = label.map_or((None, &line), |(it, row)| (Some(it), row));
        cells = label.into_iter().chain(row.split(separator)).map(cell).collect();
        if separator == '|' && cells.len() > width {
            // What lies outside the frame.
            cells.pop_if(|last| last.is_empty());
            cells.drain(..usize::from(cells[0].is_empty()));
        }
    } else if words.len() >= 4 && words.iter().all(|word| is_integer(word)) {
        cells = words;
    } else {
        if let [label, _, ..] = &words[..]
            && label.len() == 2
            && is_number(label)
        {
            cells.splice(..2, [label.clone()]);
        }
        if cells.len() > width + 1
            || cells.len() > width && cells.iter().filter(|cell| *cell == "*").count() == 1
        {
            cells.retain(|cell| cell != "*" && cell != ":");
        }
        let usual: usize = cells.iter().filter(|cell| USUAL_SYMBOLS.contains(&cell.as_str())).count();
        let has_few: bool =
            cells.len() <= width + 2 && cells.windows(width).take(2).any(|row| kinds(row) <= 3);
        let is_row: bool = has_few || cells.len() >= 4 && 2 * usual > cells.len();
        return (is_row || is_column_labels(&cells, width)).then_some(cells);
    }
    // Scores, or a header.
    let several: usize = cells.iter().filter(|cell| is_several(cell)).count();
    let is_text: bool = several > 2
        || cells.iter().skip(1).any(|cell| is_integer(cell) && cell.starts_with('-') && is_several(cell));
    (!is_text || is_column_labels(&cells, width)).then_some(cells)
}

/// Whether labels such as `3`, `c` or `c3` count up or down.
fn steps_by(labels: &[&str], step: i64) -> bool {
    let rank = |label: &str| match label.as_bytes() {
        &[letter @ b'A'..=b'Z'] => Some(i64::from(letter) + 1000),
        _ => label.trim_start_matches(|c: char| !c.is_ascii_digit()).parse::<u16>().ok().map(i64::from),
    };
    labels
        .iter()
        .zip(0..)
        .all(|(label, index)| rank(labels[0]).is_some_and(|first| rank(label) == Some(first + index * step)))
}

fn is_column_labels(cells: &[String], width: usize) -> bool {
    let labels: Vec<&str> = cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
    // The corner above the row labels may have a name of its own.
    labels.len() >= width && steps_by(&labels[labels.len() - width..], 1)
}
