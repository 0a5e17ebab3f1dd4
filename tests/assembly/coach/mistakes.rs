//! Reviews, grades and lines of play.

use crate::layout::*;
use crate::reference::Reference;
use crate::reference::negamax::Negamax;
use crate::support::*;
use fastrand::Rng;
use std::ptr;

fn kind(score: i32) -> u32 {
    [VERDICT_LOSES, VERDICT_DRAWS, VERDICT_WINS][(score.signum() + 1) as usize]
}

/// Late positions, each with the moves that led to it and the score of each legal move.
fn endings(seed: u64) -> impl Iterator<Item = (Reference, String, Vec<(usize, i32)>)> {
    let mut random = Rng::with_seed(seed);
    (0..40).map(move |_| {
        let ((game, moves), mut negamax) =
            (Reference::quiet_game(random.usize(30..40), &mut random), Negamax::default());
        let scores =
            game.legal_moves().into_iter().map(|column| (column, -negamax.score(&game.after(column))));
        let scores = scores.collect();
        (game, moves, scores)
    })
}

#[test]
fn a_mistake_changes_the_result_or_falls_far_short() {
    let verdict = |(kind, value)| Verdict { kind, value, ..Verdict::default() };
    for (best, played, expected) in [
        ((VERDICT_WINS, 9), (VERDICT_WINS, 1), 0),
        ((VERDICT_WINS, 1), (VERDICT_DRAWS, 0), 1),
        ((VERDICT_DRAWS, 0), (VERDICT_LOSES, -1), 1),
        ((VERDICT_LOSES, -1), (VERDICT_LOSES, -9), 0),
        ((VERDICT_DRAWS, 0), (VERDICT_ESTIMATE, -79), 0),
        ((VERDICT_DRAWS, 0), (VERDICT_ESTIMATE, -80), 1),
        ((VERDICT_ESTIMATE, 50), (VERDICT_ESTIMATE, -29), 0),
        ((VERDICT_ESTIMATE, 50), (VERDICT_ESTIMATE, -30), 1),
        ((VERDICT_ESTIMATE, -500), (VERDICT_LOSES, 9 - WIN_VALUE), 1),
        ((VERDICT_WINS, WIN_VALUE - 9), (VERDICT_ESTIMATE, 500), 1),
    ] {
        assert_eq!(
            call!(is_mistake, &verdict(best), &verdict(played)).int(),
            expected,
            "{best:?} {played:?}"
        );
    }
    for score in -MAX_SCORE..=MAX_SCORE {
        assert_eq!(call!(kind_of_score, score).rax as u32, kind(score));
    }
}

#[test]
fn a_distant_proof_makes_a_mistake_only_beside_an_estimate_that_did_not_foresee_it() {
    let estimate = |value| Verdict { kind: VERDICT_ESTIMATE, value, ..Verdict::default() };
    let proven = |kind, amount, value| Verdict { kind, amount, value, proof: PROVEN, ..Verdict::default() };
    for (moves, outlook, expected) in [(14, 80, 1), (14, 81, 0), (4, 500, 0), (3, 500, 1)] {
        let win = proven(VERDICT_WINS, moves, WIN_VALUE - 40);
        let loss = proven(VERDICT_LOSES, moves, 40 - WIN_VALUE);
        assert_eq!(call!(is_mistake, &win, &estimate(outlook)).int(), expected);
        assert_eq!(call!(is_mistake, &estimate(-outlook), &loss).int(), expected);
    }
}

#[test]
fn reviews_and_grades_agree_with_the_reference() {
    let (mut rig, mut marks_seen) = (Rig::new(1 << 12, PATH_BASELINE), [0; 3]);
    let mut stakes_seen = std::collections::BTreeSet::new();
    for (game, moves, scores) in endings(3) {
        let (board, best) = (board_after(&moves), scores.iter().map(|&(_, score)| score).max().unwrap());
        for &(column, score) in &scores {
            let mark = match kind(score) == kind(best) {
                _ if score == best => MARK_BEST,
                true => MARK_SLOWER,
                false => MARK_MISTAKE,
            };
            marks_seen[mark as usize] += 1;
            let is_better = |other| other == best || mark == MARK_MISTAKE && kind(other) == kind(best);
            let better: Vec<u16> =
                scores.iter().filter(|other| is_better(other.1)).map(|other| other.0 as u16).collect();
            let mut said = zeroed::<Annotation>();
            assert_eq!(
                call!(annotate_move, &*board, column as u32, 0_u64, &mut *said, &rig.scorer()).int(),
                1
            );
            assert_eq!(
                (said.mark, said.best.value, said.played.value, said.side + 1),
                (mark, best, score, game.mover().into())
            );
            assert_eq!(said.better[..said.better_count as usize], better, "{moves} {column}");

            let mut reply = Grading::default();
            reply.best.value = -score.signum();
            for next in [ptr::null(), &raw const reply] {
                let mut grading = zeroed::<Grading>();
                assert_eq!(
                    call!(grade_move, &*board, column as u32, next, &mut *grading, &rig.scorer()).int(),
                    1
                );
                let at_stake = scores.iter().any(|&(_, other)| kind(other) != kind(best));
                assert_eq!(grading.at_stake, u32::from(at_stake), "{moves} {column}");
                stakes_seen.insert((kind(best), at_stake));
                let lost = (best.signum() - score.signum()) as usize;
                assert_eq!(
                    (grading.best.kind, grading.played.kind, grading.severity as usize),
                    (kind(best), kind(score), (lost * GRID_BITS).saturating_sub(CELLS - moves.len()))
                );
            }
        }
    }
    assert!(marks_seen.iter().all(|&count| count > 0), "{marks_seen:?}");
    assert_eq!(stakes_seen.len(), 5, "a win and a draw both ways, and a loss: {stakes_seen:?}");
}

