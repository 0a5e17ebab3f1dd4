//! The public Rust interface.

use connect4::{AnyPosition, Cpu, Error, Options, Player, Position, Solver};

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
    let drawing = include_str!("fixtures/drawn-board.txt");
    let cells = include_str!("fixtures/inputs/cells-uci.csv");
    for text in include_str!("fixtures/inputs/notations.txt").lines().chain([drawing, cells, "4 4 5 3\n"]) {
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
