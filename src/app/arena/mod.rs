//! Matches between levels and other people's engines.

mod bot;
pub mod examinee;
pub mod grade;
mod process;
pub mod stderr;

use crate::Solver;
use crate::abi::{Board, Level, Move, Outcome, Session, Side, random_next};
use crate::app::{history, signals};
use crate::evaluation::openings::Openings;
use crate::formats::quoted;
use bot::Bot;
use process::{Fault, Forfeit};
use std::str::FromStr;
use std::time::Duration;
use std::{fmt, io};
use stderr::StderrLog;

/// Further kinds of forfeit are counted together.
const MAX_REASONS: usize = 20;
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const MAX_ENTRANTS: usize = LETTERS.len();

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
                write!(f, "cmd:{}", crate::formats::printable(&words.join(" ")))
            }
        }
    }
}

impl Entrant {
    /// With `auto` at the player's present rating.
    pub fn settled(&self, warn: impl FnOnce(&str)) -> Self {
        match self {
            Self::Level(level) => Self::Level(history::settled(*level, warn)),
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
    /// A, B and so on. Each plays each other.
    pub entrants: Vec<Entrant>,
    /// Of each pairing.
    pub games: usize,
    pub seed: u64,
    pub openings: Openings,
    pub clock: Clock,
    pub stderr_log: StderrLog,
}

pub struct Record {
    /// Counted from 0.
    pub number: usize,
    /// The entrants that had X and O.
    pub seats: [usize; 2],
    pub session: Session,
    pub opening_plies: usize,
    /// By the rules, or by forfeit.
    pub outcome: Outcome,
    /// Why the loser forfeited.
    pub forfeit: Option<String>,
    /// The end of its standard error, if it did.
    pub last_lines: Vec<String>,
    /// By side: what came to light in this game that casts doubt on the match.
    pub warnings: [Vec<String>; 2],
}

impl Record {
    pub fn entrant(&self, side: Side) -> usize {
        self.seats[side as usize]
    }
}

/// What an entrant is called.
pub fn letter(entrant: usize) -> &'static str {
    &LETTERS[entrant..=entrant]
}

impl Rules {
    /// Each two entrants, the earlier first.
    pub fn pairings(&self) -> Vec<[usize; 2]> {
        (0..self.entrants.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later])).collect()
    }

    pub fn all_games(&self) -> usize {
        self.games * self.pairings().len()
    }

    /// The round of a game, and who has X and O. In a round, each pairing plays one opening with both colours,
    /// the earlier entrant having X first. If the games are odd, the last round has only that game.
    fn schedule(&self, number: usize) -> (usize, [usize; 2]) {
        let pairings: Vec<[usize; 2]> = self.pairings();
        let (round, place): (usize, usize) = (number / (2 * pairings.len()), number % (2 * pairings.len()));
        let games_each: usize = (self.games - 2 * round).min(2);
        let mut seats: [usize; 2] = pairings[place / games_each];
        seats.rotate_left(place % games_each);
        (round, seats)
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

enum Contestant<'a> {
    Level(Level),
    Bot(Box<Bot<'a>>),
}

/// Plays games one at a time.
pub struct Referee<'a> {
    rules: &'a Rules,
    /// By entrant. An engine is started for its first game.
    players: Vec<Contestant<'a>>,
}

impl<'a> Referee<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let player = |(index, entrant): (usize, &'a Entrant)| match entrant {
            Entrant::Level(level) => Contestant::Level(*level),
            Entrant::Command(words) => {
                let stderr_log: StderrLog = rules.stderr_log.labelled(format!("{}: ", letter(index)));
                Contestant::Bot(Box::new(Bot::new(words, rules.board, rules.clock, stderr_log)))
            }
        };
        let players: Vec<Contestant> = rules.entrants.iter().enumerate().map(player).collect();
        Self { rules, players }
    }

    /// Fails only if the match cannot go on.
    pub fn play(&mut self, number: usize, solver: &mut Solver) -> Result<Record, String> {
        let (Rules { board, seed, openings, .. }, (round, seats)) = (self.rules, self.rules.schedule(number));
        let session: Session = openings.begin(board, *seed, round, number, solver)?;
        let mut record = Record {
            number,
            seats,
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
        record.warnings = seats.map(|entrant| match &mut self.players[entrant] {
            Contestant::Level(_) => Vec::new(),
            Contestant::Bot(bot) => bot.take_warnings(),
        });
        Ok(record)
    }

    /// Fails with the side that could not play, and why.
    fn play_out(&mut self, record: &mut Record, solver: &mut Solver) -> Result<(), (Side, Fault)> {
        for side in Side::BOTH {
            if let Contestant::Bot(bot) = &mut self.players[record.entrant(side)] {
                bot.new_game().map_err(|fault| (side, fault))?;
            }
        }
        let mut random: u64 = record.session.seed();
        while !record.session.board().is_over() {
            let board: &Board = record.session.board();
            let side: Side = board.turn();
            let choice: Move = match &mut self.players[record.entrant(side)] {
                Contestant::Level(level) => board
                    .choose(*level, random_next(&mut random), &mut solver.scorer())
                    .expect("nothing cancels it"),
                Contestant::Bot(bot) => bot.choose(&record.session).map_err(|fault| (side, fault))?,
            };
            record.session.play(choice).expect("the move is legal");
        }
        Ok(())
    }
}
