//! The positions in a file or a pipe, one to a row, in constant memory. `docs/input.md` has the rules.
//!
//! A file is read once for its survey, and then for its positions. A pipe is read once and never
//! ahead, so its survey has only the rows so far.

use super::lines::Line;
use super::table::{CellBuffer, ColumnChoice, LineFeed, TableLayout, read_record};
use super::{MAX_FILE_BYTES, decoded, open, quoted, without_comments};
use crate::core::reader::drawing::{is_drawn_row, labels_columns, opens_list};
use crate::core::reader::fields::{is_number, is_separator, words};
use crate::core::reader::json::JsonObject;
use crate::core::reader::survey::Survey;
use crate::core::reader::{Located, Reader, Reading, Refusal, Written, record};
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;

/// A header comes within this many rows.
const TITLE_ROWS: usize = 64;

const TOO_LONG: &str = "a position over several lines may take 64 KiB";

type Bytes = Box<dyn Read + Send>;

#[derive(Clone)]
pub struct FileSettings {
    pub reader: Reader,
    pub column: Option<ColumnChoice>,
    /// Whether the rows' labels are wanted.
    pub has_scores: bool,
    /// Whether a pipe's line is refused at once, although it may be of a title or a drawing.
    pub answers_each_line: bool,
}

pub struct PositionRow {
    pub line: usize,
    /// Boxed, as a board is large and a row is moved often.
    pub reading: Result<Box<Reading>, Refusal>,
    /// What follows the position; in a table with a header, the cell under `score`.
    pub rest: String,
    /// The `id` of a line of JSON that was refused.
    pub id: Option<String>,
    pub is_json: bool,
}

impl PositionRow {
    fn new(line: usize, reading: Result<Reading, Refusal>) -> Self {
        Self { line, reading: reading.map(Box::new), rest: String::new(), id: None, is_json: false }
    }
}

/// Each item is a row, or what is wrong with the input as a whole.
pub struct PositionFile {
    records: csv::Reader<LineFeed>,
    settings: FileSettings,
    state: FileState,
}

#[derive(Default)]
struct FileState {
    survey: Survey,
    table: Option<TableLayout>,
    buffer: CellBuffer,
    is_pipe: bool,
    /// No header can follow a position. Until then the rows are held, as they may be a title.
    is_settled: bool,
    held: VecDeque<Result<PositionRow, String>>,
    /// The start of a pipe.
    opening: String,
    rows: usize,
    has_answered: bool,
    has_ended: bool,
}

impl PositionFile {
    /// A file, or standard input for `-`.
    pub fn open(path: &Path, settings: &FileSettings) -> io::Result<Self> {
        let mut file = open(path)?;
        if !file.metadata()?.is_file() {
            return Self::on_pipe(file, settings);
        }
        let start = SeekFrom::Start(file.stream_position()?);
        Self::surveyed(settings, &|| (&file).seek(start).and(Ok(Box::new(decoded(file.try_clone()?)))))
    }

    pub fn in_memory(bytes: &[u8], settings: &FileSettings) -> io::Result<Self> {
        Self::surveyed(settings, &|| Ok(Box::new(decoded(Cursor::new(bytes.to_vec())))))
    }

    /// The decoder waits for three bytes, which a first line `4` does not have. Only UTF-16 needs it.
    pub fn on_pipe(source: impl Read + Send + 'static, settings: &FileSettings) -> io::Result<Self> {
        let mut source = BufReader::new(source);
        let is_utf16: bool = matches!(source.fill_buf()?, [0xfe | 0xff, ..]);
        let source: Bytes = if is_utf16 { Box::new(decoded(source)) } else { Box::new(source) };
        Ok(Self::new(source, settings, FileState { is_pipe: true, ..FileState::default() }))
    }

    fn new(source: Bytes, settings: &FileSettings, state: FileState) -> Self {
        Self { records: LineFeed::records(source, b','), settings: settings.clone(), state }
    }

