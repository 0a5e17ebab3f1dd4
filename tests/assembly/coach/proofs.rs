//! `master`, verdicts and grades on other boards: exact within a budget, and honest beyond it.

use crate::layout::*;
use crate::reference::negamax::Negamax;
use crate::reference::{Reference, Rules};
use crate::support::*;
use fastrand::Rng;
use std::ffi::c_void;

/// A solver that also gives up on some positions, as if their budget had run out.
struct Fickle {
    rig: Box<Rig>,
    gives_up: fn(&Grid) -> bool,
    ration: u64,
}

impl Fickle {
    fn new(gives_up: fn(&Grid) -> bool) -> Self {
        Self { rig: Rig::new(1 << 12, PATH_BASELINE), gives_up, ration: NO_LIMIT }
    }

    fn scorer(&mut self) -> Scorer {
        unsafe extern "C" fn score_grid(context: *mut c_void, grid: *const Grid, low: i32, high: i32) -> i32 {
            let fickle = unsafe { &mut *context.cast::<Fickle>() };
            assert!(fickle.ration <= PROOF_NODES, "a search without a budget");
            if (fickle.gives_up)(unsafe { &*grid }) {
                return SCORE_STOPPED;
            }
            let scorer = fickle.rig.scorer();
            unsafe { (scorer.score_grid)(scorer.context, grid, low, high) }
        }
        unsafe extern "C" fn ration(context: *mut c_void, nodes: u64) {
            unsafe { (*context.cast::<Fickle>()).ration = nodes };
        }
        Scorer { score_grid, ration, context: std::ptr::from_mut(self).cast(), cancelled: &NEVER }
    }
}

impl Drop for Fickle {
    fn drop(&mut self) {
        assert!(self.ration == NO_LIMIT || std::thread::panicking(), "a budget was left in force");
    }
}

fn about_half(grid: &Grid) -> bool {
    (grid.theirs[0] ^ grid.theirs[1]).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 63 == 1
}

struct Ending {
    game: Reference,
    board: Board,
    scores: Vec<(usize, i32)>,
    best: i32,
}

/// Positions with few empty cells, on boards that are not solved.
fn endings(seed: u64) -> impl Iterator<Item = Ending> {
    let mut random = Rng::with_seed(seed);
    let shapes = [(8, 6, 4), (7, 7, 4), (10, 5, 4), (8, 7, 5)].into_iter().cycle();
    let ending = move |(width, height, connect)| {
        let mut game = Reference::new(Rules::ConnectFour, width, height, connect);
        let mut board = *board_for(&game);
        while game.owners.len() - game.plies > 9 {
            let column =
                random.choice(game.safe_moves()).filter(|&safe| game.after(safe).outcome == PLAYING)?;
            game.play(column);
            call!(play_move, &mut board, column as u32);
        }
        let mut negamax = Negamax::default();
        let scores =
            game.legal_moves().into_iter().map(|column| (column, -negamax.score(&game.after(column))));
        let scores: Vec<(usize, i32)> = scores.collect();
        assert_eq!(board.solved_by, UNSOLVED);
        Some(Ending { best: negamax.score(&game), game, board, scores })
    };
    shapes.filter_map(ending).take(30)
}

#[test]
fn master_is_exact_with_a_proof_and_expert_without() {
    for Ending { board, scores, best, .. } in endings(1) {
        let (mut able, mut unable) = (Fickle::new(|_| false), Fickle::new(|_| true));
        for seed in 0..4_u64 {
            let choose = |level: u32, scorer: &Scorer| call!(choose_move, &board, level, seed, scorer).int();
            let column = choose(LEVEL_MASTER, &able.scorer());
            assert!(scores.contains(&(column as usize, best)));
            assert_eq!(call!(proven_move, &board, seed, &able.scorer()).int(), column);
            assert_eq!(call!(proven_move, &board, seed, &unable.scorer()).int(), NO_MOVE);
            assert_eq!(choose(LEVEL_MASTER, &unable.scorer()), choose(LEVEL_EXPERT, &unable.scorer()));
        }
    }
}

