//! Sets the flags that end a search, each when its time has come.

use crate::Canceller;
use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Instant;

/// Flags and their times, earliest first.
pub type Schedule = VecDeque<(Instant, Canceller)>;

/// Keeps each schedule until the next one comes. Runs until no more can.
pub fn keep_time(schedules: &Receiver<Schedule>) {
    let mut schedule = Schedule::new();
    loop {
        let next: Result<Schedule, RecvTimeoutError> = match schedule.front() {
            Some((due, _)) => schedules.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => schedules.recv().map_err(RecvTimeoutError::from),
        };
        match next {
            Ok(next) => schedule = next,
            Err(RecvTimeoutError::Timeout) => schedule.pop_front().expect("one was due").1.cancel(),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
