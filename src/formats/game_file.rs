//! The one game that `analyze` or `review` is given: typed, or in a file of any kind that we read.

use super::position_file::{FileSettings, PositionFile, PositionRow};
use super::table::ColumnChoice;
use super::{MAX_FILE_BYTES, decoded, open, saved_game, shown, without_comments};
use crate::abi::{Board, Session, Side};
use crate::core::reader::fields::{is_json, is_separator};
use crate::core::reader::json::{self, JsonObject};
use crate::core::reader::survey::Survey;
use crate::core::reader::{Reader, Reading, Source, Written, record};
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;

/// The most that an episode, a match's log or a file of games may take.
const MAX_DOCUMENT_BYTES: usize = 16 << 20;

pub struct Finder {
    pub reader: Reader,
    pub column: Option<ColumnChoice>,
    /// Counted from 1.
    pub game_number: Option<usize>,
}

pub struct FoundGame {
    pub session: Session,
    /// Whether only the stones were given, so that the order of the moves is a guess.
    pub is_from_board: bool,
    /// What the input called the side that the session calls X.
    pub began: Side,
    pub note: Option<String>,
}

impl From<Reading> for FoundGame {
    fn from(reading: Reading) -> Self {
        let is_from_board: bool = reading.source != Source::Moves;
        Self { session: reading.session(), is_from_board, began: reading.began, note: reading.note }
    }
}

impl From<Session> for FoundGame {
    fn from(session: Session) -> Self {
        Self { session, is_from_board: false, began: Side::X, note: None }
    }
}

impl FoundGame {
    /// The same moves from a board that differs only in how it is shown.
    pub fn replayed_on(&self, start: &Board) -> Session {
        let mut session = Session::new(start, self.session.seed());
        self.session.moves().iter().for_each(|&choice| session.play(choice).expect("they were legal before"));
        session
    }

    /// The session, with its columns written as the reader counts them.
    pub fn counted_like(&self, reader: &Reader) -> Session {
        let start: Board = self.session.start();
        match reader.zero_based && start.game() == reader.empty.game() {
            true => self.replayed_on(&start.counting_from_zero()),
            false => self.session.clone(),
        }
    }
}

impl Finder {
    /// The words of a command line: a position, or the name of a file.
    pub fn in_words(&self, words: &[OsString]) -> Result<FoundGame, String> {
        let text: String = words.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        let has_only_digits: bool = text.chars().all(|c| c.is_ascii_digit() || is_separator(c));
        let reading: Result<Reading, String> = match words {
            [name] if text == "-" || !has_only_digits && Path::new(name).exists() => {
                return self.in_file(name.as_ref(), false);
            }
            [_] => self.reader.read_text(&text).map_err(String::from),
            // Each further word is more moves, if it can be.
            _ => self.reader.read_moves(&text).or_else(|refusal| match self.reader.written(&text) {
                Ok(Written::Moves(_)) => Err(refusal.into()),
                _ => Ok(self.reader.read_text(&text)?),
            }),
        };
        match (reading, words) {
            (Err(_), [name]) if is_file_name(&text) => self.in_file(name.as_ref(), false),
            (reading, _) => self.choose([reading]).map(FoundGame::from),
        }
    }

    /// A file, or standard input for `-`. With `expects_drawing`, one in no known form is refused
    /// as a drawing.
    pub fn in_file(&self, path: &Path, expects_drawing: bool) -> Result<FoundGame, String> {
        (read_text_file(path)
            .map_err(|error| error.to_string())
            .and_then(|text| self.in_text(&text, expects_drawing)))
        .map_err(|cause| format!("{}: {cause}", shown(path)))
    }

    pub fn in_text(&self, text: &str, expects_drawing: bool) -> Result<FoundGame, String> {
        if saved_game::has_header(text) {
            return self.choose([saved_game::parse(text.as_bytes())]).map(FoundGame::from);
        }
        let content: String = without_comments(text);
        if is_json(content.trim_start()) {
            return self.in_json(&content).map(FoundGame::from);
        }
        let reading: Result<Reading, String> = match record::games(&content) {
            Some(games) => self.choose(games.map(|game| Ok(self.reader.read_moves(game)?))),
            None => match self.reader.read_drawing(if text.len() <= MAX_FILE_BYTES { text } else { "" }) {
                Ok(reading) => self.choose([Ok(reading)]),
                Err(no_board) => self.in_rows(&content).map_err(|cause: String| {
                    let is_drawing: bool =
                        no_board.rows > if expects_drawing { 0 } else { self.reader.empty.height() / 2 };
                    if is_drawing && !cause.contains("--game-number") { no_board.cause } else { cause }
                }),
            },
        };
        reading.map(FoundGame::from)
    }

