//! The lessons against another solver and the naive rules; the glossary; and the next step.

use super::*;
use crate::reference::strategy::Stand;
use std::collections::HashSet;
use std::ffi::{CString, c_char};

fn lessons() -> impl Iterator<Item = &'static Lesson> {
    (1_u32..).map_while(|number| unsafe { (call!(lesson_numbered, number).rax as *const Lesson).as_ref() })
}

fn named(name: &str) -> &'static Lesson {
    lessons().find(|lesson| string(lesson.name) == name).unwrap()
}

fn exercises(lesson: &Lesson) -> &[Stage] {
    &lesson.stages[1..=lesson.exercises as usize]
}

fn string(pointer: *const c_char) -> String {
    text(pointer as u64)
}

fn stones_after(moves: &str) -> Stand {
    moves.bytes().fold(Stand::new(7, 6, 4), |stones, digit| stones.after(usize::from(digit - b'1')))
}

fn map_rows(stage: &Stage) -> Vec<String> {
    string(stage.map).as_bytes().chunks(7).map(|row| String::from_utf8(row.into()).unwrap()).collect()
}

/// A drill at the example of a lesson.
fn begin(lesson: &Lesson) -> Drill {
    let mut drill = Drill::new(TRAIN_LESSONS, 1);
    drill.training.lesson = lesson;
    drill.find();
    assert_eq!(drill.training.step, STEP_SHOW);
    drill
}

#[test]
fn each_exercise_has_a_right_move_and_a_wrong_one_and_can_be_played_out() {
    let (mut rival, mut endings) = (connect_four_ai::Solver::new(), HashSet::new());
    assert_eq!(lessons().count(), LESSON_COUNT as usize);
    for lesson in lessons() {
        let mut drill = begin(lesson);
        assert!(drill.task().starts_with(&format!("Lesson {} of {LESSON_COUNT}: ", lesson.number)));
        for stage in exercises(lesson) {
            drill.find();
            let (moves, goal) = (string(stage.moves), drill.training.goal);
            assert_eq!(drill.moves(), moves);
            assert!(drill.task().contains(["You are X", "You are O"][moves.len() % 2]), "{moves}");
            let scores = rival.get_all_move_scores(&connect_four_ai::Position::from_moves(&moves).unwrap());
            let best = i32::from(scores.into_iter().flatten().max().unwrap());
            match stage.aim {
                AIM_SURVIVE => assert!(goal == 1 - (42 - moves.len() as i32) / 2 && best >= goal, "{moves}"),
                AIM_FASTEST => assert!(goal == best && 22 - best - moves.len() as i32 / 2 <= 3, "{moves}"),
                _ => assert!(goal == 1 && best > 0, "{moves}"),
            }
            let wrong =
                (0..).zip(scores).filter(|(_, score)| score.is_some_and(|score| i32::from(score) < goal));
            assert!(wrong.clone().count() > 0, "{moves}");
            for (column, _) in wrong {
                drill.attempt(column);
                assert!(drill.news().ends_with("Try again.") && drill.moves() == moves, "{}", drill.news());
            }
            let made = drill.play_out();
            assert_eq!(
                (drill.training.news, drill.training.attempt.length as usize),
                (NEWS_WON, moves.len())
            );
            match stage.moves_needed {
                0 => assert_eq!(drill.session.board.outcome, X_WON + moves.len() as u32 % 2),
                needed => assert_eq!(made, needed as usize),
            }
        }
        assert!(drill.news().ends_with(&format!("That completes lesson {}.", lesson.number)));
        assert!(endings.insert(string(exercises(lesson).last().unwrap().moves)));
        drill.find();
        assert_eq!(drill.training.step, STEP_EMPTY);
    }
    let all = lessons().flat_map(exercises).map(|stage| string(stage.moves));
    assert_eq!(all.filter(|moves| endings.contains(moves)).count(), endings.len());
}

#[test]
fn each_map_wins_against_every_defence() {
    let stages = lessons().flat_map(|lesson| (0..).zip(&lesson.stages[..=lesson.exercises as usize]));
    let mapped = Vec::from_iter(stages.filter(|(_, stage)| !string(stage.map).is_empty()));
    assert_eq!(mapped.len(), 6);
    for (index, stage) in mapped {
        let (stones, map) = (stones_after(&string(stage.moves)), map_rows(stage));
        let after = if index == 0 { stones } else { stones.after(stones.map_move(&map)) };
        assert!(after.map_holds(&map, true, &mut HashSet::new()), "{}", string(stage.moves));
    }
}

/// A side's threats, as (column, row) from 1.
fn threats(moves: &str, side: u8) -> Vec<(usize, usize)> {
    let (stones, height) =
        (stones_after(moves), |column: usize| moves.matches(&(column + 1).to_string()).count());
    let empty = (0..7).flat_map(|column| (height(column)..6).map(move |row| (column, row)));
    empty
        .filter(|&cell| stones.is_threat(cell, b".XO"[usize::from(side)]))
        .map(|(column, row)| (column + 1, row + 1))
        .collect()
}

