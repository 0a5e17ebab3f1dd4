//! A strategy for a person to read.

use crate::Strategy;
use crate::abi::{Board, Listing, Map, Sketch, paragraph};

/// A larger tree is for `--json`, or for a question about one of its branches.
const MOST_SHOWN: usize = 40;

/// What the strategy says of itself, as a sentence.
pub fn claim(strategy: &Strategy) -> String {
    let result: &str = if strategy.wins() { "wins" } else { "holds the draw" };
    let from: String = match strategy.trail().columns().len() {
        0 => "from the empty board".into(),
        _ => format!("after {}", strategy.trail()),
    };
    let maps: usize = strategy.listings().iter().filter(|listing| listing.map.is_some()).count();
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let (positions, maps) = (counted(strategy.positions(), "position"), counted(maps, "map"));
    format!("{} {result} {from}, against every defence: {positions}, {maps}.", strategy.owner())
}

pub fn described(strategy: &Strategy) -> String {
    let claim: String = paragraph(&claim(strategy), 0);
    match strategy.listings()[..] {
        [] if strategy.trail().position().sound_columns().next().is_none() => {
            format!(
                "{claim}Whatever {} plays, {} wins at once.\n",
                strategy.owner().other(),
                strategy.owner()
            )
        }
        [Listing { trail, play, map: Some(map) }] if trail == strategy.trail() => {
            let reason = trail.session().board().reason_for_map(play, &map, strategy.wins());
            let (drawing, key) = reason.sketch.and_then(|sketch| sketch.drawing).unwrap_or_default();
            format!("{claim}{}{drawing}\n{}", paragraph(&reason.sentence, 0), paragraph(&key, 0))
        }
        _ => claim + &tree(strategy),
    }
}

fn tree(strategy: &Strategy) -> String {
    let mut shown: Vec<Listing> = strategy.listings().iter().take(MOST_SHOWN).copied().collect();
    shown.sort_by_key(|listing| listing.trail.columns().collect::<Vec<usize>>());
    let (mut text, mut key) = (String::new(), String::new());
    for Listing { trail, play, map } in shown {
        let board: Board = *trail.session().board();
        let place: String = if board.plies() == 0 { "At the start".into() } else { format!("After {trail}") };
        let sequel: &str = match map {
            Some(_) => ", then follow this map",
            None if trail.position().winning_column() == Some(play) => ", which wins at once",
            None => "",
        };
        text += &format!("{place}, play column {}{sequel}.\n", play + 1);
        let sketch = |map: Map| -> Sketch { board.sketch_of_map(play, &map) };
        if let Some((drawing, its_key)) = map.and_then(|map| sketch(map).drawing) {
            text += &(drawing + "\n");
            key = its_key;
        }
    }
    if let Some(more @ 1..) = strategy.positions().checked_sub(MOST_SHOWN) {
        let ways: &str = "--json or -o FILE gives them all, and `connect4 strategy MOVES` one branch";
        text += &paragraph(&format!("{more} later positions are not shown: {ways}."), 0);
    }
    if strategy.positions() > 1 {
        let rule: &str = "A position also stands for its mirror image, and for any other order of its moves. \
                          Where none is listed, win at once or block.";
        text += &paragraph(&format!("{rule} {key}"), 0);
    } else {
        text += &paragraph(&key, 0);
    }
    text
}
