//! `make grade`: a result for each student in a folder and each exercise.

mod class;
mod sheet;

use crate::program::source::Source;
use crate::program::{Program, Purpose};
use crate::settings::{Settings, quoted, variable};
use crate::tasks::{self, TASKS, Task};
use crate::trial::Course;
use crate::trial::fault::Mark;
use class::Student;
use sheet::{Format, Row};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, thread};

const USAGE: &str =
    "Use make grade DIR=answers, with any of NAME=exercises, SEED=text, and ARGS=--json or ARGS=--csv.";
const MOST_FILES: usize = 100;

/// Why some files could not be built, and which exercises they seem to answer.
struct Unbuilt {
    why: String,
    attempted: Vec<&'static Task>,
}

/// All of a student's files as one program, if they link; otherwise each alone.
fn build(student: &Student) -> Vec<Result<Program, Unbuilt>> {
    let (mut sources, mut built): (Vec<Source>, Vec<_>) = (Vec::new(), Vec::new());
    for path in student.files.iter().take(MOST_FILES) {
        match class::read_answer(path) {
            Ok(source) => sources.push(source),
            Err(why) => built.push(Err(Unbuilt { why, attempted: Vec::new() })),
        }
    }
    let of = |sources: &[Source]| Program::build(sources.to_vec(), Purpose::Graded, "intel");
    // Two files can link though each has its own answer to one exercise, if that is not global.
    let mut names: Vec<&str> = sources.iter().flat_map(Source::attempted).map(|task| task.name).collect();
    names.sort();
    let has_rivals: bool = names.windows(2).any(|pair| pair[0] == pair[1]);
    match (sources.len() > 1 && !has_rivals).then(|| of(&sources)) {
        Some(Ok(whole)) => built.push(Ok(whole)),
        _ => built.extend(
            sources
                .chunks(1)
                .map(|one| of(one).map_err(|why| Unbuilt { why, attempted: one[0].attempted() })),
        ),
    }
    built
}

/// A row for each exercise that the student attempted, and the reason for any file that says nothing of its exercises.
fn mark(
    student: &Student,
    course: &Course,
    wanted: &[&'static Task],
) -> Result<(Vec<Row>, Option<String>), String> {
    let row = |task: &Task, mark: Mark, bytes, detail: String| Row {
        student: student.name.clone(),
        exercise: task.name,
        mark,
        bytes,
        detail,
    };
    let (mut rows, mut unknown) = (Vec::new(), None);
    for built in build(student) {
        match built {
            Err(Unbuilt { why, attempted }) if attempted.is_empty() => unknown = Some(why),
            Err(Unbuilt { why, attempted }) => {
                rows.extend(attempted.iter().map(|task| row(task, Mark::Build, None, why.clone())))
            }
            Ok(program) => {
                for task in program
                    .answered()
                    .into_iter()
                    .filter(|task| wanted.iter().any(|other| other.name == task.name))
                {
                    let Some(entry) = program.entry(task) else { continue };
                    let trial = course.trial(&program, task, entry)?;
                    rows.push(match trial.run()? {
                        Ok(_) => row(task, Mark::Pass, Some(trial.bytes()), String::new()),
                        Err(failure) => row(task, failure.fault.mark, None, trial.sentences(&failure.fault)),
                    });
                }
            }
        }
    }
    Ok((rows, unknown))
}

/// In the order of the items.
fn on_all_cores<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (next, finished) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let worker = || {
        let mut results: Vec<(usize, R)> = Vec::new();
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && index < items.len()
        {
            results.push((index, work(&items[index])));
            let count: usize = finished.fetch_add(1, Ordering::Relaxed) + 1;
            if io::stderr().is_terminal() {
                eprint!(
                    "\rGraded {count} of {}.{}",
                    items.len(),
                    if count == items.len() { "\n" } else { "" }
                );
            }
        }
        results
    };
    let mut results: Vec<(usize, R)> = thread::scope(|scope| {
        let workers: Vec<_> = (0..thread::available_parallelism().map_or(1, usize::from))
            .map(|_| scope.spawn(worker))
            .collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a worker does not panic")).collect()
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

fn read_flags(settings: &mut Settings, mut flags: &[&str]) -> Result<Format, String> {
    let mut format = Format::Table;
    while let [flag, rest @ ..] = flags {
        flags = rest;
        match (*flag, flag.strip_prefix("--seed="), rest) {
            ("--json", ..) => format = Format::Json,
            ("--csv", ..) => format = Format::Csv,
            ("--seed", _, [seed, rest @ ..]) => (settings.seed, flags) = ((*seed).into(), rest),
            (_, Some(seed), _) => settings.seed = seed.into(),
            _ => return Err(format!("{flag} is not understood here. {USAGE}")),
        }
    }
    Ok(format)
}

pub fn run(mut settings: Settings, flags: &[&str]) -> Result<bool, String> {
    let format: Format = read_flags(&mut settings, flags)?;
    if variable("DIR").is_empty() {
        return Err(USAGE.into());
    }
    let named: Vec<&Task> = tasks::named(&settings.names)?;
    let students: Vec<Student> = class::students_in(&PathBuf::from(env::var_os("DIR").unwrap_or_default()))?;
    if settings.seed.is_empty() {
        settings.seed = fastrand::u64(..).to_string();
        eprintln!("The cases are new. To use them again, add SEED={}", quoted(&settings.seed));
    }
    settings.grading = true;
    let (course, all) = (Course::new(&settings)?, Vec::from_iter(TASKS.iter()));
    let marked = on_all_cores(&students, |student| {
        mark(student, &course, if named.is_empty() { &all } else { &named })
    });
    let marked: Vec<(Vec<Row>, Option<String>)> = marked.into_iter().collect::<Result<_, _>>()?;

    // Unless NAME says otherwise, each track that anybody attempted was set.
    let is_attempted =
        |task: &&Task| marked.iter().flat_map(|(rows, _)| rows).any(|row| row.exercise == task.name);
    let tracks: Vec<_> = TASKS.iter().filter(is_attempted).map(|task| task.track).collect();
    let by_default = TASKS.iter().filter(|task| tracks.is_empty() || tracks.contains(&task.track)).collect();
    let set: Vec<&Task> = if named.is_empty() { by_default } else { named };

    let mut table: Vec<Row> = Vec::new();
    for (student, (mut rows, unknown)) in students.iter().zip(marked) {
        rows.sort_by_key(|row| row.mark);
        for task in &set {
            let (mark, detail) =
                unknown.clone().map_or((Mark::Missing, String::new()), |why| (Mark::Build, why));
            let best: Option<Row> =
                rows.iter().position(|row| row.exercise == task.name).map(|index| rows.remove(index));
            table.push(best.unwrap_or(Row {
                student: student.name.clone(),
                exercise: task.name,
                mark,
                bytes: None,
                detail,
            }));
        }
    }
    sheet::write(&table, format, &mut io::stdout().lock())
        .map_err(|error| format!("Cannot write the results: {error}."))?;
    Ok(true)
}
