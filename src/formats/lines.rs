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

/// Passes on CR and CRLF as LF, without waiting to see what follows a CR.
struct LineEnds<R> {
    source: R,
    last: u8,
}

impl<R: Read> Read for LineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (length, mut kept): (usize, usize) = (self.source.read(buffer)?, 0);
        if self.last != b'\r' && !buffer[..length].contains(&b'\r') {
            return Ok(length);
        }
        for index in 0..length {
            let (byte, last): (u8, u8) = (buffer[index], std::mem::replace(&mut self.last, buffer[index]));
            buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from((last, byte) != (b'\r', b'\n'));
        }
        if length > 0 && kept == 0 { self.read(buffer) } else { Ok(kept) }
    }
}

pub struct Lines<R> {
    reader: BufReader<LineEnds<R>>,
    number: usize,
    /// An overlong line is reported at once, and its remainder skipped afterwards.
    skipping: bool,
    failed: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self {
            reader: BufReader::new(LineEnds { source, last: 0 }),
            number: 0,
            skipping: false,
            failed: false,
        }
    }

    /// Whether the next line can be had without waiting.
    pub fn has_line_ready(&self) -> bool {
        !self.skipping && self.reader.buffer().contains(&b'\n')
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        if self.skipping {
            self.reader.skip_until(b'\n')?;
        }
        let mut bytes: Vec<u8> = Vec::new();
        let length: usize = (&mut self.reader).take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes)?;
        bytes.pop_if(|last| *last == b'\n');
        (self.number, self.skipping) = (self.number + 1, bytes.len() > MAX_LINE);
        Ok((length > 0).then_some(Line { number: self.number, bytes: (!self.skipping).then_some(bytes) }))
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
