//! What a reason rests on, and its words and picture.

use super::super::themes::written;
use super::*;

fn spot(column: usize, row: usize) -> usize {
    column * RACK_STEP + row
}

fn game_of(rack: &Rack) -> Reference {
    let [width, height, connect] = [rack.width, rack.height, rack.connect].map(|figure| figure as usize);
    let mut game = Reference::new(Rules::ConnectFour, width, height, connect);
    game.owners =
        (0..width * height).map(|cell| rack.spots[spot(cell % width + 1, height - cell / width)]).collect();
    game.plies = game.owners.iter().filter(|&&owner| owner != 0).count();
    game
}

/// Checks that a reason's basis is true, and that its words and its picture are those of the basis.
pub fn check_grounds(board: &Board, reason: &Reason) {
    let said = written(|to| call!(write_reason, to, board, reason));
    assert_eq!(said.contains("against every defence"), reason.basis == BASIS_MAP, "{said}");
    assert_eq!(said.contains("remembered"), reason.basis == BASIS_MEMORY, "{said}");
    assert!(!said.contains("best line") || said.starts_with("An example, not a proof"), "{said}");
    assert!(reason.basis != BASIS_FORCED || reason.forced == 1);
    assert!(reason.basis != BASIS_MEMORY || reason.strategy.found == 0 && reason.exact == 1);
    if reason.basis == BASIS_MAP {
        check_map(reason, &said);
    } else if reason.basis == BASIS_FORCED {
        check_sequence(reason);
    }
}

fn check_sequence(reason: &Reason) {
    let (mut game, marks) = (game_of(&reason.sketch.rack), &reason.sketch.marks);
    let (width, height) = (game.width, game.height);
    let marks_of = |cell: usize| marks[spot(cell % width + 1, height - cell / width)];
    for (&column, number) in reason.line.moves[..reason.setup as usize].iter().zip(1..) {
        assert_eq!(marks_of(game.landing(column.into())) & !MARKED_IN_FOUR, MARKED_WITH_NUMBER + number);
        game.play(column.into());
    }
    if reason.theme != THEME_FOLLOW_UP {
        let owner = (reason.side ^ u32::from(reason.theme == THEME_BLOCK)) as u8 + 1;
        let marked: Vec<usize> =
            (0..width * height).filter(|&cell| marks_of(cell) & MARKED_IN_FOUR != 0).collect();
        assert!(marked.len() >= game.connect);
        assert!(marked.iter().all(|&cell| game.owners[cell] == owner || game.is_threat(cell, owner)));
    }
}

fn check_map(reason: &Reason, said: &str) {
    let (game, MappedMove { map, must_win, side, after, .. }) =
        (game_of(&reason.sketch.rack), reason.strategy);
    assert_eq!((grid(&game), game.mover()), (after, 2 - side as u8));
    if game.owners.len() - game.plies <= 16 {
        assert!(naively_holds(&game, &map, must_win == 1), "{said}");
    }
    assert_eq!(said.contains("a map that wins"), must_win == 1);
    assert!(said.ends_with(&written(|to| call!(write_specials, to, reason))));
    let first_four = reason.guide.fours[0];
    assert!(
        first_four.count_ones() as usize == game.connect * must_win as usize
            && first_four & after.mine[0] == 0
    );
    let mut special = 0;
    for cell in (0..game.owners.len()).filter(|&cell| game.owners[cell] == 0) {
        let (column, row) = (cell % game.width + 1, game.height - cell / game.width);
        let (marks, digit) = (reason.sketch.marks[spot(column, row)], digit_of(&map, word_of(&game, cell)));
        let plain = u32::from(row % 2 == (reason.guide.odd_columns as usize >> (column - 1) & 1));
        assert_eq!((u32::from(marks & MARKED_NUMBER), marks & MARKED_SPECIAL != 0), (digit, digit != plain));
        let is_told = said.contains(&format!("column {column}, row {row} (marked {digit})"));
        assert_eq!(is_told, digit != plain && reason.guide.special_count as usize <= GUIDE_CELLS, "{said}");
        special += u32::from(digit != plain);
        if said.contains(&format!("threat in column {column}, row {row}:")) {
            assert!(game.is_threat(cell, side as u8 + 1));
        }
        if said.contains(&format!("stacked in column {column}, rows {row} ")) {
            assert!([cell, cell - game.width].iter().all(|&cell| game.is_threat(cell, side as u8 + 1)));
        }
    }
    assert_eq!(special, reason.guide.special_count);
}

