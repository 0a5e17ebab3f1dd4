//! `connect4 engine`.

use super::flags::{ThreadFlag, VariantFlags, level_parser};
use super::{Failure, Status};
use crate::abi::{Board, Level, random_seed};
use crate::frontends::engine::{Settings, serve};
use clap::Args;
use std::io;

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    variant: VariantFlags,
    /// The level to play at [default: the strongest that the board has]
    #[arg(long, value_parser = level_parser(), ignore_case = true)]
    level: Option<Level>,
    /// The same seed and commands give the same moves, unless a clock cuts a search short
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threads: ThreadFlag,
}

pub fn run(flags: &Flags) -> Status {
    let board: Board = flags.variant.variant().board().map_err(Failure::usage)?;
    let level: Level = flags.level.or(board.levels().pop()).unwrap_or(Level::BASIC);
    board.check_level(level).map_err(Failure::usage)?;
    let settings =
        Settings { level, options: flags.threads.options(), seed: flags.seed.unwrap_or_else(random_seed) };
    Ok(serve(board, settings, io::stdin(), io::stdout())?)
}
