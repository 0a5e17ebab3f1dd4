//! The sentences that the front ends share.

use super::after;
use crate::layout::*;
use crate::reference::{Reference, Rules};
use crate::support::*;

fn written<R>(write: impl FnOnce(&mut Text) -> R) -> String {
    let mut words = zeroed::<Text>();
    words.length = 9;
    call!(text_clear, &mut *words);
    write(&mut words);
    let sentence = text(words.bytes.as_ptr() as u64);
    assert_eq!(sentence.len(), words.length);
    sentence
}

#[test]
fn text_is_formatted_and_cut_at_its_end() {
    for number in [0, 7, -7, 10, 905, i32::MAX, i32::MIN] {
        assert_eq!(
            written(|to| call!(
                text_add,
                to,
                c"%d<%s>%d%s.".as_ptr(),
                number,
                c"é%s".as_ptr(),
                1_i32,
                c"".as_ptr()
            )),
            format!("{number}<é%s>1.")
        );
    }
    let overlong = written(|to| {
        for _ in 0..TEXT_SIZE {
            call!(text_add, &mut *to, c"%s".as_ptr(), c"aa".as_ptr());
        }
    });
    assert_eq!(overlong, "a".repeat(TEXT_SIZE - 1));
}

#[test]
fn each_code_has_its_name() {
    assert_eq!([0_u32, 1].map(|side| text(call!(side_name, side).rax)), ["X", "O"]);
    assert_eq!(
        [VERDICT_WINS, VERDICT_DRAWS, VERDICT_LOSES, VERDICT_ESTIMATE]
            .map(|kind| text(call!(result_name, kind).rax)),
        ["win", "draw", "loss", "unknown"]
    );
    assert_eq!(
        [MARK_BEST, MARK_SLOWER, MARK_MISTAKE].map(|mark| text(call!(mark_name, mark).rax)),
        ["best", "slower", "mistake"]
    );
    assert_eq!(
        [THEME_NONE, THEME_MISSED_WIN, THEME_MISSED_BLOCK, THEME_BENEATH_THREAT, THEME_DOUBLE_THREAT]
            .map(|theme| text(call!(fault_name, theme).rax)),
        ["", "missed a win", "failed to block", "played beneath a threat", "allowed a double threat"]
    );
    assert_eq!(
        [0_u32, 1].map(|forwards| written(|to| call!(write_no_step, to, forwards))),
        ["There is nothing to undo.", "There is nothing to redo."]
    );
}

#[test]
fn only_a_win_is_called_slower() {
    let word = |mark, kind| {
        let played = Verdict { kind, ..Verdict::default() };
        text(call!(mark_word, &Annotation { mark, played, ..Annotation::default() }).rax)
    };
    let kinds = [VERDICT_WINS, VERDICT_DRAWS, VERDICT_LOSES, VERDICT_ESTIMATE];
    assert_eq!(kinds.map(|kind| word(MARK_SLOWER, kind)), ["slower", "weaker", "weaker", "weaker"]);
    assert_eq!(kinds.map(|kind| word(MARK_BEST, kind)), ["best"; 4]);
    assert_eq!(kinds.map(|kind| word(MARK_MISTAKE, kind)), ["mistake"; 4]);
}

#[test]
fn advice_suits_what_the_best_move_leads_to() {
    for (exact, mark, kind, amount, advice) in [
        (1, MARK_MISTAKE, VERDICT_WINS, 3, "would have held the win"),
        (1, MARK_MISTAKE, VERDICT_DRAWS, 0, "would have held the draw"),
        (1, MARK_SLOWER, VERDICT_WINS, 3, "wins in 3"),
        (1, MARK_SLOWER, VERDICT_LOSES, 3, "holds out longer: loses in 3"),
        (0, MARK_MISTAKE, VERDICT_WINS, 3, "wins in 3"),
        (0, MARK_MISTAKE, VERDICT_ESTIMATE, 40, "looks good (+40)"),
        (0, MARK_SLOWER, VERDICT_ESTIMATE, -15, "looks even (-15)"),
        (0, MARK_MISTAKE, VERDICT_ESTIMATE, -16, "was the best try in a poor position (-16)"),
    ] {
        let best = Verdict { kind, amount, ..Verdict::default() };
        let annotation = Annotation { mark, exact, best, ..Annotation::default() };
        assert_eq!(written(|to| call!(write_advice, to, &annotation)), advice);
    }
}

