//! Checks a book: that it is complete, agrees with itself, and agrees with a fresh search.

use super::Line;
use super::encode::encode;
use super::lines::next_layer;
use crate::Solver;
use crate::abi::layout::{BOOK_MAX_STONES, BookEntry, MAX_SCORE};
use crate::abi::{Bitboards, Book, Grid, random_next};
use crate::core::solver::book_file::{BookFile, VERSION};
use crate::core::solver::question::Question;
use indicatif::ProgressBar;
use std::io;

pub struct Survey {
    /// Every entry, shallowest first.
    entries: Vec<(Line, i32)>,
    /// How many were checked against all of their children.
    pub consistent: usize,
    complete_stones: usize,
}

/// Walks the book from its root. Every position of up to `complete_stones` must be there.
pub fn survey(bytes: &[u8], file: &BookFile, root: Line, complete_stones: usize) -> Result<Survey, String> {
    let keys = file
        .parts
        .list
        .chunks(size_of::<BookEntry>())
        .filter_map(<[u8]>::first_chunk)
        .map(|key| u32::from_le_bytes(*key));
    if !keys.is_sorted_by(|a, b| a < b) {
        return Err("the entries are not in ascending order".into());
    }
    let mut survey = Survey { entries: Vec::new(), consistent: 0, complete_stones };
    let mut layer: Vec<Line> = vec![root];
    for stones in root.position.stones()..=BOOK_MAX_STONES {
        let start: usize = survey.entries.len();
        for line in &layer {
            match file.book.score(line.position) {
                Some(score) => survey.entries.push((*line, score)),
                None if stones <= complete_stones && line.needs_entry() => {
                    return Err(format!("position '{line}' is missing"));
                }
                None => {}
            }
        }
        // Beyond the complete layers, each entry is the child of another.
        if stones >= complete_stones.max(file.complete_stones) || file.version < VERSION {
            layer = survey.entries[start..].iter().map(|&(line, _)| line).collect();
        }
        if stones < BOOK_MAX_STONES {
            layer = next_layer(&layer);
        }
    }
    for (line, score) in survey.entries.iter().rev() {
        survey.consistent += usize::from(check_against_children(&file.book, line, *score)?);
    }
    survey.check_for_strays(bytes, file).map(|()| survey)
}

/// No move may score more than the position. Returns whether every move was known, in which case
/// the best must score the same.
fn check_against_children(book: &Book, line: &Line, score: i32) -> Result<bool, String> {
    let mut all_known: bool = true;
    let mut look_up = |child: Grid, _: i32, _: i32| {
        let child: Bitboards = child.bitboards()?;
        let known: Option<i32> = child.immediate_score().or_else(|| book.score(child));
        all_known &= known.is_some();
        known.or(Some(MAX_SCORE))
    };
    let best: i32 =
        line.position.grid().column_scores(MAX_SCORE, &mut look_up).map_or(0, |scores| scores.overall);
    if best > score || all_known && best != score {
        return Err(format!("position '{line}' has the score {score}, but its best move scores {best}"));
    }
    Ok(all_known)
}

impl Survey {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    fn check_for_strays(&self, bytes: &[u8], file: &BookFile) -> Result<(), String> {
        if file.version < VERSION {
            return match file.parts.list.len() / size_of::<BookEntry>() - self.len() {
                0 => Ok(()),
                strays => Err(format!("{strays} entries do not follow from any other")),
            };
        }
        let found: Vec<(Bitboards, i8)> =
            self.entries.iter().map(|&(line, score)| (line.position, score as i8)).collect();
        match encode(&found, file.complete_stones) == bytes {
            true => Ok(()),
            false => Err("the file holds more than the entries that follow from its root".into()),
        }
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
            self.entries.iter().filter(|(line, _)| line.position.stones() >= self.complete_stones).collect();
        searched.sort_by_cached_key(|_| random_next(&mut seed));
        searched.truncate(count);
        progress.set_length(searched.len() as u64);
        let questions = searched.iter().map(|&&entry| (entry, Question::score_of(entry.0.position.grid())));
        solver.solve_each(questions, |(line, score): (Line, i32), answer| {
            progress.inc(1);
            let wrong =
                || format!("position '{line}' has the score {score}, but a search gives {}", answer.score);
            if answer.score == score { Ok(()) } else { Err(io::Error::other(wrong())) }
        })?;
        Ok(searched.len())
    }
}
