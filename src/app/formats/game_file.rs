//! The one game that `analyze` or `review` is given: typed, or in a file of any kind that we read.

use super::decoding::decoded;
use super::table::{Column, Item, Row, Settings, Table};
use super::{MAX_FILE_BYTES, open, saved_game, shown};
use crate::abi::{Board, Session, Side};
use crate::core::reader::fields::{fields, is_number, is_separator};
use crate::core::reader::line::Habits;
use crate::core::reader::{Form, Reader, Reading, Source, move_list};
use serde_json::{Deserializer, Value};
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;

/// The most that an episode or a match's log may take.
const MAX_JSON_BYTES: usize = 16 << 20;

pub struct Finder {
    pub reader: Reader,
    pub column: Option<Column>,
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
            _ => self.reader.read_moves(&text).or_else(|refusal| match self.reader.form_of(&text) {
                Ok(Form::Moves(_)) => Err(refusal.into()),
                _ => Ok(self.reader.read_text(&text)?),
            }),
        };
        match (reading, words) {
            (Err(_), [name]) if is_file_name(&text) => self.in_file(name.as_ref(), false),
            (reading, _) => self.choose(vec![reading]).map(FoundGame::from),
        }
    }

    /// A file, or standard input for `-`. With `expects_drawing`, one in no known form is refused
    /// as a drawing.
    pub fn in_file(&self, path: &Path, expects_drawing: bool) -> Result<FoundGame, String> {
        (read_text_file(path).and_then(|text| self.in_text(&text, expects_drawing)))
            .map_err(|cause| format!("{}: {cause}", shown(path)))
    }

    pub fn in_text(&self, text: &str, expects_drawing: bool) -> Result<FoundGame, String> {
        if saved_game::has_header(text) {
            let session: Session = self.choose(vec![saved_game::parse(text.as_bytes())])?;
            return Ok(session.into());
        }
        let content: Vec<&str> = text
            .split(['\n', '\r'])
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with('#') && !line.starts_with("```"))
            .collect();
        let whole: String = content.join("\n");
        let reading: Reading = match content[..] {
            _ if whole.starts_with('{') => self.in_json(&whole)?,
            [first, second, ..] if move_list::is_numbered(first) && !move_list::is_numbered(second) => {
                self.choose(vec![self.reader.read_moves(&whole).map_err(String::from)])?
            }
            _ => self.in_rows(text, &content, expects_drawing)?,
        };
        Ok(reading.into())
    }

    /// One object, or one for each game.
    fn in_json(&self, text: &str) -> Result<Reading, String> {
        let (mut count, mut chosen): (usize, Option<Value>) = (0, None);
        for object in Deserializer::from_str(text).into_iter::<Value>() {
            let object: Value = object.map_err(|error| format!("this is not valid JSON: {error}"))?;
            count += 1;
            // A log that has been filtered keeps its games' numbers.
            let number: usize = object["game"].as_u64().map_or(count, |number| number as usize);
            if self.game_number.is_none_or(|wanted| wanted == number) {
                chosen = Some(object);
            }
        }
        match chosen.filter(|_| count == 1 || self.game_number.is_some()) {
            Some(object) => Ok(self.reader.read_value(&object)?),
            None => Err(self.no_choice(count)),
        }
    }

    /// A drawing, a list or a table.
    fn in_rows(&self, text: &str, content: &[&str], expects_drawing: bool) -> Result<Reading, String> {
        let reader: &Reader = &self.reader;
        let has_positions: bool = content.iter().any(|line| {
            reader.is_position_beside_drawing(line) || fields(line).count() >= reader.empty.cell_count()
        });
        let no_drawing: Option<String> = match reader.read_drawing(text) {
            Ok(reading) => return self.choose(vec![Ok(reading)]),
            Err(_) if has_positions => None,
            Err(refusal) if 2 * refusal.rows > reader.empty.height() => return Err(refusal.cause),
            Err(refusal) => {
                (expects_drawing && (refusal.rows > 0 || content.len() != 1)).then_some(refusal.cause)
            }
        };
        if let [line] = content
            && self.column.is_none()
            && !text.lines().any(|untrimmed| untrimmed.trim() == *line && is_early_answer(untrimmed, reader))
            && let Ok(reading) = reader.read_text(line)
        {
            return self.choose(vec![Ok(reading)]);
        }

        let settings = Settings { reader: *reader, column: self.column.clone(), has_scores: false };
        let text: String = text.replace("\r\n", "\n");
        let lines: Vec<&str> = text.split(['\n', '\r']).collect();
        let is_blank = |line: usize| lines.get(line - 1).is_some_and(|line| line.trim().is_empty());
        let mut readings: Vec<Result<Reading, String>> = Vec::new();
        for item in Table::in_memory(text.trim_end().as_bytes(), &settings)? {
            match item {
                Item::Row(Row { line, .. }) if is_blank(line) => {}
                Item::Row(Row { line, reading, .. }) => readings.push(
                    reading.map_err(|refusal| format!("line {line}: not a saved game, nor moves: {refusal}")),
                ),
                Item::Failure(cause) => return Err(cause),
            }
        }
        if readings.iter().all(Result::is_err)
            && let Some(cause) = no_drawing
        {
            return Err(cause);
        }
        self.choose(readings)
    }

    fn choose<T>(&self, mut games: Vec<Result<T, String>>) -> Result<T, String> {
        let count: usize = games.len();
        match self.game_number {
            Some(number) if number <= count => games.swap_remove(number - 1),
            None if count == 1 => games.swap_remove(0),
            None => Err(games.into_iter().find_map(Result::err).unwrap_or_else(|| self.no_choice(count))),
            Some(_) => Err(self.no_choice(count)),
        }
    }

    fn no_choice(&self, count: usize) -> String {
        match self.game_number {
            _ if count == 0 => "there are no moves in it".into(),
            Some(number) => format!("--game-number: there is no game {number} among the {count} in it"),
            None => format!("it holds {count} games: choose one with --game-number N"),
        }
    }
}

/// Whether a line is what `solve` writes after no move or one, which would pass for more moves.
fn is_early_answer(line: &str, reader: &Reader) -> bool {
    reader.is_empty_board_with_scores(line, &Habits::default())
        || matches!(fields(line).collect::<Vec<&str>>()[..], [first, second] if is_number(first) && reader.is_one_move(first) && reader.is_one_move(second))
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
    (has_extension || has_folder || starts_as_name && !word.contains(' ')) && !move_list::is_address(word)
}

/// No more is read of an oversized file than it takes to tell.
fn read_text_file(path: &Path) -> Result<String, String> {
    let describe = |error: io::Error| error.to_string();
    let mut source = decoded(open(path).map_err(describe)?);
    let mut bytes: Vec<u8> = Vec::new();
    source.by_ref().take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(describe)?;
    if bytes.len() > MAX_FILE_BYTES {
        if !bytes.trim_ascii_start().starts_with(b"{") {
            return Err(format!("the file is over {} KiB", MAX_FILE_BYTES >> 10));
        }
        source.take((MAX_JSON_BYTES + 1 - bytes.len()) as u64).read_to_end(&mut bytes).map_err(describe)?;
        if bytes.len() > MAX_JSON_BYTES {
            return Err(format!("the file is over {} MiB", MAX_JSON_BYTES >> 20));
        }
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
