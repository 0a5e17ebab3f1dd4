//! Pictures for a page: a position with its verdicts, the maps of a strategy, and a sheet of puzzles.

use super::saves::write_atomically;
use crate::Strategy;
use crate::abi::layout::Verdict;
use crate::abi::{Board, Listing, Move, Sketch, paragraph, words};
use crate::core::svg::{Picture, Spot, document, text_block};
use crate::formats::shown;
use std::path::Path;

const ACROSS: usize = 3;
const MARGIN: usize = 24;
/// A larger strategy is drawn from one of its branches.
const MOST_BOARDS: usize = 24;

/// Fails, naming the file.
pub fn save(path: &Path, svg: &str) -> Result<(), String> {
    write_atomically(path, format!("{svg}\n").as_bytes())
        .map(drop)
        .map_err(|error| format!("{}: {error}", shown(path)))
}

/// Boards in rows on white, with notes beneath them.
fn sheet(title: &str, pictures: &[Picture], notes: &[String]) -> String {
    let largest =
        |axis: usize| pictures.iter().map(|picture| picture.size()[axis]).max().unwrap_or(0) + MARGIN;
    let (step, across): ([usize; 2], usize) = ([0, 1].map(largest), pictures.len().min(ACROSS));
    let lines: Vec<String> = paragraph(&notes.join("\n"), 0).lines().map(String::from).collect();
    let (notes, [notes_width, notes_height]) = text_block(&lines);
    let width: usize = MARGIN + (across * step[0]).max(notes_width + MARGIN);
    let notes_top: usize = MARGIN + pictures.len().div_ceil(ACROSS) * step[1];
    let placed = |x: usize, y: usize, body: &str| format!(r#"<g transform="translate({x} {y})">{body}</g>"#);
    let mut body: String = r##"<rect width="100%" height="100%" fill="#ffffff"/>"##.into();
    for (index, picture) in pictures.iter().enumerate() {
        let middle: usize = (width + (2 * (index % ACROSS) + 1) * step[0] - across * step[0]) / 2;
        body += &placed(middle - picture.size()[0] / 2, MARGIN + index / ACROSS * step[1], &picture.body());
    }
    body += &placed(MARGIN, notes_top, &notes);
    document([width, notes_top + notes_height + MARGIN], title, &body)
}

/// Each verdict stands above its column, or in its cell.
pub fn analysis(board: &Board, verdicts: &[Verdict], first_column_number: usize) -> String {
    let mut picture: Picture = Picture::of(board, first_column_number);
    for (spot, cell) in picture.spots.iter_mut().zip(board.cells()).filter(|(_, cell)| cell.count > 0) {
        spot.label = cell.count.to_string();
    }
    if board.game().has_column_moves() && !verdicts.is_empty() {
        picture.above = vec![String::new(); board.width()];
    }
    for verdict in verdicts {
        let index: usize = verdict.choice().into();
        let cell: usize = match picture.above.get_mut(index) {
            Some(label) => {
                *label = verdict.short_label();
                board.after(verdict.choice()).ok().and_then(|after| after.last_cell()).unwrap_or(index)
            }
            None => {
                picture.spots[index].label = verdict.short_label();
                index
            }
        };
        picture.spots[cell].is_ringed = verdict.is_best();
    }
    let key = ["W3 wins in 3, L3 loses in 3, = draws.".into(), "A ring marks the best move.".into()];
    let caveat: Option<String> = words::caveat(verdicts).map(|caveat| caveat + ".");
    let notes: Vec<String> = key.into_iter().chain(caveat).filter(|_| !verdicts.is_empty()).collect();
    sheet(&picture.caption.concat(), &[picture], &notes)
}

/// A position after the strategy's move there, with its map if it has one.
fn listed_position(Listing { trail, play, map }: &Listing) -> Picture {
    let before: Board = *trail.session().board();
    let after: Board = before.after(*play as Move).expect("a strategy's moves are legal");
    let mut picture: Picture = Picture::of(&after, 1);
    after.last_cell().into_iter().for_each(|cell| picture.spots[cell].is_ringed = true);
    let sketch: Option<Sketch> = map.map(|map| before.sketch_of_map(*play, &map));
    for cell in sketch.iter().flat_map(|sketch| &sketch.cells).filter(|cell| cell.stone.is_none()) {
        let label: String = cell.number.map(|digit| digit.to_string()).unwrap_or_default();
        picture.spots[after.cell_at(cell.place)] = Spot { stone: None, label, is_ringed: cell.is_special };
    }
    let sequel: &str = if map.is_some() { ", then the map" } else { "" };
    let place: String = if before.plies() == 0 { "At the start".into() } else { format!("After {trail}") };
    picture.caption = vec![place, format!("{} plays {}{sequel}", before.turn(), play + 1)];
    picture
}

/// Its first positions, the nearest first.
pub fn strategy(strategy: &Strategy) -> String {
    let mut pictures: Vec<Picture> =
        strategy.listings().iter().take(MOST_BOARDS).map(listed_position).collect();
    if pictures.is_empty() {
        pictures.push(Picture::of(strategy.trail().session().board(), 1));
    }
    let claim: String = super::strategy_text::claim(strategy);
    let mut notes: Vec<String> =
        vec![claim.clone(), words::map_rule(), "A ring marks the move, and each special cell.".into()];
    if let Some(more @ 1..) = strategy.positions().checked_sub(MOST_BOARDS) {
        notes.push(format!("{more} later positions are not drawn: give the moves of one branch."));
    }
    sheet(&claim, &pictures, &notes)
}

/// Each puzzle is a board, its task and its answer. Those are at the foot, to be folded away.
pub fn puzzle_sheet(puzzles: &[(Board, String, Vec<Move>)]) -> String {
    let picture = |((board, task, _), number): (&(Board, String, Vec<Move>), usize)| Picture {
        caption: vec![format!("{number}. {task}")],
        ..Picture::of(board, 1)
    };
    // No-break spaces keep each answer on one line.
    let answer = |((board, _, line), number): (&(Board, String, Vec<Move>), usize)| {
        format!("{number}. {}", board.line_text(line)).replace(' ', "\u{a0}")
    };
    let answers: Vec<String> = puzzles.iter().zip(1..).map(answer).collect();
    let notes = [
        "Answers, against the longest defence. X3 is a stone of X's in column 3.".into(),
        answers.join("; "),
    ];
    sheet("Connect Four puzzles", &puzzles.iter().zip(1..).map(picture).collect::<Vec<Picture>>(), &notes)
}
