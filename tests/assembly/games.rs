//! The rules of each game, through its table.

use crate::layout::*;
use crate::memory::lend;
use crate::reference::{Reference, Rules};
use crate::support::*;
use fastrand::Rng;
use std::collections::HashSet;

/// `make stress` plays many more.
fn games_to_play() -> u64 {
    std::env::var("REFERENCE_GAMES").map_or(300, |games| games.parse().unwrap())
}

fn assert_same_cells(board: &Board, game: &Reference, winning: &[usize]) {
    for cell in 0..game.owners.len() {
        let contents = entry!(table(board).cell, board, cell as u32).rax as u32;
        let expected = u32::from(game.owners[cell]) | u32::from(game.counts[cell]) << CELL_COUNT_SHIFT;
        assert_eq!(
            contents,
            expected | if winning.contains(&cell) { CELL_WINNING } else { 0 },
            "cell {cell} of {game:?}"
        );
    }
}

/// Everything that can be asked of a position in play.
fn compare_closely(board: &Board, game: &Reference) {
    let (procedures, legal) = (table(board), game.legal_moves());
    assert_same_cells(board, game, &[]);
    assert_eq!(listed(|moves| entry!(procedures.legal_moves, board, moves).int()), legal);
    for choice in 0..if game.rules == Rules::ConnectFour { game.width } else { game.owners.len() } {
        assert_eq!(entry!(procedures.refusal, board, choice as u32).rax == 0, legal.contains(&choice));
        let mut written = [0xff_u8; MOVE_TEXT_SIZE];
        entry!(procedures.format_move, board, choice as u32, &mut written);
        assert_eq!(text(written.as_ptr() as u64), game.move_text(choice));
        let (typed, mut why) = (game.move_text(choice), Note { format: std::ptr::null(), figures: [0; 2] });
        assert_eq!(
            entry!(procedures.parse_move, board, typed.as_ptr(), typed.len(), &mut why).int(),
            choice as i32
        );
    }
    assert_ne!(call!(refuse_move, board, game.owners.len() as u32).rax, 0);

    let mut basic = listed(|moves| entry!(procedures.basic_moves, board, moves).int());
    basic.sort();
    assert_eq!(basic, game.basic_moves(false), "{game:?}");
    if let Some(corners) = procedures.corners_moves {
        assert_eq!(listed(|moves| entry!(corners, board, moves).int()), game.basic_moves(true));
    }
    let candidates = listed(|moves| entry!(procedures.candidates, board, moves).int());
    assert!(!candidates.is_empty() && candidates.iter().all(|choice| legal.contains(choice)));
    assert_eq!(candidates.iter().collect::<HashSet<_>>().len(), candidates.len());

    // The same position, set up cell by cell, is judged the same.
    let mut copy = board_for(game);
    (copy.turn, copy.plies) = (board.turn, board.plies);
    for cell in (0..game.owners.len()).filter(|&cell| game.owners[cell] != 0) {
        entry!(
            procedures.put,
            &mut *copy,
            cell as u32,
            u32::from(game.owners[cell]) | u32::from(game.counts[cell]) << CELL_COUNT_SHIFT
        );
    }
    assert_eq!(call!(check_position, &mut *copy).rax as u32, POSSIBLE);
    assert_eq!(listed(|moves| call!(legal_moves, &*copy, moves).int()), legal);
    let value = game.evaluate();
    assert!(value.abs() < DECIDED_VALUE);
    assert_eq!(entry!(procedures.evaluate, board).int(), value, "{game:?}");
    assert_eq!(entry!(procedures.evaluate, &*copy).int(), value, "{game:?}");
}

/// `play_move`, a step at a time.
fn play_by_steps(board: &mut Board, choice: u32) {
    let procedures = table(board);
    board.last_cell = entry!(procedures.place, &mut *board, choice).int();
    while procedures.wave.is_some_and(|wave| entry!(wave, &mut *board).int() != 0) {}
    call!(switch_turns, &mut *board);
    board.outcome = entry!(procedures.outcome, &*board).rax as u32;
}

