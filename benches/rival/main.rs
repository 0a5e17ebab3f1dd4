//! Times the solver beside the `connect-four-ai` crate, and checks that the two agree.

mod latency;
mod positions;

use clap::Parser;
use connect4::{Options, Position, Solver};
use std::error::Error;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

type Outcome = Result<(), Box<dyn Error>>;

const PROGRAM: &str = env!("CARGO_BIN_EXE_connect4");

/// One thread and a 64 MiB table each; both keep the table from one position to the next
#[derive(Parser)]
#[command(bin_name = "make bench ARGS=")]
struct Arguments {
    /// Files of positions, one a line [default: generated ones]
    files: Vec<PathBuf>,
    /// Take only the first N positions of each file
    #[arg(long, value_name = "N", default_value_t = usize::MAX, hide_default_value = true)]
    first: usize,
    /// Let both sides use their opening books
    #[arg(long)]
    books: bool,
    /// Instead, time two threads against one: on the positions, and on the empty board
    #[arg(long)]
    scaling: bool,
    /// Instead, time `perfect` and the analysis over this many whole games
    #[arg(long, value_name = "GAMES")]
    latency: Option<usize>,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Outcome {
    let arguments = Arguments::parse();
    if let Some(games) = arguments.latency {
        return latency::measure(games);
    }
    let mut sets: Vec<positions::Set> =
        if arguments.files.is_empty() { positions::generated()? } else { Vec::new() };
    for path in &arguments.files {
        sets.push((path.file_name().unwrap_or_default().to_string_lossy().into(), positions::read(path)?));
    }
    for (name, lines) in &mut sets {
        lines.truncate(arguments.first);
        if arguments.scaling { scaling(name, lines)? } else { race(name, lines, arguments.books)? }
    }
    if arguments.scaling { scaling("the empty board", &[String::new()]) } else { Ok(()) }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

fn race(name: &str, lines: &[String], books: bool) -> Outcome {
    let positions: Vec<Position> = lines.iter().map(|moves| moves.parse()).collect::<Result<_, _>>()?;
    let mut solver = Solver::with_options(Options::new().threads(1).book(books))?;
    let (scores, ours) =
        timed(|| positions.iter().map(|position| solver.solve(position)).collect::<Result<Vec<i32>, _>>());

    let positions: Vec<_> =
        lines.iter().map(|moves| connect_four_ai::Position::from_moves(moves)).collect::<Result<_, _>>()?;
    let mut rival = if books { connect_four_ai::Solver::new() } else { connect_four_ai::Solver::empty() };
    let (rival_scores, theirs) =
        timed(|| positions.iter().map(|position| rival.solve(position).into()).collect::<Vec<i32>>());

    if let Some(index) = scores?.iter().zip(&rival_scores).position(|(ours, theirs)| ours != theirs) {
        return Err(format!("the solvers disagree on '{}'", lines[index]).into());
    }
    let (count, nodes, ratio) = (lines.len(), solver.nodes(), theirs.div_duration_f64(ours));
    println!(
        "{name}, {count} positions: connect4 {ours:.3?} ({nodes} nodes), connect-four-ai {theirs:.3?}: {ratio:.1}x"
    );
    Ok(())
}

/// The whole `solve` process, as the best of three runs.
fn scaling(name: &str, lines: &[String]) -> Outcome {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, lines.join("\n") + "\n")?;
    let mut best: [Duration; 2] = [Duration::MAX; 2];
    for _ in 0..3 {
        for (best, threads) in best.iter_mut().zip(["1", "2"]) {
            let (output, time) = timed(|| {
                Command::new(PROGRAM)
                    .args(["solve", "--no-book", "--threads", threads])
                    .arg(file.path())
                    .output()
            });
            if !output?.status.success() {
                return Err(format!("solve failed on {name}").into());
            }
            *best = time.min(*best);
        }
    }
    let [one, two] = best;
    println!("{name}: one thread {one:.3?}, two {two:.3?}: {:.2}x", one.div_duration_f64(two));
    Ok(())
}
