//! How one cell looks, by the game's style and the room that there is.

use super::shapes::{Shape, paint};
use crate::abi::layout::{STYLE_COUNTS, STYLE_PAINTS};
use crate::abi::{Cell, Game, Side, Threat};
use crate::frontends::tui::Palette;
use crate::frontends::tui::palette::Tone;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use std::collections::HashMap;

/// A cell, and what the screen has to say about it.
#[derive(Clone, Default)]
pub struct Look {
    pub cell: Cell,
    pub is_dark_square: bool,
    pub is_last: bool,
    /// Whether the line in view goes on with a move here.
    pub is_next: bool,
    pub is_mentioned: bool,
    /// For an empty cell: a number in a sequence or a map, or a stone that is yet to be played.
    pub note: Option<String>,
    pub threats: Vec<Threat>,
    /// Whose piece would go here.
    pub selected_by: Option<Side>,
    pub hint: Option<String>,
    /// How far the ink has spread, from 0 to 1.
    pub spreading: Option<f32>,
    /// A piece passing behind the frame: its side, and how many cells below this one it is.
    pub passing: Option<(Side, f32)>,
}

pub struct Painter<'a> {
    pub game: Game,
    pub palette: &'a Palette,
    /// Every cell is the same size, so a shape is sampled once for each of its characters.
    pub patches: HashMap<(Shape, u16, u16), u64>,
}

/// A shape in one tone on another.
struct Figure {
    shape: Shape,
    ink: Tone,
    paper: Tone,
}

/// In a small letter, since a capital O would read as a zero.
fn counted(count: u32, side: Side) -> String {
    format!("{count}{}", side.letter().to_ascii_lowercase())
}

