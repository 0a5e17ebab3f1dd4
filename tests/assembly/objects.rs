//! What the assembled objects say of themselves: who calls whom, their names, and their unwind data.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The folders of `asm/`, from the bottom up. Each may use only itself and those before it.
const LAYERS: [&str; 8] = ["games", "solver", "players", "coach", "session", "training", "words", "console"];

/// Every file under `asm/`, relative to that folder.
pub fn sources() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("asm");
    let (mut waiting, mut files) = (vec![root.clone()], Vec::new());
    while let Some(path) = waiting.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => waiting.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => files.push(path.strip_prefix(&root).unwrap().to_owned()),
        }
    }
    files.sort();
    files
}

fn readelf(option: &str, file: &Path) -> String {
    let output = Command::new("readelf").args(["--wide", option]).arg(file).env("LC_ALL", "C").output();
    let output = output.expect("readelf, which comes with the linker");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

struct Symbol {
    name: String,
    address: usize,
    size: usize,
    is_procedure: bool,
    is_global: bool,
    is_defined: bool,
}

fn symbols(file: &Path) -> Vec<Symbol> {
    let sections = readelf("--sections", file);
    let text = sections.lines().find(|line| line.contains("] .text ")).and_then(|line| line.split_once(']'));
    let text = text.map(|(number, _)| number.trim_start_matches([' ', '[']));
    let parse = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [_, address, size, kind, binding, _, section, name] => Some(Symbol {
            name: name.into(),
            address: usize::from_str_radix(address, 16).ok()?,
            size: size.parse().ok()?,
            // An exported label in the code counts, even if PROC did not make it.
            is_procedure: kind == "FUNC" || binding != "LOCAL" && Some(section) == text,
            is_global: binding != "LOCAL",
            is_defined: section != "UND",
        }),
        _ => None,
    };
    readelf("--syms", file).lines().filter_map(parse).collect()
}

struct Object {
    source: PathBuf,
    file: PathBuf,
    symbols: Vec<Symbol>,
}

impl Object {
    fn all() -> Vec<Self> {
        let assembled = sources().into_iter().filter(|source| source.extension() == Some("asm".as_ref()));
        let read = |source: PathBuf| {
            let file = Path::new(env!("ASSEMBLED")).join("asm").join(&source).with_extension("o");
            Self { source, symbols: symbols(&file), file }
        };
        assembled.map(read).collect()
    }

    fn layer(&self) -> usize {
        let layer = LAYERS.iter().position(|folder| self.source.starts_with(folder));
        layer.unwrap_or_else(|| panic!("{} is in no layer", self.source.display()))
    }

    fn exports(&self) -> impl Iterator<Item = &Symbol> {
        self.symbols.iter().filter(|symbol| symbol.is_global && symbol.is_defined)
    }
}

/// Their names, without the prefix.
pub fn exported_procedures() -> impl Iterator<Item = String> {
    let symbols = Object::all().into_iter().flat_map(|object| object.symbols);
    let exported = symbols.filter(|symbol| symbol.is_procedure && symbol.is_global && symbol.is_defined);
    exported.map(|symbol| symbol.name.trim_start_matches("c4_").into())
}

/// The name, without the prefix, and the address in memory of each of the assembly's procedures.
pub fn procedures_in_this_program() -> Vec<(String, usize)> {
    unsafe extern "C" {
        fn c4_game_at();
    }
    let symbols = symbols(&std::env::current_exe().unwrap());
    let landmark = symbols.iter().find(|symbol| symbol.name == "c4_game_at").unwrap();
    let base = c4_game_at as *const () as usize - landmark.address;
    let locate = |symbol: &Symbol| Some((symbol.name.strip_prefix("c4_")?.into(), base + symbol.address));
    symbols.iter().filter(|symbol| symbol.is_procedure).filter_map(locate).collect()
}

#[test]
fn calls_run_only_down_the_layers_and_only_the_console_calls_libc() {
    let objects = Object::all();
    let homes: HashMap<&str, &Object> = objects
        .iter()
        .flat_map(|object| object.exports().map(move |symbol| (symbol.name.as_str(), object)))
        .collect();
    let (mut uses, mut faults) = (0, Vec::new());
    for object in &objects {
        for import in object.symbols.iter().filter(|symbol| !symbol.is_defined) {
            let home = homes.get(import.name.as_str());
            uses += usize::from(home.is_some());
            if home.map_or(LAYERS.len() - 1, |home| home.layer()) > object.layer() {
                let home = home.map_or(Path::new("libc"), |home| &home.source);
                faults.push(format!(
                    "{} uses {} of {}",
                    object.source.display(),
                    import.name,
                    home.display()
                ));
            }
        }
    }
    assert!(uses > 100);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_export_has_the_prefix() {
    let objects = Object::all();
    let names: Vec<&str> = objects.iter().flat_map(Object::exports).map(|symbol| &*symbol.name).collect();
    assert!(names.len() > 100);
    assert_eq!(names.into_iter().filter(|name| !name.starts_with("c4_")).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_procedure_has_unwind_data() {
    let mut procedures = 0;
    for object in Object::all() {
        let frames = readelf("--debug-dump=frames", &object.file);
        for symbol in object.symbols.iter().filter(|symbol| symbol.is_procedure && symbol.is_defined) {
            let range = format!("pc={:016x}..{:016x}", symbol.address, symbol.address + symbol.size);
            assert!(frames.contains(&range), "{} has no unwind data", symbol.name);
            procedures += 1;
        }
    }
    assert!(procedures > 150);
}
