//! `solve`'s standard output and error: whole lines, the progress beneath them, and last words.

use crate::app::signals;
use crate::formats::answers::{LongSearches, Outlet};
use crate::frontends::cli::{progress, warn};
use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::sync::Mutex;

/// Held during a write to a file, which a fatal signal would cut short.
static WRITING: Mutex<()> = Mutex::new(());

pub struct Streams {
    output: File,
    progress: ProgressBar,
}

fn with_bounds(searches: LongSearches) -> ProgressStyle {
    let write_status = move |_: &ProgressState, line: &mut dyn std::fmt::Write| {
        let _ = line.write_str(&searches.status());
    };
    let style = ProgressStyle::with_template("{pos} positions done, {elapsed}, {status}");
    style.expect("the template is valid").with_key("status", write_status)
}

impl Streams {
    /// While positions are `typed`, no progress is shown: it would run through them.
    pub fn new(searches: &LongSearches, typed: bool) -> io::Result<Self> {
        let output: File = io::stdout().as_fd().try_clone_to_owned()?.into();
        let progress: ProgressBar = if typed { ProgressBar::hidden() } else { progress(None, "positions") };
        progress.set_style(with_bounds(searches.clone()));

        let is_file: bool = output.metadata()?.is_file();
        let (lost, bar): (LongSearches, ProgressBar) = (searches.clone(), progress.clone());
        signals::watch(signals::fatal(), move |signal| {
            let _between_writes = is_file.then(|| WRITING.lock());
            if let Some(last_words) = lost.last_words() {
                bar.finish_and_clear();
                warn(&last_words);
            }
            signals::die_of(signal)
        })?;
        Ok(Self { output, progress })
    }
}

impl Outlet for Streams {
    fn write(&mut self, lines: &[u8], solved: u64) -> io::Result<()> {
        self.progress.set_position(solved);
        let _writing = WRITING.lock();
        self.progress.suspend(|| self.output.write_all(lines))
    }

    fn warn(&mut self, message: &str) {
        self.progress.suspend(|| warn(message));
    }

    fn finish(&mut self) {
        self.progress.finish_and_clear();
    }
}
