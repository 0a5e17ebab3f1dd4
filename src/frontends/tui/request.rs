//! What a screen asks of the application.

use crate::abi::{Board, Course, Session, Trail};
use crate::formats::game_file::FoundGame;
use std::path::PathBuf;

pub enum Request {
    /// To the screen that led to this one.
    Back,
    Quit,
    Start,
    /// A game on 7x6 against `auto`, whatever the choices are.
    PlayAtOwnLevel,
    Lessons,
    /// The opening explorer, after these moves.
    Openings(Box<Trail>),
    Continue(PathBuf, Session),
    History,
    TrainingMenu,
    Train(Course),
    /// The analysis board, at the end of these moves.
    Analyze(Session),
    /// A game on the analysis board, after so many of its moves.
    Review(Session, usize),
    /// The editor, starting from this board.
    Edit(Box<Board>),
    /// Puts what the editor made on the analysis board.
    SetUp(FoundGame),
    /// Leaves the analysis board for a game from its position.
    PlayOn(Session),
}
