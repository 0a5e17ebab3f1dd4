//! `connect4 man` and `connect4 completions`, both made from the definition of the arguments.

use super::{Arguments, Failure, Status};
use crate::formats::shown;
use clap::CommandFactory;
use clap_complete::Shell;
use std::io::{self, Write};
use std::path::Path;

pub fn completions(shell: Shell) -> Status {
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "connect4", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub fn pages(directory: Option<&Path>) -> Status {
    match directory {
        None => Ok(clap_mangen::Man::new(Arguments::command()).render(&mut io::stdout())?),
        Some(directory) => clap_mangen::generate_to(Arguments::command(), directory)
            .map_err(|error| Failure::error(format!("{}: {error}", shown(directory)))),
    }
}
