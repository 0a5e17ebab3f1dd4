//! The playing screen. The session says what happens next.

mod keys;

use super::animation::Animation;
use super::selection::Selection;
use super::services::Services;
use crate::abi::layout::Verdict;
use crate::abi::{Board, First, Move, Next, Session};
use crate::app::thinker::{Thinker, Thought};
use std::time::Instant;

pub struct Play {
    pub session: Session,
    pub selection: Selection,
    pub hints: Vec<Verdict>,
    pub message: String,
    pub animation: Option<Animation>,
    pub paused: bool,
    /// Whether to leave this game for a new one. Play waits for the answer.
    pub is_asking: bool,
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
            session,
            first: if first == First::AsSeated { First::InTurn } else { first },
            selection,
            hints: Vec::new(),
            message: String::new(),
            animation: None,
            paused: false,
            is_asking: false,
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
        services.control.leave();
        self.session = session;
        self.think(services);
    }

    pub fn selected_move(&self) -> Move {
        self.selection.choice(self.board())
    }

    pub fn is_persons_turn(&self) -> bool {
        self.session.next() == Next::PersonMoves
    }

    /// Drops whatever was being thought about, and starts on what this position needs.
    pub fn think(&mut self, services: &mut Services) {
        services.thinker.cancel();
        (self.ready, self.not_before) = (None, Instant::now() + services.delay);
        self.hints.clear();
        let session: Session = self.session.clone();
        let thinker: &mut Thinker = &mut services.thinker;
        match session.next() {
            Next::SeatPlayers => {
                self.session.seat_first(self.first);
                services.control.follow_player(&mut self.session);
                self.think(services);
            }
            Next::ComputerMoves => {
                thinker.think(move |scorer| session.choose(scorer).map(Thought::ComputerMove))
            }
            Next::PersonMoves if services.hints => {
                thinker.think(move |scorer| session.board().hints(scorer).map(Thought::Hints))
            }
            Next::PersonMoves | Next::GameOver => {}
        }
    }

    /// Follows every move, undo and redo.
    fn position_changed(&mut self, services: &mut Services) {
        // The warning stands, and every frame shows it.
        let _ = services.control.changed(&self.session);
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

    /// The person's move.
    fn attempt(&mut self, services: &mut Services) {
        let choice: Move = self.selected_move();
        match self.board().check_move(choice) {
            Err(reason) => self.message = reason,
            Ok(()) if self.is_persons_turn() => self.play(choice, services),
            Ok(()) => self.message = "It is not your turn.".into(),
        }
    }

    pub fn receive(&mut self, thought: Thought, services: &mut Services) {
        match thought {
            Thought::ComputerMove(choice) => self.ready = Some(choice),
            Thought::Hints(verdicts) => {
                self.hints = verdicts;
                services.control.hinted(&mut self.session);
            }
            _ => {}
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
