//! The coach's verdicts on one position, as text.

use crate::abi::layout::Verdict;
use crate::abi::{Board, Scorer, Session, Side, paragraph, words};
use std::io::{self, Write};

/// Writes each move's verdict, the best line where that is known, and in Connect Four the threats
/// and the plan. The game is not over. It stops short if the scorer is stopped.
pub fn write_analysis(out: &mut impl Write, board: &Board, scorer: &mut dyn Scorer) -> io::Result<()> {
    writeln!(out, "{}", board.heading())?;
    let hints: Vec<Verdict> = board.hints(scorer).unwrap_or_default();
    if let Some(caveat) = words::caveat(&hints) {
        writeln!(out, "{caveat}.")?;
    }
    for verdict in hints {
        writeln!(out, "{}", board.hint_line(&verdict))?;
    }
    if !board.is_solved() && !board.game().has_themes() {
        return Ok(());
    }
    let Some(plan) = board.plan(scorer) else { return Ok(()) };
    if plan.exact {
        let mut line = Session::new(board, 0);
        plan.line.iter().for_each(|&choice| line.play(choice).expect("the coach's moves are legal"));
        writeln!(out, "Best line: {}", line.move_list())?;
    }
    if board.game().has_themes() {
        for text in [board.threat_list(Side::X), board.threat_list(Side::O), plan.statement] {
            write!(out, "{}", paragraph(&text, 0))?;
        }
        if let Some((drawing, key)) = plan.reason.drawing() {
            write!(out, "{drawing}\n{}", paragraph(key, 0))?;
        }
    }
    Ok(())
}
