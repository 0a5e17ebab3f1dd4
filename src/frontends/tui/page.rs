//! The screens, and which part of each takes an event.

use super::analysis::AnalysisPage;
use super::editor::Editor;
use super::games::GamesPage;
use super::lessons::Lessons;
use super::openings::OpeningsPage;
use super::play::Play;
use super::request::Request;
use super::selection::Selection;
use super::services::Services;
use super::title::{Row, Title};
use super::training::TrainingPage;
use super::training::menu::Menu;
use super::view::{self, Target, Targets, help};
use super::{Choices, Palette};
use crate::app::thinker::Thought;
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use std::time::Instant;

pub enum Page {
    Title(Title),
    Play(Box<Play>),
    Analysis(Box<AnalysisPage>),
    Editor(Box<Editor>),
    History(Box<GamesPage>),
    Lessons(Lessons),
    Openings(Box<OpeningsPage>),
    TrainingMenu(Menu),
    Training(Box<TrainingPage>),
}

impl Page {
    pub fn draw(
        &self,
        frame: &mut Frame,
        choices: &Choices,
        services: &Services,
        palette: &Palette,
        previous: &Targets,
    ) -> Targets {
        let warning: Option<&str> = match self {
            Self::Training(training) => training.trainer.warning(),
            _ => services.control.warning(),
        };
        let room: Rect = view::room_beneath(frame.area(), warning, palette);
        let targets: Targets = match self {
            Self::Title(title) => view::title::draw(frame, title, choices, palette),
            Self::Play(play) => view::play::draw(frame, room, play, services.hints, palette, previous),
            Self::Analysis(analysis) => view::analysis::draw(frame, room, analysis, palette, previous),
            Self::Editor(editor) => view::editor::draw(frame, room, editor, palette, previous),
            Self::History(games) => view::games::draw(frame, room, games, palette, previous),
            Self::Lessons(lessons) => view::lessons::draw(frame, room, lessons, palette, previous),
            Self::Openings(openings) => view::openings::draw(frame, room, openings, palette, previous),
            Self::TrainingMenu(menu) => view::training_menu::draw(frame, room, menu, palette),
            Self::Training(training) => view::training::draw(frame, room, training, palette, previous),
        };
        view::draw_warning(frame, warning, palette);
        targets
    }

    pub fn draw_help(
        &self,
        frame: &mut Frame,
        choices: &Choices,
        first: usize,
        palette: &Palette,
    ) -> Targets {
        match self {
            Self::Title(_) => help::draw(frame, Some(&choices.board()), help::TITLE, first, palette),
            Self::Play(play) => help::draw(
                frame,
                Some(play.board()),
                &help::for_game(help::PLAY, play.board()),
                first,
                palette,
            ),
            Self::Analysis(analysis) => {
                help::draw(frame, None, &help::for_game(help::ANALYSIS, analysis.board()), first, palette)
            }
            Self::Openings(_) => help::draw(frame, None, help::OPENINGS, first, palette),
            Self::History(_) => help::draw(frame, None, help::HISTORY, first, palette),
            Self::Editor(_) => help::draw(frame, None, help::EDITOR, first, palette),
            Self::Lessons(_) | Self::TrainingMenu(_) | Self::Training(_) => {
                help::draw(frame, None, help::TRAINING, first, palette)
            }
        }
    }

    /// Whether the coach's terms can be on it.
    pub fn has_terms(&self) -> bool {
        match self {
            Self::Title(_) | Self::Editor(_) | Self::History(_) => false,
            Self::Play(play) => play.board().game().has_themes(),
            Self::Analysis(analysis) => analysis.board().game().has_themes(),
            _ => true,
        }
    }

    /// What it has said that may be out of view, or broken across lines.
    pub fn unseen_text(&self) -> String {
        match self {
            Self::Training(training) => training.trainer.passage(),
            Self::Analysis(analysis) => view::analysis::passage(analysis),
            _ => String::new(),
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
            Self::History(games) => games.press(key, services),
            Self::Lessons(lessons) => lessons.press(key),
            Self::Openings(openings) => openings.press(key, services),
            Self::TrainingMenu(menu) => menu.press(key),
            Self::Training(training) => training.press(key, services),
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
            (Self::History(games), Target::Item(index)) => return games.click(index, services),
            (Self::TrainingMenu(menu), Target::Item(index)) => return Some(menu.choose(index)),
            (Self::Lessons(lessons), Target::Item(index)) => return Some(lessons.choose(index)),
            (Self::Openings(openings), Target::Cell(cell)) => openings.click(cell, services),
            (Self::Training(training), Target::Cell(cell)) => training.click(cell, services),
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
            (Self::Training(training), Some(Target::Cell(cell))) => training.selection = Selection::at(cell),
            (Self::Openings(openings), Some(Target::Cell(cell))) => openings.selection = Selection::at(cell),
            (Self::TrainingMenu(menu), Some(Target::Item(index))) => menu.selected = index,
            (Self::Analysis(analysis), Some(Target::Cell(cell))) => analysis.hover(Some(cell)),
            (Self::Analysis(analysis), _) => analysis.hover(None),
            _ => {}
        }
    }

    pub fn scroll(&mut self, step: isize, services: &mut Services) {
        match self {
            Self::Analysis(analysis) => analysis.scroll(step, services),
            Self::History(games) => games.scroll(step, services),
            Self::Training(training) => training.scroll(step),
            Self::Lessons(lessons) => lessons.scroll(step),
            _ => {}
        }
    }

    /// Takes up its thinking again, after another screen has had the thinker.
    pub fn resume(&mut self, services: &mut Services) {
        match self {
            Self::Play(play) => play.think(services),
            Self::Analysis(analysis) => analysis.resume(&mut services.thinker),
            Self::History(games) => games.load(services),
            Self::Title(_) => services.read_history(),
            Self::Lessons(_) => services.read_progress(None),
            Self::Openings(openings) => openings.think(services),
            Self::TrainingMenu(menu) => menu.load(services),
            Self::Training(training) => training.think(services),
            Self::Editor(_) => {}
        }
    }

    pub fn receive(
        &mut self,
        thought: Thought,
        choices: &Choices,
        services: &mut Services,
    ) -> Option<Request> {
        match self {
            Self::Play(play) => play.receive(thought, services),
            Self::Analysis(analysis) => analysis.receive(thought, services),
            Self::History(games) => games.receive(thought, services),
            Self::TrainingMenu(menu) => menu.receive(thought, services),
            Self::Training(training) => training.receive(thought, services),
            Self::Lessons(lessons) => lessons.receive(thought),
            Self::Openings(openings) => openings.receive(thought),
            Self::Title(title) => return title.receive(thought, choices, services),
            Self::Editor(_) => {}
        }
        None
    }

    /// Does whatever has fallen due.
    pub fn advance(&mut self, services: &mut Services) {
        match self {
            Self::Play(play) => play.advance(services),
            Self::Training(training) => training.advance(services),
            _ => {}
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        match self {
            Self::Play(play) => play.wake_at(),
            Self::Training(training) => training.wake_at(),
            _ => None,
        }
    }
}
