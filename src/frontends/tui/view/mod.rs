//! Drawing. Nothing here changes the game.

mod board;
mod cells;
pub mod help;
mod key_bar;
mod panel;
pub mod play;
mod shapes;
pub mod title;

use super::Theme;
use super::title::Row;
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Text;
use ratatui::widgets::{Clear, Paragraph, Wrap};

const MIN_WIDTH: u16 = 60;
const MIN_HEIGHT: u16 = 18;
/// Enough for the cause, which comes before the folder.
const WARNING_LINES: usize = 3;

#[derive(Clone, Copy)]
pub enum Target {
    /// With the way in which a click changes it.
    Row(Row, isize),
    /// Starts a game, whichever row is selected.
    Start,
    Cell(usize),
    /// By its place in the list, from 0.
    Move(usize),
    Key(KeyCode),
}

/// What the last frame put where.
#[derive(Default)]
pub struct Targets {
    areas: Vec<(Rect, Target)>,
    /// The first column and row in view, on a board that scrolls.
    scroll: (usize, usize),
    /// The first line of the help that did not fit.
    pub more_help: Option<usize>,
}

impl Targets {
    /// What was drawn later lies on top.
    pub fn at(&self, position: Position) -> Option<Target> {
        self.areas.iter().rfind(|(area, _)| area.contains(position)).map(|&(_, target)| target)
    }
}

pub fn is_too_small(window: Size) -> bool {
    window.width < MIN_WIDTH || window.height < MIN_HEIGHT
}

/// Stands in place of everything else.
pub fn ask_for_room(frame: &mut Frame) -> Targets {
    let Rect { width, height, .. } = frame.area();
    let text: String = format!("Window too small: needs {MIN_WIDTH}x{MIN_HEIGHT}, has {width}x{height}.");
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), frame.area());
    Targets::default()
}

/// Draws any warning across the top, and returns the room beneath it.
pub fn draw_warning(frame: &mut Frame, warning: Option<&str>, theme: &Theme) -> Rect {
    let screen: Rect = frame.area();
    let lines: Vec<String> = wrapped(&showable(warning.unwrap_or_default(), theme), screen.width);
    let height: u16 = lines.len().min(WARNING_LINES) as u16;
    let banner = Rect { height, ..screen };
    frame.render_widget(Clear, banner);
    frame.render_widget(Paragraph::new(Text::from_iter(lines)).bold().reversed(), banner);
    Rect { y: screen.y + height, height: screen.height - height, ..screen }
}

/// Breaks a text between words. A word that is longer than a line stays whole.
fn wrapped(text: &str, width: u16) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= width.into() => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// A rectangle of this size in the middle of another, or as much of it as fits.
fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height): (u16, u16) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Text from outside, such as a name, as this terminal can show it.
fn showable(text: &str, theme: &Theme) -> String {
    text.chars().map(|character| if theme.ascii && !character.is_ascii() { '?' } else { character }).collect()
}
