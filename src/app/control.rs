//! What every front end does around a game: when it is saved, what hints cost, and how `auto` follows
//! the player.

use super::history::History;
use super::saves::Autosave;
use crate::abi::{Aid, Seat, Session, Side, lessons};
use std::path::{Path, PathBuf};

pub struct GameControl {
    /// Of the player's games.
    pub folder: Option<PathBuf>,
    /// None where games are not kept, as on a pipe.
    autosave: Option<Autosave>,
}

impl GameControl {
    pub fn new(folder: Option<PathBuf>, keeps_games: bool) -> Self {
        Self { autosave: keeps_games.then(|| Autosave::new(folder.clone())), folder }
    }

    /// Goes on with a game that was loaded from this file.
    pub fn resume(&mut self, path: &Path, session: &Session) {
        self.autosave.iter_mut().for_each(|autosave| autosave.adopt(path, session));
    }

    /// Leaves the game's file as it is. Any later change goes to a new one.
    pub fn leave(&mut self) {
        self.autosave.iter_mut().for_each(Autosave::start_afresh);
    }

    /// Follows every move, undo, redo and change of level. Fails with a warning.
    pub fn changed(&mut self, session: &Session) -> Result<(), String> {
        self.autosave.as_mut().map_or(Ok(()), |autosave| autosave.record(session))
    }

    /// Stands from a save that fails until one succeeds.
    pub fn warning(&self) -> Option<&str> {
        self.autosave.as_ref()?.warning()
    }

    /// Marks a game whose hints are shown. That is saved at once, so that leaving and resuming the game
    /// does not lose it. Says so if the game would have counted.
    pub fn hinted(&mut self, session: &mut Session) -> Option<String> {
        let counted: bool = self.autosave.is_some() && session.people() == 1 && session.aids().is_empty();
        let is_first: bool = !session.aids().contains(&Aid::Hints);
        session.note_aid(Aid::Hints);
        if is_first && !session.moves().is_empty() {
            // The warning stands.
            let _ = self.changed(session);
        }
        counted.then(|| lessons::not_counted(Aid::Hints.name()))
    }

    /// Where the present game is saved, if it is.
    pub fn file(&self) -> Option<PathBuf> {
        self.autosave.as_ref()?.path().map(Path::to_path_buf)
    }

    /// Takes a finished game back to a move, as a new one that does not count. The result stands.
    pub fn retry(&mut self, session: &mut Session, ply: usize) {
        self.leave();
        session.seek(ply);
        session.note_aid(Aid::Undo);
    }

    /// Brings the level `auto`, if it is seated, up to date with the player's rating.
    pub fn follow_player(&self, session: &mut Session, warn: impl FnOnce(&str)) {
        if Side::BOTH
            .iter()
            .any(|&side| matches!(session.seat(side), Seat::Computer(level) if level.is_auto()))
        {
            let history: History = self.folder.as_deref().map(History::load).unwrap_or_default();
            session.set_level(history.suited_level(warn));
        }
    }
}
