//! Flags that several subcommands share.

use super::Failure;
use crate::abi::{Board, Dialogue, Game, Level, Side};
use crate::app::arena::Clock;
use crate::app::setup::{GivenPosition, Size, Variant};
use crate::core::reader::Reader;
use crate::core::reader::cells::CellOrder;
use crate::core::solver::{MAX_MEMORY_MIB, MAX_THREADS};
use crate::formats::book;
use crate::formats::game_file::Finder;
use crate::formats::position_file::FileSettings;
use crate::formats::shown;
use crate::formats::table::ColumnChoice;
use crate::{Cpu, Error, OpeningBook, Options, Solver};
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, Command, ValueEnum};
use std::env;
use std::ffi::OsStr;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

/// Takes any level, and offers the named ones to `--help` and to shells.
#[derive(Clone)]
struct LevelParser;

impl TypedValueParser for LevelParser {
    type Value = Level;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<Level, clap::Error> {
        let parse =
            |text: &str| Level::named(text).ok_or_else(|| format!("expected {}, or auto", Level::choices()));
        parse.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Level::names().chain(["auto"]).map(PossibleValue::new)))
    }
}

pub fn level_parser() -> impl TypedValueParser<Value = Level> {
    LevelParser
}

fn game_parser() -> impl TypedValueParser<Value = Game> {
    PossibleValuesParser::new(Game::all().map(Game::name))
        .try_map(|name| Game::named(&name).ok_or("no such game"))
}

fn order_parser() -> impl TypedValueParser<Value = CellOrder> {
    let named =
        |name: String| CellOrder::NAMED.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(CellOrder::NAMED.map(|(name, _)| name))
        .try_map(move |name| named(name).map(|(_, order)| order).ok_or("no such order"))
}

pub fn from_one_to(most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most as u64)
}

#[derive(Args)]
pub struct VariantFlags {
    /// The game to play [default: connect4]
    #[arg(long, value_parser = game_parser(), ignore_case = true)]
    pub game: Option<Game>,
    /// The board: N for tic-tac-toe (3 to 25) and gomoku (5 to 25), WxH for Connect Four (4 to 16 each way)
    #[arg(long, value_name = "N|WxH")]
    pub size: Option<Size>,
    /// How many in a row win
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    pub connect: Option<u32>,
    /// In gomoku, six in a row do not win
    #[arg(long)]
    exact: bool,
}

impl VariantFlags {
    pub fn variant(&self) -> Variant {
        let game: Game = self.game.unwrap_or_default();
        let game: Game = game.exact().filter(|_| self.exact).unwrap_or(game);
        Variant { game, size: self.size, connect: self.connect }
    }

    /// Refuses `--exact` for a game without that form, in whichever command. clap cannot make one
    /// flag depend on the value of another.
    pub fn check(matches: &ArgMatches) -> Result<(), String> {
        let matches: &ArgMatches = matches.subcommand().map_or(matches, |(_, inner)| inner);
        if !matches!(matches.try_get_one::<bool>("exact"), Ok(Some(true))) {
            return Ok(());
        }
        let game: Game = matches.get_one::<Game>("game").copied().unwrap_or_default();
        game.listed_form().exact().map(drop).ok_or_else(|| "--exact needs --game gomoku".into())
    }
}

// The board of a command that only solves.
#[derive(Args)]
pub struct BoardFlags {
    /// The board: 4 to 16 each way, with W x (H + 1) at most 128 [default: 7x6]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// How many in a row win [default: 4]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    connect: Option<u32>,
}

impl BoardFlags {
    /// The empty board. Fails if there is none such, or the solver cannot hold it.
    pub fn board(&self) -> Result<Board, String> {
        let board: Board =
            Variant { game: Game::default(), size: self.size, connect: self.connect }.board()?;
        board.solvable().map(|_| board)
    }

    pub fn is_given(&self) -> bool {
        self.size.is_some() || self.connect.is_some()
    }
}

/// What a command needs to be told of a Connect Four board; empty for the standard one.
pub fn flags_for(board: &Board) -> String {
    let size: String = format!("--size {}", Size::of(board));
    match board.shape().connect {
        _ if board.bitboards().is_some() => String::new(),
        4 => size,
        connect => format!("{size} --connect {connect}"),
    }
}

