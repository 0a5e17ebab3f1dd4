//! Finds a table's header among its first lines, and from it the layout of the rows.

use super::cells::{Delimiter, Splitter};
use super::{Column, Settings, has_number, is_bare};
use crate::core::reader::fields::is_number;
use crate::core::reader::{Form, Reader, Refusal};

/// What a column of positions may be called, best first.
const NAMES: [&str; 6] = ["moves", "position", "sequence", "fen", "board", "pos"];
const NO_KNOWN_NAME: &str = "this header has no column called moves, position or sequence";

pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

pub enum Layout {
    /// Each line starts with its position, and an empty line is the empty board.
    List,
    /// The same where the first row has several cells, less the rows of bare separators.
    Headless {
        skips_empty_lines: bool,
    },
    /// The same beneath a header of words with blanks between them, less the empty lines.
    Headed {
        header: String,
        is_one_column: bool,
    },
    /// The same beneath a header that names no column of positions, and so is refused.
    UnknownHeader {
        header: String,
        advice: String,
    },
    Columns(Columns),
}

pub struct Columns {
    pub delimiter: Delimiter,
    /// The position's cell, or the first of its cells.
    position: usize,
    is_cell_by_cell: bool,
    score: Option<usize>,
    /// The header's line, and its number of cells.
    header: Option<(String, usize)>,
}

impl Layout {
    /// Whether a line is no row: it is a comment, is blank, or repeats the header, as in files that
    /// were joined.
    pub fn passes_over(&self, line: &str) -> bool {
        let is_comment: bool = line.trim_start().starts_with('#');
        match self {
            Self::List => is_comment,
            Self::Headless { skips_empty_lines } => {
                is_comment || is_bare(line) && (*skips_empty_lines || line.contains(DELIMITERS))
            }
            Self::Headed { header, .. } => is_comment || is_bare(line) || header == line,
            Self::UnknownHeader { .. } => is_comment || is_bare(line),
            // A row may start with `#12` or `#N/A`.
            Self::Columns(Columns { header, .. }) => {
                is_comment && (line.trim_start().starts_with("# ") || !line.contains(DELIMITERS))
                    || is_bare(line)
                    || header.as_ref().is_some_and(|(header, _)| header == line)
            }
        }
    }
}

impl Columns {
    /// The position in a row, and its score if the table has one.
    pub fn locate<'a>(&self, cells: &[&'a str], reader: &Reader) -> Result<(Form<'a>, &'a str), Refusal> {
        let wanted: usize = if self.is_cell_by_cell { reader.empty.cell_count() } else { 1 };
        let filled: usize = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let Some(position) = cells.get(self.position..self.position + wanted) else {
            return Err(format!("this row ends before column {}", self.position + wanted).into());
        };
        if let Some((_, count)) = self.header {
            // A delimiter too many has shifted the cells, unless it lies beyond a whole first cell.
            let is_first_and_whole: bool = self.position == 0 && position[0].len() > 1;
            if filled > count && !is_first_and_whole || self.delimiter == Delimiter::Blanks && filled < count
            {
                let advice: &str = "put quotes round a cell that has separators in it";
                return Err(
                    format!("this row has {filled} cells, but the header has {count}: {advice}").into()
                );
            }
        }
        let form: Form = if self.is_cell_by_cell {
            Form::Cells(position.to_vec())
        } else {
            reader.form_of(without_decimal_comma(position[0], reader))?
        };
        Ok((form, self.score.and_then(|index| cells.get(index).copied()).unwrap_or_default()))
    }
}

/// `4453,0` is `4453.0` in many locales, unless 0 is a move.
fn without_decimal_comma<'a>(cell: &'a str, reader: &Reader) -> &'a str {
    cell.strip_suffix(",0")
        .filter(|whole| is_number(whole) && whole.len() > 1 && !reader.zero_based && reader.has_columns())
        .unwrap_or(cell)
}

/// A layout, and the lines before its first row; or a line's index, and why it cannot be read.
type Found = Result<Option<(usize, Layout)>, (usize, String)>;

