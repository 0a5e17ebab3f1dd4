//! Positions to time, as lists of moves.

use connect4::{Position, Solver};
use std::error::Error;
use std::ops::RangeInclusive;
use std::path::Path;

/// A name, and the positions.
pub type Set = (String, Vec<String>);

/// The moves are whatever digits start each line.
pub fn read(path: &Path) -> Result<Vec<String>, Box<dyn Error>> {
    let text: String =
        std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.starts_with('#'));
    Ok(lines.map(|line| line.chars().take_while(char::is_ascii_digit).collect()).collect())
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