#[test]
fn master_keeps_its_seeded_game_whatever_the_solver_costs() {
    let mut session = session_on(&board_for(&Reference::new(Rules::ConnectFour, 7, 7, 4)));
    session.seats.iter_mut().for_each(|seat| seat.level = LEVEL_MASTER);
    session.seed = 3;
    let (mut fickle, mut moves) = (Fickle::new(|position| position.stones < 28), String::new());
    while session.board.outcome == PLAYING {
        let column = call!(session_choose, &*session, &fickle.scorer()).int();
        call!(session_play, &mut *session, column);
        moves += &(column + 1).to_string();
    }
    assert_eq!(moves, "44444623332643334377771177766221126212661155");
}

#[test]
fn a_verdict_is_called_proven_only_if_it_is_right() {
    let mut proofs_seen = [0; 3];
    for Ending { game, board, scores, best } in endings(2) {
        let mut exact = zeroed::<[Verdict; MAX_VERDICTS]>();
        let count = call!(
            prove_moves,
            &board,
            PROOF_NODES,
            NO_MOVE,
            0_u64,
            &mut *exact,
            &Fickle::new(|_| false).scorer()
        );
        assert_eq!(
            (count.int() as usize, call!(count_estimates, &*exact, count.int()).int()),
            (scores.len(), 0)
        );

        // So near the end the general search is right too, and must give the same values.
        let (mut mixed, mut searched) = (*exact, *exact);
        call!(find_hints, &board, &mut mixed, &Fickle::new(about_half).scorer());
        call!(estimate_verdicts, &board, LEVEL_EXPERT, &mut searched, &super::stopped_scorer());
        for (index, &(column, score)) in scores.iter().enumerate() {
            let mut expected = Verdict { choice: column as u32, ..Verdict::default() };
            call!(set_score, &mut expected, &board, score);
            expected.proof += u32::from(score == best);
            assert_eq!((exact[index], expected.score), (expected, score), "{game:?}");
            for Verdict { choice, kind, amount, value, best: is_best, .. } in [mixed[index], searched[index]]
            {
                assert_eq!(Verdict { choice, kind, amount, value, ..expected }, expected, "{game:?}");
                assert_eq!(is_best != 0, score == best);
            }
            assert!(mixed[index].proof <= expected.proof && searched[index].proof == NOT_PROVEN);
            proofs_seen[mixed[index].proof as usize] += 1;
        }
    }
    assert!(proofs_seen.iter().all(|&count| count > 2), "{proofs_seen:?}");
}

#[test]
fn a_result_counts_the_winners_moves() {
    for (value, plies, kind, amount) in
        [(7, 5_u32, VERDICT_WINS, 3), (-7, 6, VERDICT_LOSES, 3), (0, 9, VERDICT_DRAWS, 0)]
    {
        let mut verdict = Verdict { value, ..Verdict::default() };
        call!(set_result, &mut verdict, plies);
        assert_eq!((verdict.kind, verdict.amount), (kind, amount));
    }
}

#[test]
fn reviews_and_grades_say_whether_they_are_exact() {
    let mut seen = std::collections::BTreeSet::new();
    for Ending { board, scores, best, .. } in endings(3) {
        for &(column, score) in &scores {
            for (is_able, gives_up) in [(true, (|_| false) as fn(&Grid) -> bool), (false, about_half)] {
                let (mut said, mut grading) = (zeroed::<Annotation>(), zeroed::<Grading>());
                let mut fickle = Fickle::new(gives_up);
                assert_eq!(
                    call!(annotate_move, &board, column as u32, 0_u64, &mut *said, &fickle.scorer()).int(),
                    1
                );
                assert_eq!(
                    call!(grade_move, &board, column as u32, 0_u64, &mut *grading, &fickle.scorer()).int(),
                    1
                );
                assert!(!is_able || said.exact == 1 && grading.exact == 1);
                let is_mistake = score.signum() != best.signum();
                if said.exact == 1 {
                    assert_eq!((said.best.score, said.played.score), (best, score));
                    assert_eq!(said.mark == MARK_MISTAKE, is_mistake);
                }
                let at_stake = scores.iter().any(|other| other.1.signum() != best.signum());
                let expected = if grading.exact == 1 { (at_stake, is_mistake) } else { (false, false) };
                assert_eq!((grading.at_stake != 0, grading.severity != 0), expected);
                seen.extend([("review", said.exact), ("grade", grading.exact)]);
            }
        }
    }
    assert_eq!(seen.len(), 4, "{seen:?}");
}

