//! The training screen. The trainer says what happens next, and has all the words.

pub mod menu;

use super::animation::Animation;
use super::input::{confirms, direction};
use super::request::Request;
use super::selection::Selection;
use super::services::Services;
use crate::abi::layout::Mastery;
use crate::abi::{Board, Move, Scorer, Session};
use crate::app::thinker::Thought;
use crate::app::training::{Course, Mode, Step, Trainer};
use crossterm::event::KeyCode;
use std::collections::VecDeque;
use std::time::Instant;

#[derive(Clone, Copy)]
enum Action {
    Try(Move),
    Hint,
    GiveUp,
    /// Leaves a task that keeps no record.
    Skip,
}

pub struct TrainingPage {
    pub course: Course,
    pub trainer: Trainer,
    /// As of the last step, since both go through the player's whole record.
    pub status: String,
    pub mastery: Mastery,
    pub selection: Selection,
    pub animation: Option<Animation>,
    /// The last try, if it was wrong and so not played.
    pub wrong_try: Option<Move>,
    /// How often the page of the coach's words has been turned.
    pub page: isize,
    pub message: String,
    /// The trainer is at the first of these. It may store a result, so the others wait for it.
    actions: VecDeque<Action>,
    /// The trainer after the defence's reply, or with the next task, ready for when that is due.
    ahead: Option<Box<Trainer>>,
    wants_next: bool,
    not_before: Instant,
}

impl TrainingPage {
    pub fn new(course: Course, seed: u64, services: &mut Services) -> Self {
        let trainer = Trainer::new(course, seed, services.control.folder.clone());
        let mut training = Self {
            course,
            status: String::new(),
            mastery: trainer.mastery(),
            selection: Selection::in_middle(trainer.session().board()),
            trainer,
            animation: None,
            wrong_try: None,
            page: 0,
            message: String::new(),
            actions: VecDeque::new(),
            ahead: None,
            wants_next: false,
            not_before: Instant::now(),
        };
        training.think(services);
        training
    }

    pub fn board(&self) -> &Board {
        self.trainer.session().board()
    }

    /// Whether the player has asked for something that is still to come.
    pub fn is_busy(&self) -> bool {
        self.wants_next || !self.actions.is_empty()
    }

    /// Has a copy of the trainer take its next step, so that this one can still be drawn.
    pub fn think(&mut self, services: &mut Services) {
        let (step, action): (Step, Option<Action>) = (self.trainer.next(), self.actions.front().copied());
        let can_go_on: bool = match step {
            Step::Find | Step::Reply => true,
            Step::Try => action.is_some(),
            Step::Done | Step::Show => self.wants_next || !self.goes_by_the_clock(),
            Step::Empty => false,
        };
        if !can_go_on || self.ahead.is_some() {
            return;
        }
        let mut trainer: Box<Trainer> = Box::new(self.trainer.clone());
        services.thinker.think(move |scorer| {
            take_step(&mut trainer, action, scorer).then_some(Thought::Trained(trainer))
        });
    }

    pub fn receive(&mut self, thought: Thought, services: &mut Services) {
        let Thought::Trained(trainer) = thought else { return };
        match self.trainer.next() {
            Step::Reply | Step::Done | Step::Show => self.ahead = Some(trainer),
            _ => self.show(*trainer, services),
        }
    }

    /// Goes on to what a step has led to.
    fn show(&mut self, trainer: Trainer, services: &mut Services) {
        let (before, is_same_task): (Board, bool) =
            (*self.board(), trainer.number() == self.trainer.number());
        self.trainer = trainer;
        let played: Option<Move> = self.trainer.session().moves().get(before.plies()).copied();
        let played: Option<Move> = played.filter(|_| is_same_task);
        self.animation =
            played.and_then(|choice| Animation::of(&before, choice)).filter(|_| services.animated);
        self.wrong_try = match self.actions.pop_front() {
            Some(Action::Try(choice)) if played.is_none() && !self.trainer.has_strayed() => Some(choice),
            _ => None,
        };
        if self.trainer.next() != Step::Try || !is_same_task {
            self.actions.clear();
        }
        self.selection.leave_full_column(self.trainer.session().board());
        (self.status, self.mastery) = (self.trainer.status(), self.trainer.mastery());
        (self.page, self.wants_next) = (0, false);
        self.not_before = Instant::now() + services.delay;
        self.message.clear();
        self.think(services);
    }

