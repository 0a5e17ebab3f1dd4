//! The computer's levels.

use crate::layout::*;
use crate::reference::negamax::Negamax;
use crate::reference::{Reference, Rules};
use crate::support::*;
use fastrand::Rng;
use std::collections::HashSet;

fn choose(board: &Board, level: u32, seed: u64, scorer: &Scorer) -> usize {
    call!(choose_move, board, level, seed, scorer).int() as usize
}

#[test]
fn the_generator_is_splitmix64() {
    let mut state = 0_u64;
    let outputs = [(); 3].map(|()| call!(random_next, &mut state).rax);
    assert_eq!(outputs, [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4, 0x06c4_5d18_8009_454f]);
    assert_ne!(call!(random_seed).rax, call!(random_seed).rax);
    for limit in 1..200_u32 {
        let expected = (u128::from(call!(random_next, &mut state.clone()).rax) * u128::from(limit)) >> 64;
        let moves: Vec<u16> = (100..300).collect();
        assert_eq!(call!(random_move, &mut state.clone(), &moves[..], limit).int(), 100 + expected as i32);
        assert_eq!(call!(random_below, &mut state, limit).int(), expected as i32);
    }
}

#[test]
fn random_and_basic_draw_evenly_from_the_legal_columns() {
    let (board, mut rig) = (board_after("111111"), Rig::new(256, PATH_BASELINE));
    for level in [LEVEL_RANDOM, LEVEL_BASIC] {
        let mut counts = [0; COLUMNS];
        (0..6000).for_each(|seed| counts[choose(&board, level, seed, &rig.scorer())] += 1);
        assert!(counts[0] == 0 && counts[1..].iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    }
}

#[test]
fn basic_wins_before_it_blocks_and_blocks_only_what_can_be_played() {
    let mut rig = Rig::new(256, PATH_BASELINE);
    let mut choices = |moves: &str| {
        (0..200)
            .map(|seed| choose(&board_after(moves), LEVEL_BASIC, seed, &rig.scorer()))
            .collect::<HashSet<_>>()
    };
    assert_eq!(choices("121212"), HashSet::from([0]));
    assert_eq!(choices("12121"), HashSet::from([0]));
    assert_eq!(choices("1212127"), HashSet::from([1]));
    // O's three in the second row is not yet a threat: column 4 is empty.
    assert_eq!(choices("13217273").len(), COLUMNS);
}

#[test]
fn no_level_from_basic_up_misses_a_win_or_a_block() {
    let mut random = Rng::with_seed(1);
    let boards = [
        Reference::standard(),
        Reference::new(Rules::ConnectFour, 9, 7, 4),
        Reference::new(Rules::TicTacToe, 7, 7, 4),
    ];
    for mut game in boards.iter().cycle().take(60).cloned() {
        let (mut board, mut rig) = (board_for(&game), Rig::with_book());
        while let Some(choice) = random.choice(game.legal_moves()) {
            let (wins, blocks) = (game.winning_moves(game.mover()), game.winning_moves(3 - game.mover()));
            let due = if wins.is_empty() { blocks } else { wins };
            // `master` is `perfect` or `expert`.
            for level in (LEVEL_BASIC..LEVEL_COUNT)
                .filter(|&level| level != LEVEL_MASTER)
                .filter(|&level| !due.is_empty() && call!(level_exists, &*board, level).int() != 0)
            {
                assert!(
                    due.contains(&choose(&board, level, random.u64(..), &rig.scorer())),
                    "{} in {game:?}",
                    text(call!(level_name, level).rax)
                );
            }
            game.play(choice);
            call!(play_move, &mut *board, choice as u32);
        }
    }
}

/// Minimax to a depth, over the game's own candidates and evaluation, with nothing pruned.
fn minimax(board: &Board, choice: usize, depth: u32) -> i32 {
    let mut after = *board;
    call!(play_move, &mut after, choice as u32);
    match after.outcome {
        PLAYING if depth == 1 => -entry!(table(&after).evaluate, &after).int(),
        PLAYING => {
            let replies = listed(|moves| entry!(table(&after).candidates, &after, moves).int());
            -replies.into_iter().map(|reply| minimax(&after, reply, depth - 1)).max().unwrap()
        }
        DRAWN => 0,
        winner => (WIN_VALUE - after.plies as i32) * if winner == board.turn + 1 { 1 } else { -1 },
    }
}

#[test]
fn the_general_search_finds_the_minimax_value() {
    let mut random = Rng::with_seed(2);
    let boards = [
        Reference::standard(),
        Reference::new(Rules::TicTacToe, 5, 5, 4),
        Reference::new(Rules::InkWar, 8, 8, 0),
        Reference::new(Rules::Atoms, 8, 8, 0),
    ];
    for mut game in boards.iter().cycle().take(24).cloned() {
        let mut board = board_for(&game);
        while let Some(choice) = random.choice(game.legal_moves()) {
            if random.usize(..game.owners.len() / 3) == 0 {
                let mut search = zeroed::<Search>();
                call!(limit_search, &mut *search, &*board, LEVEL_MEDIUM, &NEVER);
                assert_eq!(search.max_depth, table(&board).strengths[0].depth);
                (search.max_depth, search.noise, search.node_limit) =
                    (if game.rules == Rules::Atoms { 2 } else { 3 }, 0, u64::MAX);
                let moves = listed(|moves| entry!(table(&board).candidates, &*board, moves).int());
                let expected =
                    |depth| moves.iter().map(|&choice| minimax(&board, choice, depth)).collect::<Vec<i32>>();

                let best = call!(search_best_move, &mut *search, &*board).int() as usize;
                assert_eq!(Some(search.value), expected(search.depth).into_iter().max());
                assert_eq!(minimax(&board, best, search.depth), search.value);
                let (list, mut values) =
                    (moves.iter().map(|&choice| choice as u16).collect::<Vec<_>>(), vec![0; moves.len()]);
                call!(
                    search_every_move,
                    &mut *search,
                    &*board,
                    &list[..],
                    list.len() as u32,
                    &mut values[..]
                );
                assert_eq!(values, expected(search.depth));
            }
            game.play(choice);
            call!(play_move, &mut *board, choice as u32);
        }
    }
}

/// Every move that `perfect` picks under some seed keeps the best score, and it picks them all.
fn assert_perfect(board: &Board, game: &Reference, negamax: &mut Negamax, scorer: &Scorer) {
    let score = negamax.score(game);
    let blocks = game.winning_moves(3 - game.mover());
    let mut best: HashSet<usize> = game
        .legal_moves()
        .into_iter()
        .filter(|&choice| -negamax.score(&game.after(choice)) == score)
        .collect();
    if game.rules == Rules::ConnectFour && game.winning_moves(game.mover()).is_empty() && !blocks.is_empty() {
        best.retain(|choice| blocks.contains(choice));
    }
    let mut picked = HashSet::new();
    for mut seed in 0..200_u64 {
        picked.insert(call!(perfect_move, board, &mut seed, scorer).int() as usize);
        if seed % 2 == 0 && picked.len() >= best.len() {
            break;
        }
    }
    assert_eq!(picked, best, "{game:?}");
}

#[test]
fn perfect_takes_the_fastest_win_or_slowest_loss_and_varies() {
    let (mut random, mut rig) = (Rng::with_seed(3), Rig::new(1 << 12, PATH_BASELINE));
    for _ in 0..150 {
        let ((game, moves), mut negamax) =
            (Reference::quiet_game(random.usize(30..40), &mut random), Negamax::default());
        assert_perfect(&board_after(&moves), &game, &mut negamax, &rig.scorer());
        for column in game.legal_moves() {
            let score =
                call!(move_score, &*board_after(&moves), column as u32, -3_i32, MAX_SCORE, &rig.scorer())
                    .int();
            assert_eq!(score, (-negamax.score(&game.after(column))).max(-3));
        }
    }
}

/// In every position there is, so against every opponent: a drawn game is never lost.
#[test]
fn perfect_tic_tac_toe_is_perfect_everywhere() {
    let (mut rig, mut negamax) = (Rig::new(256, PATH_BASELINE), Negamax::default());
    let empty = Reference::new(Rules::TicTacToe, 3, 3, 3);
    assert_eq!(negamax.score(&empty), 0);
    let (mut waiting, mut seen) = (vec![(*board_for(&empty), empty)], HashSet::new());
    while let Some((board, game)) = waiting.pop() {
        if seen.insert(game.owners.clone()) && game.outcome == PLAYING {
            assert_perfect(&board, &game, &mut negamax, &rig.scorer());
            for choice in game.legal_moves() {
                let mut after = board;
                call!(play_move, &mut after, choice as u32);
                waiting.push((after, game.after(choice)));
            }
        }
    }
    assert_eq!(seen.len(), 5478);
}
