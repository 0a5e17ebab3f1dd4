//! The moves with which each pair of games in a match begins.

use crate::Solver;
use crate::abi::{Board, Grid, Level, Move, Scorer, Session, random_next};

const TRIES: usize = 2000;
/// On a board that is not solved: what the solver may spend on one opening, and on how many it may give up.
const NODES_PER_OPENING: u64 = 1_000_000;
const MOST_UNPROVEN: usize = 50;
/// Unless told, a drawn opening fills this fraction of the board: 8 moves on 7x6.
const USUAL_OPENINGS_IN_A_BOARD: usize = 5;

#[derive(Clone)]
pub enum Openings {
    /// So many random moves; if `drawn`, only those that the solver proves to leave a draw.
    Random { plies: usize, drawn: bool },
    /// Each in turn, and round again. They are legal, and end no game.
    Listed(Vec<Vec<Move>>),
}

/// Whether best play draws from here. None if the solver cannot tell in its time.
fn is_drawn(board: &Board, solver: &mut Solver) -> Result<Option<bool>, String> {
    let position: Grid =
        board.grid().ok_or("drawn openings need a Connect Four board that the solver can hold")?;
    let score = solver.search(|scorer: &mut dyn Scorer| {
        scorer.ration((!board.is_solved()).then_some(NODES_PER_OPENING));
        Some(scorer.score(position, -1, 1))
    });
    Ok(score.map_err(|error| error.to_string())?.map(|score| score == 0))
}

impl Openings {
    pub fn random(empty: &Board, plies: Option<usize>, drawn: bool) -> Self {
        let usual: usize = if drawn { empty.cell_count() / USUAL_OPENINGS_IN_A_BOARD } else { 0 };
        Self::Random { plies: plies.unwrap_or(usual), drawn }
    }

    /// From games that are not over, each with its moves. With a solver, only those that it proves drawn.
    pub fn listed(games: Vec<(Board, Vec<Move>)>, mut judge: Option<&mut Solver>) -> Result<Self, String> {
        let (offered, mut kept): (usize, Vec<Vec<Move>>) = (games.len(), Vec::new());
        for (board, moves) in games {
            if judge.as_mut().map_or(Ok(Some(true)), |solver| is_drawn(&board, solver))? == Some(true) {
                kept.push(moves);
            }
        }
        match (offered, kept.len()) {
            (0, _) => Err("there are no openings".into()),
            (_, 0) => Err(format!("none of the {offered} openings is a proven draw")),
            _ => Ok(Self::Listed(kept)),
        }
    }

    /// Game number `game` of a match with this seed, after the opening of its round.
    pub fn begin(
        &self,
        empty: &Board,
        seed: u64,
        round: usize,
        game: usize,
        solver: &mut Solver,
    ) -> Result<Session, String> {
        let stream =
            |index: usize| random_next(&mut random_next(&mut seed.clone()).wrapping_add(index as u64));
        let mut session = Session::new(empty, stream(game));
        let (plies, drawn): (usize, bool) = match self {
            Self::Random { plies, drawn } => (*plies, *drawn),
            Self::Listed(openings) => {
                openings[round % openings.len()].iter().try_for_each(|&choice| session.play(choice))?;
                return Ok(session);
            }
        };
        let (mut random, mut unproven, mut any_lasted): (u64, usize, bool) = (!stream(round), 0, false);
        for _ in 0..TRIES {
            session.seek(0);
            while session.moves().len() < plies && !session.board().is_over() {
                let choice: Option<Move> =
                    session.board().choose(Level::RANDOM, random_next(&mut random), &mut |_, _, _| None);
                session.play(choice.expect("this level cannot be stopped"))?;
            }
            if session.board().is_over() {
                continue;
            }
            any_lasted = true;
            match if drawn { is_drawn(session.board(), solver)? } else { Some(true) } {
                Some(true) => return Ok(session),
                Some(false) => {}
                None if unproven == MOST_UNPROVEN => {
                    return Err(format!(
                        "the solver cannot prove openings of {plies} moves on this board: try longer ones"
                    ));
                }
                None => unproven += 1,
            }
        }
        Err(match any_lasted {
            true => {
                format!("hardly any opening of {plies} moves is a draw on this board: try another length")
            }
            false => format!("random games on this board hardly ever last {plies} moves"),
        })
    }
}
