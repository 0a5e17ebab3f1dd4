//! A training in progress; `asm/training/course.asm` has its course.

use super::layout::{self, Attempt, Card, Lesson, Lessons, OPENING_MOVES, Place, Text};
use super::memory::Guarded;
use super::scorer::{Scorer, with_scorer};
use super::words::written;
use super::{Board, Move, Session, Theme};

procedures! {
    pub fn training_find(training: *mut layout::Training, scorer: *const layout::Scorer) -> u32;
    pub fn training_try(training: *mut layout::Training, choice: u32, scorer: *const layout::Scorer) -> u32;
    pub fn training_hint(training: *mut layout::Training, scorer: *const layout::Scorer) -> u32;
    pub fn training_give_up(training: *mut layout::Training, scorer: *const layout::Scorer) -> u32;
    pub fn training_reply(training: *mut layout::Training, scorer: *const layout::Scorer) -> u32;
    pub fn training_advance(training: *mut layout::Training);
    pub fn answer_and_decoy(training: *const layout::Training) -> u32;
    pub fn opening_mastery(training: *const layout::Training, known: *mut u32) -> u32;
    pub fn write_training_task(text: *mut Text, training: *const layout::Training);
    pub fn write_training_news(text: *mut Text, training: *const layout::Training, part: u32);
    pub fn write_training_status(text: *mut Text, training: *const layout::Training);
}

type Procedure = unsafe extern "C" fn(*mut layout::Training, *const layout::Scorer) -> u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Mode {
    Puzzles = layout::TRAIN_PUZZLES,
    Mistakes = layout::TRAIN_MISTAKES,
    Perfect = layout::TRAIN_PERFECT,
}

/// What a training is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Find,
    Try,
    Reply,
    Done,
    /// No mistake is due.
    Empty,
}

/// A valid training: it points at its own session, cards and lessons, and their moves are legal.
pub struct Training {
    pub(super) raw: Guarded<layout::Training>,
    pub(super) session: Session,
    cards: Vec<Card>,
    lessons: Vec<Lesson>,
}

// SAFETY: its pointers are to what it owns.
unsafe impl Send for Training {}

impl Clone for Training {
    fn clone(&self) -> Self {
        let (cards, lessons) = (self.cards.clone(), self.lessons.clone());
        let mut copy = Self { raw: Guarded::new(&self.raw), session: self.session.clone(), cards, lessons };
        copy.point_at_own();
        copy
    }
}

/// The standard board after these moves, if they are legal and so is `next`.
fn board_before(empty: &Board, moves: &[Move], next: Move) -> Option<Board> {
    let board: Board = moves.iter().try_fold(*empty, |board, &choice| board.after(choice)).ok()?;
    board.check_move(next).is_ok().then_some(board)
}

impl Training {
    /// The board is the empty standard one. A theme is one that puzzles have.
    pub fn new(empty: &Board, mode: Mode, theme: Option<Theme>, seed: u64) -> Self {
        assert!(empty.bitboards() == Some(Default::default()) && theme.is_none_or(Theme::is_for_puzzles));
        // SAFETY: it holds only numbers and pointers, all of which may be zero.
        let mut raw: Guarded<layout::Training> = Guarded::new(&unsafe { std::mem::zeroed() });
        (raw.mode, raw.theme, raw.random) =
            (mode as u32, theme.map_or(layout::THEME_NONE, |theme| theme.0), seed);
        let mut training =
            Self { raw, session: Session::new(empty, seed), cards: Vec::new(), lessons: Vec::new() };
        training.point_at_own();
        training
    }

    fn point_at_own(&mut self) {
        self.raw.session = &mut *self.session.0;
        (self.raw.cards, self.raw.card_count) = (self.cards.as_ptr(), self.cards.len());
        self.raw.lessons = Lessons { items: self.lessons.as_ptr(), count: self.lessons.len() };
    }

    pub fn set_rating(&mut self, rating: i32) {
        self.raw.rating = rating;
    }

    /// In seconds since 1970.
    pub fn set_time(&mut self, now: i64) {
        self.raw.now = now;
    }

    /// Adds a legal move that was a mistake after these legal moves, and returns its card's index.
    pub fn add_card(&mut self, moves: &[Move], played: Move) -> usize {
        assert!(board_before(&self.session.start(), moves, played).is_some());
        let length: u32 = moves.len() as u32;
        let mut card =
            Card { tried_at: 0, streak: 0, played: played.into(), length, moves: [0; layout::CELLS] };
        card.moves[..moves.len()].copy_from_slice(moves);
        self.cards.push(card);
        self.point_at_own();
        self.cards.len() - 1
    }

    pub fn note_card_try(&mut self, index: usize, time: i64, solved: bool) {
        let card: &mut Card = &mut self.cards[index];
        (card.tried_at, card.streak) = (time, if solved { card.streak + 1 } else { 0 });
        self.point_at_own();
    }

