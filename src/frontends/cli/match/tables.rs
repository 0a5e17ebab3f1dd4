//! Plays a match's games, several at a time.

use crate::app::arena::grade::{Performance, grade};
use crate::app::arena::{Record, Referee, Rules};
use crate::core::threads::{self, Stack, room_for};
use crate::frontends::cli::flags::playing_solver;
use crate::frontends::cli::{Failure, Status};
use crate::{Options, Solver};
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::sync_channel;
use std::thread;

/// What Rust gives a thread.
const DEFAULT_STACK_BYTES: usize = 2 << 20;

/// With the performances of X and O, if it was graded.
pub type Played = (Record, Option<[Performance; 2]>);

/// One for each game that is played at a time. They share the threads.
pub fn solvers(options: Options, tables: usize) -> Result<Vec<Solver>, Failure> {
    let each: Options =
        options.threads((options.thread_count() / tables).max(1)).memory_mib((128 / tables).clamp(8, 64));
    Ok((0..tables).map(|_| playing_solver(each)).collect::<Result<_, _>>()?)
}

/// Reports the games in order, until there are no more or the report says to stop.
pub fn play_all(
    rules: &Rules,
    solvers: Vec<Solver>,
    graded: bool,
    mut report: impl FnMut(Played) -> Result<ControlFlow<()>, Failure>,
) -> Status {
    let next_game = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (finished, results) = sync_channel::<Result<Played, String>>(solvers.len());
        let tables: usize = room_for(solvers.len(), DEFAULT_STACK_BYTES).max(1);
        for (started, mut solver) in solvers.into_iter().take(tables).enumerate() {
            let (finished, next_game) = (finished.clone(), &next_game);
            let play = move || {
                let mut referee = Referee::new(rules);
                let numbers = std::iter::repeat_with(|| next_game.fetch_add(1, Ordering::Relaxed));
                let _ = numbers.take_while(|&number| number < rules.all_games()).try_for_each(|number| {
                    let played = referee.play(number, &mut solver).map(|record| {
                        let grades: Option<[Performance; 2]> =
                            graded.then(|| grade(&record, &mut solver.scorer()));
                        (record, grades)
                    });
                    finished.send(played).map_err(drop)
                });
            };
            match threads::start_in(scope, Stack::Usual, play) {
                Ok(_) => {}
                Err(error) if started == 0 => return Err(Failure::error(error)),
                // The games are the same on fewer threads.
                Err(_) => break,
            }
        }
        drop(finished);
        let (mut early, mut reported): (HashMap<usize, Played>, usize) = (HashMap::new(), 0);
        for played in results {
            let played: Played = played.map_err(Failure::error)?;
            early.insert(played.0.number, played);
            while let Some(played) = early.remove(&reported) {
                if report(played)?.is_break() {
                    return Ok(());
                }
                reported += 1;
            }
        }
        Ok(())
    })
}
