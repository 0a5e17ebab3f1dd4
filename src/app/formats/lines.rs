//! Reads lines in constant memory, whether they end in LF, CRLF or CR.

use super::BYTE_ORDER_MARK;
use crate::abi::layout::MAX_LINE;
use std::io::{self, BufRead, BufReader, Read};

const TOO_LONG: &str = "the line is too long: over 64 KiB";

pub struct Line {
    pub number: usize,
    /// None if it is too long.
    bytes: Option<Vec<u8>>,
}

impl Line {
    pub fn bytes(&self) -> Result<&[u8], String> {
        let bytes: &[u8] = self.bytes.as_deref().ok_or(TOO_LONG)?;
        Ok(bytes.strip_prefix(BYTE_ORDER_MARK.encode_utf8(&mut [0; 3]).as_bytes()).unwrap_or(bytes))
    }

    /// With a stand-in for each byte that is not UTF-8, for lines of which only a part matters.
    pub fn into_lossy_text(self) -> Result<String, String> {
        let bytes: Vec<u8> = self.bytes.ok_or(TOO_LONG)?;
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        Ok(text.strip_prefix(BYTE_ORDER_MARK).map(str::to_owned).unwrap_or(text))
    }

    pub fn text(&self) -> Result<&str, String> {
        str::from_utf8(self.bytes()?).map_err(|_| "the line is not valid UTF-8".into())
    }
}

pub struct Lines<R> {
    reader: BufReader<R>,
    number: usize,
    after_carriage_return: bool,
    /// An overlong line is reported at once, and its remainder skipped afterwards.
    skipping: bool,
    failed: bool,
}

fn ends_line(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader: BufReader::new(reader),
            number: 0,
            after_carriage_return: false,
            skipping: false,
            failed: false,
        }
    }

    /// Whether the next line can be had without waiting.
    pub fn has_line_ready(&self) -> bool {
        let buffer: &[u8] = self.reader.buffer();
        !self.skipping
            && buffer
                .strip_prefix(b"\n")
                .filter(|_| self.after_carriage_return)
                .unwrap_or(buffer)
                .iter()
                .any(ends_line)
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        let mut bytes: Vec<u8> = Vec::new();
        loop {
            let buffer: &[u8] = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            if buffer.is_empty() {
                return Ok((!bytes.is_empty()).then(|| self.numbered(Some(bytes))));
            }
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end: Option<usize> = buffer.iter().position(ends_line);
            let length: usize = end.unwrap_or(buffer.len());
            let was_skipping: bool = self.skipping;
            if !was_skipping {
                bytes.extend(&buffer[..length]);
            }
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.reader.consume(length + usize::from(end.is_some()));
            self.skipping = end.is_none() && (was_skipping || bytes.len() > MAX_LINE);
            if bytes.len() > MAX_LINE {
                return Ok(Some(self.numbered(None)));
            }
            if end.is_some() && !was_skipping {
                return Ok(Some(self.numbered(Some(bytes))));
            }
        }
    }

    fn numbered(&mut self, bytes: Option<Vec<u8>>) -> Line {
        self.number += 1;
        Line { number: self.number, bytes }
    }
}

/// Ends after the first error.
impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<io::Result<Line>> {
        if self.failed {
            return None;
        }
        let line: io::Result<Option<Line>> = self.read();
        self.failed = line.is_err();
        line.transpose()
    }
}
