//! The choice of a training, with how far the player has come in each.

use crate::abi::Theme;
use crate::app::thinker::Thought;
use crate::app::training::{Course, Mode, Trainer};
use crate::frontends::tui::input::{confirms, cycled, direction, stepped};
use crate::frontends::tui::request::Request;
use crate::frontends::tui::services::Services;
use crossterm::event::KeyCode;
use std::path::PathBuf;

#[derive(Default)]
pub struct Menu {
    /// An index into `Mode::ALL`.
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
        let Some(&mode) = Mode::ALL.get(self.statuses.len()) else { return };
        let folder: Option<PathBuf> = services.control.folder.clone();
        services.thinker.think(move |scorer| {
            let mut trainer = Trainer::new(mode.into(), 0, folder);
            trainer.prepare(scorer).then(|| Thought::Status(trainer.status().lines().take(1).collect()))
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
            (_, Some((0, down))) => self.selected = stepped(self.selected, down, Mode::ALL.len()),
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
        let mode: Mode = Mode::ALL[index];
        Request::Train(Course { theme: self.theme.filter(|_| mode == Mode::Puzzles), ..mode.into() })
    }
}
