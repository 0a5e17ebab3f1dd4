//! Fills a pool from games, a round at a time. A round's games are settled before any is played and
//! are taken in order, so the number of threads changes nothing.
//!
//! The stages that a game is to give are drawn before it starts. So each stage has a fair sample of
//! the games that last that long.

use super::options::DatasetOptions;
use super::pool::{Pool, Random};
use crate::abi::{Board, Grid, Move};
use crate::core::threads::on_each_item;
use crate::{Agent, Error, Solver};

/// The most that one game gives. More would be quicker, and less varied.
const POSITIONS_PER_GAME: usize = 4;
const SMALLEST_ROUND: usize = 16;
const LARGEST_ROUND: usize = 1024;

/// Where a stage's positions come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum GameKind {
    Levels,
    /// Random games that steer clear of every end, once the levels' give too few.
    DrawnOut,
}

impl GameKind {
    /// A source is given up when it yields less than one new position in this many games.
    fn games_per_position(self) -> usize {
        match self {
            Self::Levels => 500,
            Self::DrawnOut => 20,
        }
    }
}

/// How a stage is being searched for.
#[derive(Clone, Copy)]
struct Search {
    source: GameKind,
    /// The games that it may yet waste.
    patience: usize,
}

impl Search {
    fn new(source: GameKind) -> Self {
        Self { source, patience: 5 * source.games_per_position() }
    }

    /// Returns whether to go on with this source.
    fn note(&mut self, was_new: bool) -> bool {
        let earned: usize = self.source.games_per_position();
        self.patience = if was_new { (self.patience + earned).min(10 * earned) } else { self.patience - 1 };
        self.patience > 0
    }
}

struct PlannedGame {
    source: GameKind,
    seed: u64,
    /// The index and the stones of each stage that the game is to give, in rising order.
    stages: Vec<(usize, usize)>,
}

struct Played {
    moves: Vec<Move>,
    /// For as many of the plan's stages as the game reached.
    keys: Vec<u128>,
}

pub fn play_until_full(pool: &mut Pool, options: &DatasetOptions, solver: &Solver) -> Result<(), Error> {
    let mut solvers: Vec<Solver> = solver.one_for_each_thread()?;
    let mut searches: Vec<Search> = vec![Search::new(GameKind::Levels); pool.stages.len()];
    loop {
        let (possible, needs): (usize, Vec<usize>) = (pool.shares().iter().sum(), pool.needs());
        if possible == 0 {
            return Err(Error::InvalidOptions(
                "no game on this board was found to last that long: ask for fewer stones".into(),
            ));
        }
        if possible < pool.count {
            return Err(Error::InvalidOptions(format!(
                "{} positions were asked for, but only {possible} distinct ones were found with those stones",
                pool.count
            )));
        }
        let needed: usize = needs.iter().sum();
        solver.counter.set(pool.count - needed);
        if needed == 0 {
            return Ok(());
        }
        let open: Vec<usize> = (0..needs.len()).filter(|&index| needs[index] > 0).collect();
        let games: usize = (needed / POSITIONS_PER_GAME).clamp(SMALLEST_ROUND, LARGEST_ROUND);
        // A stage's whole share is reserved at once, so a dataset that cannot fit fails at the start.
        for &index in &open {
            pool.stages[index].reserve(needs[index] + games, pool.count)?;
        }
        let plans: Vec<PlannedGame> = (0..games).map(|_| plan(pool, &open, &searches)).collect();
        for (plan, played) in plans.iter().zip(play_all(&plans, options, &mut solvers)?) {
            for (place, &(index, stones)) in plan.stages.iter().enumerate() {
                let (stage, search) = (&mut pool.stages[index], &mut searches[index]);
                if stage.is_exhausted || search.source != plan.source {
                    continue;
                }
                if !search
                    .note(played.keys.get(place).is_some_and(|&key| stage.add(key, &played.moves[..stones])))
                {
                    stage.is_exhausted = search.source == GameKind::DrawnOut;
                    *search = Search::new(GameKind::DrawnOut);
                }
            }
        }
    }
}

fn plan(pool: &mut Pool, open: &[usize], searches: &[Search]) -> PlannedGame {
    let source: GameKind = searches[open[pool.random.below(open.len())]].source;
    let mut indices: Vec<usize> =
        open.iter().copied().filter(|&index| searches[index].source == source).collect();
    pool.random.keep(&mut indices, POSITIONS_PER_GAME);
    indices.sort_unstable();
    let stages: Vec<(usize, usize)> =
        indices.into_iter().map(|index| (index, pool.stages[index].stones)).collect();
    PlannedGame { source, seed: pool.random.next(), stages }
}

fn play_all(
    plans: &[PlannedGame],
    options: &DatasetOptions,
    solvers: &mut [Solver],
) -> Result<Vec<Played>, Error> {
    let empty: Board = options.empty.board();
    on_each_item(solvers, plans.iter(), |solver, plan| play(plan, empty, options, solver))
        .into_iter()
        .collect()
}

fn play(
    plan: &PlannedGame,
    mut board: Board,
    options: &DatasetOptions,
    solver: &mut Solver,
) -> Result<Played, Error> {
    solver.check_cancelled()?;
    let (mut random, length) = (Random(plan.seed), plan.stages.last().map_or(0, |&(_, stones)| stones));
    let mut agent = || {
        Agent::new(options.levels[random.below(options.levels.len())], random.next())
            .with_epsilon(options.epsilon)
    };
    let mut agents: [Agent; 2] = [agent()?, agent()?];
    let script: Option<Vec<Move>> = (plan.source == GameKind::DrawnOut)
        .then(|| options.empty.0.longest_quiet_game(length, &mut random.0));

    let mut played =
        Played { moves: Vec::with_capacity(length), keys: Vec::with_capacity(POSITIONS_PER_GAME) };
    while !board.is_over() {
        if plan.stages[played.keys.len()].1 == board.plies() {
            let position: Grid = board.grid().expect("the solver takes this board");
            played.keys.push(position.book_key());
        }
        let choice: Option<Move> = match &script {
            _ if board.plies() == length => None,
            Some(moves) => moves.get(board.plies()).copied(),
            None => Some(agents[board.turn() as usize].act_on(solver, &board)? as Move),
        };
        let Some(choice) = choice else { break };
        board.advance(choice).expect("the move is legal");
        played.moves.push(choice);
    }
    Ok(played)
}
