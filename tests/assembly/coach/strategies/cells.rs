//! Cells, fours and digits in one word.

use super::*;

#[test]
fn threats_replies_and_columns_are_the_references() {
    for case in Case::seeded(25, 24) {
        let (game, grid, (mine, theirs)) = (&case.game, &case.grid, case.words());
        let mut made = Grid::default();
        assert_eq!((call!(word_grid_of_board, &mut made, &*case.board()).int(), made), (1, *grid));
        let is_threat = |cell: usize| game.owners[cell] == 0 && game.is_threat(cell, 3 - game.mover());
        assert_eq!(call!(word_threats, grid, theirs, mine).rax, set_of(game, is_threat));
        let playable = set_of(game, |cell| is_threat(cell) && game.is_playable(cell));
        assert_eq!(call!(playable_threats, grid, theirs, mine).rax, playable);
        let safe: u64 = game.safe_moves().into_iter().map(|column| case.landing(column)).sum();
        assert_eq!(call!(sound_replies, grid, theirs, mine).rax, safe);
        assert_eq!(call!(mirror_cells, grid, mine).rax, super::grid(&crate::grids::mirrored(game)).mine[0]);
        let is_even = |cell: usize| (game.height - cell / game.width).is_multiple_of(2);
        assert_eq!(call!(even_rows_of, grid).rax, set_of(game, is_even));
        for column in 0..game.width {
            let cells = set_of(game, |cell| cell % game.width == column);
            assert_eq!(call!(cells_of_column, grid, column as u32).rax, cells);
            assert_eq!(call!(column_of_cell, grid, cells).int() as usize, column);
            let top = word_of(game, column);
            assert_eq!(call!(place_of_cell, grid, top).rax, (game.height << 32 | (column + 1)) as u64);
            let landing = if game.owners[column] == 0 { case.landing(column) } else { 0 };
            assert_eq!(call!(landing_cell, grid, mine | theirs, column as u32).rax, landing);
        }
    }
    let wide = board_for(&Reference::new(Rules::ConnectFour, 9, 7, 4));
    assert_eq!(call!(word_grid_of_board, &mut Grid::default(), &*wide).int(), 0);
}

#[test]
fn fours_are_found_and_counted() {
    let grid = Case::standard("").grid;
    let from = |bit: u32| (0..4_u32).map(move |direction| call!(four_from, &grid, bit, direction).rax);
    assert_eq!((0..64).flat_map(from).filter(|&four| four != 0).count(), 69);
    assert_eq!(from(0).collect::<Vec<u64>>(), [0, 0x20_4081, 0x101_0101, 0xf]);

    // Seven pass through the middle of the bottom row.
    let mut tally = [0_u32; WORD_BITS * DIRECTIONS];
    for least in [10_u32, 0] {
        call!(tally_fours, &grid, 1_u64 << 21, grid.all_cells[0], tally.as_mut_ptr(), least);
    }
    assert_eq!(tally.into_iter().filter(|&count| count != 0).collect::<Vec<u32>>(), [12; 7]);
}

#[test]
fn each_column_gets_the_plain_pattern_that_fits_it_best() {
    let mut random = Rng::with_seed(2);
    for case in Case::seeded(10, 24) {
        let (game, (mine, theirs)) = (&case.game, case.words());
        let mut map = random_map(game, &mut random);
        let odd_columns = call!(fit_plain, &case.grid, &mut map, mine | theirs).int();
        let misfits = |map: &Map, column: usize, parity: usize| {
            let empty =
                (column..game.owners.len()).step_by(game.width).filter(|&cell| game.owners[cell] == 0);
            let is_one = |cell: usize| (game.height - cell / game.width) % 2 == parity;
            empty.filter(|&cell| digit_of(map, word_of(game, cell)) != u32::from(is_one(cell))).count()
        };
        let mut special = 0;
        for column in 0..game.width {
            let [even, odd] = [0, 1].map(|parity| misfits(&map, column, parity));
            assert_eq!(odd_columns >> column & 1 == 1, odd < even);
            special += even.min(odd);
        }
        assert_eq!(call!(count_special, &map).int() as usize, special);
        let cell = case.landing(game.legal_moves()[0]);
        assert_eq!(call!(map_digit, &map, cell).int() as u32, digit_of(&map, cell));

        call!(make_plain, &mut map, u64::MAX);
        let mut mapper = case.mapper(true, std::ptr::null());
        (mapper.owner, mapper.defender) = (mine, theirs);
        call!(flip_column, &*mapper, &mut map, 0_u32);
        assert_eq!(call!(count_special, &map).int(), 0);
        assert_eq!(misfits(&map, 0, 1 - (odd_columns & 1) as usize), 0);
    }
}
