//! The command line. Each subcommand has a file of its own.

mod analyze;
mod bench;
mod book;
mod dataset;
mod engine;
mod exploit;
pub mod flags;
mod games;
mod generate;
mod grade;
mod history;
mod learn;
mod manual;
mod r#match;
mod openings;
mod play;
mod position_list;
mod progress;
mod puzzle;
mod review;
mod solve;
mod stderr_flag;
mod strategy;
mod train;
mod tui;
mod work;

use crate::Error;
use crate::abi::system;
use crate::core::text::printable;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use progress::progress;
use std::io::{self, Write};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  connect4                                   play against the computer
  connect4 learn                             lessons, from the rules to beating perfect
  connect4 --name Ada --level hard           skip a question, and meet a better opponent
  connect4 --players 2                       two people
  connect4 --moves 4453 --seed 7             start from a position, repeatably
  connect4 --game gomoku                     five in a row on 15x15
  connect4 --resume                          continue the latest unfinished game
  connect4 --level auto                      meet an opponent of your own strength
  connect4 history                           past games, and your rating
  connect4 train                             rated puzzles
  connect4 tui                               play full-screen
  connect4 analyze 4453                      what each column leads to
  connect4 strategy 4643444456667555652      a map that wins against every defence
  echo 4455 | connect4 solve                 exact scores
  connect4 generate --count 20000            a dataset to train on
  connect4 match hard medium --games 100";

/// Connect Four in x86-64 assembly: a game, a coach and an exact solver
#[derive(Parser)]
#[command(name = "connect4", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Flags,
}

// Only the chosen command's flags are built, for a quick start. So a doc comment on a struct of flags would
// replace the description here.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Play full-screen
    Tui(tui::Flags),
    /// List the games
    Games,
    /// Show what each column of a position leads to
    Analyze(analyze::Flags),
    /// Go through a game, and show where it turned
    Review(review::Flags),
    /// Show how to win or hold a position against every defence, or verify such a strategy
    Strategy(strategy::Flags),
    /// List your past games, your record against each level, and your rating
    History(history::Flags),
    /// Take the lessons, from the rules to reading a map
    Learn(learn::Flags),
    /// Explore the openings: each move's verdict, the winning strategy, and your own results
    Openings(openings::Flags),
    /// Find the fastest win, in one position after another
    Puzzle(puzzle::Flags),
    /// Train with rated puzzles, fastest wins, your own mistakes, or the opening for either side
    Train(train::Flags),
    /// Print the exact score of each position, one a line
    Solve(solve::Flags),
    /// Solve units of a long solve, as `solve --units` lists them
    Work(work::Flags),
    /// Make a dataset: distinct positions with the exact score of each column
    Generate(generate::Flags),
    /// Count the mistakes that a level or your own engine makes in solved positions
    Grade(grade::Flags),
    /// Find the earliest mistake that an opponent can force from a level or your own engine
    Exploit(exploit::Flags),
    /// Time the solver, and check its scores
    Bench(bench::Flags),
    /// Play levels or your own engines against each other
    Match(r#match::Flags),
    /// Speak the Universal Game Interface on standard input and output
    Engine(engine::Flags),
    /// Build or verify the opening book
    #[command(subcommand)]
    Book(book::Action),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, or write it and those of the subcommands into a directory
    Man { directory: Option<std::path::PathBuf> },
}

/// Why a command ends early.
#[derive(Debug)]
pub struct Failure {
    message: Option<String>,
    status: u8,
}

pub type Status = Result<(), Failure>;

impl Failure {
    /// Status 1, after the causes have been reported one by one.
    const REPORTED: Self = Self { message: None, status: 1 };

    pub fn error(message: impl ToString) -> Self {
        Self { message: Some(message.to_string()), status: 1 }
    }

    /// Something on the command line cannot be used.
    pub fn usage(message: impl ToString) -> Self {
        Self { message: Some(message.to_string()), status: 2 }
    }
}

/// A failure to write the output. A reader that has gone away is no error.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { message: None, status: 0 },
            // One of our own, which already says what failed.
            io::ErrorKind::Other => Self::error(error),
            _ => Self::error(format!("cannot write the output: {error}")),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        if matches!(error, Error::InvalidOptions(_)) { Self::usage(error) } else { Self::error(error) }
    }
}

/// Writes lines to standard error, which has nowhere to report its own failure. They may echo
/// anything, so nothing in them is let through that could steer a terminal.
fn warn(message: &str) {
    let lines: String = message.split('\n').map(|line| printable(line) + "\n").collect();
    let _ = io::stderr().write_all(lines.as_bytes());
}

/// clap would print its own errors with the arguments as they are.
fn refuse(error: clap::Error) -> ! {
    if !error.use_stderr() {
        error.exit();
    }
    warn(error.to_string().trim_end());
    std::process::exit(error.exit_code())
}

fn dispatch(matches: &ArgMatches) -> Status {
    flags::VariantFlags::check(matches).map_err(Failure::usage)?;
    let arguments: Arguments = Arguments::from_arg_matches(matches).unwrap_or_else(|error| refuse(error));
    match arguments.command {
        None => play::run(&arguments.play),
        Some(Command::Tui(flags)) => tui::run(&flags),
        Some(Command::Games) => games::run(),
        Some(Command::Analyze(flags)) => analyze::run(&flags),
        Some(Command::Review(flags)) => review::run(&flags),
        Some(Command::Strategy(flags)) => strategy::run(&flags),
        Some(Command::History(flags)) => history::run(&flags),
        Some(Command::Learn(flags)) => learn::run(&flags),
        Some(Command::Openings(flags)) => openings::run(&flags),
        Some(Command::Puzzle(flags)) => puzzle::run(&flags),
        Some(Command::Train(flags)) => train::run(&flags),
        Some(Command::Solve(flags)) => solve::run(flags),
        Some(Command::Work(flags)) => work::run(flags),
        Some(Command::Generate(flags)) => generate::run(&flags),
        Some(Command::Grade(flags)) => grade::run(&flags),
        Some(Command::Exploit(flags)) => exploit::run(&flags),
        Some(Command::Bench(flags)) => bench::run(&flags),
        Some(Command::Match(flags)) => r#match::run(&flags),
        Some(Command::Engine(flags)) => engine::run(&flags),
        Some(Command::Book(action)) => book::run(action),
        Some(Command::Completions { shell }) => manual::completions(shell),
        Some(Command::Man { directory }) => manual::pages(directory.as_deref()),
    }
}

/// Runs the command that the arguments name.
pub fn run() -> ExitCode {
    system::share_one_heap();
    system::survive_file_size_limit();
    let matches: ArgMatches = Arguments::command().try_get_matches().unwrap_or_else(|error| refuse(error));
    let Err(Failure { message, status }) = dispatch(&matches) else {
        return ExitCode::SUCCESS;
    };
    message.inspect(|message| warn(&format!("connect4: {message}")));
    ExitCode::from(status)
}