    pub fn press(&mut self, key: KeyCode, services: &mut Services) -> Option<Request> {
        let (skipped, after_digit) = (self.animation.take().is_some(), self.selection.follows_digit());
        if confirms(key) && (skipped || after_digit) {
            return None;
        }
        self.message.clear();
        let (board, (across, down)) = (*self.board(), direction(key).unwrap_or_default());
        match (key, self.trainer.next()) {
            (KeyCode::Esc, _) => return Some(Request::Back),
            (_, Step::Empty) => return confirms(key).then_some(Request::Back),
            _ if across != 0 => self.selection.follow(key, &board),
            _ if down != 0 => self.scroll(down),
            (KeyCode::Char('c'), _) => self.scroll(1),
            (KeyCode::Char('v'), Step::Done | Step::Show) => return Some(Request::Analyze(self.position())),
            (_, Step::Done | Step::Show) if confirms(key) || key == KeyCode::Char('n') => {
                self.ask_for_next(services)
            }
            (KeyCode::Char('n'), _) if self.course.mode == Mode::Fastest => self.act(Action::Skip, services),
            (KeyCode::Char('n' | 'v'), Step::Try | Step::Reply) => {
                self.message = "That comes after the answer. Press a to give up.".into()
            }
            (KeyCode::Char('i'), _) => self.act(Action::Hint, services),
            (KeyCode::Char('a'), _) => self.act(Action::GiveUp, services),
            (KeyCode::Char(digit @ '0'..='9'), _) => match self.selection.pick_column(digit, &board) {
                Ok(_) => self.attempt(services),
                Err(reason) => self.message = reason,
            },
            _ if confirms(key) => self.attempt(services),
            _ => {}
        }
        // A key that follows at once is for the next task, if that is ready.
        self.advance(services);
        None
    }

    pub fn click(&mut self, cell: usize, services: &mut Services) {
        self.selection = Selection::at(cell);
        self.message.clear();
        self.attempt(services);
    }

    pub fn scroll(&mut self, step: isize) {
        self.page += step;
    }

    /// Which mistake is due depends on when it is asked for, so the next cannot be found in advance.
    fn goes_by_the_clock(&self) -> bool {
        matches!(self.course.mode, Mode::Mistakes | Mode::Punish)
    }

    fn ask_for_next(&mut self, services: &mut Services) {
        self.wants_next = true;
        if self.goes_by_the_clock() {
            self.think(services);
        }
    }

    fn attempt(&mut self, services: &mut Services) {
        let choice: Move = self.selection.choice(self.board());
        match self.board().check_move(choice) {
            Err(reason) if self.trainer.next() == Step::Try => self.message = reason,
            _ => self.act(Action::Try(choice), services),
        }
    }

    fn act(&mut self, action: Action, services: &mut Services) {
        match self.trainer.next() {
            Step::Try => {
                self.actions.push_back(action);
                if self.actions.len() == 1 {
                    self.think(services);
                }
            }
            Step::Reply => self.message = "It is not your turn.".into(),
            Step::Find | Step::Done | Step::Show | Step::Empty => {}
        }
    }

    /// The moves so far and any wrong try, without the players.
    fn position(&self) -> Session {
        let mut position = Session::new(&Board::standard(), 0);
        for &choice in self.trainer.session().moves().iter().chain(&self.wrong_try) {
            position.play(choice).expect("they were legal before");
        }
        position
    }

    /// When the step that lies ready is to be shown, if it is not the player's to say.
    fn due_at(&self) -> Option<Instant> {
        let is_reply: bool = self.trainer.next() == Step::Reply;
        (is_reply && self.ahead.is_some()).then_some(self.not_before)
    }

    /// Does whatever has fallen due.
    pub fn advance(&mut self, services: &mut Services) {
        self.animation.take_if(|animation| animation.progress() >= 1.0);
        let is_due: bool = self.wants_next || self.due_at().is_some_and(|due| Instant::now() >= due);
        if let Some(trainer) = self.ahead.take_if(|_| is_due && self.animation.is_none()) {
            self.show(*trainer, services);
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.animation.as_ref().map(Animation::next_frame).or(self.due_at())
    }
}

/// Returns false if it was cancelled.
fn take_step(trainer: &mut Trainer, action: Option<Action>, scorer: &mut dyn Scorer) -> bool {
    match (trainer.next(), action) {
        (Step::Try, Some(Action::Try(choice))) => trainer.try_move(choice, scorer),
        (Step::Try, Some(Action::Hint)) => trainer.hint(scorer),
        (Step::Try, Some(Action::GiveUp)) => trainer.give_up(scorer),
        (Step::Reply, _) => trainer.reply(scorer),
        _ => {
            trainer.advance();
            trainer.find(scorer)
        }
    }
}
