//! Parses one line of the Universal Game Interface.

use super::settings::notation_named;
use crate::abi::layout::MAX_SIDE;
use crate::abi::{Board, Game, Level, Side};
use crate::app::setup::Size;
use crate::core::reader::move_list::Notation;
use crate::core::reader::{fen, stones};
use crate::core::solver::{MAX_MEMORY_MIB, MAX_THREADS};
use crate::formats::quoted;
use std::io::{self, Write};

pub enum Command {
    Ugi,
    IsReady,
    NewGame,
    Hash(usize),
    Threads(usize),
    OwnBook(bool),
    Level(Level),
    Game(Game),
    Size(Size),
    /// None asks for the game's default.
    Connect(Option<u32>),
    Notation(Notation),
    Position(Box<Board>),
    Go(Go),
    Query(Query),
    Stop,
    Quit,
}

pub enum Query {
    FirstPlayersTurn,
    GameOver,
    Result,
}

/// The limits of one search. Times are in milliseconds, and by side where there are two.
#[derive(Clone, Copy, Default)]
pub struct Go {
    pub time: [Option<u64>; 2],
    pub increment: [u64; 2],
    pub movetime: Option<u64>,
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    pub infinite: bool,
}

/// None for a blank line. `empty` is the engine's board before any move.
pub fn parse(line: &str, empty: &Board) -> Result<Option<Command>, String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    Ok(Some(match words[..] {
        [] => return Ok(None),
        ["ugi"] => Command::Ugi,
        ["isready"] => Command::IsReady,
        ["uginewgame"] => Command::NewGame,
        ["stop"] => Command::Stop,
        ["quit"] => Command::Quit,
        ["setoption", "name", name, "value", value] => option(name, value, empty)?,
        ["setoption", ..] => return Err("expected: setoption name NAME value VALUE".into()),
        ["position", ref rest @ ..] => Command::Position(Box::new(position(rest, empty)?)),
        ["go", ref rest @ ..] => Command::Go(go(rest)?),
        ["query", "p1turn"] => Command::Query(Query::FirstPlayersTurn),
        ["query", "gameover"] => Command::Query(Query::GameOver),
        ["query", "result"] => Command::Query(Query::Result),
        ["query", ..] => return Err("unknown query: expected p1turn, gameover or result".into()),
        _ => return Err(format!("unknown command {}", quoted(line.trim()))),
    }))
}

fn option(name: &str, value: &str, board: &Board) -> Result<Command, String> {
    let from_one_to = |most: usize| {
        let number: Option<usize> = value.parse().ok().filter(|number| (1..=most).contains(number));
        number.ok_or_else(|| format!("{name} must be from 1 to {most}, not {}", quoted(value)))
    };
    match name.to_ascii_lowercase().as_str() {
        "hash" => from_one_to(MAX_MEMORY_MIB).map(Command::Hash),
        "threads" => from_one_to(MAX_THREADS).map(Command::Threads),
        "ownbook" => (value.to_ascii_lowercase().parse().map(Command::OwnBook))
            .map_err(|_| format!("{name} must be true or false, not {}", quoted(value))),
        "level" => {
            let level: Level =
                Level::named(value).ok_or_else(|| format!("there is no level {}", quoted(value)))?;
            board.check_level(level).map(|()| Command::Level(level))
        }
        "game" => {
            Game::named(value).map(Command::Game).ok_or_else(|| format!("there is no game {}", quoted(value)))
        }
        "size" => value.parse().map(Command::Size),
        "connect" if value == "0" => Ok(Command::Connect(None)),
        "connect" => from_one_to(MAX_SIDE).map(|length| Command::Connect(Some(length as u32))),
        "notation" => notation_named(value)
            .map(Command::Notation)
            .ok_or_else(|| format!("notation must be numbers or letters, not {}", quoted(value))),
        _ => Err(format!("unknown option {}", quoted(name))),
    }
}

fn position(words: &[&str], empty: &Board) -> Result<Board, String> {
    let (start, moves) =
        words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
    let start: Board = match start {
        ["startpos"] => *empty,
        ["fen", fields @ ..] => {
            let board: Board =
                fen::parse(empty, fields).map_err(|cause| format!("illegal position: {cause}"))?;
            if let Some(doubt) = stones::doubt(&board) {
                let _ = writeln!(io::stderr(), "connect4: warning: {doubt}");
            }
            board
        }
        _ => return Err("expected: position startpos|fen FEN [moves ...]".into()),
    };
    moves.iter().enumerate().skip(1).try_fold(start, |board: Board, (number, word)| {
        let after: Result<Board, String> =
            board.read_move(word.as_bytes()).and_then(|choice| board.after(choice));
        after.map_err(|cause| format!("illegal position: move {number} ({}): {cause}", quoted(word)))
    })
}

fn go(words: &[&str]) -> Result<Go, String> {
    let mut go = Go::default();
    let mut words = words.iter();
    while let Some(&word) = words.next() {
        // A clock that has run out may be sent as negative.
        let mut number = || {
            let number: Option<i128> = words.next().and_then(|text| text.parse().ok());
            number
                .map(|number| number.clamp(0, u64::MAX.into()) as u64)
                .ok_or_else(|| format!("go {word} needs a whole number"))
        };
        match word {
            "p1time" => go.time[Side::X as usize] = Some(number()?),
            "p2time" => go.time[Side::O as usize] = Some(number()?),
            "p1inc" => go.increment[Side::X as usize] = number()?,
            "p2inc" => go.increment[Side::O as usize] = number()?,
            "movetime" => go.movetime = Some(number()?),
            "depth" => go.depth = Some(number()?),
            "nodes" => go.nodes = Some(number()?),
            // No share of the clock is ever large enough for this to matter.
            "movestogo" => drop(number()?),
            "infinite" => go.infinite = true,
            _ => return Err(format!("unknown limit {} after go", quoted(word))),
        }
    }
    Ok(go)
}
