//! A training together with the player's stored progress.

mod cards;
mod decks;
mod log;
mod progress;

pub use crate::abi::{Course, Lesson, Mode, Step};
pub use progress::Attainment;

use crate::Strategy;
use crate::abi::layout::{ATTEMPT_HELPED, ATTEMPT_SOLVED, Attempt};
use crate::abi::{Bitboards, Board, Move, Scorer, Training};
use crate::app::history::rating::PlayerRating;
use crate::app::history::{History, RECENT_GAMES};
use crate::app::saves::seconds_at;
use cards::Deck;
use log::{Log, Record, position_after};
use skillratings::Outcomes;
use std::ops::Deref;
use std::path::PathBuf;
use std::time::SystemTime;

/// Each method that takes a scorer is for one `Step`, and returns false if it was cancelled.
#[derive(Clone)]
pub struct Trainer {
    training: Training,
    mode: Mode,
    folder: Option<PathBuf>,
    /// None for a mode that keeps no record.
    log: Option<Log>,
    rating: PlayerRating,
    /// The mistakes to set, once they have been collected.
    deck: Option<Deck>,
    /// Kept only for lessons.
    progress: Attainment,
    /// The lesson that follows the present one.
    next_lesson: Option<Lesson>,
    warning: Option<String>,
}

impl Deref for Trainer {
    type Target = Training;

    fn deref(&self) -> &Training {
        &self.training
    }
}

impl Trainer {
    pub fn new(course: Course, seed: u64, folder: Option<PathBuf>) -> Self {
        let (mode, rating): (Mode, PlayerRating) = (course.mode, PlayerRating::default());
        let mut training = Training::new(&Board::standard(), course, seed);
        training.set_rating(rating.value);
        if mode == Mode::Perfect {
            training.set_repertoire(Strategy::whole_game().listings());
        }
        let (progress, next_lesson) = (Attainment::default(), None);
        let mut trainer = Self {
            training,
            mode,
            folder,
            log: None,
            rating,
            deck: None,
            progress,
            next_lesson,
            warning: None,
        };
        if mode != Mode::Fastest {
            let (log, records, warning) = Log::open(trainer.folder.as_deref());
            (trainer.log, trainer.warning) = (Some(log), warning);
            match mode {
                Mode::Lessons => trainer.plan_lessons(course.lesson, &records),
                _ => records.iter().for_each(|record| trainer.learn_from(record)),
            }
        }
        trainer
    }

    fn plan_lessons(&mut self, first: Option<Lesson>, records: &[Record]) {
        self.progress = Attainment::of(&self.history(), records);
        self.next_lesson = first.or(self.progress.next_lesson());
        self.training.set_progress(self.progress.lessons_done(), self.progress.next_step());
    }

    fn history(&self) -> History {
        self.folder.as_deref().map(History::load).unwrap_or_default()
    }

    /// Stands from a result that cannot be read or stored until one is stored.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    pub fn find(&mut self, scorer: &mut dyn Scorer) -> bool {
        self.prepare(scorer) && self.step(|training| training.find(scorer))
    }

    /// The move is legal.
    pub fn try_move(&mut self, choice: Move, scorer: &mut dyn Scorer) -> bool {
        self.step(|training| training.try_move(choice, scorer))
    }

    pub fn hint(&mut self, scorer: &mut dyn Scorer) -> bool {
        self.step(|training| training.hint(scorer))
    }

    pub fn give_up(&mut self, scorer: &mut dyn Scorer) -> bool {
        self.step(|training| training.give_up(scorer))
    }

    pub fn reply(&mut self, scorer: &mut dyn Scorer) -> bool {
        self.step(|training| training.reply(scorer))
    }

    pub fn advance(&mut self) {
        self.training.advance();
    }

    /// Takes a step of the training, and stores any result that it has.
    pub fn step<R>(&mut self, take: impl FnOnce(&mut Training) -> R) -> R {
        let now: i64 = seconds_at(SystemTime::now());
        if let Some(deck) = self.deck.as_mut().filter(|_| self.training.next() == Step::Find) {
            self.training.offer_mistake(deck.draw(now));
        }
        let needs_lesson: bool = self.training.next() == Step::Find && self.training.lesson().is_none();
        if let Some(lesson) = self.next_lesson.filter(|_| needs_lesson) {
            self.training.begin_lesson(lesson);
            self.next_lesson = Lesson::numbered(lesson.number() + 1);
        }
        self.count_cards();
        let outcome: R = take(&mut self.training);
        if let (Some(Attempt { result, length, column, rating }), Some(log)) =
            (self.training.take_attempt(), &self.log)
        {
            let moves: Vec<Move> = self.session().moves()[..length as usize].to_vec();
            let position: Bitboards = position_after(&moves).expect("a session's moves are legal");
            let time: i64 = seconds_at(SystemTime::now());
            let record =
                Record { time, mode: self.mode, position, moves, column: column as Move, rating, result };
            self.warning = log.add(&record).err();
            self.learn_from(&record);
            self.count_cards();
        }
        outcome
    }

    fn count_cards(&mut self) {
        if let Some(deck) = &self.deck {
            self.training.set_card_counts(deck.counts(seconds_at(SystemTime::now())));
        }
    }

    /// Collects the mistakes that are to be set. For the player's own, it grades their newest games.
    pub fn prepare(&mut self, scorer: &mut dyn Scorer) -> bool {
        self.deck = match self.mode {
            _ if self.deck.is_some() => return true,
            Mode::Mistakes => {
                let mut history: History = self.history();
                history.grade_newest(RECENT_GAMES, scorer, || ()).then(|| decks::own_lapses(&history))
            }
            Mode::Punish => decks::early_mistakes(scorer),
            _ => return true,
        };
        if self.deck.is_none() {
            return false;
        }
        let (_, records, _) = Log::open(self.folder.as_deref());
        records.iter().for_each(|record| self.learn_from(record));
        self.count_cards();
        true
    }

    fn learn_from(&mut self, record: &Record) {
        let solved: bool = record.is_solved();
        match record.mode {
            mode if mode != self.mode => {}
            Mode::Puzzles => {
                let result: Outcomes = match record.result {
                    ATTEMPT_SOLVED => Outcomes::WIN,
                    ATTEMPT_HELPED => Outcomes::DRAW,
                    _ => Outcomes::LOSS,
                };
                self.rating = self.rating.after(record.rating, result, record.time);
                self.training.set_rating(self.rating.value);
            }
            Mode::Mistakes | Mode::Punish => {
                self.deck.iter_mut().for_each(|deck| deck.note_try(record.position, record.time, solved))
            }
            Mode::Fastest => {}
            Mode::Perfect => self.training.remember_try(record.position, solved),
            Mode::Lessons => {
                self.progress.note(record);
                self.training.set_progress(self.progress.lessons_done(), self.progress.next_step());
            }
        }
    }
}
