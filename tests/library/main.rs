//! The public Rust interface.

mod datasets;
mod grading;

use connect4::{Agent, Analysis, AnyPosition, Cpu, Error, Level, Options, Player, Position, Solver};

#[test]
fn a_budget_or_a_cancellation_stops_a_search_and_the_solver_carries_on() {
    for threads in [1, 3] {
        let mut solver = Solver::with_options(Options::new().book(false).threads(threads)).unwrap();
        for budget in [0, 100, 200_000] {
            let before = solver.nodes();
            solver.set_node_budget(Some(budget));
            assert!(matches!(solver.analyze(&Position::new()), Err(Error::BudgetSpent)));
            assert!(solver.nodes() - before < budget + 30_000);
        }
        solver.set_node_budget(None);
        let canceller = solver.canceller();
        let timer = std::thread::spawn(move || {
            std::thread::sleep(std::time::Duration::from_millis(20));
            canceller.cancel();
        });
        assert!(matches!(solver.solve(&Position::new()), Err(Error::Cancelled)));
        timer.join().unwrap();
        solver.canceller().reset();
        assert_eq!(solver.solve_weak(&"44444123555536".parse().unwrap()).unwrap(), 1);
    }
}

#[test]
fn no_arguments_get_past_the_checks() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let mut number = || *random.choice(&[0, 1, 2, 256, 257, 1 << 44, usize::MAX]).unwrap();
        let (threads, memory) = (number(), number());
        let solver =
            Solver::with_options(Options::new().threads(threads).memory_mib(memory).cpu(Cpu::Baseline));
        assert_eq!(solver.is_ok(), (1..=256).contains(&threads) && (1..=257).contains(&memory));
        let Ok(mut solver) = solver else { continue };
        solver.set_node_budget(Some(2000));
        let mut position = Position::new();
        while !position.is_over() {
            position = position.play(random.usize(..9)).or(position.play(usize::MAX)).unwrap_or(position);
            match solver.solve(&position) {
                Ok(score) => assert!(score.abs() <= 21),
                Err(error) => assert!(matches!(
                    (error, position.is_over()),
                    (Error::GameOver, true) | (Error::BudgetSpent, false)
                )),
            }
        }
        assert!(matches!(position.play(0), Err(Error::IllegalMove { .. })));
    }
}

#[test]
fn a_position_parses_from_every_form_and_says_why_not() {
    let drawing = include_str!("../fixtures/drawn-board.txt");
    let cells = include_str!("../fixtures/inputs/cells-uci.csv");
    for text in include_str!("../fixtures/inputs/notations.txt").lines().chain([drawing, cells, "4 4 5 3\n"])
    {
        assert_eq!(text.parse::<Position>().unwrap(), "4453".parse().unwrap(), "{text}");
    }
    for (text, message) in [
        ("448", "move 3: '8' is not a column from 1 to 7"),
        ("40", "move 2: '0' is not a column: columns count from 1"),
        ("4444444", "move 7: column 4 is full"),
        ("12121212", "move 8: the game is already over"),
    ] {
        let error = text.parse::<Position>().unwrap_err();
        assert!(matches!(error, Error::IllegalMove { number, .. } if number == text.len()));
        assert_eq!(error.to_string(), message);
    }
    for text in ["7/7/7/7/3x3/3o3 x", "4453\n4455"] {
        assert!(matches!(text.parse::<Position>(), Err(Error::InvalidPosition(_))));
    }
}

