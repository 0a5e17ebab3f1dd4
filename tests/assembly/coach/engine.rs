//! A level playing under a clock, a depth or a number of nodes.

use crate::layout::*;
use crate::reference::{Reference, Rules};
use crate::support::*;

const UNLIMITED: Budget = Budget {
    clock_ms: NO_LIMIT,
    increment_ms: 0,
    move_ms: NO_LIMIT,
    depth: NO_LIMIT,
    nodes: NO_LIMIT,
    infinite: 0,
};

fn decide(moves: &str, level: u32, budget: Budget, out_of_time: u8, scorer: &Scorer) -> Decision {
    let (request, mut decision) =
        (Request { budget, level, seed: 1, out_of_time: &out_of_time }, zeroed::<Decision>());
    call!(decide_move, &*board_after(moves), &request, &mut *decision, scorer);
    *decision
}

fn allowance(board: &Board, budget: Budget) -> Allowance {
    let mut allowance = zeroed::<Allowance>();
    call!(allot_time, board, &budget, &mut *allowance);
    *allowance
}

#[test]
fn a_move_gets_a_share_of_the_clock_less_a_reserve() {
    let times = [0, 1, 2, 4, 7, 39, 40, 41, 161, 1000, 60_000, NO_LIMIT - 1, NO_LIMIT];
    let given = |time: u64| Some(time).filter(|&time| time != NO_LIMIT);
    let less_margin = |time: u64| time - 20.min(time / 2);
    for (board, moves_left) in [
        (board_after(""), 21),
        (board_after("44532"), 19),
        (board_for(&Reference::new(Rules::TicTacToe, 25, 25, 5)), 313),
        (board_for(&Reference::new(Rules::Atoms, 8, 8, 0)), 2500),
    ] {
        for (clock_ms, increment_ms) in times.into_iter().flat_map(|clock| times.map(|more| (clock, more))) {
            let reserve = 100 + moves_left * 2_u64.saturating_sub(increment_ms / 2);
            let by_clock = given(clock_ms).map(|time| {
                let share = time.saturating_sub(reserve) / 20.max(moves_left / 8);
                (share + increment_ms / 2).min(less_margin(time) / 2)
            });
            for (move_ms, infinite) in times.into_iter().flat_map(|time| [(time, 0), (time, 1)]) {
                let limits = by_clock.into_iter().chain(given(move_ms).map(less_margin));
                let total = limits.min().filter(|_| infinite == 0);
                let allowed =
                    allowance(&board, Budget { clock_ms, increment_ms, move_ms, infinite, ..UNLIMITED });
                assert_eq!(
                    (given(allowed.proof_ms), given(allowed.search_ms)),
                    (total.map(|total| total - total / 4), total)
                );
            }
        }
    }
}

#[test]
fn ten_seconds_last_the_longest_game_of_atoms_though_every_move_is_two_milliseconds_late() {
    let (mut board, mut clock_ms) = (board_for(&Reference::new(Rules::Atoms, 8, 8, 0)), 10_000_u64);
    for plies in (0..MAX_PLIES as u32).step_by(2) {
        board.plies = plies;
        let taken = allowance(&board, Budget { clock_ms, ..UNLIMITED }).search_ms + 2;
        assert!(taken < clock_ms, "out of time after {plies} plies");
        clock_ms -= taken;
    }
    assert!(clock_ms < 1000, "{clock_ms} ms went unused");
}

#[test]
fn perfect_proves_if_it_can_and_otherwise_searches() {
    let (mut rig, few_nodes) = (Rig::with_book(), Budget { nodes: 2000, ..UNLIMITED });
    for (moves, value, plies) in [("4455", 18, 3), ("44553", -18, 2)] {
        let proof = decide(moves, LEVEL_PERFECT, UNLIMITED, 0, &rig.scorer());
        assert_eq!(
            (proof.basis, proof.value, proof.depth, proof.plies_to_result),
            (BY_PROOF, value, plies, plies)
        );
        for search in [
            decide(moves, LEVEL_PERFECT, few_nodes, 0, &super::stopped_scorer()),
            decide(moves, LEVEL_PERFECT, Budget { depth: 5, ..UNLIMITED }, 0, &rig.scorer()),
            decide(moves, LEVEL_EXPERT, few_nodes, 0, &rig.scorer()),
        ] {
            assert_eq!(
                (search.basis, search.value.signum(), search.plies_to_result),
                (BY_SEARCH, value.signum(), plies)
            );
        }
    }
    let drawn = decide("3", LEVEL_PERFECT, UNLIMITED, 0, &rig.scorer());
    assert_eq!((drawn.value, drawn.depth, drawn.plies_to_result), (0, 41, 0));
}

#[test]
fn with_no_time_at_all_it_still_blocks() {
    for level in [LEVEL_BASIC, LEVEL_MEDIUM, LEVEL_HARD, LEVEL_EXPERT, LEVEL_PERFECT] {
        let decision = decide("17171", level, UNLIMITED, 1, &super::stopped_scorer());
        assert_eq!((decision.choice, decision.basis == BY_RULE), (0, level == LEVEL_BASIC));
    }
}

#[test]
fn only_the_strongest_search_goes_past_its_own_limits() {
    let own = |level: u32| table(&board_after("")).strengths[(level - LEVEL_MEDIUM) as usize];
    let depth =
        |level, depth| decide("", level, Budget { depth, ..UNLIMITED }, 0, &super::stopped_scorer()).depth;
    assert_eq!([0, 1, 3].map(|asked| depth(LEVEL_EXPERT, asked)), [1, 1, 3]);
    assert_eq!(depth(LEVEL_MEDIUM, 40), own(LEVEL_MEDIUM).depth);
    let nodes = u64::from(own(LEVEL_EXPERT).nodes) + 50_000;
    let searched = decide("", LEVEL_EXPERT, Budget { nodes, ..UNLIMITED }, 0, &super::stopped_scorer()).nodes;
    assert!((nodes..nodes + 1000).contains(&searched), "{searched}");
}

#[test]
fn only_a_decided_value_has_a_distance() {
    for (value, plies) in
        [(WIN_VALUE - 13, 3), (14 - WIN_VALUE, 4), (0, 0), (DECIDED_VALUE - 1, 0), (1 - DECIDED_VALUE, 0)]
    {
        assert_eq!(call!(plies_to_result, value, 10_u32).int(), plies);
    }
}
