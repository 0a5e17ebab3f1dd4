//! Drawing. Nothing here changes the game.

pub mod analysis;
mod board;
mod cells;
mod chart;
mod commentary;
pub mod editor;
pub mod games;
pub mod help;
mod key_bar;
pub mod lessons;
pub mod openings;
mod panel;
pub mod play;
mod scene;
mod shapes;
mod stage;
pub mod title;
pub mod training;
pub mod training_menu;
mod variations;

use super::Palette;
use super::title::Row;
use crate::abi::Board;
use crate::app::study::tree::NodeId;
use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Clear, Paragraph, Wrap};
use std::ops::Range;

const MIN_WIDTH: u16 = 60;
const MIN_HEIGHT: u16 = 18;
/// Enough for the cause, which comes before the folder.
const WARNING_LINES: usize = 3;
/// Longer lines are hard to read.
const WIDEST_TEXT: u16 = 100;
/// The key that turns the page of a text.
const READ_ON: char = 'c';

#[derive(Clone, Copy)]
pub enum Target {
    /// With the way in which a click changes it.
    Row(Row, isize),
    /// Starts a game, whichever row is selected.
    Start,
    Cell(usize),
    /// By its place in the list, from 0.
    Move(usize),
    /// A move on the analysis board.
    Node(NodeId),
    /// One of the coach's lines, and how many of its moves.
    Suggestion(usize, usize),
    /// Of a list or a menu, from 0.
    Item(usize),
    Key(KeyCode),
}

/// What the last frame put where.
#[derive(Default)]
pub struct Targets {
    areas: Vec<(Rect, Target)>,
    /// The first column and row in view, on a board that scrolls.
    scroll: (usize, usize),
    /// The first line of the help that did not fit.
    pub more_help: Option<usize>,
}

impl Targets {
    /// What was drawn later lies on top.
    pub fn at(&self, position: Position) -> Option<Target> {
        self.areas.iter().rfind(|(area, _)| area.contains(position)).map(|&(_, target)| target)
    }
}

pub fn is_too_small(window: Size) -> bool {
    window.width < MIN_WIDTH || window.height < MIN_HEIGHT
}

/// Stands in place of everything else.
pub fn ask_for_room(frame: &mut Frame) -> Targets {
    let Rect { width, height, .. } = frame.area();
    let text: String = format!("Window too small: needs {MIN_WIDTH}x{MIN_HEIGHT}, has {width}x{height}.");
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), frame.area());
    Targets::default()
}

fn warning_lines(screen: Rect, warning: Option<&str>, palette: &Palette) -> Vec<String> {
    let mut lines: Vec<String> = wrapped(&showable(warning.unwrap_or_default(), palette), screen.width);
    lines.truncate(WARNING_LINES);
    lines
}

/// The room that a warning leaves.
pub fn room_beneath(mut screen: Rect, warning: Option<&str>, palette: &Palette) -> Rect {
    let height: u16 = warning_lines(screen, warning, palette).len() as u16;
    cut_top(&mut screen, height);
    screen
}

/// Draws any warning across the top.
pub fn draw_warning(frame: &mut Frame, warning: Option<&str>, palette: &Palette) {
    let lines: Vec<String> = warning_lines(frame.area(), warning, palette);
    let banner = Rect { height: lines.len() as u16, ..frame.area() };
    frame.render_widget(Clear, banner);
    frame.render_widget(Paragraph::new(Text::from_iter(lines)).bold().reversed(), banner);
}

/// `count` of `total` lines, moved from `first` only as far as it takes to hold `wanted`.
fn window(first: usize, wanted: usize, count: usize, total: usize) -> Range<usize> {
    let first: usize = first.clamp((wanted + 1).saturating_sub(count), wanted).min(total - count);
    first..first + count
}

/// Takes lines off the top of an area, or as many as it has.
fn cut_top(area: &mut Rect, height: u16) -> Rect {
    let top = Rect { height: height.min(area.height), ..*area };
    *area = Rect { y: top.bottom(), height: area.height - top.height, ..*area };
    top
}

/// The part of an area in which paragraphs stand.
fn text_column(area: Rect) -> Rect {
    centred(area, (area.width - 2).min(WIDEST_TEXT), area.height)
}

/// A headline and the paragraphs beneath it, less any that are empty.
fn prose_lines(headline: &str, paragraphs: &[String], width: u16, palette: &Palette) -> Vec<Line<'static>> {
    let lines_of = |text: &str| wrapped(&showable(text, palette), width);
    let headline = lines_of(headline).into_iter().map(|line| Line::from(line).bold());
    headline.chain(paragraphs.iter().flat_map(|text| lines_of(text)).map(Line::from)).collect()
}

/// Dots end a text that is cut short.
fn draw_prose(frame: &mut Frame, area: Rect, headline: &str, paragraphs: &[String], palette: &Palette) {
    let mut lines: Vec<Line> = prose_lines(headline, paragraphs, area.width, palette);
    if lines.len() > area.height.into() && area.height > 0 {
        let last: &mut Line = &mut lines[usize::from(area.height) - 1];
        *last = Line::from(wrapped(&last.to_string(), area.width - 4).swap_remove(0) + " ...");
    }
    frame.render_widget(Paragraph::new(lines), area);
}

/// Shows a text that does not fit a page at a time, and says so. The pages go round.
fn draw_pages(frame: &mut Frame, mut area: Rect, lines: &[Line], turns: isize, targets: &mut Targets) {
    if lines.len() <= area.height.into() || area.height < 2 {
        return frame.render_widget(Paragraph::new(lines.to_vec()), area);
    }
    let height: u16 = area.height - 1;
    let pages: Vec<&[Line]> = lines.chunks(height.into()).collect();
    let page: usize = turns.rem_euclid(pages.len() as isize) as usize;
    frame.render_widget(Paragraph::new(pages[page].to_vec()), cut_top(&mut area, height));
    let onwards: &str = if page + 1 < pages.len() { "reads on" } else { "starts again" };
    let sign: String = format!(" Page {} of {}: {READ_ON} {onwards} ", page + 1, pages.len());
    frame.render_widget(Line::from(sign.reversed()).right_aligned(), area);
    targets.areas.push((area, Target::Key(KeyCode::Char(READ_ON))));
}

/// A game's title, and the length of its lines unless that is the usual one.
fn heading_for(board: &Board) -> String {
    let (title, connect): (&str, u32) = (board.game().title(), board.shape().connect);
    let usual: Option<u32> =
        Board::new(board.game(), Default::default()).ok().map(|usual| usual.shape().connect);
    if usual == Some(connect) { title.into() } else { format!("{title}: {connect} in a row") }
}

/// Breaks a text between words. A word that is longer than a line stays whole.
fn wrapped(text: &str, width: u16) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= width.into() => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// A rectangle of this size in the middle of another, or as much of it as fits.
fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height): (u16, u16) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Text from outside, such as a name, as this terminal can show it.
fn showable(text: &str, palette: &Palette) -> String {
    text.chars()
        .map(|character| if palette.ascii && !character.is_ascii() { '?' } else { character })
        .collect()
}
