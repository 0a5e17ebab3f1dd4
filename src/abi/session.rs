//! One game in progress.

use super::layout::{self, MAX_PUZZLE_MOVES, MOVE_LIST_SIZE, NAME_SIZE};
use super::memory::{Guarded, lend};
use super::scorer::{Scorer, with_scorer};
use super::{Board, Level, Move, Side, procedures, terminated};

/// A name that is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    pub was_cut: bool,
    pub was_filtered: bool,
}

impl Name {
    pub fn clean(text: &[u8]) -> Self {
        let mut name: [u8; NAME_SIZE] = [0; NAME_SIZE];
        // SAFETY: the buffer has the size that it asks for.
        let changes: u32 =
            lend(text, |text, length| unsafe { procedures::clean_name(name.as_mut_ptr(), text, length) });
        let (was_cut, was_filtered) = (changes & layout::NAME_CUT != 0, changes & layout::NAME_FILTERED != 0);
        Self { text: terminated(&name), was_cut, was_filtered }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    /// The name is empty until the person has been asked.
    Person(String),
    Computer(Level),
}

/// Who is X.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum First {
    Human,
    Computer,
    Random,
    AsSeated,
}

impl First {
    pub(super) fn code(self) -> u32 {
        match self {
            Self::Human => layout::FIRST_HUMAN,
            Self::Computer => layout::FIRST_COMPUTER,
            Self::Random => layout::FIRST_RANDOM,
            Self::AsSeated => layout::FIRST_AS_SEATED,
        }
    }
}

pub struct Session(pub(super) Guarded<layout::Session>);

// SAFETY: its only pointers are to constant tables.
unsafe impl Send for Session {}

impl Clone for Session {
    fn clone(&self) -> Self {
        Self(Guarded::new(&self.0))
    }
}

// SAFETY, for the calls below: the session was begun by `session_start`, holds only legal moves,
// and seats only levels that its board has.
impl Session {
    /// Two people as yet unnamed, about to play from this board.
    pub fn new(board: &Board, seed: u64) -> Self {
        let mut session: Guarded<layout::Session> = Guarded::new(&unsafe { std::mem::zeroed() });
        session.seed = seed;
        unsafe { procedures::session_start(&mut *session, &board.0) };
        Self(session)
    }

    /// Seats X and O. Fails, listing the levels that exist, if the board lacks one.
    pub fn set_seats(&mut self, seats: [Seat; 2]) -> Result<(), String> {
        let computers_only: bool = seats.iter().all(|seat| matches!(seat, Seat::Computer(_)));
        let mut raw: [layout::Seat; 2] = self.0.seats;
        for (index, (raw, seat)) in raw.iter_mut().zip(seats).enumerate() {
            let (is_computer, level, name): (u32, Level, String) = match seat {
                Seat::Person(name) if name.is_empty() => (0, Level::BASIC, name),
                Seat::Person(name) => (0, Level::BASIC, Name::clean(name.as_bytes()).text),
                Seat::Computer(level) if computers_only => (1, level, format!("Computer {}", index + 1)),
                Seat::Computer(level) => (1, level, "Computer".into()),
            };
            self.board().check_level(level)?;
            (raw.is_computer, raw.level, raw.name) = (is_computer, level.0, [0; NAME_SIZE]);
            raw.name[..name.len()].copy_from_slice(name.as_bytes());
        }
        self.0.seats = raw;
        Ok(())
    }

    pub fn seat(&self, side: Side) -> Seat {
        match self.0.seats[side as usize] {
            layout::Seat { is_computer: 0, .. } => Seat::Person(self.name(side)),
            layout::Seat { level, .. } => Seat::Computer(Level(level)),
        }
    }

    pub fn name(&self, side: Side) -> String {
        terminated(&self.0.seats[side as usize].name)
    }

    pub fn is_computer(&self, side: Side) -> bool {
        self.0.seats[side as usize].is_computer != 0
    }

    pub fn people(&self) -> usize {
        Side::BOTH.into_iter().filter(|&side| !self.is_computer(side)).count()
    }

