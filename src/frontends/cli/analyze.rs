//! `connect4 analyze`.

use super::flags::{BookFlag, ColourFlag, GameFlags, ThreadFlag, playing_solver};
use super::{Failure, Status, warn};
use crate::Options;
use crate::abi::{Board, Dialogue, Session, Side, board_as_text};
use crate::app::analysis::write_analysis;
use crate::app::pictures;
use crate::evaluation::coach_data::analysis_json;
use crate::formats::game_file::{Finder, FoundGame};
use crate::formats::json_text;
use clap::Args;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(Args)]
pub struct Flags {
    /// The moves played, such as 4453; or a position in another form, or a file [default: the empty board]
    moves: Vec<OsString>,
    /// Take a drawn board, or any one position, from a file, or from standard input with -
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    board: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also draw the board with its verdicts, as an SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    colour: ColourFlag,
    #[command(flatten)]
    book: BookFlag,
    #[command(flatten)]
    threads: ThreadFlag,
}

pub fn run(flags: &Flags) -> Status {
    let finder: Finder = flags.game.finder().map_err(Failure::usage)?;
    let game: Result<FoundGame, String> = match &flags.board {
        Some(path) => finder.in_file(path, true),
        None => finder.in_words(&flags.moves),
    };
    let game: FoundGame = game.map_err(Failure::usage)?;
    if let Some(note) = &game.note {
        warn(&format!("connect4: {note}"));
    }
    let session: Session = game.counted_like(&finder.reader);

    let options: Options = flags.book.added_to(flags.threads.options(), session.board())?;
    if let Some(path) = &flags.svg {
        let board: &Board = session.board();
        let verdicts =
            if board.is_over() { None } else { board.hints(&mut playing_solver(options)?.scorer()) };
        let first_column_number: usize = usize::from(!finder.reader.zero_based);
        let svg: String =
            pictures::analysis(as_given(&game).board(), &verdicts.unwrap_or_default(), first_column_number);
        pictures::save(path, &svg).map_err(Failure::error)?;
    }
    let mut out = io::stdout().lock();
    if flags.json {
        let said = playing_solver(options)?.search(|scorer| analysis_json(&session, scorer))?;
        let mut line: Vec<u8> = (json_text(said) + "\n").into();
        if game.began == Side::O {
            swap_sides(&mut line);
        }
        return Ok(out.write_all(&line)?);
    }
    write!(out, "{}", drawing(&game, flags.colour.dialogue(None), finder.reader.zero_based))?;
    if game.is_from_board && session.start().plies() == 0 {
        writeln!(out, "One way to reach this board: {}", session.move_list())?;
    }
    let mut verdicts: Vec<u8> = Vec::new();
    match session.board() {
        board if board.is_over() => writeln!(verdicts, "{}", board.heading())?,
        board => write_analysis(&mut verdicts, board, &mut playing_solver(options)?.scorer())?,
    }
    if game.began == Side::O {
        swap_sides(&mut verdicts);
    }
    Ok(out.write_all(&verdicts)?)
}

/// The game in the colours that it was given in.
fn as_given(game: &FoundGame) -> Session {
    let start: Board = game.session.start();
    match game.began {
        Side::O if start.plies() == 0 => game.replayed_on(&start.begun_by(Side::O)),
        _ => game.session.clone(),
    }
}

/// The board in the colours and the column numbers that it was given in.
fn drawing(game: &FoundGame, mut dialogue: Dialogue, zero_based: bool) -> String {
    // The last move to a board is only a guess.
    dialogue.marks &= !game.is_from_board;
    let start: Board = game.session.start();
    let text: String = board_as_text(&as_given(game), &dialogue);
    let numbers = |first: usize| {
        (first..first + start.width()).map(|number| format!("{number:>3}")).collect::<Vec<String>>().join(" ")
    };
    if zero_based { text.replace(&numbers(1), &numbers(0)) } else { text }
}

/// The coach calls the side that began X. No other word of its has a capital X or O.
fn swap_sides(verdicts: &mut [u8]) {
    for letter in verdicts {
        *letter = match *letter {
            b'X' => b'O',
            b'O' => b'X',
            other => other,
        };
    }
}
