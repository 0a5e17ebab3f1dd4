//! Each console procedure on its own, with streams in memory.

use crate::layout::*;
use crate::support::*;
use std::ffi::{c_char, c_void};
use std::ptr;

/// What a command returns when the question stands.
const ASK_AGAIN: i32 = 1;

unsafe extern "C" fn resize(_: *mut c_void, _: *mut Session, side: u32) -> *const c_char {
    if side == 9 { ptr::null() } else { c"Only nine.".as_ptr() }
}

unsafe extern "C" fn save(_: *mut c_void, _: *const Session, _: *const c_char) -> *const c_char {
    ptr::null()
}

unsafe extern "C" fn notice(_: *mut c_void, _: *const Session) -> *const c_char {
    c"(the host)".as_ptr()
}

unsafe extern "C" fn review(_: *mut c_void, _: *const Session, in_full: u32) -> *const c_char {
    if in_full == 0 { c"(usual)".as_ptr() } else { c"(full)".as_ptr() }
}

unsafe extern "C" fn retry(_: *mut c_void, session: *mut Session) -> *const c_char {
    call!(session_seek, session, 2_u32);
    ptr::null()
}

unsafe extern "C" fn hinted(_: *mut c_void, session: *mut Session) -> *const c_char {
    unsafe { (*session).aids |= AID_HINTS };
    ptr::null()
}

unsafe extern "C" fn follow_player(_: *mut c_void, session: *mut Session) -> *const c_char {
    if call!(session_level, session).int() >= LEVEL_AUTO as i32 {
        call!(session_set_level, session, LEVEL_AUTO + 1234);
    }
    ptr::null()
}

/// Runs a procedure after these moves, with Ada as X against `perfect`. Returns its result, what it
/// printed, and the session.
fn converse(moves: &str, input: &str, procedure: impl FnOnce(*mut Console) -> i32) -> (i32, String, Session) {
    let (mut rig, mut session, mut console) =
        (Rig::with_book(), session_on(&board_after("")), zeroed::<[u64; size_of::<Console>() / 8]>());
    call!(session_play_list, &mut *session, moves.as_ptr(), moves.len(), &mut *zeroed::<ListError>());
    session.seats[0].name[..3].copy_from_slice(b"Ada");
    session.seats[1].is_computer = 1;
    call!(session_set_level, &mut *session, LEVEL_PERFECT);
    let (scorer, mut output, mut length) = (rig.scorer(), ptr::null_mut(), 0);
    let console: *mut Console = console.as_mut_ptr().cast();
    unsafe {
        let streams = [
            libc::fmemopen(input.as_ptr().cast_mut().cast(), input.len(), c"r".as_ptr()),
            libc::open_memstream(&raw mut output, &raw mut length),
        ];
        (&raw mut (*console).host).write(Host {
            context: ptr::null_mut(),
            resize,
            save,
            changed: notice,
            review,
            debrief: notice,
            retry,
            hinted,
            follow_player,
        });
        [(*console).input, (*console).output] = streams.map(|stream| stream.cast());
        ((*console).session, (*console).scorer, (*console).echoes) = (&mut *session, &scorer, 1);
        let result = procedure(console);
        streams.into_iter().for_each(|stream| assert_eq!(libc::fclose(stream), 0));
        let printed = text(output as u64);
        libc::free(output.cast());
        (result, printed, *session)
    }
}

fn printed(moves: &str, procedure: impl FnOnce(*mut Console) -> crate::checked::Returned) -> String {
    converse(moves, "\n", |console| procedure(console).int()).1
}

#[test]
fn the_board_is_displayed_as_promised() {
    let empty_row = "|   |   |   |   |   |   |   |\n-----------------------------\n";
    let board = format!(
        "****Connect Four****\n{}| X | O |   |   |   |   |   |\n{}\n  1   2   3   4   5   6   7\n",
        empty_row.repeat(5),
        "-".repeat(29)
    );
    assert_eq!(printed("12", |console| call!(display_board, console)), board);
    assert_eq!(printed("12", |console| call!(position_changed, console)), format!("{board}(the host)\n"));
}

