//! `connect4 train`, and `connect4 puzzle`, which is `train fastest`.

use super::flags::{DialogueFlags, ThreadFlag};
use super::play::conclude;
use super::{Failure, Status, warn};
use crate::Solver;
use crate::abi::layout::MAX_PUZZLE_MOVES;
use crate::abi::{Dialogue, Ending, Theme, random_seed};
use crate::app::saves;
use crate::app::training::{Course, Mode, Trainer};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

#[derive(Args)]
pub struct Flags {
    /// What to train
    #[arg(default_value = "puzzles", value_parser = mode_parser(), ignore_case = true)]
    mode: Mode,
    /// Only rated puzzles of this theme
    #[arg(long, value_parser = theme_parser(), ignore_case = true)]
    theme: Option<Theme>,
    #[command(flatten)]
    common: PuzzleFlags,
}

#[derive(Args)]
pub struct PuzzleFlags {
    /// How many of your moves a fastest win takes [default: 2 to 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PUZZLE_MOVES)))]
    win_in: Option<u32>,
    /// The same seed, progress and input give the same training [default: from the system]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    dialogue: DialogueFlags,
    #[command(flatten)]
    threads: ThreadFlag,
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

pub fn run(flags: &Flags) -> Status {
    if flags.theme.is_some() && flags.mode != Mode::Puzzles {
        return Err(Failure::usage("--theme is for rated puzzles: connect4 train puzzles --theme THEME"));
    }
    if flags.common.win_in.is_some() && flags.mode != Mode::Fastest {
        return Err(Failure::usage("--win-in is for fastest wins: connect4 train fastest --win-in N"));
    }
    train(flags.mode, flags.theme, &flags.common)
}

pub fn run_puzzles(flags: &PuzzleFlags) -> Status {
    train(Mode::Fastest, None, flags)
}

fn train(mode: Mode, theme: Option<Theme>, flags: &PuzzleFlags) -> Status {
    let seed: u64 = flags.seed.unwrap_or_else(random_seed);
    let mut trainer =
        Trainer::new(Course { mode, theme, win_in: flags.win_in }, seed, saves::state_directory());
    let dialogue: Dialogue = flags.dialogue.resolve();
    let mut solver: Solver = flags.threads.solver()?;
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
