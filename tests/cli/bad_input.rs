//! Nothing typed, piped or passed may crash the game, hang it, or be misread.

use crate::support::*;
use predicates::prelude::*;
use predicates::str::contains;

const TWO: &str = "--players 2 --name A --name B";

#[test]
fn a_wrong_move_is_explained_and_asked_for_again() {
    for (wrong, cause) in [
        (&b"0"[..], "count from 1"),
        (b"8", "no column 8"),
        (b"44", "no column 44"),
        (b"4x", "not a column number"),
        (b"4 5", "not a column number"),
        (b"-1", "negative"),
        (b"18446744073709551620", "too large"),
        (b"four", "not a column number"),
        (b"%s%n", "not a column number"),
        (b"", "empty"),
        (b"1", "Column 1 is full"),
        (b"4\0", "NUL"),
        (b"\xff4", "UTF-8"),
        (b"\x1b 4", "takes nothing after it"),
        (b"hints maybe", "hints on"),
    ] {
        let said = output(&format!("{TWO} --moves 111111"), [wrong, b"\n7\n"].concat());
        let reply = said.split("Enter number coordinate: \n").nth(1).unwrap();
        assert!(reply.contains(cause) && reply.lines().count() == 1 && !said.contains('\x1b'), "{reply}");
        assert_eq!(moves_line(&said), "1111117");
    }
}

#[test]
fn untidy_input_behaves_like_clean_input() {
    let clean = output("--seed 1 --moves 121212", "Ada\ny\n1\ny\nn\nn\n");
    for untidy in [
        "Ada\r\ny\r\n1\r\ny\r\nn\r\nn\r\n",
        "\u{feff}Ada\ny\n1\ny\nn\nn",
        " Ada\t\n YES \n 1 \nYes\nNO\nN \n",
    ] {
        assert_eq!(output("--seed 1 --moves 121212", untidy), clean);
    }
    assert_eq!(output("", "A\nperhaps\nyy\n").matches("please answer y or n.\nWould you like").count(), 2);
}

#[test]
fn names_are_safe() {
    let long = "Ünïcödé-Ünïcödé-Ünïcödé";
    for (typed, shown) in
        [("", "Player"), ("%s%n", "%s%n"), ("A\x1b[31m\x07\u{9b}da", "A[31mda"), (long, "Ünïcödé-Ünïcödé-")]
    {
        for (arguments, input) in [
            ("--first human".into(), format!("{typed}\n")),
            (format!("--first human --name '{typed}'"), String::new()),
        ] {
            let result =
                run(&arguments, input).success().stdout(contains(format!("Player 1 (X), {shown}:\n")));
            let all = stdout(&result) + &String::from_utf8_lossy(&result.get_output().stderr);
            assert!(
                all.contains("was cut") == (typed == long) && !all.contains(['\x1b', '\x07', '\u{9b}']),
                "{all}"
            );
        }
    }
}

#[test]
fn a_line_may_be_64_kib_and_no_more() {
    let padded = |length: usize| format!("{}4\r\n", " ".repeat(length - 1));
    assert_eq!(moves_line(&output(TWO, padded(65536))), "4");
    run(TWO, padded(65537)).code(1).stderr(contains("over 64 KiB"));
}

#[test]
fn a_thousand_wrong_answers_in_a_row_end_the_game() {
    let wrong = |count: usize| "x\n".repeat(count);
    assert_eq!(moves_line(&output(TWO, format!("{}4\n{}5\n", wrong(999), wrong(999)))), "45");
    run(TWO, wrong(1000) + "4\n")
        .code(1)
        .stderr(contains("1000 wrong answers"))
        .stdout(contains("Moves: 4").not());
    run("--name A", wrong(1000)).code(1);
}

/// The caps step through every way in which the last thread can fall short.
#[test]
fn threads_that_a_memory_cap_has_no_room_for_are_done_without() {
    for cap in (150_000..150_288).step_by(12) {
        let script = format!("ulimit -v {cap}; (sleep 0.1; echo 4455) | \"$0\" solve --threads 256");
        shell(&script).success().stdout("4455 18\n");
    }
}

