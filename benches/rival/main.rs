//! Times the solver beside the `connect-four-ai` crate or any other program, and checks that they agree.

mod latency;
mod positions;
mod program;

use clap::Parser;
use connect4::{AnyPosition, Options, Position, Solver};
use positions::{Set, Stones};
use program::{Program, Run};
use std::error::Error;
use std::path::PathBuf;
use std::time::{Duration, Instant};

type Outcome = Result<(), Box<dyn Error>>;

const COLUMNS: usize = 7;

/// One thread and a 64 MiB table each; both keep the table from one position to the next
#[derive(Parser)]
#[command(bin_name = "make bench ARGS=")]
struct Arguments {
    /// Files of positions, one a line [default: generated ones]
    files: Vec<PathBuf>,
    /// Take only the first N positions of each file
    #[arg(long, value_name = "N", default_value_t = usize::MAX, hide_default_value = true)]
    first: usize,
    /// Generate positions with this many stones, evenly spread; give it again for another set
    #[arg(long, value_name = "LEAST-MOST")]
    stones: Vec<Stones>,
    /// How many to generate for each --stones
    #[arg(long, value_name = "N", default_value_t = 1000)]
    count: usize,
    /// Race a program that reads and writes `solve`'s lines, in place of connect-four-ai. Its
    /// threads, table and book are for its own arguments to set
    #[arg(long, value_name = "COMMAND")]
    rival: Option<Program>,
    /// The board, for a rival program or --scaling; it needs files or --stones
    #[arg(long, value_name = "WxH", default_value = "7x6", value_parser = parse_size)]
    size: (usize, usize),
    /// How many in a row win there
    #[arg(long, value_name = "K", default_value_t = 4)]
    connect: usize,
    /// Our table, for a rival program or --scaling
    #[arg(long, value_name = "MIB", default_value_t = 64)]
    memory: usize,
    /// Score every column, as `solve -a` does; the rival must too
    #[arg(long, requires = "rival")]
    analyze: bool,
    /// Take the best of this many runs of each program
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Let both sides use their opening books
    #[arg(long)]
    books: bool,
    /// Instead, time two threads against one: on the positions, and on the empty 7x6 board
    #[arg(long)]
    scaling: bool,
    /// Instead, time `perfect` and the analysis over this many whole games; a rival must analyse
    #[arg(long, value_name = "GAMES")]
    latency: Option<usize>,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn parse_size(text: &str) -> Result<(usize, usize), &'static str> {
    let sides = text.split_once('x').and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    sides.ok_or("expected a size such as 9x7")
}

impl Arguments {
    /// This build's `solve`, with these flags too.
    fn our_solver(&self, flags: &str) -> Program {
        let Self { size: (width, height), connect, memory, .. } = self;
        let words: String =
            format!("solve --size {width}x{height} --connect {connect} --memory {memory} {flags}");
        Program::ours(&words.split_whitespace().collect::<Vec<&str>>())
    }
}

fn main() -> std::process::ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            std::process::ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Outcome {
    let empty = AnyPosition::new(arguments.size.0, arguments.size.1, arguments.connect)?;
    let has_positions: bool = !arguments.files.is_empty() || !arguments.stones.is_empty();
    let runs_programs: bool = (arguments.rival.is_some() || arguments.scaling) && arguments.latency.is_none();
    if empty != Position::new().into() && !(has_positions && runs_programs) {
        return Err("another board needs files or --stones, and --rival or --scaling".into());
    }
    if let Some(games) = arguments.latency {
        return latency::measure(games, arguments.rival.as_ref());
    }
    let generated = arguments.stones.iter().map(|stones| stones.generate(empty, arguments.count));
    let mut sets: Vec<Set> = generated.collect::<Result<_, _>>()?;
    for path in &arguments.files {
        sets.push((path.file_name().unwrap_or_default().to_string_lossy().into(), positions::read(path)?));
    }
    if sets.is_empty() {
        sets = positions::generated()?;
    }
    for (name, lines) in &mut sets {
        lines.truncate(arguments.first);
        match &arguments.rival {
            _ if arguments.scaling => scaling(name, lines, arguments)?,
            Some(rival) => race_program(name, lines, rival, arguments)?,
            None => race_crate(name, lines, arguments.books)?,
        }
    }
    let is_standard: bool = empty == Position::new().into();
    if arguments.scaling && is_standard {
        scaling("the empty board", &[String::new()], arguments)
    } else {
        Ok(())
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

fn race_crate(name: &str, lines: &[String], books: bool) -> Outcome {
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

/// The best time of each program, taking turns. Fails if their scores differ.
fn best_times(
    programs: [&Program; 2],
    lines: &[String],
    scores_each: usize,
    runs: u32,
) -> Result<[Duration; 2], Box<dyn Error>> {
    let mut best: [Duration; 2] = [Duration::MAX; 2];
    for _ in 0..runs {
        let [first, second]: [Run; 2] =
            [programs[0].run(lines, scores_each)?, programs[1].run(lines, scores_each)?];
        if let Some(index) =
            first.scores.iter().zip(&second.scores).position(|(first, second)| first != second)
        {
            let (moves, ours, theirs) = (&lines[index], &first.scores[index], &second.scores[index]);
            return Err(format!("the solvers disagree on '{moves}': {ours:?} against {theirs:?}").into());
        }
        best = [best[0].min(first.time), best[1].min(second.time)];
    }
    Ok(best)
}

fn race_program(name: &str, lines: &[String], rival: &Program, arguments: &Arguments) -> Outcome {
    let mut flags: Vec<&str> = vec!["--threads 1"];
    flags.extend((!arguments.books).then_some("--no-book"));
    flags.extend(arguments.analyze.then_some("--analyze"));
    let scores_each: usize = if arguments.analyze { arguments.size.0 } else { 1 };
    let [ours, theirs] =
        best_times([&arguments.our_solver(&flags.join(" ")), rival], lines, scores_each, arguments.runs)?;
    let (count, ratio) = (lines.len(), theirs.div_duration_f64(ours));
    println!("{name}, {count} positions: connect4 {ours:.3?}, the rival {theirs:.3?}: {ratio:.2}x");
    Ok(())
}

fn scaling(name: &str, lines: &[String], arguments: &Arguments) -> Outcome {
    let programs: [Program; 2] =
        ["1", "2"].map(|threads| arguments.our_solver(&format!("--no-book --threads {threads}")));
    let [one, two] = best_times(programs.each_ref(), lines, 1, arguments.runs)?;
    println!("{name}: one thread {one:.3?}, two {two:.3?}: {:.2}x", one.div_duration_f64(two));
    Ok(())
}
