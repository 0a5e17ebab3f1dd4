//! A table: its header says which cells of each record are the position.

use super::lines::Lines;
use super::quoted;
use crate::abi::layout::MAX_LINE;
use crate::core::reader::cells::{CellOrder, CellRow, FEWEST_CELLS, SPARE_CELLS, cell_value};
use crate::core::reader::fields::{integer, is_number, words};
use crate::core::reader::numbers::is_several_numbers;
use crate::core::reader::{Located, Reader, Refusal, Written};
use csv::{ReaderBuilder, StringRecord, Terminator};
use std::borrow::Cow;
use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::str::FromStr;

/// What a column of positions may be called, best first.
const NAMES: [&str; 6] = ["moves", "position", "sequence", "fen", "board", "pos"];
/// In the order in which they are tried: a later one may well be inside a cell.
const DELIMITERS: [u8; 6] = [b'\t', b';', b'|', b',', BLANKS, ONE_COLUMN];
const BLANKS: u8 = b' ';
/// No text has this byte.
const ONE_COLUMN: u8 = 0xff;

/// A column that the user chose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ColumnChoice {
    Named(String),
    /// Counted from 0.
    At(usize),
}

impl FromStr for ColumnChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<u32>() {
            Ok(0) => Err("columns count from 1".into()),
            Ok(number) => Ok(Self::At(number as usize - 1)),
            Err(_) => Ok(Self::Named(text.trim().to_lowercase())),
        }
    }
}

/// Hands the `csv` crate one line, and more only while a quoted cell is open. So it never reads ahead.
pub struct LineFeed {
    pub lines: Lines<Box<dyn Read + Send>>,
    /// The record so far.
    record: Cursor<String>,
}

impl LineFeed {
    pub fn records(source: Box<dyn Read + Send>, delimiter: u8) -> csv::Reader<Self> {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter).terminator(Terminator::Any(b'\n')).has_headers(false).flexible(true);
        builder.from_reader(Self { lines: Lines::new(source), record: Cursor::default() })
    }
}

impl Read for LineFeed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length: usize = self.record.get_ref().len();
        if self.record.position() == length as u64 {
            let line = self.lines.next().transpose()?.and_then(|line| line.into_lossy_text().ok());
            let unclosed = || io::Error::other("a quote opens a cell and is never closed");
            *self.record.get_mut() += &(line.filter(|_| length <= MAX_LINE).ok_or_else(unclosed)? + "\n");
        }
        self.record.read(buffer)
    }
}

/// A record's cells. It is used again for each, which spares most of a row's cost.
#[derive(Default)]
pub struct CellBuffer {
    record: StringRecord,
    cells: Vec<String>,
}

/// The cells of the record that starts with a line.
pub fn read_record<'a>(
    records: &mut csv::Reader<LineFeed>,
    CellBuffer { record, cells }: &'a mut CellBuffer,
    line: &str,
    delimiter: u8,
) -> Result<&'a [String], String> {
    // Blanks may line the columns up, and bars frame them.
    let text: Cow<str> = match delimiter {
        BLANKS => line.split_whitespace().collect::<Vec<&str>>().join(" ").into(),
        b'|' => line.trim().strip_prefix('|').unwrap_or(line).into(),
        _ => line.into(),
    };
    let pending: &mut Cursor<String> = &mut records.get_mut().record;
    pending.set_position(0);
    pending.get_mut().clear();
    pending.get_mut().extend([&text, " \n"]);
    records.read_record(record).map_err(|error| error.to_string())?;
    cells.resize(record.len() - usize::from(delimiter == BLANKS), String::new());
    cells.iter_mut().zip(&*record).for_each(|(cell, text)| text.trim().clone_into(cell));
    Ok(cells)
}

pub struct TableLayout {
    pub delimiter: u8,
    /// In lower case; none if `--column` counts the cells of a table without a header.
    names: Vec<String>,
    /// One cell, or one for each of the board's.
    position: Range<usize>,
    is_chosen: bool,
}

