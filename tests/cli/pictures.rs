//! `--svg`.

use crate::support::*;
use predicates::str::contains;

/// The texts of the picture that a command draws, in order.
fn texts(arguments: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.svg");
    output(&format!("{arguments} --svg {}", path.display()), "");
    let svg = std::fs::read_to_string(path).unwrap();
    assert!(svg.starts_with("<svg xmlns=") && svg.ends_with("</svg>\n"));
    assert_eq!(svg.matches("<g ").count(), svg.matches("</g>").count());
    svg.split("</text>").filter_map(|part| Some(part.rsplit_once('>')?.1.replace('\u{a0}', " "))).collect()
}

#[test]
fn a_position_is_drawn_with_its_verdicts() {
    assert_has(&texts("analyze 4437").join(" "), "O X X O = W2 W17 W16 W2 L18 L18 1 2 3 4 5 6 7 X to move");
    assert_has(&texts("analyze 4455667").join(" "), "X has won");
    assert_has(&texts("analyze --game tictactoe --size 3 5").join(" "), "= L3 = L3 X L3 = L3 =");
    run("analyze 44 --svg /nonexistent/picture.svg", "")
        .code(1)
        .stderr(contains("/nonexistent/picture.svg: "));
}

#[test]
fn a_map_is_drawn_as_its_json_has_it() {
    let moves = "4643444456667555652";
    let map = json(&format!("strategy --json {moves}"), "")["positions"][moves]["map"].clone();
    let rows = String::from_iter(map.as_array().unwrap().iter().map(|row| row.as_str().unwrap()));
    assert_eq!(texts(&format!("strategy {moves}"))[..42].concat(), rows);
    assert_has(&texts("strategy").join(" "), "later positions are not drawn");
}

#[test]
fn a_sheet_has_the_puzzles_of_the_prompt_and_their_answers() {
    let sheet = texts("puzzle --count 5 --win-in 2 --seed 7").join(" ");
    let said = output("puzzle --win-in 2 --seed 7", "answer\ny\n".repeat(5));
    assert_eq!(sheet.matches(" to move and win in 2.").count(), 5);
    for (puzzle, number) in said.split("\nPuzzle ").skip(1).zip(1..=5) {
        let (side, column) = (&puzzle[3..4], &puzzle.split_once("The answer: column ").unwrap().1[..1]);
        assert_has(&sheet, &format!("{number}. {side}{column} "));
    }
    run("puzzle --count 0 --svg sheet.svg", "").code(2);
}
