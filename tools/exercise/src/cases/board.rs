//! The procedures of the game's track that work on the board and read nothing.

use super::positions::{Position, evenly_spaced};
use super::transcript::drawings;
use super::{Case, Judgement, Material, Suite, listed, same, side_by_side};
use crate::char_board::{DRAW, EMPTY, Variation, letter, letters, winner};
use crate::protocol::{Call, Reply};
use crate::tasks::Track::Game;
use std::collections::HashSet;

/// How often each column should come up, where the computer has a free choice.
const DRAWS_PER_COLUMN: usize = 60;

pub fn same_letter(found: u64, expected: u8) -> Judgement {
    let named = |value: i32| match u8::try_from(value) {
        Ok(byte) if byte.is_ascii_graphic() => format!("{value} ('{}')", char::from(byte)),
        _ => value.to_string(),
    };
    let only_al: &str = if found as u8 == expected { ". An int is all of eax, not only al" } else { "" };
    let fault =
        || format!("returned {}, but the answer is {}{only_al}", named(found as i32), named(expected.into()));
    (found as i32 == i32::from(expected)).then_some(0).ok_or_else(fault)
}

pub fn same_cells(variation: Variation, found: &[u8], expected: &[u8]) -> Judgement {
    let drawn = || side_by_side(["yours", "the answer"], &variation.draw(found), &variation.draw(expected));
    (found == expected)
        .then_some(0)
        .ok_or_else(|| format!("left the board on the left, but the answer is on the right{}", drawn()))
}

pub fn unchanged(variation: Variation, call: &Call, reply: &Reply) -> Judgement {
    same_cells(variation, &reply.buffers[0], &call.buffers[0].bytes)
        .map_err(|fault| format!("changed a const board: it {fault}"))
}

pub fn on_board(position: &Position) -> Case {
    Case::new(position.scene()).with_buffer("board", 1, letters(&position.game))
}

pub fn switch_player(_: &Material) -> Suite {
    Suite::of([(b'X', b'O'), (b'O', b'X')].map(|(piece, other)| {
        let case = Case::new(format!("the piece is '{}'.", char::from(piece))).with(u32::from(piece));
        case.judged(move |_, reply| same_letter(reply.rax, other))
    }))
}

pub fn new_board(&Material { variation, .. }: &Material) -> Suite {
    Suite::of(b"?XO".map(|byte| {
        let case = Case::new(format!("the memory is full of '{}'.", char::from(byte)));
        let case = case.with_buffer("board", 1, vec![byte; variation.cells()]);
        case.judged(move |_, reply| same_cells(variation, &reply.buffers[0], &vec![EMPTY; variation.cells()]))
    }))
}

pub fn display_board(material: &Material) -> Suite {
    let variation @ Variation { columns, rows, .. } = material.variation;
    let judge = move |call: &Call, reply: &Reply| {
        unchanged(variation, call, reply)?;
        let expected = format!("but the answer is {rows} rows of {columns} cells");
        let [drawing] = &drawings(&reply.printed, variation)[..] else {
            return Err(format!("printed no single block of rows, {expected}"));
        };
        if drawing.rows.len() != rows || drawing.rows.iter().any(|row| row.len() != columns) {
            return Err(format!(
                "printed {} rows, the first of {} cells, {expected}",
                drawing.rows.len(),
                drawing.rows[0].len()
            ));
        }
        let difference = same_cells(variation, &drawing.rows.concat(), &call.buffers[0].bytes);
        difference.map_err(|fault| fault.replacen("left", "printed", 1))?;
        let is_numbered: bool = drawing.next_line.iter().copied().eq((b'1'..).take(columns));
        let ends_line: bool = reply.printed.contains(&b'\n')
            && !reply.printed.ends_with(&[b'0' + columns as u8])
            && !reply.printed.ends_with(b" ");
        (is_numbered && ends_line)
            .then_some(0)
            .ok_or(format!("must print the numbers 1 to {columns} beneath the rows, and then a newline"))
    };
    Suite::of_dialogues(
        material.played(Game).iter().step_by(50).map(|position| on_board(position).judged(judge)),
    )
}

pub fn legal_moves(material: &Material) -> Suite {
    let variation: Variation = material.variation;
    Suite::of(material.played(Game).iter().map(|position| {
        on_board(position).with_buffer("moves", 4, vec![0xff; 4 * variation.columns]).judged(
            move |call, reply| {
                unchanged(variation, call, reply)?;
                same("listed", listed(reply, 1, 4)?, variation.open_columns(&call.buffers[0].bytes))
            },
        )
    }))
}

