//! One file of assembly, and how it becomes an object.

use super::tool::Tool;
use crate::tasks::{self, TASKS, Task, Track};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

const MOST_BYTES: u64 = 1 << 20;
const SHOWN_MESSAGES: usize = 20;
/// Has `layout.inc` and `library`.
pub const BUILT: &str = env!("OUT_DIR");

pub static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("tools/exercise").into()
});

/// The only files that a graded answer may include.
static MACRO_FILES: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let others = [ROOT.join("asm/games/connect4/standard.inc"), Path::new(BUILT).join("layout.inc")];
    [files_under(&ROOT.join("asm/include")), others.to_vec()].concat()
});

#[derive(Clone)]
pub struct Source {
    /// As its owner calls it.
    pub path: PathBuf,
    /// Of the copy that is assembled: a name that no tool can misread.
    pub copy: String,
    bytes: Vec<u8>,
    pub text: String,
}

/// In order, without hidden files, and without following links.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut found: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        match entry.file_type() {
            _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
            Ok(kind) if kind.is_dir() => found.extend(files_under(&entry.path())),
            _ => found.push(entry.path()),
        }
    }
    found.sort();
    found
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

pub fn is_assembly(path: &Path) -> bool {
    has_extension(path, &["asm", "nasm", "s"])
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, String> {
        let (name, mut bytes) = (path.display(), Vec::new());
        let read = fs::File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(|error| match error.kind() {
            ErrorKind::NotFound => format!("{name} does not exist: make exercise NAME=... writes it."),
            _ => format!("Cannot read {name}: {error}."),
        })?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(format!("{name} is larger than 1 MiB."));
        } else if bytes.contains(&0) {
            return Err(format!("{name} is not plain text. If it was saved as UTF-16, save it as UTF-8."));
        }
        let bytes: Vec<u8> = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).to_vec();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let stem =
            stem.chars().take(60).map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' });
        let copy: String = String::from_iter(stem) + if has_extension(path, &["s"]) { ".s" } else { ".asm" };
        Ok(Self { path: path.into(), copy, text: String::from_utf8_lossy(&bytes).into(), bytes })
    }

    pub fn is_gnu(&self) -> bool {
        self.copy.ends_with(".s")
    }

    pub fn is_att(&self) -> bool {
        self.is_gnu() && !self.text.contains(".intel_syntax")
    }

    fn uses_macros(&self) -> bool {
        self.text.contains("prelude.inc")
    }

    pub fn line(&self, number: usize) -> &str {
        self.text.lines().nth(number.wrapping_sub(1)).unwrap_or("")
    }

    /// Without comments.
    fn statements(&self) -> impl Iterator<Item = &str> {
        let mark: char = if self.is_gnu() { '#' } else { ';' };
        self.text.lines().map(move |line| line.split(mark).next().unwrap_or(line).trim())
    }

    /// The names of its labels and procedures, for when it cannot be assembled.
    pub fn defined_names(&self) -> impl Iterator<Item = &str> {
        self.statements().filter_map(|line| match line.split_once(char::is_whitespace) {
            Some(("PROC" | "PRIVATE", name)) => Some(name.trim()),
            _ => line.split_once(':').map(|(label, _)| label.trim()),
        })
    }

    /// With every macro marked `.nolist`, by which its instructions belong to the line that uses it.
    pub fn with_quiet_macros(self) -> Self {
        let quiet = |line: &str| match line.split_whitespace().collect::<Vec<&str>>()[..] {
            ["%macro", name, count, ..] if !count.ends_with(".nolist") => {
                format!(
                    "%macro {name} {count}.nolist{}\n",
                    line.split_once(&format!(" {count}")).map_or("", |(_, rest)| rest)
                )
            }
            _ => format!("{line}\n"),
        };
        Self { bytes: String::from_iter(self.text.lines().map(quiet)).into(), ..self }
    }

    /// Writes the copy, under this name.
    pub fn write_to(&self, path: &Path, ending: &str) -> Result<(), String> {
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(path, [&self.bytes, ending.as_bytes()].concat()));
        written.map_err(|error| format!("Cannot write {}: {error}.", path.display()))
    }

    pub fn attempted(&self) -> Vec<&'static Task> {
        self.defined_names().filter_map(tasks::answered_by).collect()
    }

    fn assembler(&self, folder: &Path, object: &str, is_graded: bool) -> Tool {
        let mut tool: Tool = if self.is_gnu() { Tool::new("as", folder) } else { Tool::nasm(folder) };
        if self.is_gnu() {
            tool.command.args(["--64", "-g", "--MD", "opened"]);
        } else {
            tool.command.args(["-felf64", "-gdwarf", "-w+label-orphan", "-MD", "opened"]);
            tool.command.arg("-I").arg(ROOT.join("asm/")).arg(format!("-I{BUILT}/"));
            // So that a file may call an earlier exercise whether or not it has answered it.
            for name in TASKS.iter().filter(|task| task.track == Track::Game).map(Task::symbol) {
                let words =
                    self.statements().map(|line| line.split([' ', '\t', ',', ':']).collect::<Vec<&str>>());
                let firsts: Vec<&str> =
                    words.filter(|words| words.contains(&&*name)).map(|words| words[0]).collect();
                let declares = |first: &&str| {
                    [&*name, "global", "extern", "PROC", "PRIVATE", "INVOKE"]
                        .iter()
                        .any(|word| word.eq_ignore_ascii_case(first))
                };
                if !firsts.is_empty() && !firsts.iter().any(declares) {
                    tool.command.arg("--before").arg(format!("extern {name}"));
                }
            }
        }
        if !is_graded {
            let here: PathBuf = env::current_dir().unwrap_or_default();
            let beside: PathBuf = here.join(self.path.parent().unwrap_or(&here));
            tool.command.arg("-I").arg(here.join("")).arg("-I").arg(beside.join(""));
        }
        tool.command.args([&self.copy, "-o", object]);
        tool
    }

    /// Whether the assembler's own list of the files that it opened has only the answer and the macros.
    fn opened_only_its_own(&self, folder: &Path) -> bool {
        let Ok(list) = fs::read(folder.join("opened")) else { return false };
        let words: Vec<String> = shlex::split(
            &String::from_utf8_lossy(&list).replace("\\\n", " ").replace('#', "\\#").replace('\'', "\\'"),
        )
        .unwrap_or(vec![String::new(); 2]);
        let is_own = |word: &String| {
            // GNU as also lists the name in a .file directive, which it does not open.
            *word == self.copy
                || word == ":"
                || MACRO_FILES.iter().any(|file| file == Path::new(word))
                || (!word.is_empty() && self.is_gnu() && !folder.join(word).exists())
        };
        words.iter().skip(1).all(is_own)
    }

    /// Advice on a message of the assembler, where that alone would puzzle a beginner.
    fn advice(&self, messages: &str) -> Option<String> {
        let has = |start: &str| self.statements().any(|line| line.starts_with(start));
        let undefined =
            messages.split_once("symbol `").and_then(|(_, rest)| rest.split_once("' not defined"));
        if !self.is_gnu() && (has(".glob") || has(".intel_syntax")) {
            Some("It looks like a file for GNU as: give it a name that ends in .s.".into())
        } else if self.is_gnu() && (has("global ") || has("section ")) {
            Some("It looks like a file for NASM: give it a name that ends in .asm.".into())
        } else if has("PROC ") && !self.uses_macros() {
            Some("The macros need this line above them: %include \"include/prelude.inc\"".into())
        } else {
            undefined.and_then(|(name, _)| how_to_call(name, self.uses_macros()))
        }
    }

    /// Returns the object's name and the assembler's warnings.
    pub fn assemble(&self, folder: &Path, is_graded: bool) -> Result<(String, String), String> {
        let (name, object) = (self.path.display(), format!("{}.o", self.copy));
        let last_line: usize = self.text.lines().count();
        let ending: String = match self.uses_macros() && !self.is_gnu() {
            true => format!("\n%ifmacro NEED_ENDPROC\n%line {last_line}+0\nNEED_ENDPROC\n%endif\n"),
            false => "\n".into(),
        };
        self.write_to(&folder.join(&self.copy), &ending)?;

        let mut assembler: Tool = self.assembler(folder, &object, is_graded);
        let may_quote: bool = !is_graded || assembler.confine(&MACRO_FILES);
        let own_words = |printed: &str| {
            let lines = printed
                .lines()
                .filter(|line| !line.contains("from macro") && !line.ends_with("Assembler messages:"));
            let renamed = |line: &str| match line.strip_prefix(&self.copy) {
                Some(rest) => format!("{name}{rest}\n"),
                None => format!("{line}\n"),
            };
            String::from_iter(lines.take(SHOWN_MESSAGES).map(renamed))
        };
        match assembler.run() {
            Ok(_) if is_graded && !self.opened_only_its_own(folder) => {
                Err(format!("{name} includes another file, which a graded answer may not."))
            }
            Ok(warnings) => Ok((object, own_words(&warnings))),
            // With nothing to keep the assembler out of other files, its messages might quote them.
            Err(_) if !may_quote => Err(format!("{name} does not assemble.")),
            Err(messages) => {
                let advice: String =
                    self.advice(&messages).map_or(String::new(), |advice| format!(" {advice}"));
                Err(format!("{}{name} does not assemble.{advice}", own_words(&messages)))
            }
        }
    }
}

/// For a name that the file uses and does not define.
pub fn how_to_call(name: &str, with_macros: bool) -> Option<String> {
    let prefixed = format!("c4_{name}");
    let is_listed = |name: &str| TASKS.iter().any(|task| task.may_call(name));
    if is_listed(&prefixed) {
        let by_macro: String = if with_macros { format!("write INVOKE {name}, or ") } else { String::new() };
        Some(format!(
            "The game's procedures have the prefix c4_: {by_macro}declare `extern {prefixed}` and call {prefixed}."
        ))
    } else {
        (is_listed(name) || crate::image::STREAMS.contains(&name))
            .then(|| format!("Declare it first: extern {name}"))
    }
}