#[test]
fn the_examples_show_what_their_texts_say() {
    for (name, side, cells) in [
        ("blocks", 2, &[(3, 4)][..]),
        ("threats", 2, &[(6, 2), (6, 4)]),
        ("double-threats", 1, &[(2, 1), (6, 1)]),
        ("stacked-threats", 2, &[(4, 3), (4, 4)]),
        ("odd-threats", 1, &[(4, 3)]),
        ("even-threats", 2, &[(3, 6)]),
        ("follow-up", 2, &[(3, 4)]),
        ("zugzwang", 2, &[(6, 2)]),
    ] {
        let (lesson, mut sketch) = (named(name), zeroed::<Sketch>());
        assert_eq!(threats(&string(lesson.stages[0].moves), side), cells, "{name}");
        assert_eq!(call!(sketch_teaching, &*begin(lesson).training, &mut *sketch).int(), 1);
        assert_eq!(sketch.marks[cells[0].0 * RACK_STEP + cells[0].1], MARKED_IN_FOUR, "{name}");
    }
    for (name, side) in [("odd-threats", 1), ("even-threats", 2)] {
        let mut drill = begin(named(name));
        for _ in exercises(named(name)) {
            drill.find();
            call!(find_answer, &mut *drill.training, &drill.rig.scorer());
            let made = threats(&format!("{}{}", drill.moves(), drill.answer() + 1), side);
            assert!(
                threats(&drill.moves(), side).is_empty()
                    && made.len() == 1
                    && made[0].1 % 2 == usize::from(side % 2)
            );
        }
    }
}

#[test]
fn a_lesson_holds_the_learner_to_its_map_and_never_gives_up() {
    let mut drill = begin(named("follow-up"));
    drill.find();
    for _ in 0..2 {
        drill.attempt(1);
        assert_eq!(drill.news(), "Column 2 wins too, but the follow-up plays column 1.");
    }
    call!(training_give_up, &mut *drill.training, &drill.rig.scorer());
    assert_eq!((drill.news().as_str(), drill.training.step), ("Hint: play column 1.", STEP_TRY));
    assert_eq!(call!(reveal_move, &mut *drill.training, &drill.rig.scorer()).int(), 1);
    drill.play_out();
    assert_eq!(drill.training.attempt.result, ATTEMPT_HELPED);
    assert!(words(|text| call!(write_training_passage, text, &*drill.training)).contains("the follow-up"));
}

fn defined(passage: Option<&str>) -> Vec<String> {
    let passage = passage.map(|passage| CString::new(passage).unwrap());
    let start = passage.as_ref().map_or(std::ptr::null(), |passage| passage.as_ptr());
    let said = words(|text| call!(write_definitions, text, start));
    said.lines().map(|line| line.split_once(": ").unwrap().0.into()).collect()
}

#[test]
fn a_passage_gets_the_terms_that_begin_its_words() {
    assert_eq!(defined(Some("A Double-threat; seven ODD ones")), ["threat", "double threat", "odd"]);
    assert_eq!(defined(Some("")), [""; 0]);
    assert_eq!(defined(None).last().unwrap(), "accuracy");
    for theme in 1..THEME_COUNT {
        let lesson = call!(lesson_on, theme).int() as u32;
        let name = text(call!(theme_name, theme).rax);
        assert!(
            (1..=LESSON_COUNT).contains(&lesson) && (name == "win" || !defined(Some(&name)).is_empty()),
            "{name}"
        );
    }
}

#[test]
fn there_is_always_one_next_step() {
    for ([lessons_done, games, played_last, mistakes_due, rating], step) in [
        ([0, 0, 0, 0, 1000], "Lesson 1: Four in a row (connect4 learn)"),
        ([4, 0, 0, 0, 1000], "Game: an opponent at your level, 1000 (connect4 --level auto)"),
        ([4, 1, 1, 2, 800], "Drill: your own mistakes (connect4 train mistakes)"),
        ([4, 1, 0, 2, 800], "Lesson 5: Seeing it coming (connect4 learn)"),
        ([14, 9, 1, 0, 1500], "Drill: rated puzzles (connect4 train)"),
        ([14, 9, 1, 0, 1800], "Drill: beat perfect (connect4 train perfect)"),
        ([14, 9, 0, 0, 1800], "Game: an opponent at your level, 1800 (connect4 --level auto)"),
    ] {
        let next_lesson = (lessons_done + 1) % (LESSON_COUNT + 1);
        let standing = Standing { lessons_done, next_lesson, games, played_last, mistakes_due, rating };
        let mut steps = [Suggestion::default(); SUGGESTIONS];
        call!(suggest_steps, &standing, steps.as_mut_ptr());
        assert_eq!(words(|text| call!(write_next_step, text, &steps[0])), format!("Next step. {step}."));
        let kinds = HashSet::<char>::from_iter(
            steps.iter().map(|step| words(|text| call!(write_suggestion, text, step)).remove(0)),
        );
        assert_eq!(kinds, ['L', 'D', 'G'].into());
    }
    assert_eq!(
        words(|text| call!(write_rating_change, text, 1000_u32, 838_u32)),
        "Your rating is 838 (-162)."
    );
    assert!(words(|text| call!(write_not_counted, text, c"undo".as_ptr())).ends_with("rating (undo)."));
}
