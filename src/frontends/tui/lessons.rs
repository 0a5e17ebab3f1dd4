//! The list of lessons.

use super::input::{confirms, direction, stepped};
use super::request::Request;
use crate::abi::layout::LESSON_COUNT;
use crate::app::thinker::Thought;
use crate::app::training::{Attainment, Course, Lesson, Mode};
use crossterm::event::KeyCode;

#[derive(Default)]
pub struct Lessons {
    /// None until it has been read.
    pub progress: Option<Attainment>,
    /// From 0, once the player has moved it.
    chosen: Option<usize>,
}

impl Lessons {
    /// At first, the next that is not done.
    pub fn selected(&self) -> usize {
        let next = || Some(self.progress.as_ref()?.next_lesson()?.number() as usize - 1);
        self.chosen.or_else(next).unwrap_or(0)
    }

    pub fn receive(&mut self, thought: Thought) {
        if let Thought::Progress(progress) = thought {
            self.progress = Some(progress);
        }
    }

    pub fn scroll(&mut self, step: isize) {
        self.chosen = Some(stepped(self.selected(), step, LESSON_COUNT as usize));
    }

    pub fn press(&mut self, key: KeyCode) -> Option<Request> {
        match (key, direction(key)) {
            (_, Some((_, down))) => self.scroll(down),
            (KeyCode::Esc, _) => return Some(Request::Back),
            _ if confirms(key) => return Some(self.choose(self.selected())),
            _ => {}
        }
        None
    }

    pub fn choose(&mut self, index: usize) -> Request {
        self.chosen = None;
        Request::Train(Course { lesson: Lesson::numbered(index as u32 + 1), ..Mode::Lessons.into() })
    }
}
