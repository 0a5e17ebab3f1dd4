//! The rules of the game in view, and the list of keys.

use super::{Targets, centred, wrapped};
use crate::abi::Board;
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
    ("Mouse", "click a cell, a listed move, or a key"),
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
    ("q, Ctrl-C", "quit; each move is saved as it is made"),
];

/// Shows the lines from `first` on, as many as fit.
pub fn draw(frame: &mut Frame, board: &Board, first: usize, theme: &Theme) -> Targets {
    let heading = |text: &str| Line::styled(format!("{text:^0$}", WIDTH.into()), theme.highlight());
    let mut lines: Vec<Line> = vec![heading(board.game().title())];
    lines.extend(wrapped(&board.rules(), WIDTH - 2).into_iter().map(|line| Line::from(format!(" {line}"))));
    lines.extend([Line::default(), heading("Keys")]);
    lines.extend(KEYS.map(|(key, action)| Line::from(vec![format!(" {key:<14}").bold(), action.into()])));
    lines.drain(..first.min(lines.len()));

    let height: usize = frame.area().height.into();
    let more_help: Option<usize> = (lines.len() > height).then_some(first + height - 1);
    if more_help.is_some() {
        lines.truncate(height - 1);
        lines.push(Line::from("Press a key for more.").bold().centered());
    }
    let area = centred(frame.area(), WIDTH, lines.len() as u16);
    frame.render_widget(Paragraph::new(lines), area);
    Targets { more_help, ..Targets::default() }
}
