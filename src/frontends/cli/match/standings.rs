//! The result of a match, in words and as JSON.

use super::cross_table::CrossTable;
use super::pairing::head_to_head_json;
use crate::Mistake;
use crate::abi::{Outcome, Side};
use crate::app::arena::grade::Performance;
use crate::app::arena::{Record, Rules, counted_as, letter};
use crate::evaluation::exam::STAGES;
use crate::evaluation::openings::Openings;
use crate::evaluation::pairs::{HeadToHead, Sprt, SprtState};
use crate::formats::json_text;
use crate::frontends::cli::flags::analyze_command;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::fmt;

pub struct Standings<'a> {
    rules: &'a Rules,
    /// By the two entrants, from the side of the earlier.
    pairings: BTreeMap<[usize; 2], HeadToHead>,
    sprt: Option<Sprt>,
    /// By entrant and reason.
    forfeits: BTreeMap<(usize, String), usize>,
    /// By entrant; empty if the games are not graded.
    grades: BTreeMap<usize, Performance>,
}

fn forfeit(record: &Record) -> Option<(usize, &str)> {
    let Outcome::Won(winner) = record.outcome else { return None };
    Some((record.entrant(winner.other()), record.forfeit.as_deref()?))
}

impl<'a> Standings<'a> {
    pub fn new(rules: &'a Rules, sprt: Option<Sprt>) -> Self {
        Self { rules, pairings: BTreeMap::new(), sprt, forfeits: BTreeMap::new(), grades: BTreeMap::new() }
    }

    pub fn add(&mut self, record: &Record, grades: Option<[Performance; 2]>) {
        let [x, o] = record.seats;
        let (pairing, side): ([usize; 2], Side) = if x < o { ([x, o], Side::X) } else { ([o, x], Side::O) };
        let games: &mut HeadToHead = self.pairings.entry(pairing).or_default();
        games.add_game(record.session.moves(), record.outcome, side, record.forfeit.is_some());
        if let Some((entrant, reason)) = forfeit(record) {
            let is_known: bool = self.forfeits.contains_key(&(entrant, reason.into()));
            *self
                .forfeits
                .entry((entrant, counted_as(reason, is_known, self.forfeits.len())))
                .or_default() += 1;
        }
        for (entrant, grade) in record.seats.into_iter().zip(grades.into_iter().flatten()) {
            self.grades.entry(entrant).or_default().add(grade);
        }
    }

    /// The one pairing of a match between two.
    fn only_pairing(&self) -> Option<&HeadToHead> {
        self.pairings.get(&[0, 1]).filter(|_| self.rules.entrants.len() == 2)
    }

    /// Whether there is a test, and it needs no more games.
    pub fn is_settled(&self) -> bool {
        self.only_pairing().zip(self.sprt).is_some_and(|(games, sprt)| games.settles(sprt))
    }

    fn test(&self) -> Option<SprtState> {
        Some(self.only_pairing()?.test(self.sprt?))
    }

    fn games(&self) -> usize {
        self.pairings.values().map(HeadToHead::games).sum()
    }

    fn distinct_games(&self) -> usize {
        self.pairings.values().map(HeadToHead::distinct_games).sum()
    }

    fn name(&self, entrant: usize) -> String {
        format!("{} ({})", letter(entrant), self.rules.entrants[entrant])
    }

    /// What has come to light in a game that has just ended.
    pub fn warnings(&self, record: &Record) -> impl Iterator<Item = String> {
        (record.seats.into_iter().zip(&record.warnings))
            .flat_map(|(entrant, warnings)| warnings.iter().map(move |warning| (entrant, warning)))
            .map(|(entrant, warning)| format!("{} {warning}", self.name(entrant)))
    }

    pub fn forfeit_line(&self, record: &Record) -> Option<String> {
        let (entrant, reason): (usize, &str) = forfeit(record)?;
        Some(format!("Game {}: {} forfeits: {reason}", record.number + 1, self.name(entrant)))
    }

