//! Colours and symbols, for what the terminal can show.
//!
//! The sides are vermilion and yellow, which differ in brightness as well as hue. Anything that
//! has a colour also sets its own background, so it reads the same on light and dark terminals.

use crate::abi::Side;
use crate::core::verdict::Kind;
use ratatui::style::{Color, Modifier, Style};
use std::env;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    None,
    Sixteen,
    Many,
}

#[derive(Clone, Copy)]
pub struct Palette {
    depth: Depth,
    pub ascii: bool,
    /// The Linux console's font has only half blocks.
    pub few_blocks: bool,
}

/// What a colour is for.
#[derive(Clone, Copy)]
pub enum Tone {
    Piece(Side),
    /// A shade of it, for where a piece would go.
    Ghost(Side),
    Frame,
    /// The frame round the last move or the selection.
    FrameLit,
    Hole,
    /// The two squares of a chequered board.
    Square(bool),
    SquareLit,
    Winning,
    /// Round a cell that the coach speaks of.
    Mentioned,
    /// A win, or the right move.
    Good,
    /// A loss, or a mistake.
    Bad,
    /// A miss.
    Doubtful,
    Dark,
    Light,
}

impl Palette {
    pub fn detect(colour: bool, ascii: bool) -> Self {
        let variable = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
        let many: bool = variable("COLORTERM").is_some()
            || variable("TERM").is_some_and(|term| {
                ["256", "direct", "kitty", "alacritty"].iter().any(|sign| term.contains(sign))
            });
        let locale: String = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(variable)
            .unwrap_or_default()
            .to_ascii_lowercase();
        Self {
            depth: if !colour {
                Depth::None
            } else if many {
                Depth::Many
            } else {
                Depth::Sixteen
            },
            ascii: ascii || !locale.replace('-', "").contains("utf8"),
            few_blocks: variable("TERM").is_some_and(|term| term.starts_with("linux")),
        }
    }

    pub fn has_colour(&self) -> bool {
        self.depth != Depth::None
    }

    pub fn colour(&self, tone: Tone) -> Color {
        let (many, sixteen): (u8, Color) = match tone {
            Tone::Piece(Side::X) => (202, Color::LightRed),
            Tone::Piece(Side::O) => (227, Color::LightYellow),
            Tone::Ghost(Side::X) => (52, Color::DarkGray),
            Tone::Ghost(Side::O) => (58, Color::DarkGray),
            Tone::Frame => (26, Color::Blue),
            Tone::FrameLit => (33, Color::LightBlue),
            Tone::Hole => (17, Color::Black),
            Tone::Square(false) => (234, Color::Black),
            Tone::Square(true) => (236, Color::Blue),
            Tone::SquareLit => (25, Color::DarkGray),
            Tone::Winning | Tone::Light => (231, Color::White),
            Tone::Mentioned => (42, Color::Green),
            Tone::Good => (84, Color::LightGreen),
            Tone::Bad => (213, Color::LightMagenta),
            Tone::Doubtful => (117, Color::LightCyan),
            Tone::Dark => (16, Color::Black),
        };
        match self.depth {
            Depth::None => Color::Reset,
            Depth::Sixteen => sixteen,
            Depth::Many => Color::Indexed(many),
        }
    }

    pub fn style(&self, ink: Tone, paper: Tone) -> Style {
        Style::new().fg(self.colour(ink)).bg(self.colour(paper))
    }

    /// A side's letter on its colour.
    pub fn chip(&self, side: Side) -> Style {
        self.style(Tone::Dark, Tone::Piece(side)).add_modifier(Modifier::BOLD)
    }

    /// Wins and losses have colours that are neither side's.
    pub fn verdict(&self, kind: Kind) -> Style {
        match kind {
            Kind::Wins => self.style(Tone::Good, Tone::Dark),
            Kind::Loses => self.style(Tone::Bad, Tone::Dark),
            Kind::Draws | Kind::Estimate => Style::new(),
        }
    }

    /// Of the sign after a move, if that has a colour of its own.
    pub fn sign(&self, sign: &str) -> Option<Style> {
        let tones = [("!", Tone::Good), ("??", Tone::Bad), ("?", Tone::Doubtful)];
        tones.into_iter().find(|(known, _)| *known == sign).map(|(_, tone)| self.style(tone, Tone::Dark))
    }

    pub fn highlight(&self) -> Style {
        let emphasis: Modifier =
            if self.has_colour() { Modifier::BOLD } else { Modifier::BOLD | Modifier::REVERSED };
        self.style(Tone::Light, Tone::Frame).add_modifier(emphasis)
    }

    pub fn symbol(&self, unicode: &'static str, ascii: &'static str) -> &'static str {
        if self.ascii { ascii } else { unicode }
    }
}
