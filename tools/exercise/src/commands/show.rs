//! `make show`: a procedure's source beside the instructions that it becomes.

use crate::program::source::{ROOT, Source, files_under, has_extension, is_assembly};
use crate::program::{Program, Purpose};
use crate::settings::{Settings, harmless, variable};
use std::path::{Path, PathBuf};

const SOURCE_WIDTH: usize = 56;

/// The files that may have the procedure, the likeliest first.
fn candidates(name: &str) -> Vec<Source> {
    let all: Vec<PathBuf> = ["asm", "tools/exercise/solutions"]
        .iter()
        .flat_map(|folder| files_under(&ROOT.join(folder)))
        .collect();
    let mut sources: Vec<Source> = all.iter().filter_map(|path| Source::read(path).ok()).collect();
    let (mut found, mut searched): (Vec<Source>, usize) = (Vec::new(), 0);
    // The solver's `PROC ON_PATH(search)` has a variant for each board and CPU, with a longer name.
    let is_it = |defined: &str| match defined.split(['(', ')']).nth(1) {
        Some(stem) => name == stem || name.starts_with(&format!("{stem}_")),
        None => defined == name,
    };
    found.extend(sources.extract_if(.., |source| source.defined_names().any(is_it)));
    // A procedure of an .inc file is assembled as part of the files that include it.
    while let Some(included) = found.get(searched) {
        let directive = format!(
            "%include \"{}\"",
            included.path.strip_prefix(ROOT.join("asm")).unwrap_or(&included.path).display()
        );
        found.extend(sources.extract_if(.., |source| source.text.contains(&directive)));
        searched += 1;
    }
    found.retain(|source| is_assembly(&source.path));
    found
}

fn nearest_name(name: &str) -> Option<String> {
    let sources = files_under(&ROOT.join("asm")).into_iter().filter_map(|path| Source::read(&path).ok());
    let names = sources.flat_map(|source| Vec::from_iter(source.defined_names().map(String::from)));
    names
        .map(|other| (strsim::osa_distance(name, &other), other))
        .min()
        .filter(|(distance, _)| *distance <= 2)
        .map(|(_, other)| other)
}

/// The address of its last instruction. It ends where another procedure starts, or where nothing leads on.
fn last_instruction(program: &Program, entry: u64) -> u64 {
    let reached = program.listing.reachable(entry, &program.procedures());
    let labels =
        program.symbols.iter().filter(|symbol| !symbol.name.contains('.')).map(|symbol| symbol.address);
    let next = labels.filter(|address| *address > entry && !reached.contains(address));
    reached.range(entry..next.min().unwrap_or(u64::MAX)).next_back().copied().unwrap_or(entry)
}

fn print_row(source: &str, real: &str) {
    // A comment beside the code makes way for the instruction.
    let (code, bar) = match real {
        "" => (source, ""),
        _ => (source.split(" ; ").next().unwrap_or(source).trim_end(), " | "),
    };
    println!("{}", harmless(format!("{:SOURCE_WIDTH$}{bar}{real}", code.replace('\t', "    ")).trim_end()));
}

fn print(program: &Program, entry: u64) -> Result<(), String> {
    let instructions =
        program.listing.0.range(entry..=last_instruction(program, entry)).map(|(_, found)| found);
    let first = &program.listing.0[&entry];
    let source: Source = match program.origin(entry) {
        Some((source, _)) => source.clone(),
        None => {
            let copy = Path::new(&first.file);
            Source::read(&ROOT.join("asm").join(copy.strip_prefix(program.folder.path()).unwrap_or(copy)))?
        }
    };
    let lines: Vec<&str> = source.text.lines().collect();
    let above: &[&str] = &lines[..first.line.min(lines.len())];
    let opens = |line: &&str| {
        let word: &str = line.trim_start().split([' ', '\t', ':']).next().unwrap_or("");
        ["PROC", "PRIVATE"].contains(&word) || program.names_at(entry).any(|name| name == word)
    };
    let opening: usize = above.iter().rposition(opens).unwrap_or(above.len().saturating_sub(1));
    let header: usize = lines[..opening].iter().rev().take_while(|line| line.starts_with([';', '#'])).count();
    println!("{}:{}", source.path.strip_prefix(&*ROOT).unwrap_or(&source.path).display(), opening + 1);

    let (mut shown, mut previous_line) = (opening - header, 0);
    for instruction in instructions {
        let mut beside: &str = "";
        if instruction.file == first.file && instruction.line != previous_line {
            lines
                .iter()
                .take(instruction.line.saturating_sub(1))
                .skip(shown)
                .for_each(|line| print_row(line, ""));
            (shown, previous_line) = (shown.max(instruction.line), instruction.line);
            beside = source.line(instruction.line);
        }
        print_row(beside, &instruction.readable());
    }
    if let Some(line) = lines.get(shown).filter(|line| line.starts_with("ENDPROC")) {
        print_row(line, "");
    }
    Ok(())
}

pub fn run(settings: &Settings) -> Result<bool, String> {
    let name: &str = settings.names.trim().trim_start_matches("c4_");
    let syntax: &str = match &*variable("SYNTAX").to_lowercase() {
        "" if has_extension(&settings.file, &["s"]) => "att",
        "" | "intel" | "nasm" => "intel",
        "att" | "at&t" => "att",
        other => return Err(format!("SYNTAX is intel or att, not {other}.")),
    };
    if name.is_empty() {
        return Err("Name a procedure, as in: make show NAME=has_four".into());
    }
    let (own, is_own) = (format!("my_{name}"), settings.file != Path::new(""));
    let sources: Vec<Source> = if is_own {
        vec![Source::read(&settings.file)?]
    } else {
        [candidates(name), candidates(&own)].concat()
    };
    for source in sources {
        let program = Program::build(vec![source], Purpose::Shown, syntax)?;
        let variants = program
            .symbols
            .iter()
            .filter(|symbol| !is_own && symbol.name.starts_with(&format!("c4_{name}_")));
        let variant: Option<u64> =
            variants.min_by_key(|symbol| symbol.name.len()).map(|symbol| symbol.address);
        let entry = [name, &own].into_iter().find_map(|name| program.address_of(name)).or(variant);
        if let Some(entry) = entry.filter(|entry| program.listing.0.contains_key(entry)) {
            return print(&program, entry).and(Ok(true));
        }
    }
    let hint: String = nearest_name(name)
        .filter(|other| !is_own && other != name)
        .map_or(String::new(), |other| format!(" Did you mean {other}?"));
    Err(format!("There is no procedure called {name}.{hint}"))
}
