//! The Universal Game Interface. One thread reads commands and answers at once, another searches,
//! and a third keeps the time.

pub mod command;
pub mod settings;
mod thinking;
mod timekeeper;

use crate::abi::{Board, Outcome, Side, random_next};
use crate::app::history;
use crate::app::setup::Variant;
use crate::core::threads::{self, Stack};
use crate::formats::lines::{Line, Lines};
use crate::{Options, Solver};
use command::{Command, Go, Query};
use settings::Settings;
use std::io::{self, Read, Write};
use std::sync::mpsc::{SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};
use std::time::Instant;
use thinking::{Flags, Task};
use timekeeper::{Schedule, keep_time};

/// A script may send this many searches ahead before the engine stops reading.
const QUEUED_SEARCHES: usize = 64;

pub enum Breakdown {
    NoThread(io::Error),
    Output(io::Error),
}

/// Whole lines from either thread. The first failure is kept.
struct Output<W>(Mutex<(W, io::Result<()>)>);

impl<W: Write> Output<W> {
    fn say(&self, line: &str) {
        let (writer, status) = &mut *self.0.lock().expect("no thread has panicked");
        if status.is_ok() {
            *status = writeln!(writer, "{line}").and_then(|()| writer.flush());
        }
    }

    fn has_failed(&self) -> bool {
        self.0.lock().expect("no thread has panicked").1.is_err()
    }
}

struct Engine<'a, W> {
    settings: Settings,
    /// The last board that the settings made, before any move.
    empty: Board,
    /// Why they make none now. Options come in any order, so the next may mend that.
    conflict: Option<String>,
    /// The last position that was accepted, and whether one has been refused since.
    board: Board,
    is_refused: bool,
    /// The generator's state over the engine's whole life, and since this game began.
    lifelong_random: u64,
    game_random: u64,
    /// Made when first needed.
    solver: Option<Arc<Mutex<Solver>>>,
    memory: Memory,
    /// The searches that may not have finished, and whether each is infinite.
    searches: Vec<(Flags, bool)>,
    tasks: SyncSender<Task>,
    thinker: Thread,
    output: &'a Output<W>,
}

/// What the solver remembers, once the searches that were asked for are done.
#[derive(Clone, Copy, PartialEq)]
enum Memory {
    Nothing,
    ThisGame,
    AnEarlierGame,
}

/// Runs until `quit` or the end of the input. `empty` is the board of the settings.
pub fn serve(
    empty: Board,
    settings: Settings,
    input: impl Read,
    output: impl Write + Send,
) -> Result<(), Breakdown> {
    let output = &Output(Mutex::new((output, Ok(()))));
    thread::scope(|scope| -> io::Result<()> {
        // Both threads start before the solver's table can take the room for their stacks.
        let ((timekeeper, schedules), (tasks, queue)) =
            (channel::<Schedule>(), sync_channel::<Task>(QUEUED_SEARCHES));
        threads::start_in(scope, Stack::Usual, move || keep_time(&schedules))?;
        let think = move || queue.iter().for_each(|task| task.run(&timekeeper, |line| output.say(line)));
        let thinker: Thread = threads::start_in(scope, Stack::Usual, think)?;
        let mut engine = Engine {
            settings,
            empty,
            conflict: None,
            board: empty,
            is_refused: false,
            lifelong_random: settings.seed,
            game_random: settings.seed,
            solver: None,
            memory: Memory::Nothing,
            searches: Vec::new(),
            tasks,
            thinker,
            output,
        };
        engine.listen(input);
        Ok(())
    })
    .map_err(Breakdown::NoThread)?;
    let (_, status) = &mut *output.0.lock().expect("no thread has panicked");
    std::mem::replace(status, Ok(())).map_err(Breakdown::Output)
}

/// A line that is too long to read may have been one too.
fn may_be_a_position(line: &Line) -> bool {
    line.bytes()
        .map_or(true, |bytes| String::from_utf8_lossy(bytes).split_whitespace().next() == Some("position"))
}