impl Painter<'_> {
    pub fn draw(&mut self, buffer: &mut Buffer, area: Rect, look: &Look) {
        let Figure { shape, ink, paper } = self.figure(look, area.height);
        let filler: &str = if look.cell.owner == Some(Side::O) { ":" } else { "#" };
        for (row, column) in (0..area.height).flat_map(|row| (0..area.width).map(move |column| (row, column)))
        {
            let patch: u64 = *self
                .patches
                .entry((shape, column, row))
                .or_insert_with(|| shape.patch((column, row), (area.width, area.height)));
            let depth: f32 = (f32::from(row) + 0.5) / f32::from(area.height) - 0.5;
            let ink: Tone = look
                .passing
                .filter(|(_, below)| (depth - below).abs() < 0.5)
                .map_or(ink, |(side, _)| Tone::Piece(side));
            // The line beneath a pill belongs to no cell, so no highlight reaches it.
            let paper: Tone = if shape == Shape::Pill && row > 0 { Tone::Frame } else { paper };
            let colours = (self.palette.colour(ink), self.palette.colour(paper));
            paint(&mut buffer[(area.x + column, area.y + row)], patch, colours, filler, self.palette);
        }
        self.draw_label(buffer, area, look, &Figure { shape, ink, paper });
        self.draw_threats(buffer, area, &look.threats);
    }

    /// Whose threat it is in small letters, since it is no stone, and "odd" or "even", or else 1 or 2.
    fn draw_threats(&self, buffer: &mut Buffer, area: Rect, threats: &[Threat]) {
        let Some(first) = threats.first() else { return };
        let style =
            |side: Side| Style::reset().patch(self.palette.style(Tone::Piece(side), Tone::Hole).bold());
        let letter = |side: Side| Span::styled(side.letter().to_ascii_lowercase().to_string(), style(side));
        let mut letters: Line = threats.iter().map(|threat| letter(threat.side)).collect();
        let middle = Rect { y: area.y + (area.height - 1) / 2, height: 1, ..area };
        let is_odd: bool = first.place.row % 2 == 1;
        if area.height > 1 {
            let word = Span::styled(if is_odd { "odd" } else { "even" }, style(first.side));
            Line::from(word).centered().render(Rect { y: middle.y + 1, ..middle }, buffer);
        } else {
            letters.push_span(Span::styled(if is_odd { "1" } else { "2" }, style(first.side)));
        }
        letters.centered().render(middle, buffer);
    }

    fn figure(&self, look: &Look, height: u16) -> Figure {
        let (owner, colour): (Option<Side>, bool) = (look.cell.owner, self.palette.has_colour());
        let piece: Tone = owner.map_or(Tone::Hole, Tone::Piece);
        if self.game.has_gravity() {
            let is_passed: bool = look.passing.is_some_and(|(_, below)| below.abs() < 0.5);
            let shown: Option<Side> = owner.or(look.passing.filter(|_| is_passed).map(|(side, _)| side));
            let shape: Shape = match shown {
                _ if height == 1 => Shape::Nothing,
                None if !colour => Shape::Nothing,
                Some(Side::O) if !colour && height == 2 => Shape::Nothing,
                _ if height == 2 => Shape::Pill,
                Some(Side::O) if !colour && !self.palette.ascii => Shape::Ring,
                _ => Shape::Disc,
            };
            let paper: Tone = match look {
                _ if height == 1 => shown.map_or(Tone::Frame, Tone::Piece),
                Look { is_mentioned: true, .. } => Tone::Mentioned,
                Look { cell: Cell { winning: true, .. }, .. } => Tone::Winning,
                Look { is_last: true, .. } => Tone::FrameLit,
                _ => Tone::Frame,
            };
            return Figure {
                shape,
                ink: look.selected_by.filter(|_| owner.is_none()).map_or(piece, Tone::Ghost),
                paper,
            };
        }

        let is_lit: bool = look.selected_by.is_some() || look.cell.winning || look.is_next;
        let paper: Tone = if is_lit { Tone::SquareLit } else { Tone::Square(look.is_dark_square) };
        let roomy: bool = height >= 3 && !(self.palette.ascii && self.game.has(STYLE_COUNTS));
        let shape: Shape = match (owner, look.spreading) {
            (None, _) => Shape::Nothing,
            (Some(_), Some(spread)) => Shape::Blot((spread * 16.0) as u8),
            (Some(Side::X), None) if self.game.has(STYLE_PAINTS) && !colour => Shape::Blot(u8::MAX),
            (Some(_), None) if self.game.has(STYLE_PAINTS) || look.cell.count > 3 && !roomy => {
                return Figure { shape: Shape::Nothing, ink: piece, paper: piece };
            }
            _ if !roomy => Shape::Nothing,
            (Some(_), None) if self.game.has(STYLE_COUNTS) => Shape::Atoms(look.cell.count),
            (Some(Side::X), None) => Shape::Cross,
            (Some(Side::O), None) => Shape::Ring,
        };
        Figure { shape, ink: piece, paper: if look.cell.count > 3 { Tone::Winning } else { paper } }
    }

    /// The letter, count or hint in the middle, and the marks on either side of it.
    fn draw_label(&self, buffer: &mut Buffer, area: Rect, look: &Look, figure: &Figure) {
        let palette: &Palette = self.palette;
        let is_solid: bool = matches!(figure.shape, Shape::Disc | Shape::Pill | Shape::Blot(u8::MAX));
        let behind: Tone = if is_solid { figure.ink } else { figure.paper };
        let ink: Tone = match (behind, look.cell.owner) {
            (Tone::Piece(_) | Tone::Winning, _) => Tone::Dark,
            (_, Some(side)) => Tone::Piece(side),
            _ => Tone::Light,
        };
        let mut style: Style = palette.style(ink, behind).add_modifier(Modifier::BOLD);
        if !palette.has_colour() && is_solid && !palette.ascii {
            style = style.add_modifier(Modifier::REVERSED);
        }
        let speaks_for_itself: bool =
            !self.game.has_gravity() && matches!(figure.shape, Shape::Cross | Shape::Ring | Shape::Atoms(_));
        let label: String = match (look.cell.owner, look.cell.count) {
            _ if speaks_for_itself
                || look.spreading.is_some()
                || look.passing.is_some() && area.height > 1 =>
            {
                String::new()
            }
            (Some(side), 0) => side.to_string(),
            (Some(side), count) => counted(count, side),
            (None, _) if look.note.is_some() => look.note.clone().unwrap_or_default(),
            (None, _) if !palette.has_colour() || area.height == 1 => palette.symbol("·", ".").into(),
            (None, _) => String::new(),
        };
        let middle: u16 = area.y + (area.height - 1) / 2;
        let mut write = |text: &str, y: u16, style: Style| {
            let length: u16 = (text.chars().count() as u16).min(area.width);
            buffer.set_stringn(
                area.x + (area.width - length) / 2,
                y,
                text,
                length.into(),
                Style::reset().patch(style),
            );
        };
        write(&label, middle, style);

        if let Some(hint) = look.hint.as_ref().filter(|_| look.cell.owner.is_none() || area.height > 1) {
            let y: u16 = if look.cell.owner.is_some() { area.bottom() - 1 } else { middle };
            write(hint, y, palette.style(Tone::Light, figure.paper));
        }

        if let (Shape::Atoms(_), Some(side)) = (figure.shape, look.cell.owner) {
            let count: String = counted(look.cell.count, side);
            buffer.set_string(area.x, area.y, count, Style::reset().patch(style));
        }

        let marks: [&str; 2] = match look {
            Look { selected_by: Some(_), .. } => [">", "<"],
            Look { cell: Cell { winning: true, .. }, .. } => ["*", "*"],
            Look { is_last: true, .. } => ["[", "]"],
            Look { is_mentioned: true, .. } => ["(", ")"],
            Look { is_next: true, .. } => ["{", "}"],
            _ => return,
        };
        // On a disc they stand beside the letter, and otherwise at the cell's edges.
        let inset: u16 = if self.game.has_gravity() { area.width.saturating_sub(3) / 2 } else { 0 };
        if self.game.has_gravity() || matches!(behind, Tone::Piece(_)) || is_solid {
            style = style.fg(palette.colour(ink));
        } else {
            style = palette.style(Tone::Light, figure.paper).add_modifier(Modifier::BOLD);
        }
        buffer.set_string(area.right() - 1 - inset, middle, marks[1], Style::reset().patch(style));
        // In a narrow cell the label matters more than the mark before it.
        if usize::from(area.width) >= label.chars().count().max(1) + 2 {
            buffer.set_string(area.x + inset, middle, marks[0], Style::reset().patch(style));
        }
    }
}
