//! The title screen: what to do next or, one key away, the form for a new game.

use super::choices::{Choices, FIRSTS};
use super::input::{confirms, cycled, direction, stepped};
use super::request::Request;
use super::services::Services;
use crate::abi::layout::{
    FIRST_RATING, MAX_RATING, MIN_CONNECT, MIN_RATING, NAME_CHARACTERS, STYLE_EXACT_LINES, STYLE_SQUARE,
    SUGGEST_GAME, SUGGESTIONS, TRAIN_LESSONS,
};
use crate::abi::{Board, First, Game, Level, Mode, Name, Session, Suggestion, Trail};
use crate::app::history::History;
use crate::app::saves;
use crate::app::setup::{Size, Variant};
use crate::app::thinker::Thought;
use crossterm::event::KeyCode;
use std::path::PathBuf;

const RATING_STEP: i32 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
    /// A lesson, a drill or a game; the first is the next step.
    Suggested(usize),
    Start,
    Game,
    /// Both sides of a square board.
    Size,
    Width,
    Height,
    Connect,
    /// Whether a longer line wins.
    Exact,
    Players,
    Level,
    /// Of a level that is given as one.
    Rating,
    First,
    Name(usize),
    Continue,
    Analysis,
    Training,
    History,
    Settings,
    Lessons,
    Openings,
}

/// The rows beneath the suggestions, which stand in two columns.
pub const ACTIVITIES: [Row; 8] = [
    Row::Start,
    Row::Settings,
    Row::Continue,
    Row::History,
    Row::Lessons,
    Row::Training,
    Row::Openings,
    Row::Analysis,
];
pub const ACTIVITY_ROWS: usize = ACTIVITIES.len().div_ceil(2);

pub struct Title {
    pub selected: Row,
    pub shows_settings: bool,
    /// None until the player's progress has been read.
    pub suggestions: Option<[Suggestion; SUGGESTIONS]>,
    /// The name being typed.
    pub editing: Option<String>,
    /// None until the history has been read.
    pub past: Option<Past>,
    pub message: String,
    /// A row that was chosen before what it needs was read. Any other key takes that back.
    wanted: Option<Row>,
}

/// What the title screen needs of the history.
pub struct Past {
    /// The unfinished game that was played last.
    pub saved: Option<(PathBuf, Session)>,
    /// None before the first game that counts.
    pub rating: Option<i32>,
}

fn is_rating(level: Level) -> bool {
    !level.is_named() && !level.is_auto()
}

/// What the level's row goes through: the named ones, then `auto` and one rating where they exist.
fn levels(board: &Board, chosen: Level) -> Vec<Level> {
    let rated: Option<Level> = if is_rating(chosen) { Some(chosen) } else { Level::rated(FIRST_RATING) };
    let others = [Level::AUTO].into_iter().chain(rated).filter(|&level| board.has_level(level));
    board.levels().into_iter().chain(others).collect()
}

impl Row {
    fn settings(choices: &Choices) -> Vec<Self> {
        let game: Game = choices.variant.game;
        let mut rows: Vec<Self> = vec![Self::Start, Self::Game];
        match game.has(STYLE_SQUARE) || game.sides().count() == 1 {
            true => rows.push(Self::Size),
            false => rows.extend([Self::Width, Self::Height]),
        }
        rows.extend((choices.board().shape().connect > 0).then_some(Self::Connect));
        rows.extend(game.listed_form().exact().map(|_| Self::Exact));
        rows.push(Self::Players);
        rows.extend((choices.people < 2).then_some(Self::Level));
        rows.extend((choices.people < 2 && is_rating(choices.level)).then_some(Self::Rating));
        rows.extend(match choices.people {
            0 => &[][..],
            1 => &[Self::First, Self::Name(0)],
            _ => &[Self::Name(0), Self::Name(1)],
        });
        rows
    }

    /// The label, and the value if it is a setting.
    pub fn describe(self, choices: &Choices) -> (&'static str, Option<String>) {
        let board: Board = choices.board();
        let (label, value): (&str, String) = match self {
            Self::Start => return ("Start a new game", None),
            Self::Continue => return ("Continue a saved game", None),
            Self::Analysis => return ("Analysis board", None),
            Self::Training => return ("Training", None),
            Self::History => return ("History", None),
            Self::Settings => return ("Set up a game...", None),
            Self::Lessons => return ("Lessons", None),
            Self::Openings => return ("Openings", None),
            Self::Suggested(_) => return ("...", None),
            Self::Game => ("Game", board.game().title().into()),
            Self::Size => ("Board size", Size::of(&board).to_string()),
            Self::Width => ("Board width", board.width().to_string()),
            Self::Height => ("Board height", board.height().to_string()),
            Self::Connect => ("In a row", board.shape().connect.to_string()),
            Self::Exact if board.game().has(STYLE_EXACT_LINES) => ("A longer line", "Does not win".into()),
            Self::Exact => ("A longer line", "Wins too".into()),
            Self::Players => (
                "Players",
                ["Watch the computer", "Against the computer", "Two players"][choices.people].into(),
            ),
            Self::Level if is_rating(choices.level) => ("Level", "by rating".into()),
            Self::Rating => ("Rating", choices.level.to_string()),
            Self::Level => ("Level", choices.level.to_string()),
            Self::First if choices.first == First::Human => ("Who goes first", "You".into()),
            Self::First if choices.first == First::Computer => ("Who goes first", "The computer".into()),
            Self::First => ("Who goes first", "Toss a coin".into()),
            Self::Name(index) => (["Your name", "Second name"][index], choices.names[index].clone()),
        };
        (label, Some(value))
    }

