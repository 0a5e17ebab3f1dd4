//! Rated puzzles, fastest wins and mistakes.

mod lapses;
mod lessons;
mod repertoire;

use crate::layout::*;
use crate::memory::Guarded;
use crate::reference::Reference;
use crate::reference::negamax::Negamax;
use crate::support::*;

pub struct Drill {
    pub training: Guarded<Training>,
    pub session: Guarded<Session>,
    rig: Box<Rig>,
}

impl Drill {
    pub fn new(mode: u32, seed: u64) -> Self {
        let (mut training, mut session) = (zeroed::<Training>(), session_on(&board_after("")));
        (training.session, training.mode, training.random, training.rating) =
            (&mut *session, mode, seed, 1000);
        Self { training, session, rig: Rig::with_book() }
    }

    fn find(&mut self) {
        call!(training_advance, &mut *self.training);
        assert_eq!(call!(training_find, &mut *self.training, &self.rig.scorer()).int(), 1);
    }

    fn attempt(&mut self, column: u32) -> u32 {
        assert_eq!(call!(training_try, &mut *self.training, column, &self.rig.scorer()).int(), 1);
        self.training.attempt.result
    }

    fn reply(&mut self) {
        assert_eq!(call!(training_reply, &mut *self.training, &self.rig.scorer()).int(), 1);
    }

    /// Plays the answer, again and again, to the end of the task. Returns how often.
    fn play_out(&mut self) -> usize {
        for moves in 1.. {
            assert_eq!(call!(find_answer, &mut *self.training, &self.rig.scorer()).int(), 1);
            self.attempt(self.answer());
            if self.training.step == STEP_REPLY {
                self.reply();
            }
            if self.training.step != STEP_TRY {
                return moves;
            }
        }
        unreachable!()
    }

    fn moves(&self) -> String {
        self.session.moves[..self.session.length as usize]
            .iter()
            .map(|column| (column + 1).to_string())
            .collect()
    }

    fn hint(&mut self) -> String {
        assert_eq!(call!(training_hint, &mut *self.training, &self.rig.scorer()).int(), 1);
        self.news()
    }

    fn answer(&self) -> u32 {
        self.training.answer.annotation.played.choice
    }

    fn news(&self) -> String {
        words(|text| call!(write_training_news, text, &*self.training))
    }

    fn task(&self) -> String {
        words(|text| call!(write_training_task, text, &*self.training))
    }

    fn status(&self) -> String {
        words(|text| call!(write_training_status, text, &*self.training))
    }
}

fn words(write: impl FnOnce(*mut Text) -> crate::checked::Returned) -> String {
    let mut written = zeroed::<Text>();
    write(&mut *written);
    text(written.bytes.as_ptr() as u64)
}

fn game_after(moves: &str) -> Reference {
    moves.bytes().fold(Reference::standard(), |game, digit| game.after(usize::from(digit - b'1')))
}

#[test]
fn a_puzzle_is_a_choice_in_which_one_move_keeps_the_result() {
    let (mut random, mut rig, mut puzzles) = (fastrand::Rng::with_seed(14), Rig::with_book(), 0);
    for _ in 0..250 {
        let (game, moves) = Reference::quiet_game(32, &mut random);
        let mut negamax = Negamax::default();
        let result = negamax.score(&game).signum();
        let mut good = game.legal_moves();
        good.retain(|&choice| -negamax.score(&game.after(choice)).signum() == result);
        let is_choice =
            game.safe_moves().len() > 2 && [1, 2].iter().all(|&side| game.winning_moves(side).is_empty());
        let expected = if is_choice && result >= 0 && good.len() == 1 { good[0] as i32 } else { NO_MOVE };
        assert_eq!(call!(only_good_move, &*board_after(&moves), &rig.scorer()).int(), expected, "{moves}");
        puzzles += usize::from(expected != NO_MOVE);

        let listed = Vec::from_iter(game.legal_moves().iter().map(|&choice| choice as u16));
        let (board, count, score) = (board_after(&moves), listed.len() as u32, negamax.score(&game));
        let mut enough = game.legal_moves();
        enough.retain(|&choice| -negamax.score(&game.after(choice)) >= score);
        let found = call!(only_move_scoring, &*board, listed.as_ptr(), count, score, &rig.scorer()).int();
        assert_eq!(found, if enough.len() == 1 { enough[0] as i32 } else { NO_MOVE }, "{moves}");
    }
    assert!(puzzles >= 10, "{puzzles}");
}

#[test]
fn the_puzzles_that_are_set_have_one_answer_by_the_reference() {
    let (mut drill, mut checked) = (Drill::new(TRAIN_PUZZLES, 6), [0; 2]);
    drill.training.rating = 1400;
    for _ in 0..40 {
        drill.find();
        // The reference is too slow for emptier boards.
        let moves = &drill.session.moves[..drill.session.length as usize];
        if moves.len() < 29 {
            continue;
        }
        let game = moves.iter().fold(Reference::standard(), |game, &column| game.after(column.into()));
        let (mut negamax, goal, mut good) = (Negamax::default(), drill.training.goal, game.legal_moves());
        assert_eq!(negamax.score(&game).signum(), goal);
        good.retain(|&choice| -negamax.score(&game.after(choice)).signum() == goal);
        assert_eq!(good, [drill.answer() as usize], "{moves:?}");
        checked[goal as usize] += 1;
    }
    assert!(checked.iter().all(|&count| count > 0), "{checked:?}");
}

