//! `connect4 strategy`.

mod build;

use super::flags::{BookFlag, GameFlags, ThreadFlag, playing_solver};
use super::progress::log_where_undrawn;
use super::{Failure, Status, progress, warn};
use crate::abi::{Side, Trail};
use crate::app::saves::write_atomically;
use crate::app::{pictures, signals, strategy_text};
use crate::core::strategy::packed::MAGIC;
use crate::core::threads::{self, Stack};
use crate::formats::game_file::FoundGame;
use crate::formats::{decoded, read_file, shown};
use crate::{Canceller, Error, Progress, Solver, Strategy};
use clap::{Args, Subcommand};
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const MAX_FILE_BYTES: usize = 256 << 20;

#[derive(Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Flags {
    #[command(subcommand)]
    action: Option<StrategyAction>,
    /// The moves played, such as 4453; or a position in another form, or a file [default: the empty board]
    position: Vec<OsString>,
    /// Print the whole strategy as JSON
    #[arg(long)]
    json: bool,
    /// Write that JSON to a file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also draw its maps, as an SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    book: BookFlag,
    #[command(flatten)]
    threads: ThreadFlag,
}

#[derive(Subcommand)]
enum StrategyAction {
    /// Play a strategy against every defence, without the solver
    Verify {
        /// A strategy as JSON or as `build` wrote it, or - for standard input [default: the one in this program]
        file: Option<PathBuf>,
    },
    /// Grow a small strategy for the whole game; run it again to resume after a kill
    Build(build::BuildFlags),
}

pub fn run(flags: &Flags) -> Status {
    match &flags.action {
        Some(StrategyAction::Verify { file }) => verify(file.as_deref()),
        Some(StrategyAction::Build(flags)) => build::run(flags),
        None => show(flags),
    }
}

fn start_of(flags: &Flags) -> Result<Trail, String> {
    let game: FoundGame = flags.game.finder()?.in_words(&flags.position)?;
    let notes: [Option<&str>; 2] =
        [game.note.as_deref(), (game.began == Side::O).then_some("the strategy calls the side that began X")];
    notes.into_iter().flatten().for_each(|note| warn(&format!("connect4: {note}")));
    Trail::of(&game.session)
}

fn show(flags: &Flags) -> Status {
    let start: Trail = start_of(flags).map_err(Failure::usage)?;
    let mut solver: Solver =
        playing_solver(flags.book.added_to(flags.threads.options(), start.session().board())?)?;
    let strategy: Strategy = find_in_view(start, &mut solver)?;
    let printed: io::Result<()> = match flags.json {
        true => writeln!(io::stdout(), "{}", strategy.to_json()),
        false => io::stdout().write_all(strategy_text::described(&strategy).as_bytes()),
    };
    if let Some(path) = &flags.output {
        write_atomically(path, (strategy.to_json() + "\n").as_bytes())
            .map_err(|error| Failure::error(format!("{}: {error}", shown(path))))?;
        warn(&format!("Wrote the strategy to {}.", shown(path)));
    }
    if let Some(path) = &flags.svg {
        pictures::save(path, &pictures::strategy(&strategy)).map_err(Failure::error)?;
    }
    Ok(printed?)
}

/// Shows the tree's size while it grows, and says how far it came if it is stopped.
fn find_in_view(start: Trail, solver: &mut Solver) -> Result<Strategy, Failure> {
    let (bar, counts, canceller): (_, Progress, Canceller) =
        (progress(None, "positions"), solver.progress(), solver.canceller());
    log_where_undrawn(&bar, |bar| format!("{} positions so far", bar.position()));
    // Once the search is over, nobody listens, and a signal has its usual effect.
    let (stopper, stopped) = mpsc::channel::<i32>();
    let _ = signals::watch([libc::SIGINT, libc::SIGTERM], move |signal| {
        canceller.cancel();
        stopper.send(signal).unwrap_or_else(|_| signals::die_of(signal));
    });
    let found: Result<Strategy, Error> = thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        let (bar, counts) = (&bar, &counts);
        let _ = threads::start_in(scope, Stack::Usual, move || {
            while finished.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(counts.done() as u64);
            }
        });
        solver.strategy_after(start)
    });
    bar.finish_and_clear();
    if solver.check_cancelled().is_err() {
        let positions: usize = counts.done();
        warn(&format!(
            "connect4: stopped at {positions} positions; `strategy build --from MOVES` keeps its work"
        ));
        signals::die_of(stopped.recv().unwrap_or(libc::SIGINT));
    }
    match found {
        Err(error @ (Error::GameOver | Error::InvalidPosition(_))) => Err(Failure::usage(error)),
        found => Ok(found?),
    }
}

fn read(path: &Path) -> Result<Strategy, String> {
    let bytes: Vec<u8> = read_file(path, MAX_FILE_BYTES)?;
    let strategy: Result<Strategy, String> = match bytes.starts_with(MAGIC) {
        true => Strategy::unpack(&bytes).ok_or_else(|| "the packed strategy is damaged or cut short".into()),
        false => (io::read_to_string(decoded(&bytes[..]))
            .map_err(|_| "it is not text, nor a packed strategy".into()))
        .and_then(|text| Strategy::from_json(&text).map_err(|error| error.to_string())),
    };
    strategy.map_err(|cause| format!("{}: {cause}", shown(path)))
}

fn verify(file: Option<&Path>) -> Status {
    let given: Option<Strategy> = file.map(read).transpose().map_err(Failure::usage)?;
    let strategy: &Strategy = given.as_ref().unwrap_or_else(|| Strategy::whole_game());
    let bar = progress(Some(strategy.positions() as u64), "positions");
    let refutation = strategy.verify_counting(|| bar.inc(1))?;
    bar.finish_and_clear();
    match refutation {
        None => Ok(writeln!(io::stdout(), "Verified: {}", strategy_text::claim(strategy))?),
        Some(refutation) => {
            writeln!(io::stdout(), "Not verified: {refutation}.")?;
            Err(Failure::REPORTED)
        }
    }
}
