//! The editor: the stones, how to place them, and whether they make a position.

use super::key_bar::{self, Button};
use super::scene::{Cursor, Scene};
use super::{Targets, cut_top, draw_prose, stage, text_column};
use crate::abi::{Cell, Side};
use crate::frontends::tui::Palette;
use crate::frontends::tui::editor::Editor;
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

const STATUS_LINES: u16 = 4;
const KEYS: [(&str, &str); 7] = [
    ("x, o", "place a stone"),
    ("Click", "X, O, empty"),
    ("Digits", "go to a column"),
    ("Arrows", "go to a cell"),
    ("Backspace", "take one off"),
    ("s", "swap colours"),
    ("c", "clear"),
];
const BUTTONS: [Button; 6] = [
    Button::key("Enter", "analyse", KeyCode::Enter),
    Button::key("Esc", "cancel", KeyCode::Esc),
    Button::letter("x", "X"),
    Button::letter("o", "O"),
    Button::letter("c", "clear"),
    Button::letter("s", "swap colours"),
];

pub fn draw(
    frame: &mut Frame,
    screen: Rect,
    editor: &Editor,
    palette: &Palette,
    previous: &Targets,
) -> Targets {
    let scene = Scene {
        cells: editor.stones.iter().map(|&owner| Cell { owner, ..Cell::default() }).collect(),
        cursor: Cursor::Cell,
        numbers_rows: true,
        ..Scene::of(&editor.empty, editor.selection)
    };
    let mut rest = Rect { height: screen.height - 1, ..screen };
    let top: Rect = cut_top(&mut rest, screen.height - 1 - STATUS_LINES);
    let (mut targets, side) = stage::draw(frame, top, &scene, "Set up a board", palette, previous);

    let count = |side: Side| {
        let stones: usize = editor.stones.iter().filter(|&&stone| stone == Some(side)).count();
        [Span::styled(format!(" {side} "), palette.chip(side)), format!(" {stones:<5}").into()]
    };
    let mut lines: Vec<Line> =
        vec![Line::default(), Line::from(Side::BOTH.map(count).concat()), Line::default()];
    lines.extend(KEYS.map(|(key, action)| Line::from(vec![format!("{key:<10}").bold(), action.into()])));
    frame.render_widget(Paragraph::new(lines), side);

    let (headline, detail): (String, String) = match &editor.reading {
        Err(cause) => ("No game leads here yet:".into(), format!("{cause}.")),
        Ok(reading) if reading.board.is_over() => {
            ("The game is over.".into(), "Press Enter to see it.".into())
        }
        Ok(reading) if reading.began == Side::O => (
            format!("{} to move, as O began.", reading.board.turn().other()),
            "Press Enter to analyse. The colours will swap, since X always begins.".into(),
        ),
        Ok(reading) => (
            format!("{} to move.", reading.board.turn()),
            "Press Enter to analyse. X is the side that began.".into(),
        ),
    };
    draw_prose(frame, text_column(rest), &headline, &[detail, editor.message.clone()], palette);
    key_bar::draw(frame, &BUTTONS, &mut targets);
    targets
}
