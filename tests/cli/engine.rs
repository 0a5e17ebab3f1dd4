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
    // A new game should not change the snapshot.
    let games = said
        .lines()
        .find_map(|line| line.strip_prefix("option name game type combo default connect4 "))
        .unwrap();
    assert!(games.starts_with("var connect4 ") && games.contains(" var atoms"), "{games}");
    insta::assert_snapshot!(said.replace(env!("CARGO_PKG_VERSION"), "VERSION").replace(games, "GAMES"));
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
fn a_bad_command_is_explained_and_leaves_the_board_alone() {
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
        ("setoption name game value chess", "no game 'chess'"),
        ("setoption name size value big", "not a size"),
        ("setoption name connect value -1", "from 1 to"),
        ("setoption name notation value roman", "numbers or letters"),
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

#[test]
fn a_mate_is_counted_in_plies() {
    for limit in ["", "depth 5"] {
        for (moves, score) in [("4 4 5 5", 3), ("4 4 5 5 3", -2), ("1 2 1 2 1 2", 1)] {
            let said = output("engine", format!("position startpos moves {moves}\ngo {limit}\n"));
            assert_has(&said, &format!(" score mate {score} "));
        }
    }
}

/// Each search's `info` line, without its timings.
fn findings(said: &[String]) -> Vec<String> {
    let without_timings =
        |line: &String| Some(format!("{} {}", line.split_once(" time ")?.0, line.split_once(" pv ")?.1));
    said.iter().filter_map(without_timings).collect()
}

#[test]
fn a_new_game_repeats_the_same_search() {
    let searches = "position startpos moves 4 4 4 4 4 3 3 3 3 5 5 5 5\ngo nodes 3000000\nposition startpos moves 3\ngo nodes 9";
    for (level, ready) in [("perfect", ""), ("perfect", "isready\n"), ("hard", ""), ("random", "")] {
        let flags = format!("engine --threads 1 --level {level}");
        let mut engine = Conversation::start(&flags);
        let mut play = |start: &str| {
            engine.say(&format!("{start}{ready}{searches}"));
            findings(&[engine.until("bestmove"), engine.until("bestmove")].concat())
        };
        let first = play("");
        assert_eq!(first.len(), 2);
        assert_eq!([play("uginewgame\n"), play("uginewgame\n")], [first.clone(), first], "{level}");

        // The same, from a script that waits for no answer.
        let said = output(&flags, format!("{searches}\nuginewgame\n{ready}{searches}\n"));
        let found = findings(&said.lines().map(String::from).collect::<Vec<_>>());
        assert_eq!(found[..2], found[2..], "{level}");
    }
}

#[test]
fn against_a_clock_each_game_draws_new_lots() {
    let said = output("engine --level random --seed 1", "uginewgame\ngo movetime 1000\n".repeat(20));
    let moves: std::collections::HashSet<_> =
        said.lines().filter(|line| line.starts_with("bestmove")).collect();
    assert!(moves.len() > 3, "{said}");
}

#[test]
fn isready_commits_the_table() {
    let mut engine = Conversation::start("engine");
    engine.say("setoption name hash value 160\nisready");
    engine.until("readyok");
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.child.id())).unwrap();
    let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB"));
    assert!(resident.unwrap().parse::<usize>().unwrap() >= 160 * 1024, "{status}");
}

#[test]
fn after_a_refused_position_there_is_no_move_until_a_valid_one() {
    let too_long = format!("position startpos moves{}", " 1".repeat(40_000));
    for refused in [
        &b"position startpos moves 4 9"[..],
        b"position fen 7/7 x",
        b"position",
        b"position \xff",
        too_long.as_bytes(),
    ] {
        let rest =
            b"\ngo\nquery gameover\nquery result\ngo depth 1\nposition startpos moves 1 2 1 2 1 2\ngo\n";
        let said = output("engine", [b"position startpos moves 4\n", refused, rest].concat());
        let answers =
            |word: &str| said.lines().filter_map(|line| line.strip_prefix(word)).collect::<Vec<_>>();
        assert_eq!(answers("bestmove "), ["none", "none", "1"], "{said}");
        assert_eq!(answers("response "), ["true", "none"]);
        assert_has(&said, "the last position was refused");
    }
    assert_has(&output("engine", "dance\ngo\n"), "bestmove 4");
}

#[test]
fn it_reads_letters_and_writes_them_when_asked() {
    assert_eq!(best_move("", "position startpos moves a b a b a b\ngo"), "1");
    assert_eq!(best_move("", "position fen 7/7/7/7/7/3r3 y 1 moves a d a d\ngo"), "4");
    assert_eq!(best_move("--notation letters", "position startpos moves 7 2 7 2 7 2\ngo"), "g");
    assert_has(&output("engine", "setoption name notation value letters\ngo\n"), " pv d\nbestmove d\n");
    assert_eq!(best_move("--game tictactoe --notation letters", "position fen xx1/oo1/3 x\ngo"), "1,3");
}

#[test]
fn options_set_the_board_in_any_order() {
    let [game, size, connect] = ["game value tictactoe", "size value 20", "connect value 9"]
        .map(|option| format!("setoption name {option}\n"));
    let eight: String = (1..=8).map(|column| format!(" 20,{column} 1,{}", 2 * column)).collect();
    for options in [[&game, &size, &connect], [&connect, &game, &size], [&size, &connect, &game]] {
        let options: String = options.map(String::as_str).concat();
        let said = output("engine", format!("{options}position startpos moves{eight}\ngo depth 1\n"));
        assert!(said.ends_with("bestmove 20,9\n"), "{said}");
    }
    let said = output("engine", format!("{connect}position startpos\ngo\n"));
    assert!(said.contains("must be from 3 to 7") && said.ends_with("bestmove none\n"), "{said}");
    assert_has(&output("engine --level perfect", "setoption name size value 9x7\n"), "Playing as master");
}

#[test]
fn under_a_memory_cap_it_plays_or_says_why_not() {
    let mut games = 0;
    for kib in (40_000..=110_000).step_by(5000) {
        let commands = "isready\\nposition startpos moves 4 4 4 4 4 3 3 3 3 5 5 5 5\\ngo nodes 200000\\n";
        let result =
            shell(&format!("printf '{commands}' | (ulimit -v {kib}; exec \"$0\" engine --threads 4)"));
        let complaint = String::from_utf8_lossy(&result.get_output().stderr).into_owned();
        if stdout(&result).contains("bestmove ") {
            assert_eq!(complaint, "");
            games += 1;
        } else {
            assert!(
                kib < 80_000 && complaint.starts_with("connect4: cannot start a thread"),
                "{kib}: {complaint}"
            );
        }
    }
    assert!(games > 0);
}

#[test]
fn own_book_turns_the_opening_book_off_and_on() {
    let is_proven = |values: &[&str]| {
        let options =
            String::from_iter(values.iter().map(|value| format!("setoption name ownbook value {value}\n")));
        let said = output("engine --threads 1", format!("{options}go nodes 5000\n"));
        assert!(said.starts_with("info depth"), "{said}");
        said.contains("score mate 41")
    };
    assert!(is_proven(&[]) && !is_proven(&["false"]) && is_proven(&["False", "true"]));
    assert_has(&output("engine", "setoption name OwnBook value 1\n"), "must be true or false, not '1'");
}