/// None for a plain list.
pub fn find(lines: &[&str], settings: &Settings, splitter: &mut Splitter) -> Found {
    let reader: &Reader = &settings.reader;
    let is_comment =
        |line: &str| line.trim_start().starts_with('#') && !line.starts_with("#,") && !line.starts_with("#;");
    let content: Vec<(usize, &str)> =
        (lines.iter().copied().enumerate()).filter(|(_, line)| !is_bare(line) && !is_comment(line)).collect();
    let mut found: Found = Ok(None);
    for (place, &(index, line)) in content.iter().enumerate() {
        if line.trim_start().starts_with('{') || reader.is_bare_position(line) && settings.column.is_none() {
            break;
        }
        let next: Option<&str> = content.get(place + 1).map(|&(_, line)| line);
        let candidate = Candidate::new(line, next, splitter);
        // A title can look like a header, so the last one above the rows counts.
        match candidate.layout(settings) {
            Ok(Some(layout @ Layout::UnknownHeader { .. })) if matches!(found, Ok(None)) => {
                found = Ok(Some((index, layout)))
            }
            Ok(Some(Layout::UnknownHeader { .. })) => {}
            Ok(Some(layout)) => found = Ok(Some((index + 1, layout))),
            Err(cause) => found = Err((index, cause)),
            Ok(None) if !matches!(found, Ok(None)) && has_number(line) => break,
            Ok(None) => {
                if let (Some(Column::At(position)), Ok(None)) = (&settings.column, &found)
                    && candidate.has_position_at(*position, &candidate.cells, reader)
                {
                    return Ok(Some((0, candidate.columns(*position, false, reader))));
                }
            }
        }
    }
    match (&settings.column, &found, content.first()) {
        (&Some(Column::At(position)), Ok(None), Some((_, line))) => {
            Ok(Some((0, Candidate::new(line, None, splitter).columns(position, false, reader))))
        }
        _ => found,
    }
}

/// A line that may be the header, split as one, and the line after it split likewise.
struct Candidate<'a> {
    line: &'a str,
    delimiter: Delimiter,
    cells: Vec<String>,
    next: Option<Vec<String>>,
}

impl<'a> Candidate<'a> {
    fn new(line: &'a str, next: Option<&str>, splitter: &mut Splitter) -> Self {
        let delimiter: Delimiter = splitter.delimiter_of(line, next);
        let next: Option<Vec<String>> = next.map(|next| splitter.cells_of(next, delimiter));
        Self { line, delimiter, cells: splitter.cells_of(line, delimiter), next }
    }

    /// None if the line is no header.
    fn layout(&self, settings: &Settings) -> Result<Option<Layout>, String> {
        let reader: &Reader = &settings.reader;
        let is_numbered: bool = self.is_numbered(reader);
        if !is_numbered && !self.is_words(reader) {
            return Ok(None);
        }
        let position: Option<usize> = match &settings.column {
            Some(Column::At(position)) => {
                let has_name: bool = self
                    .cells
                    .get(*position)
                    .is_some_and(|name| reader.read_text(name).is_err() || name.is_empty());
                Some(*position).filter(|_| is_numbered || has_name)
            }
            Some(Column::Named(name)) if self.line.trim().eq_ignore_ascii_case(name) => {
                return Ok(Some(Layout::Headed { header: self.line.into(), is_one_column: true }));
            }
            Some(Column::Named(name)) => self.column_called(name),
            None => (NAMES.iter().find_map(|name| self.column_called(name)))
                .or_else(|| self.first_of_cell_names(reader))
                .or(is_numbered.then_some(1)),
        };
        match position {
            Some(0) if self.delimiter == Delimiter::Blanks && self.first_of_cell_names(reader).is_none() => {
                Ok(Some(Layout::Headed { header: self.line.into(), is_one_column: self.cells.len() == 1 }))
            }
            Some(position)
                if self.delimiter == Delimiter::Blanks && !self.fits_next_row(position, reader) =>
            {
                Ok(None)
            }
            Some(position) => Ok(Some(self.columns(position, true, reader))),
            None if settings.column.is_none() => self.without_known_name(reader),
            None => Ok(None),
        }
    }

    fn columns(&self, position: usize, is_header: bool, reader: &Reader) -> Layout {
        let first_row: &[String] =
            if is_header { self.next.as_deref().unwrap_or_default() } else { &self.cells };
        let is_cell_by_cell: bool = is_header && self.first_of_cell_names(reader) == Some(position)
            || has_cells_at(position, first_row, reader)
                && !NAMES.iter().any(|name| self.column_called(name) == Some(position));
        let after_position: Option<usize> = (!is_header && !is_cell_by_cell).then_some(position + 1);
        Layout::Columns(Columns {
            delimiter: self.delimiter,
            position,
            is_cell_by_cell,
            score: self.column_called("score").or(after_position),
            header: is_header.then(|| (self.line.into(), self.cells.len())),
        })
    }

