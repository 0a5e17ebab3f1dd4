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
    let mut shown: Vec<Button> = fitting(buttons, frame.area().width - HELP.width());
    shown.push(HELP);
    draw_within(frame, frame.area().rows().next_back().expect("the window has a line"), &shown, targets);
}

/// Draws as many as fit on any one line.
pub fn draw_within(frame: &mut Frame, line: Rect, buttons: &[Button], targets: &mut Targets) {
    let shown: Vec<Button> = fitting(buttons, line.width);
    let mut place: Rect = centred(line, shown.iter().map(|button| button.width()).sum(), 1);
    for button in shown {
        place.width = button.width();
        frame.render_widget(button.line(), place);
        targets.areas.push((place, button.target));
        place.x += place.width;
    }
}

fn fitting(buttons: &[Button], mut room: u16) -> Vec<Button> {
    let mut fits = |button: &Button| room.checked_sub(button.width()).inspect(|&left| room = left).is_some();
    buttons.iter().copied().filter(|button| fits(button)).collect()
}