#[test]
fn each_message_says_its_piece() {
    assert!(
        printed("", |console| call!(show_instructions, console))
            .starts_with("Welcome to x86-64 Connect Four!\n")
    );
    assert!(printed("", |console| call!(show_rules, console)).contains("4 in a row"));
    assert_eq!(
        printed("", |console| call!(list_levels, console)),
        "Levels: random, basic, medium, hard, expert, master, perfect.\n"
    );
    assert_eq!(
        printed("1212121", |console| call!(congratulate_winner, console)),
        "Congratulations, Ada! You win.\n"
    );
    assert_eq!(printed("12121232", |console| call!(congratulate_winner, console)), "Computer wins.\n");
    assert_eq!(printed("4453", |console| call!(show_moves, console)), "Moves: 4453\n");
    assert_eq!(printed("1212121", |console| call!(show_tally, console)), "Score: Ada 1,  0, draws 0\n");
    assert_eq!(printed("", |console| call!(announce_turn, console)), "Player 1 (X), Ada:\n");
    let (next, hints, _) = converse("121212", "\n", |console| call!(hint_command, console).int());
    assert!(hints.contains("  column 1: wins in 1  <- best\n") && hints.contains("  column 7: loses in 1\n"));
    assert_eq!((next, hints.lines().count()), (ASK_AGAIN, 1 + COLUMNS));
    let (next, why, _) = converse("121212", "\n", |console| call!(why_command, console).int());
    assert!(
        next == ASK_AGAIN && why.ends_with("X wins at once in column 1, row 4.\nBest line: X1\n"),
        "{why}"
    );
    assert_eq!(printed("", |console| call!(tell_host, console)), "(the host)\n");
    assert_eq!(printed("", |console| call!(say, console, c"%d%s".as_ptr(), 4_i32, c"!".as_ptr())), "4!");
    assert_eq!(printed("", |console| call!(say_move, console, 2_u32)), "column 3");
    assert_eq!(
        printed("", |console| call!(
            say_verdict,
            console,
            &Verdict { kind: VERDICT_WINS, amount: 7, ..Verdict::default() }
        )),
        "wins in 7"
    );
    assert!(
        printed("", |console| call!(show_hints, console))
            .contains("  column 3: draws\n  column 4: wins in 21  <- best\n")
    );
}

#[test]
fn questions_return_their_answers() {
    let none = ptr::null::<u8>();
    for (input, answer) in [("maybe\nYES\n", 1), ("n", 0), ("\n", 7), ("q\n", -1), ("what", -1)] {
        assert_eq!(
            converse("", input, |console| call!(ask_yes_no, console, c"? ".as_ptr(), 7_u32, none).int()).0,
            answer
        );
    }
    assert_eq!(converse("444444", "4\n8\n 5 \n", |console| call!(ask_move, console, none).int()).0, 4);
    assert_eq!(converse("", "no\n", |console| call!(decide_first, console).int()).2.seats[0].is_computer, 1);
    assert_eq!(
        converse("", "Bo\n", |console| call!(ask_name, console, 1_u32).int()).2.seats[1].name[..3],
        *b"Bo\0"
    );
    assert_eq!(
        converse("", "8\nx\n9\n9\n", |console| call!(ask_size, console).int())
            .1
            .matches("Board size")
            .count(),
        3
    );
}

#[test]
fn answers_are_trimmed_checked_and_counted() {
    converse("", "\u{feff} a b \r\n\0\nQuit\n", |console| {
        let state = || unsafe { ((*console).wrong_answers, (*console).ending) };
        assert_eq!(call!(read_answer, console, c"".as_ptr()).int(), 1);
        assert_eq!(text(unsafe { (*console).answer } as u64), "a b");
        assert_eq!(call!(run_command, console, 0_u64).int(), 0);
        assert_eq!(call!(read_text, console, c"".as_ptr()).int(), 1);
        call!(count_wrong_answer, console);
        call!(flush_output, console);
        assert_eq!(state(), (2, RUNNING));
        call!(run_command, console, 0_u64);
        assert_eq!(state().1, ENDED_QUIT);
        call!(end_dialogue, console, ENDED_WRITE_ERROR);
        assert_eq!(call!(finish_dialogue, console).rax as u32, ENDED_WRITE_ERROR);
        0
    });
}

