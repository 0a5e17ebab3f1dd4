//! The runner's side of the Universal Game Interface.

use super::Clock;
use super::process::{Fault, Process};
use super::stderr::{StderrLog, shortened};
use crate::abi::layout::Shape;
use crate::abi::{Board, Move, Session};
use crate::app::setup::Size;
use crate::core::reader::fen::{self, Pieces};
use crate::core::reader::move_list::{self, Notation};
use crate::formats::quoted;
use std::time::{Duration, Instant};

/// On top of the time for a move.
const GRACE: Duration = Duration::from_secs(1);
/// The most that an engine may claim for a game. It is what Kaggle allows.
const MAX_OVERAGE: Duration = Duration::from_secs(60);
/// What an engine has to tell the user begins so.
const WARNING: &str = "info string warning:";
const MAX_WARNINGS: usize = 20;

/// How an engine wants its positions. UGI leaves that open, and has no way to ask.
#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Numbers,
    /// Columns from `a`, and FENs in `r` and `y`.
    Letters,
    /// Numbers, and `startpos` whatever the board.
    WithoutFen,
}

/// An engine, over a whole match. Its process lasts from game to game, unless it forfeits.
pub struct Bot<'a> {
    words: &'a [String],
    empty: Board,
    clock: Clock,
    process: Option<Process>,
    dialect: Dialect,
    /// Until it has made a move, a failure may mean only that it cannot read this dialect.
    may_need_another_dialect: bool,
    has_been_greeted: bool,
    /// The time beyond its move times that it has for each game, and what is left of that.
    overage: Duration,
    overage_left: Duration,
    stderr_log: StderrLog,
    /// Each comes once in a match.
    warnings: Vec<String>,
    warnings_taken: usize,
}

impl<'a> Bot<'a> {
    pub fn new(words: &'a [String], empty: Board, clock: Clock, stderr_log: StderrLog) -> Self {
        Self {
            words,
            empty,
            clock,
            process: None,
            dialect: Dialect::Numbers,
            may_need_another_dialect: true,
            has_been_greeted: false,
            overage: Duration::ZERO,
            overage_left: Duration::ZERO,
            stderr_log,
            warnings: Vec::new(),
            warnings_taken: 0,
        }
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        let first: usize = std::mem::replace(&mut self.warnings_taken, self.warnings.len());
        self.warnings[first..].to_vec()
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        if self.process.is_none() {
            self.process = Some(Process::start(self.words, self.stderr_log.clone())?);
            self.greet()?;
        }
        self.overage_left = self.overage;
        self.prepare("uginewgame\nisready", "readyok").map(drop)
    }

    /// A legal move.
    pub fn choose(&mut self, session: &Session) -> Result<Move, Fault> {
        let choice: Result<Move, Fault> = match self.ask_for_move(session) {
            Err(fault @ Fault::Forfeit(_))
                if self.may_need_another_dialect && self.position(session.moves()) != "position startpos" =>
            {
                self.may_need_another_dialect = false;
                self.try_another_dialect(session, fault)
            }
            choice => choice,
        };
        match choice {
            Ok(_) => self.may_need_another_dialect = false,
            Err(_) => self.process = None,
        }
        choice
    }

    fn greet(&mut self) -> Result<(), Fault> {
        let introduction: Vec<String> = self.prepare("ugi", "ugiok")?;
        self.overage = claimed_overage(&introduction).unwrap_or_default().min(MAX_OVERAGE);
        let board: Board = self.empty;
        let is_first_time: bool = !std::mem::replace(&mut self.has_been_greeted, true);
        let connect: u32 = board.shape().connect;
        // No FEN shows this.
        if is_first_time
            && connect != default_shape(&board).connect
            && listed_option(&introduction, "connect").is_none()
        {
            self.warnings
                .push(format!("lists no option connect, so it may not know that {connect} in a row win"));
        }
        self.prepare(&format!("{}isready", board_options(&board)), "readyok").map(drop)
    }

    fn ask_for_move(&mut self, session: &Session) -> Result<Move, Fault> {
        let position: String = self.position(session.moves());
        let mut reply: String = self.search(&position)?;
        if self.is_letter(&reply) && self.dialect != Dialect::Letters {
            self.dialect = Dialect::Letters;
            // Such an engine may have skipped the moves that it could not read.
            let in_letters: String = self.position(session.moves());
            if in_letters != position {
                reply = self.search(&in_letters)?;
            }
        }
        let choice: Result<Move, String> = session.board().read_move(reply.as_bytes());
        choice.map_err(|cause| self.forfeit(format!("illegal move {}: {cause}", quoted(&reply))))
    }