    /// `reopen` gives the file from its start.
    fn surveyed(settings: &FileSettings, reopen: &dyn Fn() -> io::Result<Bytes>) -> io::Result<Self> {
        let mut start: Vec<u8> = Vec::new();
        reopen()?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut start)?;
        if let (None, Some(reading)) = (&settings.column, document(&start, &settings.reader)) {
            let held = VecDeque::from([Ok(PositionRow::new(1, reading))]);
            return Ok(Self::new(
                Box::new(io::empty()),
                settings,
                FileState { held, ..FileState::default() },
            ));
        }
        let pass =
            |survey| reopen().map(|it| Self::new(it, settings, FileState { survey, ..FileState::default() }));
        let note_all = |mut file: Self| match file.find_map(Result::err) {
            Some(cause) => Err(io::Error::other(cause)),
            None => Ok(file.state.survey),
        };
        let mut survey: Survey = note_all(pass(Survey::default())?)?;
        if survey.restart() {
            survey = note_all(pass(survey)?)?;
        }
        survey.objection(&settings.reader).map_or(Ok(()), |cause| Err(io::Error::other(cause)))?;
        survey.is_complete = true;
        pass(survey)
    }

    /// Whether the next step can be taken without waiting.
    pub fn has_line_ready(&self) -> bool {
        !self.state.is_pipe || self.records.get_ref().lines.has_line_ready() || self.state.has_item()
    }

    pub fn has_ended(&self) -> bool {
        self.state.has_ended && self.state.held.is_empty()
    }

    /// Takes at most one line, which may give nothing. So a caller can pass on what it has before waiting.
    pub fn step(&mut self) -> Option<Result<PositionRow, String>> {
        if self.state.has_item() || self.state.has_ended {
            return self.state.held.pop_front();
        }
        let taken: Result<Option<PositionRow>, String> = match self.records.get_mut().lines.next() {
            Some(line) => line.map_err(|error| error.to_string()).and_then(|line| self.take(line)),
            None => self.finish().map_or(Ok(None), Err),
        };
        let (state, item): (&mut FileState, _) = (&mut self.state, taken.transpose()?);
        let is_words =
            matches!(item, Ok(PositionRow { reading: Err(Refusal::Other(_) | Refusal::Ambiguous(_)), .. }));
        let is_due: bool = state.is_pipe && (self.settings.answers_each_line || !is_words);
        state.rows += 1;
        state.has_ended |= item.is_err();
        state.has_answered |= matches!(item, Ok(PositionRow { reading: Ok(_), .. }));
        state.is_settled |= state.rows >= TITLE_ROWS || state.has_answered && state.table.is_some();
        if state.held.is_empty() && (state.is_settled || is_due) {
            return Some(item);
        }
        state.is_settled |= is_due;
        state.held.push_back(item);
        None
    }

    /// What is wrong with a pipe, now that all of it has been seen.
    fn finish(&mut self) -> Option<String> {
        let FileState { survey, is_pipe, has_answered, has_ended, opening, .. } = &mut self.state;
        *has_ended = true;
        let is_drawing = || self.settings.reader.read_drawing(opening).is_ok();
        if *has_answered && is_drawing() && document(opening.as_bytes(), &self.settings.reader).is_some() {
            return Some(
                "these lines are also a drawing: give it as a file; the earlier answers are suspect".into(),
            );
        }
        let hasty: &str = "later lines put another light on those like `4 4`: write the moves together";
        let cause = survey.objection(&self.settings.reader).or(survey.was_hasty().then(|| hasty.into()));
        // A cause that names one line has been given for that line.
        let cause: String =
            cause.filter(|cause| *is_pipe && (*has_answered || !cause.starts_with("line 1:")))?;
        Some(cause + if *has_answered { "; the earlier answers are suspect" } else { "" })
    }

    fn take(&mut self, line: Line) -> Result<Option<PositionRow>, String> {
        let (number, is_table) = (line.number, self.state.table.is_some() || self.settings.column.is_some());
        let in_line = |cause: String| format!("line {number}: {cause}");
        let text: String = match line.into_lossy_text() {
            Ok(text) => text,
            Err(cause) => return Ok(Some(PositionRow::new(number, Err(cause.into())))),
        };
        if self.state.is_pipe && self.state.opening.len() <= MAX_FILE_BYTES {
            self.state.opening.extend([&text, "\n"]);
        }
        if is_passed_over(&text, is_table) {
            return Ok(None);
        }
        if !self.state.is_settled && !text.trim().is_empty() && self.take_opening(&text).map_err(in_line)? {
            return Ok(None);
        }
        let (FileSettings { reader, column, .. }, state) = (&self.settings, &mut self.state);
        let survey: &mut Survey = &mut state.survey;
        let parts: Option<Located> = match (&state.table, column) {
            (Some(table), _) => {
                let cells: &[String] =
                    read_record(&mut self.records, &mut state.buffer, &text, table.delimiter)
                        .map_err(in_line)?;
                let row =
                    (!table.passes_over(cells).map_err(in_line)?).then(|| table.locate(&text, cells, reader));
                row.inspect(|row| _ = survey.note_row(reader, number, row))
            }
            (None, Some(ColumnChoice::Named(name))) => {
                let refusal = Refusal::Ambiguous(format!("no header has a column called {}", quoted(name)));
                Some(Err(refusal)).inspect(|it| _ = survey.note_row(reader, number, it))
            }
            (None, _) => survey.note_line(reader, number, &text),
        };
        // A survey needs no readings.
        let (position, labels) = match parts
            .filter(|_| state.is_pipe || survey.is_complete || !state.is_settled)
        {
            Some(Ok(parts)) => parts,
            other => {
                return Ok(other.and_then(Result::err).map(|refusal| PositionRow::new(number, Err(refusal))));
            }
        };
        let mut row =
            PositionRow::new(number, survey.read(reader, &position, is_table || !labels.is_empty()));
        if let Written::Json(text) = position {
            let id = || JsonObject::parse(text).ok()?.get("id").map(String::from);
            (row.is_json, row.id) = (true, row.reading.is_err().then(id).flatten());
        }
        row.rest += if self.settings.has_scores { labels } else { "" };
        Ok(Some(row))
    }

    /// Takes a line that is a header, or that starts a pipe's drawing, and returns whether it is one.
    fn take_opening(&mut self, line: &str) -> Result<bool, String> {
        let (FileSettings { reader, column, answers_each_line, .. }, state) =
            (&self.settings, &mut self.state);
        // Column labels are also a game. No program indents one, so then they are the top of a drawing.
        let may_be_labels: bool = labels_columns(line, reader.empty.width());
        if state.table.is_none()
            && !(may_be_labels && line.starts_with(' '))
            && !matches!(column, Some(ColumnChoice::At(_)))
            && is_bare_position(line, reader)
        {
            state.is_settled = !may_be_labels;
            return Ok(false);
        }
        let is_at_top = || {
            let first: Option<&str> = state.opening.lines().find(|line| !line.trim().is_empty());
            first.is_some_and(|first| first == line || labels_columns(first, reader.empty.width()))
        };
        let may_wait: bool = state.is_pipe && !answers_each_line && column.is_none();
        if may_wait
            && if state.has_answered { is_at_top() } else { state.rows == state.held.len() }
            && state.table.as_ref().is_none_or(TableLayout::is_one_word)
            && opens_document(line, reader)
        {
            if state.has_answered {
                return Err(
                    "the earlier answers are suspect, as they may be for the top of this: give it as a file"
                        .into(),
                );
            }
            let rest = self.records.get_mut().lines.by_ref().flatten().flat_map(Line::into_lossy_text);
            let bytes = state.opening.bytes().chain(rest.flat_map(|line| (line + "\n").into_bytes()));
            let bytes: Vec<u8> = bytes.take(MAX_FILE_BYTES + 1).collect();
            if bytes.len() > MAX_FILE_BYTES {
                return Err(TOO_LONG.into());
            }
            *self = Self::in_memory(&bytes, &self.settings).map_err(|error| error.to_string())?;
            return Ok(true);
        }
        let table: Option<TableLayout> = TableLayout::of(line, column.as_ref(), reader)?;
        let Some(table) = table.filter(|new| state.table.as_ref().is_none_or(|old| new.replaces(old))) else {
            return Ok(false);
        };
        let mut records: csv::Reader<LineFeed> = LineFeed::records(Box::new(io::empty()), table.delimiter);
        std::mem::swap(&mut records.get_mut().lines, &mut self.records.get_mut().lines);
        let is_header: bool = table.has_header();
        (self.records, state.table) = (records, Some(table));
        if is_header {
            let was_answered: bool = std::mem::take(&mut state.has_answered) && state.is_pipe;
            state.held = was_answered
                .then(|| Err("the title was answered as a position".into()))
                .into_iter()
                .collect();
            state.rows = 0;
            state.survey =
                Some(std::mem::take(&mut state.survey)).filter(|it| it.is_complete).unwrap_or_default();
        }
        Ok(is_header)
    }
}

