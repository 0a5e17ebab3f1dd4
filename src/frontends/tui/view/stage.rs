//! The part that every screen with a board shares: the board, and a panel beside it.

use super::scene::Scene;
use super::{Targets, WIDEST_TEXT, board, centred, cut_top, text_column};
use crate::frontends::tui::Palette;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;

const NARROWEST_PANEL: u16 = 24;
const WIDEST_PANEL: u16 = 44;
const GAP: u16 = 2;
/// The board has at least this many lines, whatever the coach has to say.
const LOWEST: u16 = 9;
/// The text has at least this many, or a share of a taller window.
const TEXT_LINES: u16 = 8;
const TEXT_SHARE: u16 = 3;
/// Text is put beside the board only if its lines can be this long.
const NARROWEST_TEXT: u16 = 38;

/// Draws the board and the panel's heading, for a screen on which the coach explains. Returns the rest of
/// the panel, and the room for the text. That lies beneath the board, unless it is only by lying beside
/// it that it leaves room for round stones; then the panel keeps so many lines.
pub fn draw_with_text(
    frame: &mut Frame,
    screen: Rect,
    scene: &Scene,
    (heading, panel_lines): (&str, u16),
    palette: &Palette,
    previous: &Targets,
) -> (Targets, Rect, Rect) {
    let whole = Rect { height: screen.height - 1, ..screen };
    let mut text: Rect = whole;
    let text_lines: u16 = TEXT_LINES.max((screen.height / TEXT_SHARE).saturating_sub(1));
    let above: Rect = cut_top(&mut text, (whole.height - text_lines).max(LOWEST));
    let left = Rect { width: whole.width - NARROWEST_TEXT - GAP, ..whole };
    if board::has_round_stones(scene, above) || !board::has_round_stones(scene, left) {
        // Longer lines leave one to spare.
        cut_top(&mut text, u16::from(screen.width >= WIDEST_TEXT));
        let (targets, panel) = draw(frame, above, scene, heading, palette, previous);
        return (targets, panel, text_column(text));
    }
    let board_width: u16 = board::width_within(scene, left);
    let side_width: u16 = (whole.width - board_width - GAP).min(WIDEST_TEXT);
    let both: Rect = centred(whole, board_width + GAP + side_width, whole.height);
    let targets: Targets =
        board::draw(frame.buffer_mut(), Rect { width: board_width, ..both }, scene, palette, previous);
    let mut side = Rect { x: both.right() - side_width, width: side_width, ..both };
    draw_heading(frame, cut_top(&mut side, 1), heading, palette);
    let panel: Rect = cut_top(&mut side, panel_lines);
    cut_top(&mut side, 1);
    (targets, panel, side)
}

fn draw_heading(frame: &mut Frame, line: Rect, heading: &str, palette: &Palette) {
    frame.render_widget(Line::styled(format!("{heading:^0$}", line.width.into()), palette.highlight()), line);
}

/// Draws the board and the panel's heading. Returns the rest of the panel too.
pub fn draw(
    frame: &mut Frame,
    room: Rect,
    scene: &Scene,
    heading: &str,
    palette: &Palette,
    previous: &Targets,
) -> (Targets, Rect) {
    let board_width: u16 =
        board::width_within(scene, Rect { width: room.width - NARROWEST_PANEL - GAP, ..room });
    let panel_width: u16 =
        (room.width - board_width - GAP).saturating_sub(2).clamp(NARROWEST_PANEL, WIDEST_PANEL);
    let both: Rect = centred(room, board_width + GAP + panel_width, room.height);
    let targets: Targets =
        board::draw(frame.buffer_mut(), Rect { width: board_width, ..both }, scene, palette, previous);

    let panel = Rect::new(
        both.right() - panel_width,
        both.y + both.height / 20,
        panel_width,
        both.height - both.height / 20 * 2,
    );
    draw_heading(frame, Rect { height: 1, ..panel }, heading, palette);
    (targets, Rect { y: panel.y + 1, height: panel.height - 1, ..panel })
}