/// The command that analyses a position, given its moves as one word.
pub fn analyze_command(board: &Board, moves: &str) -> String {
    let words: [&str; 3] = ["connect4 analyze", &flags_for(board), moves];
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<&str>>().join(" ")
}

#[derive(Clone, Copy, ValueEnum)]
enum SideChoice {
    X,
    O,
}

// What settles a position that could be read two ways.
#[derive(Args)]
pub struct NotationFlags {
    /// Count columns from 0, as most programs do
    #[arg(long)]
    zero_based: bool,
    /// The side to move on a board whose counts do not tell [default: x]
    #[arg(long, value_enum, value_name = "SIDE", ignore_case = true)]
    to_move: Option<SideChoice>,
    /// The order of a board's cells [default: rows-from-top; for x, o and b, columns-from-bottom]
    #[arg(long, value_name = "ORDER", value_parser = order_parser(), ignore_case = true)]
    cells: Option<CellOrder>,
}

impl NotationFlags {
    fn side(&self) -> Option<Side> {
        self.to_move.map(|choice| Side::BOTH[choice as usize])
    }

    pub fn applied_to(&self, text: String) -> GivenPosition {
        GivenPosition { text, zero_based: self.zero_based, to_move: self.side(), cells: self.cells }
    }

    pub fn reader(&self, empty: Board) -> Result<Reader, String> {
        let reader = Reader {
            zero_based: self.zero_based,
            to_move: self.side(),
            cells: self.cells,
            ..Reader::new(empty)
        };
        match self.zero_based && !reader.has_columns() {
            true => {
                Err(format!("--zero-based is for Connect Four's columns, not for {}", empty.game().title()))
            }
            false => Ok(reader),
        }
    }

    pub fn is_given(&self) -> bool {
        self.zero_based || self.to_move.is_some() || self.cells.is_some()
    }
}

#[derive(Args)]
pub struct ColumnFlag {
    /// A table's column of positions, by name or by number from 1 [default: moves, position or sequence]
    #[arg(long, value_name = "NAME|NUMBER")]
    pub column: Option<ColumnChoice>,
}

// How a file of many positions is read.
#[derive(Args)]
pub struct ReadFlags {
    #[command(flatten)]
    pub notation: NotationFlags,
    #[command(flatten)]
    pub table: ColumnFlag,
}

impl ReadFlags {
    /// For files of positions to solve, in which a line of JSON may name a board of its own.
    pub fn table_settings(&self, empty: Board, has_scores: bool) -> Result<FileSettings, String> {
        let reader = Reader { any_size: true, ..self.notation.reader(empty)? };
        Ok(FileSettings { reader, column: self.table.column.clone(), has_scores, answers_each_line: false })
    }
}

// How the one game in a text or a file is found.
#[derive(Args)]
pub struct FindFlags {
    #[command(flatten)]
    table: ColumnFlag,
    /// Which game to take from a file that has several, such as a match's log
    #[arg(long, value_name = "N", value_parser = from_one_to(usize::MAX))]
    game_number: Option<usize>,
}

impl FindFlags {
    pub fn finder(&self, variant: Variant, notation: &NotationFlags) -> Result<Finder, String> {
        let reader = Reader { any_size: true, ..notation.reader(variant.board()?)? };
        Ok(Finder { reader, column: self.table.column.clone(), game_number: self.game_number })
    }

    pub fn is_given(&self) -> bool {
        self.table.column.is_some() || self.game_number.is_some()
    }
}

// How `analyze` and `review` find their one game.
#[derive(Args)]
pub struct GameFlags {
    #[command(flatten)]
    pub variant: VariantFlags,
    #[command(flatten)]
    notation: NotationFlags,
    #[command(flatten)]
    find: FindFlags,
}

impl GameFlags {
    pub fn finder(&self) -> Result<Finder, String> {
        self.find.finder(self.variant.variant(), &self.notation)
    }
}

const MAX_TIME_MS: usize = 86_400_000;

#[derive(Args)]
pub struct ClockFlags {
    /// An engine's time for each move; it forfeits a second after that
    #[arg(long, value_name = "MS", default_value_t = 100, value_parser = from_one_to(MAX_TIME_MS))]
    movetime: usize,
    /// An engine's time to start up, and to answer each `isready`
    #[arg(long, value_name = "MS", default_value_t = 60_000, value_parser = from_one_to(MAX_TIME_MS))]
    startup_time: usize,
}

