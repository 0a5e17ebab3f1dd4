//! Who was winning after each move of a game.

use super::{Target, Targets};
use crate::abi::Side;
use crate::app::study::tree::{NodeId, ROOT};
use crate::core::verdict::Mark;
use crate::frontends::tui::Palette;
use crate::frontends::tui::analysis::AnalysisPage;
use crate::frontends::tui::palette::Tone;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

/// For the sides' letters.
const LABEL_WIDTH: u16 = 2;

/// Bars rise for X and hang for O. The last line has the mistakes, and a pointer at the move in view.
pub fn draw(
    frame: &mut Frame,
    area: Rect,
    analysis: &AnalysisPage,
    palette: &Palette,
    targets: &mut Targets,
) {
    let moves: Vec<NodeId> = analysis.tree.onwards(ROOT).skip(1).collect();
    let (columns, reach): (usize, usize) = ((area.width - LABEL_WIDTH).into(), (area.height / 2).into());
    let index_at = |column: usize| ((column + 1) * moves.len()).div_ceil(columns).saturating_sub(1);
    let row = |side: Side, level: usize| {
        let bar = |column: usize| {
            let step = moves.get(index_at(column)).and_then(|&node| analysis.tree[node].reviewed.as_ref());
            let advantage: f32 = step.map_or(0.0, |step| step.bar_height());
            let height: f32 = if side == Side::X { advantage } else { -advantage } * reach as f32;
            match height - level as f32 {
                0.6.. => palette.symbol("█", ["X", "O"][side as usize]),
                0.1.. => palette.symbol(["▄", "▀"][side as usize], [".", "'"][side as usize]),
                _ => " ",
            }
        };
        let label: String = if level == reach - 1 { format!("{side} ") } else { "  ".into() };
        let bars: String = (0..columns).map(bar).collect();
        Line::from(vec![
            label.bold(),
            Span::styled(bars, palette.style(Tone::Piece(side), Tone::Square(side == Side::O))),
        ])
    };
    let mut lines: Vec<Line> = (0..reach).rev().map(|level| row(Side::X, level)).collect();
    lines.extend((0..reach).map(|level| row(Side::O, level)));

    let column_of =
        |index: usize| (0..columns).position(|column| index_at(column) >= index).unwrap_or(columns - 1);
    let mut signs: Vec<&str> = vec![palette.symbol("·", "."); columns];
    for (index, &node) in moves.iter().enumerate() {
        if analysis.tree[node].mark() == Some(Mark::Mistake) {
            signs[column_of(index)] = "?";
        }
    }
    if let Some(index) = analysis.review.as_ref().and_then(|review| review.turning_point) {
        signs[column_of(index)] = "!";
    }
    signs[column_of(analysis.branch_point().unwrap_or(analysis.at))] = palette.symbol("▲", "^");
    lines.push(Line::from(format!("  {}", signs.concat())));
    frame.render_widget(Paragraph::new(lines), area);

    let bars = Rect { x: area.x + LABEL_WIDTH, width: columns as u16, ..area };
    let places = bars.columns().enumerate();
    targets.areas.extend(
        places.filter_map(|(column, place)| Some((place, Target::Node(*moves.get(index_at(column))?)))),
    );
}
