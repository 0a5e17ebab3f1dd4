//! `connect4 book`: builds and checks the opening book.

use super::flags::SearchFlags;
use super::{Failure, Status, progress, warn};
use crate::abi::layout::{BOOK_MAX_STONES, BOOK_RANKED_STONES};
use crate::abi::random_seed;
use crate::core::solver::book_file::{BUILT_IN_BYTES, BookFile};
use crate::services::book::build::{Builder, Plan, Shard};
use crate::services::book::journal::Journal;
use crate::services::book::{Line, MAX_BYTES, verify};
use crate::services::formats::{read_file, shown};
use crate::services::saves::write_atomically;
use crate::{Position, Solver};
use clap::{Args, Subcommand};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// What a book of one opening covers, unless `--stones` says otherwise.
const OPENING_STONES: usize = 8;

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
    /// Also include the children of each position that took this many nodes
    #[arg(long, value_name = "N", default_value_t = 400_000)]
    slow_nodes: u64,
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
    /// A book file [default: the book in this program]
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
    /// Cover every position with up to this many stones [default: 12, or 8 with --from; to verify, what the book says]
    #[arg(long, value_name = "N")]
    stones: Option<usize>,
    /// Cover only what follows these moves
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    from: String,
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
    /// The root, and the stones to cover.
    fn resolve(&self, usual_stones: usize) -> Result<(Line, usize), Failure> {
        let position: Position =
            self.from.parse().map_err(|error| Failure::usage(format!("--from: {error}")))?;
        if position.is_over() {
            return Err(Failure::usage("--from: the game is already over"));
        }
        let (least, stones): (usize, usize) = (position.stones(), self.stones.unwrap_or(usual_stones));
        let most: usize = (least + OPENING_STONES).clamp(BOOK_RANKED_STONES, BOOK_MAX_STONES);
        if !(least..=most).contains(&stones) {
            return Err(Failure::usage(format!(
                "--stones must be at least the {least} of --from, and at most {most}"
            )));
        }
        let root: Line = Line::parse(&self.from)
            .ok_or_else(|| Failure::usage("--from: write the columns together, as in 4453"))?;
        Ok((root, stones))
    }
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
    let (root, stones) = flags.extent.resolve(if flags.extent.from.is_empty() {
        BOOK_RANKED_STONES
    } else {
        OPENING_STONES
    })?;
    let plan =
        Plan { root, stones, slow_nodes: flags.slow_nodes, shard: flags.shard.unwrap_or(Shard::WHOLE) };
    let mut solver = Solver::with_options(flags.search.options().book(false))?;
    let mut name = flags.output.clone().into_os_string();
    name.push(
        flags
            .shard
            .map_or(".journal".into(), |Shard { index, count }| format!(".shard-{}-of-{count}", index + 1)),
    );
    let journal_path = PathBuf::from(name);
    let mut journal: Journal = Journal::open(&journal_path).map_err(in_file(&journal_path))?;
    if journal.len() > 0 {
        warn(&format!("Resuming: {} positions are already solved.", journal.len()));
    }
    for shard in &flags.merge {
        journal.merge(shard).map_err(in_file(shard))?;
    }

    let bar = progress(Some(0), "positions");
    let announce = |stones: usize, count: usize| {
        bar.suspend(|| warn(&format!("{count} positions with {stones} stones")))
    };
    let mut builder = Builder {
        plan: &plan,
        journal: &mut journal,
        solver: &mut solver,
        progress: &bar,
        announce: &announce,
    };
    let built: Option<Vec<u8>> = builder.build().map_err(in_file(&journal_path))?;
    bar.finish_and_clear();
    let Some(file) = built.filter(|_| flags.shard.is_none()) else {
        return Ok(writeln!(io::stdout(), "Wrote {}: pass it to --merge.", shown(&journal_path))?);
    };
    write_atomically(&flags.output, &file).map_err(in_file(&flags.output))?;
    fs::remove_file(&journal_path).map_err(in_file(&journal_path))?;
    Ok(writeln!(io::stdout(), "Wrote {} bytes to {}.", file.len(), shown(&flags.output))?)
}

fn verify(flags: &VerifyFlags) -> Status {
    let bytes: Vec<u8> = match &flags.file {
        Some(path) => read_file(path, MAX_BYTES).map_err(Failure::error)?,
        None => BUILT_IN_BYTES.to_vec(),
    };
    let file: BookFile = BookFile::parse(&bytes).map_err(Failure::error)?;
    let (root, stones) = flags.extent.resolve(file.complete_stones)?;
    let survey = verify::survey(&bytes, &file, root, stones).map_err(Failure::error)?;
    let (entries, consistent): (usize, usize) = (survey.len(), survey.consistent);
    writeln!(
        io::stdout(),
        "{entries} entries, none missing; {consistent} agree with all their moves by minimax."
    )?;

    let mut solver = Solver::with_options(flags.search.options().book(false))?;
    let (bar, seed) = (progress(Some(0), "positions"), flags.seed.unwrap_or_else(random_seed));
    let solved: usize = survey.resolve(flags.sample, seed, &mut solver, &bar).map_err(Failure::error)?;
    bar.finish_and_clear();
    Ok(writeln!(io::stdout(), "{solved} entries, chosen by seed {seed}, were solved again and agree.")?)
}
