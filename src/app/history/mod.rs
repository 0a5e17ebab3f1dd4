//! Past games, and what they say of the player.
//!
//! The autosaves are the history: each game is in a file of its own, so programs that run at once
//! cannot disturb each other's results. The index only spares reading and grading them again.

mod entry;
mod index;
pub mod rating;
mod report;

pub use entry::{Accuracy, Entry, share_kept};
pub use report::table;

use crate::abi::layout::OPENING_STONES;
use crate::abi::{Board, Level, Scorer, Session, Theme};
use crate::app::saves::{self, SavedFile};
use crate::evaluation::elo::Tally;
use crate::formats::shown;
use rating::PlayerRating;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

/// At most this many of the newest games are graded without being asked for.
pub const RECENT_GAMES: usize = 500;

#[derive(Clone, Default)]
pub struct History {
    /// Newest first.
    pub games: Vec<Entry>,
    /// Why each of the other saves, or else the whole folder, could not be read.
    pub unreadable: Vec<String>,
    pub is_folder_unreadable: bool,
    folder: PathBuf,
}

impl History {
    pub fn load(folder: &Path) -> Self {
        let files: Vec<SavedFile> = match saves::autosaves(folder) {
            Ok(files) => files,
            Err(reason) => {
                return Self {
                    unreadable: vec![reason],
                    is_folder_unreadable: true,
                    folder: folder.into(),
                    ..Self::default()
                };
            }
        };
        let mut indexed: HashMap<PathBuf, index::Row> = index::read(folder);
        let mut history = Self { folder: folder.into(), ..Self::default() };
        let mut index_is_stale: bool = false;
        let mut session = Session::new(&Board::standard(), 0);
        for file in files {
            let remembered: Option<Entry> = indexed.remove(&file.path).and_then(|row| row.entry(&file));
            let read = || Entry::read(&file, &mut session).inspect(|_| index_is_stale = true);
            match remembered.map_or_else(read, Ok) {
                Ok(entry) => history.games.push(entry),
                Err(reason) => history.unreadable.push(reason),
            }
        }
        history.games.sort_unstable_by(|a, b| b.order().cmp(&a.order()));
        history.unreadable.sort();
        if index_is_stale || !indexed.is_empty() {
            history.store();
        }
        history
    }

    /// The history in the state folder, if there is one.
    pub fn of_player() -> Self {
        saves::state_directory().map(|folder| Self::load(&folder)).unwrap_or_default()
    }

    /// Keeps the grades for next time. If that fails they are only worked out again.
    pub fn store(&self) {
        let _ = index::write(&self.folder, &self.games);
    }

    pub fn set_grade(&mut self, path: &Path, grade: Accuracy) {
        if let Some(entry) = self.games.iter_mut().find(|entry| entry.path == path) {
            entry.grade = Some(grade);
        }
    }

    /// Grades those of the newest games that need it. Returns false if it was cancelled.
    pub fn grade_newest(
        &mut self,
        count: usize,
        scorer: &mut dyn Scorer,
        mut on_graded: impl FnMut(),
    ) -> bool {
        let mut graded: usize = 0;
        let finished: bool =
            self.games.iter_mut().take(count).filter(|entry| entry.needs_grade()).all(|entry| {
                entry.grade = entry.grade(scorer);
                graded += 1;
                on_graded();
                entry.grade.is_some()
            });
        if graded > 0 {
            self.store();
        }
        finished
    }

    /// Removes a game's file, unless it is being played.
    pub fn delete(&mut self, index: usize) -> Result<(), String> {
        let path: &Path = &self.games[index].path;
        saves::delete(path).map_err(|error| format!("Could not delete {}: {error}", shown(path)))?;
        self.games.remove(index);
        Ok(())
    }

    /// The results of the games that count, against each opponent: 7x6 first, and the weakest first.
    pub fn records(&self) -> Vec<(String, Tally)> {
        let mut records: BTreeMap<(Option<String>, u32, Level), Tally> = BTreeMap::new();
        for entry in &self.games {
            let Some(((level, _), side)) = entry.counted().zip(entry.side()) else { continue };
            let (place, level): (u32, Level) =
                if level.is_auto() { (u32::MAX, Level::AUTO) } else { (level.rating(), level) };
            let other_game: Option<String> = (!entry.is_standard).then(|| entry.game());
            records.entry((other_game, place, level)).or_default().add_game(entry.outcome, side);
        }
        let name =
            |game: Option<String>, level: Level| game.map_or(level.name(), |game| format!("{level}, {game}"));
        records.into_iter().map(|((game, _, level), tally)| (name(game, level), tally)).collect()
    }

    /// The player's rating after each 7x6 game that counts, oldest first.
    pub fn ratings(&self) -> Vec<PlayerRating> {
        let mut rating = PlayerRating::default();
        let rate = |entry: &Entry| {
            let (level, result) = entry.counted()?;
            rating = rating.after(level.rating(), result, entry.began);
            Some(rating)
        };
        self.games.iter().rev().filter(|entry| entry.is_standard).filter_map(rate).collect()
    }

    pub fn rating(&self) -> PlayerRating {
        self.ratings().pop().unwrap_or_default()
    }

    /// The rating without the game in this file and with it, if that is one that it comes from.
    pub fn rating_change(&self, file: &Path) -> Option<(i32, i32)> {
        let is_it = |entry: &Entry| entry.path.file_name() == file.file_name();
        self.games.iter().find(|entry| is_it(entry) && entry.is_standard)?.counted()?;
        let games: Vec<Entry> = self.games.iter().filter(|entry| !is_it(entry)).cloned().collect();
        Some((Self { games, ..Self::default() }.rating().value, self.rating().value))
    }

    /// How many mistakes and misses each theme has in the games that are graded, the most first.
    /// None stands for the opening.
    pub fn costly_themes(&self) -> Vec<(Option<Theme>, usize)> {
        let lapses = self.games.iter().flat_map(|entry| &entry.grade).flat_map(|grade| &grade.lapses);
        let named = lapses.filter(|(ply, lapse)| lapse.theme().is_some() || *ply < OPENING_STONES as usize);
        let count = |theme: Option<Theme>| named.clone().filter(|(_, lapse)| lapse.theme() == theme).count();
        let themes = Theme::all().map(Some).chain([None]);
        let mut counts: Vec<(Option<Theme>, usize)> =
            themes.map(|theme| (theme, count(theme))).filter(|&(_, count)| count > 0).collect();
        counts.sort_by_key(|&(_, count)| Reverse(count));
        counts
    }

    /// The game in which a move was last played.
    pub fn last_played(&self) -> Option<&Entry> {
        self.games.iter().min_by_key(|entry| Reverse(entry.modified))
    }

    /// What `auto` plays at. Warns if that is for want of the games.
    pub fn suited_level(&self, warn: impl FnOnce(&str)) -> Level {
        if self.is_folder_unreadable {
            warn(&format!("auto takes you for a new player: cannot read {}", self.unreadable.concat()));
        }
        Level::following(self.rating().value)
    }
}

/// The level, or for `auto` the one that suits the player whose history is in the state folder.
pub fn settled(level: Level, warn: impl FnOnce(&str)) -> Level {
    if level == Level::AUTO { History::of_player().suited_level(warn) } else { level }
}
