//! Saved games.

use crate::support::*;
use crate::terminal::Terminal;
use predicates::str::contains;
use std::fs;

const VERSION_1: &str = include_str!("../fixtures/saved-game-v1.txt");

#[test]
fn version_1_opens_for_good_however_it_is_dressed() {
    let folder = tempfile::tempdir().unwrap();
    let (file, copy) = (folder.path().join("game"), folder.path().join("a copy"));
    for text in [
        VERSION_1.into(),
        format!("\u{feff}\r\n{}", VERSION_1.replace('\n', " \r\n\r\n")),
        VERSION_1.trim_end().into(),
    ] {
        fs::write(&file, text).unwrap();
        let said = output(&format!("--resume {}", file.display()), format!("save \"{}\"\n", copy.display()));
        assert!(
            said.contains("Player 1 (X), Ada:") && moves_line(&said) == "4453" && !said.contains('?'),
            "{said}"
        );
        assert_eq!(fs::read_to_string(&copy).unwrap(), VERSION_1);
    }
    assert_eq!(output("review tests/fixtures/saved-game-v1.txt", ""), output("review 4453", ""));
}

#[test]
fn a_resumed_game_goes_on_as_it_would_have() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game");
    let straight = output(
        "--name Ada --first computer --level medium",
        format!("4\n3\nsave {}\n7\n1\n", file.display()),
    );
    assert_eq!(moves_line(&output(&format!("--resume {}", file.display()), "7\n1\n")), moves_line(&straight));
}

#[test]
fn a_damaged_or_newer_file_is_refused_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game");
    for (good, bad, cause) in [
        ("version 1", "version 2", "line 1: this game was saved in version 2"),
        (VERSION_1, "", "line 1: this is not a saved game"),
        (VERSION_1, "my thesis", "line 1: this is not a saved game"),
        ("game: connect4", "game: chess", "line 2: there is no game 'chess'"),
        ("7x6", "70x6", "line 3: Each side"),
        ("computer hard", "computer corners", "line 6: "),
        ("seed: 42", "seed: -1", "line 7: "),
        ("seed: 42", "moves: 1", "line 8: 'moves' is given twice"),
        ("seed: 42\n", "", "without a 'seed:' line"),
        ("4453", "4493", "line 8: move 3 ('9')"),
        ("53\nend\n", "", "line 9: the file is cut short"),
        ("end\n", "end\nend\n", "line 10: "),
    ] {
        let text = VERSION_1.replace(good, bad);
        fs::write(&file, &text).unwrap();
        run(&format!("--resume {}", file.display()), "").code(2).stderr(contains(cause));
        assert_has(&output("--name A --first human", format!("save {}\n", file.display())), "Not saved");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_save_that_fails_warns_and_costs_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game");
    fs::write(&file, VERSION_1).unwrap();
    // A size limit of 0 fails every write to a file, as a full disk would.
    let script = format!(
        "trap '' XFSZ; ulimit -f 0; printf 'save {}\\n4\\n' | \"$0\" --players 2 --name A --name B",
        file.display()
    );
    let said = stdout(&shell(&script).success());
    assert!(said.contains("Warning: could not save") && moves_line(&said) == "4");
    assert_eq!(
        (fs::read_to_string(&file).unwrap().as_str(), fs::read_dir(&folder).unwrap().count()),
        (VERSION_1, 1)
    );
}

#[test]
fn a_piped_game_writes_nothing_unasked() {
    let state = tempfile::tempdir().unwrap();
    let in_state = |arguments: &str| {
        let mut command = command(arguments);
        command.env("XDG_STATE_HOME", state.path());
        feed(command, "4\n")
    };
    in_state("--name A --first human").success();
    assert_eq!(fs::read_dir(&state).unwrap().count(), 0);
    in_state("--resume").code(2).stderr(contains("no unfinished game"));
}

#[test]
fn a_game_on_a_terminal_survives_kill_9_and_a_second_game() {
    let state = tempfile::tempdir().unwrap();
    let mut first = Terminal::start("--players 2 --name Ada --name Bo", &[], state.path());
    first.press("4\n4\n5\n");
    first.wait_for("|[X]|   |   |\n-----------------------------\n  1   2   3   4   5   6   7\nPlayer 2");
    wait_until(|| first.saved_moves() == ["445"]);

    // Resumed while the first still runs, it takes a file of its own.
    let mut second = Terminal::start("--resume", &[], state.path());
    second.press("7\n");
    wait_until(|| second.saved_moves() == ["445", "4457"]);
    signal(second.process(), libc::SIGKILL);
    second.wait_for_exit();

    let mut third = Terminal::start("--resume", &[], state.path());
    third.press("1\nq\n");
    third.wait_for("Moves: 44571");
    assert_eq!(third.saved_moves(), ["445", "44571"]);
}
