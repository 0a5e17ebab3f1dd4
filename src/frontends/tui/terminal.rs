//! Takes over the terminal, and gives it back however the program ends.

use crate::abi::system;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute, style};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};
use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::{panic, process};

const PANIC_STATUS: i32 = 101;
const FRAME_BYTES: usize = 64 * 1024;

/// Ratatui's own clean-up prints a complaint, and panics, if the terminal has gone.
pub struct Screen(ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>);

fn take_over() -> io::Result<()> {
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture, cursor::Hide)
}

/// Failures are ignored: the terminal may have hung up.
fn give_back() {
    let _ =
        execute!(io::stdout(), style::ResetColor, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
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
        let screen = Self(ManuallyDrop::new(Terminal::new(backend)?));
        take_over()?;
        Ok(screen)
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.0.draw(paint).map(drop)
    }

    pub fn suspend(&mut self, whole_job: bool) -> io::Result<()> {
        give_back();
        system::suspend(whole_job);
        self.resume()
    }

    /// A shell may have changed the modes and the picture while we were stopped.
    pub fn resume(&mut self) -> io::Result<()> {
        disable_raw_mode()?;
        take_over()?;
        // Forgets the last frame, so that the next is drawn whole.
        self.0.swap_buffers();
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}
