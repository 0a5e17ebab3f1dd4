//! Checks a book: that it is complete, agrees with itself, and agrees with a fresh search.

use crate::Solver;
use crate::abi::layout::BookEntry;
use crate::abi::{Bitboards, Grid, random_next};
use crate::core::solver::book_file::{BookFile, GridBookFile, VERSION};
use crate::core::solver::question::Question;
use crate::formats::book::{BookPosition, Line};
use indicatif::ProgressBar;
use std::io;

pub struct Inventory<F: BookPosition> {
    /// Every entry, shallowest first.
    entries: Vec<(Line<F>, i32)>,
    /// How many were checked against all of their children.
    pub consistent: usize,
    complete_stones: usize,
}

/// Checks the book of 7x6 in these bytes. Every position of up to `complete_stones` must be there.
pub fn inspect_standard(
    bytes: &[u8],
    file: &BookFile,
    root: Line<Bitboards>,
    complete_stones: usize,
) -> Result<Inventory<Bitboards>, String> {
    let entries = file.parts.list.chunks(size_of::<BookEntry>());
    let keys = entries.filter_map(<[u8]>::first_chunk).map(|key| u32::from_le_bytes(*key));
    if !keys.clone().is_sorted_by(|a, b| a < b) {
        return Err("the entries are not in ascending order".into());
    }
    let look_up = |position: Bitboards| file.book.score(position);
    if file.version == VERSION {
        let inventory: Inventory<Bitboards> =
            walk(&look_up, root, complete_stones, file.complete_stones.max(complete_stones))?;
        return inventory.check_for_strays(bytes, root, file.complete_stones).map(|()| inventory);
    }
    let inventory: Inventory<Bitboards> = walk(&look_up, root, complete_stones, 0)?;
    match keys.count() - inventory.len() {
        0 => Ok(inventory),
        strays => Err(format!("{strays} entries do not follow from any other")),
    }
}

/// The same for the book of another board.
pub fn inspect_other(
    bytes: &[u8],
    file: &GridBookFile,
    root: Line<Grid>,
    complete_stones: usize,
) -> Result<Inventory<Grid>, String> {
    let look_up = |position: Grid| file.book.score(&position);
    let inventory: Inventory<Grid> =
        walk(&look_up, root, complete_stones, file.complete_stones.max(complete_stones))?;
    inventory.check_for_strays(bytes, root, file.complete_stones).map(|()| inventory)
}

/// Walks a book from its root. From `sparse_stones` on, each entry is the child of another.
fn walk<F: BookPosition>(
    book: &impl Fn(F) -> Option<i32>,
    root: Line<F>,
    complete_stones: usize,
    sparse_stones: usize,
) -> Result<Inventory<F>, String> {
    let mut inventory = Inventory { entries: Vec::new(), consistent: 0, complete_stones };
    let mut layer: Vec<Line<F>> = vec![root];
    for stones in root.position.stone_count()..=F::MAX_STONES {
        let start: usize = inventory.entries.len();
        for line in &layer {
            match book(line.position) {
                Some(score) => inventory.entries.push((*line, score)),
                None if stones <= complete_stones && line.needs_entry() => {
                    return Err(format!("position '{line}' is missing"));
                }
                None => {}
            }
        }
        if stones >= sparse_stones {
            layer = inventory.entries[start..].iter().map(|&(line, _)| line).collect();
        }
        if stones < F::MAX_STONES {
            layer = F::next_layer(&layer);
        }
    }
    for (line, score) in inventory.entries.iter().rev() {
        inventory.consistent += usize::from(check_against_children(book, line, *score)?);
    }
    Ok(inventory)
}

/// No move may score more than the position. Returns whether every move was known, in which case
/// the best must score the same.
fn check_against_children<F: BookPosition>(
    book: &impl Fn(F) -> Option<i32>,
    line: &Line<F>,
    score: i32,
) -> Result<bool, String> {
    let mut all_known: bool = true;
    let mut look_up = |child: Grid, _: i32, _: i32| {
        let child = F::of(child);
        let known: Option<i32> =
            child.quick_score().or_else(|| (child.stone_count() <= F::MAX_STONES).then(|| book(child))?);
        all_known &= known.is_some();
        known.or(Some(F::MAX_SCORE))
    };
    let best: i32 =
        line.position.to_grid().column_scores(F::MAX_SCORE, &mut look_up).map_or(0, |scores| scores.overall);
    if best > score || all_known && best != score {
        return Err(format!("position '{line}' has the score {score}, but its best move scores {best}"));
    }
    Ok(all_known)
}

impl<F: BookPosition> Inventory<F> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    fn check_for_strays(&self, bytes: &[u8], root: Line<F>, complete_stones: usize) -> Result<(), String> {
        let found: Vec<(F, i8)> =
            self.entries.iter().map(|&(line, score)| (line.position, score as i8)).collect();
        match root.position.encode(&found, complete_stones) == bytes {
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
        let mut searched: Vec<&(Line<F>, i32)> = self
            .entries
            .iter()
            .filter(|(line, _)| line.position.stone_count() >= self.complete_stones)
            .collect();
        searched.sort_by_cached_key(|_| random_next(&mut seed));
        searched.truncate(count);
        progress.set_length(searched.len() as u64);
        let questions =
            searched.iter().map(|&&entry| (entry, Question::score_of(entry.0.position.to_grid())));
        solver.solve_each(questions, |(line, score): (Line<F>, i32), answer| {
            progress.inc(1);
            let wrong =
                || format!("position '{line}' has the score {score}, but a search gives {}", answer.score);
            if answer.score == score { Ok(()) } else { Err(io::Error::other(wrong())) }
        })?;
        Ok(searched.len())
    }
}
