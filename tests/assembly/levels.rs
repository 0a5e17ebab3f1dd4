//! Ratings as levels, and the player that has one.

use crate::layout::*;
use crate::support::*;

fn read(text: &str) -> i32 {
    call!(read_level, text.as_ptr(), text.len()).int()
}

#[test]
fn every_level_is_read_as_it_is_written() {
    let ratings = (MIN_RATING..=MAX_RATING).flat_map(|rating| [rating, LEVEL_AUTO + rating]);
    for level in (0..LEVEL_COUNT).chain([LEVEL_AUTO]).chain(ratings) {
        let mut words = zeroed::<Text>();
        call!(write_level, &mut *words, level);
        let written = text(words.bytes.as_ptr() as u64);
        assert_eq!([read(&written), read(&written.to_uppercase())], [level as i32; 2], "{written}");
        assert_eq!(call!(level_exists, &*board_after(""), level).int() == 0, level == LEVEL_CORNERS);
    }
    assert_eq!([read("1200"), read("auto 1200")], [1200, LEVEL_AUTO as i32 + 1200]);
    let beyond = [MIN_RATING - 1, MAX_RATING + 1, LEVEL_AUTO + 1200].map(|rating| rating.to_string());
    let others = ["", "3", "har", "hardy", "auto1200", "auto ", "auto 5", "1200x", "-1200", "4294968496"];
    for text in beyond.iter().map(String::as_str).chain(others) {
        assert_eq!(read(text), NO_LEVEL, "{text}");
    }
}

#[test]
fn auto_keeps_to_the_scale_on_which_the_named_levels_rise() {
    let rating = |level: u32| call!(level_rating, level).int() as u32;
    let auto = |player: i32| rating(call!(auto_level, player).int() as u32);
    assert_eq!([-5, 1234, 9000].map(auto), [MIN_RATING, 1234, MAX_RATING]);
    assert_eq!(rating(LEVEL_AUTO), FIRST_RATING);
    assert!((0..LEVEL_COUNT).map(rating).is_sorted());
}

/// How often in 400 tries a player of this rating chooses each column.
fn choices(moves: &str, rating: u32) -> [u32; COLUMNS] {
    let (board, mut rig, mut counts) = (board_after(moves), Rig::with_book(), [0; COLUMNS]);
    for seed in 0..400_u64 {
        counts[call!(rated_move, &*board, rating, seed, &rig.scorer()).int() as usize] += 1;
    }
    counts
}

#[test]
fn a_beginner_overlooks_diagonals_most_and_a_club_player_nothing() {
    // O must block a pile in column 1, then a row and a diagonal in column 4.
    let blocks = |rating: u32| {
        [("12131", 0), ("11223", 3), ("12234334747", 3)].map(|(moves, column)| choices(moves, rating)[column])
    };
    let [pile, row, diagonal] = blocks(600);
    assert!(400 > pile && pile > row && row > diagonal && diagonal > 0, "{pile} {row} {diagonal}");
    assert_eq!(blocks(1400), [400; 3]);
}

#[test]
fn the_highest_rating_keeps_a_win_and_has_a_move_even_without_the_solver() {
    assert_eq!(choices("", MAX_RATING)[3], 400);
    let column =
        call!(rated_move, &*board_after(""), MAX_RATING, 1_u64, &crate::coach::stopped_scorer()).int();
    assert!((0..COLUMNS as i32).contains(&column));
}

#[test]
fn undo_and_a_change_of_level_mark_one_game_only() {
    let mut session = session_on(&board_after(""));
    assert_eq!(call!(session_level, &*session).int(), NO_LEVEL);
    session.seats[1].is_computer = 1;
    call!(session_set_level, &mut *session, 1200_u32);
    (0..4_u32).for_each(|column| _ = call!(session_play, &mut *session, column));
    call!(session_set_level, &mut *session, 1200_u32);
    assert_eq!((call!(session_level, &*session).int(), session.aids), (1200, 0));
    call!(session_set_level, &mut *session, LEVEL_HARD);
    call!(session_undo, &mut *session);
    assert_eq!(session.aids, AID_LEVEL | AID_UNDO);
    for (opening, aids) in [("44", AID_POSITION), ("", 0)] {
        call!(session_next_game, &mut *session, opening.as_ptr(), opening.len());
        assert_eq!(session.aids, aids);
    }
}
