//! Checks a book: that it is complete, agrees with itself, and agrees with a fresh search.

use super::{ENTRY_BYTES, Line, children, entries};
use crate::Solver;
use crate::abi::Bitboards;
use crate::abi::layout::{BOOK_MAX_STONES, MAX_SCORE};
use crate::abi::{book_score, random_next};
use crate::core::solver::question::Question;
use indicatif::ProgressBar;
use std::io;

pub struct Survey {
    /// Every entry, shallowest first.
    lines: Vec<(Line, i32)>,
    /// How many were checked against all of their children.
    pub consistent: usize,
    complete_stones: usize,
}

/// Walks the book from its root. Every position of up to `complete_stones` must be there.
pub fn survey(file: &[u8], root: Line, complete_stones: usize) -> Result<Survey, String> {
    let entries: &[u8] = entries(file)?;
    let mut survey = Survey { lines: Vec::new(), consistent: 0, complete_stones };
    let mut layer: Vec<Line> = vec![root];
    while let Some(stones) = layer.first().map(|line| line.position.stones()) {
        let start: usize = survey.lines.len();
        for line in layer {
            match book_score(entries, line.position.0) {
                Some(score) => {
                    survey.consistent += usize::from(check_against_children(entries, &line, score)?);
                    survey.lines.push((line, score));
                }
                None if stones <= complete_stones => {
                    return Err(format!("position '{}' is missing", line.moves));
                }
                None => {}
            }
        }
        layer =
            children(survey.lines[start..].iter().map(|(line, _)| line).filter(|_| stones < BOOK_MAX_STONES));
    }
    match entries.len() / ENTRY_BYTES - survey.lines.len() {
        0 => Ok(survey),
        strays => Err(format!("{strays} entries do not follow from any other")),
    }
}

/// No move may score more than the position. Returns whether every move was known, in which case
/// the best must score the same.
fn check_against_children(entries: &[u8], line: &Line, score: i32) -> Result<bool, String> {
    let mut all_known: bool = true;
    let mut look_up = |child: Bitboards, _: i32, _: i32| {
        let known: Option<i32> = book_score(entries, child);
        all_known &= known.is_some();
        known.or(Some(MAX_SCORE))
    };
    let best: i32 = line.position.0.column_scores(MAX_SCORE, &mut look_up).map_or(0, |scores| scores.overall);
    if best > score || all_known && best != score {
        return Err(format!(
            "position '{}' has the score {score}, but its best move scores {best}",
            line.moves
        ));
    }
    Ok(all_known)
}

impl Survey {
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Searches random entries again, from those that the build searched. The solver has no book.
    pub fn resolve(
        &self,
        count: usize,
        mut seed: u64,
        solver: &mut Solver,
        progress: &ProgressBar,
    ) -> io::Result<usize> {
        let mut searched: Vec<&(Line, i32)> =
            self.lines.iter().filter(|(line, _)| line.position.stones() >= self.complete_stones).collect();
        searched.sort_by_cached_key(|_| random_next(&mut seed));
        searched.truncate(count);
        progress.set_length(searched.len() as u64);
        let questions = searched.iter().map(|&entry| (entry.clone(), Question::score_of(entry.0.position)));
        solver.solve_each(questions.collect(), |(line, score): (Line, i32), answer| {
            progress.inc(1);
            let wrong = || {
                format!(
                    "position '{}' has the score {score}, but a search gives {}",
                    line.moves, answer.score
                )
            };
            if answer.score == score { Ok(()) } else { Err(io::Error::other(wrong())) }
        })?;
        Ok(searched.len())
    }
}
