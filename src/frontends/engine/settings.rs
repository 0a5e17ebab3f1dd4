//! The engine's options, and how it lists them.

use crate::Options;
use crate::abi::layout::MAX_SIDE;
use crate::abi::{Board, Game, Level};
use crate::app::setup::{Size, Variant};
use crate::core::reader::move_list::Notation;
use crate::core::solver::{MAX_MEMORY_MIB, MAX_THREADS};

/// The ways to write a column, by name.
pub const NOTATIONS: [(&str, Notation); 2] = [("numbers", Notation::FromOne), ("letters", Notation::Letters)];

pub fn notation_named(name: &str) -> Option<Notation> {
    NOTATIONS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, notation)| notation)
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub variant: Variant,
    pub level: Option<Level>,
    pub notation: Notation,
    pub options: Options,
    pub seed: u64,
}

impl Settings {
    /// The level that was asked for, if the board has it, and otherwise its strongest.
    pub fn level_on(&self, board: &Board) -> Level {
        self.level.filter(|&level| board.has_level(level)).or(board.levels().pop()).unwrap_or(Level::BASIC)
    }

    /// The `option` lines. Sending their defaults back changes nothing.
    pub fn describe(&self, board: &Board) -> Vec<String> {
        let threads: usize = self.options.thread_count();
        let level: Level = self.level_on(board);
        let levels: Vec<String> =
            board.levels().into_iter().chain((!level.is_named()).then_some(level)).map(Level::name).collect();
        let mut options: Vec<String> = vec![
            format!("hash type spin default 64 min 1 max {MAX_MEMORY_MIB}"),
            format!("threads type spin default {threads} min 1 max {MAX_THREADS}"),
            combo("level", &level.name(), levels.iter().map(String::as_str)),
            combo("game", board.game().name(), Game::all().map(Game::name)),
            format!("size type string default {}", Size::of(board)),
            format!("connect type spin default {} min 0 max {MAX_SIDE}", self.variant.connect.unwrap_or(0)),
        ];
        if board.game().has_column_moves() {
            let (name, _) = NOTATIONS[usize::from(self.notation == Notation::Letters)];
            options.push(combo("notation", name, NOTATIONS.into_iter().map(|(name, _)| name)));
        }
        options.push("OwnBook type check default true".into());
        options.iter().map(|option| format!("option name {option}")).collect()
    }
}

fn combo<'a>(name: &str, default: &str, choices: impl Iterator<Item = &'a str>) -> String {
    let choices: String = choices.map(|choice| format!(" var {choice}")).collect();
    format!("{name} type combo default {default}{choices}")
}
