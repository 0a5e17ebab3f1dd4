//! The game, with a learner's procedures in place of its own. `make play` starts it once they pass.

#[path = "exercise/src/image.rs"]
#[allow(dead_code)]
mod image;
#[path = "exercise/src/wire.rs"]
#[allow(dead_code)]
mod wire;

use image::{Image, PAGE, RUNNABLE, Symbol, WRITABLE};
use std::fs::File;
use std::process::ExitCode;
use std::{env, io, ptr};
use wire::Wire;

macro_rules! originals {
    ($($name:ident),*) => {
        [$({
            unsafe extern "C" {
                #[link_name = concat!("c4_", stringify!($name))]
                fn original();
            }
            (stringify!($name), original as *mut u8)
        }),*]
    };
}

/// Overwrites the start of the game's own procedure, in memory, with a jump to the answer.
fn replace(original: *mut u8, answer: u64) -> io::Result<()> {
    const MOV_RAX: &[u8] = &[0x48, 0xb8];
    const JMP_RAX: &[u8] = &[0xff, 0xe0];
    let jump: Vec<u8> = [MOV_RAX, &answer.to_le_bytes(), JMP_RAX].concat();
    let page = (original as u64 / PAGE * PAGE) as *mut libc::c_void;
    // SAFETY: no other thread is running. PROC aligns to 16 bytes, so the jump reaches neither
    // the next procedure nor the next page.
    unsafe {
        if libc::mprotect(page, PAGE as usize, (RUNNABLE | WRITABLE) as i32) != 0 {
            return Err(io::Error::last_os_error());
        }
        ptr::copy_nonoverlapping(jump.as_ptr(), original, jump.len());
        libc::mprotect(page, PAGE as usize, RUNNABLE as i32);
    }
    Ok(())
}

fn take_in_answers() -> io::Result<()> {
    let mut file = File::open(env::var_os("CONNECT4_ANSWER").ok_or(io::Error::other("use make play"))?)?;
    Image::get(&mut file)?.load(image::in_libc)?;
    let originals = originals![
        switch_turns,
        empty_board,
        bitboard_playable,
        standard_legal_moves,
        bitboard_drop,
        has_four,
        standard_winner,
        win_block_random,
        count_bits
    ];
    for answer in Vec::<Symbol>::get(&mut file)? {
        let original = originals.iter().find(|(name, _)| *name == answer.name);
        replace(original.ok_or(io::Error::other(answer.name))?.1, answer.address)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    if let Err(error) = take_in_answers() {
        eprintln!("Cannot put the answer into the game: {error}.");
        return ExitCode::FAILURE;
    }
    connect4::run_command_line()
}
