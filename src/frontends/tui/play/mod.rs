//! The playing screen: a game, a puzzle or a review, and what it is waiting for.

mod keys;

use super::animation::Animation;
use super::thinker::{Thinker, Thought};
use crate::abi::layout::STYLE_DROPS;
use crate::abi::{Board, First, Level, Move, Scorer, Session, Side, Verdict};
use crate::services::review::Review;
use crate::services::saves::Autosave;
use std::time::{Duration, Instant};

/// How much of a refutation is shown.
const SHOWN_PLIES: usize = 8;

/// What outlasts a game.
pub struct Services {
    pub thinker: Thinker,
    pub autosave: Autosave,
    pub animated: bool,
    pub delay: Duration,
    pub hints: bool,
}

pub enum Mode {
    /// The next game is seated like this.
    Game(First),
    /// None until one has been found. The person has this side, and must win by this ply.
    Puzzle(Option<(Side, usize)>),
    /// None until it has been worked out.
    Review(First, Option<Review>),
}

pub struct Play {
    pub session: Session,
    pub mode: Mode,
    /// A cell; where pieces drop, only its column matters.
    pub selection: usize,
    pub hints: Vec<Verdict>,
    pub message: String,
    pub animation: Option<Animation>,
    pub paused: bool,
    /// The computer's move, once it has one, and the end of its pause.
    ready: Option<Move>,
    not_before: Instant,
    /// When a digit last played a column.
    digit_played: Option<Instant>,
}

impl Play {
    pub fn new(session: Session, mode: Mode, services: &mut Services) -> Self {
        let board: &Board = session.board();
        let selection: usize = (board.height() - 1) / 2 * board.width() + (board.width() - 1) / 2;
        let mut play = Self {
            session,
            mode,
            selection,
            hints: Vec::new(),
            message: String::new(),
            animation: None,
            paused: false,
            ready: None,
            not_before: Instant::now(),
            digit_played: None,
        };
        play.think(services);
        play
    }

    pub fn board(&self) -> &Board {
        self.session.board()
    }

    pub fn drops(&self) -> bool {
        self.board().game().has(STYLE_DROPS)
    }

    /// The move that the selection stands for.
    pub fn selected_move(&self) -> Move {
        (if self.drops() { self.selection % self.board().width() } else { self.selection }) as Move
    }

    pub fn is_persons_turn(&self) -> bool {
        !self.board().is_over()
            && match self.mode {
                Mode::Game(_) => !self.session.is_computer(self.board().turn()),
                Mode::Puzzle(task) => task.is_some_and(|(side, _)| side == self.board().turn()),
                Mode::Review(..) => false,
            }
    }

    /// Drops whatever was being thought about, and starts on what this position needs.
    fn think(&mut self, services: &mut Services) {
        services.thinker.cancel();
        (self.ready, self.not_before) = (None, Instant::now() + services.delay);
        self.hints.clear();
        let mut session: Session = self.session.clone();
        let thinker: &mut Thinker = &mut services.thinker;
        match &self.mode {
            Mode::Review(_, None) => {
                thinker.think(move |scorer| Review::of(&session, scorer).map(Thought::Review))
            }
            Mode::Review(_, Some(review)) => {
                self.hints = review
                    .steps
                    .get(session.moves().len())
                    .map(|step| step.verdicts.clone())
                    .unwrap_or_default();
            }
            Mode::Puzzle(None) => {
                thinker.think(move |scorer| {
                    session.next_puzzle(None, scorer).map(|win_in| Thought::Puzzle(session, win_in))
                });
            }
            _ if self.board().is_over() => {}
            _ if !self.is_persons_turn() => {
                thinker.think(move |scorer| session.choose(scorer).map(Thought::ComputerMove))
            }
            _ if services.hints => {
                thinker.think(move |scorer| session.board().judge(Level::EXPERT, scorer).map(Thought::Hints))
            }
            _ => {}
        }
    }

    /// Follows every move, undo and redo.
    fn position_changed(&mut self, services: &mut Services) {
        if let Mode::Game(_) = self.mode
            && let Err(warning) = services.autosave.record(&self.session)
        {
            self.message = warning;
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
        match board.check_move(choice) {
            Err(reason) => self.message = reason,
            Ok(()) if !self.is_persons_turn() => self.message = "It is not your turn.".into(),
            Ok(()) if matches!(self.mode, Mode::Game(_)) => self.play(choice, services),
            Ok(()) => {
                services.thinker.think(move |scorer| check_try(&board, choice, scorer).map(Thought::Tried))
            }
        }
    }

    pub fn receive(&mut self, thought: Thought, services: &mut Services) {
        match thought {
            Thought::ComputerMove(choice) => self.ready = Some(choice),
            Thought::Hints(verdicts) => self.hints = verdicts,
            Thought::Tried(Ok(choice)) => self.play(choice, services),
            Thought::Tried(Err(refutation)) => {
                self.message = refutation;
                self.think(services);
            }
            Thought::Puzzle(session, win_in) => {
                self.mode =
                    Mode::Puzzle(Some((session.board().turn(), session.moves().len() + 2 * win_in as usize)));
                self.session = session;
                self.think(services);
            }
            Thought::Review(finished) => {
                if let Mode::Review(_, review) = &mut self.mode {
                    *review = Some(finished);
                }
            }
        }
    }

    /// Returns whether there was one.
    fn end_animation(&mut self, services: &Services) -> bool {
        self.animation.take().inspect(|_| self.not_before = Instant::now() + services.delay).is_some()
    }

    /// Does whatever has fallen due.
    pub fn advance(&mut self, services: &mut Services) {
        if self.animation.as_ref().is_some_and(|animation| animation.progress() >= 1.0) {
            self.end_animation(services);
        }
        let is_due: bool = self.animation.is_none() && !self.paused && Instant::now() >= self.not_before;
        if let Some(choice) = self.ready.take_if(|_| is_due) {
            self.message = format!("Computer chooses {}.", self.board().move_name(choice));
            self.play(choice, services);
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.animation
            .as_ref()
            .map(Animation::next_frame)
            .or(self.ready.filter(|_| !self.paused).map(|_| self.not_before))
    }
}

fn check_try(board: &Board, choice: Move, scorer: &mut dyn Scorer) -> Option<Result<Move, String>> {
    let verdict: Verdict =
        board.judge(Level::EXPERT, scorer)?.into_iter().find(|verdict| verdict.choice() == choice)?;
    if verdict.is_best() {
        return Some(Ok(choice));
    }
    let line: Session = board.after(choice).ok()?.best_line(scorer)?;
    let sides = [board.turn(), board.turn().other()].into_iter().cycle();
    let moves = sides.zip(std::iter::once(&choice).chain(line.moves())).take(SHOWN_PLIES);
    let shown: String = moves.map(|(side, &choice)| format!(" {side}{}", board.move_text(choice))).collect();
    let more: &str = if line.moves().len() >= SHOWN_PLIES { " ..." } else { "" };
    Some(Err(format!("Not that one: {} {verdict}. Refutation:{shown}{more}", board.move_name(choice))))
}
