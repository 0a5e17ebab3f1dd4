//! Beating perfect: what is known of a strategy, the defence that probes that, and the drill.

use super::*;
use std::collections::HashSet;

/// The start of a strategy, with a map after 4151 and after 42. Only the first of those holds.
fn landmarks() -> Vec<Landmark> {
    let even_rows = (0..7).map(|column| 0b101010 << (7 * column)).sum();
    let landmark = |(moves, column, has_map): (&str, u32, u32)| Landmark {
        position: bitboards(&game_after(moves)),
        column: column - 1,
        has_map,
        map: Map { planes: [even_rows, 0, 0, 0], plain: even_rows },
        memory: 0,
    };
    let listed =
        [("", 4, 0), ("41", 5, 0), ("42", 6, 1), ("43", 6, 0), ("44", 4, 0), ("4151", 3, 1), ("4152", 6, 0)];
    let mut landmarks = Vec::from(listed.map(landmark));
    landmarks.sort_by_key(|landmark| (landmark.position.mine, landmark.position.theirs));
    landmarks
}

fn repertoire_of(landmarks: &mut [Landmark]) -> Repertoire {
    Repertoire { landmarks: landmarks.as_mut_ptr(), count: landmarks.len() }
}

fn remember(repertoire: &mut Repertoire, moves: &str, held: bool) {
    call!(remember_try, repertoire, &bitboards(&game_after(moves)), u32::from(held));
}

fn drill_after(line: &str, landmarks: &mut [Landmark]) -> Drill {
    let mut drill = Drill::new(TRAIN_PERFECT, 5);
    drill.training.repertoire = repertoire_of(landmarks);
    line.bytes().zip(&mut drill.training.line).for_each(|(digit, column)| *column = digit - b'1');
    drill.training.line_length = line.len() as u32;
    drill.find();
    drill
}

#[test]
fn mastery_is_the_share_of_games_that_are_known_as_far_as_their_map() {
    let mut landmarks = landmarks();
    let mut repertoire = repertoire_of(&mut landmarks);
    let mut after = |moves: &str, held: bool| {
        let mut mastery = Mastery::default();
        remember(&mut repertoire, moves, held);
        call!(measure_mastery, &repertoire, &mut mastery);
        let share = call!(known_share, &repertoire, &Bitboards::default()).int() as u32;
        assert_eq!((mastery.listed, mastery.percent), ([1, 4, 2, 0, 0], share * 100 / ALL_GAMES));
        (mastery.percent, mastery.known)
    };
    assert_eq!(after("46", true), (0, [0, 1, 0, 0, 0]));
    assert_eq!(after("", true), (100 * 2 / 7, [1, 1, 0, 0, 0]));
    // Of the seven replies to 415, two are listed.
    assert_eq!(after("47", true), (100 * (14 + 2 * 5) / 49, [1, 2, 0, 0, 0]));
    assert_eq!(after("4737", true), (100 * (14 + 2 * 6) / 49, [1, 2, 1, 0, 0]));
    assert_eq!(after("42", false), (100 * 2 * 6 / 49, [1, 1, 1, 0, 0]));
    assert_eq!(after("4453", true), (100 * 2 * 6 / 49, [1, 1, 1, 0, 0]));
    assert_eq!(call!(find_landmark, &repertoire, &bitboards(&game_after("4453"))).rax, 0);
}

#[test]
fn the_defence_varies_and_goes_where_the_player_knows_least() {
    let (board, mut rig, mut landmarks) = (board_after("4"), Rig::with_book(), landmarks());
    let mut repertoire = repertoire_of(&mut landmarks);
    let mut replies = |repertoire: &Repertoire| -> Vec<i32> {
        (0..200)
            .map(|mut seed: u64| {
                call!(probing_defence, &*board, repertoire, &mut seed, &rig.scorer()).int() + 1
            })
            .collect()
    };
    assert_eq!(HashSet::<i32>::from_iter(replies(&repertoire)).len(), 7);
    remember(&mut repertoire, "42", true);
    assert!(replies(&repertoire).iter().filter(|&&reply| reply == 2 || reply == 6).count() < 3);
    remember(&mut repertoire, "41", true);
    remember(&mut repertoire, "4151", false);
    assert_eq!(HashSet::from_iter(replies(&repertoire)), HashSet::from([1, 7]));
}

#[test]
fn a_slip_is_tried_again_and_no_hint_gives_up() {
    let mut landmarks = landmarks();
    let mut drill = drill_after("", &mut landmarks);
    assert_eq!((drill.attempt(2), drill.training.step), (ATTEMPT_FAILED, STEP_TRY));
    assert!(
        drill.news().starts_with("That gives the win away: column 3 draws. Try again."),
        "{}",
        drill.news()
    );
    assert!(drill.hint().contains(" or column "));
    assert_eq!([drill.hint(), drill.hint()], ["Hint: play column 4."; 2]);
    assert_eq!((drill.attempt(3), drill.training.attempt.length), (ATTEMPT_HELPED, 0));
    drill.reply();
    drill.play_out();
    assert_eq!((drill.session.board.outcome, drill.training.attempt.result), (X_WON, ATTEMPT_SOLVED));
}

#[test]
fn a_line_leads_to_its_map_on_either_side_and_may_be_left() {
    let mut landmarks = landmarks();
    for (line, taught, following) in [("4151", 2_u32, FOLLOWS_MAP), ("4737", 4, FOLLOWS_MIRROR_IMAGE)] {
        let (mut drill, mut sketch) = (drill_after(line, &mut landmarks), zeroed::<Sketch>());
        assert_eq!(call!(taught_columns, &*drill.training).int() % 255, 1 << taught);
        let keeps = [taught, 3].map(|column| call!(keeps_to_teaching, &*drill.training, column).int());
        assert_eq!((keeps, call!(sketch_teaching, &*drill.training, &mut *sketch).int()), ([1, 0], 0));
        assert_eq!((drill.attempt(taught), drill.training.following), (ATTEMPT_SOLVED, following));
        drill.reply();
        let rule = words(|text| call!(write_map_news, text, &*drill.training));
        assert!(drill.news().ends_with(&rule) && rule.contains("to the right") == (taught == 4));
        call!(sketch_teaching, &*drill.training, &mut *sketch);
        assert_eq!((sketch.kind, sketch.marks[4 * RACK_STEP + 6]), (SKETCH_MAP, MARKED_WITH_NUMBER + 1));
        assert_eq!(drill.play_out(), 1);
    }

    let mut drill = drill_after("4151", &mut landmarks);
    drill.attempt(3);
    assert!(drill.news().starts_with("Column 4 wins too, but the strategy plays column 3."));
    assert_eq!((drill.attempt(3), drill.training.following), (ATTEMPT_HELPED, 0));
    drill.reply();
    call!(play_taught, &mut *drill.training, 0_u32);
    assert_eq!(drill.session.length, 7);

    assert_eq!(drill_after("415", &mut landmarks).session.length, 4);
    for lost in ["3", "4453", "4455667"] {
        assert!(drill_after(lost, &mut landmarks).task().starts_with("X has no win"));
    }
}
