//! Saving after every move, each game in a file of its own under the XDG state directory.

use super::files::{is_held, is_read_only, try_to_hold};
use super::{load_into, prepare_state_folder, write_atomically};
use crate::abi::{Board, Session, random_seed};
use crate::formats::{saved_game, shown};
use std::env;
use std::fs::{self, DirEntry, File};
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

const PREFIX: &str = "game-";

pub fn state_directory() -> Option<PathBuf> {
    let chosen: Option<PathBuf> =
        env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    Some(chosen.or_else(|| Some(env::home_dir()?.join(".local/state")))?.join("connect4"))
}

/// The file of an autosaved game.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct SavedFile {
    pub modified: SystemTime,
    pub path: PathBuf,
    pub bytes: u64,
}

impl SavedFile {
    /// When the game began, in seconds since 1970. The name keeps that through any copying.
    pub fn began(&self) -> i64 {
        let in_name =
            || self.path.file_name()?.to_str()?.strip_prefix(PREFIX)?.split_once('-')?.0.parse().ok();
        in_name().unwrap_or_else(|| seconds_at(self.modified))
    }
}

pub fn seconds_at(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64)
}

/// In no order. Fails if there may be games, but the folder cannot be read.
pub fn autosaves(folder: &Path) -> Result<Vec<SavedFile>, String> {
    let is_absent =
        |error: &io::Error| matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory);
    let saved_file = |entry: io::Result<DirEntry>| {
        let entry: DirEntry = entry?;
        if !entry.file_name().to_string_lossy().starts_with(PREFIX) {
            return Ok(None);
        }
        match entry.metadata() {
            Ok(file) if file.is_file() => {
                Ok(Some(SavedFile { modified: file.modified()?, path: entry.path(), bytes: file.len() }))
            }
            // Another program may just have deleted it.
            Err(error) if !is_absent(&error) => Err(error),
            _ => Ok(None),
        }
    };
    match fs::read_dir(folder)
        .and_then(|entries| entries.map(saved_file).filter_map(Result::transpose).collect())
    {
        Err(error) if is_absent(&error) => Ok(Vec::new()),
        files => files.map_err(|error| format!("the games in {}: {error}", shown(folder))),
    }
}

/// Removes an autosave, unless a running game holds it and would only write it again.
pub fn delete(path: &Path) -> io::Result<()> {
    if is_held(&File::open(path)?) {
        return Err(io::Error::other("that game is still open"));
    }
    fs::remove_file(path)
}

/// The newest autosaved game that is not over, and why any newer file could not be read.
pub fn latest_unfinished(folder: &Path) -> (Option<(PathBuf, Session)>, Vec<String>) {
    let mut files: Vec<SavedFile> = match autosaves(folder) {
        Ok(files) => files,
        Err(reason) => return (None, vec![reason]),
    };
    files.sort();
    let mut unreadable: Vec<String> = Vec::new();
    let mut session = Session::new(&Board::standard(), 0);
    for SavedFile { path, .. } in files.into_iter().rev() {
        match load_into(&path, &mut session) {
            Ok(()) if session.board().is_over() => {}
            Ok(()) => return (Some((path, session)), unreadable),
            Err(reason) => unreadable.push(reason),
        }
    }
    (None, unreadable)
}

pub struct Autosave {
    folder: Option<PathBuf>,
    current: Option<Current>,
    warning: Option<String>,
}

struct Current {
    /// Each game of a series has its own seed.
    seed: u64,
    path: PathBuf,
    /// Locked, so that a second program that resumes this game saves to another file.
    _lock: Option<File>,
}

impl Autosave {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, current: None, warning: None }
    }

    /// Carries on in the file that a game was resumed from, if it is an autosave not in use.
    pub fn adopt(&mut self, path: &Path, session: &Session) {
        self.current = self.claim(path, session);
    }

    fn claim(&self, path: &Path, session: &Session) -> Option<Current> {
        let path: PathBuf = path.canonicalize().ok()?;
        let is_ours: bool = path.parent()? == self.folder.as_ref()?.canonicalize().ok()?
            && path.file_name()?.to_string_lossy().starts_with(PREFIX);
        let file: File =
            is_ours.then(|| File::options().write(true).open(&path))?.ok().filter(try_to_hold)?;
        let is_unchanged: bool = file.metadata().ok()?.ino() == path.metadata().ok()?.ino();
        is_unchanged.then(|| Current { seed: session.seed(), path, _lock: Some(file) })
    }

    /// The file of the game in progress, once it has been saved.
    pub fn path(&self) -> Option<&Path> {
        self.current.as_ref().filter(|_| self.warning.is_none()).map(|current| current.path.as_path())
    }

    /// The next save starts a new file.
    pub fn start_afresh(&mut self) {
        self.current = None;
    }

    /// Fails with a warning.
    pub fn record(&mut self, session: &Session) -> Result<(), String> {
        let failure: Option<io::Error> = self.write(session).err();
        self.warning = failure.map(|error| format!("Warning: could not save the game: {error}"));
        self.warning.clone().map_or(Ok(()), Err)
    }

    /// Stands from a save that fails until one succeeds.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    fn write(&mut self, session: &Session) -> io::Result<()> {
        let folder: &Path =
            self.folder.as_deref().ok_or_else(|| io::Error::other("there is no home directory"))?;
        self.current.take_if(|current| current.seed != session.seed() || is_read_only(&current.path));
        let current: &mut Current = self.current.get_or_insert_with(|| {
            let now: i64 = seconds_at(SystemTime::now());
            let path: PathBuf = folder.join(format!("{PREFIX}{now}-{:08x}.txt", random_seed() as u32));
            Current { seed: session.seed(), path, _lock: None }
        });
        let written = prepare_state_folder(folder)
            .and_then(|()| write_atomically(&current.path, saved_game::write(session).as_bytes()));
        current._lock =
            Some(written.map_err(|error| io::Error::other(format!("{error}, in {}", shown(folder))))?);
        Ok(())
    }
}
