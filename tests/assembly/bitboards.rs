//! The 7x6 bitboard procedures, against the reference's cell-by-cell answers.

use crate::layout::*;
use crate::reference::Reference;
use crate::support::*;
use fastrand::Rng;

#[test]
fn bits_are_counted() {
    let mut random = Rng::with_seed(1);
    for word in [0, u64::MAX].into_iter().chain((0..1000).map(|_| random.u64(..) >> random.u32(..64))) {
        assert_eq!(call!(count_bits, word).rax, u64::from(word.count_ones()));
    }
}

#[test]
fn each_question_gets_the_references_answer() {
    let mut random = Rng::with_seed(2);
    for _ in 0..300 {
        let mut game = Reference::standard();
        while let Some(column) = random.choice(game.legal_moves()) {
            let [mine, theirs] = [game.mover(), 3 - game.mover()].map(|owner| game.stones(owner));
            let position = Bitboards { mine, theirs };
            let cells = |columns: Vec<usize>| {
                columns.into_iter().map(|column| bit(game.landing(column))).sum::<u64>()
            };
            let threats = (0..CELLS)
                .filter(|&cell| game.owners[cell] == 0 && !game.line_through(cell, game.mover()).is_empty());
            assert_eq!(call!(bitboard_threats, mine, theirs).rax, threats.map(bit).sum::<u64>());
            assert_eq!(call!(bitboard_playable, mine, theirs).rax, cells(game.legal_moves()));
            assert_eq!(call!(bitboard_wins, mine, theirs).rax, cells(game.winning_moves(game.mover())));
            if game.winning_moves(game.mover()).is_empty() {
                assert_eq!(call!(bitboard_safe_moves, mine, theirs).rax, cells(game.safe_moves()));
            }
            for full in (0..COLUMNS).filter(|column| !game.legal_moves().contains(column)) {
                assert_eq!(call!(bitboard_drop, &mut position.clone(), full as u32).rax, 0);
            }

            let (cell, mover, mut after) = (game.landing(column), game.mover(), position);
            assert_eq!(call!(bitboard_drop, &mut after, column as u32).rax, bit(cell));
            game.play(column);
            assert_eq!(after, bitboards(&game));
            assert_eq!(call!(bitboard_outcome, &after).rax as u32, game.outcome);
            assert_eq!(call!(has_four, after.theirs).int(), i32::from(game.outcome == u32::from(mover)));
            assert_eq!(
                call!(bitboard_fours, after.theirs).rax,
                game.line_through(cell, mover).into_iter().fold(0, |all, cell| all | bit(cell))
            );
        }
    }
}
