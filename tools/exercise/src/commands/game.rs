//! `make game`: links the answers of the game's track as an ordinary executable.

use super::{build_own, check};
use crate::char_board::Variation;
use crate::program::Program;
use crate::program::source::ROOT;
use crate::program::tool::Tool;
use crate::settings::{Settings, quoted};
use crate::tasks::{TASKS, Track};
use std::fs;
use std::path::{Path, PathBuf};

/// Beside the source, under its name without the extension.
fn destination(settings: &Settings) -> Result<PathBuf, String> {
    let file: &Path = &settings.file;
    let path: PathBuf = match file.extension() {
        _ if file.is_dir() => file.join("game"),
        Some(_) => file.with_extension(""),
        None => file.with_extension("out"),
    };
    if path.exists() && !fs::read(&path).is_ok_and(|bytes| bytes.starts_with(b"\x7fELF")) {
        return Err(format!(
            "{} exists and is no program, so it was left alone: rename one of the two.",
            path.display()
        ));
    }
    Ok(Path::new(".").join(path))
}

pub fn link(program: &Program, settings: &Settings) -> Result<PathBuf, String> {
    let tasks = || TASKS.iter().filter(|task| task.track == Track::Game);
    let missing: Vec<String> =
        tasks().filter(|task| program.entry(task).is_none()).map(|task| task.symbol()).collect();
    if !missing.is_empty() {
        return Err(format!(
            "A game needs the whole track, and {} lacks {}.",
            settings.file.display(),
            missing.join(", ")
        ));
    }
    let (folder, path) = (program.folder.path(), destination(settings)?);
    let failed = |messages: String| format!("{messages}Cannot link {}.", path.display());

    // engine.asm has the real main. Each procedure gets both its names: the plain one and the macros'.
    let names = tasks().map(|task| [format!("my_{}", task.name), format!("c4_my_{}", task.name)]);
    let by_macros = |prefixed: &str| program.address_of(prefixed).is_some();
    let names: Vec<(String, String)> = names
        .map(|[plain, prefixed]| if by_macros(&prefixed) { (prefixed, plain) } else { (plain, prefixed) })
        .collect();
    for object in &program.objects {
        let mut objcopy = Tool::new("objcopy", folder);
        objcopy.command.args(names.iter().map(|(defined, _)| format!("--globalize-symbol={defined}")));
        objcopy.command.args(["--redefine-sym=main=my_main", object]);
        objcopy.run().map_err(failed)?;
    }
    let (Variation { columns, rows, .. }, mut nasm) = (settings.variation, Tool::nasm(folder));
    nasm.command.args([format!("-DCOLUMNS={columns}"), format!("-DROWS={rows}")]);
    nasm.command.args(["-felf64", "-oengine.o"]).arg(ROOT.join("tools/exercise/engine.asm"));
    nasm.run().map_err(failed)?;
    let mut cc = Tool::new("cc", folder);
    cc.command.args(["-no-pie", "-Wl,-z,noexecstack", "-ogame", "engine.o"]).args(&program.objects);
    cc.command.args(names.iter().map(|(defined, alias)| format!("-Wl,--defsym={alias}={defined}")));
    cc.run().map_err(failed)?;
    // The old one may be running.
    let _ = fs::remove_file(&path);
    fs::copy(folder.join("game"), &path)
        .map_err(|error| format!("Cannot write {}: {error}.", path.display()))?;
    Ok(path)
}

pub fn run(settings: &Settings) -> Result<bool, String> {
    let program: Program = build_own(settings)?;
    if check::check_all(&program, settings)?.is_none() {
        return Ok(false);
    }
    let path: String = quoted(&link(&program, settings)?.to_string_lossy());
    let Variation { columns, rows, connect } = settings.variation;
    let board: String = if settings.variation == Variation::STANDARD {
        String::new()
    } else {
        format!(" --size {columns}x{rows} --connect {connect}")
    };
    println!("Wrote {path}. Run it to play, or let it meet our levels:");
    println!("  make && target/release/connect4 match {} basic{board}", quoted(&format!("cmd:{path} --ugi")));
    Ok(true)
}
