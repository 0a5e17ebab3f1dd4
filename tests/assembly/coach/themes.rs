//! Plans and explanations in seeded games. `THEME_GAMES` multiplies their number.

mod claims;

use super::racks::{board_like, careful_moves};
use crate::layout::*;
use crate::reference::negamax::Negamax;
use crate::reference::{self, Reference, Rules};
use crate::support::*;
use claims::{Claim, moves_of};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

fn scaled(games: u64) -> u64 {
    games * std::env::var("THEME_GAMES").map_or(1, |factor| factor.parse().unwrap())
}

pub fn written<R>(write: impl FnOnce(&mut Text) -> R) -> String {
    let mut words = zeroed::<Text>();
    write(&mut words);
    assert!(words.length < TEXT_SIZE - 1);
    text(words.bytes.as_ptr() as u64)
}

/// Asks the coach, checks what it says, and counts the themes by name and by whether they are forced.
struct Examiner {
    rig: Box<Rig>,
    seen: BTreeMap<(String, bool), usize>,
}

impl Examiner {
    fn new() -> Self {
        Self { rig: Rig::with_book(), seen: BTreeMap::new() }
    }

    fn check(&mut self, board: &Board, start: &Reference, reason: &Reason, one_move: Option<usize>) {
        super::strategies::check_grounds(board, reason);
        if reason.theme == THEME_NONE {
            return assert_eq!((reason.cells.count, reason.forced), (0, 0));
        }
        let sentence = written(|to| call!(write_theme, to, board, reason));
        let claim = Claim { reason, sentence: &sentence, start };
        let checked = catch_unwind(AssertUnwindSafe(|| match one_move {
            Some(column) => claim.check_one_move(column),
            None => claim.check_line(),
        }));
        assert!(checked.is_ok(), "{sentence}\n{:?} from {start:?}", moves_of(&reason.line));
        *self.seen.entry((text(call!(theme_name, reason.theme).rax), reason.forced == 1)).or_default() += 1;
    }

    /// An exact line ends the game as the verdict says, and as soon; late ones by plain negamax too.
    fn check_line(start: &Reference, line: &Variation, mover: u8, verdict: &Verdict, plies_before: usize) {
        let end = start.after_all(moves_of(line));
        assert_eq!(end.outcome == reference::PLAYING, line.goes_on == 1);
        if line.goes_on == 0 && (start.width, start.height) == (7, 6) {
            let outcome = [u32::from(3 - mover), reference::DRAWN, mover.into()][verdict.kind as usize];
            assert_eq!(end.outcome, outcome);
            let winners_moves = (plies_before + line.length as usize).div_ceil(2);
            assert!(outcome == reference::DRAWN || winners_moves == verdict.amount as usize);
            let mut negamax = Negamax::default();
            for ply in 34_usize.saturating_sub(start.plies)..line.length as usize {
                let game = start.after_all(&line.moves[..ply]);
                assert_eq!(negamax.score(&game), -negamax.score(&game.after(line.moves[ply].into())));
            }
        }
    }

    fn annotate(&mut self, board: &Board, column: u16) -> Annotation {
        let mut annotation = zeroed::<Annotation>();
        call!(annotate_move, board, u32::from(column), 0_u64, &mut *annotation, &self.rig.scorer());
        *annotation
    }

    /// Returns the basis.
    fn explain(&mut self, game: &Reference, board: &Board, annotation: &Annotation) -> u32 {
        let mut said = zeroed::<Explanation>();
        assert_eq!(call!(explain_move, board, annotation, &mut *said, &self.rig.scorer()).int(), 1);
        let column = annotation.played.choice as usize;
        let after = game.after(column);
        Self::check_line(&after, &said.line, game.mover(), &annotation.played, 1);
        if annotation.mark == MARK_MISTAKE {
            Self::check_line(game, &said.better_line, game.mover(), &annotation.best, 0);
            assert_ne!(usize::from(moves_of(&said.better_line)[0]), column);
        }
        for reason in [&said.reason, &said.contrast] {
            match reason.framing {
                _ if reason.theme == THEME_NONE => self.check(board, game, reason, None),
                _ if reason.line.length == 0 => self.check(board, game, reason, Some(column)),
                FRAMED_AS_MISSED => {
                    assert!(
                        moves_of(&reason.line) == moves_of(&said.better_line) && reason.side == board.turn
                    );
                    self.check(board, game, reason, None)
                }
                FRAMED_AS_AVOIDED => {
                    assert!(
                        annotation.played.kind == VERDICT_DRAWS
                            && reason.wins == 1
                            && reason.side != board.turn
                    );
                    self.check(board, &game.after(reason.avoided as usize), reason, None)
                }
                _ => {
                    assert!(moves_of(&reason.line) == moves_of(&said.line));
                    assert!(annotation.mark != MARK_MISTAKE || reason.side != board.turn);
                    if reason.defused == 1 {
                        let place = reason.cells.places[0];
                        let cell = game.cell_at(place.column as usize, place.row as usize);
                        let end = game.after_all(moves_of(&said.better_line));
                        assert_eq!(
                            [cell, cell + game.width].map(|at| end.owners[at]),
                            [game.mover(), after.mover()]
                        );
                        assert!(game.is_threat(cell, after.mover()) && !game.is_playable(cell));
                    }
                    assert!(reason.framing != FRAMED_AS_LET_IN || usize::from(said.line.moves[0]) == column);
                    self.check(board, &after, reason, None)
                }
            }
        }
        said.reason.basis
    }

