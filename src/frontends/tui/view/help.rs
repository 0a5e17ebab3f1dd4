//! The rules of the game in view, and the keys of each screen.

use super::{Targets, centred, wrapped};
use crate::abi::Board;
use crate::frontends::tui::Palette;
use ratatui::Frame;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

const WIDTH: u16 = 58;

/// Each key, and what it does.
type Keys = &'static [(&'static str, &'static str)];

pub const PLAY: Keys = &[
    ("Arrows, hjkl", "move the selection"),
    ("Enter, Space", "play"),
    ("1 to 9, 0", "pick a column"),
    ("Mouse", "click a cell, a listed move, or a key"),
    ("i", "hints on or off; * marks the best"),
    ("", "W3 wins in 3, L3 loses in 3, = draws"),
    ("u, r", "undo, redo"),
    ("n", "new game"),
    ("v", "review a finished game"),
    ("Any key", "skip an animation"),
    ("1, 2", "on the title: two players, or the computer"),
    ("c, p", "on the title: continue, or a fastest win"),
    ("a, t, g", "on the title: analysis, training, history"),
    ("Esc", "go back; on the title, exit"),
    ("q, Ctrl-C", "quit; each move is saved as it is made"),
];

pub const ANALYSIS: Keys = &[
    ("Arrows, hjkl", "step through the moves, as the wheel does"),
    ("Home, End", "go to the start or the end of the line"),
    ("1 to 9, 0", "play a column, for either side"),
    ("Tab", "select a move with the arrows; Enter plays"),
    ("b", "play the best move"),
    ("Mouse", "click a cell, the chart, a listed move,"),
    ("", "a move of the coach's lines, or a key"),
    ("n, p", "go to the next or the previous mistake"),
    ("m", "go to the deciding mistake"),
    ("g", "leave a side line for the game's own"),
    ("s", "switch to another line that was tried"),
    ("x", "delete the marked move, and all after it"),
    ("t", "mark threats: x1 is X's, in an odd row,"),
    ("", "and o2 is O's, in an even row"),
    ("w", "why: the plan, in place of the move"),
    ("v", "show the map, and play it out"),
    ("i", "verdicts on or off; * marks the best"),
    ("", "W3 wins in 3, L3 loses in 3, = draws"),
    ("", "+40 is an estimate, for the side to move"),
    ("e", "set up a board"),
    ("Enter, Space", "play on from here, as a game"),
    ("Esc", "leave a side line, or go back"),
    ("q, Ctrl-C", "quit; analysis is not saved"),
];

pub const EDITOR: Keys = &[
    ("Arrows, hjkl", "select a cell"),
    ("1 to 9, 0", "go to a column"),
    ("x, o", "place a stone; in Connect Four, type"),
    ("", "each column from the bottom up"),
    ("Space, click", "change a cell: X, then O, then empty"),
    ("Delete, .", "empty the cell"),
    ("Backspace", "take back the stone just typed"),
    ("s", "swap the colours; X is the side that began"),
    ("c", "clear the board"),
    ("Enter", "analyse this board"),
    ("Esc", "go back to the analysis as it was"),
    ("q, Ctrl-C", "quit"),
];

pub const HISTORY: Keys = &[
    ("Up, Down", "choose a game, as the wheel does"),
    ("PgUp, PgDn", "go by ten; Home and End go to either end"),
    ("Enter", "review the game, or resume it if unfinished"),
    ("Mouse", "click a game to choose it, again to open it"),
    ("v, c", "review, or continue"),
    ("d", "delete the game, after a yes"),
    ("Left, Right", "scroll the records"),
    ("Esc", "go back"),
    ("q, Ctrl-C", "quit"),
    ("", ""),
    ("Accuracy", "of your moves that could have changed the"),
    ("", "result, the share that kept it"),
    ("Not counted", "why a game is in no record or rating"),
];

pub const TRAINING: Keys = &[
    ("Left, Right", "select a column; in the menu, a theme"),
    ("Enter, Space", "play it; after the answer, go on"),
    ("1 to 7, click", "play a column"),
    ("i", "a hint: the theme, then its cells, then"),
    ("", "two columns, then the answer"),
    ("a", "give up, and see the answer"),
    ("n", "the next puzzle, or a new game"),
    ("v", "after the answer, analyse the position"),
    ("Up, Down", "scroll what the coach says"),
    ("Esc", "go back"),
    ("q, Ctrl-C", "quit; any result is already stored"),
    ("", ""),
    ("!, ??", "above the board: the answer, and your try"),
];

/// Shows the lines from `first` on, as many as fit.
pub fn draw(
    frame: &mut Frame,
    board: Option<&Board>,
    keys: Keys,
    first: usize,
    palette: &Palette,
) -> Targets {
    let heading = |text: &str| Line::styled(format!("{text:^0$}", WIDTH.into()), palette.highlight());
    let mut lines: Vec<Line> = Vec::new();
    if let Some(board) = board {
        lines.push(heading(board.game().title()));
        lines.extend(
            wrapped(&board.rules(), WIDTH - 2).into_iter().map(|line| Line::from(format!(" {line}"))),
        );
        lines.push(Line::default());
    }
    lines.push(heading("Keys"));
    lines.extend(
        keys.iter().map(|&(key, action)| Line::from(vec![format!(" {key:<14}").bold(), action.into()])),
    );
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
