//! The procedures of the game's track that talk to the player, and whole games.

use super::board::{on_board, same_cells, same_letter, unchanged};
use super::positions::{Position, quiet_move};
use super::transcript::{after_boards, announces, boards};
use super::{Case, Judgement, Material, Suite, same, side_by_side};
use crate::char_board::{DRAW, Variation, letter, letters};
use crate::protocol::{Call, Reply};
use crate::reference::{PLAYING, Reference};
use crate::runner::INSTRUCTIONS;
use crate::tasks::Track::Game;
use fastrand::Rng;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Follows the lines that a call should read.
const NEXT_LINES: &str = "1\ny\n";
const LONG: usize = 300;
const WHOLE_GAMES: usize = 12;
/// Of those, the last few have the same input, and only the clock differs.
const REPEATED_GAMES: usize = 6;

fn described(typed: &str) -> String {
    let line = |line: &str| match line.get(..20) {
        Some(start) => format!("\"{start}...\" ({} characters), ", line.len()),
        None => format!("\"{line}\", "),
    };
    match typed.is_empty() {
        true => "the input has ended".into(),
        false => format!("the player types {}and no more", String::from_iter(typed.lines().map(line))),
    }
}

/// A call that should print something and read exactly these lines. If they do not answer it, the input ends.
fn reading(
    mut case: Case,
    lines: &str,
    is_answered: bool,
    judge: impl Fn(&Call, &Reply) -> Judgement + Send + Sync + 'static,
) -> Case {
    let rest: &str = if is_answered { NEXT_LINES } else { "" };
    let typed: String =
        described(lines).replace(", and no more", if is_answered { "" } else { ", and the input ends" });
    case.scene = if case.scene.is_empty() {
        format!("{typed}.")
    } else {
        format!("{typed}; the board is {}", case.scene)
    };
    case.typing(&format!("{lines}{rest}")).judged(move |call, reply| {
        judge(call, reply)?;
        let unread: &[u8] = reply.unread.trim_ascii_start();
        if reply.printed.trim_ascii().is_empty() {
            Err("printed no prompt".into())
        } else if unread.len() < rest.len() {
            Err("read further than the line that answered it".into())
        } else if unread.len() > rest.len() {
            Err(format!(
                "left {} characters of the answer for the next question to read",
                unread.len() - rest.len()
            ))
        } else {
            Ok(0)
        }
    })
}

pub fn show_instructions(_: &Material) -> Suite {
    Suite::of_dialogues([Case::new("the game begins.".into()).judged(|_, reply| match &reply.printed[..] {
        text if text.trim_ascii().is_empty() => {
            Err("printed nothing, but the answer is a line or more".into())
        }
        [.., b'\n'] => Ok(0),
        _ => Err("did not end its last line with a newline".into()),
    })])
}

/// What is typed, and 1 for yes, 0 for no or -1 for neither.
fn yes_no_dialogues() -> Vec<(String, i32)> {
    let plain =
        [("y\n", 1), ("n\n", 0), ("Y\n", 1), ("N\n", 0), ("yes\n", 1), ("No, you\n", 0), ("x\ny\n", 1)];
    let awkward = [("\nn\n", 0), ("maybe\nn\n", 0), ("dunno\n9\n.\nY\n", 1), ("", -1), ("what?\n", -1)];
    let long = [(format!("y{}\n", "e".repeat(LONG)), 1), (format!("a{}\nn\n", "y".repeat(LONG)), 0)];
    plain.into_iter().chain(awkward).map(|(lines, answer)| (lines.into(), answer)).chain(long).collect()
}

pub fn ask_yes_no(_: &Material) -> Suite {
    let questions = ["Shall we play? ", "Are you 100%d sure? "].into_iter();
    let dialogues = questions
        .flat_map(|question| yes_no_dialogues().into_iter().map(move |dialogue| (question, dialogue)));
    Suite::of_dialogues(dialogues.map(|(question, (lines, answer))| {
        let case = Case::new(String::new()).with_buffer("question", 1, [question.as_bytes(), &[0]].concat());
        reading(case, &lines, answer >= 0, move |_, reply| {
            same("returned", reply.rax as i32, answer)?;
            let is_asked: bool = String::from_utf8_lossy(&reply.printed).contains(question.trim());
            is_asked.then_some(0).ok_or(format!("did not print the question as it is: {question:?}"))
        })
    }))
}

pub fn decide_first(_: &Material) -> Suite {
    Suite::of_dialogues(yes_no_dialogues().into_iter().map(|(lines, answer)| {
        let piece: u8 = [0, b'O', b'X'][(answer + 1) as usize];
        reading(Case::new(String::new()), &lines, answer >= 0, move |_, reply| same_letter(reply.rax, piece))
    }))
}

