//! Beside the board: the players, the tally, a review's chart, and the moves.

use super::{Target, Targets, showable};
use crate::abi::{Next, Seat, Side};
use crate::core::verdict::Mark;
use crate::frontends::tui::Theme;
use crate::frontends::tui::play::{Mode, Play};
use crate::frontends::tui::theme::Tone;
use crate::services::review::Review;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

/// In the list of moves.
const NUMBER_WIDTH: u16 = 5;
const MOVE_WIDTH: u16 = 9;

pub fn draw(frame: &mut Frame, area: Rect, play: &Play, theme: &Theme, targets: &mut Targets) {
    let (width, height): (usize, usize) = (area.width.into(), area.height.into());
    let mut lines: Vec<Line> = Vec::new();
    for side in Side::BOTH {
        lines.push(player(play, side, width, theme));
    }
    if !matches!(play.mode, Mode::Puzzle) {
        let draws: u32 = play.session.tally()[2];
        lines.push(Line::from(format!("      {:<name$}{draws:>3}", "Draws", name = width - 9)));
    }
    if let Mode::Review(Some(review)) = &play.mode {
        lines.extend([Line::default(), heading("Who was winning", width, theme)]);
        lines.extend(chart(review, play.session.moves().len(), width, (height / 8).clamp(1, 5), theme));
    }
    lines.extend([Line::default(), heading("Moves", width, theme)]);
    let used: u16 = area.height.min(lines.len() as u16);
    frame.render_widget(Paragraph::new(lines), area);
    draw_moves(frame, Rect { y: area.y + used, height: area.height - used, ..area }, play, targets);
}

fn heading(text: &str, width: usize, theme: &Theme) -> Line<'static> {
    Line::from(vec![format!("{text} ").bold(), theme.symbol("─", "-").repeat(width - text.len() - 1).into()])
}

fn player(play: &Play, side: Side, width: usize, theme: &Theme) -> Line<'static> {
    let (name, wins): (String, String) = match (&play.mode, play.session.seat(side)) {
        (Mode::Puzzle, Seat::Person(_)) if play.session.next() != Next::FindPuzzle => {
            ("You".into(), String::new())
        }
        (Mode::Puzzle, _) => ("Computer".into(), String::new()),
        (_, Seat::Person(name)) => (showable(&name, theme), play.session.tally()[side as usize].to_string()),
        (_, Seat::Computer(level)) => {
            (format!("Computer {level}"), play.session.tally()[side as usize].to_string())
        }
    };
    let to_move: bool = !play.board().is_over() && play.board().turn() == side;
    let mut name = Span::from(name);
    while name.width() > width - 8 {
        name.content.to_mut().pop();
    }
    let gap: usize = width - 6 - name.width();
    Line::from(vec![
        Span::from(if to_move { theme.symbol("▶ ", "> ") } else { "  " }),
        Span::styled(format!(" {side} "), theme.chip(side)),
        Span::from(" "),
        if to_move { name.bold() } else { name },
        Span::from(format!("{wins:>gap$}")),
    ])
}

/// A pair of moves a line, ending near the present one. Moves that were taken back are dim.
fn draw_moves(frame: &mut Frame, area: Rect, play: &Play, targets: &mut Targets) {
    let (recorded, played) = (play.session.recorded_moves(), play.session.moves().len());
    let review: Option<&Review> = if let Mode::Review(review) = &play.mode { review.as_ref() } else { None };
    let current: Option<usize> = if review.is_some() { Some(played) } else { played.checked_sub(1) };
    let entry = |index: usize| {
        let mark: &str = match review.map(|review| review.steps[index].annotation.mark()) {
            Some(Mark::Mistake) => "??",
            Some(Mark::Slower) => "?!",
            _ => "",
        };
        let text = Span::from(format!(" {}{mark} ", play.board().move_text(recorded[index])));
        let style: Style = match current {
            Some(current) if current == index => Style::new().bold().reversed(),
            _ if index >= played && review.is_none() => Style::new().dim(),
            _ => Style::new(),
        };
        text.style(style)
    };
    let (pairs, room): (usize, usize) = (recorded.len().div_ceil(2), area.height.into());
    let end: usize = (played / 2 + 1 + room / 2).max(room).min(pairs);
    for (pair, line) in (end.saturating_sub(room)..end).zip(area.rows()) {
        frame.render_widget(Span::from(format!("{:>4}.", 2 * pair + 1)), line);
        for (index, column) in (2 * pair..recorded.len()).zip(0..2) {
            let place = Rect { x: line.x + NUMBER_WIDTH + column * MOVE_WIDTH, width: MOVE_WIDTH, ..line };
            frame.render_widget(entry(index), place);
            targets.areas.push((place, Target::Move(index)));
        }
    }
}

/// Bars rise for X and hang for O. Beneath them, a pointer at the move in view.
fn chart(review: &Review, at: usize, width: usize, reach: usize, theme: &Theme) -> Vec<Line<'static>> {
    let (columns, steps): (usize, usize) = (width - 2, review.steps.len());
    let step_at = |column: usize| ((column + 1) * steps).div_ceil(columns).saturating_sub(1);
    let row = |side: Side, level: usize| {
        let bar = |column: usize| {
            let advantage: f32 = review.steps.get(step_at(column)).map_or(0.0, |step| step.bar_height());
            let height: f32 = if side == Side::X { advantage } else { -advantage } * reach as f32;
            match height - level as f32 {
                0.6.. => theme.symbol("█", ["X", "O"][side as usize]),
                0.1.. => theme.symbol(["▄", "▀"][side as usize], [".", "'"][side as usize]),
                _ => " ",
            }
        };
        let label: String = if level == reach - 1 { format!("{side} ") } else { "  ".into() };
        let bars: String = (0..columns).map(bar).collect();
        Line::from(vec![
            label.bold(),
            Span::styled(bars, theme.style(Tone::Piece(side), Tone::Square(side == Side::O))),
        ])
    };
    let mut lines: Vec<Line> = (0..reach).rev().map(|level| row(Side::X, level)).collect();
    lines.extend((0..reach).map(|level| row(Side::O, level)));
    let column_of =
        |step: usize| (0..columns).position(|column| step_at(column) >= step).unwrap_or(columns - 1);
    let pointer = |column: usize| match review.turning_point {
        _ if column == column_of(at) => theme.symbol("▲", "^"),
        Some(turning) if column == column_of(turning) => "!",
        _ => theme.symbol("·", "."),
    };
    lines.push(Line::from(format!("  {}", (0..columns).map(pointer).collect::<String>())));
    lines
}
