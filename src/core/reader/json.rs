//! Positions in JSON: Kaggle's observations and episodes, OpenSpiel's states, and any record with
//! `moves`. Values are never built, only found in the text, so a file costs little more than its size.

use super::cells::{CellOrder, CellRow};
use super::fields::integer;
use super::move_list::{self, Notation};
use super::numbers::{ends_in_padding, rounded};
use super::stones::{cells_of, doubt, set_up, turn_of, with_history};
use super::{Reader, Reading, Refusal, Source, Written};
use crate::abi::layout::Shape;
use crate::abi::{Board, Cell, Game, Move, Side};
use crate::core::size::Size;
use crate::core::text::quoted;
use serde_json::Deserializer;
use serde_json::value::RawValue;
use std::borrow::Cow;

/// An object with more keys than this is no position.
const MOST_KEYS: usize = 4096;

fn invalid(error: serde_json::Error) -> String {
    format!("this is not valid JSON: {error}")
}

/// The text of each value in a text that has any number of them.
fn values(text: &str) -> impl Iterator<Item = Result<&str, String>> {
    Deserializer::from_str(text).into_iter().map(|value| value.map(RawValue::get).map_err(invalid))
}

/// The items of a valid array, or the keys and values of a valid object in turn.
fn items(json: &str) -> impl Iterator<Item = &str> {
    let mut rest: &str = json.strip_prefix(['[', '{']).unwrap_or_default();
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches([',', ':', ' ', '\t', '\n', '\r']);
        // Most items are strings with no escapes, which end at the next quote.
        let plain =
            rest.strip_prefix('"').and_then(|it| it.split_once('"')).filter(|(it, _)| !it.ends_with('\\'));
        let item: &str = match plain {
            Some((inside, _)) => &rest[..inside.len() + 2],
            None if rest.starts_with([']', '}']) => return None,
            None => values(rest).next()?.ok()?,
        };
        rest = &rest[item.len()..];
        Some(item)
    })
}

/// The objects of a text, one after another or in an array.
pub fn objects(text: &str) -> impl Iterator<Item = Result<&str, String>> {
    values(text).flat_map(|value| {
        let array: Option<&str> = value.clone().ok().filter(|value| value.starts_with('['));
        array.into_iter().flat_map(items).map(Ok).chain(array.is_none().then_some(value))
    })
}

/// Each key, and the text of its value.
#[derive(Clone)]
pub struct JsonObject<'a>(Vec<(&'a str, &'a str)>);

impl<'a> JsonObject<'a> {
    pub fn parse(text: &'a str) -> Result<Self, String> {
        match serde_json::from_str(text).map(RawValue::get).map_err(invalid)? {
            array if array.starts_with('[') => {
                Err("this is a JSON array: put each object on a line of its own".into())
            }
            object => Self::of(object),
        }
    }

    /// A valid value. One that is no object has no keys.
    fn of(json: &'a str) -> Result<Self, String> {
        let (mut pairs, mut items) =
            (Vec::<(&str, &str)>::new(), items(json).take_while(|_| json.starts_with('{')));
        while let Some((key, value)) = items.next().map(|key| key.trim_matches('"')).zip(items.next()) {
            if pairs.len() == MOST_KEYS
                || pairs.iter().any(|&(known, before)| known == key && before != value)
            {
                return Err(format!("this JSON has {} twice, or over {MOST_KEYS} keys", quoted(key)));
            }
            pairs.push((key, value));
        }
        Ok(Self(pairs))
    }

    fn given(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    /// None also for `null`.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.given(key).filter(|&value| value != "null")
    }

    fn string(&self, key: &str) -> Option<String> {
        serde_json::from_str(self.get(key).filter(|value| value.starts_with('"'))?).ok()
    }

    /// The object under a key, or else this one.
    fn inner(&self, key: &str) -> Result<Cow<'_, Self>, String> {
        match self.get(key).filter(|value| value.starts_with('{')) {
            Some(object) => Self::of(object).map(Cow::Owned),
            None => Ok(Cow::Borrowed(self)),
        }
    }
}