#[test]
fn moves_are_made_and_games_driven() {
    assert_eq!(converse("", "4\n", |console| call!(human_move, console).int()).2.moves[..1], [3]);
    let (_, said, session) = converse("12121", "\n", |console| call!(computer_move, console).int());
    assert!(said.starts_with("Computer chooses column 1.\n") && session.length == 6);

    let (ending, said, _) = converse("121212", "Cy\ny\n1\nn\n", |console| call!(drive_game, console).int());
    assert!(ending as u32 == ENDED_QUIT && said.contains("Congratulations, Ada! You win.\nMoves: 1212121\n"));
}

#[test]
fn a_game_is_resigned_reviewed_and_tried_again() {
    let input = "Cy\ny\nfork\nresign\nreview\nreview FULL\nreview me\nundo\nresign\nr\n";
    let (_, said, session) = converse("4453", input, |console| call!(drive_game, console).int());
    let result = "Ada resigns. Computer wins.\nMoves: 4453\nScore: Ada 0, Cy 1, draws 0\n(the host)";
    assert_eq!(said.matches(result).count(), 2, "{said}");
    for part in ["Type help for the commands.", "(usual)", "(full)", "Type review, or review full."] {
        assert!(said.contains(part), "{said}");
    }
    assert_eq!((session.length, session.resigned, session.board.outcome), (2, 0, PLAYING));

    let mut session = session_on(&board_after("4"));
    call!(session_resign, &mut *session, 1_u32);
    assert_eq!(
        (session.board.outcome, call!(session_next_step, &*session).int() as u32),
        (X_WON, NEXT_GAME_OVER)
    );
}

#[test]
fn terms_are_defined_and_ratings_mentioned() {
    let define = |term: &std::ffi::CStr| printed("", |console| call!(define_command, console, term.as_ptr()));
    assert!(define(c"Zugzwang").starts_with("zugzwang: Having to move") && define(c"").lines().count() > 20);
    assert!(define(c"fork").contains("no definition"));
    assert!(printed("", |console| call!(mention_ratings, console)).contains("or auto"));
    assert_eq!(converse("", "\n", |console| call!(note_hint, console).int()).2.aids, AID_HINTS);
}

#[test]
fn the_host_settles_auto_and_hears_of_hints() {
    let played = |input: &str| converse("44", input, |console| call!(human_move, console).int());
    for (level, now) in [("hard", "hard"), ("900", "900"), ("auto", "auto 1234")] {
        assert!(played(&format!("level {level}\n")).1.contains(&format!("The level is now {now}.")));
    }
    assert_eq!(
        ["hint\n", "why\n", "help\n"].map(|input| played(input).2.aids & AID_HINTS),
        [AID_HINTS, AID_HINTS, 0]
    );
}

#[test]
fn a_training_takes_one_step_at_a_time() {
    let mut drill = crate::training::Drill::new(TRAIN_PERFECT, 1);
    let (steps, said, _) = converse("", "4\nhelp\nanswer\nn\n", |console| {
        unsafe { ((*console).training, (*console).session) = (&mut *drill.training, &mut *drill.session) };
        call!(pause_before_move, console);
        call!(say_sketch, console, &*zeroed::<Sketch>());
        call!(say_paragraph, console, &mut *zeroed::<Text>());
        (1..).find(|_| call!(step_training, console).int() != RUNNING as i32).unwrap()
    });
    assert_eq!(steps, 5);
    for part in ["Game 1: you are X", "Computer chooses", "give up", "The answer: column", "Another game?"] {
        assert!(said.contains(part), "{said}");
    }
}