    fn column_called(&self, name: &str) -> Option<usize> {
        let is_same =
            |cell: &String| cell.trim_matches(['"', '\'']).trim().to_lowercase() == name.to_lowercase();
        self.cells.iter().position(is_same)
    }

    /// Whether the line has names, and starts with neither a number nor a position.
    fn is_words(&self, reader: &Reader) -> bool {
        let cells: Vec<&str> = self.cells.iter().map(String::as_str).collect();
        let starts_with_position: bool = !cells[0].is_empty()
            && cells[0] != "a1"
            && reader.read_text(cells[0]).is_ok_and(|_| cells[0].len() > 2);
        self.line.contains(char::is_alphabetic)
            && !cells[0].starts_with(|c: char| c.is_ascii_digit())
            && !starts_with_position
            && !reader.starts_with_cells(&cells)
    }

    /// Whether it is the header that pandas gives to columns without names: `,0,1`, above an index,
    /// or `0,1,...,41`.
    fn is_numbered(&self, reader: &Reader) -> bool {
        let has_index: bool = self.cells[0].is_empty();
        let names: &[String] = &self.cells[has_index.into()..];
        let numbered: usize =
            names.iter().zip(0..).take_while(|(name, number)| name.parse() == Ok(*number)).count();
        let is_above_index: bool =
            self.next.as_ref().is_some_and(|row| row.len() == self.cells.len() && is_number(&row[0]));
        numbered >= reader.empty.cell_count()
            || has_index && numbered > 0 && numbered == names.len() && is_above_index
    }

    /// Where a name for each cell begins, such as `c0` to `c41`, or `a1` to `g6`.
    fn first_of_cell_names(&self, reader: &Reader) -> Option<usize> {
        let is_cell_name =
            |name: &String| name.contains(|c: char| c.is_ascii_digit()) && !name.starts_with("Unnamed");
        self.cells.windows(reader.empty.cell_count()).position(|names| names.iter().all(is_cell_name))
    }

    fn has_position_at(&self, position: usize, row: &[String], reader: &Reader) -> bool {
        has_cells_at(position, row, reader) || stones_in(row, position, reader).is_some()
    }

    /// Words with blanks between them are a title, such as `Opening moves`, unless a row fits them.
    fn fits_next_row(&self, position: usize, reader: &Reader) -> bool {
        self.next.as_ref().is_none_or(|row| {
            self.has_position_at(position, row, reader)
                && stones_in(row, 0, reader) <= stones_in(row, position, reader)
        })
    }

    /// The first column is read, with a complaint, unless the positions seem to be in another.
    fn without_known_name(&self, reader: &Reader) -> Result<Option<Layout>, String> {
        let has_index: bool = self.cells[0].is_empty();
        let row: &[String] = self.next.as_deref().unwrap_or_default();
        let is_above_row: bool = row.len() == self.cells.len() && row.iter().any(|cell| has_number(cell));
        let has_only_names: bool = !self.cells.iter().any(|cell| cell.parse::<f64>().is_ok());
        if self.delimiter == Delimiter::Blanks
            || !has_only_names
            || !(is_above_row || has_index && self.cells.len() > 2)
        {
            return Ok(None);
        }
        let advice: String = format!("{NO_KNOWN_NAME}: choose one with --column NAME or --column NUMBER");
        let in_first: Option<usize> = stones_in(row, 0, reader).filter(|_| !has_index);
        // One or two digits may well be a score.
        match (1..row.len()).any(|index| stones_in(row, index, reader) > in_first.max(Some(2)))
            || in_first.is_none()
        {
            true => Err(advice),
            false => Ok(Some(Layout::UnknownHeader { header: self.line.into(), advice })),
        }
    }
}

fn has_cells_at(position: usize, row: &[String], reader: &Reader) -> bool {
    reader.starts_with_cells(&row.iter().skip(position).map(String::as_str).collect::<Vec<&str>>())
}

/// The stones of the position in a row's cell, if it holds one.
fn stones_in(row: &[String], index: usize, reader: &Reader) -> Option<usize> {
    Some(reader.read(&reader.form_of(row.get(index)?).ok()?).ok()?.board.plies())
}
