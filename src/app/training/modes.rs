//! What the modes of training are called.

use crate::abi::Mode;

impl Mode {
    pub const ALL: [Self; 4] = [Self::Puzzles, Self::Perfect, Self::Mistakes, Self::Fastest];

    pub fn name(self) -> &'static str {
        match self {
            Self::Puzzles => "puzzles",
            Self::Fastest => "fastest",
            Self::Mistakes => "mistakes",
            Self::Perfect => "perfect",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Puzzles => "Rated puzzles",
            Self::Fastest => "Fastest win",
            Self::Mistakes => "Your own mistakes",
            Self::Perfect => "Beat perfect",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Puzzles => "Positions in which only one move wins, or saves the game",
            Self::Fastest => "Play out a win in so many moves, against the longest defence",
            Self::Mistakes => "From your games, again and again until you have learnt them",
            Self::Perfect => "Move first, and keep the win against a defence that varies",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.name().eq_ignore_ascii_case(name))
    }
}
