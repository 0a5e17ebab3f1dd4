//! The board: as large as the window allows, and scrolling if even the smallest does not fit.

use super::cells::{Look, Painter};
use super::scene::{Cursor, Scene};
use super::{Target, Targets, centred, window};
use crate::abi::layout::{STYLE_PAINTS, Verdict};
use crate::abi::{Board, Cell, Move, words};
use crate::frontends::tui::Palette;
use crate::frontends::tui::palette::Tone;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use std::collections::HashMap;
use std::ops::Range;

const TALLEST_CELL: u16 = 9;
/// Where the coach speaks, columns are this wide if they can be, so that their verdicts stand apart.
const VERDICT_WIDTH: u16 = 5;
/// The lowest cell that has room for a round stone.
const ROUND_HEIGHT: u16 = 3;

/// Where the cells in view are.
struct Viewport {
    area: Rect,
    cell_width: u16,
    cell_height: u16,
    columns: Range<usize>,
    rows: Range<usize>,
}

/// The columns left and right of the cells, and the rows above and below them.
fn margins(scene: &Scene) -> [u16; 4] {
    match scene.has_column_moves() {
        true => [1 + u16::from(scene.numbers_rows && scene.board.height() > 9), 1, 2, 1],
        false => [3, 1, 1, 0],
    }
}

impl Viewport {
    fn fit(scene: &Scene, room: Rect, scroll: (usize, usize)) -> Self {
        let board: &Board = scene.board;
        let [left, right, top, bottom] = margins(scene);
        let inner =
            Rect::new(room.x + left, room.y + top, room.width - left - right, room.height - top - bottom);
        let (across, down): (u16, u16) =
            (inner.width / board.width() as u16, inner.height / board.height() as u16);
        let widens: bool = scene.has_column_moves() && scene.numbers_rows && across >= VERDICT_WIDTH;
        let tallest: u16 = (across.saturating_sub(1) / 2).max(if widens { ROUND_HEIGHT } else { 0 });
        let cell_height: u16 = down.min(tallest).clamp(1, TALLEST_CELL);
        let cell_width: u16 = (2 * cell_height + 1)
            .min(if widens { (across - 1) | 1 } else { across.max(2) })
            .max(if widens { VERDICT_WIDTH } else { 0 });
        let columns: usize = board.width().min((inner.width / cell_width).into());
        let rows: usize = board.height().min((inner.height / cell_height).into());
        let focus: usize = scene.focus();
        Self {
            area: centred(inner, columns as u16 * cell_width, rows as u16 * cell_height),
            cell_width,
            cell_height,
            columns: window(scroll.0, focus % board.width(), columns, board.width()),
            rows: window(scroll.1, focus / board.width(), rows, board.height()),
        }
    }

    fn cell(&self, column: usize, row: usize) -> Rect {
        let x: u16 = self.area.x + (column - self.columns.start) as u16 * self.cell_width;
        Rect::new(
            x,
            self.area.y + (row - self.rows.start) as u16 * self.cell_height,
            self.cell_width,
            self.cell_height,
        )
    }

    /// One line as wide as a column, at this height on the screen.
    fn strip(&self, column: usize, y: u16) -> Rect {
        Rect { y, height: 1, ..self.cell(column, self.rows.start) }
    }
}

/// The columns that the board and its margins take, given this much room.
pub fn width_within(scene: &Scene, room: Rect) -> u16 {
    let [left, right, ..] = margins(scene);
    Viewport::fit(scene, room, (0, 0)).area.width + left + right
}

/// Whether stones that drop are drawn as discs, given this much room.
pub fn has_round_stones(scene: &Scene, room: Rect) -> bool {
    scene.has_column_moves() && Viewport::fit(scene, room, (0, 0)).cell_height >= ROUND_HEIGHT
}

/// A verdict in as few characters as there is room for. A star marks the best.
fn brief(verdict: &Verdict, width: u16) -> String {
    let label: String = words::label(verdict);
    let long: String = if verdict.amount >= 10 && width < 9 { label.replace(' ', "") } else { label };
    let short: String = verdict.short_label();
    let star: &str = if verdict.is_best() { "*" } else { "" };
    let last_resort: String = if verdict.is_best() { star.into() } else { short[..1].into() };

    let text: String = format!("{}{star}", if width >= 7 { long } else { short });
    if text.len() <= width.into() { text } else { last_resort }
}