#[test]
fn puzzles_follow_the_rating_and_have_the_theme_that_was_asked_for() {
    assert_eq!([0, 900, 9000].map(|rating| call!(nearest_puzzle_rating, rating).int()), [500, 900, 2400]);
    let mut drill = Drill::new(TRAIN_PUZZLES, 1);
    let totals = [700, 1200, 1700].map(|rating| {
        drill.training.rating = rating;
        let rate = |_| {
            drill.find();
            let rated = call!(rate_puzzle, &drill.session.board, &drill.training.answer.annotation).int();
            assert_has_rating(&drill.task(), rated);
            rated
        };
        (0..4).map(rate).sum::<i32>() - 4 * rating
    });
    assert!(totals.iter().all(|off| off.abs() < 4 * 150), "{totals:?}");
    for theme in THEME_DOUBLE_THREAT..THEME_COUNT {
        (drill.training.theme, drill.training.rating) = (theme, 1200);
        drill.find();
        assert_eq!(drill.training.answer.explanation.reason.theme, theme);
    }
}

fn assert_has_rating(task: &str, rating: i32) {
    assert!(task.contains(&format!("rated {rating}: ")) && task.contains("Only one move"), "{task}");
}

#[test]
fn hints_come_in_steps_and_lower_the_result() {
    let mut drill = Drill::new(TRAIN_PUZZLES, 2);
    drill.find();
    drill.play_out();
    assert_eq!(drill.training.attempt.result, ATTEMPT_SOLVED);
    drill.training.rating += 12;
    assert!(drill.news().contains("Solved!"));
    assert_eq!(drill.status(), "Your puzzle rating is 1012 (+12).");

    drill.find();
    assert!(drill.hint().starts_with("Hint: the theme"));
    drill.play_out();
    assert_eq!(drill.training.attempt.result, ATTEMPT_HELPED);

    drill.find();
    let hints = [drill.hint(), drill.hint(), drill.hint()];
    assert!(hints[1].starts_with("Hint: look at column") && hints[2].contains(" or column "), "{hints:?}");
    assert!(drill.hint().starts_with("The answer: column"));
    assert_eq!((drill.training.attempt.result, drill.training.step), (ATTEMPT_FAILED, STEP_DONE));

    drill.find();
    let columns = call!(answer_and_decoy, &*drill.training).int() as u32;
    assert_eq!(columns.count_ones(), 2);
    assert_eq!(drill.attempt((columns ^ 1 << drill.answer()).ilog2()), ATTEMPT_FAILED);
    assert!(drill.news().starts_with("Not that one: column") && drill.news().contains("The answer: column"));
}

#[test]
fn a_rated_puzzle_counts_only_once_its_point_is_on_the_board() {
    let (mut drill, mut stopped_short) = (Drill::new(TRAIN_PUZZLES, 4), 0);
    for theme in THEME_DOUBLE_THREAT..THEME_COUNT {
        (drill.training.theme, drill.training.attempt.result) = (theme, ATTEMPT_NONE);
        drill.find();
        let (start, first, side) = (drill.session.length, drill.answer(), drill.session.board.turn);
        assert_eq!((drill.attempt(first), drill.training.step), (ATTEMPT_NONE, STEP_REPLY));
        assert!(drill.news().starts_with("Right: column") && drill.news().ends_with("Now play it out."));
        drill.reply();
        let moves = 1 + drill.play_out();
        let Attempt { result, length, column, .. } = drill.training.attempt;
        assert_eq!((result, length, column), (ATTEMPT_SOLVED, start, first));

        let Place { column, row } = drill.training.point;
        match (drill.training.goal, drill.session.board.outcome) {
            (0, outcome) => assert!(moves == 3 || outcome == DRAWN),
            (_, PLAYING) => {
                let owners = game_after(&drill.moves()).owners;
                let stones = crate::reference::strategy::Stand::of(7, 6, 4, &owners);
                assert!(
                    moves >= 3
                        && stones.is_threat((column as usize - 1, row as usize - 1), b"XO"[side as usize])
                );
                stopped_short += 1;
            }
            (_, outcome) => assert_eq!(outcome, X_WON + side),
        }
    }
    assert!(stopped_short > 0);
}

