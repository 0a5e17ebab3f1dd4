//! The solver's track, up to the searches.

use super::positions::{Position, evenly_spaced};
use super::{Case, Judgement, Material, Suite, listed, same, side_by_side};
use crate::char_board::{self, EMPTY, Variation};
use crate::instrument::SET_UP_STUB;
use crate::layout::{Bitboards, Board, CELLS, COLUMNS, Game, PLAYING, ROWS, SOLVED_BY_SOLVER, STATE_SIZE};
use crate::program::library;
use crate::protocol::{Call, Reply};
use crate::reference::bit;
use crate::tasks::Track::Solver;
use std::mem::{offset_of, transmute};

const ALL_CELLS: u64 = 0x3f_3f3f_3f3f_3f3f;

fn words(words: &[u64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn bytes_of(board: Board) -> Vec<u8> {
    // SAFETY: a Board is numbers and a raw pointer. Its only padding is at the end, and is left out.
    let fields: &[u8] = unsafe {
        std::slice::from_raw_parts((&raw const board).cast(), offset_of!(Board, state) + STATE_SIZE)
    };
    [fields, &vec![0; size_of::<Board>() - fields.len()]].concat()
}

fn board_in(bytes: &[u8]) -> Board {
    // SAFETY: any bytes will do for a Board.
    unsafe { transmute(<[u8; size_of::<Board>()]>::try_from(bytes).expect("a buffer keeps its length")) }
}

/// As the game has it before the win check: the outcome is not filled in.
fn board_of(position: &Position) -> Board {
    let (Bitboards { mine, theirs }, mut state) = (position.bitboards(), [0; STATE_SIZE]);
    state[..16].copy_from_slice(&words(&[mine, theirs]));
    let table: Option<u64> =
        library().ok().and_then(|library| library.address_of("c4_connect4_standard_game"));
    Board {
        game: table.unwrap_or(0) as *const Game,
        width: COLUMNS as u32,
        height: ROWS as u32,
        connect: 4,
        turn: u32::from(position.game.mover() - 1),
        plies: position.game.plies as u32,
        outcome: PLAYING,
        last_cell: position.last_cell,
        solved_by: SOLVED_BY_SOLVER,
        listing_cost: 0,
        terse_moves: 1,
        state_used: size_of::<Bitboards>() as u64,
        state,
    }
}

fn same_board(found: &[u8], expected: Board) -> Judgement {
    let found: Board = board_in(found);
    macro_rules! fields {
        ($($field:ident),*) => {
            $(same(concat!("left Board.", stringify!($field), " as"), found.$field, expected.$field)?;)*
        };
    }
    fields!(width, height, connect, turn, plies, outcome, last_cell, game);
    fields!(solved_by, listing_cost, terse_moves, state_used);
    match (0..STATE_SIZE).find(|&n| found.state[n] != expected.state[n]) {
        Some(n) => same(&format!("left byte {n} of Board.state as"), found.state[n], expected.state[n]),
        None => Ok(0),
    }
}

fn unchanged(call: &Call, reply: &Reply) -> Judgement {
    same_board(&reply.buffers[0], board_in(&call.buffers[0].bytes))
        .map_err(|fault| format!("changed a const board: it {fault}"))
}

/// With the spare rows and the eighth column, if either has a bit there.
fn same_bits(did: &str, found: u64, expected: u64) -> Judgement {
    if found == expected {
        return Ok(0);
    }
    let (columns, rows) = if (found | expected) & !ALL_CELLS == 0 { (COLUMNS, ROWS) } else { (8, 8) };
    let draw = |bits: u64| {
        let mark =
            |cell: usize| b".#"[(bits >> (cell % columns * 8 + rows - 1 - cell / columns) & 1) as usize];
        Variation { columns, rows, connect: 4 }.draw(&Vec::from_iter((0..columns * rows).map(mark)))
    };
    let drawings: String = side_by_side(["yours", "the answer"], &draw(found), &draw(expected));
    Err(format!("{did} {found:#018x}, but the answer is {expected:#018x}{drawings}"))
}

fn on_board(position: &Position) -> Case {
    Case::new(position.scene()).with_buffer("board", 1, bytes_of(board_of(position)))
}

pub fn on_bitboards(position: &Position, scene: &str) -> Case {
    let Bitboards { mine, theirs } = position.bitboards();
    Case::new(format!("{scene}{}", position.scene())).with(mine).with(theirs)
}

pub fn switch_turns(material: &Material) -> Suite {
    let case = |scene: String, before: Board| {
        Case::new(scene).with_buffer("board", 1, bytes_of(before)).judged(|call, reply| {
            let before: Board = board_in(&call.buffers[0].bytes);
            same_board(
                &reply.buffers[0],
                Board { turn: 1 - before.turn, plies: before.plies.wrapping_add(1), ..before },
            )
        })
    };
    let in_play =
        material.unfinished(Solver).step_by(10).map(|position| case(position.scene(), board_of(position)));
    // Other games last longer. These counts show an instruction of the wrong width.
    let at_limits = [0xff, 0xffff, u32::MAX].into_iter().flat_map(|plies| [(plies, 0), (plies, 1)]).map(
        |(plies, turn)| {
            let scene =
                format!("Board.turn is {turn} and Board.plies is {plies:#x}. Each is 32 bits wide: a dword.");
            case(scene, Board { turn, plies, ..board_of(&Position::empty(Variation::STANDARD)) })
        },
    );
    Suite::of(in_play.chain(at_limits))
}

pub fn empty_board(_: &Material) -> Suite {
    let shapes = (4..=16).flat_map(|width| (4..=16).map(move |height| [width, height, 3 + width % 2]));
    let mut table: Vec<u8> = vec![0; size_of::<Game>()];
    table[offset_of!(Game, set_up)..][..8].copy_from_slice(&SET_UP_STUB.to_le_bytes());
    Suite::of([[7, 6, 4]].into_iter().chain(shapes).map(|shape: [u32; 3]| {
        let [width, height, connect] = shape;
        let case = Case::new(format!("{width}x{height}, connect {connect}, in memory that is full of 85s."));
        let case =
            case.with_buffer("board", 1, vec![85; size_of::<Board>()]).with_buffer("game", 1, table.clone());
        case.with_buffer("shape", 1, shape.map(u32::to_le_bytes).concat()).judged(move |call, reply| {
            let (game, found) = (call.buffers[1].address as *const Game, board_in(&reply.buffers[0]));
            let filled_in =
                Board { game, width, height, connect, last_cell: -1, ..board_in(&[0; size_of::<Board>()]) };
            same_board(&reply.buffers[0], Board { state_used: found.state_used, ..filled_in })?;
            // The stand-in for Game.set_up adds this to the field.
            let was_set_up: bool = found.state_used == u64::from(width * height * connect);
            was_set_up
                .then_some(0)
                .ok_or("must zero Board.state_used too, and call Game.set_up once, at the end".into())
        })
    }))
}

pub fn bitboard_playable(material: &Material) -> Suite {
    Suite::of(material.played(Solver).iter().map(|position| {
        let with_room = (0..COLUMNS).filter(|&column| position.game.owners[column] == 0);
        let landings: u64 = with_room.map(|column| bit(position.game.landing(column))).sum();
        on_bitboards(position, "").judged(move |_, reply| same_bits("returned", reply.rax, landings))
    }))
}

fn listing(position: &Position, expected: Vec<usize>, in_any_order: bool) -> Case {
    on_board(position).with_buffer("moves", 2, vec![0xff; 2 * COLUMNS]).judged(move |call, reply| {
        unchanged(call, reply)?;
        let mut columns: Vec<usize> = listed(reply, 1, 2)?;
        if in_any_order {
            columns.sort();
        }
        same("listed", &columns, &expected)
    })
}

pub fn standard_legal_moves(material: &Material) -> Suite {
    Suite::of(
        material.unfinished(Solver).map(|position| listing(position, position.game.legal_moves(), false)),
    )
}

pub fn win_block_random(material: &Material) -> Suite {
    Suite::of(
        material.unfinished(Solver).map(|position| listing(position, position.game.basic_moves(false), true)),
    )
}

pub fn bitboard_drop(material: &Material) -> Suite {
    let case = |position: &Position, column: usize| {
        let before: Bitboards = position.bitboards();
        let (stone, after) = match position.game.owners[column] {
            0 => (bit(position.game.landing(column)), position.after(column).bitboards()),
            _ => (0, before),
        };
        let case = Case::new(format!("column {column}, {}", position.scene()));
        case.with_buffer("position", 1, words(&[before.mine, before.theirs])).with(column as u32).judged(
            move |_, reply| {
                let word = |n: usize| u64::from_le_bytes(reply.buffers[0].as_chunks().0[n]);
                same_bits("returned", reply.rax, stone)?;
                same_bits("left Bitboards.mine as", word(0), after.mine)?;
                same_bits("left Bitboards.theirs as", word(1), after.theirs)
            },
        )
    };
    Suite::of(
        material
            .unfinished(Solver)
            .step_by(6)
            .flat_map(|position| (0..COLUMNS).map(move |column| case(position, column))),
    )
}

pub fn has_four(material: &Material) -> Suite {
    let in_play = material.played(Solver).iter().map(|Position { game, .. }| {
        Vec::from_iter((0..CELLS).filter(|&cell| game.owners[cell] == 3 - game.mover()))
    });
    let lines: Vec<Vec<usize>> = Variation::STANDARD.lines();
    Suite::of(evenly_spaced(Variation::STANDARD).into_iter().chain(in_play).map(|cells| {
        let board: Vec<u8> =
            (0..CELLS).map(|cell| if cells.contains(&cell) { b'X' } else { EMPTY }).collect();
        let has_line = i32::from(char_board::winner(&lines, &board) == b'X');
        let case = Case::new(format!("X's stones alone.\n{}", Variation::STANDARD.draw(&board)));
        case.with(cells.into_iter().map(bit).sum::<u64>())
            .judged(move |_, reply| same("returned", reply.rax as i32, has_line))
    }))
}

pub use has_four as has_four_avx2;

pub fn standard_winner(material: &Material) -> Suite {
    let named = |outcome: u32| match ["PLAYING", "X_WON", "O_WON", "DRAWN"].get(outcome as usize) {
        Some(name) => format!("{outcome} ({name})"),
        None => outcome.to_string(),
    };
    Suite::of(material.played(Solver).iter().map(|position| {
        let expected: u32 = position.game.outcome;
        on_board(position).judged(move |call, reply| {
            unchanged(call, reply)?;
            let fault =
                || format!("returned {}, but the answer is {}", named(reply.rax as u32), named(expected));
            (reply.rax as u32 == expected).then_some(0).ok_or_else(fault)
        })
    }))
}

pub fn count_bits(material: &Material) -> Suite {
    let mut random = material.random();
    let patterns = (0..64).flat_map(|n| [1 << n, u64::MAX >> (63 - n)]);
    let drawn = (0..1000).map(|n| if n % 2 == 0 { random.u64(..) } else { random.u64(..) & random.u64(..) });
    Suite::of([0].into_iter().chain(patterns).chain(drawn).map(|bits: u64| {
        let case = Case::new(format!("the word {bits:#018x}.")).with(bits);
        case.judged(move |_, reply| same("returned", reply.rax as i32, bits.count_ones() as i32))
    }))
}
