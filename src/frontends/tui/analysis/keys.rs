//! What the keys and the mouse do on the analysis board.

use super::{AnalysisPage, Pointing, Suggestion};
use crate::abi::{Aid, Move, Session};
use crate::app::study::tree::{NodeId, ROOT};
use crate::core::verdict::Mark;
use crate::frontends::tui::editor::Editor;
use crate::frontends::tui::input::{confirms, direction, stepped};
use crate::frontends::tui::request::Request;
use crate::frontends::tui::selection::Selection;
use crate::frontends::tui::services::Services;
use crossterm::event::KeyCode;

impl AnalysisPage {
    pub fn press(&mut self, key: KeyCode, services: &mut Services) -> Option<Request> {
        if self.selection.follows_digit() && confirms(key) {
            return None;
        }
        if key == KeyCode::Char('c') {
            self.page += 1;
            return None;
        }
        let was_asking: bool = self.is_asking;
        self.start_afresh();
        if was_asking {
            return matches!(key, KeyCode::Char('y' | 'Y')).then(|| self.play_on());
        }
        let request: Option<Request> = self.act(key);
        self.think(services);
        request
    }

    pub fn hover(&mut self, cell: Option<usize>) {
        cell.into_iter().for_each(|cell| self.selection = Selection::at(cell));
        if self.pointing != Pointing::Keys {
            self.pointing = if cell.is_some() { Pointing::Mouse } else { Pointing::Nothing };
        }
    }

    pub fn click(&mut self, cell: usize, services: &mut Services) {
        self.start_afresh();
        self.hover(Some(cell));
        self.try_move(self.selection.choice(self.board()));
        self.think(services);
    }

    pub fn click_move(&mut self, node: NodeId, services: &mut Services) {
        self.start_afresh();
        self.study.show_before(node);
        self.think(services);
    }

    /// Plays the first moves of one of the coach's lines.
    pub fn click_suggestion(&mut self, index: usize, length: usize, services: &mut Services) {
        self.start_afresh();
        if let Some(Suggestion { from, moves, .. }) = self.suggestions().into_iter().nth(index) {
            self.study.show(from);
            moves.into_iter().take(length).for_each(|choice| self.play(choice));
        }
        self.think(services);
    }

    pub fn scroll(&mut self, step: isize, services: &mut Services) {
        self.start_afresh();
        self.study.go_to(self.at.saturating_add_signed(step));
        self.think(services);
    }

    /// Whatever the user does ends what the last key left open.
    fn start_afresh(&mut self) {
        self.message.clear();
        (self.is_asking, self.deferred, self.page) = (false, None, 0);
    }

    fn act(&mut self, key: KeyCode) -> Option<Request> {
        let (board, selects) = (*self.board(), self.pointing == Pointing::Keys);
        if !selects {
            self.pointing = Pointing::Nothing;
        }
        match key {
            KeyCode::Tab | KeyCode::Esc if selects => self.pointing = Pointing::Nothing,
            KeyCode::Tab => self.pointing = Pointing::Keys,
            KeyCode::Esc | KeyCode::Char('v') if self.followed_map().is_some() => self.following = None,
            KeyCode::Esc if self.branch_point().is_some() => self.navigate(KeyCode::Char('g')),
            KeyCode::Esc => return Some(Request::Back),
            KeyCode::Char(digit @ '0'..='9') => match self.selection.pick_column(digit, &board) {
                Ok(true) => self.try_move(self.selection.choice(&board)),
                Ok(false) => self.pointing = Pointing::Keys,
                Err(reason) => self.message = reason,
            },
            KeyCode::Char('i') => self.shows_verdicts = !self.shows_verdicts,
            KeyCode::Char('t') if !board.game().has_themes() => {
                self.message = "Threats are marked only in Connect Four.".into()
            }
            KeyCode::Char('t') => self.shows_threats = !self.shows_threats,
            KeyCode::Char('w') => self.prefers_plan = !self.prefers_plan,
            KeyCode::Char('x') | KeyCode::Delete => self.delete(),
            KeyCode::Char('e') if Editor::suits(board.game()) => return Some(Request::Edit(Box::new(board))),
            KeyCode::Char('e') => {
                self.message = format!("{} has no editor: give --analyze a FEN.", board.game().title())
            }
            _ if selects && direction(key).is_some() => self.selection.follow(key, &board),
            _ if selects && confirms(key) => self.try_move(self.selection.choice(&board)),
            _ if confirms(key) && self.is_review => return Some(self.play_on()),
            _ if confirms(key) => self.offer_game(),
            _ => self.navigate(key),
        }
        None
    }

