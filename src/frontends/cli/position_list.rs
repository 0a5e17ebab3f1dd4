//! A file of positions that a command takes whole: those to grade, or a match's openings.

use super::{Failure, warn};
use crate::abi::{Board, Move};
use crate::core::reader::Reading;
use crate::formats::position_file::{FileSettings, PositionFile, PositionRow};
use crate::formats::shown;
use std::path::Path;

/// What `take` makes of each board and its moves. Fails at the first bad line: a result from part of a
/// file could not be compared with another.
pub fn read<T>(
    path: &Path,
    settings: &FileSettings,
    take: impl Fn(Board, Vec<Move>) -> Result<T, String>,
) -> Result<Vec<T>, Failure> {
    let mut has_explained: bool = false;
    let position = |item: Result<PositionRow, String>| {
        let PositionRow { line, reading, rest, is_json, .. } = item?;
        let in_line = |cause: String| format!("line {line}: {cause}");
        let reading = reading.map_err(|refusal| refusal.brief()).and_then(|it| Reading::require_history(*it));
        let Reading { board, moves, note, .. } = reading.map_err(in_line)?;
        if moves.is_empty() && rest.trim().is_empty() && !is_json {
            warn(&format!("line {line}: warning: it has no moves, so it is taken as the empty board"));
        }
        if let Some(note) = note.filter(|_| !has_explained) {
            warn(&format!("line {line}: warning: {note}"));
            has_explained = true;
        }
        take(board, moves).map_err(in_line)
    };
    let file = PositionFile::open(path, settings).map_err(|error| error.to_string());
    file.and_then(|file| file.map(position).collect())
        .map_err(|cause| Failure::error(format!("{}: {cause}", shown(path))))
}
