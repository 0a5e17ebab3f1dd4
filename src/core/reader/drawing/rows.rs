//! Finds the rows of a drawn board among its title, rules and labels, and cuts them into cells.

use super::super::fields::is_number;
use crate::core::text::quoted;

/// The symbols of one line, in upper case. A blank cell is empty.
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// No row is longer than this for each of its cells.
const MAX_CELL_BYTES: usize = 200;
const BARS: [char; 6] = ['|', '│', '┃', '║', '¦', '｜'];

/// The lines that are meant for rows, whatever their length.
pub fn find(text: &str, width: usize) -> Vec<Row> {
    let text: String = text.replace("\r\n", "\n");
    let row = |(index, line): (usize, &str)| {
        let line: String = without_colour(line).replace(BARS, "|").replace('−', "-");
        let cells: Vec<String> = cut(without_array_wrapping(&line), width)?;
        let is_comment: bool = line.trim_start().starts_with('#') && cells.len() != width;
        (!is_comment && !is_column_labels(&cells, width)).then_some(Row { line: index + 1, cells })
    };
    text.split(['\n', '\r']).enumerate().filter_map(row).collect()
}

/// Whether a line is the columns' numbers or letters.
pub fn labels_columns(line: &str, width: usize) -> bool {
    cut(line, width).is_some_and(|cells| is_column_labels(&cells, width))
}

/// Drops spare blank rows and columns and the row labels, and checks the size of what is left.
pub fn square_up(mut rows: Vec<Row>, width: usize, height: usize) -> Result<Vec<Row>, String> {
    // A spreadsheet's empty rows, and the head and rule of a Markdown table.
    for filler in ["", "-"] {
        let is_filler = |row: &Row| row.cells.iter().all(|cell| cell == filler);
        while rows.len() > height && rows.last().is_some_and(is_filler) {
            rows.pop();
        }
        let mut spare: usize = rows.len().saturating_sub(height);
        rows.retain(|row| {
            let is_dropped: bool = spare > 0 && is_filler(row);
            spare -= usize::from(is_dropped);
            !is_dropped
        });
    }
    while !rows.is_empty() && rows.iter().all(|row| row.cells.len() > width) {
        let first: Vec<&str> = rows.iter().map(|row| row.cells[0].as_str()).collect();
        let last: Vec<&str> = rows.iter().map(|row| row.cells[row.cells.len() - 1].as_str()).collect();
        let is_blank = |column: &[&str]| column.iter().all(|cell| cell.is_empty());
        let drops_first: bool = match (is_row_labels(&first), is_row_labels(&last) || is_blank(&last)) {
            (true, _) => true,
            (_, true) => false,
            _ if is_blank(&first) => true,
            _ => break,
        };
        for row in &mut rows {
            row.cells.remove(if drops_first { 0 } else { row.cells.len() - 1 });
        }
    }
    for Row { line, cells } in &rows {
        if cells.len() != width {
            return Err(format!(
                "line {line}: this row has {} cells, but a board has {width} columns",
                cells.len()
            ));
        }
        if let Some(word) = cells.iter().find(|cell| symbols(cell).len() > 1 && *cell != "-1") {
            return Err(format!("line {line}: {} is not a cell: use X, O or a dot", quoted(word)));
        }
    }
    match rows.len() == height {
        true => Ok(rows),
        false => Err(format!(
            "found {} rows, but a board has {height}: draw each cell as X, O or a dot",
            rows.len()
        )),
    }
}

fn without_colour(line: &str) -> String {
    let mut pieces = line.split('\x1b');
    let first: &str = pieces.next().unwrap_or_default();
    pieces
        .fold(first.to_owned(), |text, piece| text + piece.split_once('m').map_or(piece, |(_, after)| after))
}

/// A row of `array([[0, 1],` or `[0, 1]], dtype=int8)`, less what is around its brackets.
fn without_array_wrapping(line: &str) -> &str {
    let line: &str = line.split_once("[[").map_or(line, |(_, row)| row);
    let line: &str = line.split_once("]]").map_or(line, |(row, _)| row);
    line.trim_end().strip_suffix("],").unwrap_or(line)
}

/// Marks around a stone, quotes, and the invisible parts of a text.
fn is_decoration(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            '[' | ']' | '(' | ')' | '"' | '\'' | '`' | '\u{fe0f}' | '\u{20e3}' | '\u{feff}'
        )
}

/// What a text shows, symbol by symbol. An emoji may take several characters, or be a `:name:`.
fn symbols(text: &str) -> Vec<String> {
    let mut symbols: Vec<String> = Vec::new();
    let mut rest: &str = text;
    while let Some(character) = rest.chars().next() {
        let is_name =
            |name: &str| name.len() > 1 && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
        let name =
            rest.strip_prefix(':').and_then(|rest| rest.split_once(':')).filter(|(name, _)| is_name(name));
        let (piece, after): (&str, &str) =
            rest.split_at(name.map_or(character.len_utf8(), |(name, _)| name.len() + 2));
        rest = after;
        let is_modifier: bool = matches!(character, '\u{200d}' | '\u{1f3fb}'..='\u{1f3ff}');
        match symbols.last_mut() {
            _ if is_decoration(character) => {}
            Some(last) if is_modifier || last.ends_with('\u{200d}') => *last += piece,
            _ => symbols.push(piece.to_ascii_uppercase()),
        }
    }
    symbols
}

