//! `make play`: runs the learner's own game, or ours with the learner's procedures in it.

use super::{build_own, check, game, hand_over};
use crate::image::Symbol;
use crate::instrument::Instrumented;
use crate::program::{Program, library, write};
use crate::settings::{Settings, variable};
use crate::tasks::Track;
use crate::wire::Wire;
use std::process::Command;

pub fn run(settings: &Settings, flags: &[&str]) -> Result<bool, String> {
    let program: Program = build_own(settings)?;
    let Some(passed) = check::check_all(&program, settings)? else { return Ok(false) };
    let mut replacements: Vec<Symbol> = Vec::new();
    for task in passed.iter().filter(|task| task.has_place_in_game()) {
        println!("{} takes the place of {} in this game.", task.symbol(), task.original());
        replacements
            .extend(program.entry(task).map(|address| Symbol { name: task.original().into(), address }));
    }
    if replacements.is_empty() {
        if passed.iter().all(|task| task.track == Track::Solver) {
            return Err("The game has no procedure that these answers could replace.".into());
        }
        return hand_over(Command::new(game::link(&program, settings)?).args(flags));
    }
    let file = program.folder.path().join("answers");
    write(
        &file,
        &[Instrumented::unchecked(&program, library()?).image.encoded(), replacements.encoded()].concat(),
    )?;
    let mut cargo = Command::new("sh");
    cargo.arg("-c").arg(format!("exec {} \"$@\"", variable("GAME_WITH_ANSWERS"))).arg("sh");
    hand_over(cargo.args(flags).env("CONNECT4_ANSWER", file))
}
