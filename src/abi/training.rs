//! A training in progress; `asm/training/course.asm` has its course.

use super::layout::{
    self, Attempt, CardCounts, Landmark, MAX_PUZZLE_MOVES, Mastery, Place, Repertoire, Route, Text,
};
use super::memory::Guarded;
use super::scorer::{Scorer, with_scorer};
use super::words::written;
use super::{Bitboards, Board, Lesson, Listing, Move, Session, Sketch, Suggestion, Theme, Trail};

procedures! {
    pub fn training_find(training: *mut layout::Training, scorer: *const layout::Scorer) -> u32;
    pub fn training_try(training: *mut layout::Training, choice: u32, scorer: *const layout::Scorer) -> u32;
    pub fn training_hint(training: *mut layout::Training, scorer: *const layout::Scorer) -> u32;
    pub fn training_give_up(training: *mut layout::Training, scorer: *const layout::Scorer) -> u32;
    pub fn training_reply(training: *mut layout::Training, scorer: *const layout::Scorer) -> u32;
    pub fn training_advance(training: *mut layout::Training);
    pub fn answer_and_decoy(training: *const layout::Training) -> u32;
    pub fn sketch_teaching(training: *const layout::Training, sketch: *mut layout::Sketch) -> u32;
    pub fn remember_try(repertoire: *mut Repertoire, position: *const Bitboards, held: u32);
    pub fn measure_mastery(repertoire: *const Repertoire, mastery: *mut Mastery);
    pub fn write_training_passage(text: *mut Text, training: *const layout::Training);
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
    Punish = layout::TRAIN_PUNISH,
    Lessons = layout::TRAIN_LESSONS,
}

/// What is to be trained.
#[derive(Clone, Copy)]
pub struct Course {
    pub mode: Mode,
    /// Of rated puzzles, and one that they can have.
    pub theme: Option<Theme>,
    /// The moves that a fastest win takes.
    pub win_in: Option<u32>,
    /// The lesson to begin with, in place of the first that is not done.
    pub lesson: Option<Lesson>,
    pub line: DrilledLine,
}

/// The moves with which each game against the perfect defence begins: a game on the standard board.
#[derive(Clone, Copy)]
pub struct DrilledLine(Route);

impl DrilledLine {
    pub fn of(trail: &Trail) -> Self {
        assert!(trail.position().bitboards().is_some());
        Self(trail.route)
    }
}

impl From<Mode> for Course {
    fn from(mode: Mode) -> Self {
        let line = DrilledLine(Route { length: 0, columns: [0; layout::WORD_BITS] });
        Self { mode, theme: None, win_in: None, lesson: None, line }
    }
}

/// What a training is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Find,
    Try,
    Reply,
    Done,
    /// A lesson shows its idea.
    Show,
    /// There is no task to set.
    Empty,
}

/// A valid training: it points at its own session and landmarks.
pub struct Training {
    pub(super) raw: Guarded<layout::Training>,
    pub(super) session: Session,
    landmarks: Vec<Landmark>,
}

// SAFETY: its pointers are to what it owns.
unsafe impl Send for Training {}

impl Clone for Training {
    fn clone(&self) -> Self {
        let landmarks: Vec<Landmark> = self.landmarks.clone();
        let mut copy = Self { raw: Guarded::new(&self.raw), session: self.session.clone(), landmarks };
        copy.point_at_own();
        copy
    }
}

impl Training {
    /// The board is the empty standard one.
    pub fn new(empty: &Board, Course { mode, theme, win_in, line, .. }: Course, seed: u64) -> Self {
        assert!(empty.bitboards() == Some(Default::default()));
        assert!(theme.is_none_or(Theme::is_for_puzzles) && win_in <= Some(MAX_PUZZLE_MOVES));
        // SAFETY: it holds only numbers and pointers, all of which may be zero.
        let mut raw: Guarded<layout::Training> = Guarded::new(&unsafe { std::mem::zeroed() });
        (raw.mode, raw.win_in, raw.random, raw.mistake) =
            (mode as u32, win_in.unwrap_or(0), seed, layout::NO_MOVE);
        raw.theme = theme.map_or(layout::THEME_NONE, |theme| theme.0);
        raw.line.copy_from_slice(&line.0.columns[..layout::CELLS]);
        raw.line_length = line.0.length;
        let mut training = Self { raw, session: Session::new(empty, seed), landmarks: Vec::new() };
        training.point_at_own();
        training
    }

    fn point_at_own(&mut self) {
        self.raw.session = &mut *self.session.0;
        self.raw.repertoire =
            Repertoire { landmarks: self.landmarks.as_mut_ptr(), count: self.landmarks.len() };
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
        if self.raw.mode == layout::TRAIN_PUNISH {
            assert!(self.session.play(mistake).is_ok() && !self.session.board().is_over());
        }
    }

