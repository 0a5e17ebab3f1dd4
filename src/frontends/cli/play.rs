//! `connect4` with no subcommand: the prompt game.

use super::flags::{
    BookFlag, DialogueFlags, NotationFlags, ThreadFlag, VariantFlags, level_parser, playing_solver,
    terminal_is_dumb,
};
use super::{Failure, Status, review, warn};
use crate::Options;
use crate::abi::layout::{MAX_LINE, MAX_WRONG_ANSWERS, NAME_CHARACTERS, STYLE_ASKS_SIZE};
use crate::abi::{Dialogue, Ending, First, Host, Level, Name, Session, random_seed};
use crate::app::control::GameControl;
use crate::app::history;
use crate::app::review::{Debrief, Detail, Review};
use crate::app::saves;
use crate::app::setup::{GivenPosition, Setup, Size, Variant, who_starts};
use crate::core::reader::{Reader, Reading};
use clap::{Args, ValueEnum};
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Starter {
    Human,
    Computer,
    Random,
}

#[derive(Args)]
#[group(id = "play")]
#[command(mut_arg("zero_based", |flag| flag.help("The given position counts columns from 0; play still counts from 1")))]
pub struct Flags {
    #[command(flatten)]
    pub variant: VariantFlags,
    /// Your name; give it twice for two people
    #[arg(long)]
    name: Vec<OsString>,
    /// Who is X, and moves first
    #[arg(long, value_enum, value_name = "WHO", ignore_case = true)]
    first: Option<Starter>,
    /// 1 against the computer, 2 people, or 0 to watch the computer [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=2))]
    pub players: Option<u8>,
    /// The computer's level; on 7x6 also a rating such as 1200, or auto to follow yours [default: basic]
    #[arg(long, value_parser = level_parser(), ignore_case = true)]
    pub level: Option<Level>,
    /// The same seed and input give the same game [default: from the system]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Start from a position, such as 4453, "d1 d2", a FEN or "2,2 1,3"
    #[arg(long)]
    pub moves: Option<String>,
    #[command(flatten)]
    pub notation: NotationFlags,
    /// Continue a saved game; without FILE, the latest unfinished one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "size", "connect", "exact", "name", "first", "players", "seed", "moves"])]
    resume: Option<Option<PathBuf>>,
    /// Show hints before every move
    #[arg(long)]
    pub hints: bool,
    #[command(flatten)]
    pub dialogue: DialogueFlags,
    #[command(flatten)]
    pub book: BookFlag,
    #[command(flatten)]
    pub threads: ThreadFlag,
}

impl Flags {
    pub fn first(&self) -> Option<First> {
        self.first.map(|starter| match starter {
            Starter::Human => First::Human,
            Starter::Computer => First::Computer,
            Starter::Random => First::Random,
        })
    }

    pub fn setup(&self) -> Result<Setup, Failure> {
        let people: usize = self.players.unwrap_or(1).into();
        match (self.first, people) {
            (Some(Starter::Computer), 2) => {
                return Err(Failure::usage("--first computer: with --players 2 no computer plays"));
            }
            (Some(Starter::Human), 0) => {
                return Err(Failure::usage("--first human: with --players 0 no person plays"));
            }
            _ if self.name.len() > people.max(1) => {
                return Err(Failure::usage("--name is given more often than there are people"));
            }
            _ => {}
        }
        let opening: GivenPosition = self.notation.applied_to(self.moves.clone().unwrap_or_default());
        if let Ok(board) = self.variant.variant().board() {
            let reader: Reader = self.notation.reader(board).map_err(Failure::usage)?;
            if let Ok(Reading { note: Some(note), .. }) = reader.read_text(&opening.text) {
                warn(&format!("connect4: --moves: {note}"));
            }
        }
        Ok(Setup {
            variant: self.variant.variant(),
            people,
            names: self.name.iter().map(clean_name).collect(),
            level: self.level.unwrap_or(Level::BASIC),
            seed: self.seed.unwrap_or_else(random_seed),
            opening,
        })
    }

    /// The game that `--resume` names, at the level of `--level` if that is given.
    pub fn resumed(&self) -> Result<Option<(PathBuf, Session)>, Failure> {
        let (path, mut session): (PathBuf, Session) = match &self.resume {
            None => return Ok(None),
            Some(Some(path)) => (path.clone(), saves::load(path).map_err(Failure::usage)?),
            Some(None) => {
                let (latest, unreadable) = saves::state_directory()
                    .map(|folder| saves::latest_unfinished(&folder))
                    .unwrap_or_default();
                unreadable.iter().for_each(|reason| warn(&format!("connect4: passing over {reason}")));
                latest.ok_or_else(|| Failure::usage("there is no unfinished game to resume"))?
            }
        };
        if let Some(level) = self.level.filter(|_| session.people() < 2) {
            session.board().check_level(level).map_err(Failure::usage)?;
            session.set_level(history::settled(level, warn));
        }
        Ok(Some((path, session)))
    }
}

