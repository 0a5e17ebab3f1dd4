//! The history in words, and as JSON.

use super::rating::PlayerRating;
use super::{Accuracy, Entry, History};
use crate::abi::system::calendar::{iso_time, local_time};
use crate::abi::{Aid, Lesson, Theme};
use crate::evaluation::elo::Tally;
use serde_json::{Value, json};

const CHART_HEIGHT: i32 = 6;
const CHART_WIDTH: usize = 64;
const THEMES_SHOWN: usize = 3;

fn theme_name(theme: Option<Theme>) -> &'static str {
    theme.map_or("opening", Theme::name)
}

/// Rows of cells, each column as wide as its widest.
pub fn table<const N: usize>(rows: &[[String; N]]) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells: String = row.iter().zip(widths).map(|(cell, width)| format!("{cell:<width$}  ")).collect();
        cells.trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// A column for each game, or for each few of many.
fn chart(ratings: &[PlayerRating]) -> String {
    let stride: usize = ratings.len().div_ceil(CHART_WIDTH);
    let values: Vec<i32> = ratings.rchunks(stride).rev().map(|games| games[games.len() - 1].value).collect();
    let (low, high) =
        values.iter().fold((i32::MAX, i32::MIN), |(low, high), &value| (low.min(value), high.max(value)));
    let step: i32 = ((high - low) / (CHART_HEIGHT - 1) / 10 + 1) * 10;
    let row_of = |value: i32| (value + step / 2).div_euclid(step);
    let line = |row: i32| {
        let marks: String =
            values.iter().map(|&value| if row_of(value) == row { '*' } else { ' ' }).collect();
        format!("{:>5} |{}\n", row * step, marks.trim_end())
    };
    let [first, last] = [0, ratings.len() - 1].map(|index| local_time(ratings[index].time, c"%Y-%m-%d"));
    (row_of(low)..=row_of(high)).rev().map(line).collect::<String>() + &format!("       {first} to {last}\n")
}

impl Entry {
    fn to_json(&self) -> Value {
        json!({
            "date": iso_time(self.began),
            "game": self.game.name(),
            "size": self.size.to_string(),
            "connect": self.connect,
            "opponent": self.opponent(),
            "side": self.side().map(|side| side.to_string()),
            "result": self.result(),
            "accuracy": self.grade.as_ref().and_then(Accuracy::percentage),
            "marks": self.aids.iter().copied().map(Aid::name).collect::<Vec<&str>>(),
            "counts": self.counted().is_some(),
            "moves": self.moves,
            "file": self.path.to_string_lossy(),
        })
    }
}

impl History {
    /// One sentence on the player's rating.
    pub fn summary(&self) -> String {
        let ratings: Vec<PlayerRating> = self.ratings();
        let Some(PlayerRating { value, deviation, .. }) = ratings.last() else {
            return "No rating yet: finish a 7x6 game against the computer, without hints or undo.".into();
        };
        let games: &str = if ratings.len() == 1 { "game" } else { "games" };
        format!("Your rating is {value}, give or take {}, after {} {games}.", 2 * deviation, ratings.len())
    }

    /// The themes that cost most, in one line; empty if none is known.
    pub fn costs(&self) -> String {
        let named = |(theme, count): (Option<Theme>, usize)| format!("{} ({count})", theme_name(theme));
        let themes: Vec<String> = self.costly_themes().into_iter().take(THEMES_SHOWN).map(named).collect();
        if themes.is_empty() { String::new() } else { format!("Cost you most: {}.", themes.join(", ")) }
    }

    /// A headline and a remark, for when there is no game to list.
    pub fn why_empty(&self) -> [&str; 2] {
        match self.unreadable.is_empty() {
            false => ["The saved games could not be read.", "Nothing has been deleted."],
            true => ["There are no games yet.", "Those that you play on a terminal are saved here."],
        }
    }

    /// The newest games, then the records and the rating from all of them.
    pub fn to_text(&self, limit: usize) -> String {
        if self.games.is_empty() {
            return self.why_empty().join(" ") + "\n";
        }
        let row = |(index, entry): (usize, &Entry)| {
            let number: String = (index + 1).to_string();
            [
                number,
                entry.date(),
                entry.game(),
                entry.side_name(),
                entry.opponent(),
                entry.result(),
                entry.accuracy(),
                entry.marks(),
            ]
        };
        let heading =
            ["#", "date", "game", "as", "opponent", "result", "accuracy", "not counted"].map(String::from);
        let games = std::iter::once(heading).chain(self.games.iter().take(limit).enumerate().map(row));
        let mut text: String = table(&games.collect::<Vec<_>>());
        if self.games.len() > limit {
            text += &format!("and {} more, which --all lists\n", self.games.len() - limit);
        }

        let row = |(name, tally): (String, Tally)| {
            [name, tally.wins.to_string(), tally.draws.to_string(), tally.losses.to_string()]
        };
        let heading = ["against", "wins", "draws", "losses"].map(String::from);
        let records: Vec<[String; 4]> =
            std::iter::once(heading).chain(self.records().into_iter().map(row)).collect();
        if records.len() > 1 {
            text += &format!("\n{}", table(&records));
        }
        let row = |(theme, count): (Option<Theme>, usize)| {
            let lesson: Lesson = Lesson::on(theme);
            [theme_name(theme).into(), count.to_string(), format!("connect4 learn {}", lesson.name())]
        };
        let heading = ["cost you most", "errors", "lesson"].map(String::from);
        let themes = self.costly_themes().into_iter().take(THEMES_SHOWN).map(row);
        let themes: Vec<[String; 3]> = std::iter::once(heading).chain(themes).collect();
        if themes.len() > 1 {
            text += &format!("\n{}", table(&themes));
        }
        let ratings: Vec<PlayerRating> = self.ratings();
        if ratings.len() > 1 {
            text += &format!("\n{}", chart(&ratings));
        }
        format!("{text}\n{}\n", self.summary())
    }

    pub fn to_json(&self, limit: usize) -> Value {
        let record = |(name, tally): (String, Tally)| json!({"opponent": name, "wins": tally.wins, "draws": tally.draws, "losses": tally.losses});
        let point = |rating: &PlayerRating| json!({"date": iso_time(rating.time), "rating": rating.value, "deviation": rating.deviation});
        let ratings: Vec<PlayerRating> = self.ratings();
        let cost =
            |(theme, count): (Option<Theme>, usize)| json!({"theme": theme_name(theme), "errors": count});
        let lists: [(&str, Value); 5] = [
            ("games", self.games.iter().take(limit).map(Entry::to_json).collect()),
            ("records", self.records().into_iter().map(record).collect()),
            ("rating", ratings.last().map(|rating| rating.value).into()),
            ("ratings", ratings.iter().map(point).collect()),
            ("themes", self.costly_themes().into_iter().map(cost).collect()),
        ];
        Value::from_iter(lists)
    }
}
