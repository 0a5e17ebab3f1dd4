//! `connect4 match`.

mod standings;

use super::flags::{BookFlag, ClockFlags, ThreadFlag, VariantFlags, from_one_to, playing_solver};
use super::stderr_flag::StderrFlag;
use super::{Failure, Status, progress, warn};
use crate::abi::random_seed;
use crate::app::arena::grade::{Performance, grade};
use crate::app::arena::{self, Entrant, Record, Referee, Rules, counted_as, last_words};
use crate::app::formats::{json_text, shown};
use crate::core::threads::room_for;
use crate::{Options, Solver};
use clap::Args;
use standings::Standings;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::sync_channel;
use std::thread;

const MAX_GAMES: usize = 100_000_000;
/// What Rust gives a thread.
const DEFAULT_STACK_BYTES: usize = 2 << 20;

#[derive(Args)]
pub struct Flags {
    /// A level, a rating such as 1200, or a UGI engine as "cmd:PROGRAM ARGS"; it is X in the first game
    a: Entrant,
    /// Its opponent
    b: Entrant,
    /// How many games, with alternating colours
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = from_one_to(MAX_GAMES))]
    games: usize,
    /// The same seed gives the same games between levels [default: from the system]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    clock: ClockFlags,
    /// Begin each pair of games with this many random moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    openings: usize,
    /// Write a line for each game, with its moves
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    stderr: StderrFlag,
    /// Do not grade Connect Four games against the solver
    #[arg(long)]
    no_grade: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variant: VariantFlags,
    #[command(flatten)]
    book: BookFlag,
    #[command(flatten)]
    threads: ThreadFlag,
}

type Played = (Record, Option<[Performance; 2]>);

pub fn run(flags: &Flags) -> Status {
    let mut rules = Rules {
        board: flags.variant.variant().board().map_err(Failure::usage)?,
        entrants: [&flags.a, &flags.b].map(Entrant::settled),
        seed: flags.seed.unwrap_or_else(random_seed),
        opening_plies: flags.openings,
        clock: flags.clock.clock(),
        stderr_log: Default::default(),
    };
    rules.check().map_err(Failure::usage)?;
    let options: Options = flags.book.added_to(flags.threads.options(), &rules.board)?;
    let in_log = |error: io::Error| {
        Failure::error(format!("{}: {error}", flags.log.as_deref().map(shown).unwrap_or_default()))
    };
    let mut log: Option<File> = flags.log.as_ref().map(File::create).transpose().map_err(in_log)?;
    rules.stderr_log = flags.stderr.open()?;

    let mut explained: BTreeSet<String> = BTreeSet::new();
    let mut standings = Standings::new(&rules);
    let bar = progress(Some(flags.games as u64), "games");
    play_all(&rules, flags, options, |(record, grades): Played| {
        if let Some(log) = &mut log {
            log.write_all(standings.log_line(&record).as_bytes()).map_err(in_log)?;
        }
        let mut warnings: Vec<String> = standings.warnings(&record);
        if let (Some(reason), Some(last)) = (&record.forfeit, warnings.last_mut())
            && explained.insert(counted_as(reason, explained.contains(reason), explained.len()))
        {
            *last += &last_words(reason, &record.last_lines);
        }
        warnings.iter().for_each(|line| bar.suspend(|| warn(line)));
        standings.add(&record, grades);
        bar.inc(1);
        Ok(())
    })?;
    bar.finish_and_clear();
    if flags.json {
        standings.repeats_line().inspect(|line| warn(line));
    }
    let report: String =
        if flags.json { format!("{}\n", json_text(standings.to_json())) } else { standings.to_string() };
    io::stdout().write_all(report.as_bytes())?;
    flags.stderr.check(&rules.stderr_log)
}

/// Reports the games in order. Levels play several at once; engines, which have clocks, do not.
fn play_all(
    rules: &Rules,
    flags: &Flags,
    options: Options,
    mut report: impl FnMut(Played) -> Status,
) -> Status {
    let has_bots: bool = rules.entrants.iter().any(|entrant| matches!(entrant, Entrant::Command(_)));
    let solvers: Vec<Solver> = if has_bots {
        arena::kill_bots_on_signal().map_err(Failure::error)?;
        vec![playing_solver(options)?]
    } else {
        let tables: usize = options.thread_count().min(flags.games);
        let of_size = |mib: usize| Solver::with_options(options.threads(1).memory_mib(mib));
        let solver = |_| of_size((128 / tables).clamp(8, 64)).or_else(|_| of_size(1));
        (0..tables).map(solver).collect::<Result<_, _>>()?
    };
    let graded: bool = !flags.no_grade && rules.board.grid().is_some();
    let next_game = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (finished, results) = sync_channel::<Result<Played, String>>(solvers.len());
        let tables: usize = room_for(solvers.len(), DEFAULT_STACK_BYTES).max(1);
        for (started, mut solver) in solvers.into_iter().take(tables).enumerate() {
            let (finished, next_game) = (finished.clone(), &next_game);
            let play = move || {
                let mut referee = Referee::new(rules);
                let numbers = std::iter::repeat_with(|| next_game.fetch_add(1, Ordering::Relaxed));
                let _ = numbers.take_while(|&number| number < flags.games).try_for_each(|number| {
                    let played = referee.play(number, &mut solver).map(|record| {
                        let grades: Option<[Performance; 2]> =
                            graded.then(|| grade(&record, &mut solver.scorer()));
                        (record, grades)
                    });
                    finished.send(played).map_err(drop)
                });
            };
            match thread::Builder::new().spawn_scoped(scope, play) {
                Ok(_) => {}
                Err(error) if started == 0 => {
                    return Err(Failure::error(format!("cannot start a thread: {error}")));
                }
                // The games are the same on fewer threads.
                Err(_) => break,
            }
        }
        drop(finished);
        let (mut early, mut reported): (BTreeMap<usize, Played>, usize) = (BTreeMap::new(), 0);
        for played in results {
            let played: Played = played.map_err(Failure::error)?;
            early.insert(played.0.number, played);
            while let Some(played) = early.remove(&reported) {
                report(played)?;
                reported += 1;
            }
        }
        Ok(())
    })
}
