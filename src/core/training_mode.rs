//! What the modes of training are called.

use crate::abi::Mode;

impl Mode {
    /// The drills: all but the lessons, which have a command and a menu of their own.
    pub const ALL: [Self; 5] = [Self::Puzzles, Self::Perfect, Self::Mistakes, Self::Fastest, Self::Punish];

    pub fn name(self) -> &'static str {
        match self {
            Self::Puzzles => "puzzles",
            Self::Fastest => "fastest",
            Self::Mistakes => "mistakes",
            Self::Perfect => "perfect",
            Self::Punish => "punish",
            Self::Lessons => "lessons",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Puzzles => "Rated puzzles",
            Self::Fastest => "Fastest win",
            Self::Mistakes => "Your own mistakes",
            Self::Perfect => "Beat perfect",
            Self::Punish => "Punish X",
            Self::Lessons => "Lessons",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Puzzles => "Positions in which only one move wins, or saves the game",
            Self::Fastest => "Play out a win in so many moves, against the longest defence",
            Self::Mistakes => "From your games, again and again until you have learnt them",
            Self::Perfect => "Move first, and learn the strategy that wins against every defence",
            Self::Punish => "Move second, and answer each of X's early mistakes",
            Self::Lessons => "One idea at a time, from the rules to reading a map",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().chain([Self::Lessons]).find(|mode| mode.name().eq_ignore_ascii_case(name))
    }
}
