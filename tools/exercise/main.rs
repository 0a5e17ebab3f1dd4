//! The exercises behind `make exercise`, `make check` and `make play`; see docs/assembly.md.
//!
//! This is a test harness: like those in `tests/`, it calls the assembly without the safe wrappers.

mod answer;
mod exercises;
mod positions;
mod trial;

#[path = "../../tests/checker/mod.rs"]
#[allow(dead_code)]
mod checker;
#[path = "../../src/abi/layout/mod.rs"]
mod layout;
#[path = "../../src/abi/memory.rs"]
#[allow(dead_code)]
mod memory;
#[path = "../../tests/reference/mod.rs"]
#[allow(dead_code)]
mod reference;

use answer::Answer;
use exercises::EXERCISES;
use std::fs::File;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

/// Names the file to play with. The arguments are then all the game's.
const PLAY_VARIABLE: &str = "CONNECT4_ANSWER";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let result = match (std::env::var(PLAY_VARIABLE), &arguments[..]) {
        (Ok(file), _) => play(&file),
        (_, ["new", name, file]) => write_skeleton(name, file),
        (_, ["check", file]) => check(file).map(|_| {
            println!("Play against it with: make play FILE={}", quoted(file));
            ExitCode::SUCCESS
        }),
        _ => Err("Use make exercise, make check or make play.".into()),
    };
    result.unwrap_or_else(|message| {
        eprintln!("{message}");
        ExitCode::FAILURE
    })
}

fn quoted(file: &str) -> String {
    shlex::try_quote(file).map_or(file.into(), String::from)
}

fn write_skeleton(name: &str, file: &str) -> Result<ExitCode, String> {
    let Some(exercise) = EXERCISES.iter().find(|exercise| exercise.name.eq_ignore_ascii_case(name)) else {
        let lines = EXERCISES.iter().map(|exercise| format!("\n  {:22}{}", exercise.name, exercise.topic));
        let list =
            format!("Choose one with make exercise NAME=..., easiest first:{}", String::from_iter(lines));
        if name.is_empty() {
            println!("{list}");
            return Ok(ExitCode::SUCCESS);
        }
        return Err(format!("There is no exercise called {name}. {list}"));
    };
    let written = File::create_new(file).and_then(|mut new| new.write_all(exercise.skeleton().as_bytes()));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => format!("{file} exists already: name another with FILE=, or remove it."),
        _ => format!("Cannot write {file}: {error}."),
    })?;
    println!("Wrote {file}. Fill it in, then run: make check FILE={}", quoted(file));
    Ok(ExitCode::SUCCESS)
}

fn check(file: &str) -> Result<Vec<Answer>, String> {
    let answers: Vec<Answer> = answer::load(file, trial::on_misaligned)?;
    for answer in &answers {
        let cases: usize = trial::run(answer, file)?;
        println!("my_{} is right on all {cases} boards.", answer.exercise.name);
    }
    Ok(answers)
}

fn play(file: &str) -> Result<ExitCode, String> {
    for answer in check(file)? {
        answer.replace_original()?;
        println!("It takes the place of {} in this game.", answer.exercise.name);
    }
    Ok(connect4::run_command_line())
}
