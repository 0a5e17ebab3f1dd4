//! Reads the paths that each Rust module names, and fails on one that runs up the layers or round
//! in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::iter::Peekable;
use std::path::Path;

// `core` adds methods to these types, and calling one names no path. So `abi` is also built alone.
#[path = "../src/abi/mod.rs"]
#[allow(dead_code, unused_imports)]
mod abi;

use connect4 as _;

const LAYERS: [&str; 6] = ["abi", "core", "evaluation", "formats", "app", "frontends"];

/// From the crate's root.
type Name = Vec<String>;
type Sources = BTreeMap<Name, String>;

fn read_modules(path: &Path, mut module: Name, sources: &mut Sources) {
    let stem = path.file_stem().unwrap().to_str().unwrap();
    if !matches!(stem, "lib" | "base" | "mod") {
        module.push(stem.into());
    }
    if path.is_dir() {
        fs::read_dir(path)
            .unwrap()
            .for_each(|file| read_modules(&file.unwrap().path(), module.clone(), sources));
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        *sources.entry(module).or_default() += &fs::read_to_string(path).unwrap();
    }
}

/// Words, `::` and single marks, without comments. An inline module counts as part of its file.
fn tokens(source: &str) -> Vec<String> {
    let (mut tokens, mut inline) = (Vec::<String>::new(), false);
    for line in source.lines().map(|line| line.split("//").next().unwrap()) {
        inline = (inline || line.contains("mod ") && line.ends_with('{')) && line != "}";
        let line = if inline { line.replacen("super::", "", 1) } else { line.into() };
        let is_word = |character: char| character.is_alphanumeric() || character == '_';
        let mut previous = ' ';
        for character in line.chars() {
            if is_word(previous) && is_word(character) || (previous, character) == (':', ':') {
                tokens.last_mut().unwrap().push(character);
            } else if !character.is_whitespace() {
                tokens.push(character.into());
            }
            previous = character;
        }
    }
    tokens
}

/// Reads one path, or a tree of them as `use` allows, onto the end of `name`.
fn read_tree(tokens: &mut Peekable<impl Iterator<Item = String>>, mut name: Name, found: &mut Vec<Name>) {
    match tokens.next().unwrap().as_str() {
        "{" => {
            while tokens.next_if_eq("}").is_none() {
                read_tree(tokens, name.clone(), found);
                while tokens.next_if(|token| token != "}").is_some_and(|token| token != ",") {}
            }
            return;
        }
        "crate" => name.clear(),
        "super" => drop(name.pop()),
        "self" => {}
        word => name.push(word.into()),
    }
    if tokens.next_if_eq("::").is_some() { read_tree(tokens, name, found) } else { found.push(name) }
}

/// Everything that a module imports, or names from `crate` or `super`.
fn paths_in(module: &Name, source: &str) -> Vec<Name> {
    let (mut tokens, mut found) = (tokens(source).into_iter().peekable(), Vec::new());
    while let Some(token) = tokens.peek() {
        if matches!(token.as_str(), "crate" | "super") || tokens.next().unwrap() == "use" {
            read_tree(&mut tokens, module.clone(), &mut found);
        }
    }
    found
}

/// Each module, with each that it uses. A name that a module only passes on counts for its source.
fn uses(sources: &Sources) -> BTreeSet<(Name, Name)> {
    let paths: BTreeMap<&Name, Vec<Name>> =
        sources.iter().map(|(module, source)| (module, paths_in(module, source))).collect();
    let home = |path: &Name| {
        let mut path = path.clone();
        loop {
            let depth = (0..=path.len()).rfind(|&depth| sources.contains_key(&path[..depth])).unwrap();
            let module = path[..depth].to_vec();
            let Some(item) = path.get(depth) else { return module };
            match paths[&module]
                .iter()
                .find(|import| import.last() == Some(item) && **import != path[..=depth])
            {
                Some(source) => path = source.clone(),
                None => return module,
            }
        }
    };
    paths.iter().flat_map(|(&module, paths)| paths.iter().map(|path| (module.clone(), home(path)))).collect()
}

fn faults(sources: &Sources) -> Vec<String> {
    let layer =
        |module: &Name| LAYERS.iter().position(|layer| module.first().is_some_and(|top| top == layer));
    let (mut faults, mut reaches) = (Vec::new(), BTreeSet::<(String, String)>::new());
    for (user, used) in
        uses(sources).into_iter().filter(|(user, _)| user.first().is_some_and(|top| top != "fuzz"))
    {
        if layer(&used) > layer(&user) {
            faults.push(format!("{} uses {}", user.join("::"), used.join("::")));
        }
        // Circles are sought among the children of each module. Those of `abi` are one interface.
        let shared = user.iter().zip(&used).take_while(|(one, other)| one == other).count();
        if shared < user.len().min(used.len()) && user[0] != "abi" {
            reaches.insert((user[..=shared].join("::"), used[..=shared].join("::")));
        }
    }
    for middle in reaches.clone().into_iter().map(|(user, _)| user).collect::<BTreeSet<_>>() {
        let known = reaches.clone();
        for (user, _) in known.iter().filter(|(_, used)| *used == middle) {
            let onwards = known.iter().filter(|(from, _)| *from == middle);
            reaches.extend(onwards.map(|(_, used)| (user.clone(), used.clone())));
        }
    }
    faults.extend(
        reaches.iter().filter(|(user, used)| user == used).map(|(user, _)| format!("{user} is in a circle")),
    );
    faults
}

/// The crate whose root is in this folder.
fn sources_in(folder: &str) -> Sources {
    let mut sources = Sources::new();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
        read_modules(&file.unwrap().path(), Name::new(), &mut sources);
    }
    sources.entry(Name::new()).or_default();
    sources
}

#[test]
fn modules_use_only_what_is_beneath_them() {
    for folder in ["src", "tools/exercise/src", "tools/tuner", "bindings/c/src", "bindings/python/src"] {
        assert_eq!(faults(&sources_in(folder)), [""; 0], "{folder}");
    }
}

#[test]
fn a_planted_fault_is_found_however_it_is_written() {
    for (module, line, fault) in [
        ("abi board", "use crate::{abi::Game as G, Position};", "abi::board uses core::position"),
        ("core size", "fn f() { super::super::app::saves::load() }", "core::size uses app::saves"),
        (
            "app setup",
            "use crate::frontends::tui::{self, Palette};",
            "app::setup uses frontends::tui::palette",
        ),
        ("app saves", "use super::history::History;", "app::saves is in a circle"),
        ("core text", "use super::size::Size;", "core::size is in a circle"),
    ] {
        let mut sources = sources_in("src");
        *sources.get_mut(&module.split(' ').map(String::from).collect::<Name>()).unwrap() += line;
        let found = faults(&sources);
        assert!(found.iter().any(|found| found == fault), "{line}: {found:?}");
    }
}

#[test]
fn a_circle_is_found_in_a_tool_too() {
    let mut sources = sources_in("tools/exercise/src");
    *sources.get_mut(&vec!["wire".into()]).unwrap() += "use crate::image::Image;";
    assert_eq!(faults(&sources), ["image is in a circle", "wire is in a circle"]);
}
