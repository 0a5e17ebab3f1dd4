//! A board as a picture: the one drawing, for notebooks and for the command line.

use crate::AnyPosition;
use crate::abi::{Board, Cell, Outcome, Side};

const CELL: usize = 32;
const LINE: usize = 20;
/// About what a letter takes, to leave room for a long line.
const LETTER: usize = 8;
/// Reads on a light page and on a dark one.
const PLAIN_INK: &str = "#808080";

/// What one cell shows.
#[derive(Clone, Default)]
pub struct Spot {
    pub stone: Option<Side>,
    /// A letter or a short number.
    pub label: String,
    pub is_ringed: bool,
}

#[derive(Clone)]
pub struct Picture {
    pub columns: usize,
    /// In reading order.
    pub spots: Vec<Spot>,
    /// A label for each column, or none.
    pub above: Vec<String>,
    pub below: Vec<String>,
    /// Lines beneath the board. The first is also its title, for a screen reader.
    pub caption: Vec<String>,
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(char::is_control, " ")
}

fn text_at(x: usize, y: usize, ink: &str, text: &str) -> String {
    match text {
        "" => String::new(),
        text => format!(r#"<text x="{x}" y="{y}" fill="{ink}">{}</text>"#, escaped(text)),
    }
}

/// The same within the width of a cell.
fn label_at(x: usize, y: usize, ink: &str, label: &str) -> String {
    match label.len() {
        ..3 => text_at(x, y, ink, label),
        _ => format!(r#"<g font-size="11">{}</g>"#, text_at(x, y - 1, ink, label)),
    }
}

/// A whole file around some drawings.
pub fn document([width, height]: [usize; 2], title: &str, body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="14" text-anchor="middle"><title>{}</title>{body}</svg>"#,
        escaped(title)
    )
}

/// Lines that start at the origin, and their width and height.
pub fn text_block(lines: &[String]) -> (String, [usize; 2]) {
    let line = |(text, number): (&String, usize)| text_at(0, number * LINE, "#202020", text);
    let body: String = lines.iter().zip(1..).map(line).collect();
    let widest: usize = lines.iter().map(|line| line.chars().count() * LETTER).max().unwrap_or(0);
    (format!(r#"<g text-anchor="start">{body}</g>"#), [widest, lines.len() * LINE])
}

impl Spot {
    fn drawing(&self, x: usize, y: usize) -> String {
        let (fill, ink): (&str, &str) = match self.stone {
            None => ("#ffffff", "#202020"),
            Some(Side::X) => ("#d7322d", "#ffffff"),
            Some(Side::O) => ("#f7cf3c", "#3a3000"),
        };
        let ring: &str = if self.is_ringed { r##" stroke="#000000" stroke-width="3""## } else { "" };
        format!(r#"<circle cx="{x}" cy="{y}" r="13" fill="{fill}"{ring}/>"#)
            + &label_at(x, y + 5, ink, &self.label)
    }
}

impl Picture {
    /// Stones carry their letter as well as their colour, and a winning line is ringed.
    pub fn of(board: &Board, first_column_number: usize) -> Self {
        let spot = |cell: Cell| Spot {
            stone: cell.owner,
            label: cell.owner.map(|side| side.to_string()).unwrap_or_default(),
            is_ringed: cell.winning,
        };
        Self {
            columns: board.width(),
            spots: board.cells().into_iter().map(spot).collect(),
            above: Vec::new(),
            below: (first_column_number..).take(board.width()).map(|number| number.to_string()).collect(),
            caption: vec![match board.outcome() {
                Outcome::Playing => format!("{} to move", board.turn()),
                Outcome::Won(side) => format!("{side} has won"),
                Outcome::Drawn => "A draw".into(),
            }],
        }
    }

    /// Where the board's top and bottom edges are.
    fn edges(&self) -> [usize; 2] {
        let top: usize = if self.above.is_empty() { 0 } else { LINE };
        [top, top + self.spots.len() / self.columns * CELL]
    }

    fn caption_top(&self) -> usize {
        self.edges()[1] + if self.below.is_empty() { 0 } else { LINE }
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        let widest_line: Option<usize> = self.caption.iter().map(|line| line.chars().count() * LETTER).max();
        [
            widest_line.unwrap_or(0).max(self.columns * CELL),
            self.caption_top() + self.caption.len() * LINE + LINE / 5,
        ]
    }

    /// The shapes, from the origin, for a [`document`].
    pub fn body(&self) -> String {
        let ([width, _], [top, bottom], across) = (self.size(), self.edges(), self.columns * CELL);
        let left: usize = (width - across) / 2;
        let middle = |column: usize| left + column * CELL + CELL / 2;
        let baseline = |line_top: usize| line_top + LINE * 4 / 5;
        let mut shapes: String = format!(
            r##"<rect x="{left}" y="{top}" width="{across}" height="{}" rx="6" fill="#2456b8"/>"##,
            bottom - top
        );
        for (index, spot) in self.spots.iter().enumerate() {
            shapes +=
                &spot.drawing(middle(index % self.columns), top + index / self.columns * CELL + CELL / 2);
        }
        for (labels, line_top) in [(&self.above, 0), (&self.below, bottom)] {
            for (column, label) in labels.iter().enumerate() {
                shapes += &label_at(middle(column), baseline(line_top), PLAIN_INK, label);
            }
        }
        for (number, line) in self.caption.iter().enumerate() {
            shapes += &text_at(width / 2, baseline(self.caption_top() + number * LINE), PLAIN_INK, line);
        }
        shapes
    }

    pub fn to_svg(&self) -> String {
        document(self.size(), self.caption.first().map_or("", String::as_str), &self.body())
    }
}

impl AnyPosition {
    /// A picture of it as an SVG document, with its columns numbered from 0.
    pub fn svg(self) -> String {
        Picture::of(&self.board(), 0).to_svg()
    }
}
