//! The positions in a file or a pipe, one to a row, in constant memory. `docs/input.md` has the rules.
//!
//! The layout is decided from the first lines. A file is also surveyed before any row is handed
//! out, so that one which would be misread is refused whole. A pipe is never read ahead of what has
//! arrived, so there the same findings come as warnings.

mod cells;
mod header;
mod lookahead;
mod watch;

use super::decoding::decoded_promptly;
use super::open;
use crate::abi::layout::MAX_LINE;
use crate::core::reader::fields::{fields, is_number, is_separator};
use crate::core::reader::line::{Habits, LeadingBlank};
use crate::core::reader::{Form, Reader, Reading, Refusal, json};
use cells::Splitter;
use header::{Columns, DELIMITERS, Layout};
use lookahead::{Lookahead, TextLine};
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::str::FromStr;
use watch::{IndexWatch, NumberingWatch};

/// The most lines that one quoted cell may span.
const MAX_CELL_LINES: usize = 50;

/// A column that the user chose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    Named(String),
    /// Counted from 0.
    At(usize),
}

impl FromStr for Column {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<usize>() {
            Ok(0) => Err("columns count from 1".into()),
            Ok(number) => Ok(Self::At(number - 1)),
            Err(_) => Ok(Self::Named(text.trim().into())),
        }
    }
}

#[derive(Clone)]
pub struct Settings {
    pub reader: Reader,
    pub column: Option<Column>,
    /// Whether the rows give expected scores. A line that starts with a blank then has no moves.
    pub has_scores: bool,
}

pub struct Row {
    pub line: usize,
    pub reading: Result<Reading, Refusal>,
    /// What follows the position; in a table with a header, the cell under `score`.
    pub rest: String,
    /// The `id` of a line of JSON that was refused.
    pub id: Option<String>,
    pub is_json: bool,
}

// Nearly every item is a row, so boxing one would only add an allocation.
#[allow(clippy::large_enum_variant)]
pub enum Item {
    Row(Row),
    /// What is wrong with the input as a whole.
    Failure(String),
}

pub struct Table {
    lines: Lookahead,
    settings: Settings,
    layout: Layout,
    /// No header can follow a position, or more lines than are looked at.
    is_settled: bool,
    habits: Habits,
    splitter: Splitter,
    index: IndexWatch,
    numbering: NumberingWatch,
    /// Only a survey leaves the positions unread.
    is_survey: bool,
    has_ended: bool,
}

impl Table {
    /// A file, or standard input for `-`.
    pub fn open(path: &Path, settings: &Settings) -> Result<Self, String> {
        let describe = |error: io::Error| error.to_string();
        let mut file = open(path).map_err(describe)?;
        if !file.metadata().map_err(describe)?.is_file() {
            return Self::new(file, false, settings);
        }
        let start: u64 = file.stream_position().map_err(describe)?;
        Self::new(file.try_clone().map_err(describe)?, true, settings)?.survey()?;
        file.seek(SeekFrom::Start(start)).map_err(describe)?;
        Self::new(file, true, settings)
    }

    pub fn in_memory(bytes: &[u8], settings: &Settings) -> Result<Self, String> {
        Self::new(Cursor::new(bytes.to_vec()), true, settings)?.survey()?;
        Self::new(Cursor::new(bytes.to_vec()), true, settings)
    }

    /// `is_at_hand` says that reading ahead cannot wait for a writer.
    pub fn new(
        source: impl Read + Send + 'static,
        is_at_hand: bool,
        settings: &Settings,
    ) -> Result<Self, String> {
        let leading_blank =
            if settings.has_scores { LeadingBlank::EmptyBoard } else { LeadingBlank::ByContent };
        Ok(Self {
            lines: Lookahead::new(decoded_promptly(source).map_err(|error| error.to_string())?, is_at_hand),
            settings: settings.clone(),
            layout: Layout::List,
            is_settled: false,
            habits: Habits { leading_blank, ..Habits::default() },
            splitter: Splitter::default(),
            index: IndexWatch::default(),
            numbering: NumberingWatch::default(),
            is_survey: false,
            has_ended: false,
        })
    }

