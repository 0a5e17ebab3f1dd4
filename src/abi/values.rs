//! The assembly's codes, declared as Rust types so that a wrong one cannot be passed.

use super::{Level, layout};

/// A column or a cell, as the game numbers them.
pub type Move = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    X,
    O,
}

impl Side {
    /// Indexed by code.
    pub const BOTH: [Self; 2] = [Self::X, Self::O];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Playing,
    Won(Side),
    Drawn,
}

impl Outcome {
    pub(super) fn from_code(code: u32) -> Self {
        match code {
            layout::PLAYING => Self::Playing,
            layout::X_WON => Self::Won(Side::X),
            layout::O_WON => Self::Won(Side::O),
            _ => Self::Drawn,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub owner: Option<Side>,
    /// 0 in games that do not stack pieces.
    pub count: u32,
    pub winning: bool,
}

impl Cell {
    pub(super) fn from_code(code: u32) -> Self {
        Self {
            owner: (code & layout::CELL_OWNER).checked_sub(1).map(|side| Side::BOTH[side as usize]),
            count: code >> layout::CELL_COUNT_SHIFT,
            winning: code & layout::CELL_WINNING != 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    /// The name is empty until the person has been asked.
    Person(String),
    Computer(Level),
}

/// What keeps a game from counting towards the player's record and rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Aid {
    Hints = layout::AID_HINTS,
    Undo = layout::AID_UNDO,
    Level = layout::AID_LEVEL,
    Position = layout::AID_POSITION,
}

impl Aid {
    pub const ALL: [Self; 4] = [Self::Hints, Self::Undo, Self::Level, Self::Position];
}

/// Who is X.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum First {
    Human = layout::FIRST_HUMAN,
    Computer = layout::FIRST_COMPUTER,
    Random = layout::FIRST_RANDOM,
    AsSeated = layout::FIRST_AS_SEATED,
    InTurn = layout::FIRST_IN_TURN,
}

/// What a session is waiting for; see `asm/session/flow.asm`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    SeatPlayers,
    PersonMoves,
    ComputerMoves,
    GameOver,
}

impl Next {
    pub(super) fn from_code(code: u32) -> Self {
        match code {
            layout::NEXT_SEAT_PLAYERS => Self::SeatPlayers,
            layout::NEXT_PERSON_MOVES => Self::PersonMoves,
            layout::NEXT_COMPUTER_MOVES => Self::ComputerMoves,
            _ => Self::GameOver,
        }
    }
}
