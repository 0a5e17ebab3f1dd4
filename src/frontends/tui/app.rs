//! Which screen is showing, and how one leads to the next.

use super::analysis::AnalysisPage;
use super::editor::Editor;
use super::input::Input;
use super::lessons::Lessons;
use super::openings::OpeningsPage;
use super::page::Page;
use super::play::Play;
use super::request::Request;
use super::services::Services;
use super::title::Title;
use super::training::TrainingPage;
use super::training::menu::Menu;
use super::view::{self, Target, Targets};
use super::{Choices, Launch, Opening, Palette};
use crate::abi::{First, Level, Session, Side, random_next, random_seed};
use crate::app::control::GameControl;
use crate::app::history;
use crate::app::setup::{GivenPosition, Variant};
use crate::app::thinker::{Thinker, Thought};
use crate::formats::game_file::FoundGame;
use crossterm::event::KeyCode;
use ratatui::Frame;
use std::time::Instant;

pub struct App {
    /// None once the player has quit.
    page: Option<Page>,
    /// The screens that Esc leads back through, to the title screen.
    beneath: Vec<Page>,
    /// While the help covers the page, the first of its lines in view.
    help_from: Option<usize>,
    /// Whether that help is the definitions of the terms on the page.
    defines_terms: bool,
    is_too_small: bool,
    choices: Choices,
    /// As they were last written to disk.
    remembered: Option<Choices>,
    /// For the next game that is started.
    seed: u64,
    palette: Palette,
    services: Services,
    /// What the mouse can reach in the last frame.
    targets: Targets,
}

impl App {
    pub fn new(launch: Launch, thinker: Thinker) -> Self {
        let Launch { choices, opening, seed, palette, animated, delay, state_directory } = launch;
        let services = Services {
            thinker,
            control: GameControl::new(state_directory, true),
            animated,
            delay,
            hints: choices.hints,
        };
        let mut app = Self {
            page: None,
            beneath: Vec::new(),
            help_from: None,
            defines_terms: false,
            is_too_small: false,
            choices,
            remembered: None,
            seed: seed.unwrap_or_else(random_seed),
            palette,
            services,
            targets: Targets::default(),
        };
        match opening {
            Opening::Title => app.go_back(),
            Opening::Settings => app.open_and_load(Page::Title(Title::on_settings())),
            Opening::Lessons => app.grant(Request::Lessons),
            Opening::Openings(trail) => app.grant(Request::Openings(trail)),
            Opening::Game(moves) => app.start_game(&moves),
            Opening::Resume(path, session) => app.grant(Request::Continue(path, session)),
            Opening::History => app.grant(Request::History),
            Opening::Training(course) => app.grant(course.map_or(Request::TrainingMenu, Request::Train)),
            Opening::Analysis(found) => app.analyze(found),
        }
        app.remember();
        app
    }

    pub fn has_quit(&self) -> bool {
        self.page.is_none()
    }

    pub fn save_warning(&self) -> Option<&str> {
        self.services.control.warning()
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        self.is_too_small = view::is_too_small(frame.area().as_size());
        self.targets = match (&self.page, self.help_from) {
            (None, _) => return,
            _ if self.is_too_small => view::ask_for_room(frame),
            (Some(page), Some(first)) if self.defines_terms => {
                page.draw(frame, &self.choices, &self.services, &self.palette, &self.targets);
                view::help::draw_terms(frame, &page.unseen_text(), first, &self.palette)
            }
            (Some(page), Some(first)) => page.draw_help(frame, &self.choices, first, &self.palette),
            (Some(page), None) => {
                page.draw(frame, &self.choices, &self.services, &self.palette, &self.targets)
            }
        };
    }

    /// No move is made, by anyone, on a board that cannot be seen.
    fn is_covered(&self) -> bool {
        self.is_too_small || self.help_from.is_some()
    }

    pub fn handle(&mut self, input: Input) {
        let is_typing: bool = !self.is_too_small && self.page.as_ref().is_some_and(Page::is_typing);
        match input {
            Input::Interrupt => self.page = None,
            Input::Key(KeyCode::Char('q' | 'Q')) if !is_typing => self.page = None,
            Input::Resized(size) => self.is_too_small = view::is_too_small(size),
            _ if self.is_too_small => {}
            Input::Key(KeyCode::Esc) if self.help_from.is_some() => self.help_from = None,
            Input::Key(_) | Input::Click(_) if self.help_from.is_some() => {
                self.help_from = self.targets.more_help.take()
            }
            _ if self.help_from.is_some() => {}
            Input::Key(KeyCode::Char('?')) if !is_typing => {
                (self.help_from, self.defines_terms) = (Some(0), false)
            }
            Input::Key(KeyCode::Char('d')) if self.page.as_ref().is_some_and(Page::has_terms) => {
                (self.help_from, self.defines_terms) = (Some(0), true)
            }
            _ => self.pass_on(input),
        }
        self.remember();
    }

    fn pass_on(&mut self, input: Input) {
        let Some(page) = &mut self.page else { return };
        let (choices, services) = (&mut self.choices, &mut self.services);
        let target: Option<Target> =
            if let Input::Hover(at) | Input::Click(at) = input { self.targets.at(at) } else { None };
        let request: Option<Request> = match (input, target) {
            (Input::Click(_), Some(Target::Key(key))) => {
                page.finish_typing(choices);
                return self.handle(Input::Key(key));
            }
            (Input::Click(_), Some(target)) => page.click(target, choices, services),
            (Input::Key(key), _) => page.press(key, choices, services),
            (Input::Hover(_), _) => return page.hover(target),
            (Input::Scroll(step), _) => return page.scroll(step, services),
            _ => None,
        };
        request.into_iter().for_each(|request| self.grant(request));
    }

