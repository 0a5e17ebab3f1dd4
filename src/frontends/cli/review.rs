//! `connect4 review`.

use super::flags::{BookFlag, GameFlags, ThreadFlag, playing_solver};
use super::{Failure, Status, history, warn};
use crate::Options;
use crate::abi::{Session, Side};
use crate::app::history::{Entry, History};
use crate::app::review::{Detail, Review};
use crate::formats::game_file::{Finder, FoundGame};
use crate::formats::json_text;
use clap::Args;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(Args)]
pub struct Flags {
    /// The moves of a game, such as 4453; or a file: a saved game, moves, a match's log or a Kaggle episode [default: your latest game]
    #[arg(value_name = "MOVES|FILE")]
    played: Vec<OsString>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Give both reasons for each mistake, their boards, and the lines of best play
    #[arg(long, conflicts_with = "json")]
    full: bool,
    /// Print only the summary
    #[arg(long, conflicts_with_all = ["json", "full"])]
    summary: bool,
    /// Whose errors the summary lists [default: yours against the computer, otherwise both sides']
    #[arg(long, value_parser = ["x", "o"], ignore_case = true)]
    side: Option<String>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    book: BookFlag,
    #[command(flatten)]
    threads: ThreadFlag,
}

pub fn run(flags: &Flags) -> Status {
    let session: Session = read_game(flags).map_err(Failure::usage)?;
    let options: Options = flags.book.added_to(flags.threads.options(), session.board())?;
    let side: Option<Side> =
        flags.side.as_ref().map(|name| if name.eq_ignore_ascii_case("x") { Side::X } else { Side::O });
    let review: Review =
        Review::of(&session, side, &mut playing_solver(options)?.scorer()).expect("nothing cancels it");
    let text: String = match flags {
        Flags { json: true, .. } => json_text(review.to_json()) + "\n",
        Flags { full: true, .. } => review.to_text(Detail::Full),
        Flags { summary: true, .. } => review.to_text(Detail::Summary),
        _ => usual_text(&review, "Add --full"),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// It ends with how to ask for more, if there is any.
pub fn usual_text(review: &Review, request: &str) -> String {
    let offer: String = format!("\n{request} for each mistake's boards, and the lines of best play.\n");
    review.to_text(Detail::Usual) + if review.has_lines() { &offer } else { "" }
}

/// The file of the game with this number in the history, or else of the one played last.
fn past_game(number: Option<usize>) -> Result<PathBuf, String> {
    let history: History = history::load();
    let entry: Option<&Entry> = number.map_or(history.last_played(), |number| history.games.get(number - 1));
    let entry: &Entry = entry.ok_or_else(|| match history.games.len() {
        0 => "there is no saved game yet: give MOVES or a FILE to review".into(),
        games => format!("--game-number: the history ends at game {games}"),
    })?;
    warn(&format!("connect4: the game of {} ({}): {}", entry.date(), entry.opponent(), entry.result()));
    Ok(entry.path.clone())
}

fn read_game(flags: &Flags) -> Result<Session, String> {
    let finder: Finder = flags.game.finder()?;
    let game: FoundGame = match flags.played.is_empty() {
        true => Finder { game_number: None, ..flags.game.finder()? }
            .in_file(&past_game(finder.game_number)?, false)?,
        false => finder.in_words(&flags.played)?,
    };
    if game.session.start().plies() > 0 {
        return Err("no moves are known that lead to this board, so there is no game to review".into());
    }
    let notes: [Option<&str>; 3] = [
        game.note.as_deref(),
        game.is_from_board
            .then_some("a board does not show the order of its moves: this is one way to reach it"),
        (game.began == Side::O).then_some("the review calls the side that began X"),
    ];
    notes.into_iter().flatten().for_each(|note| warn(&format!("connect4: {note}")));
    Ok(game.counted_like(&finder.reader))
}
