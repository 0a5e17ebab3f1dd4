//! The title screen: its rows, and what the keys do to them.

use super::choices::{Choices, FIRSTS};
use super::input::{confirms, direction, stepped};
use super::request::Request;
use crate::abi::layout::{
    FIRST_RATING, MAX_RATING, MIN_CONNECT, MIN_RATING, NAME_CHARACTERS, STYLE_EXACT_LINES, STYLE_SQUARE,
};
use crate::abi::{Board, First, Game, Level, Name, Session};
use crate::services::saves::latest_unfinished;
use crate::services::setup::{Size, Variant};
use crossterm::event::KeyCode;
use std::path::{Path, PathBuf};

const RATING_STEP: i32 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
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
    Puzzles,
    Analysis,
}

/// The rows beneath the settings, which stand in two columns.
pub const ACTIVITIES: [Row; 3] = [Row::Continue, Row::Puzzles, Row::Analysis];
pub const ACTIVITY_ROWS: usize = ACTIVITIES.len().div_ceil(2);

pub struct Title {
    pub selected: Row,
    /// The name being typed.
    pub editing: Option<String>,
    pub saved: Option<(PathBuf, Session)>,
    pub message: String,
}

/// The neighbour of `current` in a list, going round at the ends.
fn cycled<T: Copy + PartialEq>(all: &[T], current: T, step: isize) -> T {
    let index: usize = all.iter().position(|&item| item == current).unwrap_or(0);
    all[(index as isize + step).rem_euclid(all.len() as isize) as usize]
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
    pub fn all(choices: &Choices) -> Vec<Self> {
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
        rows.extend(ACTIVITIES);
        rows
    }

    /// The label, and the value if it is a setting.
    pub fn describe(self, choices: &Choices) -> (&'static str, Option<String>) {
        let board: Board = choices.board();
        let (label, value): (&str, String) = match self {
            Self::Start => return ("Start a new game", None),
            Self::Continue => return ("Continue a saved game", None),
            Self::Puzzles => return ("Puzzles", None),
            Self::Analysis => return ("Analysis board", None),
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

impl Title {
    pub fn new(state_directory: Option<&Path>) -> Self {
        let (saved, unreadable) = state_directory.map(latest_unfinished).unwrap_or_default();
        let message: String =
            unreadable.first().map_or(String::new(), |reason| format!("Passing over {reason}"));
        Self { selected: Row::Start, editing: None, saved, message }
    }

    pub fn press(&mut self, key: KeyCode, choices: &mut Choices) -> Option<Request> {
        self.message.clear();
        if self.editing.is_some() {
            self.edit(key, choices);
            return None;
        }
        let rows: Vec<Row> = Row::all(choices);
        let index: usize = rows.iter().position(|&row| row == self.selected).unwrap_or(0);
        match (key, direction(key)) {
            (_, Some((0, down))) => self.selected = rows[stepped(index, down, rows.len())],
            (_, Some((across, _))) if ACTIVITIES.contains(&self.selected) => {
                let beside: usize = stepped(index, across * ACTIVITY_ROWS as isize, rows.len());
                self.selected =
                    Some(rows[beside]).filter(|row| ACTIVITIES.contains(row)).unwrap_or(self.selected);
            }
            (_, Some((across, _))) => self.selected.change(choices, across),
            (KeyCode::Char(digit @ ('1' | '2')), _) => {
                choices.people = if digit == '1' { 2 } else { 1 };
                self.selected = Row::Players;
            }
            (KeyCode::Char('c'), _) => return self.activate(Row::Continue),
            (KeyCode::Char('p'), _) => return self.activate(Row::Puzzles),
            (KeyCode::Char('a'), _) => return self.activate(Row::Analysis),
            (KeyCode::Esc | KeyCode::Char('q' | 'Q'), _) => return Some(Request::Quit),
            _ if confirms(key) => return self.activate(self.selected),
            _ => {}
        }
        None
    }

    /// `step` is -1 for a click on a setting's left arrow, and otherwise 1.
    pub fn click(&mut self, row: Row, step: isize, choices: &mut Choices) -> Option<Request> {
        self.finish_editing(choices);
        self.selected = row;
        row.change(choices, step);
        (matches!(row, Row::Start | Row::Name(_)) || ACTIVITIES.contains(&row)).then(|| self.activate(row))?
    }

    pub fn finish_editing(&mut self, choices: &mut Choices) {
        self.edit(KeyCode::Enter, choices);
    }

    fn activate(&mut self, row: Row) -> Option<Request> {
        match row {
            Row::Name(_) => self.editing = Some(String::new()),
            Row::Puzzles => return Some(Request::Puzzles),
            Row::Analysis => return Some(Request::Analyze),
            Row::Continue if self.saved.is_none() => {
                self.message = "There is no unfinished game to continue.".into()
            }
            Row::Continue => {
                return self.saved.take().map(|(path, session)| Request::Continue(path, session));
            }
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
