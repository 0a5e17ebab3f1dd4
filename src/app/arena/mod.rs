//! Matches between levels and other people's engines.

mod bot;
pub mod examinee;
pub mod grade;
mod process;
pub mod stderr;

use crate::Solver;
use crate::abi::{Board, Level, Move, Outcome, Session, Side, random_next};
use crate::app::formats::quoted;
use crate::app::{history, signals};
use bot::Bot;
use process::{Fault, Forfeit};
use std::str::FromStr;
use std::time::Duration;
use std::{fmt, io};
use stderr::StderrLog;

/// Further kinds of forfeit are counted together.
const MAX_REASONS: usize = 20;

#[derive(Clone)]
pub enum Entrant {
    Level(Level),
    /// A program and its arguments.
    Command(Vec<String>),
}

impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some(command) = text.strip_prefix("cmd:") else {
            return Level::named(text)
                .map(Self::Level)
                .ok_or(format!("expected {}, auto or cmd:PROGRAM", Level::choices()));
        };
        let words: Option<Vec<String>> = shlex::split(command).filter(|words| !words.is_empty());
        words.map(Self::Command).ok_or("cmd: needs a program, with any quotes closed".into())
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => level.fmt(f),
            Self::Command(words) => {
                write!(f, "cmd:{}", crate::app::formats::printable(&words.join(" ")))
            }
        }
    }
}

impl Entrant {
    /// With `auto` at the player's present rating.
    pub fn settled(&self) -> Self {
        match self {
            Self::Level(level) => Self::Level(history::settled(*level)),
            Self::Command(_) => self.clone(),
        }
    }

    /// Fails if the board lacks the level, or the program cannot be started.
    pub fn check(&self, board: &Board) -> Result<(), String> {
        match self {
            Self::Level(level) => board.check_level(*level),
            Self::Command(words) => check_program(&words[0]),
        }
    }
}

/// The time that an engine has.
#[derive(Clone, Copy)]
pub struct Clock {
    pub movetime: Duration,
    /// For each `ugiok` and `readyok`.
    pub startup_time: Duration,
}

/// The bots are in process groups of their own, which a terminal's signals do not reach.
pub fn kill_bots_on_signal() -> io::Result<()> {
    signals::watch(signals::fatal(), |signal| process::kill_all_and(|| signals::die_of(signal)))
}

/// The reason under which to count a forfeit, when so many have been counted.
pub fn counted_as(reason: &str, is_known: bool, reasons: usize) -> String {
    if is_known || reasons < MAX_REASONS { reason } else { "other reasons" }.into()
}

/// The end of a forfeiter's standard error, to follow the line that gives the reason. It is empty if
/// the reason says it all.
pub fn last_words(reason: &str, last_lines: &[String]) -> String {
    match last_lines {
        [only] if reason.contains(only) => String::new(),
        lines => lines.iter().map(|line| format!("\n  | {line}")).collect(),
    }
}

pub struct Rules {
    pub board: Board,
    /// A and B.
    pub entrants: [Entrant; 2],
    pub seed: u64,
    pub opening_plies: usize,
    pub clock: Clock,
    pub stderr_log: StderrLog,
}

pub struct Record {
    /// Counted from 0.
    pub number: usize,
    pub session: Session,
    pub opening_plies: usize,
    /// By the rules, or by forfeit.
    pub outcome: Outcome,
    /// Why the loser forfeited.
    pub forfeit: Option<String>,
    /// The end of its standard error, if it did.
    pub last_lines: Vec<String>,
    /// By entrant: what came to light in this game that casts doubt on the match.
    pub warnings: [Vec<String>; 2],
}

impl Record {
    /// 0 if A had this side, and 1 if B did. A is X in the first game.
    pub fn entrant(&self, side: Side) -> usize {
        (self.number + side as usize) % 2
    }
}

impl Rules {
    /// Fails if a level does not exist, a program cannot be started, or no opening is that long.
    pub fn check(&self) -> Result<(), String> {
        self.entrants.iter().try_for_each(|entrant| entrant.check(&self.board))?;
        self.opening(0).map(drop)
    }

