//! `--stderr`, which `match`, `grade` and `exploit` share.

use super::{Failure, Status};
use crate::app::arena::stderr::{Destination, StderrLog};
use crate::formats::shown;
use clap::Args;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct StderrFlag {
    /// Keep all that engines print on standard error in this file, or show it for -
    #[arg(long, value_name = "FILE")]
    stderr: Option<PathBuf>,
}

impl StderrFlag {
    pub fn open(&self) -> Result<StderrLog, Failure> {
        Ok(StderrLog::new(match &self.stderr {
            None => Destination::Nowhere,
            Some(path) if path == Path::new("-") => Destination::OurStderr,
            Some(path) => Destination::File(File::create(path).map_err(|error| self.failure(&error))?),
        }))
    }

    /// Fails if a line could not be written.
    pub fn check(&self, log: &StderrLog) -> Status {
        log.check().map_err(|error| self.failure(&error))
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::error(format!("{}: {error}", self.stderr.as_deref().map(shown).unwrap_or_default()))
    }
}
