//! One game in progress.

use super::layout::{self, MOVE_LIST_SIZE, NAME_SIZE};
use super::memory::{Guarded, lend};
use super::scorer::{Scorer, with_scorer};
use super::{Aid, Board, First, Level, Move, Next, Seat, Side, procedures, terminated};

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

/// A valid session: begun by `session_start`, holding only legal moves, and seating only levels
/// that its board has.
pub struct Session(pub(super) Guarded<layout::Session>);

// SAFETY: its only pointers are to constant tables.
unsafe impl Send for Session {}

impl Clone for Session {
    fn clone(&self) -> Self {
        Self(Guarded::new(&self.0))
    }
}

impl Session {
    /// Two people as yet unnamed, about to play from this board.
    pub fn new(board: &Board, seed: u64) -> Self {
        // SAFETY: a session holds only numbers and pointers, all of which may be zero.
        let mut session = Self(Guarded::new(&unsafe { std::mem::zeroed() }));
        session.reset(board, seed);
        session
    }

    /// The same as `new`, without the system calls that guard pages take.
    pub fn reset(&mut self, board: &Board, seed: u64) {
        // SAFETY: as in `new`.
        *self.0 = layout::Session { seed, ..unsafe { std::mem::zeroed() } };
        // SAFETY: it copies a valid board over both of the zeroed ones.
        unsafe { procedures::session_start(&mut *self.0, &board.0) };
    }

    /// Seats a person or, with a level that the board has, a computer. The name is printable.
    pub fn set_seat(&mut self, side: Side, level: Option<Level>, name: &str) {
        assert!(name.len() < NAME_SIZE && level.is_none_or(|level| self.board().has_level(level)));
        let seat: &mut layout::Seat = &mut self.0.seats[side as usize];
        (seat.is_computer, seat.level) = (level.is_some().into(), level.unwrap_or(Level::BASIC).0);
        seat.name = [0; NAME_SIZE];
        seat.name[..name.len()].copy_from_slice(name.as_bytes());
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

    pub fn people(&self) -> usize {
        // SAFETY: it only reads the seats.
        unsafe { procedures::session_people(&*self.0) as usize }
    }

    pub fn seat_first(&mut self, first: First) {
        // SAFETY: the seats may be swapped at any time.
        unsafe { procedures::session_seat_first(&mut *self.0, first as u32) }
    }

    /// Gives the computer another level, which the board has.
    pub fn set_level(&mut self, level: Level) {
        // SAFETY: it checks that the board has the level.
        assert!(unsafe { procedures::session_set_level(&mut *self.0, level.0) } != 0);
    }

    /// Marks this game. `undo`, `seek_turn` and `set_level` do so by themselves.
    pub fn note_aid(&mut self, aid: Aid) {
        self.0.aids |= aid as u32;
    }

    /// Takes the moves so far as given rather than played.
    pub fn note_opening(&mut self) {
        // SAFETY: it only marks the game.
        unsafe { procedures::session_note_opening(&mut *self.0) }
    }

    pub fn aids(&self) -> Vec<Aid> {
        Aid::ALL.into_iter().filter(|&aid| self.0.aids & aid as u32 != 0).collect()
    }

    pub fn board(&self) -> &Board {
        // SAFETY: `Board` is a transparent wrapper, and a session's board is valid.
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

    /// The moves on the board, and those that can be redone.
    pub fn recorded_moves(&self) -> &[Move] {
        &self.0.moves[..self.0.recorded as usize]
    }

    /// The moves on the board, as the `Moves:` line gives them.
    pub fn move_list(&self) -> String {
        let mut text: Vec<u8> = vec![0; MOVE_LIST_SIZE];
        // SAFETY: the buffer holds the longest game.
        unsafe { procedures::session_write_list(&*self.0, text.as_mut_ptr()) };
        terminated(&text)
    }

    /// What has to happen now.
    pub fn next(&self) -> Next {
        // SAFETY: it only reads the session.
        Next::from_code(unsafe { procedures::session_next_step(&*self.0) })
    }

    pub fn play(&mut self, choice: Move) -> Result<(), String> {
        self.board().check_move(choice)?;
        // SAFETY: the move is legal.
        unsafe { procedures::session_play(&mut *self.0, choice.into()) };
        Ok(())
    }

    /// Ends a game that is not over, as a loss for this side.
    pub fn resign(&mut self, side: Side) {
        assert!(!self.board().is_over());
        // SAFETY: the game is not over.
        unsafe { procedures::session_resign(&mut *self.0, side as u32) }
    }

    /// The side that has resigned, if one has.
    pub fn resigned(&self) -> Option<Side> {
        let loser: Side = if self.0.board.outcome == layout::X_WON { Side::O } else { Side::X };
        (self.0.resigned != 0).then_some(loser)
    }

    pub fn seek(&mut self, length: usize) {
        // SAFETY: it goes no further than the recorded moves, whatever the length.
        unsafe { procedures::session_seek(&mut *self.0, length.try_into().unwrap_or(u32::MAX)) }
    }

    /// Like `seek`, but on past a computer's reply to a person, as `redo` goes.
    pub fn seek_turn(&mut self, length: usize) {
        // SAFETY: it goes no further than the recorded moves, whatever the length.
        unsafe { procedures::session_seek_turn(&mut *self.0, length.try_into().unwrap_or(u32::MAX)) }
    }

    pub fn undo(&mut self) -> bool {
        // SAFETY: it checks that there is a turn to go back to.
        unsafe { procedures::session_undo(&mut *self.0) != 0 }
    }

    pub fn redo(&mut self) -> bool {
        // SAFETY: it replays only recorded moves.
        unsafe { procedures::session_redo(&mut *self.0) != 0 }
    }

    /// The move of the computer whose turn it is, or None if it was cancelled.
    pub fn choose(&self, scorer: &mut dyn Scorer) -> Option<Move> {
        assert!(!self.board().is_over());
        // SAFETY: the game is not over, and every seat has a level that exists.
        with_scorer(scorer, |callback| unsafe { procedures::session_choose(&*self.0, callback) })
            .try_into()
            .ok()
    }

    /// The wins of X's seat, those of O's, and the draws.
    pub fn tally(&self) -> [u32; 3] {
        let mut tally: [u32; 3] = [0; 3];
        // SAFETY: it writes three numbers.
        unsafe { procedures::session_tally(&*self.0, tally.as_mut_ptr()) };
        tally
    }

    /// Moves on to another game from the empty board.
    pub fn next_game(&mut self) {
        // SAFETY: the opening is empty, so none of it is read.
        unsafe { procedures::session_next_game(&mut *self.0, c"".as_ptr().cast(), 0) }
    }
}
