//! Maps and strategies, against the naive checker and plain negamax.

mod cells;
mod reasons;
mod trees;

use super::racks::{board_like, careful_moves};
use super::stopped_scorer;
use crate::grids::grid;
use crate::layout::*;
use crate::memory::Guarded;
use crate::reference::negamax::Negamax;
use crate::reference::strategy::Stand;
use crate::reference::{self, Reference, Rules};
use crate::support::*;
use fastrand::Rng;
use std::collections::HashSet;

pub use reasons::check_grounds;

/// A game that goes on, in which the side to move cannot win at once.
struct Case {
    game: Reference,
    moves: Vec<u16>,
    grid: Grid,
}

impl Case {
    fn of(start: &Reference, moves: Vec<u16>) -> Self {
        let game = start.after_all(&moves);
        Self { grid: grid(&game), game, moves }
    }

    fn standard(moves: &str) -> Self {
        Self::of(&Reference::standard(), moves.bytes().map(|digit| (digit - b'1').into()).collect())
    }

    /// So many on each of some boards, with at most so many cells empty.
    fn seeded(count: usize, empty: usize) -> Vec<Self> {
        let (mut random, mut cases) = (Rng::with_seed(23), Vec::new());
        for (width, height, connect) in [(7, 6, 4), (8, 7, 4), (5, 5, 4), (12, 4, 4), (6, 6, 5), (4, 15, 4)] {
            let (start, wanted) =
                (Reference::new(Rules::ConnectFour, width, height, connect), cases.len() + count);
            while cases.len() < wanted {
                let stones = (width * height).saturating_sub(random.usize(2..=empty));
                let case = Self::of(&start, careful_moves(&start, stones, &mut random));
                if case.moves.len() == stones
                    && case.game.outcome == reference::PLAYING
                    && case.game.winning_moves(case.game.mover()).is_empty()
                {
                    cases.push(case);
                }
            }
        }
        cases
    }

    fn start(&self) -> Reference {
        Reference::new(Rules::ConnectFour, self.game.width, self.game.height, self.game.connect)
    }

    fn board(&self) -> Guarded<Board> {
        board_like(&self.start(), &self.moves)
    }

    fn words(&self) -> (u64, u64) {
        (self.grid.mine[0], self.grid.theirs[0])
    }

    fn landing(&self, column: usize) -> u64 {
        word_of(&self.game, self.game.landing(column))
    }

    fn sign(&self) -> i32 {
        Negamax::default().score(&self.game).signum()
    }

    fn good_columns(&self) -> Vec<usize> {
        let (mut negamax, sign) = (Negamax::default(), self.sign());
        let mut columns = self.game.legal_moves();
        columns.retain(|&column| -negamax.score(&self.game.after(column)).signum() == sign);
        columns
    }

    fn mapper(&self, must_win: bool, scorer: *const Scorer) -> Guarded<Mapper> {
        let mut mapper = zeroed::<Mapper>();
        call!(open_mapper, &mut *mapper, &self.grid, u32::from(must_win), scorer);
        mapper
    }
}

/// A cell, in reading order, as a word.
fn word_of(game: &Reference, cell: usize) -> u64 {
    1 << (cell % game.width * (game.height + 1) + game.height - 1 - cell / game.width)
}

fn set_of(game: &Reference, has: impl Fn(usize) -> bool) -> u64 {
    (0..game.owners.len()).filter(|&cell| has(cell)).map(|cell| word_of(game, cell)).sum()
}

fn digit_of(map: &Map, cell: u64) -> u32 {
    map.planes.iter().zip(0..).map(|(plane, bit)| u32::from(plane & cell != 0) << bit).sum()
}

fn rows_of(game: &Reference, map: &Map) -> Vec<String> {
    let digit = |cell: usize| digit_of(map, word_of(game, cell)).to_string();
    (0..game.height)
        .map(|row| (0..game.width).map(|column| digit(row * game.width + column)).collect())
        .collect()
}

fn stand_of(game: &Reference) -> Stand {
    Stand::of(game.width, game.height, game.connect, &game.owners)
}

/// The map's owner has just moved.
fn naively_holds(game: &Reference, map: &Map, must_win: bool) -> bool {
    stand_of(game).map_holds(&rows_of(game, map), must_win, &mut HashSet::new())
}

fn random_map(game: &Reference, random: &mut Rng) -> Map {
    let mut map = Map::default();
    for cell in 0..game.owners.len() {
        call!(set_digit, &mut map, word_of(game, cell), random.u32(0..10) >> random.u32(0..3));
    }
    map
}

#[test]
fn a_map_plays_and_holds_as_the_naive_checker_says() {
    let (mut random, mut held) = (Rng::with_seed(1), [0, 0]);
    for case in Case::seeded(60, 14) {
        let (game, map, must_win) = (&case.game, random_map(&case.game, &mut random), random.bool());
        if game.winning_moves(3 - game.mover()).len() < 2 {
            let column = call!(map_column, &case.grid, &map).int() as usize;
            assert_eq!(column, stand_of(game).map_move(&rows_of(game, &map)), "{game:?}");
        }
        let mut mapper = case.mapper(must_win, std::ptr::null());
        ((mapper.defender, mapper.owner), mapper.map) = (case.words(), map);
        let holds = call!(map_holds, &mut *mapper).int() == 1;
        assert_eq!(holds, naively_holds(game, &map, must_win), "{game:?}");
        held[usize::from(holds)] += 1;
        if !holds {
            let last = call!(last_turn, &*mapper).rax as *const MapTurn;
            assert!(std::ptr::eq(last, mapper.turns.iter().find(|turn| turn.chosen == 0).unwrap()));
        }
    }
    assert!(held[0] > 50 && held[1] > 50, "{held:?}");
}

