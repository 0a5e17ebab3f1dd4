//! `connect4 book`: builds and checks opening books.

use super::flags::{BoardFlags, SearchFlags};
use super::progress::log_where_undrawn;
use super::{Failure, Status, progress, warn};
use crate::Solver;
use crate::abi::layout::{BOOK_MAX_STONES, BOOK_RANKED_STONES};
use crate::abi::{Bitboards, Board, Grid, random_seed};
use crate::app::book::build::{Builder, Scope, Shard};
use crate::app::book::journal::Journal;
use crate::app::book::verify::{Inventory, inspect_other, inspect_standard};
use crate::app::saves::write_atomically;
use crate::core::reader::{Reader, Reading};
use crate::core::solver::book_file::{AnyBookFile, BUILT_IN_BYTES};
use crate::formats::book::{self, BookPosition, Line};
use crate::formats::shown;
use clap::{Args, Subcommand};
use indicatif::{HumanDuration, ProgressBar};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// What a book of one opening or of another board covers, unless `--stones` says otherwise.
const OPENING_STONES: usize = 8;
const STANDARD_SLOW_NODES: u64 = 400_000;

#[derive(Subcommand)]
pub enum Action {
    /// Solve the openings and write a book; run it again to resume after a kill
    Build(BuildFlags),
    /// Check that a book is complete and consistent, and solve a sample of it again
    Verify(VerifyFlags),
}

#[derive(Args)]
pub struct BuildFlags {
    /// Where to write the book; the work so far is kept in FILE.journal
    #[arg(long, short, value_name = "FILE", default_value = "book.bin")]
    output: PathBuf,
    /// Also include the children of each position that took this many nodes [default: 400000 on 7x6, and none on other boards]
    #[arg(long, value_name = "N")]
    slow_nodes: Option<u64>,
    /// Solve only part K of N, into FILE.shard-K-of-N
    #[arg(long, value_name = "K/N", value_parser = parse_shard)]
    shard: Option<Shard>,
    /// Start from the scores in these shards
    #[arg(long, value_name = "SHARD", num_args = 1..)]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    extent: Extent,
    #[command(flatten)]
    search: SearchFlags,
}

#[derive(Args)]
pub struct VerifyFlags {
    /// A book file, which says what board it is for [default: the book in this program]
    file: Option<PathBuf>,
    /// How many entries to solve again
    #[arg(long, value_name = "N", default_value_t = 100)]
    sample: usize,
    /// Chooses the sample [default: from the system]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    extent: Extent,
    #[command(flatten)]
    search: SearchFlags,
}

#[derive(Args)]
struct Extent {
    /// Cover every position with up to this many stones [default: 12, or 8 with --from or on another board; to verify, what the book says]
    #[arg(long, value_name = "N")]
    stones: Option<usize>,
    /// Cover only what follows these moves
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    from: String,
    #[command(flatten)]
    board: BoardFlags,
}

fn parse_shard(text: &str) -> Result<Shard, &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(part, count)| part.parse::<usize>().ok().zip(count.parse::<usize>().ok()));
    let (part, count) = numbers
        .filter(|&(part, count)| (1..=count).contains(&part))
        .ok_or("expected K/N with K from 1 to N, such as 3/16")?;
    Ok(Shard { index: part - 1, count })
}

impl Extent {
    /// The root, and the stones to cover. The board is empty, and has this form.
    fn resolve<F: BookPosition>(
        &self,
        board: &Board,
        usual_stones: usize,
    ) -> Result<(Line<F>, usize), Failure> {
        let refused = |cause: &str| Failure::usage(format!("--from: {cause}"));
        let reading: Reading =
            Reader::new(*board).read_text(&self.from).map_err(|refusal| refused(&refusal.to_string()))?;
        if reading.board.is_over() {
            return Err(refused("the game is already over"));
        }
        let (least, stones): (usize, usize) = (reading.board.plies(), self.stones.unwrap_or(usual_stones));
        let most: usize = match board.bitboards() {
            Some(_) => (least + OPENING_STONES).clamp(BOOK_RANKED_STONES, BOOK_MAX_STONES),
            None => F::MAX_STONES,
        };
        if !(least..=most).contains(&stones) {
            return Err(Failure::usage(format!(
                "--stones must be at least the {least} of --from, and at most {most}"
            )));
        }
        let root: Option<Line<F>> =
            Line::of(form_of(board), reading.moves.iter().map(|&column| column.into()));
        let root: Option<Line<F>> = root.filter(|root| root.position.stone_count() == least);
        Ok((root.ok_or_else(|| refused("give the moves that were played, as in 4453"))?, stones))
    }
}

fn form_of<F: BookPosition>(board: &Board) -> F {
    F::of(board.grid().expect("the solver can hold the board"))
}

pub fn run(action: Action) -> Status {
    match action {
        Action::Build(flags) => build(&flags),
        Action::Verify(flags) => verify(&flags),
    }
}

fn in_file(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::error(format!("{}: {error}", shown(path)))
}

