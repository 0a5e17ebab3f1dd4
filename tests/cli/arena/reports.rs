//! An engine's overage time, its warnings and its standard error.

use crate::support::*;
use predicates::str::contains;
use std::fs;
use tempfile::TempDir;

/// An engine in shell, which plays the columns in turn after doing `on_go`.
fn engine(greeting: &str, on_go: &str) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("engine.sh");
    let text = format!(
        "while read -r word rest; do case $word in ugi) echo '{greeting}'; echo ugiok;;\n\
         isready) echo readyok;; uginewgame) moves=0;; quit) printf bye >&2; exit;;\n\
         go) moves=$((moves + 1)); {on_go}; echo bestmove $((moves % 7 + 1));; esac; done"
    );
    fs::write(&script, text).unwrap();
    (folder, format!("'cmd:sh {}'", script.display()))
}

fn complaints(arguments: &str) -> String {
    String::from_utf8(run(arguments, "").success().get_output().stderr.clone()).unwrap()
}

#[test]
fn overage_time_is_one_bank_for_each_game() {
    let play = |milliseconds: u32, on_go: &str| {
        let (_folder, engine) =
            engine(&format!("option name Overage type spin default {milliseconds}"), on_go);
        complaints(&format!("match {engine} random --games 1 --seed 1 --movetime 1 --no-grade"))
    };
    assert_eq!(play(60_000, "[ $moves = 1 ] && sleep 1.2"), "");
    // The bank would pay for any one of these moves.
    assert_has(&play(1000, "sleep 1.2"), "timed out: no bestmove within 1001 ms and its overage time");
}

#[test]
fn a_warning_is_shown_once() {
    let (_folder, engine) =
        engine("", r"echo info string hello; printf 'info string warning: mind \033[2J\n'");
    let said = complaints(&format!("match random {engine} --games 2 --movetime 20000 --no-grade"));
    assert_eq!(said.matches("warns").count(), 1, "{said}");
    assert!(
        said.starts_with("B (cmd:sh ")
            && said.contains(r") warns: mind \u{1b}[2J")
            && !said.contains("hello")
    );
}

#[test]
fn a_forfeit_comes_with_the_end_of_standard_error_the_first_time() {
    for (failure, end) in [("exit 1", "  | 100\n"), ("echo bestmove 9", "  | 100\n  | bye\n")] {
        let (_folder, engine) = engine("", &format!("seq 100 >&2; {failure}"));
        for command in ["match @ random --games 3 --no-grade", "grade @ --count 9 --stones 4"] {
            let said = complaints(&format!("{} --movetime 20000", command.replace('@', &engine)));
            assert!(
                said.matches(end).count() == 1 && said.contains("| 90\n") && !said.contains("| 88\n"),
                "{said}"
            );
        }
    }
}

#[test]
fn all_of_standard_error_can_be_kept_or_shown() {
    let (folder, engine) = engine("", r"printf 'move %s\033\n' $moves >&2");
    let file = folder.path().join("stderr");
    let play = format!("match {engine} {engine} --games 1 --movetime 20000 --no-grade --stderr");
    assert_eq!(complaints(&format!("{play} {}", file.display())), "");
    let kept = fs::read_to_string(&file).unwrap();
    for line in ["A: move 1\x1b\n", "B: move 1\x1b\n", "A: move 4\x1b\n", "A: bye\n", "B: bye\n"] {
        assert_has(&kept, line);
    }
    assert_has(&complaints(&format!("{play} -")), "B: move 3\\u{1b}\n");
    run(&format!("{play} /dev/full"), "").code(1).stderr(contains("/dev/full: No space left"));

    output(&format!("grade {engine} --positions - --movetime 20000 --stderr {}", file.display()), "4455\n");
    assert_eq!(fs::read_to_string(&file).unwrap(), "move 1\x1b\nbye\n");
}