/// Boards, what is typed at each, and the column that this chooses.
fn move_dialogues(material: &Material) -> Vec<(Position, String, Option<usize>)> {
    let (empty, columns) = (Position::empty(material.variation), material.variation.columns);
    let mut dialogues: Vec<_> =
        (0..columns).map(|column| (empty.clone(), format!("{}\n", column + 1), Some(column))).collect();
    for refused in [
        "0",
        &(columns + 1).to_string(),
        "-1",
        "",
        "abc",
        "12",
        "257",
        "1000000",
        "?\n0\n99",
        &"x".repeat(LONG),
    ] {
        dialogues.push((empty.clone(), format!("{refused}\n3\n"), Some(2)));
    }
    dialogues.extend(["", "0\n", "abc\n"].map(|lines| (empty.clone(), lines.into(), None)));
    let mut random: Rng = material.random();
    for position in material.unfinished(Game).step_by(40) {
        let open: Vec<usize> = position.game.legal_moves();
        let column: Option<usize> = random.choice(&open).copied();
        let typed = (0..columns).filter(|full| !open.contains(full)).chain(column);
        dialogues.push((position.clone(), typed.map(|column| format!("{}\n", column + 1)).collect(), column));
    }
    dialogues
}

fn same_column(reply: &Reply, column: Option<usize>) -> Judgement {
    same("returned", reply.rax as i32, column.map_or(-1, |column| column as i32))
}

pub fn ask_move(material: &Material) -> Suite {
    let variation: Variation = material.variation;
    Suite::of_dialogues(move_dialogues(material).into_iter().map(|(position, lines, column)| {
        let judge = move |call: &Call, reply: &Reply| {
            same_column(reply, column).and(unchanged(variation, call, reply))
        };
        reading(on_board(&position), &lines, column.is_some(), judge)
    }))
}

pub fn human_move(material: &Material) -> Suite {
    let variation: Variation = material.variation;
    Suite::of_dialogues(move_dialogues(material).into_iter().map(|(position, lines, column)| {
        let after: Vec<u8> =
            letters(&column.map_or(position.game.clone(), |column| position.game.after(column)));
        let case: Case = on_board(&position).with(u32::from(letter(position.game.mover())));
        reading(case, &lines, column.is_some(), move |_, reply| {
            same_column(reply, column).and(same_cells(variation, &reply.buffers[0], &after))
        })
    }))
}

pub fn congratulate_winner(_: &Material) -> Suite {
    let results = [b'X', b'O', DRAW].into_iter().flat_map(|winner| b"XO".map(|human| (winner, human)));
    Suite::of_dialogues(results.map(|(winner, human)| {
        let scene =
            format!("the winner is '{}', and the player has '{}'.", char::from(winner), char::from(human));
        Case::new(scene)
            .with(u32::from(winner))
            .with(u32::from(human))
            .judged(move |_, reply| announces(&reply.printed, winner, human))
    }))
}

/// Follows the boards that were printed through the game. Returns its result, or 0 if the input ended.
fn follow_game(variation: Variation, call: &Call, reply: &Reply) -> Result<u8, String> {
    let typed = String::from_utf8_lossy(&call.typed);
    let (mut lines, mut shown) = (typed.lines(), boards(&reply.printed, variation).into_iter());
    let Some(human) = lines.find_map(|line| ["y", "n"].iter().position(|answer| line == *answer)) else {
        return Ok(0);
    };
    let (human, mut game) = (human as u8 + 1, variation.empty_game());
    shown.next().ok_or("displayed no empty board, but the answer is to start with one")?;
    while game.outcome == PLAYING {
        let (before, number) = (letters(&game), game.plies + 1);
        let (whose, allowed) = match game.mover() == human {
            false => ("the computer's", game.basic_moves(false)),
            true => match lines.find_map(|line| variation.column_typed(&before, line)) {
                Some(column) => ("the player's", vec![column]),
                None => break,
            },
        };
        let expected =
            format!("the answer is {} in a column of {allowed:?} (from 0)", char::from(letter(game.mover())));
        let board: Vec<u8> = shown
            .next()
            .ok_or(format!("displayed no board after move {number}, which is {whose}, but {expected}"))?;
        let played: Option<Reference> =
            allowed.into_iter().map(|column| game.after(column)).find(|after| letters(after) == board);
        let drawn = || side_by_side(["before", "after"], &variation.draw(&before), &variation.draw(&board));
        game = played.ok_or_else(|| {
            format!("displayed a wrong board after move {number}, which is {whose}: {expected}{}", drawn())
        })?;
    }
    if shown.next().is_some() {
        return Err(format!(
            "played on after move {}, when the {} had ended",
            game.plies,
            if game.outcome == PLAYING { "input" } else { "game" }
        ));
    }
    let result: u8 = [0, b'X', b'O', DRAW][game.outcome as usize];
    if result != 0 {
        announces(&after_boards(&reply.printed, variation), result, letter(human))?;
    }
    Ok(result)
}

