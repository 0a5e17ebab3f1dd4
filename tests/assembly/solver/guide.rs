//! The guide against the same sums written out plainly, and what the search makes of it.

use super::any_board::rig_for;
use crate::grids::grid;
use crate::layout::*;
use crate::reference::{PLAYING, Reference, Rules};
use crate::support::*;
use fastrand::Rng;
use std::{array, ptr};

/// A game of safe moves that is not over within two plies.
fn game_with(width: usize, stones: usize, random: &mut Rng) -> Reference {
    let empty = Reference::new(Rules::ConnectFour, width, GUIDE_HEIGHT, 4);
    let mut game = empty.clone();
    while game.plies < stones {
        game.play(random.choice(game.safe_moves()).unwrap());
        if game.outcome != PLAYING || game.safe_moves().is_empty() {
            game = empty.clone();
        }
    }
    game
}

fn questions(seed: u64) -> Vec<(Reference, i32)> {
    let mut random = Rng::with_seed(seed);
    let question = |width| {
        let game = game_with(width, random.usize(..3 * width), &mut random);
        (game, GUIDE_LOWEST_TARGET + random.i32(0..GUIDE_TARGETS as i32))
    };
    (GUIDE_LEAST_WIDTH..=MAX_GRID_SIDE).cycle().take(160).map(question).collect()
}

/// The rows of each column, in the order of its features.
fn rows_of<'a>(inputs: &'a GuideInputs, game: &Reference, target: i32) -> Vec<Vec<&'a GuideRow>> {
    let owner = |column: usize, row: usize| game.owners[(GUIDE_HEIGHT - 1 - row) * game.width + column];
    let pattern = |owners: [u8; 4], side| (0..4).map(|at| usize::from(owners[at] == side) << at).sum();
    let lines = [[0; 4], [1; 4], [2; 4], [3; 4], [3, 2, 1, 0], [0, 1, 2, 3]];
    let mut empties = game.owners.len() - game.plies;
    while empties > GUIDE_MOST_EMPTIES {
        empties -= 2;
    }
    let rows_for = |column: usize| {
        let mut rows = Vec::new();
        for (line, place) in (0..lines.len()).flat_map(|line| (0..4).map(move |place| (line, place))) {
            let start = column.checked_sub(place).filter(|start| start + 4 <= game.width);
            let four = start.map(|start| array::from_fn(|at| owner(start + at, lines[line][at])));
            rows.push(match four.map(|four| [pattern(four, 1), pattern(four, 2)]) {
                Some([x, 0usize]) => &inputs.lines[line][x][place],
                Some([0, o]) => &inputs.lines[line][16 + o][place],
                _ => &inputs.nothing,
            });
        }
        for place in 0..GUIDE_VIEW {
            let seen = (column + GUIDE_REACH).checked_sub(place).filter(|&seen| seen < game.width);
            rows.push(seen.map_or(&inputs.nothing, |seen| {
                let owners = array::from_fn(|row| owner(seen, row));
                let height = owners.iter().filter(|&&owner| owner != 0).count();
                &inputs.columns[1 << height | pattern(owners, 2)][place]
            }));
        }
        rows.push(&inputs.questions[(target - GUIDE_LOWEST_TARGET) as usize][empties]);
        rows
    };
    (0..game.width).map(rows_for).collect()
}

fn plus_products(row: &GuideRow, signals: &[GuideRow], matrices: &[GuideMatrix]) -> GuideRow {
    array::from_fn(|output| {
        let mut sum = 0i32;
        for (signal, matrix) in signals.iter().zip(matrices) {
            for (input, &value) in signal.iter().enumerate() {
                sum = sum.wrapping_add(i32::from(value) * i32::from(matrix[input / 2][output][input % 2]));
            }
        }
        row[output].saturating_add((sum >> GUIDE_MATRIX_BITS).clamp(-32768, 32767) as i16)
    })
}

fn advice_on(weights: &GuideWeights, game: &Reference, target: i32) -> Vec<Advice> {
    let signal = |state: &GuideRow| state.map(|unit| unit.max(0));
    let total = |rows: &Vec<&GuideRow>| {
        array::from_fn(|unit| rows.iter().fold(0, |sum: i16, row| sum.saturating_add(row[unit])))
    };
    let mut states: Vec<GuideRow> = rows_of(&weights.inputs, game, target).iter().map(total).collect();
    for block in &weights.blocks {
        let edge = [[0; GUIDE_UNITS]];
        let signals = [&edge[..], &Vec::from_iter(states.iter().map(signal)), &edge].concat();
        let pool = |join: fn(i16, i16) -> i16| {
            array::from_fn(|unit| signals.iter().map(|signal| signal[unit]).fold(0, join))
        };
        let pooled = [pool(|sum, unit| sum.saturating_add(unit >> GUIDE_POOL_BITS)), pool(i16::max)];
        let from_board = plus_products(&block.bias, &pooled, &block.board);
        for (state, nearby) in states.iter_mut().zip(signals.windows(3)) {
            let heard = plus_products(&from_board, nearby, &block.neighbours);
            *state = plus_products(state, &[signal(&heard)], &[block.back]);
        }
    }
    let advice = |state| {
        let [odds, cost_if_yes, cost_if_no, merit, ..] =
            plus_products(&weights.advice_bias, &[signal(state)], &[weights.advice]);
        Advice { odds, cost_if_yes, cost_if_no, merit }
    };
    states.iter().map(advice).collect()
}

