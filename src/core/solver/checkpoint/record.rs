//! A unit as one word, and what was found of it as one line. `docs/formats.md` has the format.

use crate::AnyPosition;
use crate::abi::Grid;
use crate::abi::layout::Shape;
use crate::abi::ledger::{Finding, Unit};
use std::time::Duration;

/// Stands for no moves.
const EMPTY_BOARD: &str = "-";

pub struct UnitRecord {
    pub unit: Unit,
    pub finding: Finding,
    pub effort: Effort,
}

#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub nodes: u64,
    pub time: Duration,
}

impl Effort {
    pub fn plus(self, other: Self) -> Self {
        Self { nodes: self.nodes.saturating_add(other.nodes), time: self.time.saturating_add(other.time) }
    }
}

fn letters(columns: impl IntoIterator<Item = usize>) -> String {
    columns.into_iter().map(|column| char::from(b'a' + column as u8)).collect()
}

fn columns(letters: &str, width: usize) -> Option<Vec<u8>> {
    letters
        .bytes()
        .map(|letter| letter.checked_sub(b'a').filter(|&column| usize::from(column) < width))
        .collect()
}

/// Such as `8x6:4:dde`. None if no order of moves is found, which takes a large board.
pub fn position_word(position: &Grid) -> Option<String> {
    let (Shape { width, height, connect }, moves) = (position.shape(), AnyPosition(*position).moves()?);
    Some(format!(
        "{width}x{height}:{connect}:{}",
        if moves.is_empty() { EMPTY_BOARD.into() } else { letters(moves) }
    ))
}

pub fn parse_position(word: &str) -> Option<Grid> {
    let word: String = word.to_ascii_lowercase();
    let [size, connect, moves] = word.split(':').collect::<Vec<&str>>()[..] else { return None };
    let (width, height) = size.split_once('x')?;
    let empty = AnyPosition::new(width.parse().ok()?, height.parse().ok()?, connect.parse().ok()?).ok()?.0;
    let moves: Vec<u8> = if moves == EMPTY_BOARD { Vec::new() } else { columns(moves, empty.width())? };
    moves.into_iter().try_fold(empty, |position, column| position.after(column.into()))
}

/// The position and then the target: `8x6:4:dde:1`.
pub fn unit_word(unit: &Unit) -> Option<String> {
    Some(format!("{}:{}", position_word(unit.position())?, unit.target()))
}

pub fn parse_unit(word: &str) -> Option<Unit> {
    let (position, target) = word.rsplit_once(':')?;
    Unit::new(parse_position(position)?, target.parse().ok()?)
}

/// FNV-1a, in 32 bits.
fn checksum(text: &str) -> String {
    let hash =
        text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{hash:08x}")
}

impl UnitRecord {
    pub fn line(&self) -> Option<String> {
        let finding: String = match &self.finding {
            Finding::Answer(true) => "yes".into(),
            Finding::Answer(false) => "no".into(),
            Finding::Split(order) => format!("split:{}", letters(order.iter().map(|&column| column.into()))),
        };
        let Effort { nodes, time } = self.effort;
        let text: String = format!("{} {finding} {nodes} {}", unit_word(&self.unit)?, time.as_millis());
        Some(format!("{text} {}\n", checksum(&text)))
    }

    /// None if the line is damaged.
    pub fn parse(line: &str) -> Option<Self> {
        let line: String = line.to_ascii_lowercase();
        let words: Vec<&str> = line.split_whitespace().collect();
        let [unit, finding, nodes, millis, check] = words[..] else { return None };
        let unit: Unit = parse_unit(unit).filter(|_| check == checksum(&words[..4].join(" ")))?;
        let finding: Finding = match finding {
            "yes" | "no" => Finding::Answer(finding == "yes"),
            _ => Finding::Split(columns(finding.strip_prefix("split:")?, unit.position().width())?),
        };
        let effort = Effort { nodes: nodes.parse().ok()?, time: Duration::from_millis(millis.parse().ok()?) };
        Some(Self { unit, finding, effort })
    }
}
