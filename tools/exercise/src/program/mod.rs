//! Assembly, linked at a fixed address, with its symbols and instructions.

mod assemble;
pub mod listing;
pub mod source;
pub mod tool;

use crate::image::{self, PAGE, READABLE, RUNNABLE, Segment, Symbol, WRITABLE};
use crate::tasks::{self, TASKS, Task, Track};
use listing::Listing;
use source::{BUILT, ROOT, Source, files_under, has_extension};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use tempfile::TempDir;
use tool::Tool;

/// Whatever a program uses and does not define gets a stub here.
pub const STUBS: u64 = 0x3f_0000;
pub const STUB_SIZE: u64 = 32;
const CODE: u64 = 0x40_0000;
/// A program's memory ends before this address.
pub const END: u64 = 0x1000_0000;
const MOST_IMPORTS: usize = 1000;
const MOST_INSTRUCTIONS: usize = 50_000;
const MOST_LABELS: usize = 5000;

const SCRIPT: &str = "
PHDRS { code PT_LOAD FLAGS(5); constants PT_LOAD FLAGS(4); variables PT_LOAD FLAGS(6); }
SECTIONS {
    /DISCARD/ : { *(.note* .comment .gnu_debug*) }
    .stubs @STUBS (NOLOAD) : { @IMPORTS } :NONE
    .text @CODE : { INPUT_SECTION_FLAGS(SHF_EXECINSTR) *(*) BYTE(0xcc) } :code =0xcccccccc
    . = ALIGN(4096) + 4096;
    .eh_frame : { *(.eh_frame) } :constants
    .rodata : { INPUT_SECTION_FLAGS(SHF_ALLOC & !SHF_WRITE) *(*) BYTE(0) } :constants
    . = ALIGN(4096) + 4096;
    .data : { *(.data .data.*) BYTE(0) } :variables
    .got : { *(.got .got.plt) } :variables
    .bss : { *(.bss .bss.* COMMON) } :variables
}";

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Checked,
    /// It is someone else's, and may include no file.
    Graded,
    /// It is only read, so it may import anything.
    Shown,
}

pub struct Program {
    pub folder: TempDir,
    pub linked: PathBuf,
    pub sources: Vec<Source>,
    pub objects: Vec<String>,
    pub warnings: String,
    pub segments: Vec<Segment>,
    /// What it defines, less the prefix that the macros give to labels.
    pub symbols: Vec<Symbol>,
    /// With the addresses of their stubs.
    pub imports: Vec<Symbol>,
    pub listing: Listing,
}

pub fn new_folder() -> Result<TempDir, String> {
    tempfile::tempdir().map_err(|error| format!("Cannot make a temporary folder: {error}."))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    fs::write(path, bytes).map_err(|error| format!("Cannot write {}: {error}.", path.display()))
}

/// Each symbol's name, kind and value.
fn symbols_in(files: &[&Path], folder: &Path) -> Result<Vec<(char, Symbol)>, String> {
    let mut nm = Tool::new("nm", folder);
    nm.command.arg("--portability").args(files);
    let symbol = |line: &str| {
        let mut words = line.split_whitespace();
        let (name, kind) = (words.next()?.trim_start_matches(".L"), words.next()?.parse().ok()?);
        let address: u64 = u64::from_str_radix(words.next().unwrap_or("0"), 16).ok()?;
        Some((kind, Symbol { name: name.into(), address }))
    };
    Ok(nm.run()?.lines().filter_map(symbol).collect())
}

fn segments_in(elf: &[u8]) -> Option<Vec<Segment>> {
    let number = |at: u64, size: usize| {
        let bytes: &[u8] = elf.get(at as usize..)?.get(..size)?;
        Some(bytes.iter().rev().fold(0, |value: u64, &byte| value << 8 | u64::from(byte)))
    };
    // The offsets are those of Elf64_Ehdr and Elf64_Phdr.
    let (table, entry_size, entries) = (number(32, 8)?, number(54, 2)?, number(56, 2)?);
    let mut segments: Vec<Segment> = Vec::new();
    for entry in (0..entries).map(|index| table + index * entry_size) {
        let [offset, address, stored, size] = [8, 16, 32, 40].map(|field| number(entry + field, 8));
        if number(entry, 4)? == u64::from(libc::PT_LOAD) && size? > 0 {
            let protection: u64 =
                [READABLE, RUNNABLE, WRITABLE, RUNNABLE][number(entry + 4, 4)? as usize & 3];
            let bytes: Vec<u8> = elf.get(offset? as usize..)?.get(..stored? as usize)?.to_vec();
            segments.push(Segment { address: address?, size: size?, protection, bytes });
        }
    }
    Some(segments)
}

