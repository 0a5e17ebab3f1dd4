//! The opening explorer: what each move leads to, what the strategy for the whole game makes of it,
//! and how the player has done with it.

use super::history::{History, table};
use crate::Strategy;
use crate::abi::layout::Verdict;
use crate::abi::{Board, Scorer, Side, Trail, paragraph, words};
use crate::core::verdict::Kind;
use crate::evaluation::elo::Tally;
use serde_json::{Value, json};

pub struct Branch {
    pub verdict: Verdict,
    /// The strategy's column: this very one if X is to move, and otherwise its answer.
    pub strategy: Option<usize>,
    /// Whether a map holds once that is played.
    pub is_mapped: bool,
    /// The strategy's positions that can follow.
    pub positions: usize,
    /// The player's, as X and as O, in the games that went this way or its mirror image.
    pub results: [Tally; 2],
}

pub struct Explorer {
    pub trail: Trail,
    /// One for each move; none if the game is over.
    pub branches: Vec<Branch>,
    /// Whether X is following a map already.
    is_mapped: bool,
}

fn columns_of(trail: &Trail) -> Vec<usize> {
    trail.columns().collect()
}

fn results_after(trail: &Trail, history: &History) -> [Tally; 2] {
    let mut results: [Tally; 2] = Default::default();
    for entry in history.games.iter().filter(|entry| entry.is_practice()) {
        let columns = entry.moves.bytes().map(|digit| usize::from(digit.wrapping_sub(b'1')));
        let same_length: Option<Trail> = trail.replaced_by(columns.take(trail.columns().len()));
        if same_length.is_some_and(|game| game.position().book_key() == trail.position().book_key())
            && let Some((side, _)) = entry.side().zip(entry.persons_result())
        {
            results[side as usize].add_game(entry.outcome, side);
        }
    }
    results
}

/// Whether X's latest move was by the strategy, and a map holds after it.
fn follows_map(trail: &Trail) -> bool {
    let columns: Vec<usize> = columns_of(trail);
    let Some(last) = columns.len().checked_sub(1).map(|last| last / 2 * 2) else { return false };
    let advice = Strategy::whole_game().advise(&columns[..last]);
    advice.is_some_and(|advice| advice.column == columns[last] && advice.map.is_some())
}

impl Explorer {
    /// The trail is on the standard board. None if it was cancelled.
    pub fn at(trail: Trail, history: &History, scorer: &mut dyn Scorer) -> Option<Self> {
        let mut explorer = Self { trail, branches: Vec::new(), is_mapped: follows_map(&trail) };
        let verdicts: Vec<Verdict> =
            if trail.is_over() { Vec::new() } else { explorer.board().hints(scorer)? };
        explorer.branches = verdicts.into_iter().map(|verdict| explorer.branch(verdict, history)).collect();
        Some(explorer)
    }

    fn board(&self) -> Board {
        *self.trail.session().board()
    }

    fn branch(&self, verdict: Verdict, history: &History) -> Branch {
        let (whole, column): (&Strategy, usize) = (Strategy::whole_game(), verdict.choice().into());
        let after: Trail = self.trail.then(column).expect("a verdict is on a legal move");
        let is_x: bool = self.trail.position().to_move() == Side::X;
        let is_same = |other: usize| {
            let other: Option<Trail> = self.trail.then(other);
            other.is_some_and(|other| other.position().book_key() == after.position().book_key())
        };
        let advice = match verdict.kind() {
            Kind::Wins if is_x => {
                whole.advise(&columns_of(&self.trail)).filter(|advice| is_same(advice.column))
            }
            Kind::Loses if !is_x => whole.advise(&columns_of(&after)),
            _ => None,
        };
        let is_mapped: bool = advice.as_ref().is_some_and(|advice| advice.map.is_some());
        let is_at_end: bool = self.is_mapped || is_x && is_mapped || after.is_over();
        let has_positions: bool = advice.is_some() && !is_at_end;
        Branch {
            verdict,
            strategy: advice.map(|advice| if is_x { column } else { advice.column }),
            is_mapped,
            positions: if has_positions { whole.positions_after(after) } else { 0 },
            results: results_after(&after, history),
        }
    }

