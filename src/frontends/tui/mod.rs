//! The full-screen game. It draws and listens; the assembly session plays.

mod animation;
mod app;
mod choices;
mod input;
mod play;
mod terminal;
mod theme;
mod thinker;
mod title;
mod view;

pub use choices::Choices;
pub use theme::Theme;

use crate::Solver;
use crate::abi::Session;
use crate::services::signals;
use app::App;
use input::Input;
use libc::{SIGCONT, SIGTSTP};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};
use std::{io, thread};
use terminal::Screen;
use thinker::{Thinker, Thought};

pub enum Opening {
    Title,
    /// From these moves.
    Game(String),
    Resume(PathBuf, Session),
}

pub struct Launch {
    pub choices: Choices,
    pub opening: Opening,
    pub seed: Option<u64>,
    pub theme: Theme,
    pub animated: bool,
    pub delay: Duration,
    pub state_directory: Option<PathBuf>,
}

/// Everything that can wake the drawing thread.
enum Event {
    Input(Input),
    /// With the number of the request that it answers.
    Thought(u64, Thought),
    Signal(i32),
    InputEnded,
}

pub fn run(launch: Launch, solver: Solver) -> io::Result<()> {
    let (sender, events): (Sender<Event>, Receiver<Event>) = channel();
    let on_signal: Sender<Event> = sender.clone();
    signals::watch(signals::fatal().chain([SIGTSTP, SIGCONT]), move |signal| {
        let _ = on_signal.send(Event::Signal(signal));
    })?;
    let mut app = App::new(launch, Thinker::start(solver, sender.clone())?);
    let mut screen = Screen::enter()?;
    thread::Builder::new().spawn(move || input::listen(&sender))?;

    while !app.has_quit() {
        screen.draw(|frame| app.draw(frame))?;
        // With nothing due, this sleeps until something happens.
        let first: Option<Event> = match app.wake_at() {
            Some(due) => events.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
            None => events.recv().ok(),
        };
        for event in first.into_iter().chain(events.try_iter()) {
            match event {
                Event::Input(Input::Suspend) => screen.suspend(true)?,
                Event::Signal(SIGTSTP) => screen.suspend(false)?,
                Event::Signal(SIGCONT) => screen.resume()?,
                Event::Signal(signal) => {
                    drop(screen);
                    signals::die_of(signal);
                }
                Event::InputEnded => return Ok(()),
                Event::Input(input) => app.handle(input),
                Event::Thought(request, thought) => app.receive(request, thought),
            }
        }
        app.advance();
    }
    Ok(())
}