/// One cell's text. Stars around a stone mark a winning line, and `1.0` is 1.
fn cell(text: &str) -> String {
    let text: String = symbols(text).concat();
    let text: &str = if text == "*" { &text } else { text.trim_matches('*') };
    match text.split_once('.') {
        Some((whole, zeros)) if is_integer(whole) && zeros.bytes().all(|digit| digit == b'0') => whole,
        _ => text,
    }
    .replace("-0", "0")
}

fn is_integer(text: &str) -> bool {
    is_number(text.strip_prefix('-').unwrap_or(text))
}

/// The cells of a line, with any labels. None for a title, a rule or a sentence.
fn cut(line: &str, width: usize) -> Option<Vec<String>> {
    if line.len() > MAX_CELL_BYTES * width {
        return None;
    }
    // In `[ ][X][ ]`, the brackets are the bars.
    if let Some(walls) = ["][", "] [", ")(", ") ("]
        .into_iter()
        .find(|walls| line.matches(walls).count() == width - 1 && !line.contains('|'))
    {
        return cut(&line.replace(walls, "|"), width);
    }
    let visible: Vec<String> = symbols(&line.replace(['|', ',', ';'], ""));
    let is_stroke = |symbol: &String| {
        symbol.starts_with(|c| matches!(c, '-' | '_' | '=' | '+' | ':' | '\u{2500}'..='\u{257f}'))
            && symbol.chars().count() == 1
    };
    let is_empty_row: bool =
        visible.len() <= width && visible.iter().all(|symbol| ["-", "_", "+"].contains(&symbol.as_str()));
    if visible.iter().all(is_stroke) && !is_empty_row {
        return None;
    }
    let separator = ['|', ',', ';', '\t']
        .into_iter()
        .find(|&separator| line.matches(separator).count() >= width - 2 + usize::from(width < 5));
    if let Some(separator) = separator {
        let mut cells: Vec<String> = line.split(separator).map(cell).collect();
        if separator == '|' && cells.len() > width {
            // What lies outside the frame.
            cells.pop_if(|last| last.is_empty());
            if cells[0].is_empty() {
                cells.remove(0);
            }
        }
        let words: usize = cells
            .iter()
            .filter(|cell| cell.chars().filter(|c| c.is_alphabetic()).count() > 1 && !cell.starts_with(':'))
            .count();
        let is_title: bool = words > 0 && 2 * words >= cells.iter().filter(|cell| !cell.is_empty()).count();
        return (!is_title || is_column_labels(&cells, width)).then_some(cells);
    }

    let words: Vec<String> = line
        .split(|c: char| c.is_whitespace() || c == '|')
        .map(cell)
        .filter(|word| !word.is_empty())
        .collect();
    if words.len() >= width.min(4) && words.iter().all(|word| is_integer(word)) {
        return Some(words);
    }
    let mut cells: Vec<String> = visible;
    if let Some(label) = words.first().filter(|word| word.len() == 2 && is_number(word) && words.len() > 1) {
        cells.splice(..2, [label.clone()]);
    }
    if cells.len() > width + 1 || cells.len() > width && cells.iter().filter(|cell| *cell == "*").count() == 1
    {
        cells.retain(|cell| cell != "*" && cell != ":");
    }
    let is_usual = |cell: &&String| {
        ["X", "O", "R", "Y", ".", "_", "-", "·", "🔴", "🟡", "⚪", "⚫"].contains(&cell.as_str())
    };
    let is_mostly_usual: bool = cells.len() >= 4 && 2 * cells.iter().filter(is_usual).count() > cells.len();
    (is_mostly_usual || has_few_symbols(&cells, width) || is_column_labels(&cells, width)).then_some(cells)
}

/// Whether a line could be a row in symbols of its author's choosing, with or without labels.
fn has_few_symbols(cells: &[String], width: usize) -> bool {
    let is_row = |row: &[String]| {
        let mut kinds: Vec<&String> = row.iter().collect();
        kinds.sort();
        kinds.dedup();
        kinds.len() <= 3
    };
    (width..=width + 2).contains(&cells.len()) && cells.windows(width).take(2).any(is_row)
}

/// A label's place in its sequence, whether it is `3`, `c` or `c3`.
fn rank(label: &str) -> Option<i64> {
    match label.as_bytes() {
        &[letter @ b'A'..=b'Z'] => Some(i64::from(letter) + 1000),
        _ => label.trim_start_matches(|c: char| !c.is_ascii_digit()).parse::<u16>().ok().map(i64::from),
    }
}

fn steps_by(labels: &[&str], step: i64) -> bool {
    labels.windows(2).all(|pair| rank(pair[0]).is_some_and(|before| rank(pair[1]) == Some(before + step)))
}

fn is_column_labels(cells: &[String], width: usize) -> bool {
    let labels: Vec<&str> = cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
    // The corner above the row labels may have a name of its own.
    labels.len() >= width && steps_by(&labels[labels.len() - width..], 1)
}

fn is_row_labels(column: &[&str]) -> bool {
    rank(column[0]).is_some() && (steps_by(column, 1) || steps_by(column, -1))
}
