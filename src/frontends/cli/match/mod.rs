//! `connect4 match`.

mod cross_table;
mod pairing;
mod standings;
mod tables;

use super::flags::{BookFlag, ClockFlags, ReadFlags, ThreadFlag, VariantFlags, from_one_to};
use super::stderr_flag::StderrFlag;
use super::{Failure, Status, position_list, progress, warn};
use crate::abi::{Board, random_seed};
use crate::app::arena::{self, Entrant, MAX_ENTRANTS, Rules, counted_as, last_words};
use crate::core::reader::Reader;
use crate::evaluation::openings::Openings;
use crate::evaluation::pairs::{MOST_GAMES_OF_A_TEST, Sprt, USUAL_GAMES};
use crate::formats::position_file::FileSettings;
use crate::formats::{json_text, shown};
use crate::{Options, Solver};
use clap::Args;
use standings::Standings;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::thread;
use tables::Played;

const MAX_GAMES: usize = 100_000_000;
const MAX_CONCURRENCY: usize = 1024;

#[derive(Args)]
#[command(after_help = "\
Examples:
  connect4 match hard medium --games 100
  connect4 match basic medium hard cmd:./engine --drawn
  connect4 match cmd:./new cmd:./old --drawn --sprt 0,10 --concurrency 4")]
pub struct Flags {
    /// A level, a rating such as 1200, or a UGI engine as "cmd:PROGRAM ARGS"; it is X in the first game
    a: Entrant,
    /// Its opponent
    b: Entrant,
    /// Further entrants, for a round robin
    more: Vec<Entrant>,
    /// How many games each two play, with alternating colours [default: 100; with --sprt, at most 100000]
    #[arg(long, value_name = "N", value_parser = from_one_to(MAX_GAMES))]
    games: Option<usize>,
    /// Stop once it is clear whether A leads by ELO1 or only by ELO0, with 5% errors either way
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// How many games to play at a time [default: 1 with engines, otherwise one for each thread]
    #[arg(long, value_name = "N", value_parser = from_one_to(MAX_CONCURRENCY))]
    concurrency: Option<usize>,
    /// The same seed gives the same games between levels [default: from the system]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    clock: ClockFlags,
    /// Begin each pair of games with this many random moves [default: 0; with --drawn, 8 on 7x6]
    #[arg(long, value_name = "N", value_parser = plies)]
    openings: Option<usize>,
    /// Begin each pair of games from the next position of a file that `solve` could read
    #[arg(long, value_name = "FILE", conflicts_with = "openings")]
    openings_file: Option<PathBuf>,
    /// Play only openings that the solver has proven to be draws
    #[arg(long)]
    drawn: bool,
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
    read: ReadFlags,
    #[command(flatten)]
    book: BookFlag,
    #[command(flatten)]
    threads: ThreadFlag,
}

fn sprt(text: &str) -> Result<Sprt, String> {
    let elos =
        text.split_once(',').and_then(|(one, other)| one.trim().parse().ok().zip(other.trim().parse().ok()));
    let (elo0, elo1): (f64, f64) = elos.ok_or("expected two differences in Elo, such as 0,10")?;
    Sprt::new(elo0, elo1).map_err(|error| error.to_string())
}

fn plies(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|_| "expected a number of moves; see also --drawn and --openings-file")
}

impl Flags {
    fn entrants(&self, board: &Board) -> Result<Vec<Entrant>, String> {
        let entrants: Vec<Entrant> =
            [&self.a, &self.b].into_iter().chain(&self.more).map(|entrant| entrant.settled(warn)).collect();
        if entrants.len() > MAX_ENTRANTS {
            return Err(format!("a round robin can have at most {MAX_ENTRANTS} entrants"));
        }
        if entrants.len() > 2 && self.sprt.is_some() {
            return Err("--sprt compares two entrants, not more".into());
        }
        entrants.iter().try_for_each(|entrant| entrant.check(board)).map(|()| entrants)
    }

