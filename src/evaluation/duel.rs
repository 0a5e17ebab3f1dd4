//! A match between two policies, which are asked about many games at once.

use super::openings::Openings;
use super::pairs::{HeadToHead, Sprt};
use crate::abi::{Board, Move, Outcome, Side};
use crate::{AnyPosition, Error, Solver};

/// What is to be played.
pub struct DuelRules {
    /// The empty one.
    pub board: AnyPosition,
    /// With a test, the most.
    pub games: usize,
    /// For the openings.
    pub seed: u64,
    /// The length of random openings.
    pub opening_plies: Option<usize>,
    /// Openings to play in their place, on the same board.
    pub opening_positions: Option<Vec<AnyPosition>>,
    /// Whether only those that are proven draws will do.
    pub drawn: bool,
    /// It ends the match when it decides.
    pub sprt: Option<Sprt>,
    /// The most games that are under way together.
    pub at_once: usize,
}

/// The result of a match between policies.
#[derive(Default)]
pub struct Duel {
    /// From the side of the first, which is X in the first game.
    pub head_to_head: HeadToHead,
    /// By policy: the games that it lost by an illegal column.
    pub forfeits: [usize; 2],
    /// The columns of each game.
    pub lines: Vec<Vec<Move>>,
}

struct DuelGame {
    /// The first policy's.
    side: Side,
    board: Board,
    moves: Vec<Move>,
    was_forfeited: bool,
}

impl DuelGame {
    fn policy_to_move(&self) -> usize {
        usize::from(self.board.turn() != self.side)
    }

    fn is_over(&self) -> bool {
        self.was_forfeited || self.board.is_over()
    }
}

impl DuelRules {
    fn openings(&self, solver: &mut Solver) -> Result<Openings, String> {
        let Some(positions) = &self.opening_positions else {
            return Ok(Openings::random(&self.board.board(), self.opening_plies, self.drawn));
        };
        let game = |(index, position): (usize, &AnyPosition)| {
            if position.is_over() {
                return Err(format!("the game is already over in opening {index}"));
            }
            let moves =
                position.moves().ok_or_else(|| format!("no game was found that leads to opening {index}"))?;
            Ok((position.board(), moves.into_iter().map(|column| column as Move).collect()))
        };
        Openings::listed(
            positions.iter().enumerate().map(game).collect::<Result<_, _>>()?,
            self.drawn.then_some(solver),
        )
    }
}

impl Duel {
    /// `ask(policy, positions)` gives a column for each position, from policy 0 or 1.
    pub fn play(
        solver: &mut Solver,
        rules: &DuelRules,
        mut ask: impl FnMut(usize, &[AnyPosition]) -> Result<Vec<usize>, Error>,
    ) -> Result<Self, Error> {
        if rules.games == 0 || rules.at_once == 0 {
            return Err(Error::InvalidOptions("games and batch_size must be at least 1".into()));
        }
        solver.counter.start(rules.games, "games played");
        let (openings, empty) = (rules.openings(solver).map_err(Error::InvalidOptions)?, rules.board.board());
        let mut duel = Self::default();
        while duel.lines.len() < rules.games {
            let begin = |number: usize| {
                let session = openings.begin(&empty, rules.seed, number / 2, number, solver)?;
                let (side, moves) = (Side::BOTH[number % 2], session.moves().to_vec());
                Ok(DuelGame { side, board: *session.board(), moves, was_forfeited: false })
            };
            let games: Result<Vec<DuelGame>, String> =
                (duel.lines.len()..rules.games).take(rules.at_once).map(begin).collect();
            let mut games: Vec<DuelGame> = games.map_err(Error::InvalidOptions)?;
            while !games.iter().all(DuelGame::is_over) {
                solver.check_cancelled()?;
                (0..2).try_for_each(|policy| play_turn(&mut games, policy, &mut ask))?;
            }
            for game in games {
                duel.add(game);
                if rules.sprt.is_some_and(|sprt| duel.head_to_head.settles(sprt)) {
                    return Ok(duel);
                }
            }
            solver.counter.set(duel.lines.len());
        }
        Ok(duel)
    }

    fn add(&mut self, game: DuelGame) {
        let outcome: Outcome =
            if game.was_forfeited { Outcome::Won(game.board.turn().other()) } else { game.board.outcome() };
        self.forfeits[game.policy_to_move()] += usize::from(game.was_forfeited);
        self.head_to_head.add_game(&game.moves, outcome, game.side, game.was_forfeited);
        self.lines.push(game.moves);
    }
}

/// Has a policy move in each game where it is its turn.
fn play_turn(
    games: &mut [DuelGame],
    policy: usize,
    ask: &mut impl FnMut(usize, &[AnyPosition]) -> Result<Vec<usize>, Error>,
) -> Result<(), Error> {
    let due: Vec<&mut DuelGame> =
        games.iter_mut().filter(|game| !game.is_over() && game.policy_to_move() == policy).collect();
    if due.is_empty() {
        return Ok(());
    }
    let positions = due.iter().map(|game| AnyPosition(game.board.grid().expect("it began as a position")));
    let columns: Vec<usize> = ask(policy, &Vec::from_iter(positions))?;
    assert_eq!(columns.len(), due.len());
    for (game, column) in due.into_iter().zip(columns) {
        game.was_forfeited = column >= game.board.width() || game.board.advance(column as Move).is_err();
        game.moves.extend((!game.was_forfeited).then_some(column as Move));
    }
    Ok(())
}
