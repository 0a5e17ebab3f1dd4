//! The checker behind `make check`, `debug`, `play`, `show` and `grade`; see docs/assembly.md.
//!
//! An answer is assembled and linked (`program`), has checks put round its calls (`instrument`), and
//! is called in a sandboxed process of its own (`runner`). Only this process knows the right answers
//! (`cases`), and judges the replies (`trial`).
//!
//! It is a test harness: like those in `tests/`, it calls assembly without the safe wrappers.

mod cases;
mod char_board;
mod commands;
mod image;
mod instrument;
mod program;
mod protocol;
mod runner;
mod settings;
mod tasks;
mod trial;
mod wire;

#[path = "../../../tests/checker/mod.rs"]
#[allow(dead_code)]
mod abi_checker;
#[path = "../../../src/abi/layout/mod.rs"]
mod layout;
#[path = "../../../tests/reference/mod.rs"]
#[allow(dead_code)]
mod reference;

use settings::Settings;
use std::process::ExitCode;

fn run(arguments: &[&str]) -> Result<bool, String> {
    match arguments {
        ["run", plan, calls] => runner::run(plan, calls).map(|never| match never {}),
        ["check"] => commands::check::run(&Settings::read()?),
        ["debug"] => commands::debug::run(&Settings::read()?),
        ["game"] => commands::game::run(&Settings::read()?),
        ["play", flags @ ..] => commands::play::run(&Settings::read()?, flags),
        ["show"] => commands::show::run(&Settings::read()?),
        ["grade", flags @ ..] => commands::grade::run(Settings::read()?, flags),
        _ => Err("Use make check, make debug, make game, make play, make show or make grade.".into()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    // SAFETY: no handler is involved. Output that is piped into `head` should end quietly.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
    let succeeded: bool =
        run(&Vec::from_iter(arguments.iter().map(String::as_str))).unwrap_or_else(|message| {
            eprintln!("{}", settings::harmless(&message));
            false
        });
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
