//! The list of keys.

use super::{Targets, centred};
use crate::frontends::tui::Theme;
use ratatui::Frame;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

const WIDTH: u16 = 58;
const KEYS: [(&str, &str); 15] = [
    ("Arrows, hjkl", "move the selection, or step in a review"),
    ("Enter, Space", "play; in a review, play on from there"),
    ("1 to 9, 0", "pick a column"),
    ("Mouse", "hover to select, click to play"),
    ("i", "hints on or off; * marks the best"),
    ("", "W3 wins in 3, L3 loses in 3, = draws"),
    ("u, r", "undo, redo"),
    ("n", "new game, or next puzzle"),
    ("v", "review a finished game"),
    ("m", "in a review, go to the deciding mistake"),
    ("Any key", "skip an animation"),
    ("1, 2", "on the title: two players, or the computer"),
    ("c, p", "on the title: continue, or puzzles"),
    ("Esc", "go back; on the title, exit"),
    ("q, Ctrl-C", "quit; every move is already saved"),
];

pub fn draw(frame: &mut Frame, theme: &Theme) -> Targets {
    let mut lines: Vec<Line> =
        vec![Line::styled(format!("{:^1$}", "Keys", WIDTH.into()), theme.highlight()), Line::default()];
    lines.extend(KEYS.map(|(key, action)| Line::from(vec![format!(" {key:<14}").bold(), action.into()])));
    let area = centred(frame.area(), WIDTH, lines.len() as u16);
    frame.render_widget(Paragraph::new(lines), area);
    Targets::default()
}