    /// One object, or one for each game.
    fn in_json(&self, text: &str) -> Result<Reading, String> {
        let (mut count, mut chosen, mut survey) = (0, None, Survey::default());
        for object in json::objects(text) {
            let object: &str = object?;
            count += 1;
            survey.note(&self.reader, count, &Written::Json(object));
            // A log that has been filtered keeps its games' numbers.
            let number = || JsonObject::parse(object).ok()?.get("game")?.parse::<usize>().ok();
            if self.game_number.is_none_or(|wanted| wanted == number().unwrap_or(count)) {
                chosen = Some(object);
            }
        }
        survey.objection(&self.reader).map_or(Ok(()), Err)?;
        let chosen: Option<&str> = chosen.filter(|_| count == 1 || self.game_number.is_some());
        Ok(survey.read(&self.reader, &Written::Json(chosen.ok_or_else(|| self.no_choice(count))?), false)?)
    }

    /// A list or a table, in which an empty line is no game. One line may be anything that can be typed.
    fn in_rows(&self, text: &str) -> Result<Reading, String> {
        let (reader, column): (Reader, Option<ColumnChoice>) = (self.reader, self.column.clone());
        let is_typed: bool = column.is_none() && text.trim().lines().count() == 1;
        let settings = FileSettings { reader, column, has_scores: false, answers_each_line: false };
        let marked = text.lines().flat_map(|line| [if line.trim().is_empty() { "#" } else { line }, "\n"]);
        let rows = PositionFile::in_memory(marked.collect::<String>().as_bytes(), &settings);
        let read = |row: PositionRow| {
            row.reading.map(|reading| *reading).map_err(|refusal| format!("line {}: {refusal}", row.line))
        };
        let listed =
            rows.map_err(|error| error.to_string()).and_then(|rows| self.choose(rows.map(|row| read(row?))));
        let typed = || is_typed.then(|| self.choose([reader.read_text(text).map_err(String::from)]).ok())?;
        listed.or_else(|cause| typed().ok_or(cause))
    }

    fn choose<T>(&self, games: impl IntoIterator<Item = Result<T, String>>) -> Result<T, String> {
        let (mut count, mut chosen): (usize, Option<T>) = (0, None);
        for game in games {
            count += 1;
            if self.game_number.is_none_or(|number| number == count) {
                chosen = Some(game?);
            }
        }
        chosen.filter(|_| count == 1 || self.game_number.is_some()).ok_or_else(|| self.no_choice(count))
    }

    fn no_choice(&self, count: usize) -> String {
        match self.game_number {
            _ if count == 0 => "there are no moves in it".into(),
            Some(number) => format!("--game-number: there is no game {number} among the {count} in it"),
            None => format!("it holds {count} games: choose one with --game-number N"),
        }
    }
}

/// Whether a word that is no position was more likely meant for a file than for moves.
fn is_file_name(word: &str) -> bool {
    let is_word = |text: &str| text.len() > 1 && text.chars().all(char::is_alphabetic);
    let has_extension: bool = word.rsplit_once('.').is_some_and(|(_, extension)| is_word(extension));
    let has_folder: bool =
        word.split_once('/').is_some_and(|(folder, _)| is_word(folder) && !word.contains(' '));
    // No column of the standard board has these letters.
    let starts_as_name: bool =
        word.starts_with(|c: char| matches!(c.to_ascii_lowercase(), 'h'..='z' | '/' | '.'));
    (has_extension || has_folder || starts_as_name && !word.contains(' '))
        && !record::is_address(word)
        && !record::is_numbered(word)
}

/// No more is read of an oversized file than it takes to tell.
fn read_text_file(path: &Path) -> io::Result<String> {
    let mut bytes: Vec<u8> = Vec::new();
    decoded(open(path)?).take(MAX_DOCUMENT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    match bytes.len() <= MAX_DOCUMENT_BYTES {
        true => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        false => Err(io::Error::other(format!("the file is over {} MiB", MAX_DOCUMENT_BYTES >> 20))),
    }
}
