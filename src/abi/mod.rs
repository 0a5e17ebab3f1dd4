//! Declarations, layouts, and the calls into the assembly and the system. The only `unsafe` is in
//! here; `core` adds to these types whatever needs none.
//!
//! The assembly trusts its callers. Each wrapper checks what the procedure's comment requires, or
//! takes a type that guarantees it.

#[macro_use]
mod declare;

mod atlas;
mod bitboards;
mod board;
mod book;
mod coach;
mod columns;
mod console;
mod episodes;
mod game;
mod grid;
mod lapses;
pub mod layout;
pub mod ledger;
pub mod lessons;
mod level;
mod map;
mod mapped_move;
mod memory;
mod player;
mod procedures;
pub mod reading;
mod scorer;
mod session;
mod sketch;
pub mod solver;
mod standard_episodes;
pub mod system;
mod themes;
mod training;
mod values;
mod view;
mod walk;
pub mod words;

pub use atlas::{Atlas, Breach, Findings, Listing, find_breach};
pub use bitboards::Bitboards;
pub use board::Board;
pub use book::{Book, BookParts, Books, CODES_BYTES, GridBook, Rank};
pub use columns::ColumnScores;
pub use console::{Dialogue, Ending, Host, board_as_text};
pub use episodes::{Episodes, Opener, SPARE_MASK_BYTES, StepArrays};
pub use game::Game;
pub use grid::Grid;
pub use lapses::Miss;
pub use layout::Suggestion;
pub use lessons::Lesson;
pub use level::Level;
pub use map::{Map, Trail};
pub use mapped_move::MappedMove;
pub use memory::{GUARDS_TEXT, Pages};
pub use player::bare_search::SearchLimits;
pub use player::{random_next, random_seed};
pub use reading::Impossible;
pub use scorer::Scorer;
pub use session::{Name, Session};
pub use sketch::{Sketch, SketchedCell};
pub use solver::{Limits, Worker, solver_best_path};
pub use standard_episodes::StandardEpisodes;
pub use themes::{Basis, Explanation, Plan, Reason, Theme, Threat, paragraph};
pub use training::{Course, DrilledLine, Mode, Step, Training};
pub use values::{Aid, Cell, First, Move, Next, Outcome, Seat, Side};
pub use view::Encoding;
pub use walk::Walk;

use std::ffi::{CStr, c_char};

/// # Safety
/// The pointer is to a terminated string in the assembly's constant data.
unsafe fn constant_text(pointer: *const c_char) -> &'static str {
    // SAFETY: the caller's promise; constant data lasts as long as the program.
    unsafe { CStr::from_ptr(pointer) }.to_str().expect("the assembly's texts are ASCII")
}

impl layout::Note {
    fn blank() -> Self {
        Self { format: c"".as_ptr(), figures: [0; 2] }
    }

    fn text(&self) -> String {
        // SAFETY: a note starts blank, and only the assembly changes it.
        let format: &str = unsafe { constant_text(self.format) };
        self.figures
            .iter()
            .fold(format.to_owned(), |text, figure| text.replacen("%d", &figure.to_string(), 1))
    }
}

/// The text before the terminator in a buffer that the assembly wrote.
fn terminated(buffer: &[u8]) -> String {
    String::from_utf8_lossy(buffer.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned()
}
