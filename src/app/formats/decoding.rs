//! Bytes into UTF-8. A byte-order mark says if they are UTF-16.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Cursor, Read};

/// The decoder does not start until it has seen this many bytes, and hands them over alone.
const PEEKED_BYTES: usize = 3;
const CHUNK_BYTES: usize = 8192;

/// Bytes that are not valid UTF-8 are passed on as they are.
pub fn decoded<R: Read>(source: R) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// The same for a pipe: it never waits beyond the end of a line, such as a first line `4`, and
/// what arrived together is passed on together.
pub fn decoded_promptly(mut source: impl Read + Send + 'static) -> io::Result<Box<dyn Read + Send>> {
    let mut arrived: Vec<u8> = Vec::new();
    while arrived.len() < PEEKED_BYTES {
        if read_once(&mut source, &mut arrived)? == 0 {
            return Ok(Box::new(Cursor::new(arrived)));
        }
        if matches!(arrived[..], [b'\n' | b'\r'] | [_, b'\n' | b'\r'] | [b'\n' | b'\r', _]) {
            return Ok(Box::new(Cursor::new(arrived).chain(source)));
        }
    }
    let (peeked, has_more): (Vec<u8>, bool) =
        (arrived[..PEEKED_BYTES].to_vec(), arrived.len() > PEEKED_BYTES);
    let mut decoder = decoded(Cursor::new(arrived).chain(source));
    let mut start: Vec<u8> = Vec::new();
    read_once(&mut decoder, &mut start)?;
    if start == peeked && has_more {
        read_once(&mut decoder, &mut start)?;
    }
    Ok(Box::new(Cursor::new(start).chain(decoder)))
}

fn read_once(source: &mut impl Read, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let mut chunk: [u8; CHUNK_BYTES] = [0; CHUNK_BYTES];
    loop {
        match source.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            length => return length.inspect(|&length| bytes.extend(&chunk[..length])),
        }
    }
}
