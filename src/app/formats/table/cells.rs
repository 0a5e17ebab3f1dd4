//! Splits a record into its cells.

use csv::{Position, Reader, ReaderBuilder, StringRecord};
use std::io::{Cursor, SeekFrom};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    Character(u8),
    /// Any run of blanks.
    Blanks,
}

impl Delimiter {
    /// In the order in which they are tried: a later one may well be inside a cell.
    const CHARACTERS: [Self; 4] =
        [Self::Character(b'\t'), Self::Character(b';'), Self::Character(b'|'), Self::Character(b',')];
}

/// Keeps a CSV reader for each delimiter, since making one costs more than many rows.
#[derive(Default)]
pub struct Splitter {
    readers: Vec<(u8, Reader<Cursor<Vec<u8>>>)>,
    record: StringRecord,
    is_framed: bool,
}

impl Splitter {
    /// Returns false if the text ends inside a quoted cell.
    pub fn split(&mut self, text: &str, delimiter: Delimiter) -> bool {
        let Delimiter::Character(delimiter) = delimiter else {
            self.record = text.split_whitespace().map(|cell| cell.trim_matches('"')).collect();
            self.is_framed = false;
            return true;
        };
        self.is_framed = delimiter == b'|' && text.trim_start().starts_with('|');
        let known: Option<usize> = self.readers.iter().position(|(known, _)| *known == delimiter);
        let index: usize = known.unwrap_or_else(|| {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(delimiter).has_headers(false).flexible(true);
            self.readers.push((delimiter, builder.from_reader(Cursor::default())));
            self.readers.len() - 1
        });
        let reader: &mut Reader<Cursor<Vec<u8>>> = &mut self.readers[index].1;
        let input: &mut Vec<u8> = reader.get_mut().get_mut();
        input.clear();
        input.extend(text.as_bytes());
        input.extend(b"\n\n");
        (reader
            .seek_raw(SeekFrom::Start(0), Position::new())
            .and_then(|()| reader.read_record(&mut self.record)))
        .expect("the text is in memory, and valid UTF-8");
        // Only an open quote makes the reader take the first line end for content, and go on.
        reader.position().byte() as usize <= text.len() + 1 || self.record.is_empty()
    }

    /// The cells of the last record, without the blanks around them.
    pub fn cells(&self) -> Vec<&str> {
        self.record.iter().skip(self.is_framed.into()).map(str::trim).collect()
    }

    pub fn cells_of(&mut self, line: &str, delimiter: Delimiter) -> Vec<String> {
        self.split(line, delimiter);
        self.cells().into_iter().map(str::to_owned).collect()
    }

    /// The first delimiter that splits a line without cutting through a quoted cell; if there is a
    /// choice, one that splits the next line into as many cells.
    pub fn delimiter_of(&mut self, line: &str, next: Option<&str>) -> Delimiter {
        let mut fitting: Vec<(Delimiter, bool)> = Vec::new();
        for delimiter in Delimiter::CHARACTERS {
            let cells: Vec<String> = self.cells_of(line, delimiter);
            if cells.len() > 1 && cells.iter().all(|cell| cell.matches('"').count() % 2 == 0) {
                fitting.push((
                    delimiter,
                    next.is_some_and(|next| self.cells_of(next, delimiter).len() == cells.len()),
                ));
            }
        }
        fitting
            .iter()
            .find(|(_, fits_both)| *fits_both)
            .or(fitting.first())
            .map_or(Delimiter::Blanks, |&(delimiter, _)| delimiter)
    }
}