pub fn find_winner(material: &Material) -> Suite {
    let (variation, lines) = (material.variation, material.variation.lines());
    let judged = |case: Case| {
        let expected: u8 = winner(&lines, &case.call.buffers[0].bytes);
        case.judged(move |call, reply| {
            unchanged(variation, call, reply).and(same_letter(reply.rax, expected))
        })
    };
    let placed = |board: Vec<u8>| {
        Case::new(format!("pieces placed at will.\n{}", variation.draw(&board)))
            .with_buffer("board", 1, board)
    };
    let alone = evenly_spaced(variation).into_iter().flat_map(|cells| {
        b"XO".map(|piece| {
            placed(
                (0..variation.cells())
                    .map(|cell| if cells.contains(&cell) { piece } else { EMPTY })
                    .collect(),
            )
        })
    });
    // A full board is a draw only if it has no line.
    let drawn = material
        .played(Game)
        .iter()
        .map(|position| letters(&position.game))
        .find(|board| winner(&lines, board) == DRAW);
    let full_with_line = drawn.iter().flat_map(|board| {
        lines.iter().zip(b"XO".iter().cycle()).map(|(line, &piece)| {
            (0..variation.cells())
                .map(|cell| if line.contains(&cell) { piece } else { board[cell] })
                .collect()
        })
    });
    let in_play = material.played(Game).iter().map(on_board);
    Suite::of(alone.chain(in_play).chain(full_with_line.map(placed)).map(judged))
}

/// Whether these choices on one board, where all of `open` are allowed, could be chance.
fn look_random(choices: &[u64], open: &[usize]) -> Result<(), String> {
    let times: Vec<usize> = open
        .iter()
        .map(|&column| choices.iter().filter(|&&chosen| chosen == column as u64).count())
        .collect();
    let successions: HashSet<&[u64]> = choices.windows(2).collect();
    // A fair choice fails either test less than once in a thousand million runs.
    if times.iter().any(|&times| times < DRAWS_PER_COLUMN / 4) {
        let advice = "Call srand once, in main, and rand for each choice";
        Err(format!(
            "does not play at random: in {} calls on this board, it chose columns {open:?} {times:?} times. {advice}",
            choices.len()
        ))
    } else if 2 * successions.len() <= open.len() * open.len() {
        Err("does not play at random: on this board, each choice can be told from the one before".into())
    } else {
        Ok(())
    }
}

pub fn computer_move(material: &Material) -> Suite {
    let (variation, mut random) = (material.variation, material.random());
    let mut case = |position: &Position| {
        let (game, piece) = (&position.game, letter(position.game.mover()));
        let allowed: Vec<usize> = game.basic_moves(false);
        let why: &str = match [game.mover(), 3 - game.mover()].map(|side| game.winning_moves(side).is_empty())
        {
            [false, _] => "a column that wins",
            [_, false] => "a column that blocks",
            _ => "a column with room",
        };
        let mut case: Case = on_board(position).with(u32::from(piece));
        (case.call.seed, case.call.clock) = (random.u64(1..1 << 31), 1);
        case.judged(move |call, reply| {
            let (column, mut expected) = (reply.rax as i32, call.buffers[0].bytes.clone());
            if !allowed.contains(&(column as usize)) {
                return Err(format!("returned {column}, but the answer is {why}: one of {allowed:?}"));
            }
            variation.drop_piece(&mut expected, column as usize, piece);
            same_cells(variation, &reply.buffers[0], &expected)
                .map_err(|fault| format!("chose column {column} and {fault}"))?;
            Ok(column as u64)
        })
    };
    let mut cases: Vec<Case> = material.unfinished(Game).step_by(2).map(&mut case).collect();

    // A free choice is made many times: on the empty board, and on one with a full column.
    let is_free = |position: &&Position| (1..=2).all(|side| position.game.winning_moves(side).is_empty());
    let narrowed = material
        .unfinished(Game)
        .filter(is_free)
        .find(|position| position.game.legal_moves().len() == variation.columns - 1);
    let mut runs = Vec::new();
    for position in [&Position::empty(variation)].into_iter().chain(narrowed) {
        let (start, open) = (cases.len(), position.game.legal_moves());
        cases.extend((0..DRAWS_PER_COLUMN * open.len()).map(|_| case(position)));
        runs.push((start..cases.len(), open));
    }
    let overall = move |choices: &[u64]| {
        runs.iter().try_for_each(|(run, open)| {
            look_random(&choices[run.clone()], open).map_err(|fault| (run.start, fault))
        })
    };
    Suite { overall: Some(Box::new(overall)), ..Suite::of(cases) }
}
