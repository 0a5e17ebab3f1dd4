use connect4::{AnyPosition, DatasetOptions, Error, Level, Options, Sample, Solver};
use std::collections::{BTreeMap, HashSet};

fn solver(threads: usize) -> Solver {
    Solver::with_options(Options::new().threads(threads).memory_mib(4)).unwrap()
}

fn levels(names: &[&str]) -> Vec<Level> {
    names.iter().map(|name| name.parse().unwrap()).collect()
}

fn board(width: usize, height: usize, connect: usize) -> AnyPosition {
    AnyPosition::new(width, height, connect).unwrap()
}

/// Checks that the samples are distinct and what they claim to be, and counts them by stones.
fn by_stones(samples: &[Sample], empty: AnyPosition) -> BTreeMap<usize, usize> {
    let (mut counts, mut keys, mut solver) = (BTreeMap::new(), HashSet::new(), solver(1));
    for (row, Sample { position, moves, analysis, .. }) in samples.iter().enumerate() {
        assert_eq!(moves.iter().copied().try_fold(empty, AnyPosition::play).unwrap(), *position);
        assert!(!position.is_over() && keys.insert(position.key().min(position.mirror().key())));
        assert!(row % 16 != 0 || analysis.columns().eq(solver.analyze_any(position).unwrap()));
        *counts.entry(position.stones()).or_default() += 1;
    }
    counts
}

#[test]
fn stages_share_evenly_what_the_smallest_cannot_give() {
    let options = DatasetOptions::new(30 + 5 * 100).stones([0, 1, 2, 3, 8, 25, 40, 41, 41]);
    let samples = solver(2).dataset(&options).unwrap();
    let expected = [(0, 1), (1, 4), (2, 25), (3, 100), (8, 100), (25, 100), (40, 100), (41, 100)];
    assert_eq!(by_stones(&samples, board(7, 6, 4)), expected.into());
    assert!(!samples.is_sorted_by_key(|sample| sample.moves.len()));
    let leaning = |side: fn(usize) -> bool| {
        samples.iter().filter(|sample| sample.moves.len() == 3 && side(sample.moves[0])).count()
    };
    assert!(leaning(|column| column < 3) > 25 && leaning(|column| column > 3) > 25);

    let few = solver(1).dataset(&DatasetOptions::new(3).stones(24..42)).unwrap();
    assert_eq!(by_stones(&few, board(7, 6, 4)), [(27, 1), (33, 1), (39, 1)].into());
}

#[test]
fn every_position_of_a_stage_can_be_had_and_no_more() {
    // The published counts of 7x6 positions, mirror images apart, are 1, 7, 49, 238 and 1120.
    let samples = solver(1).dataset(&DatasetOptions::new(568).stones([4])).unwrap();
    let images = samples.iter().flat_map(|sample| [sample.position, sample.position.mirror()]);
    assert_eq!(HashSet::<AnyPosition>::from_iter(images).len(), 1120);
    let error = solver(1).dataset(&DatasetOptions::new(569).stones([4])).unwrap_err();
    assert!(error.to_string().contains("only 568 distinct"), "{error}");
}

#[test]
fn a_seed_gives_the_same_data_on_any_threads_and_in_any_shards() {
    let options =
        DatasetOptions::new(101).stones(22..36).levels(levels(&["random", "1300", "medium"])).seed(5);
    let whole = solver(1).dataset(&options).unwrap();
    assert_eq!(solver(3).dataset(&options).unwrap(), whole);
    let shards = (0..3).flat_map(|shard| solver(2).dataset(&options.clone().shard(shard, 3)).unwrap());
    assert_eq!(Vec::from_iter(shards), whole);

    let weak = solver(2).dataset(&options.clone().weak(true)).unwrap();
    for (weak, strong) in weak.iter().zip(&whole) {
        assert!(weak.analysis.columns().eq(strong.analysis.columns().map(|score| score.map(i32::signum))));
    }
    let other = solver(2).dataset(&options.seed(6)).unwrap();
    assert!(other.iter().all(|sample| !whole.contains(sample)));
}

#[test]
fn the_levels_and_epsilon_decide_the_games() {
    let missed_wins = |level: &str, epsilon: f64| {
        let options = DatasetOptions::new(60).stones([26]).levels(levels(&[level])).epsilon(epsilon);
        let misses_a_win = |sample: &&Sample| {
            let mut position = board(7, 6, 4);
            sample.moves.iter().any(|&column| {
                let before = position;
                position = before.play(column).unwrap();
                before.legal_moves().any(|column| before.play(column).unwrap().is_over())
            })
        };
        solver(1).dataset(&options).unwrap().iter().filter(misses_a_win).count()
    };
    assert_eq!(missed_wins("basic", 0.0), 0);
    assert!(missed_wins("random", 0.0) > 40 && missed_wins("basic", 1.0) > 40);
}

#[test]
fn other_boards_give_data_even_where_games_are_short() {
    let small = solver(2).dataset(&DatasetOptions::new(160).board(board(4, 4, 4).play(1).unwrap())).unwrap();
    assert_eq!(Vec::from_iter(by_stones(&small, board(4, 4, 4)).into_keys()), Vec::from_iter(0..16));

    let options = DatasetOptions::new(8).board(board(12, 8, 4)).stones([78, 80]).levels(levels(&["random"]));
    assert_eq!(by_stones(&solver(2).dataset(&options).unwrap(), board(12, 8, 4)), [(78, 4), (80, 4)].into());
}

#[test]
fn options_that_cannot_be_met_are_refused_with_the_cause() {
    let ten = || DatasetOptions::new(10);
    for (options, cause) in [
        (DatasetOptions::new(0), "0 positions"),
        (DatasetOptions::new(usize::MAX), "from 1 to"),
        (ten().stones([]), "at least one"),
        (ten().levels([]), "at least one"),
        (ten().stones(40..), "42 stones"),
        (ten().stones(0..2), "only 5 distinct"),
        (ten().board(board(7, 6, 3)).stones([41]), "ask for fewer stones"),
        (ten().epsilon(f64::NAN), "epsilon"),
        (ten().shard(2, 2), "no shard"),
        (ten().shard(0, 0), "no shard"),
        (ten().board(board(5, 4, 4)).levels(levels(&["1500"])), "no level 1500"),
    ] {
        let error = solver(1).dataset(&options).unwrap_err();
        assert!(matches!(&error, Error::InvalidOptions(text) if text.contains(cause)), "{cause}: {error}");
    }
}

#[test]
fn the_search_for_positions_can_be_followed_and_stopped() {
    let mut solver = solver(2);
    let (progress, canceller) = (solver.progress(), solver.canceller());
    let watcher = std::thread::spawn(move || {
        while progress.done() == 0 {
            std::thread::yield_now();
        }
        canceller.cancel();
        (progress.total(), progress.unit())
    });
    let options = DatasetOptions::new(40_000).stones([0, 1, 2, 3, 40]).levels(levels(&["expert"]));
    assert!(matches!(solver.dataset(&options), Err(Error::Cancelled)));
    assert_eq!(watcher.join().unwrap(), (40_000, "positions found"));
}
