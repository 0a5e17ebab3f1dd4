//! Verdicts where nothing is solved.

use crate::layout::*;
use crate::reference::{Reference, Rules};
use crate::support::*;
use fastrand::Rng;
use std::ptr;

/// Each kind of unsolved board, with the noise of its estimates.
fn unsolved() -> [(Reference, i32); 5] {
    [
        (Reference::new(Rules::ConnectFour, 9, 7, 4), 15),
        (Reference::new(Rules::ConnectFour, 8, 7, 5), 15),
        (Reference::new(Rules::TicTacToe, 6, 6, 4), 15),
        (Reference::new(Rules::Atoms, 8, 8, 0), 8),
        (Reference::new(Rules::InkWar, 8, 8, 0), 10),
    ]
}

/// The start of a random game: each board, and the move that was played on it.
fn random_game(mut game: Reference, random: &mut Rng) -> Vec<(Board, u32)> {
    let (mut board, mut played) = (*board_for(&game), Vec::new());
    while let Some(choice) = random.choice(game.legal_moves()).filter(|_| played.len() < 16) {
        played.push((board, choice as u32));
        game.play(choice);
        call!(play_move, &mut board, choice as u32);
    }
    played
}

/// What the players' search makes of a move at one depth.
fn searched(board: &Board, choice: u32, depth: u32) -> i32 {
    let (mut search, mut value) = (zeroed::<Search>(), 0_i32);
    (search.cancelled, search.node_limit, search.max_depth) = (&NEVER, u64::MAX, depth);
    call!(search_every_move, &mut *search, board, &(choice as u16), 1_u32, &mut value);
    value
}

#[test]
fn an_estimate_is_the_mean_of_an_odd_and_an_even_search() {
    let mut random = Rng::with_seed(5);
    for (game, _) in unsolved() {
        for (board, played) in random_game(game, &mut random).into_iter().step_by(3) {
            let mut search = zeroed::<Search>();
            call!(limit_search, &mut *search, &board, LEVEL_MEDIUM, &NEVER);
            let (mut moves, mut values) = (zeroed::<[u16; MAX_CELLS]>(), zeroed::<[i32; MAX_CELLS]>());
            let count =
                call!(estimate_moves, &mut *search, &board, played, &mut *moves, &mut *values).int() as usize;
            let is_exact = call!(saw_every_end, &*search).int() == 1;
            let expected = |choice: u32| match searched(&board, choice, 2) {
                value if is_exact || value.abs() >= DECIDED_VALUE => value,
                value => (value + searched(&board, choice, 1)) / 2,
            };
            assert!(count <= MAX_VERDICTS && moves[..count].contains(&(played as u16)));
            for (&choice, &value) in moves[..count].iter().zip(values.iter()) {
                assert_eq!(value, expected(choice.into()));
            }

            let others = (0..count).filter(|&index| moves[index] != played as u16);
            let lowest_kept = others.map(|index| values[index]).min().unwrap_or(WIN_VALUE);
            for choice in listed(|moves| entry!(table(&board).candidates, &board, moves).int()) {
                assert!(moves[..count].contains(&(choice as u16)) || expected(choice as u32) <= lowest_kept);
            }

            search.cancelled = &1;
            assert_eq!(
                call!(estimate_moves, &mut *search, &board, played, &mut *moves, &mut *values).int(),
                0
            );
        }
    }
}

#[test]
fn each_played_move_is_worth_what_the_best_reply_leaves_and_noise_is_not_marked() {
    let (mut random, mut close_calls) = (Rng::with_seed(6), 0);
    for (game, noise) in unsolved() {
        let mut next: Option<Annotation> = None;
        for (board, played) in random_game(game, &mut random).into_iter().rev() {
            assert_eq!(call!(estimate_noise, &board).int(), noise);
            let (reply, mut said) =
                (next.as_ref().map_or(ptr::null(), ptr::from_ref), zeroed::<Annotation>());
            assert_eq!(
                call!(annotate_move, &board, played, reply, &mut *said, &super::stopped_scorer()).int(),
                1
            );
            let verdicts = &said.verdicts[..said.count as usize];
            assert!(said.played.choice == played && verdicts.contains(&said.played));
            assert_eq!(Some(said.best.value), verdicts.iter().map(|verdict| verdict.value).max());
            if let Some(next) = next {
                assert_eq!(said.played.value, -next.best.value);
                assert_eq!(said.played.kind == VERDICT_LOSES, next.best.kind == VERDICT_WINS);
                assert_eq!(said.played.kind == VERDICT_WINS, next.best.kind == VERDICT_LOSES);
            }

            let shortfall = said.best.value - said.played.value;
            let allowed = if said.best.kind == VERDICT_ESTIMATE { noise } else { 0 };
            assert_eq!(said.mark == MARK_BEST, shortfall <= allowed);
            close_calls += u32::from((1..=allowed).contains(&shortfall));
            next = Some(*said);
        }
    }
    assert!(close_calls > 0);
}