#[test]
fn the_line_of_a_proven_verdict_keeps_the_score_to_the_end() {
    for Ending { mut game, board, .. } in endings(4) {
        let (mut reason, mut negamax) = (zeroed::<Reason>(), Negamax::default());
        let score = negamax.score(&game);
        let best =
            game.legal_moves().into_iter().find(|&column| -negamax.score(&game.after(column)) == score);
        let estimate = Verdict { choice: best.unwrap() as u32, ..Verdict::default() };
        let (proven, mut sequel) = (Verdict { proof: PROVEN_BEST, score, ..estimate }, zeroed::<Reason>());
        for (verdict, gives_up) in
            [(estimate, about_half as fn(&Grid) -> bool), (proven, about_half), (proven, |_| false)]
        {
            let mut fickle = Fickle::new(gives_up);
            let scorer = fickle.scorer();
            assert_eq!(call!(reason_for_best, &board, &verdict, &mut *reason, &scorer).int(), 1);
            assert_eq!(call!(reason_after, &board, &verdict, 0_u32, &mut *sequel, &scorer).int(), 1);
        }
        assert_eq!((sequel.first_side, sequel.exact), (1 - reason.first_side, 1));
        for &column in &reason.line.moves[..reason.line.length as usize] {
            assert_eq!(negamax.score(&game), -negamax.score(&game.after(column.into())));
            game.play(column.into());
        }
        assert!(reason.exact == 1 && game.outcome != PLAYING);
    }
}

#[test]
fn only_an_unsolved_board_with_a_grid_has_a_budget() {
    for (rules, width, height, connect, has_grid, ration) in [
        (Rules::ConnectFour, 9, 7, 4, 1, 800),
        (Rules::ConnectFour, 9, 7, 5, 1, 200),
        (Rules::ConnectFour, 7, 6, 4, 1, NO_LIMIT),
        (Rules::ConnectFour, 4, 4, 4, 1, NO_LIMIT),
        (Rules::ConnectFour, 16, 8, 4, 0, NO_LIMIT),
        (Rules::TicTacToe, 5, 5, 4, 0, NO_LIMIT),
    ] {
        let (board, mut fickle) =
            (board_for(&Reference::new(rules, width, height, connect)), Fickle::new(|_| true));
        assert_eq!(call!(set_proof_budget, &*board, 800_u64, &fickle.scorer()).int(), has_grid);
        assert_eq!(fickle.ration, ration);
        call!(end_proof_budget, &fickle.scorer());
        let ran_out = |cancelled: u8| {
            call!(ran_out_of_budget, &*board, &Scorer { cancelled: &cancelled, ..super::stopped_scorer() })
                .int()
        };
        assert_eq!([ran_out(0), ran_out(1)], [i32::from(board.solved_by == UNSOLVED), 0]);
        assert_eq!(call!(level_exists, &*board, LEVEL_MASTER).int() != 0, rules == Rules::ConnectFour);
    }
}

#[test]
fn a_board_that_is_solved_has_a_grid_and_so_has_every_lower_one() {
    for (width, connect) in (4..=16).flat_map(|width| (3..=16).map(move |connect| (width, connect))) {
        let mut lower_is_solved = true;
        for height in
            (4..=16).filter(|&height| connect <= width.max(height) && (width, height, connect) != (7, 6, 4))
        {
            let mut board = board_for(&Reference::new(Rules::ConnectFour, width, height, connect));
            let is_solved = std::mem::take(&mut board.solved_by) == SOLVED_BY_SOLVER;
            call!(note_if_solved, &mut *board);
            assert_eq!(board.solved_by == SOLVED_BY_SOLVER, is_solved);
            assert!(!is_solved || lower_is_solved && width * (height + 1) <= GRID_BITS);
            lower_is_solved = is_solved;
        }
    }
}
