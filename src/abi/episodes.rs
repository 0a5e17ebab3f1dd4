//! The games of a vector environment; `asm/session/episodes.asm` steps them.

use super::layout::{self, MAX_GRID_SIDE, NO_LEVEL, Steps};
use super::scorer::{Scorer, with_scorer};
use super::view::{Encoding, write_observations};
use super::{Board, Grid, Level, Outcome};

procedures! {
    pub fn restart_episodes(episodes: *mut Episode, count: usize, environment: *const layout::Environment, scorer: *const layout::Scorer) -> u32;
    pub fn step_episodes(episodes: *mut Episode, count: usize, environment: *const layout::Environment, steps: *const Steps, scorer: *const layout::Scorer) -> u32;
    pub fn write_choices(episodes: *const Episode, count: usize, sides: *mut u8, masks: *mut u8);
}

/// The room that the masks need past the last one.
pub const SPARE_MASK_BYTES: usize = MAX_GRID_SIDE;

/// Who makes the first move from a start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Opener {
    /// The side that is being trained.
    Learner = layout::OPENER_LEARNER,
    /// The level that it plays against.
    Opponent = layout::OPENER_OPPONENT,
    /// By lot, in each game.
    Either = layout::OPENER_EITHER,
}

/// A valid board and its view. Unless it is marked as over, its game is not.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Episode(layout::Episode);

// SAFETY: its only pointer is its board's, to a constant table.
unsafe impl Send for Episode {}
// SAFETY: nothing changes it through a shared reference.
unsafe impl Sync for Episode {}

impl Episode {
    fn at(empty: Board, position: &Grid) -> Self {
        Self(layout::Episode {
            view: position.view(),
            random: 0,
            is_over: 1,
            board: empty.filled_from(position).0,
        })
    }
}

/// The arrays of one step, with an item for each episode, as bytes in the machine's order.
pub struct StepArrays<'a> {
    /// Each an `i64`.
    pub actions: &'a [u8],
    /// Each an `f32`. This and the rest must come zeroed.
    pub rewards: &'a mut [u8],
    /// 1 where the game has ended.
    pub terminated: &'a mut [u8],
    /// 1 where it has ended by an illegal action.
    pub illegal: &'a mut [u8],
}

impl<'a> StepArrays<'a> {
    /// The assembly does not need them aligned.
    pub(super) fn checked(&mut self, count: usize) -> Steps {
        let Self { actions, rewards, terminated, illegal } = self;
        assert_eq!(
            [actions.len(), rewards.len(), terminated.len(), illegal.len()],
            [8, 4, 1, 1].map(|bytes| bytes * count)
        );
        Steps {
            actions: actions.as_ptr().cast(),
            rewards: rewards.as_mut_ptr().cast(),
            terminated: terminated.as_mut_ptr(),
            illegal: illegal.as_mut_ptr(),
        }
    }

    /// Those of so many episodes at a time.
    pub(crate) fn chunks(self, episodes: usize) -> impl Iterator<Item = StepArrays<'a>> {
        let flags = self.terminated.chunks_mut(episodes).zip(self.illegal.chunks_mut(episodes));
        let numbers = self.actions.chunks(8 * episodes).zip(self.rewards.chunks_mut(4 * episodes));
        (numbers.zip(flags)).map(|((actions, rewards), (terminated, illegal))| Self {
            actions,
            rewards,
            terminated,
            illegal,
        })
    }
}

pub(super) fn environment<T>(starts: &[T], opponent: Option<Level>, opener: Opener) -> layout::Environment {
    layout::Environment {
        starts: starts.as_ptr().cast(),
        start_count: starts.len().try_into().expect("so many would not fit in memory"),
        opponent: opponent.map_or(NO_LEVEL, |level| level.0 as i32),
        opener: opener as u32,
    }
}

/// Episodes on one board, with the starts and the opponent that they share.
pub struct Episodes {
    episodes: Vec<Episode>,
    starts: Vec<Episode>,
    first_start: Grid,
    opponent: Option<Level>,
    opener: Opener,
}

