//! The exact search against plain negamax, in the tightest corners that it can be put in.

mod any_board;
mod book;
mod guide;
mod units;
mod vector;

use crate::layout::*;
use crate::memory::Pages;
use crate::reference::Reference;
use crate::reference::negamax::Negamax;
use crate::support::*;
use fastrand::Rng;
use std::sync::LazyLock;
use std::thread;

/// Late positions, where the follow-up proofs fire most, with their scores.
static LATE: LazyLock<Vec<(Reference, i32)>> = LazyLock::new(|| {
    let mut random = Rng::with_seed(7);
    let mut positions = Vec::new();
    for _ in 0..150 {
        let (game, mut negamax) =
            (Reference::quiet_game(random.usize(26..=29), &mut random).0, Negamax::default());
        for _ in 0..8 {
            let mut later = game.clone();
            while later.outcome == PLAYING {
                positions.push((later.clone(), negamax.score(&later)));
                later.play(random.choice(later.safe_moves()).unwrap_or(later.legal_moves()[0]));
            }
        }
    }
    positions
});

/// Middle games, deep enough for threads to meet, scored by another solver altogether.
static MIDDLE: LazyLock<Vec<(Reference, i32)>> = LazyLock::new(|| {
    let (mut random, mut rival) = (Rng::with_seed(8), connect_four_ai::Solver::empty());
    let position = |_| {
        let (game, moves) = Reference::quiet_game(random.usize(16..=25), &mut random);
        (game, rival.solve(&connect_four_ai::Position::from_moves(&moves).unwrap()).into())
    };
    (0..600).map(position).collect()
});

#[test]
fn scores_are_exact_with_a_tiny_table_and_each_path_searches_the_same_tree() {
    let nodes = paths().map(|path| {
        let mut rig = Rig::new(MIN_TABLE_WORDS, path);
        for (game, score) in LATE.iter().chain(&*MIDDLE) {
            assert_eq!(rig.score(bitboards(game), -MAX_SCORE, MAX_SCORE), *score, "{game:?}");
            assert_eq!(rig.score(bitboards(game), -1, 1), score.signum());
        }
        rig.worker.nodes
    });
    let nodes = Vec::from_iter(nodes);
    assert!(nodes.iter().all(|&count| count == nodes[0]), "{nodes:?}");
}

/// An exact score can hide a false bound that happened not to matter; this cannot.
#[test]
fn every_bound_is_true_for_every_target() {
    for path in paths() {
        let mut rig = Rig::new(MIN_TABLE_WORDS, path);
        assert_ne!(call!(standard_search, path).rax, call!(standard_search, 1 - path).rax);
        for (game, score) in
            LATE.iter().chain(&*MIDDLE).filter(|(game, _)| game.winning_moves(game.mover()).is_empty())
        {
            let (position, stones) = (bitboards(game), game.plies as i32);
            let moves = call!(bitboard_safe_moves, position.mine, position.theirs).rax;
            for target in (1 - (40 - stones).max(0) / 2..=(41 - stones) / 2).filter(|_| moves != 0) {
                let bound = match path {
                    PATH_BASELINE => {
                        call!(search_standard_baseline, &mut rig.worker, &position, target).int()
                    }
                    _ => call!(search_standard_avx2, &mut rig.worker, &position, target).int(),
                };
                assert!(
                    if bound >= target { *score >= bound } else { *score <= bound },
                    "{bound} for {target}: {score} in {game:?}"
                );
            }
        }
    }
}

#[test]
fn threads_that_share_a_tiny_table_get_exact_scores() {
    for entries in [MIN_TABLE_WORDS, 1 << 16] {
        let (far, busy) = (Pages::new(entries * 8).unwrap(), Pages::new(BUSY_MARKS * 8).unwrap());
        let together = std::sync::Barrier::new(4);
        let wrong = std::sync::atomic::AtomicUsize::new(0);
        thread::scope(|scope| {
            for path in paths().cycle().take(4) {
                let (far, busy, together, wrong) = (&far, &busy, &together, &wrong);
                scope.spawn(move || {
                    let mut rig = Rig::new(entries, path);
                    (rig.worker.far.entries, rig.worker.busy) = (far.start().cast(), busy.start().cast());
                    for (game, score) in MIDDLE.iter().chain(LATE.iter().take(2000)) {
                        together.wait();
                        let is_wrong = rig.score(bitboards(game), -MAX_SCORE, MAX_SCORE) != *score;
                        wrong.fetch_add(is_wrong.into(), std::sync::atomic::Ordering::Relaxed);
                    }
                });
            }
        });
        assert_eq!(wrong.into_inner(), 0);
    }
}

