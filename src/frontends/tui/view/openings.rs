//! The opening explorer: the position, and a row beside it for each move.

use super::key_bar::{self, Button};
use super::scene::{Cursor, Scene};
use super::{Target, Targets, draw_prose, stage};
use crate::abi::layout::Verdict;
use crate::app::openings::Explorer;
use crate::frontends::tui::Palette;
use crate::frontends::tui::openings::OpeningsPage;
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

/// The heading, and the seven columns.
const TABLE_LINES: u16 = 8;
const BUTTONS: [Button; 5] = [
    Button::key("Digits", "play", KeyCode::Enter),
    Button::letter("u", "take back"),
    Button::letter("t", "drill this line"),
    Button::key("Esc", "back", KeyCode::Esc),
    Button::letter("v", "analyse"),
];

pub fn draw(
    frame: &mut Frame,
    screen: Rect,
    openings: &OpeningsPage,
    palette: &Palette,
    previous: &Targets,
) -> Targets {
    let explorer: Option<&Explorer> = openings.explorer.as_deref();
    let verdicts: Vec<Verdict> =
        explorer.iter().flat_map(|it| &it.branches).map(|branch| branch.verdict).collect();
    let scene = Scene {
        cursor: if openings.board.is_over() { Cursor::Hidden } else { Cursor::Move },
        hints: &verdicts,
        numbers_rows: true,
        ..Scene::of(&openings.board, openings.selection)
    };
    let (mut targets, panel, text) =
        stage::draw_with_text(frame, screen, &scene, ("Openings", TABLE_LINES), palette, previous);
    let rows: String = explorer.filter(|_| !verdicts.is_empty()).map(|it| it.rows(true)).unwrap_or_default();
    let choices = [None].into_iter().chain(verdicts.iter().map(|verdict| Some(verdict.choice())));
    for ((row, line), choice) in rows.lines().zip(panel.rows()).zip(choices) {
        let style: Style = match choice {
            None => Style::new().bold(),
            Some(choice) if choice == openings.selection.choice(&openings.board) => palette.highlight(),
            Some(_) => Style::new(),
        };
        frame.render_widget(Line::styled(row, style), line);
        targets.areas.extend(choice.map(|choice| (line, Target::Cell(choice.into()))));
    }
    let headline: String = explorer.map_or("Working that out...".into(), Explorer::headline);
    let moves: String =
        if openings.board.plies() == 0 { String::new() } else { format!("Moves: {}", openings.trail) };
    draw_prose(frame, text, &headline, &[openings.message.clone(), moves, Explorer::KEY.into()], palette);
    key_bar::draw(frame, &BUTTONS, &mut targets);
    targets
}