#[test]
fn input_beyond_each_limit_is_refused_under_a_memory_cap() {
    for (script, status, cause) in [
        ("\"$0\" </dev/zero", 1, "over 64 KiB"),
        ("yes | \"$0\" >/dev/null", 1, "1000 wrong answers"),
        ("head -c 300000000 /dev/zero | \"$0\" solve", 1, "line 1: the line is too long"),
        ("\"$0\" --resume /dev/zero", 2, "over 64 KiB"),
        ("\"$0\" review /dev/zero", 2, "over 16 MiB"),
        ("\"$0\" analyze --board /dev/zero", 2, "over 16 MiB"),
        ("\"$0\" book verify /dev/zero", 1, "over 6144 KiB"),
        ("\"$0\" --size 17x6", 2, "from 4 to 16"),
        ("\"$0\" --game tictactoe --size 4000000000", 2, "from 3 to 25"),
        ("\"$0\" solve --memory 4096", 1, "cannot allocate"),
        ("\"$0\" solve --memory 1048577", 2, "1..=1048576"),
        ("\"$0\" solve --threads 257", 2, "1..=256"),
    ] {
        shell(&format!("ulimit -v 150000; {script}")).code(status).stderr(contains(cause));
    }
    shell("ulimit -v 50000; \"$0\" --players 0 --level perfect").success().stdout(contains("Computer wins."));
}

#[test]
fn a_closed_pipe_ends_it_quietly_and_a_full_disk_is_an_error() {
    for endless in [
        "yes | \"$0\" --players 0",
        "yes 4455 | \"$0\" solve",
        "yes isready | \"$0\" engine",
        "yes help | \"$0\" puzzle",
    ] {
        shell(&format!("({endless}; echo $? >&2) | head -n 1")).success().stderr("0\n");
        shell(&format!("{endless} >/dev/full")).code(1).stderr(contains("No space left"));
    }
    for brief in ["games", "analyze 4", "review 4", "match basic basic --games 1", "man"] {
        shell(&format!("\"$0\" {brief} >/dev/full")).code(1).stderr(contains("No space left"));
    }
}

#[test]
fn a_bad_flag_is_named_and_the_status_is_2() {
    for (arguments, cause) in [
        ("--colour", "--color"),
        ("--level genius", "perfect"),
        ("--players 3", "--players"),
        ("--seed x", "--seed"),
        ("--moves 448", "move 3 ('8')"),
        ("--moves 4é", "move 2 ('é')"),
        ("--moves 4444444", "move 7 ('4'): Column 4 is full"),
        ("--moves 12121212", "move 8 ('2'): The game is already over"),
        ("--players 2 --first computer", "no computer plays"),
        ("--size 7x", "not a size"),
        ("--connect 8", "from 3 to 7"),
        ("--game atoms --size 9", "always played on 8x8"),
        ("--game inkwar --connect 4", "no number to connect"),
        ("--game tictactoe --size 3x4", "square"),
        ("--game atoms --moves '1,1 1,1'", "move 2 ('1,1')"),
        ("--game atoms --level perfect", "Levels: random, basic, medium, hard, expert."),
        ("tui", "needs a terminal"),
    ] {
        run(arguments, "").code(2).stdout("").stderr(contains(cause));
    }
}

#[test]
fn no_error_lets_an_argument_steer_the_terminal() {
    for arguments in [
        "--level @",
        "tui --theme @",
        "--@",
        "@",
        "book @",
        "games @",
        "--seed @",
        "--size @",
        "--moves @",
        "--resume @",
        "match @ basic",
        "match basic basic --stderr /nonexistent/@",
        "generate --levels @",
        "completions @",
        "solve --weak=@",
    ] {
        let result = run(&arguments.replace('@', "a\x1b[2J\u{9b}\u{202e}\x07"), "").failure();
        let said = String::from_utf8_lossy(&result.get_output().stderr);
        assert!(!said.contains(['\x1b', '\u{9b}', '\u{202e}', '\x07']), "{said:?}");
        assert!(arguments == "--moves @" || said.contains(r"a\u{1b}[2J\u{9b}\u{202e}\u{7}"), "{said}");
    }
}
