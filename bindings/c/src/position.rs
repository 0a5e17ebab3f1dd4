//! `connect4_position`, which is an `AnyPosition` on the heap.

use crate::arguments::{self, Out, copy_out, create, given};
use crate::status::{Failure, Status, guarded};
use connect4::{AnyPosition, Player};
use std::ffi::{c_char, c_int};

/// What each code of a cell stands for.
const OWNERS: [Option<Player>; 3] = [None, Some(Player::X), Some(Player::O)];

type NewPosition<'a> = Out<'a, Option<Box<AnyPosition>>>;

/// `connect4_position_info`.
#[repr(C)]
struct Info {
    width: c_int,
    height: c_int,
    connect: c_int,
    stones: c_int,
    to_move: c_int,
    winner: c_int,
    is_over: c_int,
    legal_moves: u32,
    key_low: u64,
    key_high: u64,
}

fn code_of(owner: Option<Player>) -> u8 {
    OWNERS.iter().position(|&known| known == owner).expect("each owner has a code") as u8
}

pub fn column_mask(columns: impl Iterator<Item = usize>) -> u32 {
    columns.map(|column| 1 << column).sum()
}

fn empty_board(width: c_int, height: c_int, connect: c_int) -> Result<AnyPosition, Failure> {
    let [width, height, connect] = [width, height, connect].map(|figure| figure.max(0) as usize);
    Ok(AnyPosition::new(width, height, connect)?)
}

#[unsafe(no_mangle)]
extern "C" fn connect4_position_new(width: c_int, height: c_int, connect: c_int, out: NewPosition) -> Status {
    guarded(|| create(out, "position", || empty_board(width, height, connect)))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn connect4_position_parse(
    text: *const c_char,
    width: c_int,
    height: c_int,
    connect: c_int,
    out: NewPosition,
) -> Status {
    let parse = || {
        // SAFETY: the header asks for a C string.
        let text: String = unsafe { arguments::text(text, "text") }?;
        let empty: AnyPosition = empty_board(width, height, connect)?;
        Ok(AnyPosition::parse(&text, empty.width(), empty.height(), empty.connect())?)
    };
    guarded(|| create(out, "position", parse))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn connect4_position_from_cells(
    cells: *const u8,
    width: c_int,
    height: c_int,
    connect: c_int,
    out: NewPosition,
) -> Status {
    let read = || {
        let empty: AnyPosition = empty_board(width, height, connect)?;
        let (width, height): (usize, usize) = (empty.width(), empty.height());
        // SAFETY: the header asks for so many.
        let cells: &[u8] = unsafe { arguments::array(cells, width * height, "cells") }?;
        if let Some(index) = cells.iter().position(|&code| usize::from(code) >= OWNERS.len()) {
            let cause: String = format!("`cells[{index}]` is {}: it can be 0, 1 or 2", cells[index]);
            return Err(Status::InvalidPosition.because(cause));
        }
        let owner = |column: usize, row: usize| OWNERS[usize::from(cells[row * width + column])];
        Ok(AnyPosition::from_cells(width, height, empty.connect(), owner)?)
    };
    guarded(|| create(out, "position", read))
}

#[unsafe(no_mangle)]
extern "C" fn connect4_position_copy(position: Option<&AnyPosition>, out: NewPosition) -> Status {
    guarded(|| create(out, "copy", || given(position, "position").copied()))
}

#[unsafe(no_mangle)]
extern "C" fn connect4_position_free(position: Option<Box<AnyPosition>>) {
    drop(position);
}

#[unsafe(no_mangle)]
extern "C" fn connect4_position_play(position: Option<&mut AnyPosition>, column: c_int) -> Status {
    guarded(|| {
        let position: &mut AnyPosition = given(position, "position")?;
        let negative = |_| Status::IllegalMove.because(format!("`column` is {column}: columns count from 0"));
        *position = position.play(column.try_into().map_err(negative)?)?;
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn connect4_position_mirror(position: Option<&mut AnyPosition>) -> Status {
    guarded(|| given(position, "position").map(|position| *position = position.mirror()))
}

#[unsafe(no_mangle)]
extern "C" fn connect4_position_describe(position: Option<&AnyPosition>, info: Out<Info>) -> Status {
    guarded(|| {
        let position: AnyPosition = *given(position, "position")?;
        given(info, "info")?.write(Info {
            width: position.width() as c_int,
            height: position.height() as c_int,
            connect: position.connect() as c_int,
            stones: position.stones() as c_int,
            to_move: code_of(Some(position.to_move())).into(),
            winner: code_of(position.winner()).into(),
            is_over: position.is_over().into(),
            legal_moves: column_mask(position.legal_moves()),
            key_low: position.key() as u64,
            key_high: (position.key() >> 64) as u64,
        });
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn connect4_position_cells(
    position: Option<&AnyPosition>,
    cells: *mut u8,
    size: usize,
) -> Status {
    guarded(|| {
        let position: AnyPosition = *given(position, "position")?;
        let code = |index: usize| code_of(position.cell(index % position.width(), index / position.width()));
        let codes: Vec<u8> = (0..position.width() * position.height()).map(code).collect();
        // SAFETY: `size` is the buffer's.
        unsafe { copy_out(codes, cells, size, "cells") }
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn connect4_position_draw(
    position: Option<&AnyPosition>,
    text: *mut c_char,
    size: usize,
) -> Status {
    guarded(|| {
        let drawing: String = format!("{}\0", given(position, "position")?);
        // SAFETY: `size` is the buffer's.
        unsafe { copy_out(drawing.into(), text.cast(), size, "text") }
    })
}
