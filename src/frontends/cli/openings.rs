//! `connect4 openings`.

use super::flags::{ColourFlag, ThreadFlag};
use super::{Failure, Status, history};
use crate::abi::{Board, Session, Trail, board_as_text};
use crate::app::openings::Explorer;
use crate::app::setup::GivenPosition;
use crate::formats::json_text;
use clap::Args;
use std::io::{self, Write};

#[derive(Args)]
pub struct Flags {
    /// The moves played on 7x6, such as 4453 [default: the empty board]
    moves: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    colour: ColourFlag,
    #[command(flatten)]
    threads: ThreadFlag,
}

/// A game on the standard board, in any notation.
pub fn line(text: &str) -> Result<Trail, String> {
    let mut game = Session::new(&Board::standard(), 0);
    GivenPosition { text: text.into(), ..GivenPosition::default() }
        .read(Board::standard())?
        .play_on(&mut game);
    Trail::of(&game)
}

pub fn run(flags: &Flags) -> Status {
    let trail: Trail = line(&flags.moves.join(" ")).map_err(Failure::usage)?;
    let explorer: Explorer = Explorer::at(trail, &history::load(), &mut flags.threads.solver()?.scorer())
        .expect("nothing cancels it");
    let text: String = match flags.json {
        true => json_text(explorer.to_json()) + "\n",
        false => board_as_text(&trail.session(), &flags.colour.dialogue(None)) + &explorer.to_text(),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
