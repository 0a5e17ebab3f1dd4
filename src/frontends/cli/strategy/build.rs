//! `connect4 strategy build`: grows a strategy for as long as it is worth, and survives a kill.

use crate::abi::{Board, Scorer, Trail};
use crate::app::saves::{try_to_hold, write_atomically};
use crate::core::reader::Reader;
use crate::core::strategy::growth::Growth;
use crate::formats::shown;
use crate::frontends::cli::flags::{BoardFlags, SearchFlags};
use crate::frontends::cli::progress::log_where_undrawn;
use crate::frontends::cli::{Failure, Status, progress, warn};
use crate::{Solver, Strategy};
use clap::Args;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const FIRST_EFFORT: u32 = 18;
/// The notes are written after the first pass that ends this long after the last time.
const NOTES_EVERY: Duration = Duration::from_secs(30);

#[derive(Args)]
pub struct BuildFlags {
    /// Where to write it, after each round; the work so far is kept in FILE.journal
    #[arg(long, short, value_name = "FILE", default_value = "strategy.bin")]
    output: PathBuf,
    /// In the last round each move gets 2^N nodes to have a map found; more gives fewer positions
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(8..=30))]
    effort: u32,
    /// Start after these moves
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    from: String,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    search: SearchFlags,
}

fn in_file<E: ToString>(path: &Path) -> impl Fn(E) -> Failure {
    move |error| Failure::error(format!("{}: {}", shown(path), error.to_string()))
}

/// The file of a growth's notes, which is locked against other builds.
struct NotesFile {
    path: PathBuf,
    _held: File,
    written: Instant,
}

impl NotesFile {
    /// Gives the growth what an earlier build left.
    fn open(output: &Path, growth: &mut Growth) -> Result<Self, Failure> {
        let mut name = output.to_owned().into_os_string();
        name.push(".journal");
        let path = PathBuf::from(name);
        let held: File =
            File::options().read(true).append(true).create(true).open(&path).map_err(in_file(&path))?;
        if !try_to_hold(&held) {
            return Err(in_file(&path)("another build is using it"));
        }
        let notes: String = io::read_to_string(&held).map_err(in_file(&path))?;
        if !notes.is_empty() {
            growth.resume(&notes).map_err(in_file(&path))?;
            warn(&format!("Resuming: {} positions are already known.", notes.lines().count() - 1));
        }
        Ok(Self { path, _held: held, written: Instant::now() })
    }

    fn write(&mut self, growth: &Growth) -> Status {
        self._held = write_atomically(&self.path, growth.notes().as_bytes()).map_err(in_file(&self.path))?;
        self.written = Instant::now();
        Ok(())
    }
}

fn start_of(flags: &BuildFlags) -> Result<Trail, String> {
    let empty: Board = flags.board.board()?;
    let refused = |cause: String| format!("--from: {cause}");
    let moves = Reader::new(empty).read_moves(&flags.from).map_err(|refusal| refused(refusal.into()))?.moves;
    let start: Option<Trail> = Trail::on(&empty)?.replaced_by(moves.into_iter().map(usize::from));
    start.filter(|start| !start.is_over()).ok_or_else(|| refused("the game is already over".into()))
}

pub fn run(flags: &BuildFlags) -> Status {
    let start: Trail = start_of(flags).map_err(Failure::usage)?;
    let mut solver = Solver::with_options(flags.search.options())?;
    let mut scorer = solver.scorer();
    let mut growth = Growth::new(start, scorer.score(start.position(), -1, 1).expect("nothing cancels it"))?;
    let mut notes = NotesFile::open(&flags.output, &mut growth)?;
    for effort in (FIRST_EFFORT..flags.effort).step_by(2).chain([flags.effort]) {
        let bar = progress(None, "positions");
        log_where_undrawn(&bar, |bar| format!("{} positions so far", bar.position()));
        bar.set_position(growth.counts().0 as u64);
        while !growth.advance(1 << effort, &mut scorer)?.expect("nothing cancels it") {
            bar.set_position(growth.counts().0 as u64);
            if notes.written.elapsed() > NOTES_EVERY {
                notes.write(&growth)?;
            }
        }
        notes.write(&growth)?;
        let strategy: Strategy = if effort == flags.effort { growth.tidied() } else { growth.strategy() };
        if let Some(refutation) = strategy.verify()? {
            return Err(in_file(&notes.path)(format!("it is damaged, for the strategy fails: {refutation}")));
        }
        bar.finish_and_clear();
        let (bytes, positions): (Vec<u8>, usize) = (strategy.pack(), strategy.positions());
        write_atomically(&flags.output, &bytes).map_err(in_file(&flags.output))?;
        let (length, name): (usize, String) = (bytes.len(), shown(&flags.output));
        writeln!(
            io::stdout(),
            "Effort {effort}: {positions} positions, verified. Wrote {length} bytes to {name}."
        )?;
    }
    Ok(())
}