    /// Takes up X's win from the empty standard board, as what is to be taught.
    pub fn set_repertoire(&mut self, listings: &[Listing]) {
        let landmark = |listing: &Listing| Landmark {
            position: listing.trail.position().bitboards().expect("the board is the standard one").0,
            column: listing.trail.then(listing.play).map(|_| listing.play as u32).expect("the move is legal"),
            has_map: listing.map.is_some().into(),
            map: listing.map.map(|map| map.digits).unwrap_or_default(),
            memory: 0,
        };
        self.landmarks = listings.iter().map(landmark).collect();
        self.landmarks.sort_unstable_by_key(|landmark| (landmark.position.mine, landmark.position.theirs));
        self.point_at_own();
    }

    /// Notes the latest try against the perfect defence.
    pub fn remember_try(&mut self, position: Bitboards, held: bool) {
        // SAFETY: the repertoire is its own.
        unsafe { remember_try(&mut self.raw.repertoire, &position, held.into()) }
    }

    /// The lesson in progress.
    pub fn lesson(&self) -> Option<Lesson> {
        // SAFETY: it is null, or what `begin_lesson` was given.
        unsafe { self.raw.lesson.as_ref() }.map(Lesson)
    }

    pub fn begin_lesson(&mut self, lesson: Lesson) {
        assert!(self.next() == Step::Find && self.raw.mode == layout::TRAIN_LESSONS);
        (self.raw.lesson, self.raw.stage) = (lesson.0, 0);
    }

    pub fn set_progress(&mut self, lessons_done: u32, next_step: Suggestion) {
        (self.raw.lessons_done, self.raw.next_step) = (lessons_done, next_step);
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
            layout::STEP_SHOW => Step::Show,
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

    /// All that the player may be reading, for the terms in it.
    pub fn passage(&self) -> String {
        // SAFETY: a valid training has words at every step.
        written(|text| unsafe { write_training_passage(text, &*self.raw) })
    }

    fn teaches(&self) -> bool {
        matches!(self.raw.mode, layout::TRAIN_PERFECT | layout::TRAIN_LESSONS)
    }

    /// Whether the latest try won, but was not the move that is taught.
    pub fn has_strayed(&self) -> bool {
        self.raw.news == layout::NEWS_STRAYED
    }

    fn shows_answer(&self) -> bool {
        matches!(self.raw.news, layout::NEWS_RIGHT | layout::NEWS_WRONG | layout::NEWS_GAVE_UP)
    }

    /// The cells, in reading order, that the hints point at.
    pub fn marked_cells(&self) -> Vec<usize> {
        let cells: &layout::Places = &self.raw.answer.explanation.reason.cells;
        let is_shown: bool = self.raw.answer_known != 0
            && !self.shows_answer()
            && (layout::HINT_CELLS..layout::HINT_MOVE).contains(&self.raw.hint)
            && (self.raw.hint == layout::HINT_CELLS || !self.teaches());
        let places: &[Place] = if is_shown { &cells.places[..cells.count as usize] } else { &[] };
        places.iter().map(|&place| self.session.board().cell_at(place)).collect()
    }

    /// The picture of the answer's reason, once that is given; or else of what is being taught.
    pub fn sketch(&self) -> Option<Sketch> {
        if self.shows_answer() {
            let has_reason: bool = self.raw.aim != layout::AIM_SURVIVE;
            return Sketch::of(&self.raw.answer.explanation.reason.sketch, false).filter(|_| has_reason);
        }
        // SAFETY: it holds only numbers.
        let mut sketch: layout::Sketch = unsafe { std::mem::zeroed() };
        // SAFETY: a valid training can be drawn at every step.
        unsafe { sketch_teaching(&*self.raw, &mut sketch) };
        Sketch::of(&sketch, false)
    }

    /// The columns that the last hint or the answer names.
    pub fn marked_columns(&self) -> Vec<Move> {
        if self.shows_answer() {
            return vec![self.raw.answer.annotation.played.choice as Move];
        }
        if self.raw.hint == layout::HINT_MOVE {
            return vec![self.raw.hinted_column as Move];
        }
        let is_shown: bool = self.raw.answer_known != 0 && self.raw.hint == layout::HINT_COLUMNS;
        // SAFETY: the answer is known.
        let columns: u32 = if is_shown { unsafe { answer_and_decoy(&*self.raw) } } else { 0 };
        (0..layout::COLUMNS as Move).filter(|column| columns >> column & 1 != 0).collect()
    }

    pub fn mastery(&self) -> Mastery {
        let mut mastery = Mastery::default();
        // SAFETY: the repertoire is its own.
        unsafe { measure_mastery(&self.raw.repertoire, &mut mastery) };
        mastery
    }
}
