//! Beside the board: the players, the tally and the moves.

use super::{Target, Targets, showable};
use crate::abi::{Aid, Board, Seat, Side};
use crate::frontends::tui::Palette;
use crate::frontends::tui::play::Play;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

/// In the list of moves.
pub const NUMBER_WIDTH: u16 = 5;
pub const MOVE_WIDTH: u16 = 9;

pub fn draw(frame: &mut Frame, area: Rect, play: &Play, palette: &Palette, targets: &mut Targets) {
    let width: usize = area.width.into();
    let mut lines: Vec<Line> = vec![Line::default()];
    for side in Side::BOTH {
        let name: String = seat_name(&play.session.seat(side), palette);
        lines.push(player(
            play.board(),
            side,
            name,
            &play.session.tally()[side as usize].to_string(),
            width,
            palette,
        ));
    }
    let draws: u32 = play.session.tally()[2];
    lines.push(Line::from(format!("      {:<name$}{draws:>3}", "Draws", name = width - 9)));
    let marks: Vec<Aid> = play.session.aids();
    let unrated =
        marks.first().filter(|_| play.session.people() == 1).map(|aid| format!("Not rated: {}", aid.name()));
    lines.extend([Line::from(unrated.unwrap_or_default()).centered(), heading("Moves", width, palette)]);
    let used: u16 = area.height.min(lines.len() as u16);
    frame.render_widget(Paragraph::new(lines), area);
    draw_moves(frame, Rect { y: area.y + used, height: area.height - used, ..area }, play, targets);
}

pub fn heading(text: &str, width: usize, palette: &Palette) -> Line<'static> {
    Line::from(vec![
        format!("{text} ").bold(),
        palette.symbol("─", "-").repeat(width - text.len() - 1).into(),
    ])
}

pub fn seat_name(seat: &Seat, palette: &Palette) -> String {
    match seat {
        Seat::Person(name) => showable(name, palette),
        Seat::Computer(level) if level.is_named() => format!("Computer {level}"),
        // A narrow panel would cut the last digit off "Computer auto 1240".
        Seat::Computer(level) => format!("Computer {}", level.rating()),
    }
}

/// A side's line, with an arrow if it is to move on this board.
pub fn player(
    board: &Board,
    side: Side,
    name: String,
    wins: &str,
    width: usize,
    palette: &Palette,
) -> Line<'static> {
    let to_move: bool = !board.is_over() && board.turn() == side;
    let mut name = Span::from(name);
    while name.width() > width - 8 {
        name.content.to_mut().pop();
    }
    let gap: usize = width - 6 - name.width();
    Line::from(vec![
        Span::from(if to_move { palette.symbol("▶ ", "> ") } else { "  " }),
        Span::styled(format!(" {side} "), palette.chip(side)),
        Span::from(" "),
        if to_move { name.bold() } else { name },
        Span::from(format!("{wins:>gap$}")),
    ])
}

/// A pair of moves a line, ending near the present one. Moves that were taken back are dim.
fn draw_moves(frame: &mut Frame, area: Rect, play: &Play, targets: &mut Targets) {
    let (recorded, played) = (play.session.recorded_moves(), play.session.moves().len());
    let entry = |index: usize| {
        let text = Span::from(format!(" {} ", play.board().move_text(recorded[index])));
        let style: Style = match index {
            _ if index + 1 == played => Style::new().bold().reversed(),
            _ if index >= played => Style::new().dim(),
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
