//! Goes through a game, and compares each move with the best.

mod report;

use crate::abi::{Board, Kind, Level, Move, Outcome, Reason, Scorer, Session, Side, Verdict};

/// Where nothing is solved, a move whose estimate is this far below the best is a mistake.
const ESTIMATED_MISTAKE: i32 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Best,
    /// The result stands, but a win comes later or a loss sooner.
    Slower,
    /// The result changed.
    Mistake,
}

pub struct Step {
    pub before: Board,
    pub choice: Move,
    pub mark: Mark,
    pub verdicts: Vec<Verdict>,
    pub best: Verdict,
    /// None where the move was not among those that got an estimate.
    pub played: Option<Verdict>,
    /// For a mistake, the moves that would have held the result; otherwise the best ones.
    pub better: Vec<Move>,
    pub reason: Option<Reason>,
    /// Who stands better after the move: from -1 for O to 1 for X.
    pub advantage: f32,
}

pub struct Review {
    pub steps: Vec<Step>,
    pub outcome: Outcome,
    /// Whether the board is solved, so that nothing here is an estimate.
    pub exact: bool,
    moves: String,
}

/// From -1 to 1 for the side that moves. A win counts for at least a third, and more when near.
fn advantage(verdict: Verdict) -> f32 {
    let nearness: f32 = 1.0 - (verdict.amount().clamp(1, 21) - 1) as f32 / 30.0;
    match verdict.kind() {
        Kind::Wins => nearness,
        Kind::Loses => -nearness,
        Kind::Draws => 0.0,
        Kind::Estimate => (verdict.amount() as f32 / 200.0).tanh() * 0.8,
    }
}

impl Review {
    /// None if it was cancelled.
    pub fn of(session: &Session, scorer: &mut dyn Scorer) -> Option<Self> {
        let boards: Vec<Board> = session.boards();
        // From the end backwards, so that each search finds the next position in the table.
        let mut steps: Vec<Step> = Vec::new();
        for (&before, &choice) in boards.iter().zip(session.moves()).rev() {
            steps.push(Step::new(before, choice, &before.judge(Level::HARD, scorer)?, steps.last()));
        }
        steps.reverse();
        let board: &Board = session.board();
        Some(Self { steps, outcome: board.outcome(), exact: board.is_solved(), moves: session.move_list() })
    }

    /// The index of the move that decided the game: the last to change its result.
    pub fn turning_point(&self) -> Option<usize> {
        let could_decide = |step: &Step| self.exact || self.outcome != Outcome::Won(step.before.turn());
        self.steps.iter().rposition(|step| step.mark == Mark::Mistake && could_decide(step))
    }
}

impl Step {
    fn new(before: Board, choice: Move, verdicts: &[Verdict], next: Option<&Step>) -> Self {
        let best: Verdict = *verdicts.iter().find(|verdict| verdict.is_best()).expect("some move is best");
        let played: Option<Verdict> = verdicts.iter().copied().find(|verdict| verdict.choice() == choice);
        // A move without a verdict is worth no more than the best reply leaves.
        let by_reply: Option<Verdict> = next.map(|next| next.best).filter(|_| played.is_none());
        let value: i32 =
            played.map(Verdict::value).or(by_reply.map(|reply| -reply.value())).unwrap_or(best.value() - 1);
        let holds = |verdict: &Verdict| match best.kind() {
            Kind::Estimate => best.value() - verdict.value() < ESTIMATED_MISTAKE,
            kind => verdict.kind() == kind,
        };
        let mark: Mark = match played {
            Some(verdict) if verdict.is_best() => Mark::Best,
            Some(verdict) if holds(&verdict) => Mark::Slower,
            None if best.kind() == Kind::Loses || best.value() - value < ESTIMATED_MISTAKE => Mark::Slower,
            _ => Mark::Mistake,
        };
        let is_better = |verdict: &&Verdict| {
            verdict.is_best() || mark == Mark::Mistake && before.is_solved() && holds(verdict)
        };
        let for_mover: f32 =
            played.map(advantage).or(by_reply.map(|reply| -advantage(reply))).unwrap_or(advantage(best));
        Self {
            before,
            choice,
            mark,
            verdicts: verdicts.to_vec(),
            best,
            played,
            better: verdicts.iter().filter(is_better).map(|verdict| verdict.choice()).collect(),
            reason: before.mistake_reason(choice).filter(|_| mark != Mark::Best),
            advantage: if before.turn() == Side::X { for_mover } else { -for_mover },
        }
    }
}
