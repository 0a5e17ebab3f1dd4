//! Lists of moves, and the way back from a board to one.

use super::short_strings;
use crate::layout::*;
use crate::memory::{Guarded, lend};
use crate::reference::{self, Reference, Rules};
use crate::support::*;
use fastrand::Rng;
use std::collections::HashSet;

#[test]
fn a_list_is_split_as_its_game_requires() {
    for (game, separators, is_terse) in [
        (Reference::standard(), " \t;,", true),
        (Reference::new(Rules::ConnectFour, 10, 4, 4), " \t;,", false),
        (Reference::new(Rules::TicTacToe, 3, 3, 3), " \t;", false),
    ] {
        let board = board_for(&game);
        for input in short_strings(b"1, \t;") {
            let rest = str::from_utf8(&input).unwrap().trim_start_matches(|c| separators.contains(c));
            let word = rest.split(|c| separators.contains(c)).next().unwrap();
            lend(&input, |text, length| {
                let found = call!(next_in_list, &*board, text, text.wrapping_add(length));
                assert_eq!((found.rax - text as u64) as usize, length - rest.len());
                assert_eq!(found.rdx as usize, if is_terse { word.len().min(1) } else { word.len() });
            });
        }
    }
}

#[test]
fn columns_can_be_written_from_zero() {
    let (board, mut written) = (board_after(""), zeroed::<[u8; 3]>());
    for column in 0..16_u32 {
        call!(format_column_from_zero, &*board, column, &mut *written);
        assert_eq!(text(written.as_ptr() as u64), column.to_string());
    }
}

/// The board with these stones, if the assembly finds no fault in them.
fn set_up(empty: &Reference, owners: &[u8]) -> Option<Guarded<Board>> {
    let mut board = board_for(empty);
    let stones = owners.iter().filter(|&&owner| owner != 0).count() as u32;
    board.turn = call!(side_after, stones).int() as u32;
    assert_eq!(board.turn, stones % 2);
    for (cell, &owner) in owners.iter().enumerate().filter(|(_, owner)| **owner != 0) {
        entry!(table(&board).put, &mut *board, cell as u32, u32::from(owner));
    }
    (call!(check_position, &mut *board).int() as u32 == POSSIBLE).then_some(board)
}

/// What `find_history` returns. An order that it finds is checked by playing it.
fn search(empty: &Reference, board: &Board, owners: &[u8]) -> i32 {
    let (mut columns, mut scratch) = (zeroed::<[u8; 256]>(), zeroed::<[u8; HISTORY_SCRATCH_SIZE]>());
    scratch.fill(0xff);
    let found = call!(find_history, board, &mut *columns, &mut *scratch).int();
    if found == POSSIBLE as i32 {
        let mut game = empty.clone();
        for &column in &columns[..board.plies as usize] {
            assert!(game.legal_moves().contains(&column.into()));
            game.play(column.into());
        }
        assert_eq!(game.owners, owners);
    }
    found
}

/// Whether some game leads from `game` to these stones, by trying every one.
fn can_reach(game: &Reference, owners: &[u8], seen: &mut HashSet<Vec<u8>>) -> bool {
    game.owners == owners
        || seen.insert(game.owners.clone())
            && (game.legal_moves().into_iter()).any(|column| {
                owners[game.landing(column)] == game.mover() && can_reach(&game.after(column), owners, seen)
            })
}

#[test]
fn a_board_has_a_history_exactly_when_some_game_reaches_it() {
    let mut random = Rng::with_seed(3);
    for (width, height, connect) in [(4, 4, 3), (5, 4, 4), (7, 6, 4), (4, 9, 4)] {
        let empty = Reference::new(Rules::ConnectFour, width, height, connect);
        let mut verdicts = [0, 0];
        for _ in 0..1000 {
            let mut stones: Vec<u8> = (0..random.usize(..17)).map(|ply| 1 + ply as u8 % 2).collect();
            random.shuffle(&mut stones);
            let mut owners = vec![0; width * height];
            for stone in stones {
                let column = random
                    .choice((0..width).filter(|&column| owners[column] == 0).collect::<Vec<_>>())
                    .unwrap();
                let cell = (column..owners.len()).step_by(width).rfind(|&cell| owners[cell] == 0).unwrap();
                owners[cell] = stone;
            }
            let Some(board) = set_up(&empty, &owners) else { continue };
            let is_reached = can_reach(&empty, &owners, &mut HashSet::new());
            assert_eq!(
                search(&empty, &board, &owners) as u32,
                if is_reached { POSSIBLE } else { IMPOSSIBLE_ORDER }
            );
            verdicts[usize::from(is_reached)] += 1;
        }
        assert!(verdicts[0] > 5 && verdicts[1] > 5, "{verdicts:?}");
    }
}

#[test]
fn a_game_on_a_large_board_is_never_called_impossible() {
    let (mut random, mut found) = (Rng::with_seed(4), 0);
    for (width, height) in [(9, 7), (13, 4), (8, 8), (16, 16)].repeat(10) {
        let empty = Reference::new(Rules::ConnectFour, width, height, 5);
        let mut game = empty.clone();
        while game.outcome == reference::PLAYING && game.plies < 60 {
            game.play(random.choice(game.legal_moves()).unwrap());
        }
        let result = search(&empty, &set_up(&empty, &game.owners).unwrap(), &game.owners);
        assert_ne!(result, IMPOSSIBLE_ORDER as i32);
        found += usize::from(result == POSSIBLE as i32);
    }
    assert!(found >= 36, "{found}");
}
