//! What is known of each saved game, so that a long history opens without reading them all.
//! `docs/formats.md` has the format. A row that is damaged or out of date is passed over.

use super::{Accuracy, Entry};
use crate::abi::layout::Lapse;
use crate::abi::{Aid, Game, Level, Outcome, Seat, Side};
use crate::app::saves::{SavedFile, write_atomically};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fs, io};

const FILE: &str = "history-index.txt";
const HEADER: &str = "connect4 history index, version 2\n";
/// Its rows lack the lapses, so their games are graded again.
const EARLIER_HEADER: &str = "connect4 history index, version 1\n";
const OUTCOMES: [(Outcome, &str); 4] = [
    (Outcome::Playing, ""),
    (Outcome::Won(Side::X), "X"),
    (Outcome::Won(Side::O), "O"),
    (Outcome::Drawn, "="),
];

/// A line of the index, after the file's name.
pub struct Row(String);

/// FNV-1a over a row's fields, and over the size and time of the file that they describe.
fn checksum(fields: &str, bytes: u64, modified: SystemTime) -> u64 {
    let nanoseconds: u128 = modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
    let all = fields.bytes().chain(bytes.to_le_bytes()).chain(nanoseconds.to_le_bytes());
    all.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

pub fn read(folder: &Path) -> HashMap<PathBuf, Row> {
    let bytes: Vec<u8> = fs::read(folder.join(FILE)).unwrap_or_default();
    let row = |line: &str| line.split_once('\t').map(|(name, rest)| (folder.join(name), Row(rest.into())));
    let text = String::from_utf8_lossy(&bytes);
    let rows: Option<&str> = [HEADER, EARLIER_HEADER].iter().find_map(|header| text.strip_prefix(header));
    rows.unwrap_or_default().lines().filter_map(row).collect()
}

pub fn write(folder: &Path, games: &[Entry]) -> io::Result<()> {
    let text: String = games.iter().filter_map(line).collect();
    write_atomically(&folder.join(FILE), (HEADER.to_owned() + &text).as_bytes()).map(drop)
}

/// Names hold no control characters, so no field has a tab.
fn line(entry: &Entry) -> Option<String> {
    let [x, o] = entry.seats.each_ref().map(|seat| match seat {
        Seat::Person(name) => format!("@{name}"),
        Seat::Computer(level) => level.name(),
    });
    let grade = entry.grade.iter().flat_map(|grade| std::iter::once(&grade.at_stake).chain(&grade.mistakes));
    let lapse = |(ply, Lapse { difficulty, foresight, theme }): &(usize, Lapse)| {
        format!("{ply},{difficulty},{foresight},{theme}")
    };
    let lapses: Vec<String> = entry.grade.iter().flat_map(|grade| &grade.lapses).map(lapse).collect();
    let fields: String = [
        entry.game.name(),
        &entry.size.to_string(),
        &entry.connect.to_string(),
        if entry.is_standard { "standard" } else { "" },
        &x,
        &o,
        OUTCOMES.iter().find(|(outcome, _)| *outcome == entry.outcome)?.1,
        &entry.moves,
        &entry.marks(),
        &grade.map(usize::to_string).collect::<Vec<String>>().join(" "),
        &lapses.join(" "),
    ]
    .join("\t");
    let check: u64 = checksum(&fields, entry.bytes, entry.modified);
    Some(format!("{}\t{check:x}\t{fields}\n", entry.path.file_name()?.to_str()?))
}

fn read_lapse(text: &str) -> Option<(usize, Lapse)> {
    let numbers: Vec<u32> = text.split(',').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [ply, difficulty, foresight, theme] = numbers.try_into().ok()?;
    Some((ply as usize, Lapse { difficulty, foresight, theme }))
}

impl Row {
    /// None unless the row is whole, and the file is as it was.
    pub fn entry(&self, file: &SavedFile) -> Option<Entry> {
        let (check, fields) = self.0.split_once('\t')?;
        if u64::from_str_radix(check, 16).ok()? != checksum(fields, file.bytes, file.modified) {
            return None;
        }
        let fields: Vec<&str> = fields.split('\t').collect();
        let (&[game, size, connect, standard, x, o, outcome, moves, aids, grade], added) =
            fields.split_first_chunk()?;
        let lapses: Option<Vec<(usize, Lapse)>> =
            added.first().and_then(|lapses| lapses.split_whitespace().map(read_lapse).collect());
        let seat = |text: &str| match text.strip_prefix('@') {
            Some(name) => Some(Seat::Person(name.into())),
            None => Level::named(text).map(Seat::Computer),
        };
        let grade: Vec<usize> =
            grade.split_whitespace().map(|number| number.parse().ok()).collect::<Option<_>>()?;
        Some(Entry {
            path: file.path.clone(),
            began: file.began(),
            modified: file.modified,
            bytes: file.bytes,
            game: Game::named(game)?,
            size: size.parse().ok()?,
            connect: connect.parse().ok()?,
            is_standard: !standard.is_empty(),
            seats: [seat(x)?, seat(o)?],
            outcome: OUTCOMES.iter().find(|(_, text)| *text == outcome)?.0,
            moves: moves.into(),
            aids: Aid::listed_in(aids),
            grade: grade.split_first().zip(lapses).map(|((&at_stake, mistakes), lapses)| Accuracy {
                at_stake,
                mistakes: mistakes.into(),
                lapses,
            }),
        })
    }
}
