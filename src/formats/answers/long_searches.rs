//! What `solve` can say of the searches that it has not finished.

use crate::abi::layout::Bounds;
use crate::core::solver::progress::{Known, Progress};
use crate::core::solver::question::Question;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

#[derive(Clone)]
pub struct LongSearches {
    progress: Progress,
    /// Each with the name of its position, oldest first.
    open: Arc<Mutex<Vec<(String, Question)>>>,
    started: Instant,
    first_column: usize,
}

impl LongSearches {
    pub fn new(progress: Progress, zero_based: bool) -> Self {
        Self {
            progress,
            open: Arc::default(),
            started: Instant::now(),
            first_column: usize::from(!zero_based),
        }
    }

    fn open(&self) -> MutexGuard<'_, Vec<(String, Question)>> {
        self.open.lock().expect("nothing panics while it is held")
    }

    pub fn add(&self, name: String, question: &Question) {
        self.open().push((name, *question));
    }

    /// Forgets a question once it is answered.
    pub fn remove(&self, question: &Question) {
        let mut open = self.open();
        open.iter().position(|(_, open)| open == question).map(|index| open.remove(index));
    }

    /// The name of each position that is being searched, and what is known of it.
    fn known(&self) -> Vec<(String, String)> {
        let describe = |(name, question): &(String, Question)| {
            let Known { column, bounds: Bounds { low, high } } = self.progress.of(question)?;
            let whose: String = column.map_or("the score".into(), |column| {
                format!("column {}'s score", column + self.first_column)
            });
            Some((name.clone(), format!("{whose} is from {low} to {high}")))
        };
        self.open().iter().filter_map(describe).collect()
    }

    /// For the end of the progress line.
    pub fn status(&self) -> String {
        let oldest: Option<String> = self.known().into_iter().next().map(|(_, known)| format!("; {known}"));
        format!("{} nodes{}", self.progress.nodes(), oldest.unwrap_or_default())
    }

    /// For when the program is stopped. None if no long search would be lost.
    pub fn last_words(&self) -> Option<String> {
        let lines: String = self.known().iter().map(|(name, known)| format!("\n{name}: {known}")).collect();
        let (seconds, nodes): (f64, u64) = (self.started.elapsed().as_secs_f64(), self.progress.nodes());
        (!lines.is_empty())
            .then(|| format!("connect4: stopped after {seconds:.1} s and {nodes} nodes{lines}"))
    }
}
