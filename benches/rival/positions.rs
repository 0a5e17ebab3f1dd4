//! Positions to time, as lists of moves.

use connect4::{AnyPosition, Position, Solver};
use std::error::Error;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

/// The random games that are played for one position, before giving up.
const MOST_TRIES: usize = 100_000;

/// A name, and the positions.
pub type Set = (String, Vec<String>);

/// The moves are whatever digits or letters start each line.
pub fn read(path: &Path) -> Result<Vec<String>, Box<dyn Error>> {
    let text: String =
        std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.starts_with('#'));
    Ok(lines.map(|line| line.chars().take_while(char::is_ascii_alphanumeric).collect()).collect())
}

/// Random games that have some way still to go, at three stages.
pub fn generated() -> Result<Vec<Set>, Box<dyn Error>> {
    let mut random = fastrand::Rng::with_seed(2);
    let mut solver = Solver::new()?;
    let stages: [(&str, RangeInclusive<usize>, usize); 3] =
        [("middle games", 15..=22, 500), ("late openings", 10..=14, 50), ("openings", 6..=9, 5)];
    let mut sets: Vec<Set> = Vec::new();
    for (name, stones, count) in stages {
        let mut lines: Vec<String> = Vec::new();
        while lines.len() < count {
            let moves: String = (0..random.usize(stones.clone())).map(|_| random.char('1'..='7')).collect();
            let Some(position) = moves.parse::<Position>().ok().filter(|position| !position.is_over()) else {
                continue;
            };
            let plies_left: i32 = 44 - 2 * solver.solve(&position)?.abs() - moves.len() as i32;
            if plies_left >= 14 {
                lines.push(moves);
            }
        }
        sets.push((name.into(), lines));
    }
    Ok(sets)
}

/// How many stones generated positions have.
#[derive(Clone)]
pub struct Stones(RangeInclusive<usize>);

impl FromStr for Stones {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (least, most) = text.split_once('-').unwrap_or((text, text));
        let range: Option<RangeInclusive<usize>> =
            least.parse().ok().zip(most.parse().ok()).map(|(least, most)| least..=most);
        range.filter(|range| !range.is_empty()).map(Self).ok_or("expected a range such as 12-20")
    }
}

impl Stones {
    pub fn generate(&self, empty: AnyPosition, count: usize) -> Result<Set, String> {
        let mut random = fastrand::Rng::with_seed(11);
        let position = |stones: usize| {
            let found: Option<String> = (0..MOST_TRIES).find_map(|_| quiet_game(empty, stones, &mut random));
            found.ok_or_else(|| format!("no random game went on past {stones} stones"))
        };
        let lines: Vec<String> =
            self.0.clone().cycle().take(count).map(position).collect::<Result<_, _>>()?;
        Ok((format!("{} to {} stones", self.0.start(), self.0.end()), lines))
    }
}

/// Random moves that neither end the game nor let the next move win it. None at a dead end.
fn quiet_game(mut position: AnyPosition, stones: usize, random: &mut fastrand::Rng) -> Option<String> {
    let (mut moves, width): (String, usize) = (String::new(), position.width());
    let can_be_won = |position: AnyPosition| {
        (0..width).flat_map(|column| position.play(column)).any(|next| next.winner().is_some())
    };
    for _ in 0..stones {
        let mut columns: Vec<usize> = (0..width).collect();
        random.shuffle(&mut columns);
        let mut children =
            columns.into_iter().filter_map(|column| Some((column, position.play(column).ok()?)));
        let (column, after) = children.find(|&(_, after)| !after.is_over() && !can_be_won(after))?;
        position = after;
        moves.push(char::from(if width > 9 { b'a' } else { b'1' } + column as u8));
    }
    Some(moves)
}
