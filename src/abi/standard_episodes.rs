//! The games of a vector environment on 7x6, with no opponent or against `basic`;
//! `asm/session/standard_episodes.asm` steps them. Each method is as that of `Episodes`.

use super::episodes::{Opener, SPARE_MASK_BYTES, StepArrays, environment};
use super::layout::{self, CELLS, COLUMNS, StandardEpisode, Steps};
use super::{Bitboards, Grid, Level, Outcome};

procedures! {
    pub fn restart_standard_episodes(episodes: *mut StandardEpisode, count: usize, environment: *const layout::Environment);
    pub fn step_standard_episodes(episodes: *mut StandardEpisode, count: usize, environment: *const layout::Environment, steps: *const Steps);
    pub fn write_standard_boards(episodes: *const StandardEpisode, count: usize, boards: *mut u8);
    pub fn write_standard_choices(episodes: *const StandardEpisode, count: usize, sides: *mut u8, masks: *mut u8);
}

/// Each has a valid position and, unless it is marked as over, the learner to move in an unfinished game.
pub struct StandardEpisodes {
    episodes: Vec<StandardEpisode>,
    starts: Vec<StandardEpisode>,
    opponent: Option<Level>,
    opener: Opener,
}

impl StandardEpisodes {
    /// None for another board or another opponent.
    pub fn new(count: usize, starts: &[Grid], opponent: Option<Level>, opener: Opener) -> Option<Self> {
        assert!(count > 0 && starts.iter().all(|start| start.outcome() == Outcome::Playing));
        let episode_at = |start: &Grid| {
            let layout::Bitboards { mine, theirs } = start.bitboards()?.0;
            Some(StandardEpisode {
                learner: mine,
                opponent: theirs,
                random: 0,
                side: start.stones() as u32 % 2,
                is_over: 1,
            })
        };
        let starts: Vec<StandardEpisode> = starts.iter().map(episode_at).collect::<Option<_>>()?;
        (opponent.is_none_or(|level| level == Level::BASIC)).then(|| Self {
            episodes: vec![starts[0]; count],
            starts,
            opponent,
            opener,
        })
    }

    pub fn end_all(&mut self, mut seeds: Option<impl FnMut() -> u64>) {
        for episode in &mut self.episodes {
            episode.is_over = 1;
            episode.random = seeds.as_mut().map_or(episode.random, |next| next());
        }
    }

    pub fn restart(&mut self) {
        let environment = environment(&self.starts, self.opponent, self.opener);
        // SAFETY: the starts are unfinished games, and the opponent is one that it has.
        unsafe { restart_standard_episodes(self.episodes.as_mut_ptr(), self.episodes.len(), &environment) };
    }

    pub fn step(&mut self, mut arrays: StepArrays) {
        let (environment, count) =
            (environment(&self.starts, self.opponent, self.opener), self.episodes.len());
        // SAFETY: as for `restart`; and each array has an item for each episode.
        unsafe {
            step_standard_episodes(self.episodes.as_mut_ptr(), count, &environment, &arrays.checked(count))
        };
    }

    pub fn positions(&self) -> Vec<Grid> {
        let position = |&StandardEpisode { learner, opponent, side, .. }: &StandardEpisode| {
            let is_to_move: bool = (learner | opponent).count_ones() % 2 == side;
            let (mine, theirs): (u64, u64) =
                if is_to_move { (learner, opponent) } else { (opponent, learner) };
            Bitboards(layout::Bitboards { mine, theirs }).grid()
        };
        self.episodes.iter().map(position).collect()
    }

    /// As `Encoding::Observer` has them.
    pub fn write_boards(&self, out: &mut [u8]) {
        assert_eq!(out.len(), self.episodes.len() * 2 * CELLS);
        // SAFETY: there is room for each episode's.
        unsafe { write_standard_boards(self.episodes.as_ptr(), self.episodes.len(), out.as_mut_ptr()) };
    }

    pub fn write_choices(&self, sides: &mut [u8], masks: &mut [u8]) {
        let count: usize = self.episodes.len();
        assert_eq!([sides.len(), masks.len()], [count, count * COLUMNS + SPARE_MASK_BYTES]);
        // SAFETY: there is room for each episode's, and to spare.
        unsafe {
            write_standard_choices(self.episodes.as_ptr(), count, sides.as_mut_ptr(), masks.as_mut_ptr())
        };
    }
}
