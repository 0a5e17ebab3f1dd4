//! Assembles `asm/` into a static library, after writing the layouts that it shares with Rust.

use std::path::{Path, PathBuf};
use std::process::{Command, exit};
use std::time::SystemTime;
use std::{env, fs, io};

#[path = "src/abi/layout/mod.rs"]
mod layout;

const NASM_MISSING: &str = "\
NASM is needed to assemble connect4, and was not found. Install it with one of:
    sudo apt-get install nasm    (Debian, Ubuntu)
    sudo dnf install nasm        (Fedora)
    sudo pacman -S nasm          (Arch)
or run `make`, which fetches it, or set NASM to its path.";

fn main() {
    if let Err(message) = build() {
        eprintln!("{message}");
        exit(1);
    }
}

fn build() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=asm");
    println!("cargo::rerun-if-env-changed=NASM");
    let target_is = |key: &str, value: &str| env::var(key).is_ok_and(|found| found == value);
    if !target_is("CARGO_CFG_TARGET_ARCH", "x86_64")
        || !target_is("CARGO_CFG_TARGET_OS", "linux")
        || !target_is("CARGO_CFG_TARGET_POINTER_WIDTH", "64")
    {
        return Err("connect4 is written in x86-64 assembly and builds only for x86-64 Linux.".into());
    }
    let nasm = PathBuf::from(env::var_os("NASM").unwrap_or("nasm".into()));
    if Command::new(&nasm).arg("-v").output().is_err() {
        return Err(NASM_MISSING.into());
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (layout_file, layout) = (out.join("layout.inc"), layout::as_nasm());
    if fs::read_to_string(&layout_file).ok().as_ref() != Some(&layout) {
        fs::write(&layout_file, layout)?;
    }
    // What every object is made from, beside its own source.
    let common: Vec<PathBuf> =
        [files(Path::new("asm"), "inc")?, vec![layout_file, env::current_exe()?]].concat();
    let common_change: Option<SystemTime> = common.iter().filter_map(|path| modified(path)).max();

    let mut objects: Vec<PathBuf> = Vec::new();
    for source in files(Path::new("asm"), "asm")? {
        // nasm-rs names objects by base name, so each folder gets its own.
        let folder = out.join(source.parent().unwrap_or(Path::new("")));
        let object: PathBuf = out.join(&source).with_extension("o");
        if modified(&object) > modified(&source).max(common_change) {
            objects.push(object);
            continue;
        }
        fs::create_dir_all(&folder)?;
        let mut assembler = nasm_rs::Build::new();
        assembler.nasm(&nasm).min_version(2, 15, 0).debug(true);
        assembler.file(&source).out_dir(folder);
        assembler.include("asm/").include(out.join(""));
        assembler.flag("-Werror").flag("-w+label-orphan");
        if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some() {
            assembler.define("CHECK_STACK", None);
            assembler.define("POISON_TEMPS", None);
        }
        objects.extend(assembler.compile_objects()?);
    }
    let archive: PathBuf = out.join("libconnect4_asm.a");
    // `ar` would keep the objects of sources that are gone.
    _ = fs::remove_file(&archive);
    let archiver = env::var_os("AR").unwrap_or("ar".into());
    if !Command::new(archiver).arg("qcs").arg(&archive).args(objects).status()?.success() {
        return Err("ar could not make a library of the assembly".into());
    }
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rustc-link-lib=static=connect4_asm");
    println!("cargo::metadata=objects={}", out.display());
    Ok(())
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}

fn files(folder: &Path, kind: &str) -> io::Result<Vec<PathBuf>> {
    let mut found: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(files(&path, kind)?);
        } else if path.extension().is_some_and(|extension| extension == kind) {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}
