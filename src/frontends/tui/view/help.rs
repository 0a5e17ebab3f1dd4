//! The rules of the game in view, and the keys of each screen.

use super::{Targets, centred, wrapped};
use crate::abi::{Board, lessons};
use crate::frontends::tui::Palette;
use crate::frontends::tui::editor::Editor;
use ratatui::Frame;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph};

const WIDTH: u16 = 58;
const TERM_WIDTH: usize = 15;

/// A key, and what it does. One that is empty goes on from the one before.
type Key = (&'static str, &'static str);
type Keys = &'static [Key];

pub const TITLE: Keys = &[
    ("Arrows, hjkl", "choose a row, or change a setting"),
    ("Enter, Space", "go there; among the settings, start"),
    ("n, c", "a new game, or continue a saved one"),
    ("s", "set up a game"),
    ("1, 2", "the same, for one player or for two"),
    ("e, o", "lessons, openings"),
    ("t, p", "training, or a fastest win"),
    ("a, g", "analysis, history"),
    ("Esc", "leave the settings, or exit"),
    ("q, Ctrl-C", "quit"),
];

pub const PLAY: Keys = &[
    ("Arrows, hjkl", "move the selection"),
    ("Enter, Space", "play"),
    ("1 to 9, 0", "pick a column"),
    ("Mouse", "click a cell, a listed move, or a key"),
    ("i", "hints on or off; * marks the best"),
    ("", "W3 wins in 3, L3 loses in 3, = draws"),
    ("t", "mark the threats, as a hint"),
    ("w", "why: the plan, as a hint"),
    ("d", "define the terms on the screen"),
    ("u, r", "undo, redo; after a game, r goes back"),
    ("", "to the move that decided it"),
    ("n, x", "new game, resign"),
    ("v", "review a finished game"),
    ("Any key", "skip an animation"),
    ("Esc", "go back"),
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
    ("n, p", "the next or previous mistake ?? or miss ?"),
    ("m, f", "the deciding mistake; the easiest to fix"),
    ("c", "read on, where the words do not fit"),
    ("d", "define the terms on the screen"),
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
    ("d", "define the terms on the screen"),
    ("n", "the next puzzle, or a new game"),
    ("v", "after the answer, analyse the position"),
    ("c, Up, Down", "read on, where the words do not fit"),
    ("Esc", "go back"),
    ("q, Ctrl-C", "quit; any result is already stored"),
    ("", ""),
    ("!, ??", "above the board: the answer, and your try"),
];

pub const OPENINGS: Keys = &[
    ("1 to 7, click", "play a column, for either side"),
    ("Left, Right", "select a column; Enter plays it"),
    ("u, Home", "take back a move, or all of them"),
    ("t", "drill the strategy from here"),
    ("v", "analyse the position"),
    ("d", "define the terms on the screen"),
    ("Esc", "go back"),
    ("q, Ctrl-C", "quit"),
    ("", ""),
    ("plays", "the strategy's move, or its answer to O's"),
    ("learn", "its positions that can follow"),
    ("as X, as O", "your wins, draws and losses"),
];

/// Those of a board's keys that its game does not refuse.
pub fn for_game(keys: Keys, board: &Board) -> Vec<Key> {
    let has_themes: bool = board.game().has_themes();
    let is_there = |key: &Key| match key {
        ("t" | "w" | "d", _) => has_themes,
        ("v", action) if action.contains("map") => has_themes && board.shape().has_maps(),
        ("e", _) => Editor::suits(board.game()),
        _ => true,
    };
    keys.chunk_by(|_, (next, _)| next.is_empty())
        .filter(|lines| is_there(&lines[0]))
        .flatten()
        .copied()
        .collect()
}

fn heading(text: &str, palette: &Palette) -> Line<'static> {
    Line::styled(format!("{text:^0$}", WIDTH.into()), palette.highlight())
}

/// Puts in place of what has been drawn the definitions of the terms in it, and in another text.
pub fn draw_terms(frame: &mut Frame, unseen: &str, first: usize, palette: &Palette) -> Targets {
    let screen = frame.area();
    let buffer = frame.buffer_mut();
    let row = |y: u16| (0..screen.width).map(|x| buffer[(x, y)].symbol()).collect::<String>() + " ";
    let passage: String = (0..screen.height - 1).map(row).collect::<String>() + unseen;
    let mentioned: Vec<(String, String)> = lessons::definitions(Some(&passage));
    let mut lines: Vec<Line> = vec![heading("Terms", palette)];
    for (term, meaning) in if mentioned.is_empty() { lessons::definitions(None) } else { mentioned } {
        let labels = [term].into_iter().chain(std::iter::repeat(String::new()));
        let parts = wrapped(&meaning, WIDTH - TERM_WIDTH as u16 - 1).into_iter().zip(labels);
        lines.extend(
            parts.map(|(part, label)| Line::from(vec![format!(" {label:<TERM_WIDTH$}").bold(), part.into()])),
        );
    }
    frame.render_widget(Clear, screen);
    draw_from(frame, lines, first)
}

pub fn draw(
    frame: &mut Frame,
    board: Option<&Board>,
    keys: &[Key],
    first: usize,
    palette: &Palette,
) -> Targets {
    let mut lines: Vec<Line> = Vec::new();
    if let Some(board) = board {
        lines.push(heading(board.game().title(), palette));
        lines.extend(
            wrapped(&board.rules(), WIDTH - 2).into_iter().map(|line| Line::from(format!(" {line}"))),
        );
        lines.push(Line::default());
    }
    lines.push(heading("Keys", palette));
    lines.extend(
        keys.iter().map(|&(key, action)| Line::from(vec![format!(" {key:<14}").bold(), action.into()])),
    );
    draw_from(frame, lines, first)
}

/// Shows the lines from `first` on, as many as fit.
fn draw_from(frame: &mut Frame, mut lines: Vec<Line>, first: usize) -> Targets {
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