    /// Whose move it is, and what the strategy makes of that.
    pub fn headline(&self) -> String {
        let first: Option<&Branch> = self.branches.iter().find(|branch| branch.strategy.is_some());
        let side: Side = self.trail.position().to_move();
        match first {
            _ if self.trail.is_over() => self.board().heading(),
            None => format!("{side} to move. The strategy, which is X's, does not come here."),
            Some(_) if self.is_mapped => {
                format!("{side} to move. X is following a map, so there is no more to learn.")
            }
            Some(branch) if side == Side::X => {
                let sequel: &str = if branch.is_mapped { ", and then follows a map" } else { "" };
                format!("X to move. The strategy plays column {}{sequel}.", branch.verdict.choice() + 1)
            }
            Some(_) => "O to move. Beside each reply is the strategy's answer.".into(),
        }
    }

    /// A heading, and a row for each move. A narrow table has shorter words.
    pub fn rows(&self, is_narrow: bool) -> String {
        let is_x: bool = self.trail.position().to_move() == Side::X;
        let result = |Tally { wins, draws, losses }: Tally| match wins + draws + losses {
            0 => String::new(),
            _ => format!("{wins}-{draws}-{losses}"),
        };
        let row = |branch: &Branch| {
            let play = |column: usize| if is_x { "yes".into() } else { (column + 1).to_string() };
            let sequel: &str =
                if branch.is_mapped { if is_x && is_narrow { "" } else { " map" } } else { "" };
            [
                (branch.verdict.choice() + 1).to_string(),
                if is_narrow { words::label(&branch.verdict) } else { branch.verdict.to_string() },
                branch.strategy.map(|column| play(column) + sequel).unwrap_or_default(),
                branch.strategy.map(|_| branch.positions.to_string()).unwrap_or_default(),
                result(branch.results[0]),
                result(branch.results[1]),
            ]
        };
        let heading: [&str; 6] = match is_narrow {
            true => ["", "verdict", "plays", "learn", "as X", "as O"],
            false => ["column", "verdict", "strategy", "to learn", "you as X", "you as O"],
        };
        table(
            &[heading.map(String::from)].into_iter().chain(self.branches.iter().map(row)).collect::<Vec<_>>(),
        )
    }

    /// How to read the rows.
    pub const KEY: &str = "Behind each move are so many positions to learn. Your own games are counted as \
                           wins-draws-losses, mirror images too.";

    pub fn to_text(&self) -> String {
        let headline: String = paragraph(&self.headline(), 0);
        if self.branches.is_empty() {
            return headline;
        }
        let drill: String = match (
            self.trail.columns().len(),
            self.branches.iter().any(|branch| branch.strategy.is_some()),
        ) {
            (_, false) => String::new(),
            (0, true) => "To drill it: connect4 train perfect\n".into(),
            (_, true) => format!("To drill this line: connect4 train perfect --line {}\n", self.trail),
        };
        format!("{headline}\n{}\n{}{drill}", self.rows(false), paragraph(Self::KEY, 0))
    }

    pub fn to_json(&self) -> Value {
        let tally =
            |Tally { wins, draws, losses }: Tally| json!({"wins": wins, "draws": draws, "losses": losses});
        let branch = |branch: &Branch| {
            json!({
                "move": branch.verdict.choice() + 1,
                "verdict": branch.verdict.to_string(),
                "score": branch.verdict.score,
                "strategy": branch.strategy.map(|column| column + 1),
                "map": branch.is_mapped,
                "positions": branch.positions,
                "results": {"X": tally(branch.results[0]), "O": tally(branch.results[1])},
            })
        };
        json!({
            "moves": self.trail.to_string(),
            "to_move": (!self.trail.is_over()).then(|| self.trail.position().to_move().to_string()),
            "replies": self.branches.iter().map(branch).collect::<Vec<Value>>(),
        })
    }
}