    fn plan(&mut self, game: &Reference, board: &Board, best: &Verdict) {
        let mut plan = zeroed::<Reason>();
        assert_eq!(call!(find_plan, board, &mut *plan, &self.rig.scorer()).int(), 1);
        Self::check_line(game, &plan.line, game.mover(), best, 0);
        self.check(board, game, &plan, None);
        let winner = |owner: u8| format!("Plan ({} wins): ", ["X", "O"][owner as usize - 1]);
        let heading = match best.kind {
            VERDICT_WINS => winner(game.mover()),
            VERDICT_LOSES => winner(3 - game.mover()),
            VERDICT_DRAWS => "Plan (a draw): ".into(),
            _ => "Plan".into(),
        };
        let text = written(|to| call!(write_plan, to, board, &*plan));
        assert!(text.starts_with(&heading), "{heading}\n{text}\n{game:?}");
    }

    /// The plan of the position after some moves, and the explanation of any one move in it.
    fn examine(&mut self, start: &Reference, moves: &[u16], random: &mut Rng) {
        let (game, board) = (start.after_all(moves), board_like(start, moves));
        let annotation = self.annotate(&board, random.choice(game.legal_moves()).unwrap() as u16);
        self.explain(&game, &board, &annotation);
        self.plan(&game, &board, &annotation.best);
    }
}

#[test]
fn every_claim_is_true_in_seeded_games() {
    let (mut examiner, mut random, start) = (Examiner::new(), Rng::with_seed(14), Reference::standard());
    let mut games = 0;
    while games < scaled(1000) {
        let mut moves = careful_moves(&start, random.usize(22..40), &mut random);
        if games % 16 == 0 {
            // A careless move, so that there are wins to take and to miss.
            moves.extend(random.choice(start.after_all(&moves).legal_moves()).map(|column| column as u16));
        }
        if moves.len() >= 22 && start.after_all(&moves).outcome == reference::PLAYING {
            examiner.examine(&start, &moves, &mut random);
            games += 1;
        }
    }
    for theme in THEME_WIN..THEME_COUNT {
        let name = text(call!(theme_name, theme).rax);
        assert!(!text(call!(theme_summary, theme).rax).is_empty());
        let is_always_forced = theme < THEME_DOUBLE_THREAT || theme == THEME_FORCING_SEQUENCE;
        let kinds = [true, false].map(|forced| examiner.seen.contains_key(&(name.clone(), forced)));
        assert_eq!(kinds, [true, !is_always_forced], "{name}: {:?}", examiner.seen);
    }
}

#[test]
fn every_claim_is_true_on_other_boards() {
    let (mut examiner, mut random) = (Examiner::new(), Rng::with_seed(15));
    for (width, height, connect) in
        [(4, 4, 3), (5, 4, 4), (5, 5, 4), (6, 5, 4), (4, 7, 4), (6, 7, 4), (8, 5, 5), (16, 16, 4)]
    {
        // A table is about one board.
        examiner.rig = Rig::with_book();
        let start = Reference::new(Rules::ConnectFour, width, height, connect);
        for _ in 0..scaled(if width < 16 { 60 } else { 4 }) {
            let moves = careful_moves(&start, width * height - random.usize(2..12), &mut random);
            examiner.examine(&start, &moves, &mut random);
        }
    }
    for name in ["odd-threat", "even-threat", "follow-up", "forcing-sequence"] {
        assert!(examiner.seen.keys().any(|seen| seen.0 == name), "{name}: {:?}", examiner.seen);
    }
}

