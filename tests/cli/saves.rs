//! Saved games.

use crate::support::*;
use crate::terminal::Terminal;
use predicates::str::contains;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, SystemTime};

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
    assert_eq!(output("review tests/fixtures/saved-game-v1.txt", ""), output("review --side x 4453", ""));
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
        "ulimit -f 0; printf 'save {}\\n4\\n' | \"$0\" --players 2 --name A --name B",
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

#[test]
fn a_failed_autosave_stays_in_view_and_is_repeated_at_exit() {
    const WARNING: &str = "Warning: could not save the game: File too large";
    let state = tempfile::tempdir().unwrap();
    let mut terminal = Terminal::start_script(
        "ulimit -f 0; exec \"$0\" tui --first human --no-animation --delay 0",
        state.path(),
    );
    terminal.wait_for("? keys");
    for (keys, sign) in [("4", "Computer chooses"), ("h", "to move: column 3"), ("\x1b", "Start a new game")]
    {
        terminal.press(keys);
        terminal.wait_for(sign);
        terminal.wait_for(WARNING);
    }
    terminal.press("q");
    assert!(terminal.wait_for_exit().success());
    wait_until(|| !terminal.screen().alternate_screen());
    terminal.wait_for(WARNING);
    assert_eq!(fs::read_dir(state.path().join("connect4")).unwrap().count(), 0);
}

#[test]
fn the_warning_goes_once_a_save_succeeds() {
    let state = tempfile::tempdir().unwrap();
    let obstacle = state.path().join("connect4");
    fs::write(&obstacle, "").unwrap();
    let mut terminal = Terminal::start("tui --players 2 --no-animation", &[], state.path());
    terminal.wait_for("? keys");
    terminal.press("4");
    terminal.wait_for("could not save the game: File exists");
    fs::remove_file(obstacle).unwrap();
    terminal.press("5");
    wait_until(|| !terminal.text().contains("Warning"));
    assert_eq!(terminal.saved_moves(), ["45"]);
}

#[test]
fn a_read_only_save_is_left_alone() {
    let state = tempfile::tempdir().unwrap();
    let file = state.path().join("connect4/game-1.txt");
    fs::create_dir(file.parent().unwrap()).unwrap();
    fs::write(&file, VERSION_1).unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o444)).unwrap();
    assert_has(
        &output("--name A --first human", format!("save {}\n", file.display())),
        "the file is read-only",
    );

    let mut terminal = Terminal::start("--resume --delay 0", &[], state.path());
    terminal.press("undo\nq\n");
    terminal.wait_for("Moves: 44\n");
    assert_eq!(terminal.saved_moves(), ["44", "4453"]);
    assert_eq!(fs::read_to_string(file).unwrap(), VERSION_1);
}

#[test]
fn new_state_folders_are_private() {
    for arguments in ["--players 2 --name A --name B", "tui --players 2"] {
        let home = tempfile::tempdir().unwrap();
        fs::set_permissions(&home, Permissions::from_mode(0o755)).unwrap();
        let mut terminal = Terminal::start(arguments, &[], &home.path().join("state"));
        terminal.press("4\n");
        wait_until(|| terminal.saved_moves() == ["4"]);
        let mode = |folder| fs::metadata(home.path().join(folder)).unwrap().permissions().mode() & 0o777;
        assert_eq!(["", "state", "state/connect4"].map(mode), [0o755, 0o700, 0o700]);
    }
}

#[test]
fn only_our_own_stale_temporary_files_are_cleared_away() {
    let state = tempfile::tempdir().unwrap();
    fs::create_dir(state.path().join("connect4")).unwrap();
    // The name, its age in hours, and whether it stays.
    let files = [
        (".connect4-a1B2c3.tmp", 1, false),
        ("connect4/.connect4-a1B2c3.tmp", 1, false),
        ("connect4/.connect4-a1B2c3", 1, false),
        (".connect4-locked.tmp", 1, true),
        (".connect4-recent.tmp", 0, true),
        (".connect4-config", 1, true),
        ("connect4/.connect4-my-notes", 1, true),
    ];
    for (name, hours, _) in files {
        let file = File::create(state.path().join(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(3600 * hours)).unwrap();
    }
    let locked = File::open(state.path().join(".connect4-locked.tmp")).unwrap();
    locked.lock().unwrap();
    let mut terminal = Terminal::start("--players 2 --name A --name B", &[], state.path());
    terminal.press(&format!("4\nsave {}/mine\n", state.path().display()));
    terminal.wait_for("Game saved.");
    for (name, _, stays) in files {
        assert_eq!(state.path().join(name).exists(), stays, "{name}");
    }
}

#[test]
fn locks_work_as_nfs_has_them() {
    let state = tempfile::tempdir().unwrap();
    let library = state.path().join("nfs-locks.so").display().to_string();
    shell(&format!("cc -shared -fPIC tests/fixtures/nfs-locks.c -o {library}")).success();
    let on_nfs = |arguments| Terminal::start(arguments, &[("LD_PRELOAD", &library)], state.path());
    let stale = state.path().join("connect4/.connect4-a1B2c3.tmp");
    fs::create_dir(stale.parent().unwrap()).unwrap();
    File::create(&stale).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();

    let mut first = on_nfs("--players 2 --name A --name B");
    first.press("4\nq\n");
    first.wait_for_exit();
    assert!(!stale.exists());

    let mut second = on_nfs("--resume");
    second.press("5\n");
    wait_until(|| second.saved_moves().contains(&"45".into()));
    assert_eq!(second.saved_moves(), ["45"]);

    let mut list = on_nfs("tui --history");
    list.wait_for("Game 1 of 1");
    list.press("dy");
    list.wait_for("still open");
}