impl TableLayout {
    /// The layout that a line gives as a header or, under `--column NUMBER`, as a first row. There,
    /// the delimiter is the first that finds a position, or else a name.
    pub fn of(line: &str, column: Option<&ColumnChoice>, reader: &Reader) -> Result<Option<Self>, String> {
        let (line, count): (String, usize) = (line.to_lowercase(), reader.empty.cell_count());
        let is_by_number: bool = matches!(column, Some(ColumnChoice::At(_)));
        let mut layouts: Vec<(usize, Self)> = Vec::new();
        let last_resort: u8 = if is_by_number { BLANKS } else { ONE_COLUMN };
        for delimiter in
            DELIMITERS.into_iter().filter(|it| *it == last_resort || line.as_bytes().contains(it))
        {
            let (mut records, mut buffer) =
                (LineFeed::records(Box::new(io::empty()), delimiter), CellBuffer::default());
            let cells = read_record(&mut records, &mut buffer, &line, delimiter);
            let unquoted = |cell: &String| cell.trim_matches(['"', '\'', ' ']).to_owned();
            let cells: Vec<String> = cells.unwrap_or_default().iter().map(unquoted).collect();
            let called = |name: &str| cells.iter().position(|cell| cell == name);
            let (known, numbered) = (NAMES.into_iter().find_map(called), cell_names(&cells));
            // pandas numbers the columns that have no names, and leaves its index without.
            let unnamed = (cells == ["", "0"] || cells.iter().take(3).eq(["", "0", "1"])).then_some(1);
            let start: Option<usize> = match column {
                _ if cells.len() < 2 && delimiter != last_resort => None,
                Some(ColumnChoice::At(at)) => Some(*at),
                Some(ColumnChoice::Named(name)) => called(name),
                None => known.or(numbered.clone().map(|run| run.start)).or(unnamed),
            };
            let Some(start) = start else { continue };
            let numbered: Option<usize> =
                numbered.filter(|run| run.contains(&start)).map(|run| run.end - start);
            let misfit =
                numbered.filter(|&cells| cells < count || cells > count + SPARE_CELLS && column.is_none());
            if let (Some(cells), []) = (misfit, &layouts[..]) {
                return Err(reader.wrong_size(cells));
            }
            let has_cells: bool =
                cells.iter().skip(start).map_while(|cell| cell_value(cell)).count() >= count;
            let cell: &str = cells.get(start).map_or("#", String::as_str);
            let stones: Option<usize> =
                has_cells.then_some(count).or(reader.stones_in(cell).filter(|_| known.is_none()));
            let is_words: bool = !cells.iter().any(|cell| is_number(cell));
            let is_named: bool = stones.is_none() && is_words && cell.starts_with(char::is_alphabetic);
            let is_header: bool =
                !is_by_number && !is_number(&cells[0]) || is_named || numbered.or(unnamed).is_some();
            // A lone letter is likelier to be a label.
            let merit: usize = stones.map_or(0, |_| if cell.len() > 1 || is_number(cell) { 3 } else { 2 });
            let position = start..start + if has_cells || numbered.is_some() { count } else { 1 };
            let names: Vec<String> = if is_header { cells } else { Vec::new() };
            let merit: usize = if is_header { 1 } else { merit };
            let layout = Self { delimiter, names, position, is_chosen: column.is_some() };
            layouts.extend((is_header || is_by_number).then_some((merit, layout)));
        }
        Ok(layouts.into_iter().rev().max_by_key(|(merit, _)| *merit).map(|(_, layout)| layout))
    }

    pub fn has_header(&self) -> bool {
        !self.names.is_empty()
    }

    /// Such as `Board`, which may as well be the title of a drawing.
    pub fn is_one_word(&self) -> bool {
        self.delimiter == ONE_COLUMN && self.names != ["moves"]
    }

    /// A title can look like a header, so the last one above the rows counts.
    pub fn replaces(&self, old: &Self) -> bool {
        let is_other: bool = (self.delimiter, self.names.len()) != (old.delimiter, old.names.len());
        !old.has_header() || self.has_header() && is_other
    }

    /// Whether a record is empty or is the header again, as in files that were joined.
    pub fn passes_over(&self, cells: &[String]) -> Result<bool, String> {
        if cells.get(self.position.start).is_some_and(|cell| cell.len() > 2 && is_number(cell)) {
            return Ok(false);
        }
        let is_header: bool =
            cells.iter().map(|cell| cell.to_lowercase()).eq(self.names.iter().map(String::as_str));
        let name = self.names.get(self.position.start).filter(|name| name.len() > 2 && !is_header);
        let has_digit: bool = cells.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
        match name.is_some_and(|name| !has_digit && cells.iter().any(|cell| cell.eq_ignore_ascii_case(name)))
        {
            true => Err("this header differs from the first: give each table as a file of its own".into()),
            false => Ok(is_header || cells.len() > 1 && cells.iter().all(String::is_empty)),
        }
    }

