//! The playing screen: a game or a puzzle. The session says what happens next.

mod keys;

use super::animation::Animation;
use super::selection::Selection;
use super::services::Services;
use super::thinker::{Thinker, Thought};
use crate::abi::layout::Verdict;
use crate::abi::{Aid, Board, First, Move, Next, Session};
use crate::app::history::follow_player;
use std::time::Instant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Game,
    Puzzle,
}

pub struct Play {
    pub session: Session,
    pub mode: Mode,
    pub selection: Selection,
    pub hints: Vec<Verdict>,
    pub message: String,
    pub animation: Option<Animation>,
    pub paused: bool,
    /// Whether to leave this game for a new one. Play waits for the answer.
    pub is_asking: bool,
    /// Hints give a puzzle away, so each starts without them.
    puzzle_hints: bool,
    /// The answer to who is X, whenever the session asks.
    first: First,
    /// The computer's move, once it has one, and the end of its pause.
    ready: Option<Move>,
    not_before: Instant,
}

impl Play {
    pub fn new(session: Session, first: First, services: &mut Services) -> Self {
        let selection = Selection::in_middle(session.board());
        let mut play = Self {
            mode: if session.is_puzzles() { Mode::Puzzle } else { Mode::Game },
            session,
            first: if first == First::AsSeated { First::InTurn } else { first },
            selection,
            hints: Vec::new(),
            message: String::new(),
            animation: None,
            paused: false,
            is_asking: false,
            puzzle_hints: false,
            ready: None,
            not_before: Instant::now(),
        };
        play.think(services);
        play
    }

    pub fn board(&self) -> &Board {
        self.session.board()
    }

    /// Goes on from a position of its review. The finished game keeps its file.
    pub fn play_on(&mut self, session: Session, services: &mut Services) {
        services.autosave.start_afresh();
        self.session = session;
        self.think(services);
    }

    pub fn selected_move(&self) -> Move {
        self.selection.choice(self.board())
    }

    pub fn is_persons_turn(&self) -> bool {
        matches!(self.session.next(), Next::PersonMoves | Next::PersonTries)
    }

    pub fn shows_hints(&self, services: &Services) -> bool {
        if let Mode::Puzzle = self.mode { self.puzzle_hints } else { services.hints }
    }

    /// Drops whatever was being thought about, and starts on what this position needs.
    pub fn think(&mut self, services: &mut Services) {
        services.thinker.cancel();
        (self.ready, self.not_before) = (None, Instant::now() + services.delay);
        self.hints.clear();
        let mut session: Session = self.session.clone();
        let shows_hints: bool = self.shows_hints(services);
        let thinker: &mut Thinker = &mut services.thinker;
        match session.next() {
            Next::SeatPlayers => {
                self.session.seat_first(self.first);
                follow_player(&mut self.session, services.state_directory.as_deref());
                self.think(services);
            }
            Next::FindPuzzle => {
                thinker.think(move |scorer| session.find_puzzle(scorer).then_some(Thought::Puzzle(session)))
            }
            Next::ComputerMoves => {
                thinker.think(move |scorer| session.choose(scorer).map(Thought::ComputerMove))
            }
            Next::PersonMoves | Next::PersonTries if shows_hints => {
                thinker.think(move |scorer| session.board().hints(scorer).map(Thought::Hints))
            }
            Next::PersonMoves | Next::PersonTries | Next::GameOver => {}
        }
    }

    /// Follows every move, undo and redo.
    fn position_changed(&mut self, services: &mut Services) {
        if let Mode::Game = self.mode {
            // The autosave keeps its warning, and every frame shows it.
            let _ = services.autosave.record(&self.session);
        }
        self.think(services);
    }

    fn play(&mut self, choice: Move, services: &mut Services) {
        let before: Board = *self.board();
        match self.session.play(choice) {
            Ok(()) => {
                self.animation = Animation::of(&before, choice).filter(|_| services.animated);
                self.position_changed(services);
            }
            Err(reason) => self.message = reason,
        }
    }

    /// The person's move. In a puzzle it is checked before it is played.
    fn attempt(&mut self, services: &mut Services) {
        let (board, choice): (Board, Move) = (*self.board(), self.selected_move());
        match (board.check_move(choice), self.session.next()) {
            (Err(reason), _) => self.message = reason,
            (Ok(()), Next::PersonMoves) => self.play(choice, services),
            (Ok(()), Next::PersonTries) => services
                .thinker
                .think(move |scorer| Some(Thought::Tried(board.check_try(choice, scorer)?.map(|()| choice)))),
            (Ok(()), _) => self.message = "It is not your turn.".into(),
        }
    }

    pub fn receive(&mut self, thought: Thought, services: &mut Services) {
        match thought {
            Thought::ComputerMove(choice) => self.ready = Some(choice),
            Thought::Hints(verdicts) => {
                self.hints = verdicts;
                self.note_hints(services);
            }
            Thought::Tried(Ok(choice)) => self.play(choice, services),
            Thought::Tried(Err(refutation)) => {
                self.message = refutation;
                self.think(services);
            }
            Thought::Puzzle(session) => {
                self.session = session;
                self.think(services);
            }
            _ => {}
        }
    }

    /// The first aid is saved at once, so that leaving and resuming the game does not lose it.
    fn note_hints(&mut self, services: &mut Services) {
        let is_first: bool = self.session.aids().is_empty();
        self.session.note_aid(Aid::Hints);
        if is_first && self.mode == Mode::Game && !self.session.moves().is_empty() {
            let _ = services.autosave.record(&self.session);
        }
    }

    /// Returns whether there was one.
    fn end_animation(&mut self, services: &Services) -> bool {
        self.animation.take().inspect(|_| self.not_before = Instant::now() + services.delay).is_some()
    }

    fn is_held(&self) -> bool {
        self.paused || self.is_asking
    }

    /// Does whatever has fallen due.
    pub fn advance(&mut self, services: &mut Services) {
        if self.animation.as_ref().is_some_and(|animation| animation.progress() >= 1.0) {
            self.end_animation(services);
        }
        let is_due: bool = self.animation.is_none() && !self.is_held() && Instant::now() >= self.not_before;
        if let Some(choice) = self.ready.take_if(|_| is_due) {
            self.message = self.board().computer_move_sentence(choice);
            self.play(choice, services);
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.animation
            .as_ref()
            .map(Animation::next_frame)
            .or(self.ready.filter(|_| !self.is_held()).map(|_| self.not_before))
    }
}