#[test]
fn a_game_turns_at_its_last_mistake_unless_that_is_an_estimate_of_the_winners() {
    let annotations: Vec<Annotation> = [MARK_BEST, MARK_MISTAKE, MARK_MISTAKE, MARK_SLOWER]
        .into_iter()
        .zip([0, 1, 0, 1])
        .map(|(mark, side)| Annotation { mark, side, ..Annotation::default() })
        .collect();
    let mut won_by_x = board_after("1212121");
    let turn = |count: u32, board: &Board| call!(turning_point, annotations.as_ptr(), count, board).int();
    assert_eq!([0, 1, 2, 4].map(|count| turn(count, &won_by_x)), [-1, -1, 1, 2]);
    won_by_x.solved_by = UNSOLVED;
    assert_eq!(turn(4, &won_by_x), 1);
}

#[test]
fn a_turn_is_hopeless_if_its_best_move_loses_at_once() {
    let hopeless = |moves: &str, kind, amount| {
        let mut annotations = vec![Annotation::default(); moves.len()];
        annotations[moves.len() - 2].best = Verdict { kind, amount, ..Verdict::default() };
        call!(hopeless_turn, annotations.as_ptr(), moves.len() as u32, &*board_after(moves)).int()
    };
    assert_eq!(hopeless("4455673", VERDICT_LOSES, 1), 5);
    assert_eq!([hopeless("1212121", VERDICT_LOSES, 9), hopeless("1212121", VERDICT_WINS, 1)], [-1; 2]);
    assert_eq!(hopeless("4455676", VERDICT_LOSES, 1), -1);
}

/// Follows a line whose moves after the first `free` keep the score, and says whether play goes on.
fn follow(mut game: Reference, line: &Variation, free: usize) -> bool {
    let mut negamax = Negamax::default();
    for (index, &column) in line.moves[..line.length as usize].iter().enumerate() {
        let after = game.after(column.into());
        assert!(index < free || negamax.score(&game) == -negamax.score(&after));
        game = after;
    }
    !game.legal_moves().is_empty()
}

#[test]
fn lines_are_perfect() {
    let mut rig = Rig::new(1 << 12, PATH_BASELINE);
    for (game, moves, scores) in endings(4) {
        let (board, mut line) = (board_after(&moves), zeroed::<Variation>());
        assert_eq!(call!(best_line, &*board, &mut *line, &rig.scorer()).int(), 1);
        assert!(!follow(game.clone(), &line, 0) && line.goes_on == 0);
        for &(column, _) in &scores {
            call!(line_from_move, &*board, column as u32, 3_u32, &mut *line, &rig.scorer());
            assert_eq!((line.moves[0] as usize, line.goes_on != 0), (column, follow(game.clone(), &line, 1)));
            assert!(line.length == 3 || line.length < 3 && line.goes_on == 0);
        }
    }
}

#[test]
fn a_stopped_scorer_cancels_each_of_them() {
    let (board, scorer) = (board_after("4453"), super::stopped_scorer());
    assert_eq!(call!(annotate_move, &*board, 0_u32, 0_u64, &mut *zeroed::<Annotation>(), &scorer).int(), 0);
    assert_eq!(call!(grade_move, &*board, 0_u32, 0_u64, &mut *zeroed::<Grading>(), &scorer).int(), 0);
    assert_eq!(call!(best_line, &*board, &mut *zeroed::<Variation>(), &scorer).int(), 0);
    assert_eq!(call!(puzzle_score, &*board, 2_u32, &scorer).int(), SCORE_STOPPED);
}
