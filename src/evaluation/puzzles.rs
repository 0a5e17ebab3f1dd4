//! The puzzles that training sets, many at a time and with their answers.

use crate::abi::layout::{FIRST_RATING, MAX_PUZZLE_MOVES, MAX_PUZZLE_RATING, MIN_PUZZLE_RATING};
use crate::abi::{Board, Course, Mode, Move, Session, Theme, Training};
use crate::core::text::quoted;
use crate::{AnyPosition, Error, Solver};
use std::collections::HashSet;

/// Which puzzles are wanted.
#[derive(Clone, Copy)]
pub struct PuzzleKind {
    course: Course,
    rating: i32,
}

/// A 7x6 position with one right move.
pub struct SolvedPuzzle {
    /// The game that leads to it.
    pub game: Session,
    /// Such as "X to move and win in 3."
    pub task: String,
    pub answer: Move,
    /// None for a fastest win.
    pub rating: Option<u32>,
}

impl PuzzleKind {
    /// Those in which one move alone keeps a win or a draw. They come near the rating, by default a new player's.
    pub fn rated(rating: Option<i64>, theme: Option<&str>) -> Result<Self, Error> {
        let rating: i64 = rating.unwrap_or(FIRST_RATING.into());
        if !(MIN_PUZZLE_RATING.into()..=MAX_PUZZLE_RATING.into()).contains(&rating) {
            return Err(Error::InvalidOptions(format!(
                "a puzzle's rating can be from {MIN_PUZZLE_RATING} to {MAX_PUZZLE_RATING}, not {rating}"
            )));
        }
        let named = |name: &str| {
            Theme::named(name).filter(|theme| theme.is_for_puzzles()).ok_or_else(|| {
                let names: Vec<&str> =
                    Theme::all().filter(|theme| theme.is_for_puzzles()).map(Theme::name).collect();
                Error::InvalidOptions(format!(
                    "no puzzle has the theme {}. Themes: {}",
                    quoted(name),
                    names.join(", ")
                ))
            })
        };
        Ok(Self {
            course: Course { theme: theme.map(named).transpose()?, ..Mode::Puzzles.into() },
            rating: rating as i32,
        })
    }

    /// Those in which one move alone wins soonest, with so many moves of the winner's.
    pub fn fastest(win_in: Option<i64>) -> Result<Self, Error> {
        if let Some(moves) = win_in.filter(|moves| !(1..=MAX_PUZZLE_MOVES.into()).contains(moves)) {
            return Err(Error::InvalidOptions(format!(
                "a fastest win can take from 1 to {MAX_PUZZLE_MOVES} moves, not {moves}"
            )));
        }
        Ok(Self {
            course: Course { win_in: win_in.map(|moves| moves as u32), ..Mode::Fastest.into() },
            rating: 0,
        })
    }
}

/// An endless series of puzzles. None repeats another, even in a mirror.
pub struct Puzzles {
    training: Training,
    is_rated: bool,
    seen: HashSet<u128>,
}

impl Puzzles {
    pub fn new(kind: PuzzleKind, seed: u64) -> Self {
        let mut training = Training::new(&Board::standard(), kind.course, seed);
        training.set_rating(kind.rating);
        Self { training, is_rated: kind.course.mode == Mode::Puzzles, seen: HashSet::new() }
    }

    pub fn next(&mut self, solver: &mut Solver) -> Result<SolvedPuzzle, Error> {
        loop {
            solver.search(|scorer| self.training.find(scorer).then_some(()))?;
            let (game, rating): (Session, u32) =
                (self.training.session().clone(), self.training.puzzle_rating());
            let numbered_task: String = self.training.task();
            self.training.advance();
            let position = game.board().grid().expect("it is the standard board");
            if self.seen.insert(position.book_key()) {
                let answer: Move = solver.best_moves(AnyPosition(position))?[0] as Move;
                let task: String =
                    numbered_task.split_once(": ").map_or(&*numbered_task, |(_, task)| task).into();
                return Ok(SolvedPuzzle { game, task, answer, rating: self.is_rated.then_some(rating) });
            }
        }
    }
}