fn annotated(board: &Board, column: u32, scorer: &Scorer) -> Guarded<Annotation> {
    let mut annotation = zeroed::<Annotation>();
    call!(annotate_move, board, column, 0_u64, &mut *annotation, scorer);
    annotation
}

#[test]
fn the_plain_follow_up_is_told_and_drawn() {
    let (before, after) = (Case::standard("4643444456667555652"), Case::standard("46434444566675556522"));
    let (board, mut reason) = (before.board(), zeroed::<Reason>());
    let even = call!(even_rows_of, &after.grid).rax & !(after.words().0 | after.words().1);
    let map = Map { planes: [even, 0, 0, 0], plain: even };
    reason.strategy = MappedMove { found: 1, side: 1, must_win: 1, column: 1, after: after.grid, map };
    call!(rest_on_map, &mut *reason, &*board);
    check_grounds(&board, &reason);
    assert!(written(|to| call!(write_map, to, &*board, &*reason)).starts_with(
        "O plays column 2, row 2, and then has a map that wins against every defence. \
         O has two threats stacked in column 3, rows 3 and 4. O takes the even rows."
    ));
    let mut guide = zeroed::<MapGuide>();
    call!(make_guide, &reason.strategy, &mut *guide);
    assert_eq!((guide.fours, guide.special_count, guide.odd_columns), (reason.guide.fours, 0, 0));

    reason.guide.fours[0] = 0;
    reason.strategy.map.planes[1] = 1;
    call!(sketch_reason, &mut *reason, &*board);
    let drawing = written(|to| call!(write_sketch, to, &reason.sketch));
    assert!(drawing.starts_with(" 6 | 1   1   1   O   1   1   1\n"), "{drawing}");
    assert!(drawing.ends_with(
        " 1 | 2*  X   O   X   X   O   X\n   +---------------------------\n     1   2   3   4   5   6   7"
    ));
    let rule = written(|to| call!(write_map_rule, to));
    assert!(
        rule.contains("leftmost")
            && written(|to| call!(write_sketch_key, to, &reason.sketch)).starts_with(&rule)
    );
    let columns = |bits: u32| written(|to| call!(write_columns, to, bits, c"or".as_ptr()));
    assert_eq!([0b100, 0b101, 0b1011].map(columns), [" 3", " 1 or 3", " 1, 2 or 4"]);
}

#[test]
fn each_kind_of_reason_is_grounded_unless_the_solver_is_stopped() {
    let (board, mut rig, stopped) = (board_after("464444323337366622"), Rig::with_book(), stopped_scorer());
    let scorer = rig.scorer();
    let (mut said, saving) = (zeroed::<Explanation>(), annotated(&board, 3, &scorer));
    assert_eq!(call!(theme_of_sound_move, &*board, &*saving, &mut *said, &scorer).int(), 1);
    assert!(
        written(|to| call!(write_example, to, &*board, &said.reason)).starts_with("An example, not a proof")
    );
    assert_eq!(call!(ground_sound_move, &*board, &*saving, &mut said.reason, &stopped).int(), 0);
    assert_eq!(call!(ground_sound_move, &*board, &*saving, &mut said.reason, &scorer).int(), 1);
    assert_eq!((said.reason.basis, said.reason.strategy.side), (BASIS_MAP, 0));

    let (mut said, losing) = (zeroed::<Explanation>(), annotated(&board, 1, &scorer));
    (said.reason.exact, said.contrast.exact) = (1, 1);
    assert_eq!(call!(ground_mistake, &*board, &*losing, &mut *said, &stopped).int(), 0);
    assert_eq!(call!(ground_mistake, &*board, &*losing, &mut *said, &scorer).int(), 1);
    assert_eq!((said.reason.needed, said.reason.holding), (Place { column: 4, row: 6 }, 0b1000));
    assert_eq!((said.punishment.must_win, said.contrast.strategy.column), (1, 3));

    let (board, mut plan) = (board_after("431773364462632416671"), zeroed::<Reason>());
    call!(find_plan, &*board, &mut *plan, &scorer);
    assert_eq!((plan.needed, plan.strategy.column), (Place { column: 1, row: 4 }, 0));
    assert_eq!(call!(ground_plan, &*board, &mut *plan, &stopped).int(), 0);
}