    pub fn receive(&mut self, request: u64, thought: Thought) {
        if let Some(page) = &mut self.page
            && self.services.thinker.awaits(request)
            && let Some(request) = page.receive(thought, &self.choices, &mut self.services)
        {
            self.grant(request);
        }
    }

    pub fn advance(&mut self) {
        if !self.is_covered()
            && let Some(page) = &mut self.page
        {
            page.advance(&mut self.services);
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.page.as_ref().filter(|_| !self.is_covered())?.wake_at()
    }

    fn grant(&mut self, request: Request) {
        // The targets of one page mean nothing on the next.
        self.targets = Targets::default();
        self.services.thinker.cancel();
        match request {
            Request::Back => self.go_back(),
            Request::Quit => self.page = None,
            Request::Start => self.start_game(&GivenPosition::default()),
            Request::PlayAtOwnLevel => self.play_at_own_level(),
            Request::Lessons => self.open_and_load(Page::Lessons(Lessons::default())),
            Request::Openings(trail) => {
                self.open_and_load(Page::Openings(Box::new(OpeningsPage::new(*trail))))
            }
            Request::Continue(path, session) => {
                self.services.control.resume(&path, &session);
                self.show_play(session);
            }
            Request::History => self.open_and_load(Page::History(Box::default())),
            Request::TrainingMenu => self.open_and_load(Page::TrainingMenu(Menu::default())),
            Request::Train(course) => {
                let training = TrainingPage::new(course, self.take_seed(), &mut self.services);
                self.open(Page::Training(Box::new(training)));
            }
            Request::Analyze(session) => self.analyze(session.into()),
            Request::Review(session, at) => {
                let analysis = AnalysisPage::review(session, at, &mut self.services);
                self.open(Page::Analysis(Box::new(analysis)));
            }
            Request::Edit(board) => self.open(Page::Editor(Box::new(Editor::new(&board)))),
            Request::SetUp(found) => {
                // It takes the place of the editor, and of the analysis that led there.
                self.page = None;
                self.beneath.pop();
                self.analyze(found);
            }
            Request::PlayOn(session) => self.play_on(session),
        }
    }

    /// The title screen is not kept, since it is out of date by the time that it shows again.
    fn open(&mut self, page: Page) {
        self.beneath.extend(self.page.replace(page).filter(|left| !matches!(left, Page::Title(_))));
    }

    fn open_and_load(&mut self, mut page: Page) {
        page.resume(&mut self.services);
        self.open(page);
    }

    fn go_back(&mut self) {
        if matches!(self.page, Some(Page::Play(_))) {
            self.services.control.leave();
        }
        let mut page: Page = self.beneath.pop().unwrap_or_else(|| Page::Title(Title::new()));
        page.resume(&mut self.services);
        self.page = Some(page);
    }

    fn take_seed(&mut self) -> u64 {
        let seed: u64 = self.seed;
        self.seed = !random_next(&mut self.seed);
        seed
    }

    /// Shows the game that `seat` makes of the choices, with `auto` at the player's present rating.
    fn show_new_play(&mut self, choices: Choices, first: First, seat: impl FnOnce(&Choices, u64) -> Session) {
        let mut message = String::new();
        let level: Level = history::settled(choices.level, |warning| message = warning.into());
        let session: Session = seat(&Choices { level, ..choices }, self.take_seed());
        let mut play = Play::new(session, first, &mut self.services);
        play.message += &message;
        self.open(Page::Play(Box::new(play)));
    }

    fn start_game(&mut self, moves: &GivenPosition) {
        self.show_new_play(self.choices.clone(), self.choices.who_starts(), |choices, seed| {
            choices.session(seed, moves).expect("the choices and the moves were checked")
        });
    }

    fn play_at_own_level(&mut self) {
        let choices =
            Choices { variant: Variant::default(), people: 1, level: Level::AUTO, ..self.choices.clone() };
        let first: First = choices.who_starts();
        self.show_new_play(choices, first, |choices, seed| {
            choices.session(seed, &GivenPosition::default()).expect("7x6 has that level")
        });
    }

    fn show_play(&mut self, session: Session) {
        let play = Play::new(session, First::AsSeated, &mut self.services);
        self.open(Page::Play(Box::new(play)));
    }

    fn analyze(&mut self, found: FoundGame) {
        let analysis = AnalysisPage::of(found, &mut self.services);
        self.open(Page::Analysis(Box::new(analysis)));
    }

    /// A game's own review leads back into its series. Any other position starts a new game.
    fn play_on(&mut self, session: Session) {
        let has_players: bool = !session.name(Side::X).is_empty();
        if has_players && let Some(Page::Play(play)) = self.beneath.last_mut() {
            play.play_on(session, &mut self.services);
            return self.page = self.beneath.pop();
        }
        self.services.control.leave();
        if has_players {
            // Each game takes a seed, so that those after it go the same way.
            self.take_seed();
            self.show_play(session);
        } else {
            self.show_new_play(self.choices.clone(), First::AsSeated, |choices, seed| {
                choices.seated(&session, seed)
            });
        }
    }

    /// Choices are only a convenience, and a folder that refuses them is reported for the game.
    fn remember(&mut self) {
        self.choices.hints = self.services.hints;
        if self.remembered.as_ref() != Some(&self.choices) {
            let _ = self.services.control.folder.as_deref().map(|folder| self.choices.save(folder));
            self.remembered = Some(self.choices.clone());
        }
    }
}
