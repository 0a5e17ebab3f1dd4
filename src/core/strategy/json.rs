//! A strategy as JSON.

use super::Strategy;
use crate::Error;
use crate::abi::layout::Shape;
use crate::abi::{Board, Game, Grid, Listing, Map, Side, Trail};
use crate::core::reader::Reader;
use crate::core::size::Size;
use crate::core::text::quoted;
use serde_json::{Value, json};

impl Strategy {
    /// The strategy as one JSON object, with a line for each position.
    pub fn to_json(&self) -> String {
        let mut head: Value = self.head_as_json();
        head["positions"] = json!({});
        let lines: Vec<String> = self
            .listings
            .iter()
            .map(|listing| format!("\n\"{}\":{}", listing.trail, listing.as_json()))
            .collect();
        format!("{}{}}}}}", head.to_string().trim_end_matches('}'), lines.join(","))
    }

    pub(crate) fn as_json(&self) -> Value {
        let mut fields: Value = self.head_as_json();
        fields["positions"] =
            self.listings.iter().map(|listing| (listing.trail.to_string(), listing.as_json())).collect();
        fields
    }

    fn head_as_json(&self) -> Value {
        let result: &str = if self.must_win { "win" } else { "draw" };
        let (mut head, start) =
            (json!({"side": self.side.to_string(), "result": result}), self.start.position());
        if start.bitboards().is_none() {
            head["size"] = format!("{}x{}", start.width(), start.height()).into();
            head["connect"] = start.shape().connect.into();
        }
        if start.to_move() != self.side {
            head["from"] = self.start.to_string().into();
        }
        head
    }

    /// Reads what [`to_json`](Self::to_json) writes. Only [`verify`](Self::verify) says whether it holds.
    ///
    /// # Errors
    /// [`Error::InvalidPosition`] with the cause.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        read(text).map_err(Error::InvalidPosition)
    }
}

impl Listing {
    fn as_json(&self) -> Value {
        let mut fields: Value = json!({"play": self.play + 1});
        self.map.inspect(|map| fields["map"] = map.rows().into());
        fields
    }
}

fn read(text: &str) -> Result<Strategy, String> {
    let fields: Value = serde_json::from_str(text).map_err(|error| format!("it is not JSON: {error}"))?;
    let word = |name: &str| fields[name].as_str().unwrap_or_default().trim().to_ascii_lowercase();
    let side: Side = match &*word("side") {
        "x" => Side::X,
        "o" => Side::O,
        _ => return Err(r#"a strategy needs "side": "X" or "O""#.into()),
    };
    let must_win: bool = match &*word("result") {
        "win" => true,
        "draw" => false,
        _ => return Err(r#"a strategy needs "result": "win" or "draw""#.into()),
    };
    let empty: Board = board_of(&fields)?;
    let positions = fields["positions"].as_object().ok_or(r#"a strategy needs an object of "positions""#)?;
    let listing = |(key, said): (&String, &Value)| {
        listing_of(empty, side, key, said).map_err(|cause| format!("position {}: {cause}", quoted(key)))
    };
    let listings: Vec<Listing> = positions.iter().map(listing).collect::<Result<_, _>>()?;
    let start: Trail = match &fields["from"] {
        Value::Null => {
            (listings.iter().map(|listing| listing.trail).min_by_key(|trail| trail.columns().len()))
                .ok_or("it lists no position")?
        }
        Value::String(moves) => trail_of(empty, moves).map_err(|cause| format!(r#""from": {cause}"#))?,
        _ => return Err(r#""from" must be moves in quotes"#.into()),
    };
    Ok(Strategy::new(start, side, must_win, listings))
}

fn board_of(fields: &Value) -> Result<Board, String> {
    let size: Shape = match &fields["size"] {
        Value::Null => Board::standard().shape(),
        Value::String(size) => size.parse::<Size>()?.shape(),
        _ => return Err(r#""size" must be a text such as "6x5""#.into()),
    };
    let connect: Option<u32> = match &fields["connect"] {
        Value::Null => Some(4),
        given => given.as_u64().and_then(|connect| connect.try_into().ok()).filter(|&connect| connect > 0),
    };
    let connect: u32 = connect.ok_or(r#""connect" must be a number such as 4"#)?;
    let empty = Board::new(Game::default(), Shape { connect, ..size })?;
    Trail::on(&empty).map(|_| empty)
}

fn trail_of(empty: Board, moves: &str) -> Result<Trail, String> {
    let columns = Reader::new(empty).read_moves(moves)?.moves.into_iter().map(usize::from);
    let trail: Option<Trail> = Trail::on(&empty)?.replaced_by(columns);
    trail.filter(|trail| !trail.is_over()).ok_or_else(|| "the game is already over".into())
}

fn listing_of(empty: Board, side: Side, key: &str, said: &Value) -> Result<Listing, String> {
    let trail: Trail = trail_of(empty, key)?;
    if trail.position().to_move() != side {
        return Err(format!("it is not {side}'s move"));
    }
    let play = said["play"].as_u64().filter(|play| (1..=empty.width() as u64).contains(play));
    let play: usize =
        play.ok_or_else(|| format!(r#""play" must be a column from 1 to {}"#, empty.width()))? as usize;
    let after: Trail = trail.then(play - 1).ok_or_else(|| format!("column {play} is full"))?;
    let map = (!said["map"].is_null()).then(|| map_of(after.position(), &said["map"])).transpose()?;
    Ok(Listing { trail, play: play - 1, map })
}

fn map_of(after: Grid, rows: &Value) -> Result<Map, String> {
    let (width, height): (usize, usize) = (after.width(), after.height());
    let cells_of = |row: &Value| {
        let cells = row.as_str()?.chars().filter(|cell| !cell.is_whitespace());
        Some(cells.map(|cell| cell.to_ascii_uppercase()).collect::<Vec<char>>())
            .filter(|cells| cells.len() == width)
    };
    let rows: Option<Vec<Vec<char>>> =
        rows.as_array().and_then(|rows| rows.iter().rev().map(cells_of).collect());
    let rows: Vec<Vec<char>> = (rows.filter(|rows| rows.len() == height))
        .ok_or_else(|| format!(r#""map" must be {height} texts of {width} cells each"#))?;
    for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
        let (cell, stone): (char, Option<Side>) = (rows[row][column], after.owner(column, row));
        if stone.map_or(!cell.is_ascii_digit(), |side| cell != side.letter()) {
            let wanted: String = stone.map_or("a digit".into(), |side| side.to_string());
            let (cell, column, row) = (quoted(cell.to_string()), column + 1, row + 1);
            return Err(format!(
                "the map has {cell} in column {column}, row {row}, where the board after the move needs {wanted}"
            ));
        }
    }
    Ok(Map::from_digits(after, |column, row| Some(rows[row][column] as u8 - b'0')).expect("each is a digit"))
}