    /// Game `number` after its random opening, which it shares with the other game of its pair.
    fn opening(&self, number: usize) -> Result<Session, String> {
        const TRIES: usize = 2000;
        let stream =
            |index: usize| random_next(&mut random_next(&mut self.seed.clone()).wrapping_add(index as u64));
        let mut random: u64 = !stream(number / 2);
        let mut session = Session::new(&self.board, stream(number));
        for _ in 0..TRIES {
            session.seek(0);
            while session.moves().len() < self.opening_plies && !session.board().is_over() {
                let choice: Option<Move> =
                    session.board().choose(Level::RANDOM, random_next(&mut random), &mut |_, _, _| None);
                session.play(choice.expect("this level cannot be stopped"))?;
            }
            if !session.board().is_over() {
                return Ok(session);
            }
        }
        Err(format!(
            "--openings {}: random games on this board hardly ever last that long",
            self.opening_plies
        ))
    }
}

fn check_program(program: &str) -> Result<(), String> {
    use std::os::unix::fs::PermissionsExt;
    let is_executable = |path: std::path::PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
    };
    let found: bool = match program.contains('/') {
        true => is_executable(program.into()),
        false => std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
            .any(|folder| is_executable(folder.join(program))),
    };
    if found { Ok(()) } else { Err(format!("cannot start {}: no such executable program", quoted(program))) }
}

enum Player<'a> {
    Level(Level),
    Bot(Box<Bot<'a>>),
}

/// Plays games one at a time.
pub struct Referee<'a> {
    rules: &'a Rules,
    players: [Player<'a>; 2],
}

impl<'a> Referee<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let players: [Player; 2] =
            [(0, "A: "), (1, "B: ")].map(|(index, label)| match &rules.entrants[index] {
                Entrant::Level(level) => Player::Level(*level),
                Entrant::Command(words) => Player::Bot(Box::new(Bot::new(
                    words,
                    rules.board,
                    rules.clock,
                    rules.stderr_log.labelled(label),
                ))),
            });
        Self { rules, players }
    }

    /// Fails only if the match cannot go on.
    pub fn play(&mut self, number: usize, solver: &mut Solver) -> Result<Record, String> {
        let session: Session = self.rules.opening(number)?;
        let mut record = Record {
            number,
            opening_plies: session.moves().len(),
            session,
            outcome: Outcome::Playing,
            forfeit: None,
            last_lines: Vec::new(),
            warnings: Default::default(),
        };
        record.outcome = match self.play_out(&mut record, solver) {
            Ok(()) => record.session.board().outcome(),
            Err((side, Fault::Forfeit(Forfeit { reason, last_lines }))) => {
                (record.forfeit, record.last_lines) = (Some(reason), last_lines);
                Outcome::Won(side.other())
            }
            Err((_, Fault::System(cause))) => return Err(cause),
        };
        record.warnings = self.players.each_mut().map(|player| match player {
            Player::Level(_) => Vec::new(),
            Player::Bot(bot) => bot.take_warnings(),
        });
        Ok(record)
    }

    /// Fails with the side that could not play, and why.
    fn play_out(&mut self, record: &mut Record, solver: &mut Solver) -> Result<(), (Side, Fault)> {
        for side in Side::BOTH {
            if let Player::Bot(bot) = &mut self.players[record.entrant(side)] {
                bot.new_game().map_err(|fault| (side, fault))?;
            }
        }
        let mut random: u64 = record.session.seed();
        while !record.session.board().is_over() {
            let board: &Board = record.session.board();
            let side: Side = board.turn();
            let choice: Move = match &mut self.players[record.entrant(side)] {
                Player::Level(level) => board
                    .choose(*level, random_next(&mut random), &mut solver.scorer())
                    .expect("nothing cancels it"),
                Player::Bot(bot) => bot.choose(&record.session).map_err(|fault| (side, fault))?,
            };
            record.session.play(choice).expect("the move is legal");
        }
        Ok(())
    }
}
