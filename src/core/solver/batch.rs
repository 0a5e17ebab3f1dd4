//! Solves a stream of positions on all threads, in constant memory, and answers in order.
//!
//! Each thread takes the next position. One that finds none waiting joins the oldest search that
//! has turned out to be hard, so a lone position gets every thread. A position on another board waits
//! until all before it are answered, as the tables must then be cleared.

use super::question::{Answer, Question};
use super::{Solver, first_try};
use crate::Error;
use crate::abi::{Grid, Limits, Worker};
use crate::core::threads::{self, STACK_BYTES, Stack, on_all_workers};
use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// How far the threads may run ahead of the oldest unanswered position.
const WINDOW: usize = 2048;
/// A source should hand over this many jobs at a time, or fewer if it would have to wait.
pub const CHUNK: usize = 256;
const FLUSH_INTERVAL: Duration = Duration::from_millis(5);

/// Something to report on in its turn, after the question, if any, is answered.
pub struct Job<T> {
    pub label: T,
    pub question: Option<Question>,
}

/// A source for jobs that never keep it waiting.
pub fn in_chunks<T>(mut jobs: impl Iterator<Item = Job<T>>) -> impl Iterator<Item = Vec<Job<T>>> {
    std::iter::from_fn(move || {
        Some(jobs.by_ref().take(CHUNK).collect::<Vec<Job<T>>>()).filter(|chunk| !chunk.is_empty())
    })
}

pub trait Sink<T>: Send {
    fn accept(&mut self, label: T, answered: Option<(Question, Answer)>) -> io::Result<()>;

    /// Hears of each question that has turned out hard, before its answer and in any order.
    fn takes_long(&mut self, _label: &T, _question: &Question) {}

    /// Called whenever the next answer may be a while.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<T, F: FnMut(T, Option<(Question, Answer)>) -> io::Result<()> + Send> Sink<T> for F {
    fn accept(&mut self, label: T, answered: Option<(Question, Answer)>) -> io::Result<()> {
        self(label, answered)
    }
}

struct Slot<T> {
    job: Job<T>,
    answer: Option<Answer>,
    nodes: u64,
    /// The threads at work on it.
    members: usize,
    /// Present once it has turned out hard, and set once it is answered.
    finished: Option<Arc<AtomicBool>>,
}

struct Queue<T> {
    slots: VecDeque<Slot<T>>,
    /// The number in the stream of `slots[0]`, and of the first slot not yet taken.
    oldest: usize,
    untaken: usize,
    source_ended: bool,
    failure: Option<io::Error>,
}

struct Shared<T> {
    queue: Mutex<Queue<T>>,
    has_work: Condvar,
    has_room: Condvar,
    abandoned: AtomicBool,
    /// The solver's own flag.
    cancelled: Arc<AtomicBool>,
}

struct Output<'a, T> {
    sink: &'a mut dyn Sink<T>,
    flushed: Instant,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread has panicked")
}

