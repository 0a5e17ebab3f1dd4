use std::{fmt, io};

/// Why a position was refused or a search gave no score.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A move is not a column, or cannot be played.
    #[non_exhaustive]
    IllegalMove {
        /// Which move of the game it would have been, counted from 1.
        number: usize,
        /// The cause, in words.
        reason: String,
    },
    /// A text is in no known form, no game reaches a board, or there is no board of that size.
    InvalidPosition(String),
    /// A side has already made a line, so there is nothing to solve.
    GameOver,
    /// The search was stopped through a [`Canceller`](crate::Canceller).
    Cancelled,
    /// The search used up its [node budget](crate::Solver::set_node_budget).
    BudgetSpent,
    /// The [`Options`](crate::Options) are out of range, or need another CPU.
    InvalidOptions(String),
    /// The system refused the memory for the table, or for a dataset.
    OutOfMemory(io::Error),
    /// A checkpoint is for another position or damaged, which is of the kind `Other`; or it cannot be read or written.
    Checkpoint(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::IllegalMove { number, reason } => write!(f, "move {number}: {reason}"),
            Self::GameOver => f.write_str("the game is already over: the last move won it"),
            Self::Cancelled => f.write_str("the search was cancelled"),
            Self::BudgetSpent => f.write_str("the search used up its node budget"),
            Self::InvalidPosition(reason) | Self::InvalidOptions(reason) => f.write_str(reason),
            Self::Checkpoint(cause) => cause.fmt(f),
            // One of our own names what the memory was for.
            Self::OutOfMemory(purpose) if purpose.get_ref().is_some() => {
                write!(f, "cannot allocate memory for {purpose}")
            }
            Self::OutOfMemory(cause) => write!(f, "cannot allocate memory for the solver's table: {cause}"),
        }
    }
}

impl std::error::Error for Error {}