/// Some of them, which one thread can step. Each call returns None if the scorer was stopped.
pub struct EpisodeChunk<'a> {
    episodes: &'a mut [Episode],
    starts: &'a [Episode],
    opponent: Option<Level>,
    opener: Opener,
}

impl Episodes {
    pub const BYTES_EACH: usize = size_of::<Episode>();

    /// They are all over, until they are restarted.
    pub fn new(count: usize, empty: Board, starts: &[Grid], opponent: Option<Level>, opener: Opener) -> Self {
        let first_start: Grid = starts[0];
        assert!(count > 0);
        assert!(
            starts
                .iter()
                .all(|start| start.shape() == first_start.shape() && start.outcome() == Outcome::Playing)
        );
        assert!(opponent.is_none_or(|level| empty.has_level(level)));
        let starts: Vec<Episode> = starts.iter().map(|start| Episode::at(empty, start)).collect();
        Self { episodes: vec![starts[0]; count], starts, first_start, opponent, opener }
    }

    pub fn count(&self) -> usize {
        self.episodes.len()
    }

    /// Also gives each a new seed, if there are any.
    pub fn end_all(&mut self, mut seeds: Option<impl FnMut() -> u64>) {
        for episode in &mut self.episodes {
            episode.0.is_over = 1;
            episode.0.random = seeds.as_mut().map_or(episode.0.random, |next| next());
        }
    }

    pub fn chunks(&mut self, size: usize) -> impl Iterator<Item = EpisodeChunk<'_>> {
        let (starts, opponent, opener) = (&self.starts[..], self.opponent, self.opener);
        self.episodes.chunks_mut(size).map(move |episodes| EpisodeChunk {
            episodes,
            starts,
            opponent,
            opener,
        })
    }

    pub fn positions(&self) -> Vec<Grid> {
        self.episodes
            .iter()
            .map(|episode| Board(episode.0.board).grid().expect("the starts are grids"))
            .collect()
    }

    pub fn write_boards(&self, encoding: Encoding, out: &mut [u8]) {
        let (board, count): (&Grid, usize) = (&self.first_start, self.count());
        assert_eq!(out.len(), count * board.width() * board.height() * encoding.bytes_per_cell());
        let first: *const layout::View = self.episodes.as_ptr().cast();
        // SAFETY: each episode begins with a view of this board, and there is room for them all.
        unsafe {
            write_observations(out.as_mut_ptr(), first, size_of::<Episode>(), count, board, encoding as u32)
        };
    }

    pub fn write_choices(&self, sides: &mut [u8], masks: &mut [u8]) {
        assert_eq!(
            [sides.len(), masks.len()],
            [self.count(), self.count() * self.first_start.width() + SPARE_MASK_BYTES]
        );
        // SAFETY: there is room for each episode's, and to spare.
        unsafe {
            write_choices(self.episodes.as_ptr(), self.count(), sides.as_mut_ptr(), masks.as_mut_ptr())
        };
    }
}

const _: () = assert!(std::mem::offset_of!(layout::Episode, view) == 0);

impl EpisodeChunk<'_> {
    /// Begins a new game in each that is over.
    pub fn restart(self, scorer: &mut dyn Scorer) -> Option<()> {
        let (environment, count) =
            (environment(self.starts, self.opponent, self.opener), self.episodes.len());
        // SAFETY: the starts are unfinished games on the episodes' board, which has the opponent's level.
        let finished: u32 = with_scorer(scorer, |callback| unsafe {
            restart_episodes(self.episodes.as_mut_ptr(), count, &environment, callback)
        });
        (finished != 0).then_some(())
    }

    pub fn step(self, mut arrays: StepArrays, scorer: &mut dyn Scorer) -> Option<()> {
        let (environment, count) =
            (environment(self.starts, self.opponent, self.opener), self.episodes.len());
        let steps: Steps = arrays.checked(count);
        // SAFETY: as for `restart`; and each array has an item for each episode.
        let finished: u32 = with_scorer(scorer, |callback| unsafe {
            step_episodes(self.episodes.as_mut_ptr(), count, &environment, &steps, callback)
        });
        (finished != 0).then_some(())
    }
}