impl Solver {
    /// Returns when the source has ended and all is answered, or as soon as the sink fails or the
    /// solver is cancelled.
    #[doc(hidden)]
    pub fn solve_all<T: Send + 'static>(
        &mut self,
        source: impl Iterator<Item = Vec<Job<T>>> + Send + 'static,
        sink: &mut dyn Sink<T>,
    ) -> io::Result<()> {
        let shared: Arc<Shared<T>> = Arc::new(Shared::new(self.canceller.0.clone()));
        // Not joined: if the sink fails, this may be waiting for input that never comes.
        let feeder: Arc<Shared<T>> = shared.clone();
        threads::start(Stack::Bytes(4 * STACK_BYTES), move || feeder.feed(source))?;
        self.work_through(&shared, sink)
    }

    fn work_through<T: Send>(&mut self, shared: &Shared<T>, sink: &mut dyn Sink<T>) -> io::Result<()> {
        let output = Mutex::new(Output { sink, flushed: Instant::now() });
        let in_parallel: bool = self.workers.len() > 1;
        loop {
            on_all_workers(&mut self.workers, &|worker| shared.work(worker, in_parallel, &output));
            let mut queue = lock(&shared.queue);
            match (queue.failure.take(), queue.next_position()) {
                (Some(failure), _) => return Err(failure),
                (None, Some(position)) => self.take_up_board(position),
                (None, None) => return Ok(()),
            }
        }
    }

    /// The same for questions that are all at hand. No thread outlasts it.
    #[doc(hidden)]
    pub fn solve_each<T: Send>(
        &mut self,
        questions: impl IntoIterator<Item = (T, Question)>,
        mut accept: impl FnMut(T, Answer) -> io::Result<()> + Send,
    ) -> io::Result<()> {
        let mut jobs =
            questions.into_iter().map(|(label, question)| Job { label, question: Some(question) }).peekable();
        let mut sink = |label: T, answered: Option<(Question, Answer)>| {
            accept(label, answered.expect("each job has a question").1)
        };
        while jobs.peek().is_some() {
            let shared: Shared<T> = Shared::new(self.canceller.0.clone());
            lock(&shared.queue).extend(jobs.by_ref().take(WINDOW));
            lock(&shared.queue).source_ended = true;
            self.work_through(&shared, &mut sink)?;
        }
        Ok(())
    }
}

impl<T> Shared<T> {
    fn new(cancelled: Arc<AtomicBool>) -> Self {
        let queue =
            Queue { slots: VecDeque::new(), oldest: 0, untaken: 0, source_ended: false, failure: None };
        Self {
            queue: Mutex::new(queue),
            has_work: Condvar::new(),
            has_room: Condvar::new(),
            abandoned: AtomicBool::new(false),
            cancelled,
        }
    }

    fn feed(&self, source: impl Iterator<Item = Vec<Job<T>>>) {
        for chunk in source {
            let mut queue = lock(&self.queue);
            queue.extend(chunk);
            self.has_work.notify_all();
            while queue.slots.len() > WINDOW && !self.is_abandoned() {
                queue = self.has_room.wait(queue).expect("no thread has panicked");
            }
            if self.is_abandoned() {
                return;
            }
        }
        lock(&self.queue).source_ended = true;
        self.has_work.notify_all();
    }

    fn is_abandoned(&self) -> bool {
        self.abandoned.load(Ordering::Relaxed)
    }

    /// Returns when all is answered, or all that comes before a change of board.
    fn work(&self, worker: &mut Worker, in_parallel: bool, output: &Mutex<Output<T>>) {
        let mut queue = lock(&self.queue);
        while !self.is_abandoned() {
            let Some(number) = queue.take(worker) else {
                self.deliver(&mut queue, output, true);
                let board_changes: bool = queue.oldest == queue.untaken && queue.next_position().is_some();
                if board_changes || queue.source_ended && queue.slots.is_empty() || self.is_abandoned() {
                    break;
                }
                queue = self.has_work.wait(queue).expect("no thread has panicked");
                continue;
            };
            let slot: &mut Slot<T> = queue.slot(number);
            if let Some(question) = slot.job.question {
                slot.members += 1;
                let mut finished: Option<Arc<AtomicBool>> = slot.finished.clone();
                let nodes_before: u64 = worker.nodes();
                let answer: Option<Answer> = loop {
                    drop(queue);
                    let answer: Option<Answer> =
                        self.attempt(worker, &question, finished.as_deref(), in_parallel);
                    queue = lock(&self.queue);
                    if self.cancelled.load(Ordering::Relaxed) {
                        self.abandon(&mut queue, io::Error::other(Error::Cancelled));
                    }
                    if answer.is_some() || finished.is_some() || self.is_abandoned() {
                        break answer;
                    }
                    finished = Some(queue.slot(number).finished.insert(Arc::default()).clone());
                    lock(output).sink.takes_long(&queue.slot(number).job.label, &question);
                    self.has_work.notify_all();
                    self.deliver(&mut queue, output, true);
                };
                finished.inspect(|finished| finished.store(true, Ordering::Relaxed));
                let slot: &mut Slot<T> = queue.slot(number);
                slot.answer = slot.answer.or(answer);
                slot.nodes += worker.nodes() - nodes_before;
                slot.members -= 1;
            }
            self.deliver(&mut queue, output, false);
        }
        self.has_work.notify_all();
    }