fn clean_name(given: &OsString) -> String {
    let Name { text, was_cut, was_filtered } = Name::clean(given.as_bytes());
    if was_filtered {
        warn(&format!("Control characters and invalid UTF-8 were left out of your name: {text}"));
    }
    if was_cut {
        warn(&format!("Your name was cut to its first {NAME_CHARACTERS} characters: {text}"));
    }
    text
}

struct PromptHost {
    setup: Setup,
    control: GameControl,
    /// Of the solver for reviews.
    options: Options,
    on_terminal: bool,
}

impl PromptHost {
    fn debrief_of(&self, session: &Session, file: Option<&Path>) -> Debrief {
        let solver = playing_solver(self.options).ok();
        solver.and_then(|mut solver| Debrief::of(session, file, &mut solver.scorer())).unwrap_or_default()
    }
}

fn on_square(setup: &Setup, side: u32) -> Result<Session, String> {
    Setup { variant: Variant { size: Some(Size::square(side)), ..setup.variant }, ..setup.clone() }.session()
}

impl Host for PromptHost {
    fn resize(&mut self, side: u32) -> Result<Session, String> {
        on_square(&self.setup, side)
    }

    fn save(&mut self, session: &Session, path: &Path) -> Result<(), String> {
        saves::save_as(session, path)
    }

    fn changed(&mut self, session: &Session) -> Result<(), String> {
        self.control.changed(session)
    }

    fn hinted(&mut self, session: &mut Session) -> Option<String> {
        self.control.hinted(session)
    }

    fn follow_player(&mut self, session: &mut Session) {
        self.control.follow_player(session, warn);
    }

    fn debrief(&mut self, session: &Session) -> String {
        if !self.on_terminal {
            return String::new();
        }
        let debrief: Debrief = self.debrief_of(session, self.control.file().as_deref());
        let lines =
            [debrief.rating.clone(), debrief.offer("Type"), debrief.next_step.map(|step| step.sentence())];
        lines.into_iter().flatten().map(|line| line + "\n").collect()
    }

    fn retry(&mut self, session: &mut Session) -> Result<(), String> {
        let ply: usize = self.debrief_of(session, None).retry.ok_or(Debrief::NO_RETRY)?;
        self.control.retry(session, ply);
        Ok(())
    }

    fn review(&mut self, session: &Session, in_full: bool) -> String {
        match playing_solver(self.options) {
            Ok(mut solver) => {
                let review: Review =
                    Review::of(session, None, &mut solver.scorer()).expect("nothing cancels it");
                if in_full {
                    review.to_text(Detail::Full)
                } else {
                    review::usual_text(&review, "Type review full")
                }
            }
            Err(error) => format!("Cannot review the game: {error}\n"),
        }
    }
}

pub fn run(flags: &Flags) -> Status {
    if flags.notation.is_given() && flags.moves.is_none() {
        return Err(Failure::usage("--zero-based and --to-move say how to read a position: give --moves"));
    }
    let setup: Setup = flags.setup()?;
    let mut dialogue: Dialogue = Dialogue { hints: flags.hints, ..flags.dialogue.resolve() };
    let on_terminal: bool = io::stdin().is_terminal() && io::stdout().is_terminal();
    let mut control = GameControl::new(saves::state_directory(), on_terminal);
    if on_terminal && !terminal_is_dumb() {
        dialogue.greeting = Some(match setup.variant.game.has_themes() {
            true => c"For a full-screen board, run: connect4 tui. For lessons: connect4 learn",
            false => c"For a full-screen board, run: connect4 tui",
        });
    }

    let mut session: Session = if let Some((path, session)) = flags.resumed()? {
        control.resume(&path, &session);
        dialogue.resumed = true;
        session
    } else if setup.variant.size.is_none() && setup.variant.game.has(STYLE_ASKS_SIZE) {
        // Until the size is known, the smallest board that suits the other flags stands in.
        dialogue.ask_size = true;
        let fitting: Option<Session> =
            setup.variant.game.sides().find_map(|side| on_square(&setup, side).ok());
        fitting.map_or_else(|| setup.session(), Ok).map_err(Failure::usage)?
    } else {
        setup.session().map_err(Failure::usage)?
    };
    if flags.moves.is_some() && !session.board().is_over() {
        // However it was given, the dialogue replays it in our own notation.
        dialogue.opening = session.move_list();
    }
    dialogue.first = who_starts(session.people(), flags.first());

    let options: Options = flags.book.added_to(flags.threads.options(), session.board())?;
    let mut host = PromptHost { setup, control, options, on_terminal };
    let ending: Ending = dialogue.run(&mut session, &mut host, &mut playing_solver(options)?.scorer());
    if let Some(warning) = host.control.warning() {
        warn(warning);
    }
    conclude(ending)
}

pub fn conclude(ending: Ending) -> Status {
    match ending {
        Ending::Quit => Ok(()),
        Ending::LongLine => {
            Err(Failure::error(format!("a line of input is too long: over {} KiB", MAX_LINE / 1024)))
        }
        Ending::WrongAnswers => {
            Err(Failure::error(format!("giving up after {MAX_WRONG_ANSWERS} wrong answers in a row")))
        }
        Ending::ReadError(error) => Err(Failure::error(format!("cannot read the input: {error}"))),
        Ending::WriteError(error) => Err(error.into()),
    }
}
