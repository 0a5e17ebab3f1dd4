//! Threats, forcing wins and follow-ups, on boards of every shape.

use crate::layout::*;
use crate::reference::{Reference, Rules};
use crate::support::*;
use fastrand::Rng;
use std::collections::HashMap;

pub fn board_like(game: &Reference, moves: &[u16]) -> crate::memory::Guarded<Board> {
    let mut board = board_for(game);
    for &choice in moves {
        call!(play_move, &mut *board, u32::from(choice));
    }
    board
}

/// Safe moves, for as long as there are any that leave the game open. They often follow up.
pub fn careful_moves(start: &Reference, most: usize, random: &mut Rng) -> Vec<u16> {
    let (mut rack, mut moves) = (rack_of(&board_for(start)), Vec::new());
    while moves.len() < most.min(start.owners.len() - 1) {
        let wins = call!(threatened_columns, &*rack, rack.turn, 0_u32).int();
        let safe = call!(safe_columns, &*rack).int() & !wins;
        let open: Vec<usize> = (0..start.width).filter(|column| safe >> column & 1 == 1).collect();
        let follow_up = moves.last().map(|&last| usize::from(last)).filter(|last| open.contains(last));
        let Some(column) = follow_up.filter(|_| random.bool()).or(random.choice(open)) else { break };
        call!(rack_drop, &mut *rack, column as u32);
        moves.push(column as u16);
    }
    moves
}

fn positions(seed: u64, count: usize) -> impl Iterator<Item = (Reference, crate::memory::Guarded<Board>)> {
    let mut random = Rng::with_seed(seed);
    let shapes = [
        (7, 6, 4),
        (4, 4, 3),
        (5, 5, 4),
        (6, 5, 4),
        (6, 4, 4),
        (4, 7, 4),
        (8, 6, 5),
        (16, 16, 4),
        (16, 4, 16),
    ];
    shapes.into_iter().cycle().take(count).map(move |(width, height, connect)| {
        let start = Reference::new(Rules::ConnectFour, width, height, connect);
        let moves = careful_moves(&start, random.usize(..(width * height).min(60)), &mut random);
        (start.after_all(&moves), board_like(&start, &moves))
    })
}

fn rack_of(board: &Board) -> crate::memory::Guarded<Rack> {
    let mut rack = zeroed::<Rack>();
    assert_eq!(call!(has_rack, board).int(), 1);
    call!(rack_from_board, &mut *rack, board);
    rack
}

fn mask(columns: impl IntoIterator<Item = usize>) -> i32 {
    columns.into_iter().map(|column| 1 << column).sum()
}

#[test]
fn threats_and_their_parity_agree_with_the_reference() {
    for (game, board) in positions(1, 270) {
        let rack = rack_of(&board);
        assert_eq!(call!(open_columns, &*rack).int(), mask(game.legal_moves()));
        assert_eq!(call!(safe_columns, &*rack).int(), mask(game.safe_moves()));
        for (side, owner) in [(0_u32, 1), (1, 2)] {
            let (mut expected, mut above_playable) = (Vec::new(), Vec::new());
            for (column, row) in (1..=game.width).flat_map(|c| (1..=game.height).map(move |r| (c, r))) {
                let (cell, spot) = (game.cell_at(column, row), (column * RACK_STEP + row) as u32);
                if game.is_threat(cell, owner) {
                    assert_eq!(call!(is_threat, &*rack, spot, side).int(), 1);
                    assert_ne!(call!(line_step, &*rack, spot, side).int(), 0);
                    assert_eq!(call!(favoured_side, &*rack, spot).int() + 1, i32::from(game.turn_at(cell)));
                    let mut list = zeroed::<Places>();
                    call!(add_place, &mut *list, spot);
                    assert_eq!(
                        (list.count, list.places[0]),
                        (1, Place { column: column as u32, row: row as u32 })
                    );
                    assert_eq!(call!(spot_of, &list.places[0]).rax as u32, spot);
                    expected.push((
                        list.places[0],
                        side,
                        game.is_playable(cell),
                        game.turn_at(cell) == owner,
                    ));
                    above_playable
                        .extend((row > 1 && game.is_playable(cell + game.width)).then_some(column - 1));
                }
            }
            let mut threats = zeroed::<[Threat; MAX_THREATS / 2]>();
            let count = call!(list_threats, &*board, side, threats.as_mut_ptr()).int();
            let found =
                threats[..count as usize].iter().map(|t| (t.place, t.side, t.playable == 1, t.favoured == 1));
            assert_eq!(found.collect::<Vec<_>>(), expected);
            assert_eq!(call!(rack_threats, &*rack, side, threats.as_mut_ptr()).int(), count);
            assert_eq!(call!(threatened_columns, &*rack, side, 0_u32).int(), mask(game.winning_moves(owner)));
            assert_eq!(call!(threatened_columns, &*rack, side, 1_u32).int(), mask(above_playable));
        }
    }
    let tic_tac_toe = board_like(&Reference::new(Rules::TicTacToe, 3, 3, 3), &[0, 3, 1]);
    assert_eq!(call!(list_threats, &*tic_tac_toe, 0_u32, 0_u64).int(), 0);
    assert_eq!(call!(list_threats, &*board_after("1212121"), 1_u32, 0_u64).int(), 0);
}

#[test]
fn a_forcing_win_is_found_if_there_is_one() {
    let mut seen = [0; 2];
    for (game, board) in positions(2, 450).filter(|(game, _)| game.width < 16) {
        let mut rack = rack_of(&board);
        let before = (rack.spots, rack.tops, rack.turn, rack.empty_cells);
        for moves in [1, 2, 4] {
            let column = call!(forcing_move, &mut *rack, moves as u32).int();
            assert_eq!(column != NO_MOVE, game.has_forcing_win(moves), "{game:?}");
            assert!(column == NO_MOVE || game.forces_win_by(column as usize, moves));
            seen[usize::from(column == NO_MOVE)] += 1;
        }
        let column = game.legal_moves()[0] as u32;
        assert_eq!(call!(rack_drop, &mut *rack, column).rax as u32, before.1[column as usize]);
        call!(rack_lift, &mut *rack, column);
        assert!((rack.spots, rack.tops, rack.turn, rack.empty_cells) == before);
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn a_follow_up_gets_at_least_what_it_promises() {
    let mut seen = [0; 3];
    for (game, board) in positions(3, 2700).filter(|(game, _)| game.owners.len() - game.plies < 20) {
        let promise = call!(try_follow_up, &*rack_of(&board), &mut *zeroed::<Places>()).int();
        assert!(promise == 0 || game.follow_up_result(&mut HashMap::new()) >= promise - 1, "{game:?}");
        seen[promise as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}
