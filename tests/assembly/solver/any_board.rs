//! The searches of every size, and the driver above them, against plain negamax.

use crate::grids::{grid, mirrored, sizes, wide};
use crate::layout::*;
use crate::memory::Pages;
use crate::reference::negamax::Negamax;
use crate::reference::{Reference, Rules};
use crate::support::*;
use fastrand::Rng;
use std::sync::LazyLock;
use std::thread;

/// A position with this many empty cells. Random play seldom fills a large board, so most of it is
/// first filled with a pattern that has no three in a row.
pub fn late_position(empty_board: &Reference, empty_cells: usize, random: &mut Rng) -> Option<Reference> {
    let (mut game, width, height) = (empty_board.clone(), empty_board.width, empty_board.height);
    let mut heights = vec![0; width];
    while game.owners.len() - game.plies > 24 {
        let column =
            random.choice(Vec::from_iter((0..width).filter(|&column| heights[column] + 2 <= height)))?;
        for row in heights[column]..heights[column] + 2 {
            game.owners[(height - 1 - row) * width + column] = 1 + ((column / 2 + row) % 2) as u8;
        }
        (heights[column], game.plies) = (heights[column] + 2, game.plies + 2);
    }
    while game.owners.len() - game.plies > empty_cells {
        let goes_on = |&column: &usize| game.after(column).outcome == PLAYING;
        let safe = Vec::from_iter(game.safe_moves().into_iter().filter(goes_on));
        let column = random.choice(safe).or_else(|| game.legal_moves().into_iter().find(goes_on))?;
        game.play(column);
    }
    Some(game)
}

/// For each size, with four to connect and with another number: games to their end, and the scores.
static LATE: LazyLock<Vec<Vec<(Reference, i32)>>> = LazyLock::new(|| {
    let mut random = Rng::with_seed(3);
    let mut boards = Vec::new();
    for (width, height) in sizes() {
        for connect in [4, *random.choice(&[3, 5, 5, 6, 16]).unwrap().min(&width.max(height))] {
            let empty = Reference::new(Rules::ConnectFour, width, height, connect);
            let Some(start) = (0..20).find_map(|_| late_position(&empty, 8, &mut random)) else { continue };
            let (mut positions, mut negamax) = (Vec::new(), Negamax::default());
            for _ in 0..3 {
                let mut game = start.clone();
                while game.outcome == PLAYING {
                    positions.push((game.clone(), negamax.score(&game)));
                    game.play(random.choice(game.safe_moves()).unwrap_or(game.legal_moves()[0]));
                }
            }
            boards.push(positions);
        }
    }
    assert!(boards.len() > 2 * sizes().count() * 9 / 10);
    boards
});

pub fn rig_for(position: &Grid, path: u32) -> Box<Rig> {
    let mut rig = Rig::new(MIN_TABLE_WORDS, path);
    call!(choose_search, &mut rig.worker, position);
    rig
}

#[test]
fn scores_are_exact_and_every_bound_is_true_on_every_size() {
    let mut results = [0; 3];
    for positions in LATE.iter() {
        for path in paths().chain([PATH_PLAIN]) {
            let mut rig = rig_for(&grid(&positions[0].0), path);
            for &(ref game, score) in positions {
                let (position, cells) = (grid(game), game.owners.len() as u32);
                let immediate = call!(grid_immediate_score, &position).int();
                assert!([SCORE_NONE, score].contains(&immediate));
                if let Some(search) = rig.worker.search.filter(|_| immediate == SCORE_NONE) {
                    results[(score.signum() + 1) as usize] += 1;
                    let win = |plies: u32| call!(win_score, position.stones + plies, cells).int();
                    for target in 1 - win(4)..=win(3) {
                        let bound = entry!(search, &mut rig.worker, &position, target).int();
                        let is_true = if bound >= target { score >= bound } else { score <= bound };
                        assert!(is_true, "{bound} for {target} on path {path}: {score} in {game:?}");
                    }
                }
                for reach in [1, MAX_GRID_SCORE] {
                    let found = call!(grid_score, &mut rig.worker, &position, -reach, reach).int();
                    assert_eq!(found, score.clamp(-reach, reach), "on path {path} in {game:?}");
                }
            }
        }
    }
    assert!(results.iter().all(|&count| count > 50), "{results:?}");
}

