//! Mistakes and misses, as errors to learn from; see `asm/coach/lapses.asm`.

use super::layout::{self, Annotation, Lapse, MAX_VERDICTS};
use super::scorer::{Scorer, with_scorer};
use super::{Board, Move, Theme};

procedures! {
    pub fn miss_of(annotation: *const Annotation) -> u32;
    pub fn foresight_for(annotation: *const Annotation) -> u32;
    pub fn could_have_erred(annotation: *const Annotation) -> u32;
    pub fn find_lapse(board: *const layout::Board, choice: u32, is_mistake: u32, lapse: *mut Lapse, scorer: *const layout::Scorer) -> u32;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    Win,
    Block,
}

impl Annotation {
    pub fn miss(&self) -> Option<Miss> {
        // SAFETY: it only reads numbers.
        match unsafe { miss_of(self) } {
            layout::THEME_MISSED_WIN => Some(Miss::Win),
            layout::THEME_MISSED_BLOCK => Some(Miss::Block),
            _ => None,
        }
    }

    /// For a mistake or a miss, the plies that one had to see to avoid it.
    pub fn foresight(&self) -> Option<u32> {
        // SAFETY: it only reads numbers.
        Some(unsafe { foresight_for(self) }).filter(|&plies| plies > 0)
    }

    /// Whether some move would have been a mistake.
    pub fn is_at_stake(&self) -> bool {
        assert!(self.count as usize <= MAX_VERDICTS);
        // SAFETY: it has that many verdicts.
        unsafe { could_have_erred(self) != 0 }
    }
}

impl Lapse {
    pub fn theme(&self) -> Option<Theme> {
        Theme::all().find(|theme| theme.0 == self.theme)
    }
}

impl Board {
    /// What kind of lapse a legal move on the standard board is, if any. The outer None says that the
    /// scorer was stopped.
    pub fn lapse(&self, choice: Move, is_mistake: bool, scorer: &mut dyn Scorer) -> Option<Option<Lapse>> {
        assert!(self.bitboards().is_some() && self.check_move(choice).is_ok());
        let mut lapse = Lapse::default();
        // SAFETY: the board is the standard one, and the move is legal.
        let finished: u32 = with_scorer(scorer, |callback| unsafe {
            find_lapse(&self.0, choice.into(), is_mistake.into(), &mut lapse, callback)
        });
        (finished != 0).then_some((lapse.foresight > 0).then_some(lapse))
    }
}