    pub fn seat_first(&mut self, first: First) {
        unsafe { procedures::session_seat_first(&mut *self.0, first.code()) }
    }

    pub fn board(&self) -> &Board {
        // `Board` is a transparent wrapper.
        unsafe { &*std::ptr::from_ref(&self.0.board).cast() }
    }

    /// The board before the first move.
    pub fn start(&self) -> Board {
        Board(self.0.start)
    }

    pub fn seed(&self) -> u64 {
        self.0.seed
    }

    pub fn moves(&self) -> &[Move] {
        &self.0.moves[..self.0.length as usize]
    }

    /// The board before each move, and after the last.
    pub fn boards(&self) -> Vec<Board> {
        let mut boards: Vec<Board> = vec![self.start()];
        for &choice in self.moves() {
            boards.push(boards[boards.len() - 1].after(choice).expect("a session's moves are legal"));
        }
        boards
    }

    /// The moves on the board, and those that can be redone.
    pub fn recorded_moves(&self) -> &[Move] {
        &self.0.moves[..self.0.recorded as usize]
    }

    /// The moves on the board, as the `Moves:` line gives them.
    pub fn move_list(&self) -> String {
        let mut text: Vec<u8> = vec![0; MOVE_LIST_SIZE];
        unsafe { procedures::session_write_list(&*self.0, text.as_mut_ptr()) };
        terminated(&text)
    }

    pub fn play(&mut self, choice: Move) -> Result<(), String> {
        self.board().check_move(choice)?;
        unsafe { procedures::session_play(&mut *self.0, choice.into()) };
        Ok(())
    }

    pub fn seek(&mut self, length: usize) {
        unsafe { procedures::session_seek(&mut *self.0, length.try_into().unwrap_or(u32::MAX)) }
    }

    pub fn undo(&mut self) -> bool {
        unsafe { procedures::session_undo(&mut *self.0) != 0 }
    }

    pub fn redo(&mut self) -> bool {
        unsafe { procedures::session_redo(&mut *self.0) != 0 }
    }

    /// The move of the computer whose turn it is, or None if it was cancelled.
    pub fn choose(&self, scorer: &mut dyn Scorer) -> Option<Move> {
        assert!(!self.board().is_over());
        with_scorer(scorer, |callback| unsafe { procedures::session_choose(&*self.0, callback) })
            .try_into()
            .ok()
    }

    /// The wins of X's seat, those of O's, and the draws.
    pub fn tally(&self) -> [u32; 3] {
        let mut tally: [u32; 3] = [0; 3];
        unsafe { procedures::session_tally(&*self.0, tally.as_mut_ptr()) };
        tally
    }

    pub fn next_game(&mut self) {
        unsafe { procedures::session_next_game(&mut *self.0) }
    }

    /// Moves on to a puzzle, and returns the moves in which it is won; None if it was cancelled.
    pub fn next_puzzle(&mut self, win_in: Option<u32>, scorer: &mut dyn Scorer) -> Option<u32> {
        assert!(self.can_hold_puzzle(win_in));
        let win_in: u32 = with_scorer(scorer, |callback| unsafe {
            procedures::next_puzzle(&mut *self.0, win_in.unwrap_or(0), callback)
        });
        (win_in > 0).then_some(win_in)
    }

    pub(super) fn can_hold_puzzle(&self, win_in: Option<u32>) -> bool {
        self.start().bitboards() == Some(super::Bitboards::default()) && win_in <= Some(MAX_PUZZLE_MOVES)
    }
}

impl Board {
    pub fn check_level(&self, level: Level) -> Result<(), String> {
        if self.has_level(level) {
            return Ok(());
        }
        let levels: Vec<&str> = self.levels().into_iter().map(Level::name).collect();
        let (title, width, height) = (self.game().title(), self.width(), self.height());
        let why: &str = if level == Level::PERFECT { " is not solved, so it" } else { "" };
        Err(format!(
            "{title} on this {width}x{height} board{why} has no level {level}. Levels: {}.",
            levels.join(", ")
        ))
    }
}
