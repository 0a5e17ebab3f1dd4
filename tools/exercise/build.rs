//! Makes `library`: those of the game's procedures that an answer may call, or is measured against.

use std::error::Error;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

#[path = "../../src/abi/layout/mod.rs"]
mod layout;

const SOURCES: [&str; 5] =
    ["board", "move_lists", "connect4/bitboard", "connect4/standard", "connect4/win_block_random"];

fn run(command: &mut Command) -> Result<(), Box<dyn Error>> {
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        outcome => Err(format!("{command:?} failed: {outcome:?}").into()),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    for watched in ["../../asm/games", "../../asm/include"] {
        println!("cargo::rerun-if-changed={watched}");
    }
    let (asm, out) = (fs::canonicalize("../../asm")?, PathBuf::from(env::var("OUT_DIR")?));
    fs::write(out.join("layout.inc"), layout::as_nasm())?;

    // The rest of the game's table stays null: no exercise may call it.
    let mut linker = Command::new("ld");
    linker.args(["-Ttext-segment=0x200000", "-e0", "--unresolved-symbols=ignore-all"]);
    linker.args(["--noinhibit-exec", "-zmax-page-size=4096", "-o"]).arg(out.join("library"));
    for (number, source) in SOURCES.iter().enumerate() {
        let object: PathBuf = out.join(format!("{number}.o"));
        let mut nasm = Command::new(env::var_os("NASM").unwrap_or("nasm".into()));
        nasm.args(["-felf64", "-gdwarf", "-I"]).arg(asm.join("")).arg("-I").arg(out.join(""));
        run(nasm.arg(asm.join(format!("games/{source}.asm"))).arg("-o").arg(&object))?;
        linker.arg(object);
    }
    run(&mut linker)
}