/// Plays both to the end, and compares them closely at about one move in `spacing`.
fn play_out(board: &mut Board, mut game: Reference, random: &mut Rng, spacing: u64) {
    let mut note = zeroed::<Note>();
    while let Some(choice) = random.choice(game.legal_moves()) {
        assert_eq!(listed(|moves| call!(legal_moves, &*board, moves).int()), game.legal_moves());
        if random.u64(..spacing) == 0 {
            compare_closely(board, &game);
        }
        let (cell, mover, before) = (game.landing(choice), game.mover(), game.cells_of(3 - game.mover()));
        let exploded = game.play(choice).len();
        if random.bool() {
            call!(play_move, &mut *board, choice as u32);
        } else {
            play_by_steps(board, choice as u32);
        }
        assert_eq!(
            (board.outcome, board.last_cell, board.turn + 1),
            (game.outcome, cell as i32, game.mover().into())
        );
        assert_eq!(call!(find_winner, &*board).rax as u32, game.outcome);

        let largest = |owner| game.territories(owner).first().copied().unwrap_or(0);
        let expected = match game.rules {
            Rules::Atoms if exploded > 0 => Some([exploded, before - game.cells_of(3 - mover)]),
            Rules::InkWar => Some([largest(1), largest(2)]),
            _ => None,
        };
        let reported =
            table(board).report.is_some_and(|report| entry!(report, &*board, &mut *note).int() != 0);
        assert_eq!(reported.then_some(note.figures.map(|figure| figure as usize)), expected);
        if game.outcome != PLAYING {
            let winning = match game.rules {
                Rules::InkWar if game.outcome != DRAWN => game.largest_territory(game.outcome as u8),
                Rules::InkWar | Rules::Atoms => vec![],
                _ => game.line_through(cell, mover),
            };
            assert_same_cells(board, &game, &winning);
            assert_eq!(listed(|moves| call!(legal_moves, &*board, moves).int()).len(), 0);
        }
    }
}

fn play_random_games(start: impl Fn(&mut Rng) -> Reference) {
    // Close looks are dear, so a long run spaces them out.
    let spacing = (10 * games_to_play() / 300).max(1);
    for seed in 0..games_to_play() {
        let mut random = Rng::with_seed(seed);
        let game = start(&mut random);
        play_out(&mut board_for(&game), game, &mut random, spacing);
    }
}

/// Sets up a board of each kind by hand, and plays it out. Returns the tables that it used.
pub fn play_one_of_each() -> Vec<&'static Game> {
    let kinds = [
        (Reference::standard(), SOLVED_BY_SOLVER),
        (Reference::new(Rules::ConnectFour, 10, 7, 5), UNSOLVED),
        (Reference::new(Rules::TicTacToe, 3, 3, 3), SOLVED_BY_SEARCH),
        (Reference::new(Rules::TicTacToe, 8, 8, 4), UNSOLVED),
        (Reference::new(Rules::Atoms, 8, 8, 0), UNSOLVED),
        (Reference::new(Rules::InkWar, 8, 8, 0), UNSOLVED),
        (Reference::new(Rules::Gomoku, 15, 15, 5), UNSOLVED),
        (Reference::new(Rules::ExactGomoku, 15, 15, 5), UNSOLVED),
    ];
    let play = |(game, solved_by): (Reference, u32)| {
        let mut board = zeroed::<Board>();
        (board.game, board.last_cell) = (board_for(&game).game, -1);
        [board.width, board.height, board.connect] =
            [game.width, game.height, game.connect].map(|n| n as u32);
        entry!(table(&board).set_up, &mut *board);
        assert_eq!(board.solved_by, solved_by);
        play_out(&mut board, game, &mut Rng::with_seed(1), 1);
        // copy_board would lose anything beyond this.
        assert!(board.state[board.state_used as usize..].iter().all(|&byte| byte == 0));
        table(&board)
    };
    kinds.map(play).into()
}

