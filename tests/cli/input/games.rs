//! Whole games: episodes, logs and saves.

use super::*;
use serde_json::{Value, json};

#[test]
fn an_episode_is_reviewed_on_its_own_board() {
    assert_eq!(output(&format!("review {}", fixture("episode.json")), ""), output("review 4455673", ""));

    let mut episode: Value = serde_json::from_slice(&contents("episode.json")).unwrap();
    episode["info"] = "log ".repeat(1 << 20).into();
    assert_eq!(json("review --json -", serde_json::to_string_pretty(&episode).unwrap())["moves"], "4455673");
    episode["info"] = "log ".repeat(4 << 20).into();
    on_file("review", episode.to_string()).code(2).stderr(contains("over 16 MiB"));

    let step = |stones: &[usize]| {
        let mut board = [0; 20];
        stones.iter().enumerate().for_each(|(ply, &cell)| board[cell] = 1 + ply % 2);
        json!([{ "observation": { "board": board } }, {}])
    };
    let on_5x4 = |steps: &[Value]| {
        json!({ "configuration": { "columns": 5, "rows": 4, "inarow": 3 }, "steps": steps }).to_string()
    };
    // The last action forfeits the game, and leaves the board as it was.
    let steps = [step(&[]), step(&[17]), step(&[17, 12]), step(&[17, 12])];
    assert_eq!(output("review -", on_5x4(&steps)), output("review --size 5x4 --connect 3 33", ""));
    run("review -", on_5x4(&[step(&[]), step(&[17, 12])])).code(2).stderr(contains("step 1"));
}

#[test]
fn a_game_is_chosen_from_a_log_or_a_table() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("games.jsonl").display().to_string();
    for game in ["", "--game tictactoe"] {
        output(&format!("match random basic --games 3 --seed 1 --no-grade --log {log} {game}"), "");
        let lines = std::fs::read_to_string(&log).unwrap();
        let second: Value = lines.lines().nth(1).unwrap().parse().unwrap();
        let analysis = output(&format!("analyze {game} {}", second["moves"]), "");
        assert_eq!(output(&format!("analyze {game} {log} --game-number 2"), ""), analysis);
        run(&format!("review {log}"), "").code(2).stderr(contains("3 games").and(contains("--game-number")));
        run(&format!("review {log} --game-number 4"), "").code(2).stderr(contains("no game 4"));
    }
    assert_eq!(json(&format!("review --json --game tictactoe {log} --game-number 3"), "")["exact"], true);
    run(&format!("review {log} --game-number 2"), "").code(2).stderr(contains("--game, --size"));
    assert_eq!(json("review --json --game-number 2 -", contents("spreadsheet.csv"))["moves"], "4455");
    run("review -", "4453\n4455\n").code(2).stderr(contains("2 games"));
}

#[test]
fn a_file_of_one_game_may_be_untidy() {
    let save = include_str!("../../fixtures/saved-game-v1.txt");
    let utf16: Vec<u8> = format!("\u{feff}{save}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(json("review --json -", utf16)["moves"], "4453");
    for text in [
        &format!("# against Ada\n\n{save}"),
        "\n# note\n4453\n\n",
        "1. d1 d2\n2. e1 c1\n",
        "44 53",
        "Game 1\nmoves,score\n4453,-2",
    ] {
        assert_eq!(json("review --json -", text)["moves"], "4453", "{text}");
    }
}
