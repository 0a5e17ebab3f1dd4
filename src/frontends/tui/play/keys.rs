//! What the keys and the mouse do on the playing screen.

use super::Play;
use crate::abi::words;
use crate::frontends::tui::input::confirms;
use crate::frontends::tui::request::Request;
use crate::frontends::tui::selection::Selection;
use crate::frontends::tui::services::Services;
use crossterm::event::KeyCode;

impl Play {
    pub fn press(&mut self, key: KeyCode, services: &mut Services) -> Option<Request> {
        let skipped: bool = self.end_animation(services);
        let after_digit: bool = self.selection.follows_digit();
        if std::mem::take(&mut self.is_asking) {
            if let KeyCode::Char('y' | 'Y') = key {
                self.next(services);
            }
            return None;
        }
        if confirms(key) && (skipped || after_digit) {
            return None;
        }
        self.message.clear();
        self.selection.follow(key, self.session.board());
        match key {
            KeyCode::Esc => return Some(Request::Back),
            KeyCode::Char(digit @ '0'..='9') => {
                match self.selection.pick_column(digit, self.session.board()) {
                    Ok(true) => self.attempt(services),
                    Ok(false) => {}
                    Err(reason) => self.message = reason,
                }
            }
            KeyCode::Char('i') => {
                services.hints = !services.hints;
                self.think(services);
            }
            KeyCode::Char('n') if !self.board().is_over() && !self.session.recorded_moves().is_empty() => {
                self.is_asking = true
            }
            KeyCode::Char('n') => self.next(services),
            KeyCode::Char('u') => self.undo_or_redo(false, services),
            KeyCode::Char('r') => self.undo_or_redo(true, services),
            KeyCode::Char('v') if self.board().is_over() => {
                return Some(Request::Review(self.session.clone(), self.session.moves().len()));
            }
            KeyCode::Char('v') => self.message = "A review follows the game. Press i for hints now.".into(),
            _ if confirms(key) && self.session.people() == 0 => self.paused = !self.paused,
            _ if confirms(key) => self.attempt(services),
            _ => {}
        }
        None
    }

    pub fn click(&mut self, cell: usize, services: &mut Services) {
        self.selection = Selection::at(cell);
        self.press(KeyCode::Enter, services);
    }

    /// Goes to a move of the list. A finished game is reviewed from there, and so stays finished.
    pub fn click_move(&mut self, index: usize, services: &mut Services) -> Option<Request> {
        self.end_animation(services);
        self.is_asking = false;
        self.message.clear();
        if self.board().is_over() {
            return Some(Request::Review(self.session.clone(), index));
        }
        self.session.seek_turn(index + 1);
        self.paused = self.session.people() == 0;
        self.position_changed(services);
        None
    }

    fn undo_or_redo(&mut self, forwards: bool, services: &mut Services) {
        if if forwards { self.session.redo() } else { self.session.undo() } {
            self.paused = self.session.people() == 0;
            self.position_changed(services);
        } else {
            self.message = words::no_step(forwards);
        }
    }

    fn next(&mut self, services: &mut Services) {
        self.session.next_game();
        self.paused = false;
        self.message.clear();
        self.think(services);
    }
}