/// The game's own procedures.
pub fn library() -> Result<&'static Program, String> {
    static LIBRARY: OnceLock<Result<Program, String>> = OnceLock::new();
    let read = || {
        let program = Program::read(new_folder()?, Path::new(BUILT).join("library"), "intel")?;
        // A static is never dropped, so its folder would be left behind.
        fs::remove_dir(program.folder.path()).map_err(|error| error.to_string())?;
        Ok(program)
    };
    LIBRARY.get_or_init(read).as_ref().map_err(String::clone)
}

fn unknown_import(name: &str) -> Result<Option<String>, String> {
    let exists: bool = tasks::answered_by(name).is_some()
        || library()?.address_of(name).is_some() && name.starts_with("c4_")
        || image::in_libc(name).is_some();
    let without_prefix: Option<&str> = name.strip_prefix("c4_").filter(|name| image::in_libc(name).is_some());
    Ok((!exists).then(|| match (assemble::how_to_call(name, false), without_prefix) {
        (Some(advice), _) => format!("Nothing is called {name}. {advice}"),
        (_, Some(plain)) => format!("{plain} is the C library's: call it by LIBC, not by INVOKE."),
        _ => format!("It uses {name}, which it does not define, and which no exercise may call."),
    }))
}

impl Program {
    fn read(folder: TempDir, linked: PathBuf, syntax: &str) -> Result<Self, String> {
        let segments = fs::read(&linked).ok().and_then(|elf| segments_in(&elf));
        let symbols = symbols_in(&[&linked], folder.path())?.into_iter();
        let placed = symbols.filter(|(kind, _)| !"aAU".contains(*kind)).map(|(_, symbol)| symbol);
        let (imports, symbols) = placed.partition(|symbol| (STUBS..CODE).contains(&symbol.address));
        Ok(Self {
            listing: Listing::of(&linked, folder.path(), syntax)?,
            segments: segments.ok_or(format!("Cannot read {}.", linked.display()))?,
            sources: Vec::new(),
            objects: Vec::new(),
            warnings: String::new(),
            folder,
            linked,
            symbols,
            imports,
        })
    }

    pub fn build(mut sources: Vec<Source>, purpose: Purpose, syntax: &str) -> Result<Self, String> {
        let (folder, mut objects, mut warnings) = (new_folder()?, Vec::new(), String::new());
        if purpose == Purpose::Shown {
            sources = sources.into_iter().map(Source::with_quiet_macros).collect();
            // NASM looks in its own folder first.
            let asm: PathBuf = ROOT.join("asm");
            for path in files_under(&asm).into_iter().filter(|path| has_extension(path, &["inc"])) {
                let copy: PathBuf = folder.path().join(path.strip_prefix(&asm).unwrap_or(&path));
                Source::read(&path)?.with_quiet_macros().write_to(&copy, "")?;
            }
        }
        for index in 0..sources.len() {
            if sources[..index].iter().any(|earlier| earlier.copy == sources[index].copy) {
                sources[index].copy.insert_str(0, &format!("{index}-"));
            }
            let (object, said) = sources[index].assemble(folder.path(), purpose == Purpose::Graded)?;
            objects.push(object);
            warnings += &said;
        }
        let names: String =
            Vec::from_iter(sources.iter().map(|source| source.path.to_string_lossy())).join(" with ");
        let unlinkable = |why: &str| format!("{names} does not link. {}", why.trim_end());

        let found = symbols_in(&Vec::from_iter(objects.iter().map(Path::new)), folder.path())?;
        let exported: Vec<&String> = found
            .iter()
            .filter(|(kind, _)| kind.is_uppercase() && *kind != 'U')
            .map(|(_, symbol)| &symbol.name)
            .collect();
        let mut wanted: Vec<&String> =
            found.iter().filter(|(kind, _)| *kind == 'U').map(|(_, symbol)| &symbol.name).collect();
        wanted.retain(|name| !exported.contains(name) && *name != "_GLOBAL_OFFSET_TABLE_");
        wanted.sort();
        wanted.dedup();
        let mut stubs = String::new();
        for name in wanted.into_iter().take(MOST_IMPORTS) {
            match unknown_import(name)? {
                Some(why) if purpose != Purpose::Shown || name.contains('"') => return Err(unlinkable(&why)),
                _ => stubs += &format!("\"{name}\" = .; . += {STUB_SIZE};\n"),
            }
        }
        let script: String = SCRIPT
            .replace("@STUBS", &STUBS.to_string())
            .replace("@CODE", &CODE.to_string())
            .replace("@IMPORTS", &stubs);
        write(&folder.path().join("script"), script.as_bytes())?;

        let mut linker = Tool::new("ld", folder.path());
        linker
            .command
            .args(["-Tscript", "-e0", "-znoexecstack", "-zmax-page-size=4096", "-olinked"])
            .args(&objects);
        linker.run().map_err(|messages| unlinkable(&Vec::from_iter(messages.lines().take(5)).join("\n")))?;
        let linked: PathBuf = folder.path().join("linked");
        let program = Self { sources, objects, warnings, ..Self::read(folder, linked, syntax)? };
        match purpose == Purpose::Shown || program.fits() {
            true => Ok(program),
            false => Err(format!(
                "{names} is too large: it may have {MOST_INSTRUCTIONS} instructions, {MOST_LABELS} labels and 250 MiB of data."
            )),
        }
    }

