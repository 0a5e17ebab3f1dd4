//! `connect4 learn`.

use super::flags::{DialogueFlags, ThreadFlag};
use super::{Status, history, train};
use crate::abi::layout::LESSON_COUNT;
use crate::abi::{lessons, paragraph};
use crate::app::history::table;
use crate::app::saves;
use crate::app::training::{Attainment, Course, Lesson, Mode};
use clap::Args;
use std::io::{self, Write};

/// The defence is the same each time, so that a lesson is.
const SEED: u64 = 1;

#[derive(Args)]
pub struct Flags {
    /// A lesson's number or name [default: the first that you have not done]
    #[arg(value_parser = lesson_named)]
    lesson: Option<Lesson>,
    /// List the lessons, and your next step
    #[arg(long, conflicts_with = "lesson")]
    list: bool,
    /// Define every term
    #[arg(long, conflicts_with_all = ["lesson", "list"])]
    terms: bool,
    #[command(flatten)]
    dialogue: DialogueFlags,
    #[command(flatten)]
    threads: ThreadFlag,
}

pub fn lesson_named(text: &str) -> Result<Lesson, String> {
    let name: String = text.trim().replace([' ', '_'], "-");
    let is_it =
        |lesson: &Lesson| name.parse() == Ok(lesson.number()) || lesson.name().eq_ignore_ascii_case(&name);
    Lesson::all().find(is_it).ok_or_else(|| {
        let names: Vec<&str> = Lesson::all().map(Lesson::name).collect();
        format!("a lesson is a number from 1 to {LESSON_COUNT}, or one of: {}", names.join(", "))
    })
}

pub fn run(flags: &Flags) -> Status {
    if flags.terms {
        let entry = |(term, meaning): (String, String)| format!("{term}\n{}", paragraph(&meaning, 4));
        let text: String = lessons::definitions(None).into_iter().map(entry).collect();
        return Ok(io::stdout().write_all(text.as_bytes())?);
    }
    if flags.lesson.is_none() {
        let progress = Attainment::load(&history::load(), saves::state_directory().as_deref());
        if flags.list || progress.next_lesson().is_none() {
            return Ok(io::stdout().write_all(list(&progress).as_bytes())?);
        }
    }
    train::converse(
        Course { lesson: flags.lesson, ..Mode::Lessons.into() },
        SEED,
        &flags.dialogue,
        &flags.threads,
    )
}

fn list(progress: &Attainment) -> String {
    let row = |lesson: Lesson| {
        let state: &str = if progress.has_done(lesson) { "done" } else { "" };
        [format!("{:>2}", lesson.number()), lesson.name().into(), lesson.title().into(), state.into()]
    };
    let (rows, done): (Vec<[String; 4]>, u32) = (Lesson::all().map(row).collect(), progress.lessons_done());
    let next_step: String = progress.next_step().sentence();
    format!(
        "{}\nLessons done: {done} of {LESSON_COUNT}. To choose one: connect4 learn NAME\n{next_step}\n",
        table(&rows)
    )
}