#[test]
fn most_mistakes_between_the_levels_get_a_reason_that_holds() {
    let (mut examiner, mut bases) = (Examiner::new(), Vec::new());
    let levels = [LEVEL_MEDIUM, LEVEL_HARD, LEVEL_EXPERT];
    for seed in 0..scaled(27) {
        let (mut game, mut board, mut random) =
            (Reference::standard(), board_after(""), Rng::with_seed(seed));
        let players = [levels[seed as usize % 3], levels[seed as usize / 3 % 3]];
        while game.outcome == reference::PLAYING {
            let scorer = examiner.rig.scorer();
            let column =
                call!(choose_move, &*board, players[game.plies % 2], random.u64(..), &scorer).int() as u16;
            let mut grading = zeroed::<Grading>();
            if game.plies >= 10 {
                call!(grade_move, &*board, u32::from(column), 0_u64, &mut *grading, &scorer);
            }
            if grading.severity > 0 {
                let annotation = examiner.annotate(&board, column);
                bases.push(examiner.explain(&game, &board, &annotation));
            }
            game.play(column.into());
            call!(play_move, &mut *board, u32::from(column));
        }
    }
    let [forced, mapped, remembered] = [BASIS_FORCED, BASIS_MAP, BASIS_MEMORY]
        .map(|basis| bases.iter().filter(|&&its| its == basis).count());
    println!("{} mistakes: {forced} forced, {mapped} with a map, {remembered} to remember", bases.len());
    assert!(bases.len() > 10 && forced + mapped + remembered == bases.len() && remembered * 3 <= bases.len());
}

#[test]
fn a_line_may_start_with_any_move_and_a_stopped_scorer_cancels_it() {
    let (board, mut reason) = (board_after("44553"), zeroed::<Reason>());
    let (mut rig, stopped) = (Rig::with_book(), super::stopped_scorer());
    let scorer = rig.scorer();
    let mut inquiry = Inquiry {
        board: &*board,
        scorer: &scorer,
        first: 1,
        side: EITHER_SIDE,
        by_solver: 1,
        score: SCORE_NONE,
    };
    assert_eq!(call!(clearest_line, &inquiry, LEAN_TO_CENTRE, &mut *reason).int(), 1);
    call!(find_theme, &mut *reason, &*board, 0_u32);
    assert_eq!((moves_of(&reason.line), reason.theme), (&[1, 5][..], THEME_DOUBLE_THREAT));
    assert_eq!(written(|to| call!(write_variation, to, &*board, &reason.line)), " O2 X6");
    assert_eq!(
        written(|to| call!(write_moves, to, &*board, reason.line.moves.as_ptr(), 1_u32, 0_u32)),
        " X2"
    );

    inquiry.first = NO_MOVE;
    assert_eq!(call!(find_reason, &mut inquiry, &mut *reason).int(), 1);
    let mut one_move = zeroed::<Reason>();
    assert_eq!(
        (reason.side, call!(rank_reason, &*reason).int() < call!(rank_reason, &*one_move).int()),
        (0, true)
    );
    assert_eq!(call!(one_move_theme, &*board, 0_u32, &mut *one_move).rax as u32, THEME_MISSED_BLOCK);

    assert_eq!(call!(find_plan, &*board, &mut *reason, &stopped).int(), 0);
    let board = board_after("4455");
    for column in [0, 2] {
        let annotation = Examiner::new().annotate(&board, column);
        assert_eq!(
            call!(explain_move, &*board, &annotation, &mut *zeroed::<Explanation>(), &stopped).int(),
            0
        );
    }
}

#[test]
fn threats_are_listed_in_words() {
    let listed = |board: &Board, side: u32| written(|to| call!(write_threats, to, board, side));
    assert_eq!(listed(&board_after("4455"), 0), "X has no threats.");
    assert_eq!(
        listed(&board_after("445533"), 1),
        "O's threats: column 2, row 2 (even); column 6, row 2 (even)."
    );
    assert_eq!(listed(&board_after("11223"), 0), "X's threats: column 4, row 1 (odd, playable now).");
    let pairs = [1, 1, 2, 2, 5, 5, 6, 6, 9, 9, 10, 10, 13, 13, 14, 14];
    let wide = board_like(&Reference::new(Rules::ConnectFour, 16, 5, 3), &[pairs, pairs].concat());
    assert!(listed(&wide, 0).ends_with(" more.") && listed(&wide, 0).matches("column").count() == 10);
    assert_eq!(written(|to| call!(write_place, to, &Place { column: 12, row: 3 })), "column 12, row 3");
    assert_eq!([1_u32, 2].map(|row| text(call!(parity_name, row).rax)), ["odd", "even"]);
}

#[test]
fn paragraphs_break_at_the_last_blank_that_fits() {
    for (paragraph, expected) in [
        ("", ""),
        ("ab cd ef g", "ab cd\nef g"),
        ("abc def", "abc\ndef"),
        ("a b\ncd ef g", "a b\ncd ef\ng"),
        ("abcdefg h ijklmn", "abcdefg\nh\nijklmn"),
    ] {
        let mut bytes = paragraph.as_bytes().to_vec();
        call!(wrap_words, bytes.as_mut_ptr(), bytes.len(), 5_usize);
        assert_eq!(bytes, expected.as_bytes());
    }
}
