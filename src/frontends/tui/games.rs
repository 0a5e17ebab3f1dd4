//! The list of past games. It is read, and its games are graded, off the drawing thread.

use super::input::{confirms, direction, stepped};
use super::request::Request;
use super::services::Services;
use crate::abi::Session;
use crate::app::history::{Entry, History};
use crate::app::saves;
use crate::app::thinker::Thought;
use crate::evaluation::elo::Tally;
use crossterm::event::KeyCode;
use std::path::PathBuf;

/// The rows that PageUp and PageDown pass.
const PAGE: isize = 10;
/// Games this near the selection are graded, which covers any that can be in view.
const GRADED_AROUND: usize = 60;

#[derive(Default)]
pub struct GamesPage {
    /// None until it has first been read.
    pub history: Option<History>,
    pub summary: String,
    pub records: Vec<(String, Tally)>,
    /// The first record in view.
    pub first_record: usize,
    /// After each game that counts.
    pub ratings: Vec<i32>,
    pub selected: usize,
    /// Whether to delete the selected game.
    pub is_asking: bool,
    pub message: String,
    is_loading: bool,
    /// The game that is being graded.
    grading: Option<PathBuf>,
    has_new_grades: bool,
}

impl GamesPage {
    pub fn entries(&self) -> &[Entry] {
        self.history.as_ref().map_or(&[], |history| &history.games)
    }

    pub fn entry(&self) -> Option<&Entry> {
        self.entries().get(self.selected)
    }

    /// Reads the games anew. Until they come, the old list stands.
    pub fn load(&mut self, services: &mut Services) {
        self.keep_grades();
        (self.is_loading, self.grading) = (true, None);
        services.read_history();
    }

    pub fn receive(&mut self, thought: Thought, services: &mut Services) {
        match (thought, self.grading.take(), &mut self.history) {
            (Thought::History(history), ..) => {
                let path: Option<&PathBuf> = self.entry().map(|entry| &entry.path);
                self.selected = history.games.iter().position(|entry| Some(&entry.path) == path).unwrap_or(0);
                if let Some(reason) = history.unreadable.first().filter(|_| self.history.is_none()) {
                    self.message = format!("Passing over {reason}");
                }
                (self.history, self.is_loading) = (Some(history), false);
                self.sum_up();
            }
            (Thought::Accuracy(grade), Some(path), Some(history)) => {
                history.set_grade(&path, grade);
                self.has_new_grades = true;
            }
            _ => {}
        }
        self.grade_next(services);
    }

    pub fn press(&mut self, key: KeyCode, services: &mut Services) -> Option<Request> {
        self.message.clear();
        if std::mem::take(&mut self.is_asking) {
            if let KeyCode::Char('y' | 'Y') = key {
                self.delete(services);
            }
            return None;
        }
        match (key, direction(key)) {
            (_, Some((0, down))) => self.scroll(down, services),
            (_, Some((across, _))) => {
                self.first_record = stepped(self.first_record, across, self.records.len().max(1))
            }
            (KeyCode::PageUp, _) => self.scroll(-PAGE, services),
            (KeyCode::PageDown, _) => self.scroll(PAGE, services),
            (KeyCode::Home, _) => self.scroll(isize::MIN, services),
            (KeyCode::End, _) => self.scroll(isize::MAX, services),
            (KeyCode::Char('d') | KeyCode::Delete, _) => self.is_asking = self.entry().is_some(),
            (KeyCode::Char('v'), _) => return self.open(false),
            (KeyCode::Char('c'), _) if self.entry()?.is_over() => {
                self.message = "That game is over. In its review, Enter plays on from any move.".into()
            }
            (KeyCode::Char('c'), _) => return self.open(true),
            (KeyCode::Esc, _) => return Some(Request::Back),
            _ if confirms(key) => return self.open(!self.entry()?.is_over()),
            _ => {}
        }
        None
    }

    /// The first click selects a game, and the next opens it.
    pub fn click(&mut self, index: usize, services: &mut Services) -> Option<Request> {
        if index == self.selected && !self.is_asking {
            return self.press(KeyCode::Enter, services);
        }
        self.scroll(index as isize - self.selected as isize, services);
        None
    }

    pub fn scroll(&mut self, step: isize, services: &mut Services) {
        self.message.clear();
        self.is_asking = false;
        self.selected = stepped(self.selected, step, self.entries().len().max(1));
        self.grade_next(services);
    }

    fn open(&mut self, resumes: bool) -> Option<Request> {
        let path: PathBuf = self.entry()?.path.clone();
        let session: Session = saves::load(&path).map_err(|reason| self.message = reason).ok()?;
        let length: usize = session.moves().len();
        Some(if resumes { Request::Continue(path, session) } else { Request::Review(session, length) })
    }

    fn delete(&mut self, services: &mut Services) {
        let Some(history) = &mut self.history else { return };
        self.message =
            history.delete(self.selected).map_or_else(|reason| reason, |()| "The game is deleted.".into());
        self.selected = self.selected.min(history.games.len().saturating_sub(1));
        self.sum_up();
        if self.is_loading {
            self.load(services);
        }
    }

    /// Goes through all the games, which is too much for every frame.
    fn sum_up(&mut self) {
        let Some(history) = &self.history else { return };
        (self.summary, self.records, self.first_record) = (history.summary(), history.records(), 0);
        self.ratings = history.ratings().iter().map(|rating| rating.value).collect();
    }

    fn grade_next(&mut self, services: &mut Services) {
        if self.is_loading || self.grading.is_some() {
            return;
        }
        let nearby =
            (0..GRADED_AROUND).flat_map(|away| [self.selected + away, self.selected.wrapping_sub(away)]);
        let mut entries = nearby.filter_map(|index| self.entries().get(index));
        if let Some(entry) = entries.find(|entry| entry.needs_grade()).cloned() {
            self.grading = Some(entry.path.clone());
            services.thinker.think(move |scorer| entry.grade(scorer).map(Thought::Accuracy));
        }
    }

    fn keep_grades(&mut self) {
        if std::mem::take(&mut self.has_new_grades) {
            self.history.iter().for_each(History::store);
        }
    }
}

impl Drop for GamesPage {
    fn drop(&mut self) {
        self.keep_grades();
    }
}