    /// None if no game was repeated.
    pub fn repeats_line(&self) -> Option<String> {
        let (distinct, games): (usize, usize) = (self.distinct_games(), self.games());
        let advice: &str = match self.rules.openings {
            _ if !self.pairings.values().any(|games| games.repeats().include_a_finished_game()) => "",
            Openings::Random { plies: 0, .. } => " Vary them with --openings, such as --openings 4.",
            Openings::Random { .. } => " Longer --openings may vary them more.",
            Openings::Listed(_) => " More openings may vary them more.",
        };
        (distinct < games).then(|| {
            format!("Distinct games: {distinct} of {games}; the interval rests on those alone.{advice}")
        })
    }

    pub fn log_line(&self, record: &Record) -> String {
        let entry: Value = json!({
            "game": record.number + 1,
            "x": letter(record.entrant(Side::X)),
            "o": letter(record.entrant(Side::O)),
            "winner": if let Outcome::Won(side) = record.outcome { Some(letter(record.entrant(side))) } else { None },
            "moves": record.session.move_list(),
            "forfeit": record.forfeit,
        });
        json_text(entry) + "\n"
    }

    pub fn to_json(&self) -> Value {
        let names: [String; 2] = [0, 1].map(|entrant| self.rules.entrants[entrant].to_string());
        let mut object: Value = match self.only_pairing() {
            Some(games) => head_to_head_json([&names[0], &names[1]], games, Some(self.rules.seed)),
            None => CrossTable::new(self.rules, &self.pairings).to_json(),
        };
        if let Some(SprtState { elos: [elo0, elo1], llr, bound, accepted }) = self.test() {
            object["sprt"] = json!({ "elo0": elo0, "elo1": elo1, "llr": llr, "bounds": [-bound, bound], "accepted": accepted });
        }
        let forfeit = |((entrant, reason), games): (&(usize, String), &usize)| json!({ "side": letter(*entrant), "reason": reason, "games": games });
        object["forfeits"] = self.forfeits.iter().map(forfeit).collect();
        object["grades"] = Value::Null;
        for (&entrant, grade) in &self.grades {
            object["grades"][letter(entrant).to_lowercase()] = self.grade_json(grade);
        }
        object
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
        match self.only_pairing() {
            Some(games) => {
                let (a, b, seed) = (self.name(0), self.name(1), self.rules.seed);
                writeln!(f, "{a} against {b}, {} games, seed {seed}\n{games}", games.games())?;
            }
            None => writeln!(f, "{}", CrossTable::new(self.rules, &self.pairings))?,
        }
        if let Some(test) = self.test() {
            writeln!(f, "{test}")?;
        }
        if let Some(line) = self.repeats_line() {
            writeln!(f, "{line}")?;
        }
        for ((entrant, reason), games) in &self.forfeits {
            writeln!(f, "{} forfeited {games}: {reason}", letter(*entrant))?;
        }
        for (letter, grade) in self.grades.iter().map(|(&entrant, grade)| (letter(entrant), grade)) {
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
        if !self.grades.is_empty() {
            writeln!(f, "Only positions in which some move changes the result are counted.")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::abi::layout::Shape;
    use crate::abi::{Board, Grid, Session};
    use crate::app::arena::Clock;
    use crate::app::arena::grade::grade;

    #[test]
    fn moves_on_which_the_solver_gives_up_are_left_out() {
        let board = Board::new(Default::default(), Shape { width: 10, height: 5, connect: 4 }).unwrap();
        let entrants = vec!["basic".parse().unwrap(), "random".parse().unwrap()];
        let rules = Rules {
            board,
            entrants,
            games: 1,
            seed: 1,
            openings: Openings::random(&board, None, false),
            clock: Clock { movetime: Default::default(), startup_time: Default::default() },
            stderr_log: Default::default(),
        };
        let mut session = Session::new(&board, 0);
        session.play_list(b"5 5 6 6 7 7 8").unwrap();
        let outcome = session.board().outcome();
        let record = Record {
            number: 0,
            seats: [0, 1],
            session,
            opening_plies: 0,
            outcome,
            forfeit: None,
            warnings: Default::default(),
            last_lines: Vec::new(),
        };

        let mut standings = Standings::new(&rules, None);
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
