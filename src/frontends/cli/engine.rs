//! `connect4 engine`.

use super::flags::{BookFlag, ThreadFlag, VariantFlags, level_parser};
use super::{Failure, Status, warn};
use crate::abi::{Board, Level, random_seed};
use crate::app::history;
use crate::core::reader::move_list::Notation;
use crate::frontends::engine::settings::{NOTATIONS, Settings, notation_named};
use crate::frontends::engine::{Breakdown, serve};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::io;

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    variant: VariantFlags,
    /// The level to play at; on 7x6 also a rating such as 1200 [default: the strongest that the board has]
    #[arg(long, value_parser = level_parser(), ignore_case = true)]
    level: Option<Level>,
    /// Write columns as 1, 2, 3 or as a, b, c; both are read
    #[arg(long, default_value = "numbers", value_parser = notation_parser(), ignore_case = true)]
    notation: Notation,
    /// The same seed and commands give the same moves, unless a clock cuts a search short
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    book: BookFlag,
    #[command(flatten)]
    threads: ThreadFlag,
}

fn notation_parser() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(NOTATIONS.map(|(name, _)| name))
        .try_map(|name| notation_named(&name).ok_or("no such notation"))
}

pub fn run(flags: &Flags) -> Status {
    let board: Board = flags.variant.variant().board().map_err(Failure::usage)?;
    let settings = Settings {
        variant: flags.variant.variant(),
        level: flags.level.map(|level| history::settled(level, warn)),
        notation: flags.notation,
        options: flags.book.added_to(flags.threads.options(), &board)?,
        seed: flags.seed.unwrap_or_else(random_seed),
    };
    flags.level.map_or(Ok(()), |level| board.check_level(level)).map_err(Failure::usage)?;
    serve(board, settings, io::stdin(), io::stdout()).map_err(|breakdown| match breakdown {
        Breakdown::NoThread(error) => Failure::error(error),
        Breakdown::Output(error) => error.into(),
    })
}
