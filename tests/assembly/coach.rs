//! Verdicts, faults and histories.

mod engine;
mod estimates;
mod mistakes;
mod proofs;
mod racks;
mod strategies;
mod themes;

use crate::layout::*;
use crate::reference::Reference;
use crate::reference::negamax::Negamax;
use crate::support::*;
use fastrand::Rng;

pub fn stopped_scorer() -> Scorer {
    unsafe extern "C" fn score_grid(_: *mut std::ffi::c_void, _: *const Grid, _: i32, _: i32) -> i32 {
        SCORE_STOPPED
    }
    unsafe extern "C" fn ration(_: *mut std::ffi::c_void, _: u64) {}
    Scorer { score_grid, ration, context: std::ptr::null_mut(), cancelled: &NEVER }
}

#[test]
fn verdicts_count_the_winners_moves() {
    let (mut random, mut rig) = (Rng::with_seed(1), Rig::new(1 << 12, PATH_BASELINE));
    for _ in 0..100 {
        let ((game, moves), mut negamax) =
            (Reference::quiet_game(random.usize(30..40), &mut random), Negamax::default());
        let mut verdicts = zeroed::<[Verdict; MAX_VERDICTS]>();
        let count = call!(
            judge_moves,
            &*board_after(&moves),
            LEVEL_EXPERT,
            NO_MOVE,
            0_u64,
            &mut *verdicts,
            &rig.scorer()
        )
        .int();
        assert_eq!(count as usize, game.legal_moves().len());
        let mut hints = zeroed::<[Verdict; MAX_VERDICTS]>();
        assert_eq!(call!(find_hints, &*board_after(&moves), &mut *hints, &rig.scorer()).int(), count);
        assert_eq!(*hints, *verdicts);
        let mut best = Verdict::default();
        call!(copy_verdict, &mut best, call!(best_verdict, &*verdicts, count).rax);
        assert_eq!(Some(&best), verdicts.iter().find(|verdict| verdict.value == negamax.score(&game)));
        assert_eq!(call!(verdict_on, &*verdicts, count, COLUMNS as u32).rax, 0);
        for (verdict, column) in verdicts.iter().zip(game.legal_moves()) {
            let score = -negamax.score(&game.after(column));
            let expected = match score {
                1.. => format!("wins in {}", 22 - score - game.cells_of(game.mover()) as i32),
                0 => "draws".into(),
                _ => format!("loses in {}", 22 + score - game.cells_of(3 - game.mover()) as i32),
            };
            assert_eq!(call!(verdict_on, &*verdicts, count, column as u32).rax, &raw const *verdict as u64);
            let mut words = zeroed::<Text>();
            call!(write_verdict, &mut *words, verdict);
            assert_eq!(
                (verdict.choice as usize, text(words.bytes.as_ptr() as u64), verdict.best != 0),
                (column, expected, score == negamax.score(&game))
            );
        }
    }
}

#[test]
fn a_fault_is_the_theme_that_explains_the_move() {
    let mut rig = Rig::with_book();
    for (moves, column, fault) in [
        ("121212", 7, THEME_MISSED_WIN),
        ("12121", 7, THEME_MISSED_BLOCK),
        ("13217273", 7, THEME_NONE),
        ("13217273", 4, THEME_BENEATH_THREAT),
        ("445", 5, THEME_DOUBLE_THREAT),
        ("24533342665772", 2, THEME_STACKED_THREATS),
        ("445", 3, THEME_NONE),
        ("12121", 1, THEME_NONE),
    ] {
        let (board, mut said, mut why) =
            (board_after(moves), zeroed::<Annotation>(), zeroed::<Explanation>());
        call!(annotate_move, &*board, column - 1_u32, 0_u64, &mut *said, &rig.scorer());
        assert_eq!(std::mem::replace(&mut said.fault, 99), fault, "{moves} {column}");
        assert_eq!((call!(find_fault, &*board, &mut *said, &rig.scorer()).int(), said.fault), (1, fault));
        call!(explain_move, &*board, &*said, &mut *why, &rig.scorer());
        assert!(fault == THEME_NONE || said.mark != MARK_MISTAKE || why.reason.theme == fault, "{moves}");
    }
}

#[test]
fn any_board_that_was_played_has_a_history() {
    let mut random = Rng::with_seed(2);
    for _ in 0..300 {
        let (mut game, mut moves) = Reference::quiet_game(random.usize(0..40), &mut random);
        while let Some(column) = random.choice(game.legal_moves()).filter(|_| random.u8(..4) != 0) {
            game.play(column);
            moves += &game.move_text(column);
        }
        let (mut columns, mut scratch) = (zeroed::<[u8; CELLS]>(), zeroed::<[u8; HISTORY_SCRATCH_SIZE]>());
        assert_eq!(
            call!(find_history, &*board_after(&moves), &mut *columns, &mut *scratch).rax as u32,
            POSSIBLE
        );
        let mut replayed = Reference::standard();
        for &column in &columns[..game.plies] {
            assert!(replayed.legal_moves().contains(&column.into()));
            replayed.play(column.into());
        }
        assert_eq!(replayed, game);
    }
}