#[test]
fn hints_name_the_move_and_its_verdict() {
    let (solved, unsolved) = (board_after("4"), board_for(&Reference::new(Rules::TicTacToe, 5, 5, 4)));
    let estimate = |amount| Verdict { kind: VERDICT_ESTIMATE, amount, ..Verdict::default() };
    assert_eq!(
        [16, 15, -15, -16].map(|amount| written(|to| call!(write_verdict, to, &estimate(amount)))),
        ["looks good (+16)", "looks even (15)", "looks even (-15)", "looks poor (-16)"]
    );
    let hints = [
        Verdict { choice: 1, kind: VERDICT_LOSES, amount: 4, value: -9, best: 0, proof: PROVEN, score: -9 },
        Verdict { choice: 6, kind: VERDICT_DRAWS, amount: 0, value: 0, best: 1, ..Verdict::default() },
    ];
    let win = Verdict { kind: VERDICT_WINS, amount: 12, ..Verdict::default() };
    assert_eq!(
        [win, hints[0], hints[1], estimate(0), estimate(-4)].map(|hint| written(|to| call!(
            write_label,
            to,
            &hint
        ))),
        ["win 12", "lose 4", "draw", "+0", "-4"]
    );
    assert_eq!(
        hints.map(|hint| written(|to| call!(write_hint, to, &*solved, &hint))),
        ["  column 2: loses in 4", "  column 7: draws  <- best"]
    );
    let single =
        |board: &Board, choice: u32| written(|to| call!(write_single_hint, to, board, &hints, 2_u32, choice));
    assert_eq!(
        [single(&solved, 1), single(&unsolved, 0)],
        ["Hint: column 2 loses in 4", "Estimate: 2,2 draws"]
    );
    assert_eq!(written(|to| call!(write_move, to, &*unsolved, 7_u32)), "2,3");
    assert_eq!(written(|to| call!(write_computer_move, to, &*solved, 2_u32)), "Computer chooses column 3.");
    let heading = |hints: &[Verdict]| written(|to| call!(write_hints_heading, to, hints, hints.len() as u32));
    assert_eq!(heading(&hints[..1]), "With perfect play, counting the winner's own moves from now:");
    assert_eq!(heading(&hints[1..]), "This board is not solved, so this is an estimate:");
    assert_eq!(heading(&hints), "How a move looks is an estimate; the wins, draws and losses are exact:");
    assert_eq!(written(|to| call!(write_caveat, to, &hints, 1_u32)), "");
    assert_eq!(
        written(|to| call!(write_position_heading, to, &*solved)),
        "O to move. A win counts O's own moves, this one included; a loss counts X's moves."
    );
}

#[test]
fn results_are_told_to_the_players_and_to_onlookers() {
    for (moves, to_players, to_onlookers) in [
        ("1212121", "Congratulations, Ada! You win.", "The game is over: X has won."),
        ("12121232", "Computer wins.", "The game is over: O has won."),
        ("521672333317473224536775225464456641571161", "It's a draw.", "The game is over: it is a draw."),
    ] {
        let mut session = after(moves, [0, 1]);
        session.seats[0].name[..3].copy_from_slice(b"Ada");
        assert_eq!(written(|to| call!(write_result, to, &*session)), to_players);
        assert_eq!(written(|to| call!(write_position_heading, to, &session.board)), to_onlookers);
    }
}
