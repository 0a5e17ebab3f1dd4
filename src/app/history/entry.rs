//! One past game, as a list shows it.

use crate::abi::layout::{Grading, Lapse};
use crate::abi::system::calendar::local_time;
use crate::abi::{Aid, Board, Game, Level, Outcome, Scorer, Seat, Session, Side};
use crate::app::saves::{self, SavedFile};
use crate::app::setup::Variant;
use crate::core::size::Size;
use skillratings::Outcomes;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone)]
pub struct Entry {
    pub path: PathBuf,
    /// In seconds since 1970.
    pub began: i64,
    pub(super) modified: SystemTime,
    pub(super) bytes: u64,
    pub(super) game: Game,
    pub(super) size: Size,
    pub(super) connect: u32,
    pub(super) is_standard: bool,
    pub(super) seats: [Seat; 2],
    pub outcome: Outcome,
    pub moves: String,
    pub(super) aids: Vec<Aid>,
    pub grade: Option<Accuracy>,
}

/// How the person played, in a 7x6 game against the computer.
#[derive(Clone, Default)]
pub struct Accuracy {
    /// Their moves that could have changed the result.
    pub at_stake: usize,
    /// The plies, from 0, of those that did.
    pub mistakes: Vec<usize>,
    /// Those and the misses, by their plies.
    pub lapses: Vec<(usize, Lapse)>,
}

impl Accuracy {
    /// The percentage of the moves at stake that kept the result.
    pub fn percentage(&self) -> Option<usize> {
        share_kept(self.at_stake, self.mistakes.len())
    }
}

/// The percentage of so many moves that were no mistakes.
pub fn share_kept(at_stake: usize, mistakes: usize) -> Option<usize> {
    (100 * (at_stake - mistakes) + at_stake / 2).checked_div(at_stake)
}

impl Entry {
    /// The session is only room to work in.
    pub(super) fn read(file: &SavedFile, session: &mut Session) -> Result<Self, String> {
        saves::load_into(&file.path, session)?;
        let board: &Board = session.board();
        Ok(Self {
            path: file.path.clone(),
            began: file.began(),
            modified: file.modified,
            bytes: file.bytes,
            game: board.game(),
            size: Size::of(board),
            connect: board.shape().connect,
            is_standard: board.bitboards().is_some(),
            seats: Side::BOTH.map(|side| session.seat(side)),
            outcome: board.outcome(),
            moves: session.move_list(),
            aids: session.aids(),
            grade: None,
        })
    }

    pub(super) fn order(&self) -> (i64, SystemTime, &Path) {
        (self.began, self.modified, &self.path)
    }

    /// The person's side and the computer's level, in a game between one of each.
    pub(super) fn against_computer(&self) -> Option<(Side, Level)> {
        match self.seats {
            [Seat::Person(_), Seat::Computer(level)] => Some((Side::X, level)),
            [Seat::Computer(level), Seat::Person(_)] => Some((Side::O, level)),
            _ => None,
        }
    }

    /// The person's, against the computer.
    pub fn side(&self) -> Option<Side> {
        self.against_computer().map(|(side, _)| side)
    }

    /// The same as a list shows it.
    pub fn side_name(&self) -> String {
        self.side().map_or("-".into(), |side| side.to_string())
    }

    /// Whether it is a finished game of the person's against the computer, on 7x6.
    pub fn is_practice(&self) -> bool {
        self.is_standard && self.persons_result().is_some()
    }

    pub fn persons_result(&self) -> Option<Outcomes> {
        let (side, _) = self.against_computer()?;
        match self.outcome {
            Outcome::Playing => None,
            Outcome::Drawn => Some(Outcomes::DRAW),
            Outcome::Won(winner) => Some(if winner == side { Outcomes::WIN } else { Outcomes::LOSS }),
        }
    }

    /// The level and the person's result, if the game counts towards their record.
    pub(super) fn counted(&self) -> Option<(Level, Outcomes)> {
        Some((self.against_computer()?.1, self.persons_result()?)).filter(|_| self.aids.is_empty())
    }

    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Playing
    }

    /// In seconds since 1970.
    pub fn last_move_time(&self) -> i64 {
        saves::seconds_at(self.modified)
    }

    pub fn date(&self) -> String {
        local_time(self.began, c"%Y-%m-%d %H:%M")
    }

    /// The title, and the board unless it is the usual one.
    pub fn game(&self) -> String {
        let board = |size: Option<Size>| Variant { game: self.game, size, connect: None }.board();
        let mut name: String = self.game.title().into();
        if board(None).is_ok_and(|usual| Size::of(&usual) != self.size) {
            name += &format!(" {}", self.size);
        }
        if board(Some(self.size)).is_ok_and(|usual| usual.shape().connect != self.connect) {
            name += &format!(", connect {}", self.connect);
        }
        name
    }

    /// The computer's level or, if there is not just one, both players.
    pub fn opponent(&self) -> String {
        let name = |seat: &Seat| match seat {
            Seat::Person(name) => name.clone(),
            Seat::Computer(level) => level.name(),
        };
        let both = || format!("{} v {}", name(&self.seats[0]), name(&self.seats[1]));
        self.against_computer().map_or_else(both, |(_, level)| level.name())
    }

    /// For the person, where one played the computer.
    pub fn result(&self) -> String {
        match (self.outcome, self.persons_result()) {
            (Outcome::Playing, _) => "unfinished".into(),
            (Outcome::Drawn, _) => "draw".into(),
            (Outcome::Won(_), Some(Outcomes::WIN)) => "win".into(),
            (Outcome::Won(_), Some(_)) => "loss".into(),
            (Outcome::Won(side), None) => format!("{side} won"),
        }
    }

    pub fn accuracy(&self) -> String {
        self.grade.as_ref().and_then(Accuracy::percentage).map_or("-".into(), |percent| format!("{percent}%"))
    }

    /// What keeps the game from counting, such as "hints, undo".
    pub fn marks(&self) -> String {
        Aid::list(&self.aids)
    }

    pub fn needs_grade(&self) -> bool {
        self.grade.is_none() && self.is_standard && self.against_computer().is_some()
    }

    /// The game itself, if it is on the standard board.
    pub fn replay(&self) -> Option<Session> {
        let mut session = Session::new(&Board::standard(), 0);
        (self.is_standard && session.play_list(self.moves.as_bytes()).is_ok()).then_some(session)
    }

    /// None if it was cancelled, or the game is not one that gets a grade.
    pub fn grade(&self, scorer: &mut dyn Scorer) -> Option<Accuracy> {
        let (session, (person, _)) = (self.replay()?, self.against_computer()?);
        let gradings = session.gradings(|ply| Side::after(ply as u32) == person, scorer)?;
        let plies = |counts: fn(&Grading) -> bool| {
            gradings.iter().rev().filter(move |(_, grading)| counts(grading)).map(|&(ply, _)| ply)
        };
        let (boards, mut lapses): (Vec<Board>, Vec<(usize, Lapse)>) = (session.boards(), Vec::new());
        for &(ply, grading) in &gradings {
            let lapse: Option<Lapse> =
                boards[ply].lapse(session.moves()[ply], grading.severity > 0, scorer)?;
            lapses.extend(lapse.map(|lapse| (ply, lapse)));
        }
        lapses.reverse();
        Some(Accuracy {
            lapses,
            at_stake: plies(|grading| grading.at_stake != 0).count(),
            mistakes: plies(|grading| grading.severity > 0).collect(),
        })
    }
}
