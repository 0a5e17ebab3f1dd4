//! The keyboard and the mouse, reduced to what the screens care about.

use super::Event;
use crossterm::event::{self, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Size};
use std::sync::mpsc::Sender;

#[derive(Clone, Copy)]
pub enum Input {
    Key(KeyCode),
    Hover(Position),
    Click(Position),
    /// The wheel: -1 is up, and 1 is down.
    Scroll(isize),
    Resized(Size),
    Interrupt,
    Suspend,
}

/// The step across and down that an arrow key, or one of hjkl, asks for.
pub fn direction(key: KeyCode) -> Option<(isize, isize)> {
    match key {
        KeyCode::Left | KeyCode::Char('h') => Some((-1, 0)),
        KeyCode::Right | KeyCode::Char('l') => Some((1, 0)),
        KeyCode::Up | KeyCode::Char('k') => Some((0, -1)),
        KeyCode::Down | KeyCode::Char('j') => Some((0, 1)),
        _ => None,
    }
}

pub fn confirms(key: KeyCode) -> bool {
    matches!(key, KeyCode::Enter | KeyCode::Char(' '))
}

/// An index moved by a step, stopping at either end.
pub fn stepped(index: usize, step: isize, length: usize) -> usize {
    index.saturating_add_signed(step).min(length - 1)
}

/// The neighbour of `current` in a list, going round at the ends.
pub fn cycled<T: Copy + PartialEq>(all: &[T], current: T, step: isize) -> T {
    let index: usize = all.iter().position(|&item| item == current).unwrap_or(0);
    all[(index as isize + step).rem_euclid(all.len() as isize) as usize]
}

fn translate(event: event::Event) -> Vec<Input> {
    match event {
        event::Event::Key(key) if key.kind != KeyEventKind::Release => match (key.modifiers, key.code) {
            (KeyModifiers::CONTROL, KeyCode::Char('c')) => vec![Input::Interrupt],
            (KeyModifiers::CONTROL, KeyCode::Char('z')) => vec![Input::Suspend],
            (KeyModifiers::CONTROL, KeyCode::Char('j')) => vec![Input::Key(KeyCode::Enter)],
            (KeyModifiers::CONTROL, KeyCode::Char('h')) => vec![Input::Key(KeyCode::Backspace)],
            (KeyModifiers::CONTROL, KeyCode::Char(_)) => vec![],
            // Esc and a key that arrive together look like Alt.
            (KeyModifiers::ALT, KeyCode::Char(_)) => vec![Input::Key(KeyCode::Esc), Input::Key(key.code)],
            (_, code) => vec![Input::Key(code)],
        },
        event::Event::Mouse(mouse) => match (mouse.kind, Position::new(mouse.column, mouse.row)) {
            (MouseEventKind::Down(MouseButton::Left), at) => vec![Input::Click(at)],
            (MouseEventKind::ScrollUp, _) => vec![Input::Scroll(-1)],
            (MouseEventKind::ScrollDown, _) => vec![Input::Scroll(1)],
            (MouseEventKind::Moved | MouseEventKind::Drag(_), at) => vec![Input::Hover(at)],
            _ => vec![],
        },
        event::Event::Resize(width, height) => vec![Input::Resized(Size::new(width, height))],
        _ => vec![],
    }
}

/// Passes input on until the terminal or the receiver goes away.
pub(super) fn listen(events: &Sender<Event>) {
    // crossterm hears of a resize only from its first poll on, and one may have come before.
    let _ = event::poll(std::time::Duration::ZERO);
    if let Ok(size) = crossterm::terminal::size() {
        let _ = events.send(Event::Input(Input::Resized(size.into())));
    }
    while let Ok(event) = event::read() {
        if translate(event).into_iter().any(|input| events.send(Event::Input(input)).is_err()) {
            return;
        }
    }
    let _ = events.send(Event::InputEnded);
}
