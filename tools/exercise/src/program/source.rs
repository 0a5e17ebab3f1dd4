//! One file of assembly.

use crate::tasks::{self, Task};
use std::fs;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const MOST_BYTES: u64 = 1 << 20;
/// Has `layout.inc` and `library`.
pub const BUILT: &str = env!("OUT_DIR");

pub static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("tools/exercise").into()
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

    pub fn uses_macros(&self) -> bool {
        self.text.contains("prelude.inc")
    }

    pub fn line(&self, number: usize) -> &str {
        self.text.lines().nth(number.wrapping_sub(1)).unwrap_or("")
    }

    /// Without comments.
    pub fn statements(&self) -> impl Iterator<Item = &str> {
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
}
