//! A training in progress; `asm/training/course.asm` has its course.

use super::layout::{
    self, Attempt, CardCounts, Lesson, Lessons, MAX_PUZZLE_MOVES, OPENING_MOVES, Place, Text,
};
use super::memory::Guarded;
use super::scorer::{Scorer, with_scorer};
use super::words::written;
use super::{Board, Move, Session, Sketch, Theme};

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
    pub fn write_training_news(text: *mut Text, training: *const layout::Training);
    pub fn write_training_status(text: *mut Text, training: *const layout::Training);
}

type Procedure = unsafe extern "C" fn(*mut layout::Training, *const layout::Scorer) -> u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Mode {
    Puzzles = layout::TRAIN_PUZZLES,
    Mistakes = layout::TRAIN_MISTAKES,
    Perfect = layout::TRAIN_PERFECT,
    Fastest = layout::TRAIN_FASTEST,
}

/// What is to be trained.
#[derive(Clone, Copy)]
pub struct Course {
    pub mode: Mode,
    /// Of rated puzzles, and one that they can have.
    pub theme: Option<Theme>,
    /// The moves that a fastest win takes.
    pub win_in: Option<u32>,
}

impl From<Mode> for Course {
    fn from(mode: Mode) -> Self {
        Self { mode, theme: None, win_in: None }
    }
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

/// A valid training: it points at its own session and lessons.
pub struct Training {
    pub(super) raw: Guarded<layout::Training>,
    pub(super) session: Session,
    lessons: Vec<Lesson>,
}

// SAFETY: its pointers are to what it owns.
unsafe impl Send for Training {}

impl Clone for Training {
    fn clone(&self) -> Self {
        let lessons: Vec<Lesson> = self.lessons.clone();
        let mut copy = Self { raw: Guarded::new(&self.raw), session: self.session.clone(), lessons };
        copy.point_at_own();
        copy
    }
}

impl Training {
    /// The board is the empty standard one.
    pub fn new(empty: &Board, Course { mode, theme, win_in }: Course, seed: u64) -> Self {
        assert!(empty.bitboards() == Some(Default::default()));
        assert!(theme.is_none_or(Theme::is_for_puzzles) && win_in <= Some(MAX_PUZZLE_MOVES));
        // SAFETY: it holds only numbers and pointers, all of which may be zero.
        let mut raw: Guarded<layout::Training> = Guarded::new(&unsafe { std::mem::zeroed() });
        (raw.mode, raw.win_in, raw.random, raw.mistake) =
            (mode as u32, win_in.unwrap_or(0), seed, layout::NO_MOVE);
        raw.theme = theme.map_or(layout::THEME_NONE, |theme| theme.0);
        let mut training = Self { raw, session: Session::new(empty, seed), lessons: Vec::new() };
        training.point_at_own();
        training
    }

    fn point_at_own(&mut self) {
        self.raw.session = &mut *self.session.0;
        self.raw.lessons = Lessons { items: self.lessons.as_ptr(), count: self.lessons.len() };
    }

    pub fn set_rating(&mut self, rating: i32) {
        self.raw.rating = rating;
    }

    pub fn set_card_counts(&mut self, counts: CardCounts) {
        self.raw.cards = counts;
    }

    /// Says which mistake `find` is to set, if any: the last of these legal moves.
    pub fn offer_mistake(&mut self, moves: Option<&[Move]>) {
        assert_eq!(self.next(), Step::Find);
        self.raw.mistake = layout::NO_MOVE;
        self.session.seek(0);
        let Some((&mistake, before)) = moves.and_then(<[Move]>::split_last) else { return };
        before.iter().for_each(|&choice| self.session.play(choice).expect("the moves are legal"));
        assert!(self.session.board().check_move(mistake).is_ok());
        self.raw.mistake = mistake.into();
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

    /// Of the present task, from 1.
    pub fn number(&self) -> u32 {
        self.raw.number
    }

    /// Of the present task, if that is a rated puzzle.
    pub fn puzzle_rating(&self) -> u32 {
        self.raw.puzzle_rating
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

    /// Paragraphs on the last try, hint or reply.
    pub fn feedback(&self) -> Vec<String> {
        // SAFETY: there is news only once what it tells of is filled in.
        written(|text| unsafe { write_training_news(text, &*self.raw) }).lines().map(String::from).collect()
    }

    /// The player's rating, cards or mastery, in words.
    pub fn status(&self) -> String {
        // SAFETY: a valid training has words at every step.
        written(|text| unsafe { write_training_status(text, &*self.raw) })
    }

    fn shows_answer(&self) -> bool {
        matches!(self.raw.news, layout::NEWS_RIGHT | layout::NEWS_WRONG | layout::NEWS_GAVE_UP)
    }

    /// The cells, in reading order, that the hints point at.
    pub fn marked_cells(&self) -> Vec<usize> {
        let cells: &layout::Places = &self.raw.answer.explanation.reason.cells;
        let is_shown: bool =
            self.raw.answer_known != 0 && !self.shows_answer() && self.raw.hint >= layout::HINT_CELLS;
        let places: &[Place] = if is_shown { &cells.places[..cells.count as usize] } else { &[] };
        places.iter().map(|&place| self.session.board().cell_at(place)).collect()
    }

    /// The picture of the answer's reason, once that is given.
    pub fn sketch(&self) -> Option<Sketch> {
        Sketch::of(&self.raw.answer.explanation.reason.sketch).filter(|_| self.shows_answer())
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