impl FileState {
    fn has_item(&self) -> bool {
        self.is_settled && !self.held.is_empty()
    }
}

impl Iterator for PositionFile {
    type Item = Result<PositionRow, String>;

    fn next(&mut self) -> Option<Self::Item> {
        std::iter::from_fn(|| (!self.has_ended()).then(|| self.step())).flatten().next()
    }
}

/// Whether a line is a comment, has only separators, or is a rule or a fence of Markdown's. A table's
/// line may start with `#12,`, and its empty line is no position.
fn is_passed_over(line: &str, is_in_table: bool) -> bool {
    match line.trim_start().as_bytes() {
        [] => is_in_table,
        [b'0'..=b'9', ..] | [b'#', b',' | b';', ..] => false,
        [b'#', b' ', ..] | [b'`', b'`', b'`', ..] => true,
        [b'#', ..] => !is_in_table || !line.contains([',', ';', '\t']),
        _ => {
            line.chars().all(|c| is_separator(c) || c == '|' || line.contains('|') && matches!(c, '-' | ':'))
        }
    }
}

/// Whether a line is a position with stones, and has at most numbers after it. A title such as
/// `4 in a row` is not.
fn is_bare_position(line: &str, reader: &Reader) -> bool {
    let Some(Ok((position, labels))) = Survey::default().note_line(reader, 1, line) else { return false };
    let has_stones = |reading: Reading| reading.board.plies() > 0;
    matches!(position, Written::Json(_) | Written::Cells(_)) && line.trim() != "{"
        || words(labels).all(|word| word.parse::<f64>().is_ok())
            && reader.read(&position).is_ok_and(has_stones)
}