    /// Engines have clocks, so they play one game at a time unless told otherwise.
    fn tables(&self, has_bots: bool, options: Options) -> usize {
        let tables: usize = self.concurrency.unwrap_or(if has_bots { 1 } else { options.thread_count() });
        let cores: usize = thread::available_parallelism().map_or(usize::MAX, usize::from);
        if has_bots && tables > cores {
            warn(&format!(
                "connect4: {tables} games at a time on {cores} cores may cost the engines their time"
            ));
        }
        tables
    }

    /// Fails unless the first one can be played.
    fn openings(&self, board: &Board, seed: u64, solver: &mut Solver) -> Result<Openings, Failure> {
        let Some(path) = &self.openings_file else {
            let openings = Openings::random(board, self.openings, self.drawn);
            let flag: String = self.openings.map_or("--drawn".into(), |plies| format!("--openings {plies}"));
            openings
                .begin(board, seed, 0, 0, solver)
                .map_err(|cause| Failure::usage(format!("{flag}: {cause}")))?;
            return Ok(openings);
        };
        let settings: FileSettings = self.read.table_settings(*board, true).map_err(Failure::usage)?;
        let settings = FileSettings { reader: Reader { any_size: false, ..settings.reader }, ..settings };
        let games = position_list::read(path, &settings, |board, moves| match board.is_over() {
            true => Err("the game is already over".into()),
            false => Ok((board, moves)),
        })?;
        Openings::listed(games, self.drawn.then_some(solver))
            .map_err(|cause| Failure::error(format!("{}: {cause}", shown(path))))
    }
}

pub fn run(flags: &Flags) -> Status {
    let board: Board = flags.variant.variant().board().map_err(Failure::usage)?;
    let entrants: Vec<Entrant> = flags.entrants(&board).map_err(Failure::usage)?;
    let has_bots: bool = entrants.iter().any(|entrant| matches!(entrant, Entrant::Command(_)));
    let games: usize =
        flags.games.unwrap_or(if flags.sprt.is_some() { MOST_GAMES_OF_A_TEST } else { USUAL_GAMES });
    let options: Options = flags.book.added_to(flags.threads.options(), &board)?;
    let most_at_once: usize = games * entrants.len() * (entrants.len() - 1) / 2;
    let mut solvers: Vec<Solver> =
        tables::solvers(options, flags.tables(has_bots, options).min(most_at_once))?;
    let seed: u64 = flags.seed.unwrap_or_else(random_seed);
    let openings: Openings = flags.openings(&board, seed, &mut solvers[0])?;
    let in_log = |error: io::Error| {
        Failure::error(format!("{}: {error}", flags.log.as_deref().map(shown).unwrap_or_default()))
    };
    let mut log: Option<File> = flags.log.as_ref().map(File::create).transpose().map_err(in_log)?;
    let (clock, stderr_log) = (flags.clock.clock(), flags.stderr.open()?);
    let rules = Rules { board, entrants, games, seed, openings, clock, stderr_log };
    if has_bots {
        arena::kill_bots_on_signal().map_err(Failure::error)?;
    }

    let (mut warned, mut explained): (HashSet<String>, HashSet<String>) = Default::default();
    let mut standings = Standings::new(&rules, flags.sprt);
    let bar = progress(flags.sprt.is_none().then_some(rules.all_games() as u64), "games");
    let graded: bool = !flags.no_grade && board.grid().is_some();
    tables::play_all(&rules, solvers, graded, |(record, grades): Played| {
        if let Some(log) = &mut log {
            log.write_all(standings.log_line(&record).as_bytes()).map_err(in_log)?;
        }
        // Each table has its own copy of an engine, and each copy has the same to say.
        let mut lines: Vec<String> =
            standings.warnings(&record).filter(|line| warned.insert(line.clone())).collect();
        if let (Some(reason), Some(line)) = (&record.forfeit, standings.forfeit_line(&record)) {
            let is_first: bool =
                explained.insert(counted_as(reason, explained.contains(reason), explained.len()));
            lines.push(line + &if is_first { last_words(reason, &record.last_lines) } else { String::new() });
        }
        lines.iter().for_each(|line| bar.suspend(|| warn(line)));
        standings.add(&record, grades);
        bar.inc(1);
        Ok(if standings.is_settled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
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