    fn change(self, choices: &mut Choices, step: isize) {
        let (board, game) = (choices.board(), choices.variant.game);
        let side = |side: u32| {
            side.saturating_add_signed(step as i32).clamp(*game.sides().start(), *game.sides().end())
        };
        let size: Size = Size::of(&board);
        match self {
            Self::Game => {
                let game: Game = cycled(&Game::listed().collect::<Vec<Game>>(), game.listed_form(), step);
                choices.variant = Variant { game, ..Variant::default() };
            }
            Self::Size => choices.variant.size = Some(Size::square(side(size.width))),
            Self::Width => choices.variant.size = Some(Size { width: side(size.width), ..size }),
            Self::Height => choices.variant.size = Some(Size { height: side(size.height), ..size }),
            Self::Connect => {
                let connect: u32 = board.shape().connect.saturating_add_signed(step as i32);
                choices.variant.connect = Some(connect.clamp(MIN_CONNECT, size.width.max(size.height)));
            }
            Self::Exact => choices.variant.game = cycled(&game.forms().collect::<Vec<Game>>(), game, step),
            Self::Players => choices.people = cycled(&[1, 2, 0], choices.people, step),
            Self::Level => choices.level = cycled(&levels(&board, choices.level), choices.level, step),
            Self::Rating => {
                let rating: u32 = choices.level.rating().saturating_add_signed(step as i32 * RATING_STEP);
                choices.level =
                    Level::rated(rating.clamp(MIN_RATING, MAX_RATING)).expect("it is on the scale");
            }
            Self::First => choices.first = cycled(&FIRSTS.map(|(first, _)| first), choices.first, step),
            _ => {}
        }
        choices.make_valid();
    }
}

fn request_for(suggestion: Suggestion) -> Request {
    match Mode::ALL.into_iter().find(|&mode| mode as u32 == suggestion.mode) {
        Some(drill) => Request::Train(drill.into()),
        None if suggestion.mode == SUGGEST_GAME => Request::PlayAtOwnLevel,
        None if suggestion == (Suggestion { mode: TRAIN_LESSONS, figure: 0 }) => Request::Lessons,
        None => Request::Train(Mode::Lessons.into()),
    }
}

impl Title {
    pub fn new() -> Self {
        Self {
            selected: Row::Suggested(0),
            shows_settings: false,
            suggestions: None,
            editing: None,
            past: None,
            message: String::new(),
            wanted: None,
        }
    }

    pub fn on_settings() -> Self {
        Self { selected: Row::Start, shows_settings: true, ..Self::new() }
    }

    pub fn rows(&self, choices: &Choices) -> Vec<Row> {
        match self.shows_settings {
            true => Row::settings(choices),
            false => (0..SUGGESTIONS).map(Row::Suggested).chain(ACTIVITIES).collect(),
        }
    }

    /// The history comes first, and then the progress, which may take the solver.
    pub fn receive(
        &mut self,
        thought: Thought,
        choices: &Choices,
        services: &mut Services,
    ) -> Option<Request> {
        match thought {
            Thought::History(history) => {
                self.take_in(history.clone());
                services.read_progress(Some(history));
            }
            Thought::Progress(progress) => self.suggestions = Some(progress.suggestions()),
            _ => {}
        }
        self.wanted.take().and_then(|row| self.activate(row, choices))
    }

    fn take_in(&mut self, mut history: History) {
        let rating: Option<i32> = history.ratings().last().map(|rating| rating.value);
        history.games.retain(|entry| !entry.is_over());
        let saved = history
            .last_played()
            .and_then(|entry| Some((entry.path.clone(), saves::load(&entry.path).ok()?)));
        self.past = Some(Past { saved, rating });
        if let Some(reason) = history.unreadable.last() {
            self.message = format!("Passing over {reason}");
        }
    }

