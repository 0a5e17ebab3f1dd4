//! `connect4 analyze`.

use super::flags::{ColourFlag, ThreadFlag, VariantFlags};
use super::{Failure, Status};
use crate::abi::{Session, board_as_text};
use crate::services::analysis::write_analysis;
use crate::services::formats::{MAX_FILE_BYTES, drawn_board, read_file, shown};
use clap::Args;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Flags {
    /// The moves played, such as 4453 [default: the empty board]
    moves: Vec<String>,
    /// Take a drawn 7x6 grid from a file, or from standard input with -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "game", "size", "connect"])]
    board: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantFlags,
    #[command(flatten)]
    colour: ColourFlag,
    #[command(flatten)]
    threads: ThreadFlag,
}

pub fn run(flags: &Flags) -> Status {
    let mut session = Session::new(&flags.variant.variant().board().map_err(Failure::usage)?, 0);
    let mut dialogue = flags.colour.dialogue(None);
    match &flags.board {
        Some(path) => {
            play_drawn_board(&mut session, path).map_err(Failure::usage)?;
            // The last move is only a guess.
            dialogue.marks = false;
        }
        None => session.play_list(flags.moves.join(" ").as_bytes()).map_err(Failure::usage)?,
    }
    let mut out = io::stdout().lock();
    write!(out, "{}", board_as_text(&session, &dialogue))?;
    if flags.board.is_some() {
        writeln!(out, "One way to reach this board: {}", session.move_list())?;
    }
    match session.board() {
        board if board.is_over() => writeln!(out, "{}", board.heading())?,
        board => write_analysis(&mut out, board, &mut flags.threads.solver()?.scorer())?,
    }
    Ok(())
}

fn play_drawn_board(session: &mut Session, path: &Path) -> Result<(), String> {
    let moves = drawn_board::parse(&read_file(path, MAX_FILE_BYTES)?)
        .map_err(|error| format!("{}: {error}", shown(path)))?;
    moves.into_iter().try_for_each(|choice| session.play(choice))
}