#[test]
fn a_cancelled_step_stays_where_it_was() {
    let (mut drill, stopped) = (Drill::new(TRAIN_PUZZLES, 3), crate::coach::stopped_scorer());
    assert_eq!(
        (call!(training_find, &mut *drill.training, &stopped).int(), drill.training.step),
        (0, STEP_FIND)
    );
    drill.training.mode = TRAIN_PERFECT;
    drill.find();
    assert_eq!(call!(training_try, &mut *drill.training, 3_u32, &stopped).int(), 0);
    assert_eq!(call!(training_give_up, &mut *drill.training, &stopped).int(), 0);
    assert_eq!((drill.training.step, drill.training.attempt.result), (STEP_TRY, ATTEMPT_NONE));
    drill.attempt(3);
    assert_eq!(
        (call!(training_reply, &mut *drill.training, &stopped).int(), drill.training.step),
        (0, STEP_REPLY)
    );
}

#[test]
fn the_mistake_that_the_host_offers_is_set() {
    let mut drill = Drill::new(TRAIN_MISTAKES, 0);
    drill.training.mistake = NO_MOVE;
    drill.training.cards = CardCounts { due: 0, waiting: 1, learnt: 2, wait: 3 * 86_400 - 1 };
    drill.find();
    assert_eq!(drill.task(), "No more mistakes are due. The next comes back in 3 days.");
    assert_eq!(drill.status(), "Your mistakes: 0 due, 1 to come back, 2 learnt.");
    drill.training.mistake = 0;
    call!(session_play, &mut *drill.session, 2_u32);
    drill.find();
    assert_eq!(drill.task(), "Mistake 1: here you played column 1. O to move and save the game.");
    assert_eq!(drill.session.seats.map(|seat| seat.is_computer), [1, 0]);
}

#[test]
fn a_miss_is_set_as_what_was_missed() {
    for (moves, miss, task, wrong, right) in [
        ("474544555722", 3, "X to move and win in 2.", 3, 0),
        ("431373", 6, "X to move and not lose at once.", 1, 2),
    ] {
        let mut drill = Drill::new(TRAIN_MISTAKES, 0);
        moves.bytes().for_each(|digit| _ = call!(session_play, &mut *drill.session, u32::from(digit - b'1')));
        drill.training.mistake = miss;
        for (column, result) in [(wrong, ATTEMPT_FAILED), (right, ATTEMPT_SOLVED)] {
            drill.find();
            assert!(drill.task().ends_with(task), "{}", drill.task());
            assert_eq!(drill.attempt(column), result);
        }
    }
}

#[test]
fn a_fastest_win_has_one_answer_and_every_other_try_is_refuted() {
    let (mut drill, mut rival, mut slower) =
        (Drill::new(TRAIN_FASTEST, 0), connect_four_ai::Solver::new(), 0);
    for wanted in [0, 1, 2, 3, 5, MAX_PUZZLE_MOVES] {
        drill.training.win_in = wanted;
        drill.find();
        let win_in = 22 - drill.session.length as i32 / 2 - drill.training.goal;
        assert!(if wanted == 0 { (2..=4).contains(&win_in) } else { win_in == wanted as i32 });
        assert!(drill.task().ends_with(&format!(" to move and win in {win_in}.")), "{}", drill.task());
        assert_eq!(call!(puzzle_score, &drill.session.board, win_in % 9 + 1, &drill.rig.scorer()).int(), 0);

        let moves = &drill.session.moves[..drill.session.length as usize];
        let moves = String::from_iter(moves.iter().map(|column| (column + 1).to_string()));
        let scores = rival.get_all_move_scores(&connect_four_ai::Position::from_moves(&moves).unwrap());
        let fastest = Some(drill.training.goal as i8);
        assert_eq!(scores.into_iter().max().unwrap(), fastest);
        let wrong =
            Vec::from_iter((0..).zip(scores).filter(|&(_, score)| score.is_some() && score != fastest));
        assert_eq!(wrong.len() + 1, scores.iter().flatten().count());
        for (column, score) in wrong {
            drill.attempt(column);
            let (news, wins) = (drill.news(), score > Some(0));
            let said = ["is slower, and", "\nBest play after it: ", "\nRefutation: "]
                .map(|part| news.contains(part));
            assert_eq!((said, drill.training.step), ([wins, wins, !wins], STEP_TRY), "{news}");
            assert!(news.starts_with("Not that one: column") && news.ends_with("\nTry again."), "{news}");
            slower += usize::from(wins);
        }
    }
    assert!(slower > 0);
}

#[test]
fn a_fastest_win_is_played_out_and_has_the_hints_of_any_training() {
    let mut drill = Drill::new(TRAIN_FASTEST, 0);
    drill.training.win_in = 3;
    drill.find();
    for moves_left in [3, 2, 1] {
        assert!(drill.task().ends_with(&format!("win in {moves_left}.")));
        assert!(drill.hint().starts_with("Hint: the theme"));
        drill.attempt(drill.answer());
        if moves_left > 1 {
            call!(training_reply, &mut *drill.training, &drill.rig.scorer());
        }
    }
    assert_eq!((drill.news().as_str(), drill.training.step), ("Solved!", STEP_DONE));

    drill.find();
    call!(training_give_up, &mut *drill.training, &drill.rig.scorer());
    assert!(
        drill.news().contains(" wins in 3.\n") && !drill.news().contains("Also right"),
        "{}",
        drill.news()
    );
}
