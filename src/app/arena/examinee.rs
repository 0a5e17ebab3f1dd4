//! An entrant that is asked about unrelated positions.

use super::bot::Bot;
use super::process::{Fault, Forfeit};
use super::stderr::StderrLog;
use super::{Clock, Entrant, counted_as, last_words};
use crate::abi::{Board, Move, Session, random_next};
use crate::{Agent, Solver};
use std::collections::BTreeMap;

/// After this many in a row, the engine is taken to be broken.
const MAX_FORFEITS_RUNNING: usize = 20;
/// What a forfeit is graded as.
const NO_COLUMN: usize = usize::MAX;

enum Answerer<'a> {
    Level(Agent),
    /// A level whose random numbers depend only on its seed and the position.
    ConsistentLevel(Agent),
    Bot(Box<Bot<'a>>),
}

pub struct Examinee<'a> {
    entrant: &'a Entrant,
    empty: Board,
    player: Answerer<'a>,
    forfeits: BTreeMap<String, usize>,
    forfeits_running: usize,
    /// Of forfeits that came with more than their reason.
    warnings: Vec<String>,
}

impl<'a> Examinee<'a> {
    /// Fails if an engine does not answer its greeting.
    pub fn start(
        entrant: &'a Entrant,
        empty: Board,
        clock: Clock,
        seed: u64,
        stderr_log: StderrLog,
    ) -> Result<Self, String> {
        let player: Answerer = match entrant {
            Entrant::Level(level) => Answerer::Level(Agent::new(*level, seed)),
            Entrant::Command(words) => {
                let mut bot = Bot::new(words, empty, clock, stderr_log);
                bot.new_game().map_err(|fault| match fault {
                    Fault::Forfeit(Forfeit { reason, last_lines }) => {
                        format!("{entrant}: {reason}{}", last_words(&reason, &last_lines))
                    }
                    Fault::System(cause) => format!("{entrant}: {cause}"),
                })?;
                Answerer::Bot(Box::new(bot))
            }
        };
        Ok(Self {
            entrant,
            empty,
            player,
            forfeits: BTreeMap::new(),
            forfeits_running: 0,
            warnings: Vec::new(),
        })
    }

    /// Makes a level answer a position the same way every time.
    pub fn consistent(mut self) -> Self {
        if let Answerer::Level(agent) = self.player {
            self.player = Answerer::ConsistentLevel(agent);
        }
        self
    }

    /// Its column after these moves, which leave the game unfinished; one off the board if it
    /// forfeits. Fails only if the exam cannot go on.
    pub fn answer(&mut self, moves: &[Move], solver: &mut Solver) -> Result<usize, String> {
        let mut session = Session::new(&self.empty, 0);
        moves.iter().try_for_each(|&choice| session.play(choice))?;
        let reply: Result<Move, Fault> = match &mut self.player {
            Answerer::Level(agent) => {
                return agent.act_on(solver, session.board()).map_err(|error| error.to_string());
            }
            Answerer::ConsistentLevel(agent) => {
                // One seed for all would make a rating careful in every position, or in none.
                let key: u128 = session.board().solvable()?.key();
                let mut seed: u64 = random_next(&mut agent.seed()) ^ key as u64;
                let mut agent = Agent::new(agent.level(), random_next(&mut seed) ^ (key >> 64) as u64);
                return agent.act_on(solver, session.board()).map_err(|error| error.to_string());
            }
            Answerer::Bot(bot) => bot.new_game().and_then(|()| bot.choose(&session)),
        };
        self.forfeits_running = if reply.is_ok() { 0 } else { self.forfeits_running + 1 };
        match reply {
            Ok(choice) => Ok(choice.into()),
            Err(Fault::System(cause)) => Err(cause),
            Err(Fault::Forfeit(Forfeit { reason, .. })) if self.forfeits_running == MAX_FORFEITS_RUNNING => {
                Err(format!(
                    "{} forfeited {MAX_FORFEITS_RUNNING} positions in a row; the last: {reason}",
                    self.entrant
                ))
            }
            Err(Fault::Forfeit(Forfeit { reason, last_lines })) => {
                let kind: String =
                    counted_as(&reason, self.forfeits.contains_key(&reason), self.forfeits.len());
                let words: String = last_words(&reason, &last_lines);
                if !words.is_empty() && !self.forfeits.contains_key(&kind) {
                    self.warnings.push(format!("forfeits: {reason}{words}"));
                }
                *self.forfeits.entry(kind).or_default() += 1;
                Ok(NO_COLUMN)
            }
        }
    }

    /// What has come to light that casts doubt on its grade.
    pub fn take_warnings(&mut self) -> Vec<String> {
        match &mut self.player {
            Answerer::Level(_) | Answerer::ConsistentLevel(_) => Vec::new(),
            Answerer::Bot(bot) => [bot.take_warnings(), std::mem::take(&mut self.warnings)].concat(),
        }
    }

    /// Ends any engine, and gives the number of forfeits for each reason.
    pub fn finish(self) -> BTreeMap<String, usize> {
        self.forfeits
    }
}