fn looks(scene: &Scene, width: u16) -> Vec<Look> {
    let board: &Board = scene.board;
    let cells: Vec<Cell> =
        scene.animation.map_or_else(|| scene.cells.clone(), |animation| animation.cells().to_vec());
    let is_dark_square = |index: usize| (index / board.width() + index % board.width()) % 2 == 1;
    let look = |(index, cell): (usize, Cell)| Look {
        cell,
        is_dark_square: is_dark_square(index),
        ..Look::default()
    };
    let mut looks: Vec<Look> = cells.into_iter().enumerate().map(look).collect();

    if let Some(animation) = scene.animation {
        looks.iter_mut().for_each(|look| look.cell.winning = false);
        if scene.has_column_moves() {
            let side = looks[animation.cell].cell.owner.take().expect("the piece has been placed");
            let (column, last_row): (usize, usize) =
                (animation.cell % board.width(), animation.cell / board.width());
            let depth: f32 = (last_row + 1) as f32 * animation.progress().powi(2) - 1.0;
            for row in 0..=last_row {
                looks[row * board.width() + column].passing = Some((side, depth - row as f32));
            }
        } else if board.game().has(STYLE_PAINTS) {
            looks[animation.cell].spreading = Some(animation.progress());
        }
        return looks;
    }
    scene.last_cell.into_iter().for_each(|last| looks[last].is_last = true);
    scene.selected_cell().into_iter().for_each(|cell| looks[cell].selected_by = Some(board.turn()));
    scene.mentioned.iter().for_each(|&cell| looks[cell].is_mentioned = true);
    for sketched in &scene.sketched {
        let look: &mut Look = &mut looks[board.cell_at(sketched.place)];
        let stone = sketched.stone.map(|side| side.letter().to_ascii_lowercase().to_string());
        look.note = stone.or(sketched.number.map(|number| number.to_string()));
        look.is_mentioned |= sketched.in_four || sketched.is_special;
    }
    scene.threats.iter().for_each(|&threat| looks[board.cell_at(threat.place)].threats.push(threat));
    for &(choice, _) in scene.pointers.iter().filter(|_| !scene.has_column_moves()) {
        looks[usize::from(choice)].is_next = true;
    }
    for verdict in scene.hints.iter().filter(|_| !scene.has_column_moves()) {
        looks[usize::from(verdict.choice())].hint = Some(brief(verdict, width));
    }
    looks
}

pub fn draw(
    buffer: &mut Buffer,
    room: Rect,
    scene: &Scene,
    palette: &Palette,
    previous: &Targets,
) -> Targets {
    let grid = Viewport::fit(scene, room, previous.scroll);
    let mut targets = Targets { scroll: (grid.columns.start, grid.rows.start), ..Targets::default() };
    if scene.has_column_moves() {
        draw_frame(buffer, &grid, scene, palette);
        let whole = |column: usize| Rect {
            y: grid.area.y - 2,
            height: grid.area.height + 3,
            ..grid.strip(column, 0)
        };
        let columns = grid.columns.clone().filter(|_| scene.cursor != Cursor::Cell);
        targets.areas.extend(columns.map(|column| (whole(column), Target::Cell(column))));
    } else {
        draw_numbers(buffer, &grid, scene, palette);
    }
    let looks: Vec<Look> = looks(scene, grid.cell_width);
    let mut painter = Painter { game: scene.board.game(), palette, patches: HashMap::new() };
    for (row, column) in
        grid.rows.clone().flat_map(|row| grid.columns.clone().map(move |column| (row, column)))
    {
        let index: usize = row * scene.board.width() + column;
        painter.draw(buffer, grid.cell(column, row), &looks[index]);
        targets.areas.push((grid.cell(column, row), Target::Cell(index)));
    }

    let hidden = [
        (grid.rows.start > 0, grid.area.y, palette.symbol("▲", "^")),
        (grid.rows.end < scene.board.height(), grid.area.bottom() - 1, palette.symbol("▼", "v")),
    ];
    for (_, y, arrow) in hidden.into_iter().filter(|(is_more, ..)| *is_more) {
        buffer.set_string(grid.area.right(), y, arrow, palette.highlight());
    }
    targets
}