impl Reader {
    /// The reader for an object's own board, and the object.
    fn open_json<'a>(&self, text: &'a str) -> Result<(Self, JsonObject<'a>), String> {
        // Kaggle's notebook viewer keeps an episode under `environment`.
        let mut object: JsonObject = JsonObject::parse(text)?;
        if let Cow::Owned(episode) = object.inner("environment")? {
            object = episode;
        }
        Ok((Self { empty: self.configured_board(&object)?, ..*self }, object))
    }

    /// The moves or cells in an object, where its format does not settle how they are read.
    pub(super) fn inside_json<'a>(&self, text: &'a str) -> Option<(Self, Written<'a>)> {
        let (mut reader, object) = self.open_json(text).ok()?;
        let observation: Cow<JsonObject> = object.inner("observation").ok()?;
        let says_turn: bool = observation.get("mark").or(observation.get("current_player")).is_some();
        let position: Written = match observation.get("board") {
            Some(_) => Written::Cells(reader.cells_in(&observation).ok()?),
            None => Written::Moves(object.get("moves").filter(|_| object.given("forfeit").is_none())?),
        };
        reader.to_move = self.to_move.or(says_turn.then_some(Side::X));
        Some((reader, position))
    }

    pub(super) fn read_json(&self, text: &str) -> Result<Reading, Refusal> {
        let (reader, object) = self.open_json(text)?;
        let observation: Cow<JsonObject> = object.inner("observation")?;
        if observation.get("board").is_some() {
            return Ok(reader.read_observation(&observation, object.get("id"))?);
        }
        if let Some(actions) = object.inner("info")?.get("actionHistory") {
            return Self { zero_based: true, ..reader }.read_moves(actions);
        }
        let has_other: bool = ["position", "sequence", "fen"].iter().any(|key| object.get(key).is_some());
        let cause: String = match (
            object.get("steps").filter(|it| it.starts_with('[')),
            object.string("moves"),
            object.get("moves"),
        ) {
            (Some(steps), ..) => return Ok(reader.read_episode(steps)?),
            (_, Some(list), _) if object.given("forfeit").is_some() => {
                return reader.read_logged(&list, &object);
            }
            (_, Some(list), _) => return reader.read_moves(&list),
            (.., None) => "this JSON has no `moves`, `board` or `steps`".into(),
            (.., Some(number)) if has_other && !number.starts_with('[') => {
                "`moves` may only count the moves: give them as a string".into()
            }
            // Many programs keep every number in JSON as a float.
            (.., Some(number)) if ends_in_padding(number) == Some(true) => rounded(number),
            (.., Some(list)) => return reader.read_moves(list),
        };
        Err(cause.into())
    }

    /// The empty board of the size that the object gives, if it gives one.
    fn configured_board(&self, object: &JsonObject) -> Result<Board, String> {
        let game: Option<Game> = object.string("game").and_then(|name| Game::named(&name));
        if let Some(game) = game.filter(|&game| game != self.empty.game()) {
            return Err(format!("this is a game of {}: give --game {}", game.title(), game.name()));
        }
        let size: Option<Size> = object.string("size").and_then(|size| size.parse().ok());
        let Size { width, height } = size.unwrap_or(Size::of(&self.empty));
        let mut shape = Shape { width, height, ..self.empty.shape() };
        let configuration: Cow<JsonObject> = object.inner("configuration")?;
        let places: [&JsonObject; 3] =
            [object, &configuration, &*configuration.inner("openSpielGameParameters")?];
        for &(key, value) in places.into_iter().flat_map(|place| &place.0) {
            let figure: &mut u32 = match key {
                // In a line of `solve --json`, `columns` is the scores.
                _ if value.starts_with('[') || value == "null" => continue,
                "columns" | "width" => &mut shape.width,
                "rows" | "height" => &mut shape.height,
                "inarow" | "connect" | "x_in_row" => &mut shape.connect,
                _ => continue,
            };
            let number: Option<i32> = integer(value).filter(|&number| number > 0);
            *figure = number.ok_or_else(|| format!("`{key}` must be a whole number above 0"))? as u32;
        }
        let Shape { width, height, connect } = self.empty.shape();
        if (shape.width, shape.height, shape.connect) == (width, height, connect) {
            return Ok(self.empty);
        }
        if !self.any_size {
            return Err(format!(
                "the board size is settled here, so it must be {width}x{height} with {connect} in a row"
            ));
        }
        self.empty.emptied(shape)
    }

    fn cells_in<'a>(&self, observation: &JsonObject<'a>) -> Result<CellRow<'a>, String> {
        if !self.has_columns() {
            return Err(format!("a `board` is Connect Four, not {}", self.empty.game().title()));
        }
        let row: CellRow =
            self.cell_row(observation.get("board").ok_or("the observation has no `board` list")?)?;
        let is_openspiel: bool =
            row.order == Some(CellOrder::RowsFromTop) && observation.get("current_player").is_some();
        self.exactly(CellRow {
            order: if is_openspiel { Some(CellOrder::RowsFromBottom) } else { row.order },
            ..row
        })
    }

    fn read_observation(&self, observation: &JsonObject, id: Option<&str>) -> Result<Reading, String> {
        let stones: Vec<Option<Side>> = self.stones_of(&self.cells_in(observation)?, 0)?;
        if let Some(player) = observation.string("current_player") {
            let is_named = |side: &Side| side.to_string().eq_ignore_ascii_case(&player);
            return Self { to_move: Side::BOTH.into_iter().find(is_named), ..*self }
                .read_row_of_stones(&stones);
        }
        let source = Source::Observation(id.or(observation.get("id")).map(String::from));
        let Some(mark) = observation.get("mark") else {
            return Ok(Reading { source, ..self.read_row_of_stones(&stones)? });
        };
        let cells: Vec<Cell> = cells_of(stones.into_iter());
        let by_counts: Board =
            set_up(&self.empty, &cells, turn_of(&self.empty, &cells).unwrap_or(Side::X), 0)?;
        let board: Board = match mark.parse::<f64>() {
            Ok(2.0) if !by_counts.is_over() => set_up(&self.empty, &cells, Side::O, 0)?,
            // A replay keeps every board under the first player's mark.
            Ok(1.0 | 2.0) => by_counts,
            _ => return Err("`mark`, the side to move, must be 1 or 2".into()),
        };
        // An agent gets its move even so, with a warning.
        let unreached = |_| Reading { note: doubt(&board), ..Reading::of_moves(board, Vec::new()) };
        Ok(Reading { source, ..with_history(board).unwrap_or_else(unreached) })
    }

    /// The moves are taken from the boards, since a step also records actions that were ignored
    /// or that forfeited the game.
    fn read_episode(&self, steps: &str) -> Result<Reading, String> {
        let (mut board, mut moves): (Board, Vec<Move>) = (self.empty, Vec::new());
        let owners =
            |board: &Board| board.cells().iter().map(|cell| cell.owner).collect::<Vec<Option<Side>>>();
        let stones = |step: &str| {
            let observation =
                JsonObject::of(items(step).next().unwrap_or_default())?.inner("observation")?.into_owned();
            self.stones_of(&self.cells_in(&observation)?, 0)
        };
        for (number, step) in items(steps).enumerate() {
            let in_step = |cause: String| format!("step {number} of the episode: {cause}");
            let after: Vec<Option<Side>> = stones(step).map_err(in_step)?;
            let Some(changed) = owners(&board).iter().zip(&after).position(|(before, after)| before != after)
            else {
                continue;
            };
            let column = (changed % board.width()) as Move;
            if board.advance(column).is_err() || owners(&board) != after {
                return Err(in_step("no single move leads to its board from the one before".into()));
            }
            moves.push(column);
        }
        Ok(Reading::of_moves(board, moves))
    }

    /// A match's log does not name its game or size, so a line that does not fit ours is refused.
    fn read_logged(&self, list: &str, record: &JsonObject) -> Result<Reading, Refusal> {
        let is_as_logged = |reading: &Reading| {
            (reading.board.is_over() || record.get("forfeit").is_some())
                && move_list::write(&reading.board, &reading.moves, Notation::FromOne) == list
        };
        let cause: &str =
            "this game was not played on this board: give the match's --game, --size and --connect";
        (Self { zero_based: false, ..*self }.read_moves(list).ok().filter(is_as_logged))
            .ok_or(Refusal::Other(cause.into()))
    }
}
