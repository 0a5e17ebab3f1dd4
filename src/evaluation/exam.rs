//! Grades a policy on given positions. What a mistake is, and how hard to avoid, is the coach's word.

use crate::abi::ColumnScores;
use crate::abi::layout::Grading;
use crate::core::verdict::Kind;
use crate::{AnyPosition, Error, Solver};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

/// The names of `Grading::stage` and `Grading::difficulty`.
pub const STAGES: [&str; 3] = ["opening", "middle", "end"];
const DIFFICULTIES: [&str; 3] = ["easy", "medium", "hard"];

/// Solved positions in which a mistake is possible: some move turns a win into a draw or a loss, or a
/// draw into a loss. Grading needs no more search, so one exam serves any number of policies.
///
/// ```
/// use connect4::{DatasetOptions, Solver};
///
/// let mut solver = Solver::new()?;
/// let samples = solver.dataset(&DatasetOptions::new(200).stones(24..42))?;
/// let exam = solver.exam(&Vec::from_iter(samples.iter().map(|sample| sample.position)))?;
/// let leftmost = exam.positions().iter().filter_map(|position| position.legal_moves().next());
/// let grade = exam.grade(&Vec::from_iter(leftmost))?;
/// assert!(grade.total.rate() > 0.3);
/// # Ok::<(), connect4::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Exam {
    positions: Vec<AnyPosition>,
    /// One for each position.
    solutions: Vec<Solution>,
    /// One for each position that was given; None if its game is over.
    standings: Vec<Option<Standing>>,
}

/// Where a position stands.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub stage: u32,
    /// With best play: 1, 0 or -1.
    pub result: i32,
}

#[derive(Clone, Debug)]
struct Solution {
    index: usize,
    scores: ColumnScores,
}

/// The mistakes in one group of positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Errors {
    /// How many were graded.
    pub positions: usize,
    /// The wins that became draws.
    pub win_to_draw: usize,
    /// The wins that became losses.
    pub win_to_loss: usize,
    /// The draws that became losses.
    pub draw_to_loss: usize,
    /// Of those losses, the forfeits: columns that could not be played.
    pub illegal: usize,
}

/// A move that changed the result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The position's place among those given to [`Solver::exam`].
    pub index: usize,
    /// The position before the move.
    pub position: AnyPosition,
    /// The move.
    pub column: usize,
    /// The result for the side to move: "win" or "draw".
    pub before: &'static str,
    /// Its result after the move: "draw" or "loss".
    pub after: &'static str,
    /// The columns that keep the result.
    pub better: Vec<usize>,
    severity: u32,
}

