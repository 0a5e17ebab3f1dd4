//! The result of a match, in words and as JSON.

use crate::Mistake;
use crate::abi::{Outcome, Side};
use crate::app::arena::grade::Performance;
use crate::app::arena::{Record, Rules, counted_as};
use crate::app::formats::json_text;
use crate::evaluation::elo::Tally;
use crate::evaluation::exam::STAGES;
use crate::evaluation::repeats::Repeats;
use crate::frontends::cli::flags::analyze_command;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fmt;

const LETTERS: [&str; 2] = ["A", "B"];

pub struct Standings<'a> {
    rules: &'a Rules,
    /// A's.
    tally: Tally,
    repeats: Repeats,
    /// By entrant and reason.
    forfeits: BTreeMap<(usize, String), usize>,
    grades: Option<[Performance; 2]>,
}

fn forfeit(record: &Record) -> Option<(usize, &str)> {
    let Outcome::Won(winner) = record.outcome else { return None };
    Some((record.entrant(winner.other()), record.forfeit.as_deref()?))
}

impl<'a> Standings<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            tally: Tally::default(),
            repeats: Repeats::default(),
            forfeits: BTreeMap::new(),
            grades: None,
        }
    }

    pub fn add(&mut self, record: &Record, grades: Option<[Performance; 2]>) {
        self.tally.add_game(record.outcome, Side::BOTH[record.entrant(Side::X)]);
        self.repeats.add_game(record.session.moves(), record.outcome, record.forfeit.is_some());
        if let Some((entrant, reason)) = forfeit(record) {
            let is_known: bool = self.forfeits.contains_key(&(entrant, reason.into()));
            *self
                .forfeits
                .entry((entrant, counted_as(reason, is_known, self.forfeits.len())))
                .or_default() += 1;
        }
        if let Some(grades) = grades {
            self.grades
                .get_or_insert_default()
                .iter_mut()
                .zip(grades)
                .for_each(|(total, grade)| total.add(grade));
        }
    }

    fn name(&self, entrant: usize) -> String {
        format!("{} ({})", LETTERS[entrant], self.rules.entrants[entrant])
    }

    fn elo_interval(&self) -> [f64; 2] {
        self.tally.elo_interval(self.repeats.distinct_games())
    }

    /// What to say at once of a game that has just ended.
    pub fn warnings(&self, record: &Record) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for (entrant, warnings) in record.warnings.iter().enumerate() {
            lines.extend(warnings.iter().map(|warning| format!("{} {warning}", self.name(entrant))));
        }
        lines.extend(forfeit(record).map(|(entrant, reason)| {
            format!("Game {}: {} forfeits: {reason}", record.number + 1, self.name(entrant))
        }));
        lines
    }

    /// None if no game was repeated.
    pub fn repeats_line(&self) -> Option<String> {
        let (distinct, games): (usize, usize) = (self.repeats.distinct_games(), self.tally.games());
        let advice: &str = match self.rules.opening_plies {
            _ if !self.repeats.include_a_finished_game() => "",
            0 => " Vary them with --openings, such as --openings 4.",
            _ => " Longer --openings may vary them more.",
        };
        (distinct < games).then(|| {
            format!("Distinct games: {distinct} of {games}; the interval rests on those alone.{advice}")
        })
    }

    pub fn log_line(&self, record: &Record) -> String {
        let entry: Value = json!({
            "game": record.number + 1,
            "x": LETTERS[record.entrant(Side::X)],
            "o": LETTERS[record.entrant(Side::O)],
            "winner": if let Outcome::Won(side) = record.outcome { Some(LETTERS[record.entrant(side)]) } else { None },
            "moves": record.session.move_list(),
            "forfeit": record.forfeit,
        });
        json_text(entry) + "\n"
    }

    pub fn to_json(&self) -> Value {
        let rounded = |elo: f64| (elo * 10.0).round() / 10.0 + 0.0;
        let forfeit = |((entrant, reason), games): (&(usize, String), &usize)| json!({ "side": LETTERS[*entrant], "reason": reason, "games": games });
        json!({
            "a": self.rules.entrants[0].to_string(),
            "b": self.rules.entrants[1].to_string(),
            "games": self.tally.games(),
            "distinct_games": self.repeats.distinct_games(),
            "seed": self.rules.seed,
            "wins": self.tally.wins,
            "draws": self.tally.draws,
            "losses": self.tally.losses,
            "score": self.tally.share(),
            "elo": rounded(self.tally.elo()),
            "elo_interval": self.elo_interval().map(rounded),
            "forfeits": self.forfeits.iter().map(forfeit).collect::<Vec<Value>>(),
            "grades": self.grades.as_ref().map(|[a, b]| json!({ "a": self.grade_json(a), "b": self.grade_json(b) })),
        })
    }

    fn grade_json(&self, grade: &Performance) -> Value {
        let mistake = |(moves, mistake): &(String, Mistake)| json!({ "command": analyze_command(&self.rules.board, moves), "played": mistake.column + 1, "before": mistake.before, "after": mistake.after });
        let mut object: Value = json!({});
        for (stage, name) in STAGES.into_iter().enumerate() {
            let moves: usize = grade.by_stage[stage].positions;
            object[name] = json!({ "kept": moves - grade.by_stage[stage].mistakes(), "moves": moves });
            if !self.rules.board.is_solved() {
                object[name]["unproven"] = grade.unproven[stage].into();
            }
        }
        object["worst"] = grade.worst.iter().map(mistake).collect();
        object
    }
}

