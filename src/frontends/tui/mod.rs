//! The full-screen game. It draws and listens; the assembly session plays.

mod analysis;
mod animation;
mod app;
mod choices;
mod editor;
mod games;
mod input;
mod lessons;
mod openings;
mod page;
mod palette;
mod play;
mod request;
mod selection;
mod services;
mod terminal;
mod title;
mod training;
mod view;

pub use choices::Choices;
pub use palette::Palette;

use crate::Solver;
use crate::abi::{Session, Trail, system};
use crate::app::setup::GivenPosition;
use crate::app::signals;
use crate::app::thinker::{Thinker, Thought};
use crate::app::training::Course;
use crate::core::threads::{self, Stack};
use crate::formats::game_file::FoundGame;
use app::App;
use input::Input;
use libc::{SIGCONT, SIGTSTP};
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};
use terminal::Screen;

pub enum Opening {
    Title,
    /// The title screen's form for a new game.
    Settings,
    Lessons,
    Openings(Box<Trail>),
    Game(GivenPosition),
    Resume(PathBuf, Session),
    Analysis(FoundGame),
    History,
    /// The menu, or one of its trainings.
    Training(Option<Course>),
}

pub struct Launch {
    pub choices: Choices,
    pub opening: Opening,
    pub seed: Option<u64>,
    pub palette: Palette,
    pub animated: bool,
    pub delay: Duration,
    pub state_directory: Option<PathBuf>,
}

/// Everything that can wake the drawing thread.
enum Event {
    Input(Input),
    /// With the number of the request that it answers.
    Thought(u64, Thought),
    AskedToStop,
    Continued,
    InputEnded,
}

/// Plays until the player quits or the terminal is lost. Then passes on the warning of a failed save.
pub fn run(launch: Launch, solver: Solver, warn: impl FnOnce(&str)) -> io::Result<()> {
    let (sender, events): (Sender<Event>, Receiver<Event>) = channel();
    let on_thought: Sender<Event> = sender.clone();
    let deliver = move |request: u64, thought: Thought| _ = on_thought.send(Event::Thought(request, thought));
    let mut app = App::new(launch, Thinker::start(solver, deliver)?);
    let result: io::Result<()> = show(&mut app, sender, &events);
    if let Some(warning) = app.save_warning() {
        warn(warning);
    }
    result
}

fn show(app: &mut App, sender: Sender<Event>, events: &Receiver<Event>) -> io::Result<()> {
    let may_suspend: bool = system::has_default_action(SIGTSTP);
    let (on_signal, on_loss): (Sender<Event>, Sender<Event>) = (sender.clone(), sender.clone());
    signals::watch([SIGTSTP, SIGCONT], move |signal| {
        let _ = on_signal.send(if signal == SIGTSTP { Event::AskedToStop } else { Event::Continued });
    })?;
    let mut screen = Screen::enter()?;
    threads::start(Stack::Usual, move || input::listen(&sender))?;
    // The listener cannot tell: crossterm retries for ever after the end of input, or an error.
    threads::start(Stack::Usual, move || {
        system::terminal::wait_for_loss();
        let _ = on_loss.send(Event::InputEnded);
    })?;

    while !app.has_quit() {
        screen.draw(|frame| app.draw(frame))?;
        // With nothing due, this sleeps until something happens.
        let first: Option<Event> = match app.wake_at() {
            Some(due) => events.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
            None => events.recv().ok(),
        };
        for event in first.into_iter().chain(events.try_iter()) {
            match event {
                Event::Input(Input::Suspend) if may_suspend => screen.suspend(true)?,
                Event::AskedToStop => screen.suspend(false)?,
                Event::Continued => screen.take_over()?,
                Event::InputEnded => return Ok(()),
                Event::Input(input) => app.handle(input),
                Event::Thought(request, thought) => app.receive(request, thought),
            }
        }
        app.advance();
    }
    Ok(())
}
