//! Which screen is showing, and how one leads to the next.

use super::input::Input;
use super::play::{Play, Services};
use super::thinker::{Thinker, Thought};
use super::title::{Request, Row, Title};
use super::view::{self, Target, Targets};
use super::{Choices, Launch, Opening, Theme};
use crate::abi::{Board, First, Session, random_next, random_seed};
use crate::services::saves::{Autosave, latest_unfinished};
use crate::services::setup::Setup;
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use std::path::PathBuf;
use std::time::Instant;

enum Page {
    Title(Title),
    Play(Box<Play>),
    Gone,
}

pub struct App {
    page: Page,
    /// While the help covers the page, the first of its lines in view.
    help_from: Option<usize>,
    is_too_small: bool,
    choices: Choices,
    /// As they were last written to disk.
    remembered: Option<Choices>,
    /// For the next game that is started.
    seed: u64,
    theme: Theme,
    state_directory: Option<PathBuf>,
    services: Services,
    /// What the mouse can reach in the last frame.
    targets: Targets,
}

impl App {
    pub fn new(launch: Launch, thinker: Thinker) -> Self {
        let Launch { choices, opening, seed, theme, animated, delay, state_directory } = launch;
        let services = Services {
            thinker,
            autosave: Autosave::new(state_directory.clone()),
            animated,
            delay,
            hints: choices.hints,
        };
        let seed: u64 = seed.unwrap_or_else(random_seed);
        let mut app = Self {
            page: Page::Gone,
            help_from: None,
            is_too_small: false,
            choices,
            remembered: None,
            seed,
            theme,
            state_directory,
            services,
            targets: Targets::default(),
        };
        match opening {
            Opening::Title => app.show_title(),
            Opening::Game(moves) => app.start_game(&moves),
            Opening::Resume(path, session) => app.grant(Request::Continue(path, session)),
        }
        app.remember();
        app
    }

    pub fn has_quit(&self) -> bool {
        matches!(self.page, Page::Gone)
    }

    pub fn save_warning(&self) -> Option<&str> {
        self.services.autosave.warning()
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        self.is_too_small = view::is_too_small(frame.area().as_size());
        let warning: Option<&str> = self.services.autosave.warning();
        self.targets = match (&self.page, self.help_from) {
            (Page::Gone, _) => return,
            _ if self.is_too_small => view::ask_for_room(frame),
            (_, Some(first)) => view::help::draw(frame, &self.board_in_view(), first, &self.theme),
            (Page::Title(title), None) => {
                let targets: Targets = view::title::draw(frame, title, &self.choices, &self.theme);
                view::draw_warning(frame, warning, &self.theme);
                targets
            }
            (Page::Play(play), None) => {
                let room: Rect = view::draw_warning(frame, warning, &self.theme);
                view::play::draw(
                    frame,
                    room,
                    play,
                    play.shows_hints(&self.services),
                    &self.theme,
                    &self.targets,
                )
            }
        };
    }

    fn board_in_view(&self) -> Board {
        if let Page::Play(play) = &self.page { *play.board() } else { self.choices.board() }
    }

    /// No move is made, by anyone, on a board that cannot be seen.
    fn is_covered(&self) -> bool {
        self.is_too_small || self.help_from.is_some()
    }

    pub fn handle(&mut self, input: Input) {
        let is_typing: bool =
            !self.is_too_small && matches!(&self.page, Page::Title(title) if title.editing.is_some());
        match input {
            Input::Interrupt => self.page = Page::Gone,
            Input::Key(KeyCode::Char('q' | 'Q')) if !is_typing => self.page = Page::Gone,
            Input::Resized(size) => self.is_too_small = view::is_too_small(size),
            _ if self.is_too_small => {}
            Input::Key(KeyCode::Esc) if self.help_from.is_some() => self.help_from = None,
            Input::Key(_) | Input::Click(_) if self.help_from.is_some() => {
                self.help_from = self.targets.more_help.take()
            }
            Input::Key(KeyCode::Char('?')) if !is_typing => self.help_from = Some(0),
            _ => self.pass_on(input, is_typing),
        }
        self.remember();
    }

