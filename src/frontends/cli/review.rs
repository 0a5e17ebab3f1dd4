//! `connect4 review`.

use super::flags::{ThreadFlag, VariantFlags};
use super::{Failure, Status};
use crate::abi::Session;
use crate::services::formats::{MAX_FILE_BYTES, numbered_lines, read_file, saved_game, shown};
use crate::services::review::Review;
use clap::Args;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Flags {
    /// The moves of a game, such as 4453; or a saved game, or a file that holds the moves
    #[arg(value_name = "MOVES|FILE", required = true)]
    played: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variant: VariantFlags,
    #[command(flatten)]
    threads: ThreadFlag,
}

pub fn run(flags: &Flags) -> Status {
    let session: Session = read_game(flags).map_err(Failure::usage)?;
    let review: Review =
        Review::of(&session, &mut flags.threads.solver()?.scorer()).expect("nothing cancels it");
    let text: String = if flags.json { format!("{}\n", review.to_json()) } else { review.to_string() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn read_game(flags: &Flags) -> Result<Session, String> {
    let mut session = Session::new(&flags.variant.variant().board()?, 0);
    let words: Vec<String> = flags.played.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let list: String = words.join(" ");
    let only_moves: bool = list.bytes().all(|byte| byte.is_ascii_digit() || b", ".contains(&byte));
    match &flags.played[..] {
        [path]
            if !only_moves
                && (path.exists()
                    || !list.starts_with(|c: char| c.is_ascii_digit())
                    || list.contains(['.', '/'])) =>
        {
            read_game_file(path, session)
        }
        _ => session.play_list(list.as_bytes()).map(|()| session),
    }
}

fn read_game_file(path: &Path, mut session: Session) -> Result<Session, String> {
    let bytes: Vec<u8> = read_file(path, MAX_FILE_BYTES)?;
    let in_file = |error: String| format!("{}: {error}", shown(path));
    if saved_game::has_header(&bytes) {
        return saved_game::parse(&bytes).map_err(in_file);
    }
    let lines: Vec<(usize, String)> = numbered_lines(&bytes).map_err(in_file)?;
    let mut lists = lines.iter().filter(|(_, line)| !line.trim().is_empty() && !line.trim().starts_with('#'));
    let (number, list) = lists.next().ok_or_else(|| in_file("there are no moves in it".into()))?;
    let list: &str = list.trim().trim_start_matches("Moves:");
    session
        .play_list(list.as_bytes())
        .map_err(|error| in_file(format!("line {number}: not a saved game, nor moves: {error}")))?;
    match lists.next() {
        Some((number, _)) => {
            Err(in_file(format!("line {number}: a file of moves holds one game, on one line")))
        }
        None => Ok(session),
    }
}