#[test]
fn connect_four_against_the_reference() {
    play_random_games(|_| Reference::standard());
}

#[test]
fn connect_four_on_any_board_against_the_reference() {
    play_random_games(|random| {
        let (width, height) = (random.usize(4..=16), random.usize(4..=16));
        let longest = if random.bool() { 4 } else { width.max(height) };
        Reference::new(Rules::ConnectFour, width, height, random.usize(3..=longest))
    });
}

#[test]
fn tic_tac_toe_against_the_reference() {
    play_random_games(|random| {
        let side = if random.u8(..8) == 0 { random.usize(3..=25) } else { random.usize(3..=6) };
        Reference::new(Rules::TicTacToe, side, side, random.usize(3..=side))
    });
}

#[test]
fn gomoku_against_the_reference() {
    play_random_games(|random| {
        let rules = if random.u8(..3) == 0 { Rules::Gomoku } else { Rules::ExactGomoku };
        let side = if random.u8(..50) == 0 { random.usize(5..=25) } else { random.usize(5..=9) };
        let connect = if random.u8(..4) == 0 { random.usize(3..=side) } else { random.usize(3..=5) };
        Reference::new(rules, side, side, connect)
    });
}

#[test]
fn six_in_a_row_win_unless_lines_are_exact() {
    for (rules, outcome) in [(Rules::Gomoku, X_WON), (Rules::ExactGomoku, PLAYING)] {
        for step in [1, 14, 15, 16] {
            let mut game = Reference::new(rules, 15, 15, 5);
            let mut board = board_for(&game);
            let crosses = [0, 1, 2, 4, 5, 3].map(|place| 7 + place * step);
            let moves = crosses.into_iter().zip((210..).step_by(2)).flat_map(|(x, o)| [x, o]);
            for choice in moves.take(11) {
                compare_closely(&board, &game);
                game.play(choice);
                call!(play_move, &mut *board, choice as u32);
            }
            assert_eq!((board.outcome, game.outcome), (outcome, outcome));
            // Set up in reading order, the six pass through five.
            if outcome == PLAYING {
                compare_closely(&board, &game);
            }
        }
    }
}

#[test]
fn atoms_against_the_reference() {
    play_random_games(|_| Reference::new(Rules::Atoms, 8, 8, 0));
}

#[test]
fn ink_war_against_the_reference() {
    play_random_games(|_| Reference::new(Rules::InkWar, 8, 8, 0));
}

#[test]
fn a_board_that_set_up_finished_plays_like_the_reference() {
    let tables = play_one_of_each();
    let names: HashSet<String> = tables.iter().map(|table| text(table.name as u64)).collect();
    let listed = (0_u32..).map_while(|index| unsafe { (call!(game_at, index).rax as *const Game).as_ref() });
    let count: usize = listed.map(|table| if table.exact.is_null() { 1 } else { 2 }).sum();
    assert_eq!(names.len(), count, "a game is left out");
}

#[test]
fn an_empty_board_owes_nothing_to_what_the_memory_held() {
    let mut board = board_after("4453");
    board.state.fill(0xff);
    call!(empty_board, &mut *board, call!(game_at, 0_u32).rax, &Shape { width: 7, height: 6, connect: 4 });
    assert_eq!((board.turn, board.plies, board.outcome, board.last_cell), (0, 0, PLAYING, -1));
    compare_closely(&board, &Reference::standard());
}

#[test]
fn atoms_is_drawn_at_move_5000() {
    let mut board = board_for(&Reference::new(Rules::Atoms, 8, 8, 0));
    call!(play_move, &mut *board, 0_u32);
    call!(play_move, &mut *board, 63_u32);
    board.plies = 4998;
    call!(play_move, &mut *board, 0_u32);
    assert_eq!(board.outcome, PLAYING);
    call!(play_move, &mut *board, 63_u32);
    assert_eq!(board.outcome, DRAWN);
}

