//! Draws smooth shapes with block characters: each gets the one that best matches its patch.

use crate::frontends::tui::Palette;

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier, Style};

/// A patch is sampled 8 by 8: a byte a row from the top, a bit a column from the left.
const SAMPLES: usize = 8;
const LEFT: u64 = 0x0101_0101_0101_0101;

/// With ink and paper swapped, these also give their complements. Every font has the first three.
const BLOCKS: [(&str, u64); 20] = [
    (" ", 0),
    ("▄", !0 << 32),
    ("▌", LEFT * 0x0f),
    ("▁", !0 << 56),
    ("▂", !0 << 48),
    ("▃", !0 << 40),
    ("▅", !0 << 24),
    ("▆", !0 << 16),
    ("▇", !0 << 8),
    ("▏", LEFT),
    ("▎", LEFT * 0x03),
    ("▍", LEFT * 0x07),
    ("▋", LEFT * 0x1f),
    ("▊", LEFT * 0x3f),
    ("▉", LEFT * 0x7f),
    ("▘", 0x0f0f_0f0f),
    ("▝", 0xf0f0_f0f0),
    ("▖", 0x0f0f_0f0f << 32),
    ("▗", 0xf0f0_f0f0 << 32),
    ("▚", 0xf0f0_f0f0_0f0f_0f0f),
];

/// Shapes about the middle of a board's cell, which reaches 1 up and down.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    Nothing,
    Disc,
    /// A disc in a cell of two lines, which is too coarse for a curve: it fills the line of its letter.
    Pill,
    Ring,
    Cross,
    Atoms(u32),
    /// Spreading from the middle, in sixteenths.
    Blot(u8),
}

impl Shape {
    fn covers(self, x: f32, y: f32) -> bool {
        let radius: f32 = x.hypot(y);
        match self {
            Self::Nothing => false,
            Self::Disc => radius < 0.9,
            Self::Pill => x.abs() < 1.0 && y < 0.0,
            Self::Ring => (0.56..0.88).contains(&radius),
            Self::Cross => (x.abs() - y.abs()).abs() < 0.25 && x.abs() + y.abs() < 1.36,
            Self::Blot(sixteenths) => radius < f32::from(sixteenths) / 10.0,
            Self::Atoms(count) => {
                let centres: &[(f32, f32)] = match count {
                    1 => &[(0.0, 0.0)],
                    2 => &[(-0.45, 0.0), (0.45, 0.0)],
                    3 => &[(0.0, -0.4), (-0.5, 0.4), (0.5, 0.4)],
                    _ => &[(-0.5, -0.4), (0.5, -0.4), (-0.5, 0.4), (0.5, 0.4)],
                };

                centres.iter().any(|&(centre_x, centre_y)| (x - centre_x).hypot(y - centre_y) < 0.36)
            }
        }
    }

    /// The samples of the character at (column, row) of a cell of (width, height) characters.
    pub fn patch(self, (column, row): (u16, u16), (width, height): (u16, u16)) -> u64 {
        let offset = |character: u16, sample: usize, extent: u16| {
            f32::from(character) + (sample as f32 + 0.5) / SAMPLES as f32 - f32::from(extent) / 2.0
        };
        // A character is about twice as tall as it is wide. In a narrow cell, a round shape shrinks to fit.
        let extent: f32 =
            if height > 2 { f32::from(height).min(f32::from(width) / 2.0) } else { height.into() };
        let covers = |bit: &usize| {
            self.covers(
                offset(column, bit % SAMPLES, width) / extent,
                2.0 * offset(row, bit / SAMPLES, height) / extent,
            )
        };
        (0..SAMPLES * SAMPLES).filter(covers).map(|bit| 1 << bit).sum()
    }
}

/// Paints one character. In ASCII, `filler` stands for a patch that is mostly covered.
pub fn paint(cell: &mut Cell, patch: u64, (ink, paper): (Color, Color), filler: &str, palette: &Palette) {
    let style: Style = Style::new().fg(ink).bg(paper);
    let swapped: Style = if palette.has_colour() {
        Style::new().fg(paper).bg(ink)
    } else {
        style.add_modifier(Modifier::REVERSED)
    };
    let is_covered: bool = patch.count_ones() >= u64::BITS / 2;
    let (symbol, style): (&str, Style) = if palette.ascii {
        if is_covered && palette.has_colour() {
            (" ", swapped)
        } else {
            (if is_covered { filler } else { " " }, style)
        }
    } else {
        let blocks: &[(&str, u64)] = if palette.few_blocks { &BLOCKS[..3] } else { &BLOCKS };
        let options =
            blocks.iter().flat_map(|&(symbol, mask)| [(symbol, style, mask), (symbol, swapped, !mask)]);
        match options.min_by_key(|(.., mask)| (mask ^ patch).count_ones()).expect("there are blocks") {
            (.., u64::MAX) => ("█", style.bg(ink)),
            (symbol, style, _) => (symbol, style),
        }
    };
    cell.set_symbol(symbol).set_style(style);
}
