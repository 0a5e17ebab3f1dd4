//! The files that the program reads and writes. The positions in them are read by the core.

pub mod answers;
pub mod book;
pub mod game_file;
pub mod lines;
pub mod position_file;
pub mod saved_game;
pub mod table;

pub use crate::core::text::{printable, quoted};

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::path::Path;

/// The most that a saved game, a drawn board or a list of moves may take.
pub const MAX_FILE_BYTES: usize = 64 * 1024;
const BYTE_ORDER_MARK: char = '\u{feff}';

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Written JSON, with escapes for whatever could steer a terminal. Its value stays the same.
pub fn json_text(json: impl ToString) -> String {
    let (json, mut text): (String, String) = (json.to_string(), String::new());
    if json.is_ascii() && !json.contains('\x7f') {
        return json;
    }
    for character in json.chars() {
        match matches!(character, '\n' | ' '..='~') || character.escape_debug().len() == 1 {
            true => text.push(character),
            false => {
                text.extend(character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")))
            }
        }
    }
    text
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<File> {
    if path == Path::new("-") {
        io::stdin().as_fd().try_clone_to_owned().map(File::from)
    } else {
        File::open(path)
    }
}

/// Bytes as UTF-8. A byte-order mark says if they are UTF-16; invalid ones are passed on as they are.
pub fn decoded<R: Read>(source: R) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// The same lines, ended by LF, with comments and Markdown's fences made blank.
fn without_comments(text: &str) -> String {
    let is_content = |line: &&str| !line.trim_start().starts_with('#') && !line.starts_with("```");
    let lines = text.lines().flat_map(|line| line.split('\r'));
    lines.flat_map(|line| [Some(line).filter(is_content).unwrap_or_default(), "\n"]).collect()
}

/// Reads a whole file, but no more of an oversized one than it takes to tell.
pub fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    read_file_by_header(path, 0, |_| limit)
}

/// The same, where the first bytes of the file say how large it may be.
pub fn read_file_by_header(
    path: &Path,
    header_bytes: usize,
    limit_of: impl FnOnce(&[u8]) -> usize,
) -> Result<Vec<u8>, String> {
    let failed = |error: io::Error| format!("{}: {error}", shown(path));
    let (file, mut bytes): (File, Vec<u8>) = (open(path).map_err(failed)?, Vec::with_capacity(1024));
    (&file).take(header_bytes as u64).read_to_end(&mut bytes).map_err(failed)?;
    let limit: usize = limit_of(&bytes);
    file.take((limit + 1 - bytes.len()) as u64).read_to_end(&mut bytes).map_err(failed)?;
    match bytes.len() <= limit {
        true => Ok(bytes),
        false => Err(format!("{}: the file is over {} KiB", shown(path), limit / 1024)),
    }
}

/// The lines of a small file with their numbers, whatever ends them, less byte-order marks.
pub fn numbered_lines(bytes: &[u8]) -> Result<Vec<(usize, String)>, String> {
    let decode = |line: io::Result<lines::Line>| {
        let line: lines::Line = line.map_err(|error| error.to_string())?;
        Ok((line.number, line.text().map_err(|cause| format!("line {}: {cause}", line.number))?.to_owned()))
    };
    lines::Lines::new(decoded(bytes)).map(decode).collect()
}