/// The move sequences of each length, and the distinct positions that they reach.
fn census(empty: &Board, plies: usize) -> Vec<(u64, usize, u64)> {
    let mut layer: Vec<(Board, u64)> = vec![(*empty, 1)];
    let mut counts = Vec::new();
    for _ in 0..plies {
        let mut next = std::collections::HashMap::<Vec<u8>, (Board, u64)>::new();
        for (board, ways) in &layer {
            for choice in listed(|moves| call!(legal_moves, board, moves).int()) {
                let mut after = *empty;
                call!(copy_board, &mut after, board);
                call!(play_move, &mut after, choice as u32);
                next.entry(after.state[..after.state_used as usize].to_vec()).or_insert((after, 0)).1 += ways;
            }
        }
        layer = next.into_values().collect();
        let ended = layer.iter().filter(|(board, _)| board.outcome != PLAYING).map(|(_, ways)| ways).sum();
        counts.push((layer.iter().map(|(_, ways)| ways).sum(), layer.len(), ended));
    }
    counts
}

#[test]
fn connect_four_has_the_known_numbers_of_positions_and_games() {
    let counts = census(&board_after(""), 9);
    assert_eq!(
        counts.iter().map(|count| count.1).collect::<Vec<_>>(),
        [7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186]
    );
    assert_eq!((counts[6].0, counts[7].0), (823_536, 5_673_234));
}

#[test]
fn tic_tac_toe_has_the_known_numbers_of_positions_and_games() {
    let counts = census(&board_for(&Reference::new(Rules::TicTacToe, 3, 3, 3)), 9);
    assert_eq!(1 + counts.iter().map(|count| count.1).sum::<usize>(), 5478);
    assert_eq!(counts.iter().map(|count| count.2).sum::<u64>(), 255_168);
}

#[test]
fn exactly_the_69_lines_win_for_either_side_and_none_wraps_round() {
    let standard = Reference::standard();
    for side in 0..2_u32 {
        let mut wins = 0;
        // Every four cells that are evenly spaced in reading order, or in the bitboard's.
        for cells in (0..CELLS)
            .flat_map(|start| (1..=8).map(move |step| [0, 1, 2, 3].map(|n| start + n * step)))
            .filter(|cells| cells[3] < CELLS)
        {
            for cells in [cells, cells.map(|index| index % ROWS * COLUMNS + index / ROWS)] {
                let (mut board, mut game) = (board_after(""), standard.clone());
                board.turn = 1 - side;
                for cell in cells {
                    entry!(table(&board).put, &mut *board, cell as u32, side + 1);
                    game.owners[cell] = 1;
                }
                // One stone of the opponent's, out of the way, makes X's count odd.
                let spare = (0..CELLS).find(|cell| !cells.contains(cell)).unwrap();
                if side == 0 {
                    entry!(table(&board).put, &mut *board, spare as u32, 2_u32);
                }
                let is_line = !game.line_through(cells[0], 1).is_empty();
                assert_eq!(
                    call!(find_winner, &*board).rax as u32,
                    if is_line { side + 1 } else { PLAYING },
                    "{cells:?}"
                );
                wins += usize::from(is_line);
            }
        }
        assert_eq!(wins, 2 * 69);
    }
}

#[test]
fn five_in_a_row_wins_and_is_all_marked() {
    let board = board_after("112244553");
    assert_eq!(board.outcome, X_WON);
    assert_eq!(
        (0..CELLS)
            .filter(|&cell| entry!(table(&board).cell, &*board, cell as u32).rax as u32 & CELL_WINNING != 0)
            .count(),
        5
    );
}

#[test]
fn a_win_on_move_42_is_a_win() {
    let mut random = Rng::with_seed(1);
    let (game, moves) = std::iter::repeat_with(|| Reference::quiet_game(40, &mut random))
        .find(|(game, _)| game.safe_moves().is_empty() && game.winning_moves(1).is_empty())
        .unwrap();
    let first = game.legal_moves()[0];
    let last = game.after(first).legal_moves()[0];
    let board = board_after(&format!("{moves}{}{}", first + 1, last + 1));
    assert_eq!((board.plies, board.outcome), (42, O_WON));
}