    /// Whether it can be loaded beside the checks, and instrumented in reasonable time.
    fn fits(&self) -> bool {
        let mut free: u64 = CODE;
        let lies_apart = |segment: &Segment| {
            let starts_in_room: bool = segment.address >= free;
            free = segment.address.saturating_add(segment.size).min(END).next_multiple_of(PAGE);
            starts_in_room && free < END
        };
        self.segments.iter().all(lies_apart)
            && self.listing.0.len() <= MOST_INSTRUCTIONS
            && self.symbols.len() <= MOST_LABELS
    }

    pub fn address_of(&self, name: &str) -> Option<u64> {
        self.symbols.iter().find(|symbol| symbol.name == name).map(|symbol| symbol.address)
    }

    /// Of procedures, imports and labels.
    pub fn names_at(&self, address: u64) -> impl Iterator<Item = &str> {
        let all = self.symbols.iter().chain(&self.imports);
        all.filter(move |symbol| symbol.address == address).map(|symbol| &*symbol.name)
    }

    pub fn entry(&self, task: &Task) -> Option<u64> {
        let answers =
            |symbol: &&Symbol| tasks::answered_by(&symbol.name).is_some_and(|found| found.name == task.name);
        self.symbols.iter().find(answers).map(|symbol| symbol.address)
    }

    /// Where procedures start: at the answers, at each PROC, and at what is called, unless by a local label.
    pub fn procedures(&self) -> Vec<u64> {
        let calls = self.listing.0.values().filter(|found| found.mnemonic().starts_with("call"));
        let called: Vec<u64> = calls.filter_map(|call| call.target()).collect();
        let starts = |Symbol { name, address }: &&Symbol| {
            !name.contains('.')
                && (name.starts_with("c4_") || tasks::answered_by(name).is_some() || called.contains(address))
        };
        self.symbols.iter().filter(starts).map(|symbol| symbol.address).collect()
    }

    /// Beside the solver's exercises alone, a `main` is the learner's own way to try them.
    pub fn answered(&self) -> Vec<&'static Task> {
        let mut answered: Vec<&Task> = TASKS.iter().filter(|task| self.entry(task).is_some()).collect();
        if answered.len() > 1 && answered.iter().all(|task| task.is_whole() || task.track == Track::Solver) {
            answered.retain(|task| !task.is_whole());
        }
        answered
    }

    /// The file and the line's number, for an instruction of its own.
    pub fn origin(&self, address: u64) -> Option<(&Source, usize)> {
        let instruction = self.listing.0.get(&address)?;
        let file = Path::new(&instruction.file).file_name()?;
        Some((self.sources.iter().find(|source| file == &*source.copy)?, instruction.line))
    }

    /// Such as `mine.asm:12`.
    pub fn place(&self, address: u64) -> String {
        match (self.origin(address), self.listing.0.get(&address)) {
            (Some((source, line)), _) => format!("{}:{line}", source.path.display()),
            (_, Some(included)) if included.line > 0 => format!("{}:{}", included.file, included.line),
            _ => format!("address {address:#x}"),
        }
    }
}
