//! Games on disk.

mod autosave;
mod files;

pub use autosave::{Autosave, SavedFile, autosaves, delete, latest_unfinished, seconds_at, state_directory};
pub use files::{prepare_state_folder, try_to_hold, write_atomically};

use crate::abi::{Board, Session};
use crate::formats::{MAX_FILE_BYTES, read_file, saved_game, shown};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

pub fn load(path: &Path) -> Result<Session, String> {
    let mut session = Session::new(&Board::standard(), 0);
    load_into(path, &mut session).map(|()| session)
}

/// Quicker, for thousands of games.
pub fn load_into(path: &Path, session: &mut Session) -> Result<(), String> {
    let bytes: Vec<u8> = read_file(path, MAX_FILE_BYTES)?;
    saved_game::parse_into(&bytes, session).map_err(|error| format!("{}: {error}", shown(path)))
}

/// Saves under a name that a person typed, unless something other than a saved game is there.
pub fn save_as(session: &Session, typed: &Path) -> Result<(), String> {
    let path: PathBuf = as_a_shell_would(typed);
    // Through a link, to what it points at.
    let path: PathBuf = path.canonicalize().unwrap_or_else(|_| Path::new(".").join(path));
    if path.symlink_metadata().is_ok_and(|existing| !existing.is_file() || load(&path).is_err()) {
        return Err(format!(
            "Not saved: {} exists, and is not a saved game that this version can read.",
            shown(typed)
        ));
    }
    let written: io::Result<File> = write_atomically(&path, saved_game::write(session).as_bytes());
    written.map(drop).map_err(|error| format!("Warning: could not save to {}: {error}", shown(typed)))
}

/// Takes off quotes, and reads `~/` as the home directory.
fn as_a_shell_would(typed: &Path) -> PathBuf {
    let unquoted = |text: &'_ str| {
        ['"', '\''].into_iter().find_map(|quote| Some(text.strip_prefix(quote)?.strip_suffix(quote)?.into()))
    };
    let path: PathBuf = typed.to_str().and_then(unquoted).unwrap_or_else(|| typed.into());
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}
