//! How far the player has come, by their games and their training log together.

use super::log::{Log, Record};
use super::{Lesson, Mode, decks};
use crate::abi::layout::{SUGGESTIONS, Standing};
use crate::abi::{Level, Scorer, Suggestion};
use crate::app::history::{Entry, History};
use crate::app::saves::seconds_at;
use std::path::Path;
use std::time::SystemTime;

/// So many of the newest games are graded for it, since their mistakes may be the next step.
const FRESH_GAMES: usize = 3;

#[derive(Clone, Default)]
pub struct Attainment {
    standing: Standing,
    /// The numbers of the lessons whose last exercise has been played.
    done: Vec<u32>,
}

impl Attainment {
    /// From the grades that the history has.
    pub(super) fn of(history: &History, records: &[Record]) -> Self {
        let mut deck = decks::own_lapses(history);
        for record in records.iter().filter(|record| record.mode == Mode::Mistakes) {
            deck.note_try(record.position, record.time, record.is_solved());
        }
        let games = history.games.iter().filter(|entry| entry.is_practice());
        let last_trained: Option<i64> = records.iter().map(|record| record.time).max();
        let standing = Standing {
            games: games.clone().count() as u32,
            played_last: (games.map(Entry::last_move_time).max() > last_trained).into(),
            mistakes_due: deck.counts(seconds_at(SystemTime::now())).due,
            rating: Level::following(history.rating().value).rating(),
            ..Standing::default()
        };
        let mut progress = Self { standing, done: Vec::new() };
        records.iter().for_each(|record| progress.note_lesson(record));
        progress
    }

    /// The same with the log in a folder.
    pub fn load(history: &History, folder: Option<&Path>) -> Self {
        Self::of(history, &Log::open(folder).1)
    }

    /// The same after grading the newest games. None if it was cancelled.
    pub fn with_fresh_grades(
        history: &mut History,
        folder: Option<&Path>,
        scorer: &mut dyn Scorer,
    ) -> Option<Self> {
        history.grade_newest(FRESH_GAMES, scorer, || ()).then(|| Self::load(history, folder))
    }

    fn note_lesson(&mut self, record: &Record) {
        if record.mode == Mode::Lessons {
            let ended = Lesson::all().filter(|lesson| lesson.last_exercise() == record.moves);
            self.done.extend(ended.map(Lesson::number));
        }
    }

    /// Takes in a result that has just been stored.
    pub(super) fn note(&mut self, record: &Record) {
        self.standing.played_last = 0;
        self.note_lesson(record);
    }

    pub fn has_done(&self, lesson: Lesson) -> bool {
        self.done.contains(&lesson.number())
    }

    pub fn lessons_done(&self) -> u32 {
        Lesson::all().filter(|&lesson| self.has_done(lesson)).count() as u32
    }

    /// The first that is not done.
    pub fn next_lesson(&self) -> Option<Lesson> {
        Lesson::all().find(|&lesson| !self.has_done(lesson))
    }

    /// A lesson, a drill and a game, with the one next step first.
    pub fn suggestions(&self) -> [Suggestion; SUGGESTIONS] {
        let next_lesson: u32 = self.next_lesson().map_or(0, Lesson::number);
        Standing { lessons_done: self.lessons_done(), next_lesson, ..self.standing }.suggestions()
    }

    pub fn next_step(&self) -> Suggestion {
        self.suggestions()[0]
    }
}