fn build(flags: &BuildFlags) -> Status {
    let board: Board = flags.extent.board.board().map_err(Failure::usage)?;
    if board.bitboards().is_none() {
        return build_as::<Grid>(flags, &board, OPENING_STONES, u64::MAX);
    }
    let usual_stones: usize = if flags.extent.from.is_empty() { BOOK_RANKED_STONES } else { OPENING_STONES };
    build_as::<Bitboards>(flags, &board, usual_stones, STANDARD_SLOW_NODES)
}

fn build_as<F: BookPosition>(
    flags: &BuildFlags,
    board: &Board,
    usual_stones: usize,
    usual_slow_nodes: u64,
) -> Status {
    let (root, stones) = flags.extent.resolve::<F>(board, usual_stones)?;
    let slow_nodes: u64 = flags.slow_nodes.unwrap_or(usual_slow_nodes);
    let scope = Scope { root, stones, slow_nodes, shard: flags.shard.unwrap_or(Shard::WHOLE) };
    let layers: Vec<Vec<Line<F>>> =
        scope.layers().map_err(|cause| Failure::usage(format!("--stones {stones}: {cause}")))?;
    let mut solver = Solver::with_options(flags.search.options().book(false))?;
    let mut name = flags.output.clone().into_os_string();
    name.push(
        flags
            .shard
            .map_or(".journal".into(), |Shard { index, count }| format!(".shard-{}-of-{count}", index + 1)),
    );
    let journal_path = PathBuf::from(name);
    let mut journal: Journal<F> =
        Journal::open(&journal_path, form_of(board)).map_err(in_file(&journal_path))?;
    if journal.len() > 0 {
        warn(&format!("Resuming: {} positions are already solved.", journal.len()));
    }
    for shard in &flags.merge {
        journal.merge(shard).map_err(in_file(shard))?;
    }

    let bar = progress(Some(0), "positions");
    log_where_undrawn(&bar, round_so_far);
    let announce = |stones: usize, count: usize| {
        bar.suspend(|| warn(&format!("{count} positions with {stones} stones")))
    };
    let mut builder = Builder {
        scope: &scope,
        journal: &mut journal,
        solver: &mut solver,
        progress: &bar,
        announce: &announce,
    };
    let built: Option<Vec<u8>> = builder.build(layers).map_err(in_file(&journal_path))?;
    bar.finish_and_clear();
    let Some(file) = built.filter(|_| flags.shard.is_none()) else {
        return Ok(writeln!(io::stdout(), "Wrote {}: pass it to --merge.", shown(&journal_path))?);
    };
    write_atomically(&flags.output, &file).map_err(in_file(&flags.output))?;
    fs::remove_file(&journal_path).map_err(in_file(&journal_path))?;
    Ok(writeln!(io::stdout(), "Wrote {} bytes to {}.", file.len(), shown(&flags.output))?)
}

fn round_so_far(bar: &ProgressBar) -> String {
    let (done, all): (u64, u64) = (bar.position(), bar.length().unwrap_or(0));
    let rest: String = if bar.eta().is_zero() {
        String::new()
    } else {
        format!(", and about {} left", HumanDuration(bar.eta()))
    };
    format!(
        "{done} of this round's {all} positions are solved: {:.1}%{rest}.",
        100.0 * done as f64 / all.max(1) as f64
    )
}

fn verify(flags: &VerifyFlags) -> Status {
    let bytes: Vec<u8> = match &flags.file {
        Some(path) => book::read(path).map_err(Failure::error)?,
        None => BUILT_IN_BYTES.to_vec(),
    };
    let file: AnyBookFile = AnyBookFile::parse(&bytes).map_err(Failure::error)?;
    if flags.extent.board.is_given() {
        file.check_board(&flags.extent.board.board().map_err(Failure::usage)?).map_err(Failure::usage)?;
    }
    match &file {
        AnyBookFile::Standard(standard) => {
            let (root, stones) = flags.extent.resolve(&file.board(), standard.complete_stones)?;
            conclude(flags, &inspect_standard(&bytes, standard, root, stones).map_err(Failure::error)?)
        }
        AnyBookFile::Other(other) => {
            let (root, stones) = flags.extent.resolve(&file.board(), other.complete_stones)?;
            conclude(flags, &inspect_other(&bytes, other, root, stones).map_err(Failure::error)?)
        }
    }
}

/// Reports on a book that agrees with itself, and solves a sample of it again.
fn conclude<F: BookPosition>(flags: &VerifyFlags, inventory: &Inventory<F>) -> Status {
    let (entries, consistent): (usize, usize) = (inventory.len(), inventory.consistent);
    writeln!(
        io::stdout(),
        "{entries} entries, none missing; {consistent} agree with all their moves by minimax."
    )?;

    let mut solver = Solver::with_options(flags.search.options().book(false))?;
    let (bar, seed) = (progress(Some(0), "positions"), flags.seed.unwrap_or_else(random_seed));
    let solved: usize = inventory.resolve(flags.sample, seed, &mut solver, &bar).map_err(Failure::error)?;
    bar.finish_and_clear();
    Ok(writeln!(io::stdout(), "{solved} entries, chosen by seed {seed}, were solved again and agree.")?)
}
