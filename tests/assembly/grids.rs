//! The rules on any board, against the reference's cell-by-cell answers.

use crate::layout::*;
use crate::reference::{Reference, Rules};
use crate::support::*;
use fastrand::Rng;
use std::collections::BTreeSet;

/// Every width and height that fits.
pub fn sizes() -> impl Iterator<Item = (usize, usize)> {
    let all = (4..=16).flat_map(|width| (4..=16).map(move |height| (width, height)));
    all.filter(|(width, height)| width * (height + 1) <= 128)
}

fn bit_of(game: &Reference, cell: usize) -> usize {
    cell % game.width * (game.height + 1) + game.height - 1 - cell / game.width
}

fn set(game: &Reference, cells: impl Iterator<Item = usize>) -> u128 {
    cells.map(|cell| 1 << bit_of(game, cell)).sum()
}

pub fn grid(game: &Reference) -> Grid {
    let words = |wanted: &dyn Fn(usize) -> bool| {
        let cells = set(game, (0..game.owners.len()).filter(|&cell| wanted(cell)));
        [cells as u64, (cells >> 64) as u64]
    };
    Grid {
        mine: words(&|cell| game.owners[cell] == game.mover()),
        theirs: words(&|cell| game.owners[cell] == 3 - game.mover()),
        width: game.width as u32,
        height: game.height as u32,
        connect: game.connect as u32,
        stones: game.plies as u32,
        bottom_row: words(&|cell| cell / game.width == game.height - 1),
        all_cells: words(&|_| true),
    }
}

pub fn wide(returned: crate::checked::Returned) -> u128 {
    u128::from(returned.rdx) << 64 | u128::from(returned.rax)
}

pub fn mirrored(game: &Reference) -> Reference {
    let mut mirrored = game.clone();
    mirrored.owners.chunks_mut(game.width).for_each(<[u8]>::reverse);
    mirrored
}

#[test]
fn a_board_has_a_grid_exactly_when_it_fits() {
    for (width, height) in (4..=16).flat_map(|width| (4..=16).map(move |height| (width, height))) {
        let (game, mut found) = (Reference::new(Rules::ConnectFour, width, height, 4), zeroed::<Grid>());
        let fits = width * (height + 1) <= 128;
        let shape = Shape { width: width as u32, height: height as u32, connect: 4 };
        assert_eq!(call!(empty_grid, &mut *found, &shape).int(), i32::from(fits));
        assert!(!fits || *found == grid(&game));
        assert_eq!(call!(grid_of_board, &mut *found, &*board_for(&game)).int(), i32::from(fits));
    }
    let other_game = board_for(&Reference::new(Rules::TicTacToe, 5, 5, 4));
    assert_eq!(call!(grid_of_board, &mut *zeroed::<Grid>(), &*other_game).int(), 0);
}

#[test]
fn each_question_gets_the_references_answer_on_every_size() {
    let mut random = Rng::with_seed(1);
    for (width, height) in sizes() {
        for connect in [4, random.usize(3..=width.max(height))] {
            let mut game = Reference::new(Rules::ConnectFour, width, height, connect);
            let mut board = board_for(&game);
            while let Some(column) = random.choice(game.legal_moves()) {
                let mut position = grid(&game);
                if random.usize(..4) == 0 {
                    check_forms(&game, &board);
                    check_threats(&game);
                }
                let cell = call!(grid_landing, &position, column as u32).int();
                assert_eq!(cell as usize, bit_of(&game, game.landing(column)));
                call!(grid_place, &raw mut position, &raw const position, cell as u32);
                game.play(column);
                call!(play_move, &mut *board, column as u32);
                assert_eq!(position, grid(&game));
                assert_eq!(call!(grid_outcome, &position).int() as u32, game.outcome);
                let has_won = game.outcome == u32::from(3 - game.mover());
                assert_eq!(call!(grid_has_line, &position, &position.theirs).int(), i32::from(has_won));
            }
        }
    }
}

#[test]
fn a_quiet_game_backs_out_of_dead_ends_and_is_never_about_to_end() {
    for (width, height, connect, stones, is_reached) in
        [(7, 6, 4, 38, true), (9, 7, 4, 45, true), (16, 7, 3, 110, false)]
    {
        let (mut game, mut moves) =
            (Reference::new(Rules::ConnectFour, width, height, connect), [0_u16; GRID_BITS]);
        let length = call!(longest_quiet_game, &grid(&game), stones, &mut 5_u64, &mut moves).int();
        assert!(length > 0 && length <= stones && (length == stones) == is_reached, "{length}");
        for &column in &moves[..length as usize] {
            game.play(column.into());
            assert!(game.winning_moves(game.mover()).is_empty() && !game.safe_moves().is_empty());
        }
    }
}