#[test]
fn the_moves_that_keep_a_result_are_those_of_negamax() {
    for case in Case::seeded(8, 10).into_iter().filter(|case| case.sign() >= 0) {
        let mut rig = Rig::new(1 << 12, PATH_BASELINE);
        let (scorer, (owner, defender), good) = (rig.scorer(), case.words(), case.good_columns());
        let mut mapper = case.mapper(case.sign() > 0, &scorer);
        let cells = |columns: &[usize]| columns.iter().map(|&column| case.landing(column)).sum::<u64>();
        assert_eq!(
            call!(good_cells, &mut *mapper, owner, defender, cells(&case.game.legal_moves())).rax,
            cells(&good)
        );
        assert_eq!(call!(keeps_result, &mut *mapper, owner, defender, case.landing(good[0])).int(), 1);
        call!(set_position, &mut *mapper, owner, defender);
        assert_eq!(mapper.grid, case.grid);

        let score = |&column: &u8| -Negamax::default().score(&case.game.after(column.into()));
        let in_three = (case.game.owners.len() as i32 - case.game.plies as i32 - 3) / 2;
        let mut good = good.clone();
        if in_three > 0 && good.iter().any(|&column| score(&(column as u8)) >= in_three) {
            good.retain(|&column| score(&(column as u8)) >= in_three);
        }
        let mut order = zeroed::<ColumnOrder>();
        assert_eq!(
            call!(order_good_columns, &mut *mapper, &case.grid, &mut *order).int() as usize,
            good.len()
        );
        assert!(order.columns[..good.len()].iter().rev().map(score).is_sorted());
        assert!(good.iter().all(|&column| order.columns[..good.len()].contains(&(column as u8))));
    }
}

#[test]
fn a_map_that_is_found_holds_for_either_side() {
    let mut found_for = [0, 0];
    for case in Case::seeded(12, 12) {
        let (mut rig, board) = (Rig::new(1 << 12, PATH_BASELINE), case.board());
        for has_moved in [0, 1] {
            let (mut found, sign) = (MappedMove::default(), case.sign() * [1, -1][has_moved]);
            let side = board.turn ^ has_moved as u32;
            assert_eq!(call!(find_mapped_move, &*board, side, NO_MOVE, &mut found, &rig.scorer()).int(), 1);
            if found.found == 1 {
                let after =
                    if has_moved == 1 { case.game.clone() } else { case.game.after(found.column as usize) };
                assert_eq!((found.must_win as i32, found.side, found.after), (sign, side, grid(&after)));
                assert!(naively_holds(&after, &found.map, sign > 0), "{after:?}");
                found_for[has_moved] += 1;
            }
        }
        let mut found = MappedMove::default();
        let finished = call!(find_mapped_move, &*board, board.turn, NO_MOVE, &mut found, &stopped_scorer());
        assert_eq!((finished.int(), found.found), (0, 0));
    }
    assert!(found_for[0] > 30 && found_for[1] > 30, "{found_for:?}");
}

/// X holds the draw with column 4, but not by the plain follow-up.
const NEEDS_SPECIAL_CELLS: &str = "46444432333736";

#[test]
fn a_failure_teaches_a_pitfall_that_the_search_then_avoids() {
    let (case, after) = (Case::standard(NEEDS_SPECIAL_CELLS), Case::standard("464444323337364"));
    let mut rig = Rig::with_book();
    let scorer = rig.scorer();
    let mut mapper = case.mapper(false, &scorer);
    (mapper.defender, mapper.owner) = after.words();
    assert_eq!(call!(map_holds, &mut *mapper).int(), 0);
    let pitfall = unsafe { *(call!(learn_pitfall, &mut *mapper).rax as *const Pitfall) };
    assert!(pitfall.good != 0 && pitfall.good & !pitfall.options == 0 && pitfall.good != pitfall.options);

    let (blank, mut mended) = (Map::default(), Map::default());
    call!(set_digit, &mut mended, pitfall.good, 1_u32);
    assert_eq!(call!(stumble, &mut *mapper).rax as *const Pitfall, mapper.pitfalls.as_ptr());
    assert_eq!([&blank, &mended].map(|map| call!(weigh_pitfalls, &mut *mapper, map, 9_u64).rax), [2, 0]);
    call!(level_pitfalls, &mut *mapper);
    assert_eq!(call!(weigh_pitfalls, &mut *mapper, &blank, 9_u64).rax, 1);

    assert_eq!(call!(search_map, &mut *mapper, 1_u64, 64_u32).int(), 0);
    assert_eq!(call!(is_spent, &mut *mapper).int(), 1);
    assert_eq!(call!(search_map, &mut *mapper, FULL_EFFORT, 64_u32).int(), 1);
    assert!(naively_holds(&after.game, &mapper.map, false));
    let untidy = call!(count_special, &mapper.map).int();
    assert!(call!(tidy_map, &mut *mapper).int() <= untidy && naively_holds(&after.game, &mapper.map, false));

    let (order, mut simplest) = (ColumnOrder { count: 1, columns: [3; MAX_GRID_SIDE] }, Map::default());
    assert_eq!(call!(find_map, &mut *mapper, &case.grid, &order, 1_u64 << 14, 0_u32).int(), NO_MOVE);
    assert_eq!(call!(find_simple_map, &mut *mapper, &case.grid, &order, FULL_EFFORT, &mut simplest).int(), 3);
    assert!(call!(count_special, &simplest).int() <= 4 && naively_holds(&after.game, &simplest, false));
}
