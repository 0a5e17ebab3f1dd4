//! `connect4 puzzle`.

use super::flags::{DialogueFlags, ThreadFlag};
use super::play::{Services, conclude};
use super::{Failure, Status};
use crate::abi::layout::MAX_PUZZLE_MOVES;
use crate::abi::{Dialogue, Script, Session, random_seed};
use crate::app::setup::Setup;
use clap::Args;

#[derive(Args)]
pub struct Flags {
    /// How many of your moves the win takes [default: 2 to 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PUZZLE_MOVES)))]
    win_in: Option<u32>,
    /// The same seed gives the same puzzles [default: from the system]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    dialogue: DialogueFlags,
    #[command(flatten)]
    threads: ThreadFlag,
}

pub fn run(flags: &Flags) -> Status {
    let setup: Setup = Setup::for_puzzles(flags.seed.unwrap_or_else(random_seed));
    let mut session: Session = setup.session().map_err(Failure::error)?;
    let dialogue: Dialogue = flags.dialogue.resolve();
    let mut services = Services { setup, autosave: None, options: flags.threads.options() };
    let script = Script::Puzzles { win_in: flags.win_in };
    conclude(dialogue.run(script, &mut session, &mut services, &mut flags.threads.solver()?.scorer()))
}
