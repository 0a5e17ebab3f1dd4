//! Misses, and how far ahead an error could have been seen.

use super::*;

#[test]
fn lapses_are_what_the_reference_says() {
    let (mut random, mut rig, mut seen) = (fastrand::Rng::with_seed(24), Rig::with_book(), [0; 3]);
    for _ in 0..120 {
        let (game, moves) = Reference::quiet_game(32 + random.usize(..2), &mut random);
        let (board, mut negamax, stones) = (board_after(&moves), Negamax::default(), moves.len() as i32);
        let scores = Vec::from_iter(game.legal_moves().into_iter().map(|choice| {
            let wins = game.winning_moves(game.mover()).contains(&choice);
            (choice, if wins { (43 - stones) / 2 } else { -negamax.score(&game.after(choice)) })
        }));
        let best = scores.iter().map(|&(_, score)| score).max().unwrap();
        let (win_in, loss_in) = (|score| 22 - score - stones / 2, |score| 22 + score - (stones + 1) / 2);
        for &(choice, score) in &scores {
            let threats = game.winning_moves(3 - game.mover());
            let miss = match best.signum() {
                1 if score < best && win_in(best) <= 3 => THEME_MISSED_WIN,
                -1 if score < best && !threats.is_empty() => THEME_MISSED_BLOCK,
                _ => THEME_NONE,
            };
            let is_mistake = score.signum() < best.signum();
            let ways = [(best > 0).then(|| 2 * win_in(best) - 1), (score < 0).then(|| 2 * loss_in(score))];
            let foresight = ways.into_iter().flatten().min().filter(|_| is_mistake || miss != THEME_NONE);

            let (mut annotation, mut lapse) = (Annotation::default(), Lapse::default());
            call!(annotate_move, &*board, choice as u32, 0_u64, &mut annotation, &rig.scorer());
            assert_eq!(call!(miss_of, &annotation).int() as u32, miss, "{moves} {choice}");
            assert_eq!(call!(foresight_for, &annotation).int(), foresight.unwrap_or(0), "{moves} {choice}");
            let at_stake = scores.iter().any(|(_, score)| score.signum() < best.signum());
            assert_eq!(call!(could_have_erred, &annotation).int(), i32::from(at_stake));
            let given = u32::from(is_mistake);
            assert_eq!(call!(find_lapse, &*board, choice as u32, given, &mut lapse, &rig.scorer()).int(), 1);
            assert_eq!(lapse.foresight as i32, foresight.unwrap_or(0), "{moves} {choice}");
            assert!(miss == THEME_NONE || (lapse.theme, lapse.difficulty) == (miss, DIFFICULTY_EASY));
            seen[usize::from(miss != THEME_NONE) + usize::from(miss == THEME_MISSED_BLOCK)] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count >= 3), "{seen:?}");
}

#[test]
fn a_mistake_has_the_theme_that_punishes_it_and_none_in_the_opening() {
    for (moves, choice, difficulty, theme) in [
        ("", 0_u32, DIFFICULTY_HARD, THEME_NONE),
        ("445", 4, DIFFICULTY_EASY, THEME_DOUBLE_THREAT),
        ("474544555722477541251117", 2, DIFFICULTY_MEDIUM, THEME_EVEN_THREAT),
    ] {
        let (mut rig, mut lapse) = (Rig::with_book(), Lapse::default());
        call!(find_lapse, &*board_after(moves), choice, 1_u32, &mut lapse, &rig.scorer());
        assert_eq!((lapse.difficulty, lapse.theme), (difficulty, theme), "{moves}");
    }
}
