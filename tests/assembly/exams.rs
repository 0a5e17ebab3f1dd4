//! Grading single moves from the scores of the columns.

use crate::grids::grid;
use crate::layout::*;
use crate::reference::Reference;
use crate::reference::negamax::Negamax;
use fastrand::Rng;

/// What a search of this many plies can prove for the side to move: 1 a win, -1 a loss, 0 neither.
fn seen(game: &Reference, plies: usize) -> i32 {
    let after = |column: usize| seen_after(game, column, plies);
    if plies == 0 { 0 } else { game.legal_moves().into_iter().map(after).max().unwrap_or(0) }
}

fn seen_after(game: &Reference, column: usize, plies: usize) -> i32 {
    if game.winning_moves(game.mover()).contains(&column) { 1 } else { -seen(&game.after(column), plies - 1) }
}

#[test]
fn mistakes_and_the_lookahead_that_avoids_them_agree_with_the_reference() {
    let (mut random, mut lookaheads) = (Rng::with_seed(1), std::collections::BTreeSet::new());
    for _ in 0..150 {
        let (mut game, _) = Reference::quiet_game(random.usize(33..39), &mut random);
        // Half are one careless move later, so that some can be won at once.
        let careless = random.choice(game.legal_moves()).unwrap();
        if random.bool() && !game.winning_moves(game.mover()).contains(&careless) {
            game = game.after(careless);
        }
        let (position, legal, mut negamax) = (grid(&game), game.legal_moves(), Negamax::default());
        let (wins, empty) = (game.winning_moves(game.mover()), 42 - position.stones as usize);
        let scores: [i32; 7] = std::array::from_fn(|column| match column {
            _ if wins.contains(&column) => (empty as i32 + 1) / 2,
            _ if legal.contains(&column) => -negamax.score(&game.after(column)),
            _ => SCORE_NONE,
        });
        let result = scores.iter().max().unwrap().signum();
        let left = |column: usize| if legal.contains(&column) { scores[column].signum() } else { -1 };
        let mistakes = Vec::from_iter(legal.iter().copied().filter(|&column| left(column) < result));
        let is_enough = |&plies: &usize| {
            seen(&game, plies) == 1 || mistakes.iter().all(|&column| seen_after(&game, column, plies) == -1)
        };
        let expected = if mistakes.is_empty() { 0 } else { (1..=empty).find(is_enough).unwrap() };
        for column in (0..9).chain([u32::MAX]) {
            let mut grading = Grading::default();
            call!(grade_column, &position, scores.as_ptr(), column, &mut grading);
            let kind = |result: i32| [VERDICT_LOSES, VERDICT_DRAWS, VERDICT_WINS][(result + 1) as usize];
            assert_eq!([grading.best.kind, grading.played.kind], [result, left(column as usize)].map(kind));
            let lost = (result - left(column as usize)) as usize;
            assert_eq!(grading.severity as usize, (lost * GRID_BITS).saturating_sub(expected), "{game:?}");
            let difficulty = if expected <= 4 { DIFFICULTY_EASY } else { DIFFICULTY_MEDIUM };
            assert_eq!(
                (grading.stage, grading.difficulty, grading.at_stake),
                (2, difficulty, (expected > 0).into())
            );
        }
        lookaheads.insert(expected);
    }
    assert!(lookaheads.len() >= 6, "{lookaheads:?}");
}