impl<W: Write> Engine<'_, W> {
    fn listen(&mut self, input: impl Read) {
        for line in Lines::new(input) {
            match line.map_err(|error| error.to_string()).and_then(|line| self.read(&line)) {
                Ok(Some(Command::Quit)) => return self.stop(|_| true),
                Ok(command) => command.into_iter().for_each(|command| self.obey(command)),
                Err(cause) => self.inform(&cause),
            }
            if self.output.has_failed() {
                break;
            }
        }
        // A script that has sent all its commands still gets the moves that it asked for.
        self.stop(|infinite| infinite || self.output.has_failed());
    }

    fn read(&mut self, line: &Line) -> Result<Option<Command>, String> {
        let command = line.text().and_then(|text| command::parse(text, &self.empty));
        self.is_refused |= command.is_err() && may_be_a_position(line);
        command
    }

    fn inform(&self, text: &str) {
        self.output.say(&format!("info string {text}"));
    }

    fn obey(&mut self, command: Command) {
        let variant: Variant = self.settings.variant;
        match command {
            Command::Ugi => self.introduce(),
            Command::IsReady => {
                self.get_ready();
                self.output.say("readyok");
            }
            Command::NewGame => self.new_game(),
            Command::Hash(mib) => self.reconfigure(self.settings.options.memory_mib(mib)),
            Command::Threads(threads) => self.reconfigure(self.settings.options.threads(threads)),
            Command::OwnBook(book) => self.reconfigure(self.settings.options.book(book)),
            Command::Level(level) => {
                self.settings.level = Some(history::settled(level, |warning| self.inform(warning)))
            }
            Command::Game(game) => self.change_board(Variant { game, ..variant }),
            Command::Size(size) => self.change_board(Variant { size: Some(size), ..variant }),
            Command::Connect(connect) => self.change_board(Variant { connect, ..variant }),
            Command::Notation(notation) => self.settings.notation = notation,
            Command::Position(board) => (self.board, self.is_refused) = (*board, false),
            Command::Go(go) => self.go(go),
            Command::Query(query) => self.output.say(&format!("response {}", self.answer(&query))),
            Command::Stop | Command::Quit => self.stop(|_| true),
        }
    }

    fn introduce(&self) {
        let name: &str = concat!("id name connect4 ", env!("CARGO_PKG_VERSION"));
        let options: String = self.settings.describe(&self.empty).join("\n");
        self.output.say(&format!("{name}\nid author The connect4 contributors\n{options}\nugiok"));
    }

    fn new_game(&mut self) {
        (self.board, self.is_refused, self.game_random) = (self.empty, false, self.settings.seed);
        if self.memory == Memory::ThisGame {
            self.memory = Memory::AnEarlierGame;
        }
    }

    fn change_board(&mut self, variant: Variant) {
        self.settings.variant = variant;
        self.conflict = match variant.board() {
            Ok(empty) => {
                self.empty = empty;
                self.new_game();
                if let Some(Err(cause)) = self.settings.level.map(|level| empty.check_level(level)) {
                    self.inform(&format!("{cause} Playing as {}.", self.settings.level_on(&empty)));
                }
                None
            }
            Err(cause) => Some(format!("game, size and connect make no board ({cause})")),
        };
        self.conflict.as_ref().inspect(|conflict| self.inform(conflict));
    }

    fn reconfigure(&mut self, options: Options) {
        (self.settings.options, self.solver, self.memory) = (options, None, Memory::Nothing);
    }

    /// The solver, if this level uses one on this board.
    fn solver(&mut self) -> Option<Arc<Mutex<Solver>>> {
        if self.empty.grid().is_none() || !self.settings.level_on(&self.empty).uses_solver() {
            return None;
        }
        if self.solver.is_none() {
            let solver = Solver::with_options(self.settings.options).or_else(|error| {
                self.inform(&format!("{error}; using 1 MiB"));
                Solver::with_options(self.settings.options.memory_mib(1))
            });
            let solver =
                solver.inspect_err(|error| self.inform(&format!("{error}; playing without the solver")));
            self.solver = solver.ok().map(|solver| Arc::new(Mutex::new(solver)));
        }
        self.solver.clone()
    }

    /// Does the slow work that would otherwise fall on the clock, unless a search is in the way.
    fn get_ready(&mut self) {
        if self.searches.iter().all(|(flags, _)| flags.is_finished())
            && let Some(solver) = self.solver()
        {
            let mut solver = solver.lock().expect("no thread has panicked");
            match self.memory {
                Memory::Nothing | Memory::ThisGame => solver.commit_memory(),
                Memory::AnEarlierGame => {
                    solver.clear();
                    self.memory = Memory::Nothing;
                }
            }
        }
    }

    /// Fails if nobody knows what the position is.
    fn position(&self) -> Result<Board, String> {
        match &self.conflict {
            Some(conflict) => Err(conflict.clone()),
            None if self.is_refused => Err("the last position was refused".into()),
            None => Ok(self.board),
        }
    }

    fn go(&mut self, go: Go) {
        let received = Instant::now();
        self.stop(|infinite| infinite);
        let flags = Flags::default();
        self.searches.retain(|(flags, _)| !flags.is_finished());
        self.searches.push((flags.clone(), go.infinite));

        // Against a clock no search repeats exactly, so there the games may as well vary.
        let seeds: [u64; 2] = [&mut self.game_random, &mut self.lifelong_random].map(random_next);
        let solver: Option<Arc<Mutex<Solver>>> = self.solver();
        let must_clear: bool = self.memory == Memory::AnEarlierGame;
        if solver.is_some() {
            self.memory = Memory::ThisGame;
        }
        let task = Task {
            board: match self.position() {
                Ok(board) if board.is_over() => Err("the game is over".into()),
                position => position,
            },
            level: self.settings.level_on(&self.empty),
            notation: self.settings.notation,
            go,
            received,
            seed: seeds[usize::from(go.is_timed())],
            solver,
            must_clear,
            flags,
        };
        self.tasks.send(task).expect("the thinker outlives the engine");
    }

    /// Stops the searches that `which` picks, given whether each is infinite.
    fn stop(&self, which: impl Fn(bool) -> bool) {
        self.searches.iter().filter(|(_, infinite)| which(*infinite)).for_each(|(flags, _)| flags.stop());
        self.thinker.unpark();
    }

    /// With no position the game counts as over, or a runner that knows no rules would never end it.
    fn answer(&self, query: &Query) -> String {
        match (query, self.position().map(|board| board.outcome())) {
            (Query::FirstPlayersTurn, _) => (self.board.turn() == Side::X).to_string(),
            (Query::GameOver, outcome) => (outcome != Ok(Outcome::Playing)).to_string(),
            (Query::Result, Ok(Outcome::Won(side))) => format!("p{}win", side as usize + 1),
            (Query::Result, Ok(Outcome::Drawn)) => "draw".into(),
            (Query::Result, Ok(Outcome::Playing) | Err(_)) => "none".into(),
        }
    }
}
