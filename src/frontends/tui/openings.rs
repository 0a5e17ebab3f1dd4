//! The opening explorer.

use super::input::{confirms, direction};
use super::request::Request;
use super::selection::Selection;
use super::services::Services;
use crate::abi::{Board, Course, DrilledLine, Mode, Move, Trail};
use crate::app::history::History;
use crate::app::openings::Explorer;
use crate::app::thinker::Thought;
use crossterm::event::KeyCode;
use std::path::PathBuf;

pub struct OpeningsPage {
    pub trail: Trail,
    pub board: Board,
    /// None until the position in view has been worked out.
    pub explorer: Option<Box<Explorer>>,
    pub selection: Selection,
    pub message: String,
}

impl OpeningsPage {
    pub fn new(trail: Trail) -> Self {
        let board: Board = *trail.session().board();
        Self { trail, board, explorer: None, selection: Selection::in_middle(&board), message: String::new() }
    }

    pub fn think(&mut self, services: &mut Services) {
        let (trail, folder): (Trail, Option<PathBuf>) = (self.trail, services.control.folder.clone());
        services.thinker.think(move |scorer| {
            let history: History = folder.as_deref().map(History::load).unwrap_or_default();
            Some(Thought::Explored(Box::new(Explorer::at(trail, &history, scorer)?)))
        });
    }

    pub fn receive(&mut self, thought: Thought) {
        if let Thought::Explored(explorer) = thought {
            self.explorer = Some(explorer);
        }
    }

    fn go_to(&mut self, trail: Option<Trail>, services: &mut Services) {
        if let Some(trail) = trail {
            (self.trail, self.board, self.explorer) = (trail, *trail.session().board(), None);
            self.think(services);
        }
    }

    fn play(&mut self, services: &mut Services) {
        let choice: Move = self.selection.choice(&self.board);
        match self.board.check_move(choice) {
            Ok(()) => self.go_to(self.trail.then(choice.into()), services),
            Err(reason) => self.message = reason,
        }
    }

    pub fn click(&mut self, cell: usize, services: &mut Services) {
        self.selection = Selection::at(cell);
        self.press(KeyCode::Enter, services);
    }

    pub fn press(&mut self, key: KeyCode, services: &mut Services) -> Option<Request> {
        if self.selection.follows_digit() && confirms(key) {
            return None;
        }
        self.message.clear();
        match key {
            KeyCode::Esc => return Some(Request::Back),
            KeyCode::Char('t') => {
                return Some(Request::Train(Course {
                    line: DrilledLine::of(&self.trail),
                    ..Mode::Perfect.into()
                }));
            }
            KeyCode::Char('v') => return Some(Request::Analyze(self.trail.session())),
            KeyCode::Char('u') | KeyCode::Backspace => {
                let earlier = self.trail.columns().take(self.board.plies().saturating_sub(1));
                self.go_to(self.trail.replaced_by(earlier), services);
            }
            KeyCode::Home => self.go_to(self.trail.replaced_by([]), services),
            KeyCode::Char(digit @ '0'..='9') => match self.selection.pick_column(digit, &self.board) {
                Ok(_) => self.play(services),
                Err(reason) => self.message = reason,
            },
            _ if confirms(key) => self.play(services),
            _ if direction(key).is_some() => self.selection.follow(key, &self.board),
            _ => {}
        }
        None
    }
}
