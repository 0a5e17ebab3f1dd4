//! The examples in the coach's pages are what the program says.

use crate::support::*;
use serde_json::json;

const COACH: &str = include_str!("../../../docs/coach.md");
const THREATS: &str = include_str!("../../../docs/threats.md");

/// Each plain code block, with the text before it.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    let parts: Vec<&str> = page.split("```").collect();
    parts.chunks_exact(2).filter_map(|pair| Some((pair[0], pair[1].strip_prefix('\n')?))).collect()
}

/// A line of `...` stands for any lines.
#[test]
fn transcripts_are_the_programs_own() {
    for (page, at_least) in [(COACH, 2), (THREATS, 5)] {
        let transcripts = blocks(page).into_iter().filter_map(|(_, block)| block.strip_prefix("$ connect4 "));
        assert!(transcripts.clone().count() >= at_least);
        for transcript in transcripts {
            let (arguments, shown) = transcript.split_once('\n').unwrap();
            let said = output(arguments, "");
            let mut rest = said.as_str();
            for part in shown.split("...\n") {
                rest = rest.split_once(part).unwrap_or_else(|| panic!("{part}\nis not in\n{said}")).1;
            }
            assert_eq!(rest.is_empty(), !shown.ends_with("...\n"), "{arguments}");
        }
    }
}

/// A diagram has the board on the left. On the right are its moves, and the sentence on the last.
#[test]
fn each_theme_has_a_true_diagram() {
    let mut themes = Vec::new();
    for (before, block) in blocks(COACH).into_iter().filter(|(_, block)| block.contains("   Moves: ")) {
        let heading = before.rsplit_once("### `").and_then(|(_, rest)| rest.split('`').next());
        let theme = heading.or(themes.last().copied()).unwrap();
        let (board, words): (Vec<&str>, Vec<&str>) = block.lines().map(|line| line.split_at(13)).unzip();
        let moves = words[0].trim().strip_prefix("Moves: ").unwrap();
        let last = &json(&format!("review --json {moves}"), "")["plies"][moves.len() - 1];
        assert_eq!(last["theme"], theme);
        assert_eq!(last["explanation"], words[1..].concat().split_whitespace().collect::<Vec<_>>().join(" "));

        let mut columns = vec![Vec::new(); 7];
        for (ply, column) in moves.bytes().enumerate() {
            let stones = if ply + 1 == moves.len() { ["X", "O"] } else { ["x", "o"] };
            columns[usize::from(column - b'1')].push(stones[ply % 2]);
        }
        for (drawn, row) in board.into_iter().zip((0..6).rev()) {
            let is_named =
                |column: usize| last["cells"].as_array().unwrap().contains(&json!([column + 1, row + 1]));
            let cell = |column: usize| {
                *columns[column].get(row).unwrap_or(if is_named(column) { &"*" } else { &"." })
            };
            assert_eq!(drawn, (0..7).map(cell).collect::<Vec<_>>().join(" "), "{theme}");
        }
        themes.push(theme);
    }
    themes.dedup();
    assert_eq!(themes.len(), 11);
}