    /// Starts the engine afresh, to see what it makes of the one position that all can read. The
    /// fault stands unless that points to another dialect.
    fn try_another_dialect(&mut self, session: &Session, fault: Fault) -> Result<Move, Fault> {
        self.process = None;
        let reply: String = match self.new_game().and_then(|()| self.search("position startpos")) {
            Err(Fault::Forfeit(_)) => return Err(fault),
            reply => reply?,
        };
        let first_dialect: Dialect = self.dialect;
        if self.is_letter(&reply) {
            self.dialect = Dialect::Letters;
        } else if self.fen().is_some() {
            self.dialect = Dialect::WithoutFen;
        }
        if self.dialect == first_dialect {
            return Err(fault);
        }
        let choice: Result<Move, Fault> = self.new_game().and_then(|()| self.ask_for_move(session));
        match (self.dialect, &choice) {
            (Dialect::WithoutFen, Ok(_)) => self.warnings.push(format!(
                "failed on a FEN, so it is sent startpos, and may not know that the board is {}",
                Size::of(&self.empty)
            )),
            (Dialect::WithoutFen, Err(_)) => self.dialect = first_dialect,
            _ => {}
        }
        choice
    }

    fn is_letter(&self, reply: &str) -> bool {
        self.empty.game().has_column_moves()
            && matches!(reply.as_bytes(), [letter] if letter.is_ascii_alphabetic())
    }

    /// The empty board, unless `startpos` says as much.
    fn fen(&self) -> Option<String> {
        let board: &Board = &self.empty;
        let pieces: Pieces = match self.dialect {
            Dialect::Numbers => Pieces::XAndO,
            Dialect::Letters => Pieces::RedAndYellow,
            Dialect::WithoutFen => return None,
        };
        (board.shape() != default_shape(board)).then(|| fen::write(board, pieces))
    }

    fn position(&self, moves: &[Move]) -> String {
        let notation: Notation =
            if self.dialect == Dialect::Letters { Notation::Letters } else { Notation::FromOne };
        let mut command: String =
            self.fen().map_or("position startpos".into(), |fen| format!("position fen {fen}"));
        if !moves.is_empty() {
            command += " moves";
        }
        for &choice in moves {
            command += " ";
            command += &move_list::write(&self.empty, &[choice], notation);
        }
        command
    }

    /// The move that it answers with, as it wrote it.
    fn search(&mut self, position: &str) -> Result<String, Fault> {
        self.prepare(&format!("{position}\nisready"), "readyok")?;
        let go: String = format!("go movetime {}", self.clock.movetime.as_millis());
        let (allowed, asked): (Duration, Instant) = (self.clock.movetime + GRACE, Instant::now());
        let beyond: &str = if self.overage.is_zero() { "" } else { " and its overage time" };
        let limit: String = format!("{} ms{beyond}", allowed.as_millis());
        let lines: Vec<String> = self.ask(&go, "bestmove", allowed + self.overage_left, &limit)?;
        let excess: Duration = asked.elapsed().saturating_sub(self.clock.movetime);
        self.overage_left = self.overage_left.saturating_sub(excess);
        Ok(lines.last().and_then(|line| line.split_whitespace().nth(1)).unwrap_or_default().into())
    }

    /// Asks for something that is not on the clock.
    fn prepare(&mut self, commands: &str, word: &str) -> Result<Vec<String>, Fault> {
        let time: Duration = self.clock.startup_time;
        self.ask(commands, word, time, &format!("{} ms (--startup-time)", time.as_millis()))
    }

    /// Sends commands, and returns the lines up to the one that begins with the word. A failure
    /// ends the process.
    fn ask(&mut self, commands: &str, word: &str, time: Duration, limit: &str) -> Result<Vec<String>, Fault> {
        let process: &mut Process = self.process.as_mut().expect("a game has been started");
        process.send(commands);
        let answer = process.read_until(word, time);
        let answer =
            answer.and_then(|lines| lines.ok_or_else(|| format!("timed out: no {word} within {limit}")));
        let lines: Vec<String> = answer.map_err(|reason| self.forfeit(reason))?;
        for warning in lines.iter().filter_map(|line| line.strip_prefix(WARNING)) {
            let warning: String = format!("warns: {}", shortened(warning.trim()));
            if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        Ok(lines)
    }

    fn forfeit(&mut self, reason: String) -> Fault {
        self.process.take().expect("a game has been started").forfeit(reason)
    }
}

fn default_shape(board: &Board) -> Shape {
    Board::new(board.game(), Shape::default()).expect("a game has its default shape").shape()
}

/// The lines that describe any board but the standard one.
fn board_options(board: &Board) -> String {
    if board.bitboards().is_some() {
        return String::new();
    }
    let mut options: Vec<(&str, String)> =
        vec![("game", board.game().name().into()), ("size", Size::of(board).to_string())];
    if board.shape().connect > 0 {
        options.push(("connect", board.shape().connect.to_string()));
    }
    options.iter().map(|(name, value)| format!("setoption name {name} value {value}\n")).collect()
}

/// The line that lists it, in lower case.
fn listed_option(introduction: &[String], name: &str) -> Option<String> {
    let mut lines = introduction.iter().map(|line| line.to_ascii_lowercase());
    lines.find(|line| line.split_whitespace().take(3).eq(["option", "name", name]))
}

fn claimed_overage(introduction: &[String]) -> Option<Duration> {
    let option: String = listed_option(introduction, "overage")?;
    let default: &str = option.split_whitespace().skip_while(|&word| word != "default").nth(1)?;
    default.parse().ok().map(Duration::from_millis)
}
