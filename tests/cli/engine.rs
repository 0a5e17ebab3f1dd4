//! The Universal Game Interface.

use crate::support::*;

fn best_move(flags: &str, commands: &str) -> String {
    let said = output(&format!("engine {flags}"), format!("{commands}\n"));
    assert!(said.starts_with("info depth ") && said.lines().count() == 2, "{said}");
    said.lines().last().unwrap().strip_prefix("bestmove ").unwrap().into()
}

#[test]
fn it_introduces_itself() {
    let said = output(
        "engine --threads 2",
        "ugi\r\nsetoption name Hash value 8\nsetoption name level value hard\n\nisready\nquit\nisready\n",
    );
    insta::assert_snapshot!(said.replace(env!("CARGO_PKG_VERSION"), "VERSION"));
    assert_has(&output("engine --game atoms", "ugi\n"), "type combo default expert ");
}

#[test]
fn every_limit_gets_a_move_and_even_no_time_gets_the_win() {
    for limit in [
        "",
        "movetime 0",
        "movetime 30",
        "p1time 1 p2time 9000",
        "p1time -5 p1inc 100",
        "depth 1",
        "depth 6",
        "nodes 1",
        "infinite",
    ] {
        let go = |position: &str| format!("position {position}\ngo {limit}");
        assert_eq!(best_move("", &go("startpos moves 1 2 1 2 1 2")), "1");
        assert_eq!(best_move("--game tictactoe", &go("fen xx1/oo1/3 x")), "1,3");
        assert_eq!(best_move("--game atoms", &go("fen 8/2Ca4/8/8/8/8/8/8 x 10")), "3,2");
        assert_eq!(best_move("--size 10x4", &go("fen 10/10/6oo2/5oxxx1 x moves 1 1")).len(), 2);
    }
    assert_eq!(best_move("", "go"), "4");
}

#[test]
fn it_answers_during_a_search_and_stops_when_told() {
    let mut engine = Conversation::start("engine --game tictactoe --size 25 --connect 5");
    engine.say("go infinite\nisready\nquery p1turn");
    assert_eq!(engine.until("response"), ["readyok", "response true"]);
    engine.say("stop");
    engine.until("bestmove");
    engine.say("go depth 60\nquit");
    engine.until("bestmove");
    assert!(engine.child.wait().unwrap().success());
}

#[test]
fn it_referees_finished_positions() {
    let drawn: String = DRAWN_GAME.chars().flat_map(|column| [' ', column]).collect();
    for (position, answers) in [
        ("startpos moves 4", "false false none"),
        ("startpos moves 1 2 1 2 1 2 1", "false true p1win"),
        ("fen 7/7/1o5/xo5/xo5/xo4x x", "true true p2win"),
        (&format!("startpos moves{drawn}"), "true true draw"),
    ] {
        let said =
            output("engine", format!("position {position}\nquery p1turn\nquery gameover\nquery result\n"));
        assert_eq!(said.replace("response ", "").split_whitespace().collect::<Vec<_>>().join(" "), answers);
    }
    assert_has(&output("engine", "position startpos moves 1 2 1 2 1 2 1\ngo\n"), "bestmove none");
}

#[test]
fn a_bad_command_is_explained_and_changes_nothing() {
    for (command, cause) in [
        ("dance", "unknown command 'dance'"),
        ("position startpos moves 4 4 9", "move 3 ('9')"),
        ("position fen 7/7 x", "2 rows"),
        ("position fen 7/7/7/7/7/8 x", "row 6"),
        ("position fen x6/7/7/7/7/o6 x", "floating"),
        ("position fen 7/7/7/7/7/xx5 x", "counts"),
        ("position fen 7/7/7/7/7/7 z", "side to move"),
        ("setoption name hash value 0", "from 1 to"),
        ("setoption name level value corners", "no level corners"),
        ("go depth deep", "whole number"),
        ("query weather", "unknown query"),
        (&"x".repeat(70_000), "64 KiB"),
    ] {
        let said = output("engine", format!("position startpos moves 4\n{command}\nquery p1turn\n"));
        assert!(
            said.starts_with("info string ") && said.contains(cause) && said.ends_with("\nresponse false\n"),
            "{said}"
        );
    }
}