    /// Notes a try, in a column that exists, against the perfect defence.
    pub fn add_lesson(&mut self, position: super::Bitboards, column: Move, held: bool) {
        assert!(usize::from(column) < layout::COLUMNS);
        self.lessons.push(Lesson { position: position.0, column: column.into(), held: held.into() });
        self.point_at_own();
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn next(&self) -> Step {
        match self.raw.step {
            layout::STEP_FIND => Step::Find,
            layout::STEP_TRY => Step::Try,
            layout::STEP_REPLY => Step::Reply,
            layout::STEP_DONE => Step::Done,
            _ => Step::Empty,
        }
    }

    /// Runs the procedure for a step. Returns false if it was cancelled.
    fn take(&mut self, step: Step, procedure: Procedure, scorer: &mut dyn Scorer) -> bool {
        assert_eq!(self.next(), step);
        // SAFETY: the training is valid, and at the step that the procedure is for.
        with_scorer(scorer, |callback| unsafe { procedure(&mut *self.raw, callback) }) != 0
    }

    pub fn find(&mut self, scorer: &mut dyn Scorer) -> bool {
        self.take(Step::Find, training_find, scorer)
    }

    pub fn hint(&mut self, scorer: &mut dyn Scorer) -> bool {
        self.take(Step::Try, training_hint, scorer)
    }

    pub fn give_up(&mut self, scorer: &mut dyn Scorer) -> bool {
        self.take(Step::Try, training_give_up, scorer)
    }

    pub fn reply(&mut self, scorer: &mut dyn Scorer) -> bool {
        self.take(Step::Reply, training_reply, scorer)
    }

    /// The move is legal.
    pub fn try_move(&mut self, choice: Move, scorer: &mut dyn Scorer) -> bool {
        assert!(self.next() == Step::Try && self.session.board().check_move(choice).is_ok());
        // SAFETY: the training is valid and at that step, and the move is legal.
        with_scorer(scorer, |callback| unsafe { training_try(&mut *self.raw, choice.into(), callback) }) != 0
    }

    /// Leaves the present task, finished or not.
    pub fn advance(&mut self) {
        // SAFETY: it only sets the step.
        unsafe { training_advance(&mut *self.raw) }
    }

    /// The result that is still to be stored, if there is one.
    pub fn take_attempt(&mut self) -> Option<Attempt> {
        let attempt: Attempt = self.raw.attempt;
        self.raw.attempt.result = layout::ATTEMPT_NONE;
        (attempt.result != layout::ATTEMPT_NONE).then_some(attempt)
    }

    pub fn task(&self) -> String {
        // SAFETY: a valid training has words at every step.
        written(|text| unsafe { write_training_task(text, &*self.raw) })
    }

    /// Sentences on the last try, hint or reply.
    pub fn feedback(&self) -> Vec<String> {
        // SAFETY: there is news only once what it tells of is filled in.
        let part = |part: u32| written(|text| unsafe { write_training_news(text, &*self.raw, part) });
        (0..layout::NEWS_PARTS).map(part).filter(|sentence| !sentence.is_empty()).collect()
    }

    /// The player's rating, cards or mastery, in words.
    pub fn status(&self) -> String {
        // SAFETY: a valid training has words at every step.
        written(|text| unsafe { write_training_status(text, &*self.raw) })
    }

    fn shows_answer(&self) -> bool {
        matches!(self.raw.news, layout::NEWS_RIGHT | layout::NEWS_WRONG | layout::NEWS_GAVE_UP)
    }

    /// The cells, in reading order, that the hints or the answer point at.
    pub fn marked_cells(&self) -> Vec<usize> {
        let cells: &layout::Places = &self.raw.answer.explanation.reason.cells;
        let is_shown: bool =
            self.raw.answer_known != 0 && (self.shows_answer() || self.raw.hint >= layout::HINT_CELLS);
        let places: &[Place] = if is_shown { &cells.places[..cells.count as usize] } else { &[] };
        places.iter().map(|&place| self.session.board().cell_at(place)).collect()
    }

    /// The columns that the last hint or the answer names.
    pub fn marked_columns(&self) -> Vec<Move> {
        if self.shows_answer() {
            return vec![self.raw.answer.annotation.played.choice as Move];
        }
        let is_shown: bool = self.raw.answer_known != 0 && self.raw.hint == layout::HINT_COLUMNS;
        // SAFETY: the answer is known.
        let columns: u32 = if is_shown { unsafe { answer_and_decoy(&*self.raw) } } else { 0 };
        (0..layout::COLUMNS as Move).filter(|column| columns >> column & 1 != 0).collect()
    }

    /// For each of X's moves in the opening: the positions that are known, and how many there are.
    pub fn mastery(&self) -> [(u32, u32); OPENING_MOVES] {
        let mut known: [u32; OPENING_MOVES] = [0; OPENING_MOVES];
        // SAFETY: there is room for each move's count.
        unsafe { opening_mastery(&*self.raw, known.as_mut_ptr()) };
        std::array::from_fn(|index| (known[index], (layout::COLUMNS as u32).pow(index as u32)))
    }
}