impl ClockFlags {
    pub fn clock(&self) -> Clock {
        let [movetime, startup_time] =
            [self.movetime, self.startup_time].map(|ms| Duration::from_millis(ms as u64));
        Clock { movetime, startup_time }
    }
}

#[derive(Args)]
pub struct ThreadFlag {
    /// Threads to search with [default: all cores]
    #[arg(long, value_name = "N", value_parser = from_one_to(MAX_THREADS))]
    threads: Option<usize>,
}

impl ThreadFlag {
    pub fn options(&self) -> Options {
        self.threads.map_or(Options::new(), |threads| Options::new().threads(threads))
    }

    pub fn solver(&self) -> Result<Solver, Error> {
        playing_solver(self.options())
    }
}

/// A solver for playing and coaching, which make do with a small table if they must.
pub fn playing_solver(options: Options) -> Result<Solver, Error> {
    Solver::with_options(options).or_else(|_| Solver::with_options(options.memory_mib(1)))
}

#[derive(Args)]
pub struct BookFlag {
    /// An opening book for this board, from `connect4 book build`
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

impl BookFlag {
    /// The options with the book, if one is given. Fails unless it is a whole book for this board.
    pub fn added_to(&self, options: Options, board: &Board) -> Result<Options, Failure> {
        let Some(path) = &self.book else { return Ok(options) };
        let refused = |cause: String| Failure::usage(format!("{}: {cause}", shown(path)));
        let bytes: Vec<u8> = book::read(path).map_err(Failure::usage)?;
        let book = OpeningBook::from_bytes(bytes.leak()).map_err(|error| refused(error.to_string()))?;
        book.0.check_board(board).map_err(refused)?;
        Ok(options.opening_book(book))
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum CpuChoice {
    Auto,
    Baseline,
    Avx2,
    Plain,
}

#[derive(Args)]
pub struct SearchFlags {
    #[command(flatten)]
    threads: ThreadFlag,
    /// The size of the solver's table
    #[arg(long, value_name = "MIB", default_value_t = 64, value_parser = from_one_to(MAX_MEMORY_MIB))]
    memory: usize,
    /// The instructions to search with; plain is a simple, slow search for a second opinion
    #[arg(long, value_enum, default_value = "auto")]
    cpu: CpuChoice,
}

impl SearchFlags {
    pub fn options(&self) -> Options {
        self.threads.options().memory_mib(self.memory).cpu(match self.cpu {
            CpuChoice::Auto => Cpu::Auto,
            CpuChoice::Baseline => Cpu::Baseline,
            CpuChoice::Avx2 => Cpu::Avx2,
            CpuChoice::Plain => Cpu::Plain,
        })
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum When {
    Auto,
    Always,
    Never,
}

#[derive(Args)]
pub struct ColourFlag {
    /// When to use colour; auto honours NO_COLOR and TERM=dumb
    #[arg(long, value_enum, value_name = "WHEN", default_value = "auto")]
    color: When,
}

pub fn terminal_is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|term| term == "dumb")
}

impl ColourFlag {
    pub fn wanted(&self) -> bool {
        match self.color {
            When::Always => true,
            When::Never => false,
            When::Auto => {
                io::stdout().is_terminal()
                    && !terminal_is_dumb()
                    && env::var_os("NO_COLOR").is_none_or(|set| set.is_empty())
            }
        }
    }

    /// A dialogue that suits where the input and output are.
    pub fn dialogue(&self, delay: Option<u32>) -> Dialogue {
        let on_terminal: bool = io::stdout().is_terminal();
        Dialogue {
            echoes: io::stdin().is_terminal() && on_terminal,
            colour: self.wanted(),
            marks: on_terminal,
            delay_ms: delay.unwrap_or(if on_terminal { USUAL_DELAY_MS } else { 0 }),
            ..Dialogue::default()
        }
    }
}

#[derive(Args)]
pub struct DialogueFlags {
    /// The computer's pause in milliseconds [default: 500 on a terminal, otherwise 0]
    #[arg(long, value_name = "MS")]
    pub delay: Option<u32>,
    #[command(flatten)]
    pub colour: ColourFlag,
}

impl DialogueFlags {
    pub fn resolve(&self) -> Dialogue {
        self.colour.dialogue(self.delay)
    }
}

pub const USUAL_DELAY_MS: u32 = 500;
