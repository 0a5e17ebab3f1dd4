//! A checkpoint on disk: a file that names its position, and any number of files of records.

use super::record::{UnitRecord, parse_position, position_word};
use crate::abi::Grid;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

const POSITION_FILE: &str = "position.txt";
const RECORDS_FILE: &str = "records.txt";
const HEADER: &str = "connect4 checkpoint, version ";
const VERSION: &str = "1";
/// No record is longer, so a file that is something else takes no more memory than this.
const LONGEST_LINE: u64 = 512;

pub struct Folder {
    path: PathBuf,
    pub position: Grid,
    /// How much of each file has been read.
    read: HashMap<PathBuf, u64>,
    /// The lines that were no record of this board.
    pub damaged: usize,
}

fn trimmed(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim()
}

impl Folder {
    /// Makes it if it is new or empty, and refuses it if it is for anything else.
    pub fn open_for(path: &Path, position: &Grid) -> io::Result<Self> {
        let word: String =
            position_word(position).ok_or(io::Error::other("no moves are known that lead there"))?;
        fs::create_dir_all(path)?;
        let (header, draft): (PathBuf, PathBuf) =
            (path.join(POSITION_FILE), path.join(format!(".{POSITION_FILE}")));
        if !header.exists() {
            if fs::read_dir(path)?.flatten().any(|entry| entry.path() != draft) {
                return Err(io::Error::other(format!(
                    "it has other files and no {POSITION_FILE}: name a new folder"
                )));
            }
            let mut file = File::create(&draft)?;
            write!(file, "{HEADER}{VERSION}\n{word}\n").and_then(|()| file.sync_all())?;
            fs::rename(draft, header)?;
        }
        let folder: Self = Self::open(path)?;
        if folder.position != *position {
            let theirs: String = position_word(&folder.position).unwrap_or_default();
            return Err(io::Error::other(format!("it is for {theirs}, not {word}: name another folder")));
        }
        Ok(folder)
    }

    /// One that exists.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut text = String::new();
        let read = File::open(path.join(POSITION_FILE))
            .and_then(|file| file.take(LONGEST_LINE).read_to_string(&mut text));
        read.map_err(|error| io::Error::other(format!("{POSITION_FILE}: {error}")))?;
        let mut lines = text.lines().map(trimmed).filter(|line| !line.is_empty());
        match (lines.next().and_then(|line| line.strip_prefix(HEADER)), lines.next().and_then(parse_position))
        {
            (Some(VERSION), Some(position)) if !position.is_won() => {
                Ok(Self { path: path.into(), position, read: HashMap::new(), damaged: 0 })
            }
            (Some(version), _) if version != VERSION => Err(io::Error::other(format!(
                "it is of version {version}, and this connect4 reads {VERSION}"
            ))),
            _ => Err(io::Error::other(format!("{POSITION_FILE} is damaged"))),
        }
    }

    /// The records that have come since the last call, from this process or any other.
    pub fn new_records(&mut self) -> io::Result<Vec<UnitRecord>> {
        let mut files: Vec<PathBuf> = fs::read_dir(&self.path)?.flatten().map(|entry| entry.path()).collect();
        files.retain(|file| file.is_file() && !file.ends_with(POSITION_FILE));
        files.sort();
        let mut records: Vec<UnitRecord> = Vec::new();
        for file in files {
            self.read_on(file, &mut records)?;
        }
        Ok(records)
    }

    fn read_on(&mut self, path: PathBuf, records: &mut Vec<UnitRecord>) -> io::Result<()> {
        let mut file = BufReader::new(File::open(&path)?);
        let offset: &mut u64 = self.read.entry(path).or_default();
        file.seek(SeekFrom::Start(*offset))?;
        loop {
            let mut line: Vec<u8> = Vec::new();
            let length: u64 = file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64;
            let text = String::from_utf8_lossy(&line);
            match UnitRecord::parse(trimmed(&text)) {
                Some(record) if record.unit.position().shape() == self.position.shape() => {
                    records.push(record)
                }
                // The rest of it may be on its way.
                _ if length < LONGEST_LINE && !line.ends_with(b"\n") => return Ok(()),
                _ => self.damaged += usize::from(!trimmed(&text).is_empty()),
            }
            *offset += length;
        }
    }

    /// Adds whole lines, in one write, so that processes may share the folder.
    pub fn append(&self, lines: &str) -> io::Result<()> {
        let mut file: File =
            File::options().read(true).append(true).create(true).open(self.path.join(RECORDS_FILE))?;
        let mut last: [u8; 1] = *b"\n";
        if let Some(end) = file.metadata()?.len().checked_sub(1) {
            file.read_exact_at(&mut last, end)?;
        }
        file.write_all(format!("{}{lines}", if last == *b"\n" { "" } else { "\n" }).as_bytes())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}