impl fmt::Display for Standings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { wins, draws, losses } = self.tally;
        let [low, high] = self.elo_interval();
        writeln!(
            f,
            "{} against {}, {} games, seed {}",
            self.name(0),
            self.name(1),
            self.tally.games(),
            self.rules.seed
        )?;
        writeln!(
            f,
            "A: {wins} wins, {draws} draws, {losses} losses: {:.1}% of the points",
            100.0 * self.tally.share()
        )?;
        writeln!(f, "Elo difference: {:+.0} (95% interval {low:+.0} to {high:+.0})", self.tally.elo())?;
        if let Some(line) = self.repeats_line() {
            writeln!(f, "{line}")?;
        }
        for ((entrant, reason), games) in &self.forfeits {
            writeln!(f, "{} forfeited {games}: {reason}", LETTERS[*entrant])?;
        }
        for (letter, grade) in LETTERS.iter().zip(self.grades.iter().flatten()) {
            let share = |stage: usize| match grade.by_stage[stage].positions {
                0 if grade.unproven[stage] > 0 => format!("{} none proven", STAGES[stage]),
                0 => format!("{} none at stake", STAGES[stage]),
                moves => format!(
                    "{} {:.1}% of {moves}",
                    STAGES[stage],
                    100.0 * (moves - grade.by_stage[stage].mistakes()) as f64 / moves as f64
                ),
            };
            writeln!(f, "{letter}'s moves that kept the result: {}", [0, 1, 2].map(share).join(", "))?;
            if let [opening, middle, end] = grade.unproven
                && opening + middle + end > 0
            {
                writeln!(
                    f,
                    "  Left out, as the solver did not finish: opening {opening}, middle {middle}, end {end}"
                )?;
            }
            for (moves, mistake) in &grade.worst {
                let (before, after) = (mistake.before, mistake.after);
                writeln!(
                    f,
                    "  {}  # played {}, turning a {before} into a {after}",
                    analyze_command(&self.rules.board, moves),
                    mistake.column + 1
                )?;
            }
        }
        if self.grades.is_some() {
            writeln!(f, "Only positions in which some move changes the result are counted.")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::abi::layout::Shape;
    use crate::abi::{Board, Grid, Level, Session};
    use crate::app::arena::grade::grade;
    use crate::app::arena::{Clock, Entrant};

    #[test]
    fn moves_on_which_the_solver_gives_up_are_left_out() {
        let board = Board::new(Default::default(), Shape { width: 10, height: 5, connect: 4 }).unwrap();
        let entrants = [Entrant::Level(Level::BASIC), Entrant::Level(Level::RANDOM)];
        let rules = Rules {
            board,
            entrants,
            seed: 1,
            opening_plies: 0,
            clock: Clock { movetime: Default::default(), startup_time: Default::default() },
            stderr_log: Default::default(),
        };
        let mut session = Session::new(&board, 0);
        session.play_list(b"5 5 6 6 7 7 8").unwrap();
        let outcome = session.board().outcome();
        let record = Record {
            number: 0,
            session,
            opening_plies: 0,
            outcome,
            forfeit: None,
            warnings: Default::default(),
            last_lines: Vec::new(),
        };

        let mut standings = Standings::new(&rules);
        standings.add(
            &record,
            Some(grade(&record, &mut |position: Grid, _, _| position.immediate_score().map(i32::signum))),
        );
        assert!(
            standings.to_string().contains("Left out, as the solver did not finish: opening "),
            "{standings}"
        );
        let opening = &standings.to_json()["grades"]["b"]["opening"];
        assert_eq!(*opening, json!({ "kept": 0, "moves": 0, "unproven": 2 }));
    }
}