    pub fn press(&mut self, key: KeyCode, choices: &mut Choices) -> Option<Request> {
        self.message.clear();
        self.wanted = None;
        if self.editing.is_some() {
            self.edit(key, choices);
            return None;
        }
        let rows: Vec<Row> = self.rows(choices);
        let index: usize = rows.iter().position(|&row| row == self.selected).unwrap_or(0);
        match (key, direction(key)) {
            (_, Some((0, down))) => self.selected = rows[stepped(index, down, rows.len())],
            (_, Some((across, _))) if self.shows_settings => self.selected.change(choices, across),
            (_, Some((across, _))) => {
                let beside =
                    index.checked_add_signed(across * ACTIVITY_ROWS as isize).and_then(|at| rows.get(at));
                if let Some(&row) = beside.filter(|row| ACTIVITIES.contains(row) && index >= SUGGESTIONS) {
                    self.selected = row;
                }
            }
            (KeyCode::Char(digit @ ('1' | '2')), _) => {
                choices.people = if digit == '1' { 1 } else { 2 };
                (self.selected, self.shows_settings) = (Row::Players, true);
            }
            (KeyCode::Char('n'), _) => return Some(Request::Start),
            (KeyCode::Char('s'), _) => return self.activate(Row::Settings, choices),
            (KeyCode::Char('c'), _) => return self.activate(Row::Continue, choices),
            (KeyCode::Char('p'), _) => return Some(Request::Train(Mode::Fastest.into())),
            (KeyCode::Char('a'), _) => return self.activate(Row::Analysis, choices),
            (KeyCode::Char('t'), _) => return self.activate(Row::Training, choices),
            (KeyCode::Char('g'), _) => return self.activate(Row::History, choices),
            (KeyCode::Char('e'), _) => return self.activate(Row::Lessons, choices),
            (KeyCode::Char('o'), _) => return self.activate(Row::Openings, choices),
            (KeyCode::Esc, _) if self.shows_settings => {
                (self.selected, self.shows_settings) = (Row::Start, false)
            }
            (KeyCode::Esc | KeyCode::Char('q' | 'Q'), _) => return Some(Request::Quit),
            _ if confirms(key) => return self.activate(self.selected, choices),
            _ => {}
        }
        None
    }

    /// `step` is -1 for a click on a setting's left arrow, and otherwise 1.
    pub fn click(&mut self, row: Row, step: isize, choices: &mut Choices) -> Option<Request> {
        self.finish_editing(choices);
        self.selected = row;
        row.change(choices, step);
        (matches!(row, Row::Suggested(_) | Row::Name(_)) || ACTIVITIES.contains(&row))
            .then(|| self.activate(row, choices))?
    }

    pub fn finish_editing(&mut self, choices: &mut Choices) {
        self.edit(KeyCode::Enter, choices);
    }

    fn activate(&mut self, row: Row, choices: &Choices) -> Option<Request> {
        match row {
            Row::Name(_) => self.editing = Some(String::new()),
            Row::Settings => (self.selected, self.shows_settings) = (Row::Start, true),
            Row::Analysis => return Some(Request::Analyze(Session::new(&choices.board(), 0))),
            Row::Training => return Some(Request::TrainingMenu),
            Row::History => return Some(Request::History),
            Row::Lessons => return Some(Request::Lessons),
            Row::Openings => return Trail::on(&Board::standard()).ok().map(Box::new).map(Request::Openings),
            Row::Suggested(index) => match self.suggestions {
                None => self.wanted = Some(row),
                Some(suggestions) => return Some(request_for(suggestions[index])),
            },
            Row::Continue => match self.past.as_mut().map(|past| past.saved.take()) {
                None => self.wanted = Some(row),
                Some(None) => self.message = "There is no unfinished game to continue.".into(),
                Some(Some((path, session))) => return Some(Request::Continue(path, session)),
            },
            _ => return Some(Request::Start),
        }
        None
    }

    fn edit(&mut self, key: KeyCode, choices: &mut Choices) {
        let (Some(typed), Row::Name(index)) = (&mut self.editing, self.selected) else { return };
        match key {
            KeyCode::Char(_) if typed.chars().count() == NAME_CHARACTERS => {
                self.message = format!("A name keeps its first {NAME_CHARACTERS} characters.");
            }
            KeyCode::Char(character) if !Name::clean(character.to_string().as_bytes()).was_filtered => {
                typed.push(character)
            }
            KeyCode::Backspace => drop(typed.pop()),
            KeyCode::Enter | KeyCode::Up | KeyCode::Down | KeyCode::Esc => {
                if key != KeyCode::Esc && !typed.is_empty() {
                    choices.names[index] = Name::clean(typed.as_bytes()).text;
                }
                self.editing = None;
            }
            _ => {}
        }
    }
}