    /// The position in a record, and its score.
    pub fn locate<'a>(&self, line: &str, cells: &'a [String], reader: &Reader) -> Located<'a> {
        let (Range { start, end }, columns) = (self.position.clone(), self.names.len());
        let is_spaced: bool = self.delimiter == BLANKS;
        if is_spaced && start == 0 && cells.len() + 1 == columns && line.starts_with(' ') {
            return Ok((Written::Moves(""), &cells[0]));
        }
        // R quotes the names of its rows, and gives them no header.
        let may_have_name: bool = (is_spaced || self.delimiter == b'\t') && line.starts_with('"');
        let cells: &[String] =
            &cells[usize::from(may_have_name && columns > 0 && cells.len() == columns + 1)..];
        let position = cells.get(start..end).ok_or_else(|| format!("this row ends before column {end}"))?;
        if let Some(count) = self.miscount(cells, reader) {
            let advice: &str = "quote a cell that has separators in it, and name every column";
            return Err(format!("this row has {count} cells, but the header has {columns}: {advice}").into());
        }
        let under = |name: &str| cells.get(self.names.iter().position(|known| known == name)?);
        self.names.iter().zip(cells).try_for_each(|(name, cell)| reader.check_setting(name, cell))?;
        let next: Option<&String> = cells.get(end).filter(|_| columns == 0 && position.len() == 1);
        let score: &str = under("score").or(next).map_or("", String::as_str);
        let [cell] = position else {
            let is_at = |name: &str, index: usize| self.names.get(start + index).is_some_and(|it| it == name);
            let is_by_column: bool = is_at("a1", 0) && is_at("b1", reader.empty.height());
            let fields: Vec<&str> = position.iter().map(|cell| cell.trim_matches('"')).collect();
            let order: Option<CellOrder> = is_by_column.then_some(CellOrder::ColumnsFromBottom);
            return Ok((Written::Cells(CellRow { fields, order }), score));
        };
        match self.rival(cells, reader) {
            Some(rival) => Err(Refusal::Ambiguous(format!(
                "{} could be the real position: choose with --column",
                quoted(rival)
            ))),
            None => Ok((reader.written(cell)?, score)),
        }
    }

    /// How many cells a row has, if one too many or too few may have shifted the position, or be more of it.
    fn miscount(&self, cells: &[String], reader: &Reader) -> Option<usize> {
        let filled =
            |cells: &[String]| cells.iter().rposition(|it| !it.is_empty()).map_or(0, |last| last + 1);
        let cell: &str = &cells[self.position.start];
        if (!self.has_header() || self.delimiter == ONE_COLUMN) && is_several_numbers(cell, reader.zero_based)
        {
            return Some(cells.len() + words(cell).count() - 1);
        }
        let is_label = |next: &String| !is_number(next) && reader.stones_in(next) < Some(cell.len());
        let is_whole = || {
            self.position.end == 1
                && cells.get(1).is_none_or(|next| cell.len() > 2 && is_number(cell) && is_label(next))
        };
        let fits: bool = filled(cells) <= self.names.len() && cells.len() >= filled(&self.names);
        (self.has_header() && !fits && !is_whole()).then(|| filled(cells))
    }

    /// Another cell that has a longer position, and a claim to be the real one.
    fn rival<'a>(&self, cells: &'a [String], reader: &Reader) -> Option<&'a String> {
        let (at, cell): (usize, &str) = (self.position.start, &cells[self.position.start]);
        // `Opening moves` may be a title, and `,0` the empty board and its score.
        let is_doubtful: bool =
            (self.delimiter == BLANKS || self.names.get(at)? == "0") && reader.is_score(cell);
        let has_claim = |&(column, (name, _)): &(usize, (&String, &String))| {
            column != at && !self.is_chosen && (NAMES.contains(&&**name) || column == 0 && is_doubtful)
        };
        let mut others =
            self.names.iter().zip(cells).enumerate().filter(has_claim).map(|(_, (_, other))| other);
        others.find(|other| !reader.is_score(other) && reader.stones_in(other) > reader.stones_in(cell))
    }
}

/// The run of names that differ only in their numbers, such as `c0` to `c41`, or `a1` to `g6`.
fn cell_names(names: &[String]) -> Option<Range<usize>> {
    let stem = |name: &str| Some(name.replace(|c: char| c.is_ascii_digit(), "")).filter(|stem| stem != name);
    let is_next = |a: &[u8], b: &[u8]| matches!((a, b), ([a], [b]) if *b == b'a' || *b == a + 1);
    let goes_on = |a: &String, b: &String| match stem(a).zip(stem(b)).filter(|_| a != b) {
        Some((stem, _)) if stem.is_empty() => integer(a).and_then(|it| it.checked_add(1)) == integer(b),
        Some((a, b)) => a.contains(char::is_alphabetic) && (a == b || is_next(a.as_bytes(), b.as_bytes())),
        None => false,
    };
    let ranges = |end: &mut usize, run: &[String]| Some(std::mem::replace(end, *end + run.len())..*end);
    names.chunk_by(goes_on).scan(0, ranges).filter(|run| run.len() >= FEWEST_CELLS).max_by_key(Range::len)
}