    /// The keys that go to another position.
    pub(super) fn navigate(&mut self, key: KeyCode) {
        match (key, direction(key)) {
            (_, Some((across, down))) => {
                self.study.go_to(stepped(self.at, across + 2 * down, self.line.len()))
            }
            (KeyCode::Char('u') | KeyCode::Backspace, _) => self.study.go_to(self.at.saturating_sub(1)),
            (KeyCode::Char('r'), _) => self.study.go_to(self.at + 1),
            (KeyCode::Home, _) => self.study.show(ROOT),
            (KeyCode::End, _) => self.study.go_to(usize::MAX),
            (KeyCode::Char('g'), _) => match self.branch_point() {
                Some(at) => self.study.show(self.line[at]),
                None => self.message = "This is the game's own line.".into(),
            },
            (KeyCode::Char('s'), _) => self.switch_line(),
            (KeyCode::Char('b'), _) => self.play_best(key),
            (KeyCode::Char('v'), _) if !self.take_up_map() => self.defer(key),
            (KeyCode::Char('f'), _) => self.go_to_fixable(key),
            (KeyCode::Char('m'), _) => self.go_to_turning_point(key),
            (KeyCode::Char('n') | KeyCode::PageDown, _) => {
                self.go_to_mistake(key, (self.at + 1..self.line.len() - 1).collect(), "later")
            }
            (KeyCode::Char('p') | KeyCode::PageUp, _) => {
                self.go_to_mistake(key, (0..self.at).rev().collect(), "earlier")
            }
            _ => {}
        }
    }

    fn defer(&mut self, key: KeyCode) {
        (self.deferred, self.message) = (Some(key), "Working that out...".into());
    }

    /// Plays the user's move. One that follows a map is answered by the best defence.
    fn try_move(&mut self, choice: Move) {
        let due: Option<Move> = self.map_move().filter(|_| self.board().check_move(choice).is_ok());
        self.play(choice);
        match due {
            Some(due) if due != choice => {
                self.message =
                    format!("That leaves the map, which plays column {}. Press u to go back.", due + 1)
            }
            Some(_) if !self.board().is_over() => self.play_best(KeyCode::Char('b')),
            _ => {}
        }
    }

    fn play_best(&mut self, key: KeyCode) {
        if let Some(due) = self.map_move() {
            return self.try_move(due);
        }
        // Against a map the verdicts will do, and they come sooner than the plan.
        let best: Option<Move> = match self.followed_map() {
            Some(_) => {
                self.verdicts().and_then(|all| Some(all.iter().find(|verdict| verdict.is_best())?.choice()))
            }
            None => self.node().plan.as_ref().and_then(|plan| plan.line.first().copied()),
        };
        match best {
            Some(choice) => self.play(choice),
            None if self.board().is_over() => self.message = "The game is over here.".into(),
            None => self.defer(key),
        }
    }

    fn go_to_turning_point(&mut self, key: KeyCode) {
        let Some(review) = &self.review else { return self.defer(key) };
        match review.turning_point.and_then(|index| self.tree.onwards(ROOT).nth(index)) {
            Some(node) => self.study.show(node),
            None => self.message = review.summary(),
        }
    }

    /// Goes to the error that is easiest to fix or, from one of those, to the next.
    fn go_to_fixable(&mut self, key: KeyCode) {
        let Some(review) = &self.review else { return self.defer(key) };
        let errors: Vec<usize> = review.most_fixable();
        let next: usize = errors.iter().position(|&index| index == self.at).map_or(0, |place| place + 1);
        match errors.iter().cycle().nth(next).and_then(|&index| self.tree.onwards(ROOT).nth(index)) {
            Some(node) => self.study.show(node),
            None => self.message = "No mistake or miss was found.".into(),
        }
    }

    /// Goes to the first of these places in the line at which a mistake or a miss is made.
    fn go_to_mistake(&mut self, key: KeyCode, places: Vec<usize>, direction: &str) {
        for at in places {
            match self.tree[self.line[at + 1]].mark() {
                None => return self.defer(key),
                Some(Mark::Mistake) => return self.study.go_to(at),
                Some(Mark::Slower) if self.tree[self.line[at + 1]].is_miss() => return self.study.go_to(at),
                Some(Mark::Best | Mark::Slower) => {}
            }
        }
        self.message = format!("There is no {direction} mistake.");
    }

    /// Goes on to the next of the moves that have been tried here or, failing that, in place of the last.
    fn switch_line(&mut self) {
        let fork: Option<usize> = (0..=self.at).rfind(|&at| self.tree[self.line[at]].children.len() > 1);
        let Some(at) = fork else {
            return self.message = "No side line starts here or earlier. Play a move to start one.".into();
        };
        let tried: &[NodeId] = &self.tree[self.line[at]].children;
        let present: usize = tried.iter().position(|&node| node == self.line[at + 1]).unwrap_or(0);
        self.study.show_before(tried[(present + 1) % tried.len()]);
    }

    fn delete(&mut self) {
        let node: NodeId = self.next_move().unwrap_or(self.line[self.at]);
        match self.tree[node].parent {
            None => self.message = "There is no move to delete.".into(),
            Some(_) if self.tree[node].is_own => self.message = "The game's own moves stay.".into(),
            Some(parent) => {
                self.tree.cut(node);
                self.review = None;
                self.study.show(parent);
            }
        }
    }

    /// A game is saved and analysis is not, so one does not become the other by a slip.
    fn offer_game(&mut self) {
        if self.board().is_over() {
            self.message = "The game is over here.".into();
        } else if self.game.start().plies() > 0 {
            self.message = "No moves are known that lead to this board, so a game cannot start here.".into();
        } else {
            self.is_asking = true;
        }
    }

    fn play_on(&self) -> Request {
        let mut game: Session = self.game_after(&self.line[..=self.at]);
        game.note_aid(Aid::Undo);
        Request::PlayOn(game)
    }
}
