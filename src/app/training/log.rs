//! Every result of training, a line each. `docs/formats.md` has the format.
//!
//! Lines are only ever added, under a lock, so programs that run at once lose none, and damage costs
//! only the lines that it touches.

use crate::abi::layout::{ATTEMPT_FAILED, ATTEMPT_HELPED, ATTEMPT_SOLVED};
use crate::abi::{Bitboards, Mode, Move};
use crate::app::saves::prepare_state_folder;
use crate::formats::lines::{Line, Lines};
use crate::formats::{decoded, shown};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

const FILE: &str = "training.txt";
const HEADER: &str = "connect4 training log, version ";
const VERSION: &str = "1";
const RESULTS: [(u32, &str); 3] =
    [(ATTEMPT_SOLVED, "solved"), (ATTEMPT_HELPED, "helped"), (ATTEMPT_FAILED, "failed")];
/// Stands for no moves.
const EMPTY_BOARD: &str = "-";

pub struct Record {
    /// In seconds since 1970.
    pub time: i64,
    pub mode: Mode,
    /// The position, and the moves to it.
    pub position: Bitboards,
    pub moves: Vec<Move>,
    pub column: Move,
    pub rating: u32,
    /// One of the `ATTEMPT` constants.
    pub result: u32,
}

/// The position after these moves, if they are legal.
pub fn position_after(moves: &[Move]) -> Option<Bitboards> {
    moves.iter().try_fold(Bitboards::default(), |position, &column| position.after(column.into()))
}

fn columns(digits: &str) -> Option<Vec<Move>> {
    digits.bytes().map(|digit| matches!(digit, b'1'..=b'7').then(|| (digit - b'1').into())).collect()
}

impl Record {
    /// Whether that was without help.
    pub fn is_solved(&self) -> bool {
        self.result == ATTEMPT_SOLVED
    }

    /// The result comes last, so that a line which was cut short cannot pass for another.
    fn line(&self) -> String {
        let moves: String = self.moves.iter().map(|column| (column + 1).to_string()).collect();
        let moves: &str = if moves.is_empty() { EMPTY_BOARD } else { &moves };
        let result: &str = RESULTS.iter().find(|(code, _)| *code == self.result).map_or("", |(_, name)| name);
        format!("{} {} {moves} {} {} {result}\n", self.time, self.mode.name(), self.column + 1, self.rating)
    }

    fn parse(line: &str) -> Option<Self> {
        let [time, mode, moves, column, rating, result] =
            line.split_whitespace().collect::<Vec<&str>>().try_into().ok()?;
        let moves: Vec<Move> = if moves == EMPTY_BOARD { Vec::new() } else { columns(moves)? };
        let ([column], position): ([Move; 1], Bitboards) =
            (columns(column)?.try_into().ok()?, position_after(&moves)?);
        position.after(column.into())?;
        Some(Self {
            time: time.parse::<u32>().ok()?.into(),
            mode: Mode::named(mode)?,
            position,
            moves,
            column,
            rating: rating.parse::<u16>().ok()?.into(),
            result: RESULTS.iter().find(|(_, name)| name.eq_ignore_ascii_case(result))?.0,
        })
    }
}

#[derive(Clone)]
pub struct Log {
    /// Or why nothing can be stored.
    path: Result<PathBuf, String>,
}

impl Log {
    /// The log with its records, and a warning if any could not be read.
    pub fn open(folder: Option<&Path>) -> (Self, Vec<Record>, Option<String>) {
        let path: Result<PathBuf, String> =
            folder.map(|folder| folder.join(FILE)).ok_or("there is no home directory".into());
        match path.and_then(|path| read(&path).map(|contents| (path, contents))) {
            Ok((path, (records, warning))) => (Self { path: Ok(path) }, records, warning),
            Err(cause) => {
                let warning: String = format!("Warning: your progress will not be stored: {cause}");
                (Self { path: Err(cause) }, Vec::new(), Some(warning))
            }
        }
    }

    /// Fails with a warning.
    pub fn add(&self, record: &Record) -> Result<(), String> {
        let add = |path: PathBuf| {
            append(&path, &record.line()).map_err(|error| format!("{}: {error}", shown(&path)))
        };
        self.path
            .clone()
            .and_then(add)
            .map_err(|cause| format!("Warning: could not store the result: {cause}"))
    }
}

fn read(path: &Path) -> Result<(Vec<Record>, Option<String>), String> {
    let bytes: Vec<u8> = match fs::read(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            return Err(format!("{}: {error}", shown(path)));
        }
        bytes => bytes.unwrap_or_default(),
    };
    let (mut records, mut damaged): (Vec<Record>, Vec<usize>) = (Vec::new(), Vec::new());
    for line in Lines::new(decoded(&bytes[..])) {
        let line: Line = line.map_err(|error| format!("{}: {error}", shown(path)))?;
        let text: &str = line.text().map_or("?", str::trim);
        match (text.strip_prefix(HEADER), Record::parse(text)) {
            (Some(VERSION), _) => {}
            (Some(version), _) if version.parse::<u32>().is_ok() => {
                return Err(format!(
                    "{} is of version {version}, and this connect4 reads {VERSION}",
                    shown(path)
                ));
            }
            (_, Some(record)) => records.push(record),
            _ if text.is_empty() || text.starts_with('#') => {}
            _ => damaged.push(line.number),
        }
    }
    let warning = |first: &usize| {
        let others: String =
            if damaged.len() > 1 { format!(", and {} more", damaged.len() - 1) } else { String::new() };
        format!("Warning: {}: passing over line {first}, which is damaged{others}.", shown(path))
    };
    Ok((records, damaged.first().map(warning)))
}

fn append(path: &Path, line: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), prepare_state_folder)?;
    let mut file: File = File::options().read(true).append(true).create(true).open(path)?;
    // Not every file system has locks, and the result matters more.
    let _ = file.lock();
    let mut last: [u8; 1] = [0];
    let before: String = match file.metadata()?.len() {
        0 => format!("{HEADER}{VERSION}\n"),
        length => {
            file.read_exact_at(&mut last, length - 1)?;
            if last == *b"\n" { String::new() } else { "\n".into() }
        }
    };
    file.write_all((before + line).as_bytes())?;
    file.sync_data()
}
