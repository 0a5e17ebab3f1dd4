//! What outlasts a screen.

use crate::app::control::GameControl;
use crate::app::history::History;
use crate::app::thinker::{Thinker, Thought};
use crate::app::training::Attainment;
use std::path::PathBuf;
use std::time::Duration;

pub struct Services {
    pub thinker: Thinker,
    pub control: GameControl,
    pub animated: bool,
    pub delay: Duration,
    pub hints: bool,
}

impl Services {
    /// Has the thinker read the past games, which may be many.
    pub fn read_history(&mut self) {
        let folder: Option<PathBuf> = self.control.folder.clone();
        let read = move || folder.as_deref().map(History::load).unwrap_or_default();
        self.thinker.think(move |_| Some(Thought::History(read())));
    }

    /// Has it work out how far the player has come.
    pub fn read_progress(&mut self, history: Option<History>) {
        let folder: Option<PathBuf> = self.control.folder.clone();
        self.thinker.think(move |scorer| {
            let mut history: History =
                history.or_else(|| folder.as_deref().map(History::load)).unwrap_or_default();
            Attainment::with_fresh_grades(&mut history, folder.as_deref(), scorer).map(Thought::Progress)
        });
    }
}
