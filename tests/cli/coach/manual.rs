//! The examples in the coach's pages are what the program says.

use crate::support::*;

const COACH: &str = include_str!("../../../docs/coach.md");
const STRATEGY: &str = include_str!("../../../docs/strategy.md");

/// Each plain code block, with the text before it.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    let parts: Vec<&str> = page.split("```").collect();
    parts.chunks_exact(2).filter_map(|pair| Some((pair[0], pair[1].strip_prefix('\n')?))).collect()
}

/// A line of `...` stands for any lines.
#[test]
fn transcripts_are_the_programs_own() {
    for (page, at_least) in [(COACH, 4), (STRATEGY, 1)] {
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

/// A row of the table names a theme, and ends with a game whose last move shows it.
#[test]
fn each_theme_has_a_true_example() {
    let table = COACH
        .split_once("## Themes")
        .unwrap()
        .1
        .split_once("\n## ")
        .unwrap()
        .0
        .lines()
        .filter(|line| line.starts_with("| `"));
    assert_eq!(table.clone().count(), 11);
    for row in table {
        let codes: Vec<&str> = row.split('`').collect();
        let (theme, moves) = (codes[1], codes[codes.len() - 2]);
        assert_eq!(json(&format!("review --json {moves}"), "")["plies"][moves.len() - 1]["theme"], theme);
    }
}