/// The stand that the discs drop into, with the verdicts and the piece in hand above it.
fn draw_frame(buffer: &mut Buffer, grid: &Viewport, scene: &Scene, palette: &Palette) {
    let (area, frame): (Rect, Style) = (grid.area, palette.style(Tone::Light, Tone::Frame));
    let (post, base): (&str, &str) = if palette.has_colour() {
        (" ", " ")
    } else {
        (palette.symbol("│", "|"), palette.symbol("─", "-"))
    };
    for y in area.top()..area.bottom() {
        buffer.set_string(area.x - 1, y, post, frame);
        buffer.set_string(area.right(), y, post, frame);
    }
    // A pill is in the top line of its cell.
    if grid.cell_height == 2 && palette.has_colour() && !palette.ascii {
        let rim: String = "▄".repeat(usize::from(area.width) + 2);
        buffer.set_string(area.x - 1, area.y - 1, rim, Style::new().fg(palette.colour(Tone::Frame)));
    }
    buffer.set_string(area.x - 1, area.bottom(), base.repeat(usize::from(area.width) + 2), frame);
    for column in grid.columns.clone() {
        Line::styled((column + 1).to_string(), frame.bold())
            .centered()
            .render(grid.strip(column, area.bottom()), buffer);
    }
    for row in grid.rows.clone().filter(|_| scene.numbers_rows) {
        let number: String = (scene.board.height() - row).to_string();
        let y: u16 = grid.cell(grid.columns.start, row).y + (grid.cell_height - 1) / 2;
        buffer.set_string(area.x - number.len() as u16, y, number, frame);
    }
    if scene.animation.is_some() {
        return;
    }
    for verdict in scene.hints.iter().filter(|verdict| grid.columns.contains(&verdict.choice().into())) {
        let text = Span::styled(brief(verdict, grid.cell_width), palette.verdict(verdict.kind()));
        Line::from(if verdict.is_best() { text.bold().reversed() } else { text })
            .centered()
            .render(grid.strip(verdict.choice().into(), area.y - 2), buffer);
    }
    let (side, arrow) = (scene.board.turn(), palette.symbol("▼", "v"));
    let mut point = |choice: Move, text: String, style: Style| {
        if grid.columns.contains(&choice.into()) {
            Line::from(Span::styled(text, style))
                .centered()
                .render(grid.strip(choice.into(), area.y - 1), buffer);
        }
    };
    for &(choice, mark) in &scene.pointers {
        let text: String =
            if grid.cell_width >= 5 { format!("{arrow}{side}{mark}") } else { format!("{arrow}{mark}") };
        point(
            choice,
            text,
            palette.sign(mark).unwrap_or(palette.style(Tone::Piece(side), Tone::Dark)).bold(),
        );
    }
    if scene.cursor == Cursor::Move {
        let text: String =
            if grid.cell_width >= 5 { format!("{arrow} {side} {arrow}") } else { arrow.into() };
        point(scene.selection.choice(scene.board), text, palette.chip(side));
    }
}

fn draw_numbers(buffer: &mut Buffer, grid: &Viewport, scene: &Scene, palette: &Palette) {
    let width: usize = scene.board.width();
    let number = |index: usize, selected: usize| {
        let style: Style = if index == selected && scene.cursor != Cursor::Hidden {
            palette.highlight()
        } else {
            Style::new()
        };
        Line::from(Span::styled((index + 1).to_string(), style))
    };
    let selected: usize = scene.selection.cell % width;
    // In narrow cells, two-digit numbers would run together.
    for column in grid.columns.clone().filter(|column| grid.cell_width > 2 || column % 2 == selected % 2) {
        number(column, selected).centered().render(grid.strip(column, grid.area.y - 1), buffer);
    }
    for row in grid.rows.clone() {
        let y: u16 = grid.cell(grid.columns.start, row).y + (grid.cell_height - 1) / 2;
        number(row, scene.selection.cell / width)
            .right_aligned()
            .render(Rect::new(grid.area.x - 3, y, 2, 1), buffer);
    }
}
