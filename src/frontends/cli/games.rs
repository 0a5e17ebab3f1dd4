//! `connect4 games`.

use super::Status;
use crate::abi::Game;
use std::io::{self, Write};

pub fn run() -> Status {
    for game in Game::listed() {
        writeln!(io::stdout(), "{:<10} {:<13} {}", game.name(), game.title(), game.summary())?;
    }
    Ok(())
}