/// How a policy did in an [`Exam`]. It displays as a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// Over the whole exam.
    pub total: Errors,
    /// "opening", "middle" and "end": each a third of a full board.
    pub by_stage: [(&'static str, Errors); 3],
    /// "easy" if seeing 4 plies ahead is sure to avoid a mistake, "medium" if 12 is, and "hard".
    pub by_difficulty: [(&'static str, Errors); 3],
    /// By the number of stones on the board.
    pub by_stones: BTreeMap<usize, Errors>,
    /// The positions that were left out, as no mistake is possible in them.
    pub skipped: usize,
    /// Wins turned into losses first, and otherwise those that were easiest to avoid.
    pub mistakes: Vec<Mistake>,
}

impl Solver {
    /// Solves some positions, on any boards, and keeps those in which a mistake is possible.
    ///
    /// # Errors
    /// [`Error::Cancelled`].
    pub fn exam(&mut self, positions: &[AnyPosition]) -> Result<Exam, Error> {
        Ok(Exam::of(positions, self.analyze_batch(positions, false)?.into_iter().map(|analysis| analysis.0)))
    }

    /// The same from scores that are known: a row for each position, with -1000 for a full column. If they are
    /// `weak`, the positions that count are solved again, as their difficulty rests on how long a game lasts.
    #[doc(hidden)]
    pub fn exam_of_scores(
        &mut self,
        positions: &[AnyPosition],
        scores: &[i16],
        weak: bool,
    ) -> Result<Exam, Error> {
        let mut rest: &[i16] = scores;
        let row = |(row, position): (usize, &AnyPosition)| {
            let scores =
                rest.split_off(..position.width()).and_then(|scores| position.0.given_scores(scores));
            scores.ok_or_else(|| {
                Error::InvalidOptions(format!("row {row}: the scores do not fit the position"))
            })
        };
        let scores: Vec<ColumnScores> = positions.iter().enumerate().map(row).collect::<Result<_, _>>()?;
        let mut exam = Exam::of(positions, scores.into_iter());
        if weak {
            for (solution, analysis) in
                exam.solutions.iter_mut().zip(self.analyze_batch(&exam.positions, false)?)
            {
                solution.scores = analysis.0;
            }
        }
        Ok(exam)
    }
}

impl Exam {
    fn of(positions: &[AnyPosition], scores: impl Iterator<Item = ColumnScores>) -> Self {
        let mut exam = Self { positions: Vec::new(), solutions: Vec::new(), standings: Vec::new() };
        for (index, (&position, scores)) in positions.iter().zip(scores).enumerate() {
            let any: Option<Grading> = position.0.grade(&scores, 0);
            exam.standings.push(any.map(|any| Standing { stage: any.stage, result: any.best.value }));
            if any.is_some_and(|any| any.at_stake != 0) {
                exam.positions.push(position);
                exam.solutions.push(Solution { index, scores });
            }
        }
        exam
    }

    pub(crate) fn standings(&self) -> &[Option<Standing>] {
        &self.standings
    }

    /// The columns that keep the result in one of `positions`.
    pub(crate) fn right_columns(&self, number: usize) -> impl Iterator<Item = usize> {
        let (position, scores): (AnyPosition, &ColumnScores) =
            (self.positions[number], &self.solutions[number].scores);
        position.legal_moves().filter(move |&column| {
            position.0.grade(scores, column).is_some_and(|grading| grading.severity == 0)
        })
    }

    /// What to ask a policy, one at a time or all at once.
    pub fn positions(&self) -> &[AnyPosition] {
        &self.positions
    }

    /// Where each of `positions` was among those given.
    #[doc(hidden)]
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        self.solutions.iter().map(|solution| solution.index)
    }

    /// Grades a column for each of [`positions`](Self::positions). One that cannot be played loses.
    ///
    /// # Errors
    /// [`Error::InvalidOptions`] if there are more or fewer.
    pub fn grade(&self, columns: &[usize]) -> Result<Grade, Error> {
        let (given, wanted): (usize, usize) = (columns.len(), self.positions.len());
        if given != wanted {
            return Err(Error::InvalidOptions(format!("{given} moves were given for {wanted} positions")));
        }
        let mut grade = Grade {
            total: Errors::default(),
            by_stage: STAGES.map(|name| (name, Errors::default())),
            by_difficulty: DIFFICULTIES.map(|name| (name, Errors::default())),
            by_stones: BTreeMap::new(),
            skipped: self.standings.len() - self.positions.len(),
            mistakes: Vec::new(),
        };
        for (number, &column) in columns.iter().enumerate() {
            let (position, solution): (AnyPosition, &Solution) =
                (self.positions[number], &self.solutions[number]);
            let grading: Grading = position.0.grade(&solution.scores, column).expect("the game is not over");
            let errors = Errors { illegal: position.play(column).is_err().into(), ..Errors::of(&grading) };
            grade.total.add(errors);
            grade.by_stage[grading.stage as usize].1.add(errors);
            grade.by_difficulty[grading.difficulty as usize].1.add(errors);
            grade.by_stones.entry(position.stones()).or_default().add(errors);
            if let Some(mut mistake) = Mistake::of(&grading, solution.index, position, column) {
                mistake.better.extend(self.right_columns(number));
                grade.mistakes.push(mistake);
            }
        }
        grade.mistakes.sort_by_key(Mistake::rank);
        Ok(grade)
    }
}

impl Mistake {
    /// The move that got this grading, if it is a mistake. The better columns are left to fill in.
    #[doc(hidden)]
    pub fn of(grading: &Grading, index: usize, position: AnyPosition, column: usize) -> Option<Self> {
        let Grading { best, played, severity, .. } = *grading;
        let (before, after): (&str, &str) = (best.result_name(), played.result_name());
        (severity > 0).then(|| Self { index, position, column, before, after, better: Vec::new(), severity })
    }

    /// Sorts the worst first.
    #[doc(hidden)]
    pub fn rank(&self) -> Reverse<u32> {
        Reverse(self.severity)
    }
}

impl Errors {
    /// The count of one move. It is empty if no result was at stake.
    #[doc(hidden)]
    pub fn of(grading: &Grading) -> Self {
        let change =
            |from: Kind, to: Kind| usize::from((grading.best.kind(), grading.played.kind()) == (from, to));
        Self {
            positions: grading.at_stake as usize,
            win_to_draw: change(Kind::Wins, Kind::Draws),
            win_to_loss: change(Kind::Wins, Kind::Loses),
            draw_to_loss: change(Kind::Draws, Kind::Loses),
            illegal: 0,
        }
    }

    /// Of all three kinds.
    pub fn mistakes(&self) -> usize {
        self.win_to_draw + self.win_to_loss + self.draw_to_loss
    }

    /// The share of the positions in which a mistake was made; NaN if there are none.
    pub fn rate(&self) -> f64 {
        self.mistakes() as f64 / self.positions as f64
    }

    #[doc(hidden)]
    pub fn add(&mut self, other: Self) {
        self.positions += other.positions;
        self.win_to_draw += other.win_to_draw;
        self.win_to_loss += other.win_to_loss;
        self.draw_to_loss += other.draw_to_loss;
        self.illegal += other.illegal;
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "         positions  error rate  win to draw  win to loss  draw to loss")?;
        for (name, errors) in [("all", self.total)].iter().chain(&self.by_stage).chain(&self.by_difficulty) {
            let Errors { positions, win_to_draw, win_to_loss, draw_to_loss, .. } = *errors;
            let rate: String =
                if positions == 0 { "-".into() } else { format!("{:.1}%", 100.0 * errors.rate()) };
            writeln!(f, "{name:7}{positions:11}{rate:>12}{win_to_draw:13}{win_to_loss:13}{draw_to_loss:14}")?;
        }
        if self.total.illegal > 0 {
            writeln!(f, "Forfeits, counted as losses: {}.", self.total.illegal)?;
        }
        write!(f, "Positions left out, as no mistake is possible in them: {}.", self.skipped)
    }
}
