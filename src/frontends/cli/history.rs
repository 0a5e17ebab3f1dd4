//! `connect4 history`.

use super::flags::{ThreadFlag, from_one_to};
use super::{Failure, Status, progress, warn};
use crate::app::history::{History, RECENT_GAMES};
use crate::formats::json_text;
use clap::Args;
use std::io::{self, Write};

const USUAL_LIMIT: usize = 20;
const MOST_WARNINGS: usize = 5;

#[derive(Args)]
#[command(after_help = "To go through a game: connect4 review --game-number N\n\
                        To resume, review or delete from the list: connect4 tui --history")]
pub struct Flags {
    /// List the N newest games [default: 20, or all with --json]
    #[arg(long, value_name = "N", value_parser = from_one_to(usize::MAX))]
    limit: Option<usize>,
    /// List every game
    #[arg(long, conflicts_with = "limit")]
    all: bool,
    /// Work out the accuracy of every game, and not only of the 500 newest
    #[arg(long)]
    grade: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadFlag,
}

pub fn run(flags: &Flags) -> Status {
    let mut history = History::of_player();
    if history.is_folder_unreadable {
        return Err(Failure::error(format!("cannot read {}", history.unreadable.concat())));
    }
    warn_of_unreadable(&history);
    let limit: usize = flags.limit.unwrap_or(if flags.all || flags.json { usize::MAX } else { USUAL_LIMIT });
    let graded: usize = if flags.grade { usize::MAX } else { limit.min(RECENT_GAMES) };
    grade_newest(&mut history, graded, &flags.threads)?;
    let text: String =
        if flags.json { format!("{}\n", json_text(history.to_json(limit))) } else { history.to_text(limit) };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// The player's history, with a warning of the saves that are not in it.
pub fn load() -> History {
    let history = History::of_player();
    warn_of_unreadable(&history);
    history
}

fn warn_of_unreadable(history: &History) {
    let (named, others) = history.unreadable.split_at(history.unreadable.len().min(MOST_WARNINGS));
    named.iter().for_each(|reason| warn(&format!("connect4: passing over {reason}")));
    if !others.is_empty() {
        warn(&format!("connect4: passing over {} more files that cannot be read", others.len()));
    }
}

fn grade_newest(history: &mut History, count: usize, threads: &ThreadFlag) -> Status {
    let ungraded: usize = history.games.iter().take(count).filter(|entry| entry.needs_grade()).count();
    if ungraded > 0 {
        let bar = progress(Some(ungraded as u64), "games");
        history.grade_newest(count, &mut threads.solver()?.scorer(), || bar.inc(1));
    }
    Ok(())
}