#[test]
fn columns_are_scored_and_the_end_is_dated_on_every_size() {
    for positions in LATE.iter() {
        let Some((game, score)) = positions.iter().find(|(game, _)| game.owners.len() - game.plies == 6)
        else {
            continue;
        };
        let (position, mut negamax) = (grid(game), Negamax::default());
        let (mut rig, mut scores) = (rig_for(&position, PATH_PLAIN), vec![0; game.width]);
        let overall =
            call!(column_scores, &position, MAX_GRID_SCORE, scores.as_mut_ptr(), &rig.scorer()).int();
        let mut expected = vec![SCORE_NONE; game.width];
        for column in game.legal_moves() {
            expected[column] = -negamax.score(&game.after(column));
            let within = call!(grid_move_score, &position, column as u32, 0, 1, &rig.scorer()).int();
            assert_eq!(within, expected[column].clamp(0, 1));
        }
        assert_eq!((overall, &scores), (*score, &expected));
        let best = (0..game.width).filter(|&column| expected[column] == *score);
        let bits: i32 = best.clone().map(|column| 1 << column).sum();
        assert_eq!(call!(best_columns, scores.as_ptr(), position.width).int(), bits);
        assert_eq!(call!(best_columns, [SCORE_NONE; 16].as_ptr(), position.width).int(), 0);
        let best = best.min_by_key(|column| (2 * column).abs_diff(game.width - 1));
        assert_eq!(Some(call!(best_column, scores.as_ptr(), position.width).int() as usize), best);

        let mut end = game.clone();
        while let Some(column) =
            end.legal_moves().into_iter().min_by_key(|&column| negamax.score(&end.after(column)))
        {
            end.play(column);
        }
        let plies = call!(plies_to_end, *score, position.stones, game.owners.len() as u32).int();
        assert_eq!(plies as usize, end.plies - game.plies);
    }
}

#[test]
fn the_plain_table_tells_apart_keys_that_differ_in_any_column_and_respects_a_lock() {
    let memory = Pages::new(MIN_TABLE_WORDS * 8).unwrap();
    let table = Table { entries: memory.start().cast(), last: MIN_TABLE_WORDS as u64 - 1 };
    let bytes = || unsafe { std::slice::from_raw_parts_mut(memory.start(), MIN_TABLE_WORDS * 8) };
    let empty = Reference::new(Rules::ConnectFour, 16, 7, 4);
    for (target, score) in [(1, MAX_GRID_SCORE), (0, -MAX_GRID_SCORE), (0, 0), (1, 0)] {
        bytes().fill(0);
        call!(plain_store, &table, &grid(&empty), target, score);
        assert_eq!(call!(plain_probe, &table, &grid(&empty), target).int(), score);
        let unanswered = if score >= target { score + 1 } else { score };
        assert_eq!(call!(plain_probe, &table, &grid(&empty), unanswered).int(), SCORE_NONE);
    }

    // Wherever a neighbour's slot is, it holds this entry.
    let entry: Vec<u8> = bytes().chunks(16).find(|entry| entry[0] != 0).unwrap().into();
    bytes().chunks_mut(16).for_each(|slot| slot.copy_from_slice(&entry));
    for column in 1..16 {
        assert_eq!(call!(plain_probe, &table, &grid(&empty.after(column)), 1).int(), SCORE_NONE);
    }
    bytes().fill(0);
    call!(plain_store, &table, &grid(&empty), 1, 0);
    assert_eq!(call!(plain_probe, &table, &grid(&empty.after(0)), 1).int(), SCORE_NONE);

    bytes().chunks_mut(16).for_each(|slot| slot[0] = 0xff);
    let locked = bytes().to_vec();
    call!(plain_store, &table, &grid(&empty.after(3)), 1, 5);
    assert_eq!(call!(plain_probe, &table, &grid(&empty), 1).int(), SCORE_NONE);
    assert_eq!(bytes(), locked);
}

