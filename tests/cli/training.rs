//! `connect4 train` at the prompt.

use crate::history::{Home, O_WINS};
use crate::support::*;
use predicates::str::contains;
use std::fs;

const VERSION_1: &str = include_str!("../fixtures/training-v1.txt");

fn log(home: &Home) -> Vec<Vec<String>> {
    let text = fs::read_to_string(home.file("training.txt")).unwrap();
    text.lines().skip(1).map(|line| line.split(' ').map(String::from).collect()).collect()
}

/// The moves, a line each, that solve the first puzzle of a new player's.
pub fn solution(arguments: &str) -> String {
    let mut moves = String::new();
    loop {
        let said = Home::new().output(arguments, &format!("{moves}answer\n"));
        let Some((_, answer)) = said.split_once("The answer: column ") else { return moves };
        moves += &format!("{}\n", &answer[..1]);
    }
}

#[test]
fn a_puzzle_has_one_answer_and_success_brings_a_harder_one() {
    let (peek, home) = (Home::new(), Home::new());
    let shown = peek.output("train --seed 1 --threads 1", "answer\n");
    assert_has(&shown, "Your puzzle rating is 1000.");
    assert_has(&shown, "The answer: column");
    let [_, _, moves, answer, rating, _] = &log(&peek)[0][..] else { panic!() };

    let said = home.output("train --seed 1 --threads 2", &format!("{answer}\n"));
    assert!(!home.file("training.txt").exists());
    home.output("train --seed 1", &(solution("train --seed 1") + "y\nanswer\nn\n"));
    assert_has(&said, &format!("Moves: {moves}\nPuzzle 1, rated {rating}: "));
    assert_has(&said, &format!("Right: column {answer} "));
    let records = log(&home);
    assert_eq!([&records[0][5], &records[1][5]], ["solved", "failed"]);
    fs::write(peek.file("training.txt"), format!("1 puzzles {moves} {answer} 1500 solved\n").repeat(3))
        .unwrap();
    peek.output("train --seed 1", "answer\n");
    assert!(log(&peek)[2][4].parse::<u32>().unwrap() > rating.parse::<u32>().unwrap() + 400);

    let position: connect4::Position = moves.parse().unwrap();
    let results =
        connect4::Solver::new().unwrap().analyze(&position).unwrap().map(|score| score.map(i32::signum));
    let best = results[answer.parse::<usize>().unwrap() - 1];
    assert_eq!(results.iter().filter(|&&result| result >= best).count(), 1);
}

#[test]
fn puzzle_is_the_fastest_win_of_training_and_stores_nothing() {
    let (home, input) = (Home::new(), "1\nhint\nanswer\ny\n");
    let said = home.output("puzzle --win-in 3 --seed 5", input);
    assert_eq!(said, home.output("train fastest --win-in 3 --seed 5", input));
    for part in ["Try again.", "Hint: the theme", "The answer: column", "Puzzle 2: "] {
        assert_has(&said, part);
    }
    assert!(!said.contains("<- best") && !home.file("training.txt").exists(), "{said}");
}

#[test]
fn a_mistake_comes_from_the_history_and_waits_once_it_is_solved() {
    let home = Home::new();
    assert_has(&home.output("train mistakes", ""), "No mistake of yours is known yet.");
    home.save(1, "basic", O_WINS);
    home.save(2, "hard", O_WINS);
    let missed = home.output("train mistakes", "7\ny\n");
    assert_has(&missed, "Moves: 414141\nMistake 1: here you played column 2. X to move and win.");
    assert_has(&missed, "Not that one: column 7 loses in 1.");
    assert_has(&missed, "The next comes back in 2 minutes.");
    assert_has(&home.output("train mistakes", "4\ny\n"), "The next comes back in 1 day.");
    assert_has(&home.output("train mistakes", ""), "The next comes back in 1 day.");
}

#[test]
fn a_saving_move_is_explained_by_how_it_holds() {
    let home = Home::new();
    home.save(1, "hard", "464444323337366622242255553777776611111155");
    let said = home.output("train mistakes", &"answer\ny\n".repeat(9)).replace('\n', " ");
    for moves in ["46444432333736", "464444323337366622"] {
        let task = said.split("Moves: ").find(|task| task.starts_with(&format!("{moves} "))).unwrap();
        assert_has(task, "X has a map that holds the draw against every defence.");
        assert!(!task.contains("O cannot lose") && !task.contains("instead"), "{task}");
    }
}

#[test]
fn version_1_of_the_log_opens_and_damage_costs_only_its_own_lines() {
    let home = Home::new();
    let file = home.file("training.txt");
    let dressed = format!("\u{feff}{}", VERSION_1.replace('\n', " \r\n\r\n"));
    let damaged = VERSION_1.replace("1735689660", "\0\0\n1 perfect 4444444 1 0 solved\n1735689660")
        + "17356 puzzles 44";
    for text in [VERSION_1, &dressed, &damaged] {
        fs::write(&file, text).unwrap();
        assert_has(&home.output("train", ""), "Your puzzle rating is 1175.");
        assert_has(&home.output("train perfect", ""), "\nMove 1: 1 of 1; move 2: 1 of 4;");
    }
    home.run("train perfect", "1\n").success().stderr(contains("line 3, which is damaged, and 2 more"));
    assert!(fs::read_to_string(&file).unwrap().starts_with(&(damaged + "\n")));
    assert_has(&home.output("train perfect", ""), "Move 1: 0 of 1;");

    let newer = VERSION_1.replace("version 1", "version 2");
    fs::write(&file, &newer).unwrap();
    home.run("train perfect", "4\n").success().stderr(contains("is of version 2"));
    assert_eq!(fs::read_to_string(&file).unwrap(), newer);
}

#[test]
fn two_trainings_at_once_lose_no_result() {
    let home = Home::new();
    std::thread::scope(|scope| {
        for seed in [1, 2] {
            let home = &home;
            scope.spawn(move || {
                home.output(&format!("train --seed {seed} --threads 1"), &"answer\ny\n".repeat(10))
            });
        }
    });
    assert_eq!(log(&home).iter().filter(|record| record[5] == "failed").count(), 20);
}

#[test]
fn what_cannot_be_trained_is_refused() {
    for (arguments, cause) in [
        ("train openings", "puzzles, perfect, mistakes, fastest"),
        ("train --win-in 2", "--win-in is for fastest wins"),
        ("train --theme fork", "double-threat"),
        ("train perfect --theme zugzwang", "--theme is for rated puzzles"),
    ] {
        Home::new().run(arguments, "").code(2).stderr(contains(cause));
    }
}