    /// A short first try without `finished`; with it, a search to the end.
    fn attempt(
        &self,
        worker: &mut Worker,
        question: &Question,
        finished: Option<&AtomicBool>,
        in_parallel: bool,
    ) -> Option<Answer> {
        let cancelled: &AtomicBool = &self.cancelled;
        let Some(finished) = finished else {
            let limits: Limits = first_try(worker, cancelled, u64::MAX, false);
            return question
                .ask(&mut |position, floor, ceiling| worker.score(&position, floor, ceiling, &limits));
        };
        let limits =
            Limits { cancelled, finished, node_limit: u64::MAX, in_parallel, small_table_only: false };
        question.ask(&mut |position, floor, ceiling| worker.score_watched(&position, floor, ceiling, &limits))
    }

    /// Ends the batch, and every long search in it.
    fn abandon(&self, queue: &mut Queue<T>, failure: io::Error) {
        queue.failure.get_or_insert(failure);
        self.abandoned.store(true, Ordering::Relaxed);
        let searches = queue.slots.iter().filter_map(|slot| slot.finished.as_ref());
        searches.for_each(|finished| finished.store(true, Ordering::Relaxed));
        self.has_room.notify_one();
    }

    /// Hands the sink every answer whose turn has come.
    fn deliver(&self, queue: &mut Queue<T>, output: &Mutex<Output<T>>, about_to_wait: bool) {
        if self.is_abandoned() {
            return;
        }
        let was_full: bool = queue.slots.len() > WINDOW / 2;
        if let Err(failure) = queue.drain_into(&mut lock(output), about_to_wait) {
            self.abandon(queue, failure);
        }
        if was_full && queue.slots.len() <= WINDOW / 2 {
            self.has_room.notify_one();
        }
    }
}

impl<T> Queue<T> {
    fn extend(&mut self, jobs: impl IntoIterator<Item = Job<T>>) {
        let slot = |job: Job<T>| Slot { job, answer: None, nodes: 0, members: 0, finished: None };
        self.slots.extend(jobs.into_iter().map(slot));
    }

    fn slot(&mut self, number: usize) -> &mut Slot<T> {
        &mut self.slots[number - self.oldest]
    }

    /// That of the first job not yet taken.
    fn next_position(&self) -> Option<&Grid> {
        self.slots.get(self.untaken - self.oldest)?.job.question.as_ref().map(|question| &question.position)
    }

    /// The next job, or else the oldest that could use help.
    fn take(&mut self, worker: &Worker) -> Option<usize> {
        let is_ready: bool = self.next_position().is_none_or(|position| worker.is_ready_for(position));
        if is_ready && self.untaken < self.oldest + self.slots.len() {
            self.untaken += 1;
            return Some(self.untaken - 1);
        }
        let needs_help = |slot: &Slot<T>| slot.finished.is_some() && slot.answer.is_none();
        self.slots.iter().position(needs_help).map(|index| self.oldest + index)
    }

    fn drain_into(&mut self, output: &mut Output<T>, about_to_wait: bool) -> io::Result<()> {
        let is_done =
            |slot: &Slot<T>| slot.members == 0 && (slot.answer.is_some() || slot.job.question.is_none());
        let mut was_hard: bool = false;
        while self.oldest < self.untaken && is_done(&self.slots[0]) {
            let Slot { job, answer, nodes, finished, .. } = self.slots.pop_front().expect("it was just seen");
            self.oldest += 1;
            was_hard |= finished.is_some();
            output
                .sink
                .accept(job.label, job.question.zip(answer.map(|answer| Answer { nodes, ..answer })))?;
        }
        let next_is_hard: bool = self.slots.front().is_some_and(|slot| slot.finished.is_some());
        if about_to_wait || was_hard || next_is_hard || output.flushed.elapsed() >= FLUSH_INTERVAL {
            output.sink.flush()?;
            output.flushed = Instant::now();
        }
        Ok(())
    }
}
