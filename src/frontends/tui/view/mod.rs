//! Drawing. Nothing here changes the game.

mod board;
mod cells;
pub mod keys;
mod panel;
pub mod play;
mod shapes;
pub mod title;

use super::Theme;
use super::title::Row;
use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

const MIN_WIDTH: u16 = 60;
const MIN_HEIGHT: u16 = 18;

#[derive(Clone, Copy)]
pub enum Target {
    /// With the way in which a click changes it.
    Row(Row, isize),
    Cell(usize),
}

/// What the last frame put where.
#[derive(Default)]
pub struct Targets {
    areas: Vec<(Rect, Target)>,
    /// The first column and row in view, on a board that scrolls.
    scroll: (usize, usize),
}

impl Targets {
    /// What was drawn later lies on top.
    pub fn at(&self, position: Position) -> Option<Target> {
        self.areas.iter().rfind(|(area, _)| area.contains(position)).map(|&(_, target)| target)
    }
}

/// If the window is too small, says so in place of everything else, and returns true.
pub fn ask_for_room(frame: &mut Frame) -> bool {
    let Rect { width, height, .. } = frame.area();
    let is_small: bool = width < MIN_WIDTH || height < MIN_HEIGHT;
    if is_small {
        let text: String = format!("Window too small: needs {MIN_WIDTH}x{MIN_HEIGHT}, has {width}x{height}.");
        frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), frame.area());
    }
    is_small
}

/// A rectangle of this size in the middle of another, or as much of it as fits.
fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height): (u16, u16) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// The bottom line: as many of the keys as fit, and always the one that lists them all.
fn draw_key_line(frame: &mut Frame, keys: &[(&str, &str)]) {
    let area: Rect = frame.area();
    let entry = |(key, action): (&str, &str)| {
        [Span::from(format!(" {key}")).bold(), Span::from(format!(" {action} "))]
    };
    let mut line = Line::default();
    for &key in keys {
        if line.width() + key.0.len() + key.1.len() + " ? keys ".len() + 3 <= usize::from(area.width) {
            line.extend(entry(key));
        }
    }
    line.extend(entry(("?", "keys")));
    frame.render_widget(line.centered(), Rect::new(area.x, area.bottom() - 1, area.width, 1));
}

/// Text from outside, such as a name, as this terminal can show it.
fn showable(text: &str, theme: &Theme) -> String {
    text.chars().map(|character| if theme.ascii && !character.is_ascii() { '?' } else { character }).collect()
}
