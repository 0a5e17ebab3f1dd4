//! `connect4 analyze`.

use super::flags::{ColourFlag, ThreadFlag, VariantFlags};
use super::{Failure, Status};
use crate::abi::{Board, Level, Outcome, Scorer, Session, Verdict, board_as_text};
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
    match session.board().outcome() {
        Outcome::Won(side) => writeln!(out, "The game is over: {side} has won.")?,
        Outcome::Drawn => writeln!(out, "The game is over: it is a draw.")?,
        Outcome::Playing => write_verdicts(&mut out, session.board(), &mut flags.threads.solver()?.scorer())?,
    }
    Ok(())
}

fn play_drawn_board(session: &mut Session, path: &Path) -> Result<(), String> {
    let moves = drawn_board::parse(&read_file(path, MAX_FILE_BYTES)?)
        .map_err(|error| format!("{}: {error}", shown(path)))?;
    moves.into_iter().try_for_each(|choice| session.play(choice))
}

fn write_verdicts(out: &mut impl Write, board: &Board, scorer: &mut dyn Scorer) -> io::Result<()> {
    let (us, them) = (board.turn(), board.turn().other());
    writeln!(
        out,
        "{us} to move. A win counts {us}'s own moves, this one included; a loss counts {them}'s moves."
    )?;
    if !board.is_solved() {
        writeln!(out, "This board is not solved, so this is an estimate.")?;
    }
    let verdicts: Vec<Verdict> = board.judge(Level::EXPERT, scorer).expect("nothing cancels it");
    for verdict in &verdicts {
        writeln!(
            out,
            "  {}: {verdict}{}",
            board.move_name(verdict.choice()),
            if verdict.is_best() { "  <- best" } else { "" }
        )?;
    }
    if board.is_solved() {
        let line: Session = board.best_line(scorer).expect("nothing cancels it");
        writeln!(out, "Best line: {}", line.move_list())?;
    }
    Ok(())
}