#[test]
fn a_quiet_move_is_any_after_which_the_game_lasts_two_more_plies() {
    let (mut random, mut seed, mut dead_ends) = (Rng::with_seed(2), 0_u64, 0);
    for (width, height, connect) in [(4, 4, 4), (5, 4, 3), (7, 6, 4), (16, 7, 4), (7, 16, 5)] {
        let mut game = Reference::new(Rules::ConnectFour, width, height, connect);
        loop {
            let mut quiet = game.legal_moves();
            quiet.retain(|&column| {
                let after = game.after(column);
                after.winning_moves(after.mover()).is_empty() && !after.safe_moves().is_empty()
            });
            let position = grid(&game);
            let chosen = BTreeSet::from_iter((0..300).map(|_| call!(quiet_move, &position, &mut seed).int()));
            let Some(&column) = random.choice(&quiet) else {
                assert_eq!(chosen, BTreeSet::from([NO_MOVE]));
                dead_ends += usize::from(game.plies + 1 < width * height);
                break;
            };
            assert_eq!(chosen, quiet.iter().map(|&column| column as i32).collect());
            game.play(column);
        }
    }
    assert!(dead_ends > 0);
}

fn check_forms(game: &Reference, board: &Board) {
    let (position, mut found) = (grid(game), Grid::default());
    assert_eq!((call!(grid_of_board, &mut found, board).int(), found), (1, position));
    call!(grid_mirror, &mut found, &position);
    assert_eq!(found, grid(&mirrored(game)));
    for (cell, &owner) in game.owners.iter().enumerate() {
        let (column, row) = (cell % game.width, game.height - 1 - cell / game.width);
        assert_eq!(call!(grid_stone, &position, column as u32, row as u32).int(), i32::from(owner));
    }

    let key = |game: &Reference| {
        let stones_in =
            |column| game.owners.iter().skip(column).step_by(game.width).filter(|&&owner| owner != 0).count();
        let markers: u128 =
            (0..game.width).map(|column| 1 << (column * (game.height + 1) + stones_in(column))).sum();
        markers | set(game, (0..game.owners.len()).filter(|&cell| game.owners[cell] == game.mover()))
    };
    assert_eq!(wide(call!(grid_key, &position)), key(game));
    assert_eq!(wide(call!(grid_book_key, &position)), key(game).min(key(&mirrored(game))));

    let mut bits = Bitboards::default();
    let is_standard = (game.width, game.height, game.connect) == (7, 6, 4);
    assert_eq!(call!(bitboards_of_grid, &mut bits, &position).int(), i32::from(is_standard));
    if is_standard {
        call!(grid_of_bitboards, &mut found, &bits);
        assert_eq!((bits, found), (bitboards(game), position));
    }
}

fn check_threats(game: &Reference) {
    let (position, mut found) = (grid(game), 0_u128);
    call!(grid_threats, &position, &position.mine, &mut found);
    let is_threat =
        |&cell: &usize| game.owners[cell] == 0 && !game.line_through(cell, game.mover()).is_empty();
    assert_eq!(found, set(game, (0..game.owners.len()).filter(is_threat)));
    assert_eq!(call!(count_cells, &position.theirs).int() as usize, game.plies.div_ceil(2));
    for full in (0..game.width).filter(|column| !game.legal_moves().contains(column)) {
        assert_eq!(call!(grid_landing, &position, full as u32).int(), NO_MOVE);
    }
    let can_win = !game.winning_moves(game.mover()).is_empty();
    assert_eq!(call!(grid_can_win, &position).int(), i32::from(can_win));
    if can_win {
        return;
    }
    let safe = game.safe_moves();
    assert_eq!(call!(grid_safe_moves, &position, &mut found).int() as usize, safe.len());
    assert_eq!(found, set(game, safe.iter().map(|&column| game.landing(column))));

    let mut expected = safe.clone();
    expected.sort_by_cached_key(|&column| {
        let after = game.after(column);
        let is_threat =
            |&cell: &usize| after.owners[cell] == 0 && !after.line_through(cell, game.mover()).is_empty();
        std::cmp::Reverse((
            (0..after.owners.len()).filter(is_threat).count(),
            column.min(game.width - 1 - column),
        ))
    });
    let order = listed(|moves| {
        call!(plain_order_moves, &position, &mut found, moves);
        safe.len() as i32
    });
    assert_eq!(Vec::from_iter(order.iter().map(|cell| cell / (game.height + 1))), expected);
}
