//! `connect4 train`.

use super::flags::{DialogueFlags, ThreadFlag};
use super::play::conclude;
use super::{Failure, Status, openings, warn};
use crate::Solver;
use crate::abi::layout::MAX_PUZZLE_MOVES;
use crate::abi::{Dialogue, DrilledLine, Ending, Theme, random_seed};
use crate::app::history::History;
use crate::app::saves;
use crate::app::training::{Attainment, Course, Mode, Trainer};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::io::{self, IsTerminal};

#[derive(Args)]
pub struct Flags {
    /// What to train
    #[arg(default_value = "puzzles", value_parser = mode_parser(), ignore_case = true)]
    mode: Mode,
    /// Only rated puzzles of this theme
    #[arg(long, value_parser = theme_parser(), ignore_case = true)]
    theme: Option<Theme>,
    /// With perfect, start each game after these moves, such as 4453
    #[arg(long, value_name = "MOVES", value_parser = line_named)]
    line: Option<DrilledLine>,
    #[command(flatten)]
    common: PuzzleFlags,
}

#[derive(Args)]
pub struct PuzzleFlags {
    /// How many of your moves a fastest win takes [default: 2 to 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PUZZLE_MOVES)))]
    pub win_in: Option<u32>,
    /// The same seed, progress and input give the same training [default: from the system]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    dialogue: DialogueFlags,
    #[command(flatten)]
    pub threads: ThreadFlag,
}

pub fn mode_parser() -> impl TypedValueParser<Value = Mode> {
    let described =
        |mode: Mode| PossibleValue::new(mode.name()).help(format!("{}. {}", mode.title(), mode.summary()));
    PossibleValuesParser::new(Mode::ALL.map(described))
        .try_map(|name| Mode::named(&name).ok_or("no such training"))
}

pub fn theme_parser() -> impl TypedValueParser<Value = Theme> {
    let themes = Theme::all().filter(|theme| theme.is_for_puzzles());
    PossibleValuesParser::new(themes.map(|theme| PossibleValue::new(theme.name()).help(theme.summary())))
        .try_map(|name| Theme::named(&name).ok_or("no such theme"))
}

pub fn line_named(moves: &str) -> Result<DrilledLine, String> {
    openings::line(moves).map(|trail| DrilledLine::of(&trail))
}

pub fn run(flags: &Flags) -> Status {
    if flags.theme.is_some() && flags.mode != Mode::Puzzles {
        return Err(Failure::usage("--theme is for rated puzzles: connect4 train puzzles --theme THEME"));
    }
    if flags.common.win_in.is_some() && flags.mode != Mode::Fastest {
        return Err(Failure::usage("--win-in is for fastest wins: connect4 train fastest --win-in N"));
    }
    if flags.line.is_some() && flags.mode != Mode::Perfect {
        return Err(Failure::usage("--line is for beating perfect: connect4 train perfect --line MOVES"));
    }
    let usual: Course = flags.mode.into();
    train(Course { theme: flags.theme, line: flags.line.unwrap_or(usual.line), ..usual }, &flags.common)
}

pub fn train(course: Course, flags: &PuzzleFlags) -> Status {
    let seed: u64 = flags.seed.unwrap_or_else(random_seed);
    converse(Course { win_in: flags.win_in, ..course }, seed, &flags.dialogue, &flags.threads)?;
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        warn(
            &Attainment::load(&History::of_player(), saves::state_directory().as_deref())
                .next_step()
                .sentence(),
        );
    }
    Ok(())
}

/// Runs a training at the prompt.
pub fn converse(course: Course, seed: u64, dialogue: &DialogueFlags, threads: &ThreadFlag) -> Status {
    let mut trainer = Trainer::new(course, seed, saves::state_directory());
    let dialogue: Dialogue = dialogue.resolve();
    let mut solver: Solver = threads.solver()?;
    trainer.prepare(&mut solver.scorer());
    let mut warned: Option<String> = None;
    loop {
        if trainer.warning() != warned.as_deref() {
            warned = trainer.warning().inspect(|warning| warn(warning)).map(String::from);
        }
        let ending: Option<Ending> = trainer.step(|training| dialogue.step(training, &mut solver.scorer()));
        if let Some(ending) = ending {
            return conclude(ending);
        }
    }
}
