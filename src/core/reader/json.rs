//! Positions in JSON objects: Kaggle's ConnectX observations and episodes, and any record with
//! `moves`, such as a line of `solve --json` or of `match --log`.

use super::move_list::{self, Notation};
use super::stones::{cells_of, doubt, set_up, turn_of, with_history};
use super::{Reader, Reading, Refusal, Source};
use crate::abi::layout::Shape;
use crate::abi::{Board, Cell, Move, Side};
use serde_json::Value;

/// The `id` of a line of JSON, as JSON.
pub fn id_of(line: &str) -> Option<String> {
    serde_json::from_str::<Value>(line).ok()?.get("id").map(Value::to_string)
}

fn side(value: &Value) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| value.as_f64() == Some(f64::from(side as u8 + 1)))
}

impl Reader {
    pub(super) fn read_json(&self, text: &str) -> Result<Reading, Refusal> {
        let json: Value =
            serde_json::from_str(text).map_err(|error| format!("this is not valid JSON: {error}"))?;
        self.read_value(&json)
    }

    pub fn read_value(&self, json: &Value) -> Result<Reading, Refusal> {
        // The notebook viewer keeps an episode under `environment`.
        let json: &Value = json.get("environment").filter(|inner| inner.is_object()).unwrap_or(json);
        let reader = Self { empty: self.configured_board(json)?, ..*self };
        let observation: &Value = json.get("observation").unwrap_or(json);
        match (&json["steps"], &json["moves"]) {
            _ if observation.get("board").is_some() => Ok(reader.read_observation(observation, json)?),
            (Value::Array(steps), _) => Ok(reader.read_episode(steps)?),
            (_, Value::String(list)) => reader.read_record(list, json),
            (_, list @ (Value::Array(_) | Value::Number(_))) => reader.read_moves(&list.to_string()),
            _ => Err(Refusal::Other("the observation has no `board` list".into())),
        }
    }

    /// The empty board of the size that the object gives, if it gives one.
    fn configured_board(&self, json: &Value) -> Result<Board, String> {
        let mut shape: Shape = self.empty.shape();
        for (key, figure) in
            [("columns", &mut shape.width), ("rows", &mut shape.height), ("inarow", &mut shape.connect)]
        {
            // In a line of `solve --json`, `columns` is the scores.
            let given = [json, &json["configuration"]].into_iter().filter_map(|settings| settings.get(key));
            for value in given.filter(|value| !value.is_array()) {
                match value.as_f64().filter(|&number| number >= 1.0 && number.fract() == 0.0) {
                    Some(number) if self.any_size || number as u32 == *figure => *figure = number as u32,
                    None if self.any_size => return Err(format!("`{key}` must be a whole number above 0")),
                    _ => {
                        return Err(format!("the board size is settled here, so `{key}` must be {figure}"));
                    }
                }
            }
        }
        self.empty.emptied(shape)
    }

    fn kaggle_cells(&self, board: &Value) -> Result<Vec<Cell>, String> {
        let board: &Vec<Value> = board.as_array().ok_or("the observation has no `board` list")?;
        let (width, height, count) = (self.empty.width(), self.empty.height(), self.empty.cell_count());
        if !self.has_columns() {
            return Err(format!("a Kaggle board is Connect Four, not {}", self.empty.game().title()));
        }
        if board.len() != count {
            let limit: String = match self.any_size {
                true => format!("{width}x{height} has {count}: give --size"),
                false => format!("{width}x{height} has {count}"),
            };
            return Err(format!("the board size is {} cells, but {limit}", board.len()));
        }
        let owner = |(index, value): (usize, &Value)| match side(value) {
            None if value.as_f64() != Some(0.0) => Err(format!("cell {index} of `board` is not 0, 1 or 2")),
            owner => Ok(owner),
        };
        let owners: Vec<Option<Side>> = board.iter().enumerate().map(owner).collect::<Result<_, _>>()?;
        Ok(cells_of(owners.into_iter()))
    }

    fn read_observation(&self, observation: &Value, whole: &Value) -> Result<Reading, String> {
        let cells: Vec<Cell> = self.kaggle_cells(&observation["board"])?;
        let id: Option<&Value> = whole.get("id").or(observation.get("id"));
        let source = Source::Observation(id.map(Value::to_string));
        let mark: &Value = &observation["mark"];
        let turn: Side = match mark {
            Value::Null => turn_of(&self.empty, &cells).unwrap_or(Side::X),
            _ => side(mark).ok_or("`mark`, the side to move, must be 1 or 2")?,
        };
        let board: Board = set_up(&self.empty, &cells, turn, 0)?;
        match with_history(board) {
            // An agent that says whose turn it is gets its move, with a warning.
            Err(_) if !mark.is_null() => {
                Ok(Reading { board, moves: Vec::new(), source, began: Side::X, note: doubt(&board) })
            }
            reading => Ok(Reading { source, ..reading? }),
        }
    }

    /// The moves are taken from the boards, since a step also records actions that were ignored
    /// or that forfeited the game.
    fn read_episode(&self, steps: &[Value]) -> Result<Reading, String> {
        let (mut board, mut moves): (Board, Vec<Move>) = (self.empty, Vec::new());
        let owners =
            |cells: Vec<Cell>| cells.into_iter().map(|cell| cell.owner).collect::<Vec<Option<Side>>>();
        let mut before: Vec<Option<Side>> = owners(board.cells());
        for (number, step) in steps.iter().enumerate() {
            let in_step = |cause: String| format!("step {number} of the episode: {cause}");
            let after: Vec<Option<Side>> =
                owners(self.kaggle_cells(&step[0]["observation"]["board"]).map_err(in_step)?);
            let Some(changed) = before.iter().zip(&after).position(|(before, after)| before != after) else {
                continue;
            };
            let column = (changed % board.width()) as Move;
            if board.advance(column).is_err() || owners(board.cells()) != after {
                return Err(in_step("no single move leads to its board from the one before".into()));
            }
            moves.push(column);
            before = after;
        }
        Ok(Reading { board, moves, source: Source::Moves, began: Side::X, note: None })
    }

    /// A match's log does not name its game or size, so a line that does not fit ours is refused.
    fn read_record(&self, list: &str, record: &Value) -> Result<Reading, Refusal> {
        let Some(forfeit) = record.get("forfeit") else { return self.read_moves(list) };
        let is_as_logged = |reading: &Reading| {
            (reading.board.is_over() || !forfeit.is_null())
                && move_list::write(&reading.board, &reading.moves, Notation::FromOne) == list
        };
        (Self { zero_based: false, ..*self }.read_moves(list).ok().filter(is_as_logged)).ok_or_else(|| {
            Refusal::Other(
                "this game was not played on this board: give the match's --game, --size and --connect"
                    .into(),
            )
        })
    }
}
