//! What the keys and the mouse do on the playing screen.

use super::{Mode, Play, Services};
use crate::abi::words;
use crate::frontends::tui::input::{confirms, direction, stepped};
use crossterm::event::KeyCode;
use std::time::{Duration, Instant};

/// People who know the prompt game follow a digit with Enter, which must not play a second move.
const HABITUAL_ENTER: Duration = Duration::from_millis(700);

impl Play {
    /// Returns false to go back to the title screen.
    pub fn press(&mut self, key: KeyCode, services: &mut Services) -> bool {
        let skipped: bool = self.end_animation(services);
        let after_digit: bool =
            self.digit_played.take().is_some_and(|played| played.elapsed() < HABITUAL_ENTER);
        if std::mem::take(&mut self.is_asking) {
            if let KeyCode::Char('y' | 'Y') = key {
                self.next(services);
            }
            return true;
        }
        if confirms(key) && (skipped || after_digit) {
            return true;
        }
        self.message.clear();
        if let Mode::Review(_) = self.mode {
            self.press_in_review(key, services);
            return true;
        }
        if let Some((across, down)) = direction(key) {
            let (width, height): (usize, usize) = (self.board().width(), self.board().height());
            self.selection = stepped(self.selection / width, down, height) * width
                + stepped(self.selection % width, across, width);
        }
        match (key, &self.mode) {
            (KeyCode::Esc, _) => return false,
            (KeyCode::Char(digit @ '0'..='9'), _) => {
                self.pick_column(digit as usize - '0' as usize, services)
            }
            (KeyCode::Char('i'), Mode::Puzzle) => {
                self.puzzle_hints = !self.puzzle_hints;
                self.think(services);
            }
            (KeyCode::Char('i'), _) => {
                services.hints = !services.hints;
                self.think(services);
            }
            (KeyCode::Char('n'), Mode::Game)
                if !self.board().is_over() && !self.session.recorded_moves().is_empty() =>
            {
                self.is_asking = true
            }
            (KeyCode::Char('n'), _) => self.next(services),
            (KeyCode::Char('u'), Mode::Game) => self.undo_or_redo(false, services),
            (KeyCode::Char('r'), Mode::Game) => self.undo_or_redo(true, services),
            (KeyCode::Char('v'), Mode::Game) if self.board().is_over() => self.start_review(None, services),
            (KeyCode::Char('v'), Mode::Game) => {
                self.message = "A review follows the game. Press i for hints now.".into()
            }
            (_, Mode::Game) if confirms(key) && self.session.people() == 0 => self.paused = !self.paused,
            _ if confirms(key) => self.attempt(services),
            _ => {}
        }
        true
    }

    pub fn click(&mut self, cell: usize, services: &mut Services) {
        (self.selection, self.digit_played) = (cell, None);
        if !matches!(self.mode, Mode::Review(_)) {
            self.press(KeyCode::Enter, services);
        }
    }

    /// Goes to a move of the list. A finished game is reviewed from there, and so stays finished.
    pub fn click_move(&mut self, index: usize, services: &mut Services) {
        self.end_animation(services);
        self.is_asking = false;
        self.message.clear();
        match self.mode {
            Mode::Puzzle => self.message = "A puzzle cannot be wound back.".into(),
            Mode::Review(None) => self.review_from = Some(index),
            Mode::Review(Some(_)) => {
                self.session.seek(index);
                self.think(services);
            }
            Mode::Game if self.board().is_over() => self.start_review(Some(index), services),
            Mode::Game => {
                self.session.seek_turn(index + 1);
                self.paused = self.session.people() == 0;
                self.position_changed(services);
            }
        }
    }

    fn start_review(&mut self, from: Option<usize>, services: &mut Services) {
        (self.mode, self.review_from) = (Mode::Review(None), from);
        self.think(services);
    }

    /// 0 is the tenth. Where pieces drop, a column is a whole move, so it is played.
    fn pick_column(&mut self, digit: usize, services: &mut Services) {
        let width: usize = self.board().width();
        let column: usize = if digit == 0 { 9 } else { digit - 1 };
        if column >= width {
            self.message = format!("There is no column {digit}: choose from 1 to {width}.");
            return;
        }
        self.selection = self.selection / width * width + column;
        if self.drops() {
            self.attempt(services);
            self.digit_played = Some(Instant::now());
        }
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
        (self.paused, self.puzzle_hints) = (false, false);
        self.message.clear();
        self.think(services);
    }

    fn press_in_review(&mut self, key: KeyCode, services: &mut Services) {
        let (at, end): (usize, usize) = (self.session.moves().len(), self.session.recorded_moves().len());
        let goal: usize = match (key, direction(key), &self.mode) {
            (KeyCode::Esc, ..) => {
                self.mode = Mode::Game;
                end
            }
            (_, _, Mode::Review(None)) => return,
            (_, Some((across, down)), _) => stepped(at, across + 2 * down, end + 1),
            (KeyCode::Home, ..) => 0,
            (KeyCode::End, ..) => end,
            (KeyCode::Char('m'), _, Mode::Review(Some(review))) => {
                review.turning_point.unwrap_or_else(|| {
                    self.message = review.summary();
                    at
                })
            }
            _ if confirms(key) => {
                // The finished game keeps its file.
                services.autosave.start_afresh();
                self.mode = Mode::Game;
                at
            }
            _ => return,
        };
        self.session.seek(goal);
        self.think(services);
    }
}
