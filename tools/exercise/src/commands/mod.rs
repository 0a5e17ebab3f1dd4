//! One module for each target of `make`. Each returns whether all went well.

pub mod check;
pub mod debug;
pub mod game;
pub mod grade;
pub mod play;
pub mod show;

use crate::program::source::{Source, files_under, is_assembly};
use crate::program::{Program, Purpose};
use crate::settings::{Settings, harmless};
use std::path::PathBuf;
use std::process::Command;

/// The learner's FILE, which may be a folder of files that link together.
fn build_own(settings: &Settings) -> Result<Program, String> {
    let paths: Vec<PathBuf> = match settings.file.is_dir() {
        true => files_under(&settings.file).into_iter().filter(|path| is_assembly(path)).collect(),
        false => vec![settings.file.clone()],
    };
    if paths.is_empty() {
        return Err(format!("{} is a folder with no .asm or .s file.", settings.file.display()));
    }
    let sources: Vec<Source> = paths.iter().map(|path| Source::read(path)).collect::<Result<_, _>>()?;
    let program = Program::build(sources, Purpose::Checked, "intel")?;
    eprint!("{}", harmless(&program.warnings));
    Ok(program)
}

/// Runs a program that has the terminal, and so has Ctrl-C to itself.
fn hand_over(command: &mut Command) -> Result<bool, String> {
    let name: String = command.get_program().display().to_string();
    let status = command.spawn().and_then(|mut child| {
        // SAFETY: no handler is involved.
        unsafe { libc::signal(libc::SIGINT, libc::SIG_IGN) };
        child.wait()
    });
    status.map(|status| status.success()).map_err(|error| format!("Cannot run {name}: {error}."))
}
