//! Turns a source into an object, or says why it cannot.

use super::source::{BUILT, ROOT, Source, files_under};
use super::tool::Tool;
use crate::tasks::{TASKS, Task, Track};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

const SHOWN_MESSAGES: usize = 20;

/// The only files that a graded answer may include.
static MACRO_FILES: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let others = [ROOT.join("asm/games/connect4/standard.inc"), Path::new(BUILT).join("layout.inc")];
    [files_under(&ROOT.join("asm/include")), others.to_vec()].concat()
});

impl Source {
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
