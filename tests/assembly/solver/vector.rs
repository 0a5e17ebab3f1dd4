//! The vector search on boards other than 7x6, deep enough for its network, mirrors and shared table,
//! against the plain search.

use super::any_board::{late_position, rig_for};
use crate::grids::{grid, mirrored, sizes};
use crate::layout::*;
use crate::memory::{Guarded, Pages};
use crate::reference::{Reference, Rules};
use crate::support::*;
use fastrand::Rng;
use std::sync::LazyLock;
use std::thread;

/// For each size, positions that need a search, with their scores.
static UNDECIDED: LazyLock<Vec<Vec<(Reference, i32)>>> = LazyLock::new(|| {
    let mut random = Rng::with_seed(9);
    let for_size = |(width, height)| {
        let empty = Reference::new(Rules::ConnectFour, width, height, 4);
        let (mut plain, mut positions) = (Rig::new(1 << 16, PATH_PLAIN), Vec::new());
        call!(choose_search, &mut plain.worker, &grid(&empty));
        while positions.len() < 60 {
            let Some(mut game) = late_position(&empty, random.usize(15..=22), &mut random) else { continue };
            while call!(grid_immediate_score, &grid(&game)).int() == SCORE_NONE {
                positions.push((game.clone(), score(&mut plain, &game)));
                game.play(random.choice(game.safe_moves()).unwrap());
            }
        }
        positions
    };
    sizes().filter(|&size| size != (COLUMNS, ROWS)).map(for_size).collect()
});

fn score(rig: &mut Rig, game: &Reference) -> i32 {
    call!(grid_score, &mut rig.worker, &grid(game), -MAX_GRID_SCORE, MAX_GRID_SCORE).int()
}

fn search(worker: &mut Worker, game: &Reference, target: i32) -> i32 {
    let position = grid(game);
    match (game.width * (game.height + 1), worker.path) {
        (..=64, PATH_BASELINE) => call!(search_narrow_baseline, worker, &position, target),
        (..=64, _) => call!(search_narrow_avx2, worker, &position, target),
        (65, PATH_BASELINE) => call!(search_tight_baseline, worker, &position, target),
        (65, _) => call!(search_tight_avx2, worker, &position, target),
        (_, PATH_BASELINE) => call!(search_wide_baseline, worker, &position, target),
        (_, _) => call!(search_wide_avx2, worker, &position, target),
    }
    .int()
}

/// This is what checks the proofs on odd heights and widths: a false one is a false bound.
#[test]
fn every_bound_is_true_on_every_shape_and_each_path_searches_the_same_tree() {
    let mut proved_at_once = [0; 4];
    for positions in UNDECIDED.iter() {
        let nodes_on = |path| {
            let mut rig = rig_for(&grid(&positions[0].0), path);
            for &(ref game, score) in positions {
                let empties = (game.owners.len() - game.plies) as i32;
                for target in 1 - (empties - 2).max(0) / 2..=(empties - 1) / 2 {
                    let before = rig.worker.nodes;
                    let bound = search(&mut rig.worker, game, target);
                    let is_true = if bound >= target { score >= bound } else { score <= bound };
                    assert!(is_true, "{bound} for {target} on path {path}: {score} in {game:?}");
                    let is_proof =
                        rig.worker.nodes == before + 1 && (target..empties / 2 - 2).contains(&bound);
                    proved_at_once[game.width % 2 * 2 + game.height % 2] += usize::from(is_proof);
                }
            }
            rig.worker.nodes
        };
        let nodes: Vec<u64> = paths().map(nodes_on).collect();
        assert!(nodes.iter().all(|&each| each == nodes[0]), "{nodes:?} on {:?}", positions[0].0);
    }
    assert!(proved_at_once.iter().all(|&count| count > 100), "{proved_at_once:?}");
}

/// One word of key is not enough there: a full last column reads as a lower one.
#[test]
fn positions_that_share_a_word_of_key_are_told_apart_on_tight_boards() {
    let mut random = Rng::with_seed(3);
    for (width, height) in [(13, 4), (5, 12)] {
        let empty = Reference::new(Rules::ConnectFour, width, height, 4);
        let mut rigs: Vec<_> = paths().chain([PATH_PLAIN]).map(|path| rig_for(&grid(&empty), path)).collect();
        for _ in 0..1000 {
            let Some(game) = late_position(&empty, random.usize(12..=20), &mut random) else { continue };
            let scores: Vec<i32> = rigs.iter_mut().map(|rig| score(rig, &game)).collect();
            assert!(scores.iter().all(|&each| each == scores[0]), "{scores:?} in {game:?}");
        }
    }
}

