//! Takes over the terminal, and gives it back however the program ends.

use crate::abi::system;
use crate::abi::system::terminal::{Rescue, wait_for_foreground};
use crate::app::signals;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute, queue, style};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};
use std::io::{self, BufWriter, Stdout, Write};
use std::mem::ManuallyDrop;
use std::{panic, process};

const PANIC_STATUS: i32 = 101;
const FRAME_BYTES: usize = 64 * 1024;

pub struct Screen {
    /// Ratatui's own clean-up prints a complaint, and panics, if the terminal has gone.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    /// Only while we have the terminal. A stopped game leaves signals to the kernel, which can
    /// end it without letting it run into another stop.
    rescue: Option<Rescue>,
}

/// What undoes `take_over`, apart from the terminal's modes.
fn parting_sequence() -> Vec<u8> {
    let mut bytes: Vec<u8> = Vec::new();
    queue!(bytes, style::ResetColor, DisableMouseCapture, LeaveAlternateScreen, cursor::Show)
        .expect("memory takes any write");
    bytes
}

/// Failures are ignored: the terminal may have hung up.
fn give_back() {
    let _ = io::stdout().write_all(&parting_sequence()).and_then(|()| io::stdout().flush());
    let _ = disable_raw_mode();
}

impl Screen {
    pub fn enter() -> io::Result<Self> {
        // The theme has already weighed NO_COLOR against --color.
        style::force_color_output(true);
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            process::exit(PANIC_STATUS);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout()));
        let mut screen = Self { terminal: ManuallyDrop::new(Terminal::new(backend)?), rescue: None };
        screen.take_over()?;
        Ok(screen)
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(paint).map(drop)
    }

    pub fn suspend(&mut self, whole_job: bool) -> io::Result<()> {
        give_back();
        self.rescue = None;
        system::suspend(whole_job);
        self.take_over()
    }

    /// Also for after a stop, in which a shell may have changed the modes and the picture.
    pub fn take_over(&mut self) -> io::Result<()> {
        self.rescue = None;
        wait_for_foreground()?;
        disable_raw_mode()?;
        self.rescue = Some(Rescue::arm(signals::fatal().chain(signals::FAULTS), parting_sequence())?);
        enable_raw_mode()?;
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            Clear(ClearType::All),
            EnableMouseCapture,
            cursor::Hide
        )?;
        // Forgets the last frame, so that the next is drawn whole.
        self.terminal.swap_buffers();
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}
