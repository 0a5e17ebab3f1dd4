//! What outlasts a screen.

use super::thinker::{Thinker, Thought};
use crate::app::history::History;
use crate::app::saves::Autosave;
use std::path::PathBuf;
use std::time::Duration;

pub struct Services {
    pub thinker: Thinker,
    pub autosave: Autosave,
    pub state_directory: Option<PathBuf>,
    pub animated: bool,
    pub delay: Duration,
    /// For games; a puzzle has its own.
    pub hints: bool,
}

impl Services {
    /// Has the thinker read the past games, which may be many.
    pub fn read_history(&mut self) {
        let folder: Option<PathBuf> = self.state_directory.clone();
        let read = move || folder.as_deref().map(History::load).unwrap_or_default();
        self.thinker.think(move |_| Some(Thought::History(read())));
    }
}
