//! `connect4 tui`.

use super::flags::{FindFlags, USUAL_DELAY_MS, playing_solver, terminal_is_dumb};
use super::{Failure, Status, learn, openings, play, train, warn};
use crate::Options;
use crate::abi::{Board, DrilledLine, Session, Theme};
use crate::app::saves;
use crate::app::setup::Setup;
use crate::app::training::{Course, Lesson, Mode};
use crate::formats::game_file::{Finder, FoundGame};
use crate::frontends::tui::{self, Choices, Launch, Opening, Palette};
use clap::Args;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

const STARTS_A_GAME: [&str; 4] = ["players", "first", "moves", "resume"];

#[derive(Args)]
#[command(
    after_help = "--players, --first, --moves and --resume start a game at once. Other flags set the title screen."
)]
pub struct Flags {
    #[command(flatten)]
    play: play::Flags,
    /// Open the analysis board: on moves such as 4453, a position in another form, or a file [default: the empty board]
    #[arg(long, value_name = "POSITION", num_args = 0.., conflicts_with_all = STARTS_A_GAME)]
    analyze: Option<Vec<OsString>>,
    /// Open the analysis board on a drawn board, or any one position, from a file
    #[arg(long, value_name = "FILE", conflicts_with_all = STARTS_A_GAME)]
    board: Option<PathBuf>,
    /// Open the list of past games
    #[arg(long, conflicts_with_all = STARTS_A_GAME, conflicts_with_all = ["analyze", "board"])]
    history: bool,
    /// Open a training [default: the menu of them]
    #[arg(long, value_name = "MODE", value_parser = train::mode_parser(), ignore_case = true)]
    #[arg(conflicts_with_all = STARTS_A_GAME, conflicts_with_all = ["analyze", "board", "history"])]
    train: Option<Option<Mode>>,
    /// With --train, only rated puzzles of this theme
    #[arg(long, requires = "train", value_parser = train::theme_parser(), ignore_case = true)]
    theme: Option<Theme>,
    /// With --train perfect, start each game after these moves
    #[arg(long, requires = "train", value_name = "MOVES", value_parser = train::line_named)]
    line: Option<DrilledLine>,
    /// Open a lesson, by its number or name [default: the list of them]
    #[arg(long, value_name = "LESSON", value_parser = learn::lesson_named)]
    #[arg(conflicts_with_all = STARTS_A_GAME, conflicts_with_all = ["analyze", "board", "history", "train"])]
    learn: Option<Option<Lesson>>,
    /// Open the opening explorer, after these moves [default: the empty board]
    #[arg(long, value_name = "MOVES", num_args = 0..)]
    #[arg(conflicts_with_all = STARTS_A_GAME, conflicts_with_all = ["analyze", "board", "history", "train", "learn"])]
    openings: Option<Vec<String>>,
    #[command(flatten)]
    find: FindFlags,
    /// Draw with ASCII only [default outside a UTF-8 locale]
    #[arg(long)]
    ascii: bool,
    /// Show each move at once
    #[arg(long)]
    no_animation: bool,
}

