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
const TEXT_LINES: u16 = 8;

/// Parts a screen on which the coach explains into the stage and the text. The keys have the last line.
pub fn above_text(screen: Rect) -> (Rect, Rect) {
    let mut text = Rect { height: screen.height - 1, ..screen };
    let stage: Rect = cut_top(&mut text, (screen.height - 1 - TEXT_LINES).max(LOWEST));
    // Longer lines leave one to spare.
    cut_top(&mut text, u16::from(screen.width >= WIDEST_TEXT));
    (stage, text_column(text))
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
    let title = Line::styled(format!("{heading:^0$}", panel_width.into()), palette.highlight());
    frame.render_widget(title, Rect { height: 1, ..panel });
    (targets, Rect { y: panel.y + 1, height: panel.height - 1, ..panel })
}
