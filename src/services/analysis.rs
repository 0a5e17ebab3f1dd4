//! The coach's verdicts on one position, as text.

use crate::abi::{Board, Scorer, Session};
use std::io::{self, Write};

/// Writes each move's verdict and, on a solved board, the best line. The game is not over. It
/// stops short if the scorer is stopped.
pub fn write_analysis(out: &mut impl Write, board: &Board, scorer: &mut dyn Scorer) -> io::Result<()> {
    writeln!(out, "{}", board.heading())?;
    for verdict in board.hints(scorer).unwrap_or_default() {
        writeln!(out, "{}", board.hint_line(&verdict))?;
    }
    if board.is_solved()
        && let Some(moves) = board.best_line(scorer)
    {
        let mut line = Session::new(board, 0);
        moves.into_iter().for_each(|choice| line.play(choice).expect("the coach's moves are legal"));
        writeln!(out, "Best line: {}", line.move_list())?;
    }
    Ok(())
}
