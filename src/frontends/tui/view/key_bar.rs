//! The bottom line: the keys that matter now, each of which can also be clicked.

use super::{Target, Targets, centred};
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

#[derive(Clone, Copy)]
pub struct Button {
    pub label: &'static str,
    pub action: &'static str,
    pub target: Target,
}

impl Button {
    pub const fn key(label: &'static str, action: &'static str, key: KeyCode) -> Self {
        Self { label, action, target: Target::Key(key) }
    }

    /// For a key whose label is the one character that it types.
    pub const fn letter(label: &'static str, action: &'static str) -> Self {
        Self::key(label, action, KeyCode::Char(label.as_bytes()[0] as char))
    }

    fn line(self) -> Line<'static> {
        Line::from(vec![Span::from(format!(" {}", self.label)).bold(), format!(" {} ", self.action).into()])
    }

    fn width(self) -> u16 {
        self.line().width() as u16
    }
}

const HELP: Button = Button::letter("?", "keys");

/// Draws as many as fit, and always the one that lists them all.
pub fn draw(frame: &mut Frame, buttons: &[Button], targets: &mut Targets) {
    let screen: Rect = frame.area();
    let (mut shown, mut width): (Vec<Button>, u16) = (Vec::new(), HELP.width());
    for &button in buttons {
        if width + button.width() <= screen.width {
            width += button.width();
            shown.push(button);
        }
    }
    shown.push(HELP);
    let mut place: Rect = centred(Rect { y: screen.bottom() - 1, height: 1, ..screen }, width, 1);
    for button in shown {
        place.width = button.width();
        frame.render_widget(button.line(), place);
        targets.areas.push((place, button.target));
        place.x += place.width;
    }
}