pub fn run(flags: &Flags) -> Status {
    let Flags { play, ascii, no_animation, .. } = flags;
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() || terminal_is_dumb() {
        return Err(Failure::usage(
            "tui needs a terminal that can move its cursor; plain connect4 works anywhere",
        ));
    }
    let analyses: bool = flags.analyze.is_some() || flags.board.is_some();
    if !analyses && flags.find.is_given() {
        return Err(Failure::usage(
            "--column and --game-number say how to read a file: give --analyze or --board",
        ));
    }
    if !analyses && play.notation.is_given() && play.moves.is_none() {
        return Err(Failure::usage(
            "--zero-based and --to-move say how to read a position: give --moves, --analyze or --board",
        ));
    }
    let resumed: Option<(PathBuf, Session)> = play.resumed()?;
    let given: Setup = play.setup()?;
    let choices: Choices = choices(play, &given, resumed.is_some())?;
    let opening: Opening = match resumed {
        Some((path, session)) => Opening::Resume(path, session),
        None if analyses => Opening::Analysis(position(flags).map_err(Failure::usage)?),
        None if flags.history => Opening::History,
        None if flags.train.is_some() => Opening::Training(course(flags)?),
        None if flags.learn.is_some() => match flags.learn.flatten() {
            None => Opening::Lessons,
            lesson => Opening::Training(Some(Course { lesson, ..Mode::Lessons.into() })),
        },
        None if flags.openings.is_some() => {
            let moves: String = flags.openings.as_deref().unwrap_or_default().join(" ");
            Opening::Openings(Box::new(openings::line(&moves).map_err(Failure::usage)?))
        }
        None if play.players.is_some() || play.first().is_some() || play.moves.is_some() => {
            Opening::Game(given.opening)
        }
        None if names_a_board(play) || play.level.is_some() => Opening::Settings,
        None => Opening::Title,
    };
    if let Opening::Game(moves) = &opening {
        choices.session(0, moves).map_err(Failure::usage)?;
    }
    let board: Board = match &opening {
        Opening::Resume(_, session) | Opening::Analysis(FoundGame { session, .. }) => *session.board(),
        _ => choices.board(),
    };
    let options: Options = play.book.added_to(play.threads.options(), &board)?;
    let launch = Launch {
        choices,
        opening,
        seed: play.seed,
        palette: Palette::detect(play.dialogue.colour.wanted(), *ascii),
        animated: !no_animation,
        delay: Duration::from_millis(play.dialogue.delay.unwrap_or(USUAL_DELAY_MS).into()),
        state_directory: saves::state_directory(),
    };
    tui::run(launch, playing_solver(options)?, warn)
        .map_err(|error| Failure::error(format!("the full-screen game failed: {error}")))
}

fn names_a_board(flags: &play::Flags) -> bool {
    flags.variant.game.is_some() || flags.variant.size.is_some() || flags.variant.connect.is_some()
}

/// What `--train`, `--theme` and `--line` give.
fn course(flags: &Flags) -> Result<Option<Course>, Failure> {
    let mode: Option<Mode> = flags.train.flatten().or(flags.theme.map(|_| Mode::Puzzles));
    if flags.theme.is_some() && mode != Some(Mode::Puzzles) {
        return Err(Failure::usage("--theme is for rated puzzles: connect4 tui --train --theme THEME"));
    }
    if flags.line.is_some() && mode != Some(Mode::Perfect) {
        return Err(Failure::usage(
            "--line is for beating perfect: connect4 tui --train perfect --line MOVES",
        ));
    }
    Ok(mode.map(Course::from).map(|usual| Course {
        theme: flags.theme,
        line: flags.line.unwrap_or(usual.line),
        ..usual
    }))
}

/// What `--analyze` or `--board` gives.
fn position(flags: &Flags) -> Result<FoundGame, String> {
    let finder: Finder = flags.find.finder(flags.play.variant.variant(), &flags.play.notation)?;
    match (&flags.board, flags.analyze.as_deref().unwrap_or_default()) {
        (Some(_), [_, ..]) => Err("give --analyze a position, or --board a file, but not both".into()),
        (Some(path), []) if path == "-" => {
            Err("the keys come from standard input, so --board needs a file".into())
        }
        (None, [word]) if word == "-" => {
            Err("the keys come from standard input, so --analyze needs a position or a file".into())
        }
        (Some(path), []) => finder.in_file(path, true),
        (None, words) => finder.in_words(words),
    }
}

/// The choices of last time, except where a flag says otherwise.
fn choices(flags: &play::Flags, given: &Setup, is_resuming: bool) -> Result<Choices, Failure> {
    let mut choices: Choices =
        saves::state_directory().map(|folder| Choices::load(&folder)).unwrap_or_default();
    // These flags mean what they do for the prompt game, whatever was played last.
    if names_a_board(flags) || flags.moves.is_some() {
        choices.variant = given.variant;
    }
    if flags.players.is_some() || flags.first().is_some() {
        choices.people = given.people;
    }
    choices.variant.board().map_err(Failure::usage)?;
    if let Some(level) = flags.level {
        // A resumed game has checked the level against its own board.
        if !is_resuming && !choices.board().has_level(level) {
            choices.variant = given.variant;
            choices.board().check_level(level).map_err(Failure::usage)?;
        }
        choices.level = level;
    }
    choices.first = flags.first().unwrap_or(choices.first);
    choices.toss_between_equals = flags.first().is_some();
    choices.hints |= flags.hints;
    choices.names.iter_mut().zip(&given.names).for_each(|(name, given)| name.clone_from(given));
    choices.make_valid();
    Ok(choices)
}