/// A game against a computer that wins, blocks or plays at random: what is typed, and its moves.
fn scripted_game(variation: Variation, human: u8, random: &mut Rng) -> (String, Vec<u8>, u32) {
    let (mut game, mut script) = (variation.empty_game(), Vec::new());
    let (mut typed, wants_to_win) = (String::from(["y\n", "n\n"][usize::from(human) - 1]), random.bool());
    while let Some(column) = match game.mover() == human && !wants_to_win {
        true => quiet_move(&game, random),
        false => random.choice(game.basic_moves(false)),
    } {
        match game.mover() == human {
            true => typed += &format!("{}\n", column + 1),
            false => script.push(column as u8),
        }
        game.play(column);
    }
    (typed, script, game.outcome)
}

fn game_scene(typed: &str) -> String {
    match typed.is_empty() {
        true => "the input has ended.".into(),
        false => format!("the player types these, a line each: {}", Vec::from_iter(typed.lines()).join(" ")),
    }
}

pub fn drive_game(material: &Material) -> Suite {
    let (variation, mut random) = (material.variation, material.random());
    // Two games of each of the six endings, as far as the board has them.
    let (mut games, mut endings) = (Vec::new(), Vec::new());
    for human in [1, 2].into_iter().cycle().take(1000) {
        let (typed, script, outcome) = scripted_game(variation, human, &mut random);
        if endings.iter().filter(|&&ending| ending == (human, outcome)).count() < 2 {
            endings.push((human, outcome));
            games.push((typed + NEXT_LINES, script));
        }
        if games.len() == 12 {
            break;
        }
    }
    games.sort_by_key(|(typed, _)| typed.len());
    games.extend(["", "y\n", "n\n", "y\n1\n", "n\n1\n"].map(|typed| (typed.into(), vec![2, 3])));
    Suite::of_dialogues(games.into_iter().map(|(typed, script)| {
        let mut case: Case = Case::new(game_scene(&typed)).typing(&typed);
        case.call.script = script;
        case.judged(move |call, reply| {
            same_letter(reply.rax, follow_game(variation, call, reply)?)?;
            let has_instructions: bool = String::from_utf8_lossy(&reply.printed).contains(INSTRUCTIONS);
            has_instructions.then_some(0).ok_or("did not call my_show_instructions".into())
        })
    }))
}

pub fn main(material: &Material) -> Suite {
    let (variation, mut random) = (material.variation, material.random());
    let mut input = |first: &str| {
        // The computer's moves are its own, so each round offers every column, after a bad line.
        let mut round: Vec<String> = (0..=variation.columns).map(|number| format!("{number}\n")).collect();
        let rounds = (0..variation.rows).map(|_| {
            random.shuffle(&mut round);
            round.concat()
        });
        format!("{first}\n{}", String::from_iter(rounds))
    };
    let mut inputs: Vec<String> =
        vec![input("y"), input("n"), input("what?\nn"), input("y"), String::new(), "y\n1\n".into()];
    inputs.extend(vec![input("n"); REPEATED_GAMES]);
    let cases = inputs.into_iter().map(|typed| {
        let mut case: Case = Case::new(game_scene(&typed)).typing(&typed);
        case.call.clock = random.u64(1 << 30..1 << 31);
        // argc and argv, which a main may look at.
        let case: Case = case.with(1_u32).with_buffer("argv", 8, vec![0; 16]);
        case.judged(move |call, reply| {
            follow_game(variation, call, reply)?;
            same("ended with the status", reply.rax as i32, 0)?;
            let mut digest = DefaultHasher::new();
            boards(&reply.printed, variation).hash(&mut digest);
            Ok(digest.finish())
        })
    });
    let overall = |games: &[u64]| match HashSet::<&u64>::from_iter(&games[WHOLE_GAMES - REPEATED_GAMES..])
        .len()
    {
        1 => Err((
            WHOLE_GAMES - 1,
            format!(
                "played the same game at {REPEATED_GAMES} different times. Seed the random numbers: srand(time(0))"
            ),
        )),
        _ => Ok(()),
    };
    Suite { overall: Some(Box::new(overall)), ..Suite::of_dialogues(cases) }
}