#[test]
fn refusals_name_their_cause() {
    let atoms = board_for(&Reference::new(Rules::Atoms, 8, 8, 0));
    let full = board_after("444444");
    for (board, typed, result, cause) in [
        (&full, "4", NO_MOVE, "Column 4 is full"),
        (&full, "4294967300", NO_MOVE, "too large"),
        (&atoms, "3", HALF_MOVE, "Enter y"),
        (&atoms, "3,9", NO_MOVE, "no row 9"),
        (&atoms, "3,", NO_MOVE, "not x,y"),
    ] {
        let mut why = zeroed::<Note>();
        assert_eq!(
            lend(typed.as_bytes(), |text, length| call!(read_move, &**board, text, length, &mut *why).int()),
            result
        );
        assert!(sentence(&why).contains(cause), "{}", sentence(&why));
    }
}

#[test]
fn line_helpers_agree_with_the_reference() {
    let mut random = Rng::with_seed(3);
    for _ in 0..50 {
        let mut game = Reference::new(Rules::ConnectFour, 9, 7, 4);
        let mut board = zeroed::<Board>();
        (board.game, board.width, board.height, board.connect) = (board_for(&game).game, 9, 7, 4);
        call!(lines_set_up, &mut *board);
        while let Some(column) = random.choice(game.legal_moves()) {
            let cell = game.landing(column);
            let wins = [1, 2].map(|owner| !game.line_through(cell, owner).is_empty());
            assert_eq!(call!(lines_landing, &*board, column as u32).int(), cell as i32);
            let weighed = call!(lines_weigh, &*board, (cell + cell / 9 + 11) as u32);
            assert_eq!(weighed.rdx, u64::from(wins[0]) + 2 * u64::from(wins[1]));
            let urgency =
                if wins[board.turn as usize] { 2 } else { i32::from(wins[1 - board.turn as usize]) };
            assert_eq!(call!(lines_urgency, &*board, column as u32).int(), urgency);
            game.play(column);
            call!(play_move, &mut *board, column as u32);
        }
    }
}

#[test]
fn grid_helpers_agree_with_the_reference() {
    let mut random = Rng::with_seed(5);
    for _ in 0..500 {
        let mut game = Reference::new(Rules::InkWar, 8, 8, 0);
        let (mut board, mut region) = (board_for(&game), random.u64(..));
        board.state[8..16].copy_from_slice(&region.to_le_bytes());
        for cell in 0..64 {
            game.owners[cell] = 2 * (region >> cell & 1) as u8;
            assert_eq!(call!(grid_owner, &*board, cell as u32).rax, u64::from(game.owners[cell]));
        }
        let cells = listed(|moves| call!(append_cells, moves, 0_u32, region).int());
        assert_eq!(cells, (0..64).filter(|&cell| game.owners[cell] != 0).collect::<Vec<_>>());
        let mut sizes = Vec::new();
        while region != 0 {
            let territory = call!(flood, 1_u64 << region.trailing_zeros(), region).rax;
            sizes.push(territory.count_ones() as usize);
            region ^= territory;
        }
        sizes.sort_by(|a, b| b.cmp(a));
        assert_eq!(sizes, game.territories(2));
    }
}

#[test]
fn moves_are_ranked_and_sifted() {
    let mut ranked = [(5, 0), (9, 1), (-3, 2), (9, 3), (7, 4)]
        .map(|(priority, choice): (i32, i32)| priority << 10 | (1023 - choice));
    assert_eq!(listed(|moves| call!(best_first, moves, &mut ranked, 5_u32, 4_u32).int()), [1, 3, 4, 0]);

    extern "C" fn remainder(_: *const Board, choice: u32) -> i32 {
        choice as i32 % 3
    }
    assert_eq!(
        listed(|moves| call!(moves_of_most_merit, &*board_after(""), moves, remainder as *const ()).int()),
        [2, 5]
    );
}
