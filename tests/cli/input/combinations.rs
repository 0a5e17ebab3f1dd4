//! Known positions, saved in every combination of notation, separator, quoting, header, index, label
//! and row order. What is read is those positions or a refusal, and never another position.

use super::*;
use connect4::{Player, Position};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Clone)]
struct Known {
    moves: String,
    score: i32,
}

fn position(moves: &str) -> Position {
    moves.parse().unwrap()
}

/// Openings that are in the book, and longer games that are about to be won, as both are quick to solve.
fn known_positions() -> Vec<Known> {
    let mut random = Rng::with_seed(21);
    let mut games = String::new();
    for stones in (1..=7).chain([12, 15, 16, 19, 24]).flat_map(|stones| [stones; 4]) {
        let mut game = || String::from_iter((0..stones).map(|_| random.char('1'..='7')));
        let is_quick = |at: Position| stones < 8 || at.legal_moves().any(|it| at.play(it).unwrap().is_over());
        let is_good = |game: &String| game.parse().is_ok_and(|at: Position| !at.is_over() && is_quick(at));
        games += &(std::iter::repeat_with(&mut game).find(is_good).unwrap() + "\n");
    }
    let known = |(moves, score): (&str, &str)| Known { moves: moves.into(), score: score.parse().unwrap() };
    output("solve", games).lines().map(|line| known(line.split_once(' ').unwrap())).collect()
}

fn each(moves: &str, separator: &str, write: impl Fn(usize, char) -> String) -> String {
    Vec::from_iter(moves.char_indices().map(|(index, column)| write(index, column))).join(separator)
}

fn coordinate(moves: &str, index: usize) -> String {
    let column = moves.as_bytes()[index];
    format!("{}{}", char::from(column - b'1' + b'a'), moves[..=index].matches(char::from(column)).count())
}

fn board(moves: &str, symbols: [&str; 3]) -> Vec<String> {
    let at = position(moves);
    let symbol =
        |index: usize| at.cell(index % 7, 5 - index / 7).map_or(0, |side| 1 + usize::from(side == Player::O));
    (0..42).map(|index| symbols[symbol(index)].into()).collect()
}

fn fen(moves: &str) -> String {
    let rows = Vec::from_iter(board(moves, ["1", "x", "o"]).chunks(7).map(<[String]>::concat)).join("/");
    let rows = (2..=7).rev().fold(rows, |rows, run| rows.replace(&"1".repeat(run), &run.to_string()));
    format!("{rows} {}", ["x", "o"][moves.len() % 2])
}

/// As a spreadsheet keeps it: 15 digits, and then zeros.
fn rounded(moves: &str) -> String {
    format!("{:0<1$}", &moves[..moves.len().min(15)], moves.len())
}

/// Gives the cells that a position takes.
type Writer = fn(&str) -> Vec<String>;

