//! The playing screen. The session says what happens next.

mod keys;

use super::animation::Animation;
use super::selection::Selection;
use super::services::Services;
use crate::abi::layout::Verdict;
use crate::abi::{Board, First, Move, Next, Plan, Session};
use crate::app::review::Debrief;
use crate::app::thinker::{Thinker, Thought};
use std::path::PathBuf;
use std::time::Instant;

/// What the player is asked to confirm.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confirmation {
    NewGame,
    Resign,
}

pub struct Play {
    pub session: Session,
    pub selection: Selection,
    pub hints: Vec<Verdict>,
    pub message: String,
    pub animation: Option<Animation>,
    pub paused: bool,
    /// Play waits for the answer.
    pub question: Option<Confirmation>,
    pub shows_threats: bool,
    pub shows_plan: bool,
    /// Of the position, if that is shown and the person is to move.
    pub plan: Option<Box<Plan>>,
    /// How often the page of the plan has been turned.
    pub page: isize,
    /// Of a game that is over, once it has been worked out.
    pub debrief: Option<Debrief>,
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
            question: None,
            shows_threats: false,
            shows_plan: false,
            plan: None,
            page: 0,
            debrief: None,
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
        (self.plan, self.page, self.debrief) = (None, 0, None);
        if self.shows_threats && !self.board().is_over() {
            self.note_hint(services);
        }
        let session: Session = self.session.clone();
        let thinker: &mut Thinker = &mut services.thinker;
        match session.next() {
            Next::SeatPlayers => {
                self.session.seat_first(self.first);
                services.control.follow_player(&mut self.session, |warning| self.message = warning.into());
                self.think(services);
            }
            Next::ComputerMoves => {
                thinker.think(move |scorer| session.choose(scorer).map(Thought::ComputerMove))
            }
            Next::PersonMoves if services.hints => {
                thinker.think(move |scorer| session.board().hints(scorer).map(Thought::Hints))
            }
            Next::PersonMoves => self.seek_plan(services),
            Next::GameOver => {
                let file: Option<PathBuf> = services.control.file();
                thinker
                    .think(move |scorer| Debrief::of(&session, file.as_deref(), scorer).map(Thought::Debrief))
            }
        }
    }

    fn seek_plan(&self, services: &mut Services) {
        if self.shows_plan {
            let board: Board = *self.board();
            services.thinker.think(move |scorer| board.plan(scorer).map(Box::new).map(Thought::Plan));
        }
    }

    /// Marks the game, which the panel then says.
    fn note_hint(&mut self, services: &mut Services) {
        services.control.hinted(&mut self.session);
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
                self.note_hint(services);
                self.seek_plan(services);
            }
            Thought::Plan(plan) => {
                self.plan = Some(plan);
                self.note_hint(services);
            }
            Thought::Debrief(debrief) => self.debrief = Some(debrief),
            _ => {}
        }
    }

    /// Returns whether there was one.
    fn end_animation(&mut self, services: &Services) -> bool {
        self.animation.take().inspect(|_| self.not_before = Instant::now() + services.delay).is_some()
    }

    fn is_held(&self) -> bool {
        self.paused || self.question.is_some()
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
