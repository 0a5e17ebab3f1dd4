//! Reads the assembly's source, and holds it to the conventions of docs/assembly.md.

use crate::objects::sources;
use std::fs;
use std::path::Path;

struct File {
    path: String,
    text: String,
}

/// The arguments of a call or the parameters of a prototype, up to a comment or a closing bracket.
fn operands(text: &str) -> Vec<&str> {
    let (mut found, mut start, mut end) = (Vec::new(), 0, text.len());
    let (mut depth, mut quote) = (0, None);
    for (at, character) in text.char_indices() {
        match (quote, character) {
            (Some(open), _) => quote = quote.filter(|_| character != open),
            (_, '"' | '\'' | '`') => quote = Some(character),
            (_, '(' | '[') => depth += 1,
            (_, ')' | ']') if depth > 0 => depth -= 1,
            (_, ',') if depth == 0 => found.push(text[std::mem::replace(&mut start, at + 1)..at].trim()),
            (_, ';' | ')') => {
                end = at;
                break;
            }
            _ => {}
        }
    }
    found.push(text[start..end].trim());
    found.retain(|operand| !["", "void"].contains(operand));
    found
}

impl File {
    /// Each line's number from 0, its first word, and the rest.
    fn statements(&self) -> impl Iterator<Item = (usize, &str, &str)> {
        self.text.lines().enumerate().map(|(number, line)| {
            let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
            (number, word, rest.trim())
        })
    }

    /// Each procedure's line, its name, and the comment above it as one line.
    fn procedures(&self) -> impl Iterator<Item = (usize, &str, String)> {
        let opens = |word: &str| ["PROC", "PRIVATE", "CONSOLE_PROC"].contains(&word);
        self.statements().filter(move |(_, word, _)| opens(word)).map(|(number, _, rest)| {
            let above: Vec<&str> = self.text.lines().take(number).collect();
            let header = above.rsplit(|line| !line.starts_with(';')).next().unwrap();
            let name = operands(rest)[0].trim_start_matches("ON_PATH(").trim_end_matches(')');
            (number, name, String::from_iter(header.iter().map(|line| &line[1..])))
        })
    }

    fn is_solver(&self) -> bool {
        self.path.starts_with("solver/")
    }
}

/// The parameters that a header gives a procedure.
fn parameters<'a>(name: &str, header: &'a str) -> Option<Vec<&'a str>> {
    let (_, rest) = [' ', '*'].iter().find_map(|before| header.split_once(&format!("{before}{name}(")))?;
    Some(operands(rest))
}

fn header_fault(file: &File, name: &str, header: &str) -> Option<&'static str> {
    // A prototype is indented further than prose.
    if header.is_empty() || header.starts_with("  ") {
        Some("the header does not start by saying what it is for")
    } else if parameters(name, header).is_none() {
        Some("the header has no C prototype")
    } else if header.to_lowercase().contains("changes only") && !file.is_solver() {
        Some("the header promises more than System V")
    } else {
        None
    }
}

fn call_fault(callee: &str, given: usize, parameters: Option<Vec<&str>>) -> Option<String> {
    let Some(parameters) = parameters else { return Some(format!("{callee} has no prototype")) };
    let fits = match parameters.last() {
        Some(&"...") => given >= parameters.len() - 1,
        _ => given == parameters.len(),
    };
    (!fits).then(|| format!("{callee} takes {} arguments, not {given}", parameters.len()))
}

fn faults(files: &[File]) -> Vec<String> {
    let game_table = include_str!("../../src/abi/layout/game.rs");
    let headers: Vec<(&str, &str, String)> = files
        .iter()
        .flat_map(|file| file.procedures().map(|(_, name, header)| (file.path.as_str(), name, header)))
        .collect();
    let mut faults = Vec::new();
    for file in files {
        let mut report =
            |number: usize, fault: &str| faults.push(format!("{}:{}: {fault}", file.path, number + 1));
        for (number, name, header) in file.procedures() {
            header_fault(file, name, &header).inspect(|fault| report(number, fault));
        }
        for (number, word, rest) in file.statements() {
            let operands = operands(rest);
            let (&callee, arguments) = operands.split_first().unwrap_or((&"", &[]));
            let is_named = callee.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
            let fault = match word {
                "INVOKE" if is_named => {
                    let namesakes = headers.iter().filter(|(_, name, _)| *name == callee);
                    let nearest = namesakes.max_by_key(|(path, _, _)| *path == file.path);
                    call_fault(
                        callee,
                        arguments.len(),
                        nearest.and_then(|found| parameters(callee, &found.2)),
                    )
                }
                "GAME" if is_named => {
                    let entry = game_table
                        .split_once(&format!(" {callee}: "))
                        .and_then(|(_, rest)| rest.split_once("fn("));
                    call_fault(callee, arguments.len(), entry.map(|(_, rest)| self::operands(rest)))
                }
                _ if file.is_solver() => None,
                "call" | "LOAD_ARGUMENTS" => Some("a call is written with INVOKE, GAME or LIBC".into()),
                _ if word.starts_with('j') && !callee.starts_with(['.', '%']) => {
                    Some("a jump leaves the procedure, and so hides its arguments".into())
                }
                _ => None,
            };
            fault.inspect(|fault| report(number, fault));
        }
    }
    faults
}

#[test]
fn every_procedure_has_a_header_and_every_call_spells_out_its_arguments() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("asm");
    let read = |path: std::path::PathBuf| File {
        text: fs::read_to_string(root.join(&path)).unwrap(),
        path: path.display().to_string(),
    };
    // asm/include defines the macros, rather than using them.
    let files: Vec<File> =
        sources().into_iter().filter(|path| !path.starts_with("include")).map(read).collect();
    assert!(files.iter().flat_map(File::procedures).count() > 150);
    let faults = faults(&files);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_kind_of_fault_is_found() {
    let good = "; Adds.\n;   int add(int a,\n;           int b(int, int))\nPROC add\n INVOKE add, \"a,;\", [b] ; c, d\n";
    let faults = |text: String| faults(&[File { path: "games/x.asm".into(), text }]);
    assert_eq!(faults(good.into()), [""; 0]);
    for (right, wrong, fault) in [
        ("; Adds.\n", "", "what it is for"),
        ("int add(", "int sum(", "no C prototype"),
        ("Adds.", "Changes only rax.", "more than System V"),
        (", [b]", "", "games/x.asm:5: add takes 2 arguments, not 1"),
        ("INVOKE add", "GAME put", "put takes 3 arguments, not 2"),
        ("INVOKE add", "call add", "written with INVOKE"),
        ("INVOKE add", "jne add", "leaves the procedure"),
    ] {
        let found = faults(good.replace(right, wrong));
        assert!(found.first().is_some_and(|first| first.contains(fault)), "{fault}: {found:?}");
    }
}