#[test]
fn neither_threads_on_a_tiny_table_nor_any_weights_can_make_a_score_wrong() {
    for positions in UNDECIDED.iter().step_by(5) {
        for path in paths() {
            let [far, busy] = [MIN_TABLE_WORDS, BUSY_MARKS].map(|words| Pages::new(words * 8).unwrap());
            let (far, busy) = (&far, &busy);
            let solve_all = move |seed: u64| {
                let (mut rig, mut random) = (rig_for(&grid(&positions[0].0), path), Rng::with_seed(seed));
                let weights = unsafe { &mut *rig.worker.local_weights.cast_mut() };
                for context in weights.contexts.as_flattened_mut().as_flattened_mut().as_flattened_mut() {
                    context.output.fill_with(|| random.i16(..));
                }
                (rig.worker.far.entries, rig.worker.busy) = (far.start().cast(), busy.start().cast());
                rig.worker.middle = rig.worker.far;
                for (game, expected) in
                    positions.iter().filter(|(game, _)| game.owners.len() - game.plies < 20)
                {
                    assert_eq!(score(&mut rig, game), *expected, "on path {path} in {game:?}");
                }
            };
            thread::scope(|scope| {
                scope.spawn(move || solve_all(1));
                solve_all(2);
            });
        }
    }
}

fn laid_out(game: &Reference, words: u32) -> Guarded<Worker> {
    let mut worker = zeroed::<Worker>();
    call!(lay_out_board, &mut worker.geometry, &grid(game), words);
    worker
}

#[test]
fn the_geometry_counts_rows_from_the_top_and_mirrors_each_cell() {
    let set = |words: &[u64]| u128::from(words[0]) | u128::from(words[1]) << 64;
    for (width, height) in sizes() {
        let geometry = laid_out(&Reference::new(Rules::ConnectFour, width, height, 4), 2).geometry;
        let bit = |column: usize, row: usize| column * (height + 1) + row;
        let mut rows = [0; 2];
        for (column, row) in (0..width).flat_map(|column| (0..height).map(move |row| (column, row))) {
            let cell = bit(column, row);
            rows[(height - 1 - row) % 2] |= 1 << cell;
            assert_eq!(set(&geometry.single_cells[cell]), 1 << cell);
            assert_eq!(set(&geometry.mirror_cells[cell]), 1 << bit(width - 1 - column, row));
        }
        for lane in [0, 2] {
            assert_eq!([set(&geometry.upper_rows[lane..]), set(&geometry.lower_rows[lane..])], rows);
            assert_eq!(
                set(&geometry.spare_row[lane..]),
                (0..width).map(|column| 1 << bit(column, height)).sum()
            );
        }
    }
}

#[test]
fn the_network_sees_each_safe_move_and_a_mirror_image_alike() {
    let features = |game: &Reference| {
        let mut moves = vec![MoveFeatures::default(); MAX_GRID_SIDE];
        let count = call!(move_features, &mut *laid_out(game, 2), &grid(game), 1, moves.as_mut_ptr()).int();
        moves.truncate(count as usize);
        moves
    };
    let mut seen = 0;
    for positions in UNDECIDED.iter() {
        for (game, _) in positions.iter().filter(|(game, _)| game.owners.len() - game.plies > 13).take(8) {
            let (moves, images) = (features(game), features(&mirrored(game)));
            let columns: Vec<usize> = moves.iter().map(|each| each.column.into()).collect();
            assert!(moves.is_empty() || columns == game.safe_moves(), "{game:?}");
            for (each, image) in moves.iter().zip(images.iter().rev()) {
                let rows = size_of::<LocalWeights>() / size_of::<WeightRow>();
                assert!(each.rows.iter().all(|&row| usize::from(row) < rows));
                // The last row comes from the proof, which gives up the leftmost column.
                let [mut ours, mut theirs] =
                    [each, image].map(|side| side.rows[..MOVE_FEATURES - 1].to_vec());
                ours.sort();
                theirs.sort();
                assert_eq!(ours, theirs, "column {} of {game:?}", each.column);
                seen += 1;
            }
        }
    }
    assert!(seen > 1000);
}