/// Fills the guide's weights with noise of up to this size.
fn scramble(rig: &mut Rig, most: i16, random: &mut Rng) {
    let count = size_of::<GuideWeights>() / 2;
    let weights = unsafe { std::slice::from_raw_parts_mut(rig.worker.guide as *mut i16, count) };
    weights.fill_with(|| random.i16(-most..=most));
}

#[test]
fn each_column_sees_its_fours_its_neighbours_and_the_question() {
    let inputs = zeroed::<GuideInputs>();
    let number = |row: &&GuideRow| {
        ((ptr::from_ref(*row).addr() - ptr::from_ref(&*inputs).addr()) / size_of::<GuideRow>()) as u16
    };
    for (game, target) in questions(1) {
        let mut features = zeroed::<GuideFeatures>();
        features.rows.as_flattened_mut().fill(u16::MAX);
        call!(guide_features, &grid(&game), target, &mut *features);
        for (found, rows) in features.rows.iter().zip(rows_of(&inputs, &game, target)) {
            assert_eq!(found[..], Vec::from_iter(rows.iter().map(number)), "{target} in {game:?}");
        }
    }
}

#[test]
fn every_path_gives_the_advice_that_the_sums_do_even_where_they_overflow() {
    let (mut rig, mut random) = (Rig::new(MIN_TABLE_WORDS, PATH_BASELINE), Rng::with_seed(2));
    for noise in [None, Some(300), Some(i16::MAX)] {
        noise.inspect(|&most| scramble(&mut rig, most, &mut random));
        for (game, target) in questions(3).iter().take(40) {
            let (weights, position) = (rig.worker.guide, grid(game));
            let expected = advice_on(unsafe { &*weights }, game, *target);
            for path in paths() {
                let mut advice = vec![Advice::default(); game.width];
                match path {
                    PATH_BASELINE => {
                        call!(consult_guide_baseline, weights, &position, *target, advice.as_mut_ptr())
                    }
                    _ => call!(consult_guide_avx2, weights, &position, *target, advice.as_mut_ptr()),
                };
                assert_eq!(advice, expected, "on path {path}, with noise {noise:?}, in {game:?}");
            }
        }
    }
}

#[test]
fn no_advice_can_make_an_answer_wrong_and_each_path_searches_the_same_tree() {
    let mut random = Rng::with_seed(4);
    for width in [9, 12, 13, 14] {
        let games = Vec::from_iter((0..12).map(|at| game_with(width, 4 * width - 25 - at % 2, &mut random)));
        let solve_all = |path, prepare: &dyn Fn(&mut Rig)| {
            let mut rig = rig_for(&grid(&games[0]), path);
            prepare(&mut rig);
            let score = |game| call!(grid_score, &mut rig.worker, &grid(game), -2, 2).int();
            (Vec::from_iter(games.iter().map(score)), rig.worker.nodes)
        };
        let (scores, unguided) = solve_all(PATH_BASELINE, &|rig| rig.worker.guide = ptr::null());
        for noise in [None, Some(300)] {
            let prepare = |rig: &mut Rig| _ = noise.map(|most| scramble(rig, most, &mut Rng::with_seed(5)));
            let found = Vec::from_iter(paths().map(|path| solve_all(path, &prepare)));
            assert!(found.iter().all(|each| *each == (scores.clone(), found[0].1)), "{found:?} on {width}");
            assert_ne!(found[0].1, unguided, "the guide was not asked on {width}");
        }
    }
}

#[test]
fn the_guide_saves_nodes() {
    let empty = grid(&Reference::new(Rules::ConnectFour, 9, GUIDE_HEIGHT, 4));
    let [guided, unguided] = [true, false].map(|is_guided| {
        let mut rig = Rig::new(1 << 20, paths().last().unwrap());
        if !is_guided {
            rig.worker.guide = ptr::null();
        }
        call!(choose_search, &mut rig.worker, &empty);
        assert_eq!(call!(grid_score, &mut rig.worker, &empty, -1, 1).int(), -1);
        rig.worker.nodes
    });
    assert!(guided * 3 < unguided * 2, "{guided} against {unguided}");
}