#[test]
fn threads_that_share_a_tiny_table_agree_with_one_alone() {
    let mut random = Rng::with_seed(4);
    for (width, height, connect) in [(9, 7, 4), (16, 7, 4), (6, 5, 4), (8, 8, 5)] {
        let empty = Reference::new(Rules::ConnectFour, width, height, connect);
        let games = std::iter::repeat_with(|| late_position(&empty, 14, &mut random));
        let positions: Vec<Grid> = games.flatten().take(12).map(|game| grid(&game)).collect();
        let score =
            |rig: &mut Rig, position: &Grid| call!(grid_score, &mut rig.worker, position, -60, 60).int();
        let mut alone = rig_for(&positions[0], PATH_PLAIN);
        let expected: Vec<i32> = positions.iter().map(|position| score(&mut alone, position)).collect();
        for path in paths().chain([PATH_PLAIN]) {
            let (far, busy) = (Pages::new(MIN_TABLE_WORDS * 8).unwrap(), Pages::new(BUSY_MARKS * 8).unwrap());
            let (far, busy) = (&far, &busy);
            thread::scope(|scope| {
                for _ in 0..3 {
                    scope.spawn(|| {
                        let mut rig = rig_for(&positions[0], path);
                        (rig.worker.far.entries, rig.worker.busy) = (far.start().cast(), busy.start().cast());
                        let found: Vec<i32> =
                            positions.iter().map(|position| score(&mut rig, position)).collect();
                        assert_eq!(found, expected, "{width}x{height} on path {path}");
                    });
                }
            });
        }
    }
}

#[test]
fn a_stopped_search_leaves_true_bounds_and_spoils_nothing() {
    // Three in a row on 5x4 is a win with the ninth stone.
    let (position, score) = (grid(&Reference::new(Rules::ConnectFour, 5, 4, 3)), 6);
    let mut rig = rig_for(&position, PATH_PLAIN);
    let mut seen = Vec::new();
    for limit in (0..).map(|power| 1 << power) {
        rig.worker.node_limit = rig.worker.nodes + limit;
        let found = call!(grid_score, &mut rig.worker, &position, -60, 60).int();
        let Bounds { low, high } = rig.worker.bounds;
        assert!((low..=high).contains(&score) && rig.worker.nodes <= rig.worker.node_limit + 1);
        seen.push(high - low);
        if found != SCORE_STOPPED {
            assert_eq!(found, score);
            break;
        }
    }
    assert!(seen[0] > seen[seen.len() - 1], "{seen:?}");
    for flag in [&raw mut rig.worker.cancelled, &raw mut rig.worker.finished] {
        rig.worker.node_limit = u64::MAX;
        unsafe { *flag = &1 };
        assert_eq!(call!(plain_search, &mut rig.worker, &position, 1).int(), SCORE_STOPPED);
        unsafe { *flag = &NEVER };
    }
}