/// Whether a line is the first of a position that takes several.
fn opens_document(line: &str, reader: &Reader) -> bool {
    let is_drawn = || is_drawn_row(line, reader.empty.width()) && (!is_number(line) || line.contains('0'));
    line.trim() == "{" || opens_list(line) || record::tag(line).is_some() || is_drawn()
}

/// The position in a file that is one drawing, game or JSON object, over several lines.
fn document(bytes: &[u8], reader: &Reader) -> Option<Result<Reading, Refusal>> {
    // Of a longer file, it only matters how it starts.
    let start: &[u8] = if bytes.len() > MAX_FILE_BYTES { &bytes[..4096] } else { bytes };
    let (text, width) = (String::from_utf8_lossy(start), reader.empty.width());
    let content: String = without_comments(&text);
    let first: &str = content.trim().lines().next()?;
    if first.trim() == "{" || opens_list(first) || record::games(&content).is_some() {
        return Some(if bytes.len() > MAX_FILE_BYTES {
            Err(Refusal::Other(TOO_LONG.into()))
        } else {
            reader.read_text(&content)
        });
    }
    let is_position = |line: &&str| record::without_label(line) == *line && is_bare_position(line, reader);
    if bytes.len() > MAX_FILE_BYTES
        || content.lines().any(|line| is_position(&line) && !is_drawn_row(line, width))
    {
        return None;
    }
    let rows: Vec<&str> = content.lines().filter(|line| is_drawn_row(line, width)).collect();
    let is_header = |line: &str| {
        TableLayout::of(line, None, reader).is_ok_and(|it| it.is_some_and(|it| !it.is_one_word()))
    };
    let drawn: usize = rows.iter().filter(|row| !is_position(row)).count();
    match reader.read_drawing(&text) {
        // Rows with labels are also moves with scores, but real scores draw no stones among zeros.
        Ok(reading) => (drawn > 0 || reading.board.plies() > 0 && rows.iter().any(|row| row.contains('0')))
            .then_some(Ok(reading)),
        Err(no_board) => {
            (drawn > reader.empty.height() / 2 && 2 * drawn > rows.len() && !content.lines().any(is_header))
                .then(|| Err(no_board.cause.into()))
        }
    }
}