    fn pass_on(&mut self, input: Input, is_typing: bool) {
        let target: Option<Target> =
            if let Input::Hover(at) | Input::Click(at) = input { self.targets.at(at) } else { None };
        let mut request: Option<Request> = None;
        match (&mut self.page, input, target) {
            (page, Input::Click(_), Some(Target::Key(key))) => {
                if let Page::Title(title) = page {
                    title.finish_editing(&mut self.choices);
                }
                self.handle(Input::Key(key));
            }
            (Page::Title(title), Input::Click(_), Some(Target::Start)) => {
                request = title.click(Row::Start, 1, &mut self.choices)
            }
            (Page::Play(play), Input::Click(_), Some(Target::Move(index))) => {
                play.click_move(index, &mut self.services)
            }
            (Page::Title(title), Input::Key(key), _) => request = title.press(key, &mut self.choices),
            (Page::Title(title), Input::Hover(_), Some(Target::Row(row, _))) if !is_typing => {
                title.selected = row
            }
            (Page::Title(title), Input::Click(_), Some(Target::Row(row, step))) => {
                request = title.click(row, step, &mut self.choices)
            }
            (Page::Play(play), Input::Key(key), _) => {
                let stays: bool = play.press(key, &mut self.services);
                if !stays {
                    self.show_title();
                }
            }
            (Page::Play(play), Input::Hover(_), Some(Target::Cell(cell)))
                if cell < play.board().cell_count() =>
            {
                play.selection = cell
            }
            (Page::Play(play), Input::Click(_), Some(Target::Cell(cell)))
                if cell < play.board().cell_count() =>
            {
                play.click(cell, &mut self.services);
            }
            _ => {}
        }
        request.into_iter().for_each(|request| self.grant(request));
    }

    pub fn receive(&mut self, request: u64, thought: Thought) {
        if let Page::Play(play) = &mut self.page
            && self.services.thinker.awaits(request)
        {
            play.receive(thought, &mut self.services);
        }
    }

    pub fn advance(&mut self) {
        if !self.is_covered()
            && let Page::Play(play) = &mut self.page
        {
            play.advance(&mut self.services);
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        match &self.page {
            Page::Play(play) if !self.is_covered() => play.wake_at(),
            _ => None,
        }
    }

    fn show_title(&mut self) {
        self.services.thinker.cancel();
        self.services.autosave.start_afresh();
        let (saved, unreadable) = self.state_directory.as_deref().map(latest_unfinished).unwrap_or_default();
        let message: String =
            unreadable.first().map_or(String::new(), |reason| format!("Passing over {reason}"));
        self.page = Page::Title(Title { selected: Row::Start, editing: None, saved, message });
    }

    fn grant(&mut self, request: Request) {
        match request {
            Request::Start => self.start_game(""),
            Request::Continue(path, session) => {
                self.services.autosave.adopt(&path, &session);
                self.show_play(session, First::AsSeated);
            }
            Request::Puzzles => {
                let mut session: Session =
                    Setup::for_puzzles(self.take_seed()).session().expect("the standard board is solved");
                session.start_puzzles(None);
                self.show_play(session, First::AsSeated);
            }
            Request::Quit => self.page = Page::Gone,
        }
    }

    fn take_seed(&mut self) -> u64 {
        let seed: u64 = self.seed;
        self.seed = !random_next(&mut self.seed);
        seed
    }

    fn start_game(&mut self, moves: &str) {
        let seed: u64 = self.take_seed();
        let session: Session =
            self.choices.session(seed, moves).expect("the choices and the moves were checked");
        self.show_play(session, self.choices.who_starts());
    }

    fn show_play(&mut self, session: Session, first: First) {
        self.page = Page::Play(Box::new(Play::new(session, first, &mut self.services)));
    }

    /// Choices are only a convenience, and a folder that refuses them is reported for the game.
    fn remember(&mut self) {
        self.choices.hints = self.services.hints;
        if self.remembered.as_ref() != Some(&self.choices) {
            let _ = self.state_directory.as_deref().map(|folder| self.choices.save(folder));
            self.remembered = Some(self.choices.clone());
        }
    }
}
