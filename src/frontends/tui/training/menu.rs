//! The choice of a training, with how far the player has come in each.

use crate::abi::Theme;
use crate::app::training::{Mode, Trainer};
use crate::frontends::tui::input::{confirms, cycled, direction, stepped};
use crate::frontends::tui::request::{Course, Request};
use crate::frontends::tui::services::Services;
use crate::frontends::tui::thinker::Thought;
use crossterm::event::KeyCode;
use std::path::PathBuf;

/// The mistakes come last, since games may have to be graded to count them.
pub const MODES: [Mode; 3] = [Mode::Puzzles, Mode::Perfect, Mode::Mistakes];

#[derive(Default)]
pub struct Menu {
    /// An index into `MODES`.
    pub selected: usize,
    /// Of the rated puzzles.
    pub theme: Option<Theme>,
    /// For each of the modes, as far as they are known.
    pub statuses: Vec<String>,
}

impl Menu {
    pub fn load(&mut self, services: &mut Services) {
        self.statuses.clear();
        self.think(services);
    }

    fn think(&self, services: &mut Services) {
        let Some(&mode) = MODES.get(self.statuses.len()) else { return };
        let folder: Option<PathBuf> = services.state_directory.clone();
        services.thinker.think(move |scorer| {
            let mut trainer = Trainer::new(mode, None, 0, folder);
            // A step sets the clock, by which mistakes are due.
            trainer.prepare(scorer).then(|| Thought::Status(trainer.step(|training| training.status())))
        });
    }

    pub fn receive(&mut self, thought: Thought, services: &mut Services) {
        if let Thought::Status(status) = thought {
            self.statuses.push(status);
            self.think(services);
        }
    }

    pub fn press(&mut self, key: KeyCode) -> Option<Request> {
        match (key, direction(key)) {
            (_, Some((0, down))) => self.selected = stepped(self.selected, down, MODES.len()),
            (_, Some((across, _))) => {
                let themes = Theme::all().filter(|theme| theme.is_for_puzzles()).map(Some);
                let choices: Vec<Option<Theme>> = [None].into_iter().chain(themes).collect();
                (self.selected, self.theme) = (0, cycled(&choices, self.theme, across));
            }
            (KeyCode::Esc, _) => return Some(Request::Back),
            _ if confirms(key) => return Some(self.choose(self.selected)),
            _ => {}
        }
        None
    }

    pub fn choose(&mut self, index: usize) -> Request {
        self.selected = index;
        let mode: Mode = MODES[index];
        Request::Train(Course { mode, theme: self.theme.filter(|_| mode == Mode::Puzzles) })
    }
}
