//! The screens, and which part of each takes an event.

use super::analysis::Analysis;
use super::editor::Editor;
use super::play::Play;
use super::request::Request;
use super::selection::Selection;
use super::services::Services;
use super::thinker::Thought;
use super::title::{Row, Title};
use super::view::{self, Target, Targets, help};
use super::{Choices, Theme};
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use std::time::Instant;

pub enum Page {
    Title(Title),
    Play(Box<Play>),
    Analysis(Box<Analysis>),
    Editor(Box<Editor>),
}

impl Page {
    pub fn draw(
        &self,
        frame: &mut Frame,
        choices: &Choices,
        services: &Services,
        theme: &Theme,
        previous: &Targets,
    ) -> Targets {
        let warning: Option<&str> = services.autosave.warning();
        let room: Rect = view::room_beneath(frame.area(), warning, theme);
        let targets: Targets = match self {
            Self::Title(title) => view::title::draw(frame, title, choices, theme),
            Self::Play(play) => {
                view::play::draw(frame, room, play, play.shows_hints(services), theme, previous)
            }
            Self::Analysis(analysis) => view::analysis::draw(frame, room, analysis, theme, previous),
            Self::Editor(editor) => view::editor::draw(frame, room, editor, theme, previous),
        };
        view::draw_warning(frame, warning, theme);
        targets
    }

    pub fn draw_help(&self, frame: &mut Frame, choices: &Choices, first: usize, theme: &Theme) -> Targets {
        match self {
            Self::Title(_) => help::draw(frame, Some(&choices.board()), help::PLAY, first, theme),
            Self::Play(play) => help::draw(frame, Some(play.board()), help::PLAY, first, theme),
            Self::Analysis(_) => help::draw(frame, None, help::ANALYSIS, first, theme),
            Self::Editor(_) => help::draw(frame, None, help::EDITOR, first, theme),
        }
    }

    pub fn is_typing(&self) -> bool {
        matches!(self, Self::Title(title) if title.editing.is_some())
    }

    pub fn finish_typing(&mut self, choices: &mut Choices) {
        if let Self::Title(title) = self {
            title.finish_editing(choices);
        }
    }

    pub fn press(&mut self, key: KeyCode, choices: &mut Choices, services: &mut Services) -> Option<Request> {
        match self {
            Self::Title(title) => title.press(key, choices),
            Self::Play(play) => play.press(key, services),
            Self::Analysis(analysis) => analysis.press(key, services),
            Self::Editor(editor) => editor.press(key),
        }
    }

    pub fn click(
        &mut self,
        target: Target,
        choices: &mut Choices,
        services: &mut Services,
    ) -> Option<Request> {
        match (self, target) {
            (Self::Title(title), Target::Start) => return title.click(Row::Start, 1, choices),
            (Self::Title(title), Target::Row(row, step)) => return title.click(row, step, choices),
            (Self::Play(play), Target::Move(index)) => return play.click_move(index, services),
            (Self::Play(play), Target::Cell(cell)) => play.click(cell, services),
            (Self::Analysis(analysis), Target::Cell(cell)) => analysis.click(cell, services),
            (Self::Analysis(analysis), Target::Node(node)) => analysis.click_move(node, services),
            (Self::Analysis(analysis), Target::Suggestion(index, length)) => {
                analysis.click_suggestion(index, length, services)
            }
            (Self::Editor(editor), Target::Cell(cell)) => editor.click(cell),
            _ => {}
        }
        None
    }

    pub fn hover(&mut self, target: Option<Target>) {
        match (self, target) {
            (Self::Title(title), Some(Target::Row(row, _))) if title.editing.is_none() => {
                title.selected = row
            }
            (Self::Play(play), Some(Target::Cell(cell))) => play.selection = Selection::at(cell),
            (Self::Editor(editor), Some(Target::Cell(cell))) => editor.selection = Selection::at(cell),
            (Self::Analysis(analysis), Some(Target::Cell(cell))) => analysis.hover(Some(cell)),
            (Self::Analysis(analysis), _) => analysis.hover(None),
            _ => {}
        }
    }

    pub fn scroll(&mut self, step: isize, services: &mut Services) {
        if let Self::Analysis(analysis) = self {
            analysis.scroll(step, services);
        }
    }

    /// Takes up its thinking again, after another screen has had the thinker.
    pub fn resume(&mut self, services: &mut Services) {
        match self {
            Self::Play(play) => play.think(services),
            Self::Analysis(analysis) => analysis.resume(services),
            _ => {}
        }
    }

    pub fn receive(&mut self, thought: Thought, services: &mut Services) {
        match self {
            Self::Play(play) => play.receive(thought, services),
            Self::Analysis(analysis) => analysis.receive(thought, services),
            _ => {}
        }
    }

    /// Does whatever has fallen due.
    pub fn advance(&mut self, services: &mut Services) {
        if let Self::Play(play) = self {
            play.advance(services);
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        match self {
            Self::Play(play) => play.wake_at(),
            _ => None,
        }
    }
}
