//! The public Rust interface.

use connect4::{Cpu, Error, Options, Position, Solver};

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
