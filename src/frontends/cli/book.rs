//! `connect4 book`: builds and checks the opening book.

use super::flags::SearchFlags;
use super::{Failure, Status, progress, warn};
use crate::abi::layout::BOOK_MAX_STONES;
use crate::abi::random_seed;
use crate::services::book::build::{Journal, Plan, build};
use crate::services::book::{self, Line, verify};
use crate::services::formats::{read_file, shown};
use crate::services::saves::write_atomically;
use crate::{Position, Solver};
use clap::{Args, Subcommand};
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum Action {
    /// Solve the openings and write a book; run it again to resume after a kill
    Build {
        /// Where to write the book; the work so far is kept in FILE.journal
        #[arg(long, short, value_name = "FILE", default_value = "book.bin")]
        output: PathBuf,
        /// Also include the children of each position that took this many nodes
        #[arg(long, value_name = "N", default_value_t = 400_000)]
        slow_nodes: u64,
        #[command(flatten)]
        extent: Extent,
        #[command(flatten)]
        search: SearchFlags,
    },
    /// Check that a book is complete and consistent, and solve a sample of it again
    Verify {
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
    },
}

#[derive(Args)]
pub struct Extent {
    /// Cover every position with up to this many stones
    #[arg(long, value_name = "N", default_value_t = book::COMPLETE_STONES)]
    stones: usize,
    /// Cover only what follows these moves
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    from: String,
}

impl Extent {
    fn root(&self) -> Result<Line, Failure> {
        let position: Position =
            self.from.parse().map_err(|error| Failure::usage(format!("--from: {error}")))?;
        if position.is_over() {
            return Err(Failure::usage("--from: the game is already over"));
        }
        let (least, most) =
            (position.stones(), BOOK_MAX_STONES.min(position.stones() + book::COMPLETE_STONES));
        if !(least..=most).contains(&self.stones) {
            return Err(Failure::usage(format!(
                "--stones must be at least the {least} of --from, and at most {most}"
            )));
        }
        Ok(Line { position, moves: self.from.clone() })
    }
}

pub fn run(action: Action) -> Status {
    match action {
        Action::Build { output, slow_nodes, extent, search } => {
            let plan = Plan { root: extent.root()?, stones: extent.stones, slow_nodes };
            let mut solver = Solver::with_options(search.options().book(false))?;
            let mut journal_path = output.clone().into_os_string();
            journal_path.push(".journal");
            let journal_path = PathBuf::from(journal_path);
            let in_journal = |error: io::Error| Failure::error(format!("{}: {error}", shown(&journal_path)));
            let mut journal: Journal = Journal::open(&journal_path).map_err(in_journal)?;
            if journal.len() > 0 {
                warn(&format!("Resuming: {} positions are already solved.", journal.len()));
            }
            let bar = progress(Some(0), "positions");
            let announce =
                |stones, count| bar.suspend(|| warn(&format!("{count} positions with {stones} stones")));
            let file: Vec<u8> =
                build(&plan, &mut journal, &mut solver, &bar, announce).map_err(in_journal)?;
            bar.finish_and_clear();
            write_atomically(&output, &file)
                .map_err(|error| Failure::error(format!("{}: {error}", shown(&output))))?;
            fs::remove_file(&journal_path).map_err(in_journal)?;
            Ok(writeln!(io::stdout(), "Wrote {} bytes to {}.", file.len(), shown(&output))?)
        }
        Action::Verify { file, sample, seed, extent, search } => {
            let file: Vec<u8> = match file {
                Some(path) => read_file(&path, book::MAX_BYTES).map_err(Failure::error)?,
                None => crate::abi::BUILT_IN_BOOK.to_vec(),
            };
            let survey = verify::survey(&file, extent.root()?, extent.stones).map_err(Failure::error)?;
            let (entries, consistent) = (survey.len(), survey.consistent);
            writeln!(
                io::stdout(),
                "{entries} entries, none missing; {consistent} agree with all their moves by minimax."
            )?;
            let mut solver = Solver::with_options(search.options().book(false))?;
            let (bar, seed) = (progress(Some(0), "positions"), seed.unwrap_or_else(random_seed));
            let solved: usize = survey.resolve(sample, seed, &mut solver, &bar).map_err(Failure::error)?;
            bar.finish_and_clear();
            Ok(writeln!(
                io::stdout(),
                "{solved} entries, chosen by seed {seed}, were solved again and agree."
            )?)
        }
    }
}