const NOTATIONS: [(&str, Writer); 19] = [
    ("digits", |moves| vec![moves.into()]),
    ("spaced", |moves| vec![each(moves, " ", |_, column| column.into())]),
    ("commas", |moves| vec![each(moves, ",", |_, column| column.into())]),
    ("pairs", |moves| {
        vec![each(moves, "", |index, it| format!("{it}{}", ["", " "][index % 2])).trim().into()]
    }),
    ("letters", |moves| vec![each(moves, "", |index, _| coordinate(moves, index)[..1].into())]),
    ("coordinates", |moves| vec![each(moves, " ", |index, _| coordinate(moves, index))]),
    ("numbered", |moves| vec![each(moves, " ", |index, column| format!("{}.{column}", index + 1))]),
    ("record", |moves| {
        let number =
            |index: usize| if index.is_multiple_of(2) { format!("{}. ", index / 2 + 1) } else { "".into() };
        vec![each(moves, " ", |index, _| number(index) + &coordinate(moves, index))]
    }),
    ("array", |moves| vec![format!("[{}]", each(moves, ", ", |_, column| column.into()))]),
    ("address", |moves| vec![format!("https://example.org/?pos={moves}")]),
    ("float", |moves| vec![format!("{:.1}", moves.parse::<f64>().unwrap())]),
    ("scientific", |moves| vec![format!("{:.18e}", moves.parse::<f64>().unwrap())]),
    ("spreadsheet", |moves| vec![rounded(moves)]),
    ("thousands", |moves| {
        let comma =
            |index: usize| if index > 0 && (moves.len() - index).is_multiple_of(3) { "," } else { "" };
        vec![each(&rounded(moves), "", |index, digit| format!("{}{digit}", comma(index)))]
    }),
    ("fen", |moves| vec![fen(moves)]),
    ("json", |moves| vec![format!(r#"{{"moves": "{moves}"}}"#)]),
    ("dots", |moves| vec![board(moves, [".", "x", "o"]).concat()]),
    ("list of cells", |moves| vec![format!("[{}]", board(moves, ["0", "1", "2"]).join(", "))]),
    ("cells", |moves| board(moves, ["0", "1", "-1"])),
];
const SEPARATORS: [&str; 5] = [" ", ",", ";", "\t", " | "];
const QUOTINGS: [&str; 3] = ["none", "minimal", "all"];
const HEADERS: [&str; 4] = ["none", "known", "titled", "unknown"];
const INDEXES: [&str; 4] = ["none", "from 0", "shuffled", "names"];
const LABELS: [&str; 3] = ["none", "score", "result and note"];
const ORDERS: [&str; 2] = ["shortest first", "shuffled"];

struct Saved {
    choices: [&'static str; 7],
    rows: Vec<Known>,
    text: String,
}

fn save(choices: [&'static str; 7], known: &[Known], random: &mut Rng) -> Saved {
    let [notation, separator, quoting, header, index, label, order] = choices;
    let write = NOTATIONS.iter().find(|(name, _)| *name == notation).unwrap().1;
    let mut rows = Vec::from_iter(known.chunks(8).map(|alike| random.choice(alike).unwrap().clone()));
    if order == "shuffled" {
        random.shuffle(&mut rows);
    }
    let line = |first: &str, cells: Vec<String>, [score, result, note]: [&str; 3]| {
        let labels = match label {
            "none" => vec![],
            "score" => vec![score],
            _ => vec![result, note],
        };
        let quote = |cell: &str| match quoting == "all" || quoting == "minimal" && cell.contains(separator) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.into(),
        };
        let first = (index != "none").then_some(first);
        Vec::from_iter(first.into_iter().chain(cells.iter().map(String::as_str)).chain(labels).map(quote))
            .join(separator)
            + "\n"
    };
    let names = match (notation, header) {
        ("cells", "unknown") => Vec::from_iter((0..42).map(|cell| "z".repeat(cell + 1))),
        ("cells", _) => Vec::from_iter((0..42).map(|cell| format!("c{cell}"))),
        (_, "unknown") => vec!["opening".into()],
        _ => vec!["Moves".into()],
    };
    let mut text = String::from(if header == "titled" { "My openings\n\n" } else { "" });
    if header != "none" {
        text += &line("id", names, ["score", "result", "note"]);
    }
    for (number, row) in rows.iter().enumerate() {
        let first = match index {
            "from 0" => number.to_string(),
            "shuffled" => random.usize(1..60).to_string(),
            _ => random.choice(["bad", "fed", "ada", "eve", "Game"]).unwrap().into(),
        };
        let result = ["loss", "draw", "win"][(row.score.signum() + 1) as usize];
        text += &line(&first, write(&row.moves), [&row.score.to_string(), result, "as played"]);
    }
    Saved { choices, rows, text }
}

/// Whether an index or a score runs into the moves, with nothing to tell them apart: `1 4 4` is a game.
fn is_another_list(&[notation, separator, quoting, header, index, label, _]: &[&str; 7]) -> bool {
    let is_alike = [("spaced", " "), ("commas", ","), ("numbered", " "), ("record", " ")]
        .contains(&(notation, separator));
    let has_number = label == "score"
        || ["from 0", "shuffled"].contains(&index) && ["spaced", "commas"].contains(&notation);
    is_alike
        && has_number
        && ["none", "unknown"].contains(&header)
        && (quoting == "none" || notation == "numbered")
}

/// With `EVERY_COMBINATION` set, which takes a minute. Otherwise every seventh, and so each pair of choices.
fn every_combination() -> Vec<Saved> {
    let notations = NOTATIONS.map(|(name, _)| name);
    let lists: [&[&str]; 7] = [&notations, &SEPARATORS, &QUOTINGS, &HEADERS, &INDEXES, &LABELS, &ORDERS];
    let (known, mut random) = (known_positions(), Rng::with_seed(4));
    let choose = |mut number: usize| {
        lists.map(|list| {
            let choice = list[number % list.len()];
            number /= list.len();
            choice
        })
    };
    let count = lists.iter().map(|list| list.len()).product();
    let step = if std::env::var_os("EVERY_COMBINATION").is_some() { 1 } else { 7 };
    (0..count)
        .step_by(step)
        .map(choose)
        .filter(|it| !is_another_list(it))
        .map(|it| save(it, &known, &mut random))
        .collect()
}

impl Saved {
    /// Whether nothing in the file is in doubt or lost, so that it must be read.
    fn is_clear(&self) -> bool {
        let [notation, separator, quoting, header, index, label, _] = self.choices;
        let is_lossy = ["float", "scientific", "spreadsheet", "thousands"].contains(&notation);
        let is_table = ["known", "titled"].contains(&header) && quoting != "none" && separator != " ";
        let is_list = header == "none" && index == "none" && quoting == "none" && separator == "\t";
        // A pipe's first line cannot show what `4 4` is, or where cells start. JSON takes its whole line.
        let is_listed = match notation {
            "pairs" => false,
            "spaced" | "commas" => label == "score",
            "cells" => label != "score",
            "json" => label == "none",
            _ => true,
        };
        !is_lossy && (is_table && (separator, notation) != (" | ", "json") || is_list && is_listed)
    }

    /// Why these answers are wrong, if they are.
    fn fault(&self, answers: &[&str], complaints: &str) -> Option<String> {
        let mut rows = self.rows.iter().map(|row| &row.moves);
        let is_whole = answers.len() == self.rows.len();
        let is_right =
            answers.iter().all(|answer| rows.any(|row| row == answer || position(row) == position(answer)));
        // A pipe cannot take back an answer.
        let is_recalled = complaints.contains("the earlier answers are suspect");
        let is_fine =
            is_right && is_whole || !self.is_clear() && !complaints.is_empty() && (is_right || is_recalled);
        (!is_fine).then(|| format!("{:?}\n{}{answers:?}\n{complaints}", self.choices, self.text))
    }
}

/// Solves many inputs in one run, with a line after each that tells their answers apart.
fn solve_all(inputs: &[&Saved], folder: &Path, as_pipes: bool) -> Vec<String> {
    let paths = Vec::from_iter((0..inputs.len()).map(|number| folder.join(format!("{as_pipes}{number}"))));
    let path_text = |path: &PathBuf| std::ffi::CString::new(path.to_str().unwrap()).unwrap();
    paths
        .iter()
        .filter(|_| as_pipes)
        .for_each(|path| _ = unsafe { libc::mkfifo(path_text(path).as_ptr(), 0o600) });
    let write =
        || paths.iter().zip(inputs).for_each(|(path, saved)| std::fs::write(path, &saved.text).unwrap());
    let marker = folder.join("marker");
    std::fs::write(&marker, DRAWN_GAME).unwrap();
    let mut solve = command("solve --weak --threads 1 --memory 1");
    solve.args(paths.iter().flat_map(|path| [path, &marker]));
    let result = std::thread::scope(|scope| {
        if as_pipes {
            _ = scope.spawn(write)
        } else {
            write()
        }
        feed(solve, "")
    });
    let mut complaints = BTreeMap::<usize, String>::new();
    for line in String::from_utf8_lossy(&result.get_output().stderr).lines() {
        let name = line.split_once(&format!("/{as_pipes}")).unwrap().1;
        *complaints.entry(name.split([':', ')']).next().unwrap().parse().unwrap()).or_default() += line;
    }
    let said = stdout(&result);
    let answers = Vec::from_iter(said.split_terminator(&format!("{DRAWN_GAME} 0\n")));
    assert_eq!(answers.len(), inputs.len());
    let fault = |(number, saved): (usize, &&Saved)| {
        let read = answers[number].lines().map(|line| line.split(' ').next().unwrap());
        saved.fault(&Vec::from_iter(read), complaints.get(&number).map_or("", String::as_str))
    };
    inputs.iter().enumerate().filter_map(fault).collect()
}

#[test]
fn solve_reads_those_positions_or_refuses() {
    let all = every_combination();
    let mut faults = Vec::new();
    for batch in Vec::from_iter(&all).chunks(2000) {
        let folder = tempfile::tempdir().unwrap();
        faults
            .extend([false, true].into_iter().flat_map(|as_pipes| solve_all(batch, folder.path(), as_pipes)));
    }

    assert!(faults.is_empty(), "{} faults, such as {}", faults.len(), faults[0]);
}

#[test]
fn the_other_commands_read_those_positions_or_refuse() {
    let (all, mut random) = (every_combination(), Rng::with_seed(7));
    for saved in random.choose_multiple(all.iter().filter(|saved| saved.choices[6] == "shortest first"), 60) {
        let context = format!("{:?}\n{}", saved.choices, saved.text);
        // The first three rows are in the book.
        let number = random.usize(..3);
        let wanted = position(&saved.rows[number].moves);
        let reviewed = on_file(&format!("review --json --game-number {}", number + 1), &saved.text);
        let analysed = run(&format!("analyze --game-number {} --board -", number + 1), &saved.text);
        let benched = run("bench --memory 1 -", &saved.text);
        let graded = on_file("grade random --json --memory 1 --positions", &saved.text);
        for result in [&reviewed, &analysed, &benched, &graded] {
            assert!(
                result.get_output().status.success()
                    || !saved.is_clear()
                    || saved.choices[5] == "result and note",
                "{context}"
            );
        }
        // A title that is refused counts as a game.
        let is_known = |at: Position| {
            at == wanted || saved.rows.iter().any(|row| position(&row.moves) == at) && !saved.is_clear()
        };
        if let Ok(review) = stdout(&reviewed).parse::<serde_json::Value>() {
            assert!(is_known(position(review["moves"].as_str().unwrap())), "{context}");
            let drawing = Vec::from_iter(stdout(&analysed).lines().take(13).map(String::from)).join("\n");
            assert!(is_known(position(&drawing)), "{context}");
        }
        if benched.get_output().status.success() {
            assert_has(&stdout(&benched), &format!("{} positions", saved.rows.len()));
        }
        if let Ok(grade) = stdout(&graded).parse::<serde_json::Value>() {
            let mut asked =
                grade["mistakes"].as_array().unwrap().iter().map(|it| it["moves"].as_str().unwrap());
            assert!(
                asked.all(|moves| saved.rows.iter().any(|row| position(&row.moves) == position(moves))),
                "{context}"
            );
        }
    }
}

#[test]
fn parse_reads_that_position_or_refuses() {
    for Known { moves, score } in known_positions() {
        for (notation, write) in NOTATIONS {
            let text = write(&moves).join(",");
            // Three moves in pairs, such as `77 1`, are a line of Pons's.
            if notation == "pairs" && moves.len() == 3 {
                continue;
            }
            let is_exact =
                moves.len() <= 15 || !["float", "scientific", "spreadsheet", "thousands"].contains(&notation);
            for text in [text.clone(), format!(" {text}\r\n")] {
                assert_eq!(text.parse::<Position>().ok(), is_exact.then(|| position(&moves)), "{text}");
            }
            // A single digit and a score that is a column are two moves, as they are typed.
            for separator in ["\t", ";"].into_iter().filter(|_| moves.len() > 2) {
                for text in [format!("{text}{separator}{score}"), format!("\"{text}\"{separator}{score}")] {
                    assert!(text.parse::<Position>().ok().is_none_or(|at| at == position(&moves)), "{text}");
                }
            }
        }
    }
}