/// What another thread leaves behind, planted here so that nothing depends on timing.
#[test]
fn a_busy_child_is_deferred_and_work_beneath_a_settled_position_is_dropped() {
    let mut random = Rng::with_seed(5);
    let games: Vec<Reference> = (0..12).map(|_| Reference::quiet_game(12, &mut random).0).collect();
    for path in paths() {
        let busy = Pages::new(BUSY_MARKS * 8).unwrap();
        let (mut deferred, mut dropped) = (0, 0);
        for position in games.iter().map(bitboards) {
            // The first search leaves its marks, and the second has a table of its own.
            let [mut first, mut second] = [(); 2].map(|()| Rig::new(1 << 16, path));
            unsafe { busy.start().write_bytes(0, BUSY_MARKS * 8) };
            (first.worker.busy, second.worker.busy) = (busy.start().cast(), busy.start().cast());
            let score = first.score(position, -MAX_SCORE, MAX_SCORE);
            assert_eq!(second.score(position, -MAX_SCORE, MAX_SCORE), score);
            deferred += second.worker.deferred;
            assert_eq!(first.worker.dropped + second.worker.dropped, 0);

            let mut late = Rig::new(1 << 16, path);
            (late.worker.far, late.worker.busy) = (first.worker.far, busy.start().cast());
            assert_eq!(late.score(position, -MAX_SCORE, MAX_SCORE), score);
            dropped += late.worker.dropped;
        }
        assert!(deferred > 0 && dropped > 0, "{deferred} deferred and {dropped} dropped on path {path}");
    }
}

#[test]
fn no_weights_can_make_a_score_wrong() {
    let (mut rig, mut random) = (Rig::new(1 << 12, PATH_BASELINE), Rng::with_seed(1));
    let weights = unsafe { &mut *rig.worker.weights.cast_mut() };
    let contexts = weights
        .contexts
        .as_flattened_mut()
        .iter_mut()
        .flat_map(|context| context.bias.iter_mut().chain([&mut context.output]));
    weights.states.iter_mut().chain(contexts).flatten().for_each(|weight| *weight = random.i16(..));
    for (game, score) in LATE.iter() {
        assert_eq!(rig.score(bitboards(game), -MAX_SCORE, MAX_SCORE), *score);
    }
}

#[test]
fn a_stopped_search_returns_cleanly_and_spoils_nothing() {
    for path in paths() {
        let mut rig = Rig::new(1 << 12, path);
        rig.worker.node_limit = 1000;
        assert_eq!(rig.score(Bitboards::default(), -MAX_SCORE, MAX_SCORE), SCORE_STOPPED);
        assert!(rig.worker.nodes < 20_000);
        for (game, score) in MIDDLE.iter().take(100) {
            rig.worker.node_limit = rig.worker.nodes + 50;
            assert!([SCORE_STOPPED, *score].contains(&rig.score(bitboards(game), -MAX_SCORE, MAX_SCORE)));
            rig.worker.node_limit = u64::MAX;
            assert_eq!(rig.score(bitboards(game), -MAX_SCORE, MAX_SCORE), *score);
        }
    }
}

#[test]
fn columns_are_scored_and_the_end_is_dated() {
    let mut rig = Rig::new(1 << 12, PATH_BASELINE);
    for (game, score) in LATE.iter().filter(|(game, _)| game.plies >= 32).take(400) {
        let (mut negamax, mut scores) = (Negamax::default(), [0; COLUMNS]);
        let overall =
            call!(column_scores, &crate::grids::grid(game), MAX_SCORE, &mut scores, &rig.scorer()).int();
        let mut expected = [SCORE_NONE; COLUMNS];
        game.legal_moves()
            .into_iter()
            .for_each(|column| expected[column] = -negamax.score(&game.after(column)));
        assert_eq!((overall, scores), (*score, expected));
        let best =
            (0..COLUMNS).filter(|&column| expected[column] == *score).min_by_key(|column| column.abs_diff(3));
        assert_eq!(Some(call!(best_column, &scores, 7).int() as usize), best);

        let is_immediate = !game.winning_moves(game.mover()).is_empty() || game.safe_moves().is_empty();
        assert_eq!(
            call!(immediate_score, &bitboards(game)).int(),
            if is_immediate { *score } else { SCORE_NONE }
        );

        let mut end = game.clone();
        while let Some(column) =
            end.legal_moves().into_iter().min_by_key(|&column| negamax.score(&end.after(column)))
        {
            end.play(column);
        }
        assert_eq!(call!(plies_to_end, *score, game.plies as u32, 42).rax as usize, end.plies - game.plies);
    }
}