    /// Whether the next item can be had without waiting.
    pub fn has_line_ready(&self) -> bool {
        self.lines.has_line_ready()
    }

    /// Reads as far as it takes to know that the rows will not be misread.
    fn survey(mut self) -> Result<(), String> {
        self.is_survey = true;
        let reader: Reader = self.settings.reader;
        while !self.has_ended {
            if let Some(Item::Failure(cause)) = self.step() {
                return Err(cause);
            }
            self.index.finding().map_or(Ok(()), Err)?;
            if self.numbering.is_as_told(&reader) && !self.index.is_watching() {
                break;
            }
        }
        self.numbering.finding(&reader).map_or(Ok(()), Err)
    }

    /// Takes one line, which may give nothing. So a caller can pass on what it has before waiting.
    pub fn step(&mut self) -> Option<Item> {
        if !self.is_settled {
            if let Some(row) = self.take_drawing() {
                return Some(Item::Row(row));
            }
            if let Err(cause) = self.settle() {
                self.has_ended = true;
                return Some(Item::Failure(cause));
            }
            if !self.lines.has_line_ready() && !self.lines.has_ended() {
                return None;
            }
        }
        match self.lines.next() {
            Some(Ok(line)) => self.row(line).map(Item::Row),
            Some(Err(error)) => Some(Item::Failure(error.to_string())),
            None => {
                self.has_ended = true;
                let finding: String =
                    self.numbering.finding(&self.settings.reader).filter(|_| !self.is_survey)?;
                Some(Item::Failure(format!("{finding}; the earlier answers are suspect")))
            }
        }
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// An input that is one drawn board is one position.
    fn take_drawing(&mut self) -> Option<Row> {
        let reader: &Reader = &self.settings.reader;
        let lines: Vec<&str> = self.lines.peek().iter().map(TextLine::as_str).collect();
        if lines.len() < reader.empty.height() || self.settings.column.is_some() {
            return None;
        }
        let reading: Reading = reader.read_drawing(&lines.join("\n")).ok()?;
        if lines.iter().any(|line| reader.is_position_beside_drawing(line)) {
            return None;
        }
        let (line, count): (usize, usize) = (self.lines.next_number(), self.lines.peek().len());
        self.lines.skip_lines(count);
        Some(Row { line, reading: Ok(reading), rest: String::new(), id: None, is_json: false })
    }

    /// Decides the layout, and passes over any title and header.
    fn settle(&mut self) -> Result<(), String> {
        let reader: &Reader = &self.settings.reader;
        let found = loop {
            let lines: Vec<&str> = self.lines.peek().iter().map(TextLine::as_str).collect();
            let found = header::find(&lines, &self.settings, &mut self.splitter);
            let has_rows: bool = lines.iter().any(|line| reader.is_bare_position(line));
            // A header that was asked for by name is worth waiting for.
            match (&self.settings.column, &found) {
                (Some(Column::Named(name)), Ok(None)) if !lines.is_empty() => {
                    if has_rows || !self.lines.wait_for_another() {
                        return Err(format!("no header has a column called {}", super::quoted(name)));
                    }
                }
                _ => break found,
            }
        };
        let first_number: usize = self.lines.next_number();
        let has_seen_enough: bool = first_number + self.lines.held().len() > lookahead::LINES;
        if let Some((above, layout)) =
            found.map_err(|(index, cause)| format!("line {}: {cause}", first_number + index))?
        {
            self.lines.skip_lines(above);
            self.layout = layout;
        }
        let lines: Vec<&str> = self.lines.held().iter().map(TextLine::as_str).collect();
        self.habits = watch::habits(&lines, reader, self.habits);
        if let Layout::Headed { is_one_column: true, .. } = self.layout {
            self.habits.separated_moves = true;
        }
        let first_row: Option<(Form, &str)> =
            (lines.iter().filter_map(|line| reader.split_line(line, &self.habits).ok())).find(|(form, _)| {
                matches!(form, Form::Cells(_))
                    || reader.read(form).is_ok_and(|reading| reading.board.plies() > 0)
            });
        match (&self.layout, &first_row) {
            (Layout::List, Some((Form::Cells(_), _))) => {
                self.layout = Layout::Headless { skips_empty_lines: true }
            }
            (Layout::List, Some((_, rest))) if rest.contains(DELIMITERS) => {
                self.layout = Layout::Headless { skips_empty_lines: false };
            }
            _ => {}
        }
        self.is_settled = matches!(self.layout, Layout::Columns(_)) || first_row.is_some() || has_seen_enough;
        Ok(())
    }

    /// None for a line that holds no position.
    fn row(&mut self, TextLine { number, text }: TextLine) -> Option<Row> {
        let refused = |cause: String| Row {
            line: number,
            reading: Err(cause.into()),
            rest: String::new(),
            id: None,
            is_json: false,
        };
        let mut text: String = match text {
            Ok(text) => text,
            Err(cause) => return Some(refused(cause)),
        };
        if self.layout.passes_over(&text) {
            return None;
        }
        let reader: &Reader = &self.settings.reader;
        let located: Result<(Form, &str), Refusal> = match &self.layout {
            Layout::UnknownHeader { header, advice } if *header == text => {
                return Some(refused(advice.clone()));
            }
            Layout::Columns(columns) => {
                if !split_record(&mut self.splitter, &mut self.lines, &mut text, columns) {
                    return Some(refused("a quote opens a cell and is never closed".into()));
                }
                let cells: Vec<&str> = self.splitter.cells();
                if cells.iter().all(|cell| cell.is_empty()) {
                    return None;
                }
                columns.locate(&cells, reader)
            }
            _ => reader.split_line(&text, &self.habits),
        };
        let (form, rest): (Form, &str) = match located {
            Ok(located) => located,
            Err(refusal) => return Some(refused(refusal.brief())),
        };

        if let (Form::Moves(moves), true) = (&form, reader.has_columns()) {
            let is_chosen: bool = matches!(self.layout, Layout::Columns(_)) || self.settings.column.is_some();
            if !is_chosen && let Some(cause) = self.index.see(number, moves, rest, reader) {
                return Some(refused(cause));
            }
            self.numbering.see(number, moves, reader);
        }
        if self.is_survey {
            return None;
        }
        let reading: Result<Reading, Refusal> = reader.read(&form);
        let (is_json, id): (bool, Option<String>) = match form {
            Form::Json(object) => (true, reading.is_err().then(|| json::id_of(object)).flatten()),
            _ => (false, None),
        };
        // Labels after a row of cells are anyone's, and not our scores.
        let has_labels: bool = matches!(form, Form::Cells(_)) && !matches!(self.layout, Layout::Columns(_));
        let rest: String = if self.settings.has_scores && !has_labels { rest.into() } else { String::new() };
        Some(Row { line: number, reading, rest, id, is_json })
    }
}

/// Splits the record that starts with `text`, taking more lines while a quoted cell is open. Returns
/// false, with those lines put back, if it stays open.
fn split_record(
    splitter: &mut Splitter,
    lines: &mut Lookahead,
    text: &mut String,
    columns: &Columns,
) -> bool {
    let mut taken: Vec<TextLine> = Vec::new();
    while !splitter.split(text, columns.delimiter) {
        let has_room: bool = taken.len() < MAX_CELL_LINES && text.len() <= MAX_LINE;
        let Some(line) = has_room.then(|| lines.next()).flatten().and_then(Result::ok) else {
            lines.put_back(taken);
            return false;
        };
        text.push('\n');
        text.push_str(line.as_str());
        taken.push(line);
    }
    true
}

/// Whether a line has only separators, or is a rule or a fence of Markdown's.
fn is_bare(line: &str) -> bool {
    line.starts_with("```")
        || line.chars().all(|c| is_separator(c) || c == '|' || line.contains('|') && matches!(c, '-' | ':'))
}

/// Whether a line has a field that is a number.
fn has_number(line: &str) -> bool {
    fields(line).any(|field| is_number(field.trim_matches(['-', '|']).split('.').next().unwrap_or_default()))
}

impl Iterator for Table {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        while !self.has_ended {
            if let Some(item) = self.step() {
                return Some(item);
            }
        }
        None
    }
}
