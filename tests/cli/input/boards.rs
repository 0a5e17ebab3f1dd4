//! Drawn boards.

use super::*;

const ROWS: [&str; 6] = [".......", ".......", ".......", ".......", "...O...", "..OXX.."];

/// `4453`, with each row framed by `frame`, given its number from the bottom and its cells.
fn draw(symbols: [&str; 3], separator: &str, frame: impl Fn(usize, String) -> String) -> String {
    let symbol = |cell| symbols[".XO".find(cell).unwrap()];
    let row = |(index, row): (usize, &&str)| {
        frame(6 - index, row.chars().map(symbol).collect::<Vec<_>>().join(separator)) + "\n"
    };
    ROWS.iter().enumerate().map(row).collect()
}

fn plain(symbols: [&str; 3], separator: &str) -> String {
    draw(symbols, separator, |_, row| row)
}

#[test]
fn a_board_is_read_in_any_symbols_and_frame() {
    let mut drawings: Vec<String> = ["board-numpy.txt", "board-markdown.txt", "board-emoji.txt"]
        .map(|name| String::from_utf8(contents(name)).unwrap())
        .into();
    let digits = ["0", "1", "2"];
    drawings.extend([
        plain(digits, ""),
        plain(digits, ","),
        plain([" 0", " 1", "-1"], " "),
        draw(["0.", "1.", "2."], " ", |_, row| format!(" [{row}]")),
        format!(
            "array([{}], dtype=int8)",
            draw(digits, ", ", |_, row| format!("[{row}],")).trim_end_matches([',', '\n'])
        ),
        draw(["' '", "'X'", "'O'"], ", ", |_, row| format!("[{row}]")),
        draw(digits, " | ", |_, row| format!("+---+---+---+---+---+---+---+\n| {row} |")),
        format!(
            "   0  1  2  3  4  5  6\n{}",
            draw(digits, "  ", |number, row| format!("{}  {row}", 6 - number))
        ),
        format!(
            "┌─┬─┬─┬─┬─┬─┬─┐\n{}└─┴─┴─┴─┴─┴─┴─┘",
            draw([" ", "X", "O"], "│", |_, row| format!("│{row}│"))
        ),
        draw([".", "x", "o"], " ", |number, row| format!("{number} ║{row}║ {number}")) + "   a b c d e f g",
        draw([".", "X", "O"], " ", |number, row| format!("{number}: {row}")),
        format!(
            "| | | | | | | |\n|-|-|-|-|-|-|-|\n{}",
            draw([" ", "X", "O"], "|", |_, row| format!("|{row}|"))
        ),
        format!("My game;;;;;;\n;;;;;;\n{};;;;;;\n", plain(["", "X", "O"], ";")),
        plain(["⬜", "🔴", "🟡"], "") + "1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣",
        plain([":white_circle:", ":red_circle:", ":yellow_circle:"], ""),
        plain(["_", "X", "0"], " "),
        plain(["[ ]", "[X]", "[O]"], ""),
        plain(digits, " ").lines().rev().collect::<Vec<_>>().join("\n"),
    ]);
    for drawing in drawings {
        let said = run("analyze --board -", &drawing).append_context("drawing", drawing.clone()).success();
        assert_has(&stdout(&said), "One way to reach this board: 4453\nX to move");
        on_file("solve", &drawing).success().stdout("4453 -2\n");
        assert_eq!(drawing.parse::<connect4::Position>().unwrap(), "4453".parse().unwrap());
    }
    // Of two unknown symbols, the one with more stones began.
    for [empty, first, second] in
        [["·", "●", "○"], ["+", "#", "@"], [".", "*", "A"], ["🌊", "🐱", "👍🏽"], ["⬛", "⚫", "⚪"]]
    {
        let mut drawing = plain([empty, first, second], " ");
        drawing.replace_range(drawing.len() - 1 - empty.len().., first);
        run("analyze --board -", &drawing)
            .success()
            .stdout(contains("board: 44735\nO to move"))
            .stderr(contains(format!("{first} is shown as X")));
    }
}

#[test]
fn either_side_may_have_begun() {
    let said = run(&format!("analyze --board {}", fixture("board-o-began.txt")), "")
        .success()
        .stderr(contains("assuming that O began"));
    let (said, usual) = (stdout(&said), output("analyze 44533", ""));
    for part in [
        "|   |   | X | O | O |   |   |",
        "board: 44533\nX to move",
        &usual[usual.find("  column 1").unwrap()..usual.find("X has no threats").unwrap()],
        "Plan (X wins): ",
        "wins in",
    ] {
        assert_has(&said, part);
    }
    run("analyze --to-move o --board -", contents("board-o-began.txt")).code(2).stderr(contains("counts"));

    let tied = plain([".", "O", "X"], " ");
    run("analyze --board -", &tied)
        .success()
        .stdout(contains("X to move"))
        .stderr(contains("assuming that X began").and(contains("--to-move o")));
    run("analyze --to-move o --board -", &tied)
        .success()
        .stdout(contains("board: 4453\nO to move"))
        .stderr("");
    let column = ".......\n".repeat(4) + "X......\nO......";
    run("analyze --board -", &column).code(2).stderr(contains("no order").and(contains("--to-move o")));
    assert_has(&output("analyze --board -", ".......\n".repeat(4) + "XXX....\nOOOO..."), "O has won");
}

#[test]
fn a_board_may_have_another_size() {
    let drawing = ".........\n".repeat(6) + "...OX....";
    assert_has(&output("analyze --size 9x7 --board -", &drawing), "board: 54\n");
    run("analyze --board -", &drawing).code(2).stderr(contains("9 cells"));
    run("analyze --board -", plain(["0", "1", "2"], " ").replace('\n', " 0\n"))
        .code(2)
        .stderr(contains("8 cells"));
    assert_has(&output("analyze --size 12x4 '12/12/12/10xo x'", ""), "board: 11 12\n");
    assert_has(&output("analyze --size 12x4 k1,l1,k2", ""), &output("analyze --size 12x4 11,12,11", ""));
    assert_has(&output("analyze --game tictactoe xx1/oo1/3 x", ""), "1,3: wins in 1");
}
