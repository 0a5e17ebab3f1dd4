//! What the keys and the mouse do on the playing screen.

use super::{Confirmation, Play};
use crate::abi::words;
use crate::app::review::Debrief;
use crate::frontends::tui::input::confirms;
use crate::frontends::tui::request::Request;
use crate::frontends::tui::selection::Selection;
use crate::frontends::tui::services::Services;
use crossterm::event::KeyCode;

impl Play {
    pub fn press(&mut self, key: KeyCode, services: &mut Services) -> Option<Request> {
        let skipped: bool = self.end_animation(services);
        let after_digit: bool = self.selection.follows_digit();
        if let Some(question) = self.question.take() {
            match (question, key) {
                (Confirmation::NewGame, KeyCode::Char('y' | 'Y')) => self.next(services),
                (Confirmation::Resign, KeyCode::Char('y' | 'Y')) => self.resign(services),
                _ => {}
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
                self.question = Some(Confirmation::NewGame)
            }
            KeyCode::Char('x') if !self.board().is_over() && self.session.people() > 0 => {
                self.question = Some(Confirmation::Resign)
            }
            KeyCode::Char('t' | 'w') if !self.board().game().has_themes() => {
                self.message = "Threats and plans are shown only in Connect Four.".into()
            }
            KeyCode::Char('t') => {
                self.shows_threats = !self.shows_threats;
                self.think(services);
            }
            KeyCode::Char('w') => {
                self.shows_plan = !self.shows_plan;
                self.think(services);
            }
            KeyCode::Char('c') => self.page += 1,
            KeyCode::Char('r') if self.board().is_over() => self.retry(services),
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
        self.question = None;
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

    /// The person resigns or, of two, the one who is to move.
    fn resign(&mut self, services: &mut Services) {
        self.session.resign(self.session.persons_side().unwrap_or(self.board().turn()));
        self.message.clear();
        self.position_changed(services);
    }

    fn retry(&mut self, services: &mut Services) {
        match self.debrief.as_ref().map(|debrief| debrief.retry) {
            None => self.message = "The coach is still going through the game.".into(),
            Some(None) => self.message = Debrief::NO_RETRY.into(),
            Some(Some(ply)) => {
                let played: String = self.board().move_name(self.session.moves()[ply]);
                services.control.retry(&mut self.session, ply);
                self.message = format!("Here you played {played}. Find a better move.");
                self.think(services);
            }
        }
    }

    fn next(&mut self, services: &mut Services) {
        (self.shows_threats, self.shows_plan) = (false, false);
        self.session.next_game();
        self.paused = false;
        self.message.clear();
        self.think(services);
    }
}
