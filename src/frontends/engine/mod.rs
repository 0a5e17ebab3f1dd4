//! The Universal Game Interface. One thread reads commands and answers at once; another searches.

pub mod command;
mod thinking;

use crate::abi::{Board, Level, Outcome, Side, random_next};
use crate::core::solver::{MAX_MEMORY_MIB, MAX_THREADS};
use crate::services::formats::lines::Lines;
use crate::{Canceller, Options, Solver};
use command::{Command, Go, Query};
use std::io::{self, Read, Write};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};
use std::time::Instant;
use thinking::Task;

/// A script may send this many searches ahead before the engine stops reading.
const QUEUED_SEARCHES: usize = 64;

#[derive(Clone, Copy)]
pub struct Settings {
    pub level: Level,
    pub options: Options,
    pub seed: u64,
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
    empty: Board,
    board: Board,
    settings: Settings,
    /// Made when first needed, and only for the board that has one.
    solver: Option<Arc<Mutex<Solver>>>,
    /// The searches that may not have finished, and whether each is infinite.
    searches: Vec<(Canceller, bool)>,
    tasks: SyncSender<Task>,
    thinker: Thread,
    output: &'a Output<W>,
}

/// Runs until `quit` or the end of the input.
pub fn serve(
    empty: Board,
    settings: Settings,
    input: impl Read,
    output: impl Write + Send,
) -> io::Result<()> {
    let output = Output(Mutex::new((output, Ok(()))));
    thread::scope(|scope| -> io::Result<()> {
        let (tasks, queue) = sync_channel::<Task>(QUEUED_SEARCHES);
        let think = || queue.into_iter().for_each(|task| task.run(|line| output.say(line)));
        let thinker: Thread = thread::Builder::new().spawn_scoped(scope, think)?.thread().clone();
        let mut engine = Engine {
            empty,
            board: empty,
            settings,
            solver: None,
            searches: Vec::new(),
            tasks,
            thinker,
            output: &output,
        };
        for line in Lines::new(input) {
            match line
                .map_err(|error| error.to_string())
                .and_then(|line| command::parse(line.text()?, &empty))
            {
                Ok(Some(Command::Quit)) => {
                    engine.stop(|_| true);
                    break;
                }
                Ok(command) => command.into_iter().for_each(|command| engine.obey(command)),
                Err(cause) => output.say(&format!("info string {cause}")),
            }
            if output.has_failed() {
                break;
            }
        }
        // A script that has sent all its commands still gets the moves that it asked for.
        engine.stop(|infinite| infinite || output.has_failed());
        Ok(())
    })?;
    output.0.into_inner().expect("no thread has panicked").1
}

impl<W: Write> Engine<'_, W> {
    fn obey(&mut self, command: Command) {
        match command {
            Command::Ugi => self.introduce(),
            Command::IsReady => {
                self.prepare();
                self.output.say("readyok");
            }
            Command::NewGame => self.board = self.empty,
            Command::Hash(mib) => self.reconfigure(self.settings.options.memory_mib(mib)),
            Command::Threads(threads) => self.reconfigure(self.settings.options.threads(threads)),
            Command::Level(level) => self.settings.level = level,
            Command::Position(board) => self.board = *board,
            Command::Go(go) => self.go(go),
            Command::Query(query) => self.output.say(&format!("response {}", self.answer(&query))),
            Command::Stop | Command::Quit => self.stop(|_| true),
        }
    }

    fn introduce(&self) {
        let levels: String = self.empty.levels().iter().map(|level| format!(" var {level}")).collect();
        let lines: [String; 6] = [
            format!("id name connect4 {}", env!("CARGO_PKG_VERSION")),
            "id author The connect4 contributors".into(),
            format!("option name hash type spin default 64 min 1 max {MAX_MEMORY_MIB}"),
            format!(
                "option name threads type spin default {} min 1 max {MAX_THREADS}",
                self.settings.options.thread_count()
            ),
            format!("option name level type combo default {}{levels}", self.settings.level),
            "ugiok".into(),
        ];
        self.output.say(&lines.join("\n"));
    }

    fn prepare(&mut self) {
        if self.solver.is_none() && self.empty.bitboards().is_some() {
            let solver = Solver::with_options(self.settings.options).or_else(|error| {
                self.output.say(&format!("info string {error}; using 1 MiB"));
                Solver::with_options(self.settings.options.memory_mib(1))
            });
            self.solver = solver.ok().map(|solver| Arc::new(Mutex::new(solver)));
        }
    }

    fn reconfigure(&mut self, options: Options) {
        (self.settings.options, self.solver) = (options, None);
    }

    fn go(&mut self, go: Go) {
        let received = Instant::now();
        self.stop(|infinite| infinite);
        self.prepare();
        // The task holds the only other handle, until it is done.
        self.searches.retain(|(stop, _)| Arc::strong_count(&stop.0) > 1);
        let stop = Canceller::default();
        self.searches.push((stop.clone(), go.infinite));
        let seed: u64 = random_next(&mut self.settings.seed);
        let task = Task {
            board: self.board,
            level: self.settings.level,
            go,
            received,
            seed,
            solver: self.solver.clone(),
            stop,
        };
        self.tasks.send(task).expect("the thinker outlives the engine");
    }

    /// Stops the searches that `which` picks, given whether each is infinite.
    fn stop(&self, which: impl Fn(bool) -> bool) {
        self.searches.iter().filter(|(_, infinite)| which(*infinite)).for_each(|(stop, _)| stop.cancel());
        self.thinker.unpark();
    }

    fn answer(&self, query: &Query) -> String {
        match (query, self.board.outcome()) {
            (Query::FirstPlayersTurn, _) => (self.board.turn() == Side::X).to_string(),
            (Query::GameOver, _) => self.board.is_over().to_string(),
            (Query::Result, Outcome::Won(side)) => format!("p{}win", side as usize + 1),
            (Query::Result, Outcome::Drawn) => "draw".into(),
            (Query::Result, Outcome::Playing) => "none".into(),
        }
    }
}