#[test]
fn one_solver_serves_boards_of_every_size_in_turn() {
    let mut solver = Solver::with_options(Options::new().threads(2).memory_mib(1)).unwrap();
    for _ in 0..2 {
        for (moves, [width, height, connect], score) in [
            ("", [4, 4, 4], 0),
            ("", [6, 4, 4], -1),
            ("", [4, 4, 3], 4),
            ("4455", [7, 6, 4], 18),
            ("4455", [8, 8, 4], 29),
            ("10 10 11 11", [16, 7, 4], 53),
        ] {
            let position = AnyPosition::parse(moves, width, height, connect).unwrap();
            assert_eq!(solver.solve_any(&position).unwrap(), score, "{width}x{height}");
            assert_eq!(solver.solve_any_weak(&position.mirror()).unwrap(), score.signum());
            if width == 4 {
                assert_eq!(solver.analyze_any(&position).unwrap().into_iter().max(), Some(Some(score)));
            }
        }
    }
    for ([width, height, connect], cause) in [
        ([11, 11, 4], "width x (height + 1) is 132, and the limit is 128"),
        ([0, 6, 4], "from 4 to 16"),
        ([usize::MAX, 6, 4], "from 4 to 16"),
        ([7, 6, 0], "from 3 to 7"),
    ] {
        assert!(AnyPosition::new(width, height, connect).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_position_shows_its_cells_moves_winner_mirror_and_key() {
    let position: Position = "1111112".parse().unwrap();
    assert_eq!(
        [(0, 0), (0, 5), (2, 0), (7, 0)].map(|(column, row)| position.cell(column, row)),
        [Some(Player::X), Some(Player::O), None, None]
    );
    assert_eq!(Vec::from_iter(position.legal_moves()), [1, 2, 3, 4, 5, 6]);
    assert_eq!((position.to_move(), position.winner()), (Player::O, None));
    assert_eq!(position.mirror(), "7777776".parse().unwrap());
    assert_eq!(position.key(), 0b1_0000001_0000001_0000001_0000001_0000010_1101010);
    assert_eq!(position.to_string().parse::<Position>().unwrap(), position);
    assert_eq!(Position::try_from(AnyPosition::from(position)).unwrap(), position);

    let won = AnyPosition::parse("j k j k j", 12, 4, 3).unwrap();
    assert_eq!((won.winner(), won.legal_moves().count()), (Some(Player::X), 0));
    assert_eq!(won.to_string().lines().last(), Some(". . . . . . . . . X O ."));
    assert_eq!(AnyPosition::parse(&won.to_string(), 12, 4, 3).unwrap(), won);
    assert!(matches!(won.play(0), Err(Error::IllegalMove { number: 6, .. })));
    assert!(Position::try_from(won).is_err());
}

/// Every position of a random game, the finished one included.
fn random_game(empty: AnyPosition, random: &mut fastrand::Rng) -> Vec<AnyPosition> {
    let next =
        |position: &AnyPosition| position.play(random.choice(Vec::from_iter(position.legal_moves()))?).ok();
    std::iter::successors(Some(empty), next).collect()
}

#[test]
fn a_position_comes_back_from_its_cells_and_from_its_moves() {
    let mut random = fastrand::Rng::with_seed(2);
    for [width, height, connect] in [[7, 6, 4], [4, 4, 4], [5, 4, 3], [9, 7, 5], [16, 7, 4], [4, 16, 4]] {
        let empty = AnyPosition::new(width, height, connect).unwrap();
        for position in (0..8).flat_map(|_| random_game(empty, &mut random)) {
            let cell = |column, row| position.cell(column, row);
            assert_eq!(AnyPosition::from_cells(width, height, connect, cell).unwrap(), position);
            match position.moves() {
                Some(moves) => {
                    assert_eq!(moves.into_iter().try_fold(empty, AnyPosition::play).unwrap(), position)
                }
                None => assert!(width > 7),
            }
        }
    }
}

#[test]
fn cells_that_no_game_reaches_are_refused_with_the_cause() {
    for (rows, cause) in [
        (&[".", "X"][..], "floating"),
        (&["O"], "impossible counts"),
        (&["XX"], "impossible counts"),
        (&["O", "X"], "are the two sides swapped?"),
        (&["XXXX.O", "OOO"], "X already has a winning line"),
    ] {
        let cell = |column: usize, row: usize| match rows.get(row)?.as_bytes().get(column)? {
            b'X' => Some(Player::X),
            b'O' => Some(Player::O),
            _ => None,
        };
        let error = AnyPosition::from_cells(7, 6, 4, cell).unwrap_err();
        assert!(matches!(&error, Error::InvalidPosition(text) if text.contains(cause)), "{rows:?}: {error}");
    }
    assert!(AnyPosition::from_cells(usize::MAX, 6, 4, |_, _| unreachable!()).is_err());
}

#[test]
fn json_may_name_its_own_board() {
    let read = r#"{"moves": "33", "columns": 5, "rows": 4, "inarow": 3}"#.parse::<AnyPosition>();
    match cfg!(feature = "json") {
        true => assert_eq!(read.unwrap(), AnyPosition::parse("33", 5, 4, 3).unwrap()),
        false => assert!(read.unwrap_err().to_string().contains("`json` feature")),
    }
}

#[test]
fn a_batch_has_a_row_for_each_position_and_agrees_with_single_calls() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut positions: Vec<AnyPosition> = Vec::new();
    for ([width, height, connect], games, first) in
        [([4, 4, 4], 400, 8), ([7, 6, 4], 30, 20), ([5, 4, 3], 9, 2)]
    {
        let empty = AnyPosition::new(width, height, connect).unwrap();
        positions.extend((0..games).flat_map(|_| random_game(empty, &mut random).into_iter().skip(first)));
    }
    assert!(positions.len() > 2500 && positions.iter().any(|end| end.is_over() && end.winner().is_none()));

    let mut solver = Solver::with_options(Options::new().threads(3).memory_mib(2)).unwrap();
    let progress = solver.progress();
    let analyses = solver.analyze_batch(&positions, false).unwrap();
    assert_eq!((progress.done(), progress.total()), (positions.len(), positions.len()));
    let scores = Vec::from_iter(analyses.iter().map(Analysis::score));
    assert_eq!(solver.solve_batch(&positions, false).unwrap(), scores);
    let weak = solver.analyze_batch(&positions, true).unwrap();
    for ((&position, analysis), weak) in positions.iter().zip(analyses).zip(weak) {
        let (score, columns) = match position.winner() {
            Some(_) => {
                let cells = position.width() * position.height();
                (-1 - (cells - position.stones()) as i32 / 2, vec![None; position.width()])
            }
            None => (solver.solve_any(&position).unwrap(), solver.analyze_any(&position).unwrap()),
        };
        assert_eq!((analysis.score(), Vec::from_iter(analysis.columns())), (score, columns.clone()));
        assert_eq!(weak.score(), score.signum());
        assert!(weak.columns().eq(columns.iter().map(|score| score.map(i32::signum))));
        let best = Vec::from_iter((0..columns.len()).filter(|&column| columns[column] == Some(score)));
        assert_eq!(Vec::from_iter(analysis.best_moves()), best);
        assert_eq!(solver.best_moves(position).unwrap(), best);
    }
    assert_eq!(solver.solve_batch(&[], true).unwrap(), [0; 0]);
}

#[test]
fn another_thread_can_follow_a_batch_and_stop_it() {
    let mut solver = Solver::with_options(Options::new().threads(2).memory_mib(1)).unwrap();
    let (progress, canceller) = (solver.progress(), solver.canceller());
    let positions = ["4455".parse().unwrap(), AnyPosition::new(10, 10, 4).unwrap()];
    let watcher = std::thread::spawn(move || {
        while progress.done() == 0 {
            std::thread::yield_now();
        }
        canceller.cancel();
        (progress.done(), progress.total(), progress.unit())
    });
    assert!(matches!(solver.solve_batch(&positions, false), Err(Error::Cancelled)));
    assert_eq!(watcher.join().unwrap(), (1, 2, "positions solved"));
    solver.canceller().reset();
    assert_eq!(solver.solve_batch(&positions[..1], false).unwrap(), [18]);
}

#[test]
fn an_agent_repeats_with_its_seed_and_explores_as_often_as_asked() {
    let mut solver = Solver::with_options(Options::new().threads(1)).unwrap();
    let must_block: Position = "12131".parse().unwrap();
    let mut moves =
        |mut agent: Agent| Vec::from_iter((0..700).map(|_| agent.act(&mut solver, must_block).unwrap()));
    let basic = Agent::new("basic".parse().unwrap(), 5);
    for (epsilon, misses) in [(0.0, 0..1), (0.5, 260..340), (1.0, 570..630)] {
        let played = moves(basic.with_epsilon(epsilon).unwrap());
        assert!(misses.contains(&played.iter().filter(|&&column| column != 0).count()), "{epsilon}");
        assert_eq!(played, moves(basic.with_epsilon(epsilon).unwrap()));
    }
    let mut agent = Agent::new("random".parse().unwrap(), 9);
    let whole = moves(agent);
    let mut solver = Solver::with_options(Options::new().threads(1)).unwrap();
    agent.act(&mut solver, must_block).unwrap();
    assert_eq!(moves(Agent::new(agent.level(), agent.seed()))[..699], whole[1..]);

    assert!([-0.1, 1.1, f64::NAN].iter().all(|&epsilon| basic.with_epsilon(epsilon).is_err()));
    let won: Position = "1212121".parse().unwrap();
    assert!(matches!(agent.act(&mut solver, won), Err(Error::GameOver)));
    let mut rated = Agent::new(Level::rated(1500).unwrap(), 0).with_epsilon(1.0).unwrap();
    assert!(matches!(
        rated.act(&mut solver, AnyPosition::new(5, 4, 3).unwrap()),
        Err(Error::InvalidOptions(_))
    ));
}
