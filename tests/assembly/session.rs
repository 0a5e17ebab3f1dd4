//! The move list, undo, and what carries over between games.

mod words;

use crate::layout::*;
use crate::memory::{Guarded, lend};
use crate::support::*;

fn after(moves: &str, computers: [u32; 2]) -> Guarded<Session> {
    let mut session = session_on(&board_after(""));
    [session.seats[0].is_computer, session.seats[1].is_computer] = computers;
    let played = lend(moves.as_bytes(), |text, length| {
        call!(session_play_list, &mut *session, text, length, &mut *zeroed::<ListError>())
    });
    assert_eq!(played.int(), 1);
    session
}

/// The session's list, once its board has been checked against it.
fn moves_of(session: &Session) -> String {
    let mut list = zeroed::<[u8; MOVE_LIST_SIZE]>();
    let length = call!(session_write_list, session, &mut *list).rax as usize;
    let moves = text(list.as_ptr() as u64);
    assert!(moves.len() == length && session.board.state[..16] == board_after(&moves).state[..16]);
    moves
}

#[test]
fn undo_goes_to_the_persons_previous_turn_and_redo_comes_back() {
    for (moves, computers, undone) in [
        ("4453", [0, 1], Some("44")),
        ("445", [0, 1], Some("44")),
        ("445", [1, 0], Some("4")),
        ("4", [1, 0], None),
        ("", [0, 1], None),
        ("445", [0, 0], Some("4")),
        ("4", [0, 0], Some("")),
        ("1212121", [0, 0], Some("121212")),
        ("1212121", [0, 1], Some("121212")),
        ("1212121", [1, 0], Some("12121")),
        ("445", [1, 1], Some("44")),
    ] {
        let mut session = after(moves, computers);
        assert_eq!(call!(session_people, &*session).rax as u32, 2 - computers[0] - computers[1]);
        assert_eq!(call!(session_undo, &mut *session).int() != 0, undone.is_some());
        assert_eq!(moves_of(&session), undone.unwrap_or(moves), "{moves} {computers:?}");
        assert_eq!(call!(session_redo, &mut *session).int() != 0, undone.is_some());
        assert_eq!(moves_of(&session), moves);
    }
}

#[test]
fn a_new_move_drops_what_could_be_redone() {
    let mut session = after("4 4,53", [0, 0]);
    call!(session_seek, &mut *session, 1_u32);
    call!(session_play, &mut *session, 6_u32);
    call!(session_seek, &mut *session, 99_u32);
    assert_eq!(moves_of(&session), "47");
    assert_eq!(call!(session_mover, &*session).rax, &raw const session.seats[0] as u64);
}

#[test]
fn the_computers_move_depends_only_on_seed_and_position() {
    let (mut rig, mut session) = (Rig::new(256, PATH_BASELINE), after("44", [1, 1]));
    assert_eq!(call!(session_set_level, &mut *session, LEVEL_CORNERS).int(), 0);
    assert_eq!(call!(session_set_level, &mut *session, LEVEL_BASIC).int(), 1);
    let mut choices = || {
        let choose = |seed| {
            session.seed = seed;
            call!(session_choose, &*session, &rig.scorer()).int()
        };
        (0..20).map(choose).collect::<Vec<_>>()
    };
    let first = choices();
    assert!(first == choices() && first.iter().any(|&choice| choice != first[0]));
}

#[test]
fn the_tally_follows_the_seats() {
    let mut session = after("1212121", [0, 1]);
    let tally = |session: &Session| {
        let mut tally = zeroed::<[u32; 3]>();
        call!(session_tally, session, &mut *tally);
        *tally
    };
    assert_eq!(tally(&session), [1, 0, 0]);
    call!(session_next_game, &mut *session, 0_u64, 0_usize);
    assert!(tally(&session) == [1, 0, 0] && moves_of(&session).is_empty() && session.seed != 0);
    call!(session_seat_first, &mut *session, FIRST_COMPUTER);
    assert_eq!((tally(&session), session.seats[0].is_computer), ([0, 1, 0], 1));
    call!(session_swap_seats, &mut *session);
    call!(session_seat_first, &mut *session, FIRST_HUMAN);
    assert_eq!((tally(&session), session.seats[0].is_computer), ([1, 0, 0], 0));
}

#[test]
fn a_game_goes_from_seating_through_the_turns_to_its_end() {
    let mut session = after("", [0, 1]);
    let next = |session: &Session| call!(session_next_step, session).rax as u32;
    for (first, turns) in [
        (FIRST_HUMAN, [NEXT_COMPUTER_MOVES, NEXT_PERSON_MOVES]),
        (FIRST_COMPUTER, [NEXT_PERSON_MOVES, NEXT_COMPUTER_MOVES]),
        (FIRST_AS_SEATED, [NEXT_PERSON_MOVES, NEXT_COMPUTER_MOVES]),
    ] {
        lend(b"12121", |opening, length| call!(session_next_game, &mut *session, opening, length));
        assert_eq!((next(&session), moves_of(&session)), (NEXT_SEAT_PLAYERS, "12121".into()));
        call!(session_seat_first, &mut *session, first);
        for (turn, column) in turns.into_iter().zip([1_u32, 0]) {
            assert_eq!(next(&session), turn);
            call!(session_play, &mut *session, column);
        }
        assert_eq!(next(&session), NEXT_GAME_OVER);
    }
}

#[test]
fn seeking_a_turn_never_stops_before_a_recorded_reply_to_a_person() {
    for (computers, length, reached) in [
        ([0, 1], 1_u32, "44"),
        ([0, 1], 2, "44"),
        ([0, 1], 9, "44536"),
        ([1, 0], 2, "445"),
        ([0, 0], 1, "4"),
        ([1, 1], 1, "4"),
    ] {
        let mut session = after("44536", computers);
        call!(session_seek_turn, &mut *session, length);
        assert_eq!((moves_of(&session).as_str(), session.recorded), (reached, 5));
    }
}

#[test]
fn only_two_people_take_turns_to_start() {
    for (computers, wins) in [([0, 0], [0, 3]), ([0, 1], [3, 0]), ([1, 0], [3, 0]), ([1, 1], [3, 0])] {
        let mut session = after("", computers);
        session.seats[0].wins = 3;
        call!(session_seat_first, &mut *session, FIRST_IN_TURN);
        assert_eq!(session.seats.map(|seat| seat.wins), wins);
    }
}

#[test]
fn an_opening_a_step_back_and_another_level_mark_the_game() {
    let aids = |moves: &str, change: fn(&mut Session) -> crate::checked::Returned| {
        let mut session = after(moves, [0, 1]);
        session.seats.iter_mut().for_each(|seat| seat.level = LEVEL_AUTO + 900);
        change(&mut session);
        session.aids
    };
    assert_eq!(
        ["", "4"].map(|moves| aids(moves, |game| call!(session_note_opening, game))),
        [0, AID_POSITION]
    );
    assert_eq!(
        ["44", "4444"].map(|moves| aids(moves, |game| call!(session_seek_turn, game, 2_u32))),
        [0, AID_UNDO]
    );
    assert_eq!(aids("44", |game| call!(session_set_level, game, LEVEL_AUTO)), 0);
    assert_eq!(aids("44", |game| call!(session_set_level, game, LEVEL_AUTO + 500)), AID_LEVEL);
}
