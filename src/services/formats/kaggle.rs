//! A Kaggle ConnectX observation, as one line of JSON.

use super::explain;
use crate::Position;
use crate::abi::layout::{CELLS, COLUMNS, ROWS};
use crate::abi::{Board, Cell, Side};
use serde_json::Value;

/// The position, which is not over.
pub fn parse(line: &str) -> Result<Position, String> {
    let json: Value =
        serde_json::from_str(line).map_err(|error| format!("this is not valid JSON: {error}"))?;
    for (key, standard) in [("columns", COLUMNS), ("rows", ROWS), ("inarow", 4)] {
        let mut given = [&json, &json["configuration"]].into_iter().filter_map(|settings| settings.get(key));
        if given.any(|value| value.as_u64() != Some(standard as u64)) {
            return Err(format!("only the standard board size is solved, so `{key}` must be {standard}"));
        }
    }
    let observation: &Value = json.get("observation").unwrap_or(&json);
    let side = |value: &Value| {
        Side::BOTH.into_iter().find(|&side| value.as_f64() == Some(f64::from(side as u8 + 1)))
    };

    let board: &Vec<Value> = observation["board"].as_array().ok_or("the observation has no `board` list")?;
    if board.len() != CELLS {
        return Err(format!(
            "the board size is {} cells, but only 7x6, with {CELLS}, is solved",
            board.len()
        ));
    }
    let cell = |(index, value): (usize, &Value)| match side(value) {
        None if value.as_f64() != Some(0.0) => Err(format!("cell {index} of `board` is not 0, 1 or 2")),
        owner => Ok(Cell { owner, ..Cell::default() }),
    };
    let cells: Vec<Cell> = board.iter().enumerate().map(cell).collect::<Result<_, _>>()?;
    let turn: Side = side(&observation["mark"]).ok_or("`mark`, the side to move, must be 1 or 2")?;

    let why = |impossible| explain(impossible, &cells, turn);
    let board: Board = Board::standard().with_cells(&cells, turn, 0).map_err(why)?;
    if board.is_over() {
        return Err("the game is already over, so there is no action to take".into());
    }
    Ok(Position(board.bitboards().expect("it is the standard board")))
}