#[test]
fn a_book_answers_for_its_own_positions_and_their_mirror_images_only() {
    let empty = Reference::new(Rules::ConnectFour, 16, 7, 4);
    let games: Vec<Reference> = (0..8)
        .flat_map(|one| (0..16).map(move |two| (one, two)))
        .map(|(one, two)| empty.after(one).after(two))
        .collect();
    let mut entries: Vec<(u128, i8)> = games
        .iter()
        .zip(-30..)
        .step_by(2)
        .map(|(game, score)| (wide(call!(grid_book_key, &grid(game))), (score / 4) as i8))
        .collect();
    entries.sort();
    let list: Vec<GridBookEntry> = entries
        .iter()
        .map(|&(key, score)| GridBookEntry { key: [key as u64, (key >> 64) as u64], score })
        .collect();
    let shape = Shape { width: 16, height: 7, connect: 4 };
    let book = GridBook { shape, stones: 2, list: list.as_ptr(), list_length: list.len() as u64 };
    for (game, score) in games.iter().zip(-30..) {
        let expected = if score % 2 == 0 { score / 4 } else { SCORE_NONE };
        assert_eq!(call!(grid_book_score, &book, &grid(game)).int(), expected);
        assert_eq!(call!(grid_book_score, &book, &grid(&mirrored(game))).int(), expected);
        assert_eq!(call!(grid_book_score, &book, &Grid { connect: 5, ..grid(game) }).int(), SCORE_NONE);
    }
    let mut rig = rig_for(&grid(&empty), PATH_BASELINE);
    rig.worker.grid_book = &book;
    assert_eq!(
        (call!(grid_score, &mut rig.worker, &grid(&games[0]), -60, 60).int(), rig.worker.nodes),
        (-7, 0)
    );
}

#[test]
fn the_plain_search_agrees_with_the_tuned_one_on_the_standard_board() {
    let mut random = Rng::with_seed(6);
    let (mut tuned, mut plain) = (Rig::new(1 << 12, PATH_BASELINE), Rig::new(1 << 16, PATH_PLAIN));
    for _ in 0..40 {
        let (game, moves) = Reference::quiet_game(20, &mut random);
        call!(choose_search, &mut plain.worker, &grid(&game));
        let score = call!(board_score, &*board_after(&moves), -60, 60, &plain.scorer()).int();
        assert_eq!(tuned.score(bitboards(&game), -60, 60), score);
    }
    assert!(plain.worker.nodes > tuned.worker.nodes);
}

#[test]
fn a_game_that_ends_within_nine_plies_takes_under_a_million_nodes() {
    let mut random = Rng::with_seed(9);
    let stalled =
        [(10, 11, "ddgfgicgffiddiccfbg"), (16, 7, "hbbhimkjmoomcpnomfnpoooop"), (9, 9, ""), (13, 4, "")];
    for (width, height, moves) in stalled {
        let empty = Reference::new(Rules::ConnectFour, width, height, 4);
        let mut games =
            vec![moves.bytes().fold(empty.clone(), |game, letter| game.after((letter - b'a').into()))];
        while games.len() < 40 {
            let play = |game: Reference, _| Some(game.after(random.choice(game.safe_moves())?));
            games.extend((0..15 + games.len() % 8).try_fold(empty.clone(), play));
        }
        let (mut plain, mut short) = (rig_for(&grid(&empty), PATH_PLAIN), 0);
        for position in games.iter().filter(|game| game.outcome == PLAYING).map(grid) {
            let slowest = call!(win_score, position.stones + 9, (width * height) as u32).int();
            plain.worker.node_limit = plain.worker.nodes + 100_000;
            let mut within =
                |floor: i32| call!(grid_score, &mut plain.worker, &position, floor, floor + 1).int();
            let sign = match (within(slowest - 1) == slowest, within(-slowest) == -slowest) {
                (false, false) => continue,
                (wins, _) => {
                    if wins {
                        1
                    } else {
                        -1
                    }
                }
            };
            for reach in [1, MAX_GRID_SCORE] {
                let mut rig = rig_for(&position, PATH_BASELINE);
                rig.worker.node_limit = 1_000_000;
                let score = call!(grid_score, &mut rig.worker, &position, -reach, reach).int();
                assert!(
                    score != SCORE_STOPPED && sign * score >= slowest.min(reach),
                    "{score} in {position:?}"
                );
            }
            short += 1;
        }
        assert!(short > 5, "{short} on {width}x{height}");
    }
}
