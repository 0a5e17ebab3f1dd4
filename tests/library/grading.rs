use connect4::{Agent, AnyPosition, DatasetOptions, Error, Errors, Level, Options, Solver};

fn solver() -> Solver {
    Solver::with_options(Options::new().threads(1).memory_mib(4)).unwrap()
}

#[test]
fn a_grade_counts_what_the_scores_say() {
    let (mut solver, mut random) = (solver(), fastrand::Rng::with_seed(1));
    let samples = solver.dataset(&DatasetOptions::new(400).stones((5..10).chain(22..42))).unwrap();
    let mut positions = Vec::from_iter(samples.iter().map(|sample| sample.position));
    positions.push("1212121".parse().unwrap());
    let exam = solver.exam(&positions).unwrap();

    let (mut columns, mut best, mut expected) = (Vec::new(), Vec::new(), [[0; 5]; 3]);
    for sample in &samples {
        let results = Vec::from_iter(sample.analysis.columns().map(|score| score.map(i32::signum)));
        let before = sample.analysis.score().signum();
        if results.iter().flatten().all(|&result| result == before) {
            continue;
        }
        assert_eq!(exam.positions()[columns.len()], sample.position);
        let column = random.usize(..8);
        let after = results.get(column).copied().flatten();
        let change = (before, after.unwrap_or(-1));
        let counts = [true, change == (1, 0), change == (1, -1), change == (0, -1), after.is_none()];
        let stage = &mut expected[sample.moves.len() / 14];
        stage.iter_mut().zip(counts).for_each(|(count, more)| *count += usize::from(more));
        columns.push(column);
        best.push(sample.analysis.best_moves().last().unwrap());
    }
    let grade = exam.grade(&columns).unwrap();
    let counts = |e: Errors| [e.positions, e.win_to_draw, e.win_to_loss, e.draw_to_loss, e.illegal];
    assert_eq!(grade.by_stage.map(|(_, errors)| counts(errors)), expected);
    assert!(counts(grade.total).iter().all(|&count| count > 5));
    assert_eq!(grade.total.positions + grade.skipped, 401);
    assert_eq!(grade.by_stones.values().map(Errors::mistakes).sum::<usize>(), grade.mistakes.len());
    assert_eq!(
        grade.by_difficulty.iter().map(|(_, errors)| errors.mistakes()).sum::<usize>(),
        grade.total.mistakes()
    );
    assert!(grade.mistakes.is_sorted_by_key(|mistake| (mistake.before, mistake.after) != ("win", "loss")));
    for mistake in &grade.mistakes {
        let Some(analysis) = samples.get(mistake.index).map(|sample| sample.analysis) else { panic!() };
        let keeps = |column: &usize| {
            analysis.columns().nth(*column).flatten().map(i32::signum) == Some(analysis.score().signum())
        };
        assert_eq!(
            (positions[mistake.index], &mistake.better),
            (mistake.position, &Vec::from_iter((0..7).filter(keeps)))
        );
    }
    assert_eq!(exam.grade(&best).unwrap().total.rate(), 0.0);
    assert!(matches!(exam.grade(&best[1..]), Err(Error::InvalidOptions(_))));
}

#[test]
fn difficulty_is_how_far_one_must_see() {
    let mut solver = solver();
    // A lost game, a block that is due, a win with the third ply, and the first move of the game.
    for (moves, difficulty) in
        [("41414", None), ("14171", Some("easy")), ("4455", Some("easy")), ("", Some("hard"))]
    {
        let position: AnyPosition = moves.parse().unwrap();
        let exam = solver.exam(&[position]).unwrap();
        let grade = exam.grade(&vec![0; exam.positions().len()]).unwrap();
        let found = grade.by_difficulty.iter().find(|(_, errors)| errors.positions == 1);
        assert_eq!(found.map(|&(name, _)| name), difficulty, "{moves} {:?}", solver.analyze_any(&position));
    }
}

#[test]
fn a_level_is_rated_near_its_own_rating() {
    for rating in [600, 1200] {
        let (mut agent, mut its_solver) = (Agent::new(Level::rated(rating).unwrap(), 1), solver());
        let found = solver().rate(300, 2, |position| agent.act(&mut its_solver, position)).unwrap();
        let [low, high] = found.interval;
        assert!((found.elo - f64::from(rating)).abs() < 120.0, "{found}");
        assert!(low < found.elo && found.elo < high && high - low < 120.0, "{found}");
        assert_eq!(found.wins + found.draws + found.losses, 300);
        assert!(found.distinct_games > 280 && found.forfeits == 0);
    }
}

#[test]
fn a_rating_repeats_and_shows_forfeits_repeats_and_failures() {
    let mut solver = solver();
    let mut rate = |seed: u64, column: usize| solver.rate(40, seed, |_| Ok::<_, Error>(column)).unwrap();
    assert_eq!(rate(1, 3), rate(1, 3));
    assert_ne!(rate(1, 3), rate(2, 3));
    let forfeited = rate(1, (1 << 16) + 3);
    assert_eq!((forfeited.forfeits, forfeited.losses, forfeited.elo), (40, 40, f64::NEG_INFINITY));
    assert!(forfeited.distinct_games <= 8 && forfeited.interval[1].is_finite());

    assert!(matches!(solver.rate(2, 0, |_| Err(Error::BudgetSpent)), Err(Error::BudgetSpent)));
    assert!(matches!(solver.rate(0, 0, |_| Ok(0)), Err(Error::InvalidOptions(_))));
    let canceller = solver.canceller();
    assert!(matches!(solver.rate(2, 0, |_| Ok(3).inspect(|_| canceller.cancel())), Err(Error::Cancelled)));
}
