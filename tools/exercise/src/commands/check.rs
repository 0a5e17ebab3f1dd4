//! `make check`: tries every answer in a file, and reports to its author.

use super::build_own;
use crate::char_board::Variation;
use crate::program::source::{ROOT, Source};
use crate::program::{Program, Purpose, library};
use crate::settings::{Settings, harmless, variable};
use crate::tasks::{self, TASKS, Task, Track};
use crate::trial::{Course, Failure, Trial};
use std::fs;

/// What a skeleton has in place of an answer.
const PLACEHOLDER: &str = "your code goes here";
/// Of what a failing call printed, the start and the end are shown.
const SHOWN_LINES: [usize; 2] = [8, 24];
const SHOWN_COLUMNS: usize = 160;

/// Labels that nothing uses, and that look like attempts at an exercise's name.
fn misspellings(program: &Program) -> Vec<String> {
    let is_used =
        |address: u64| program.listing.0.values().any(|instruction| instruction.target() == Some(address));
    let mut warnings: Vec<String> = Vec::new();
    for symbol in program.symbols.iter().filter(|symbol| program.listing.0.contains_key(&symbol.address)) {
        let name: &str = symbol.name.trim_start_matches("c4_");
        if name.contains('.')
            || program.names_at(symbol.address).any(|name| tasks::answered_by(name).is_some())
        {
            continue;
        }
        let plain: String = name.trim_start_matches('_').to_lowercase();
        let distance = |task: &Task| strsim::osa_distance(plain.trim_start_matches("my_"), task.name);
        let nearest = TASKS
            .iter()
            .min_by_key(|task| distance(task))
            .filter(|task| distance(task) <= task.name.len() / 4);
        let warning = format!(
            "Warning: {name} at {} is no exercise's name, so it was not checked.",
            program.place(symbol.address)
        );
        match nearest {
            Some(task)
                if program.entry(task).is_none() && (plain.starts_with("my") || !is_used(symbol.address)) =>
            {
                warnings.push(format!("{warning} Did you mean {}?", task.symbol()));
            }
            _ if plain.starts_with("my_") && !is_used(symbol.address) => warnings.push(warning),
            _ => {}
        }
    }
    warnings.sort();
    warnings.dedup();
    warnings
}

/// The exercises that the file answers, or those of them in NAME, with their entries.
pub fn answers(program: &Program, settings: &Settings) -> Result<Vec<(&'static Task, u64)>, String> {
    misspellings(program).iter().for_each(|warning| eprintln!("{}", harmless(warning)));
    let (file, wanted) = (settings.file.display(), tasks::named(&settings.names)?);
    let is_wanted = |task: &&Task| wanted.is_empty() || wanted.iter().any(|named| named.name == task.name);
    let found: Vec<(&Task, u64)> = program
        .answered()
        .into_iter()
        .filter(is_wanted)
        .filter_map(|task| Some((task, program.entry(task)?)))
        .collect();
    match (found.is_empty(), wanted.first()) {
        (true, Some(task)) => Err(format!("{file} has no {}.", task.symbol())),
        (true, None) => Err(format!("{file} answers no exercise: it needs a label such as my_has_four.")),
        _ => Ok(found),
    }
}

fn is_untouched(program: &Program, entry: u64) -> bool {
    let reached = program.listing.reachable(entry, &[]).into_iter();
    let lines =
        reached.filter_map(|address| program.origin(address)).map(|(source, line)| source.line(line).trim());
    let own: Vec<&str> = lines.filter(|line| !["ENTER_FRAME", "RETURN", "ret"].contains(line)).collect();
    matches!(own[..], [line] if line.contains(PLACEHOLDER))
}

fn screen_text(screen: &[u8]) -> String {
    let text: String = harmless(&String::from_utf8_lossy(screen));
    let mut lines: Vec<String> = text
        .lines()
        .map(|line| format!("  | {}\n", String::from_iter(line.chars().take(SHOWN_COLUMNS))))
        .collect();
    let [first, last] = SHOWN_LINES;
    if lines.len() > first + last + 1 {
        lines.splice(first..lines.len() - last, [format!("  ({} more lines)\n", lines.len() - first - last)]);
    }
    if lines.is_empty() { String::new() } else { format!("On the screen:\n{}", lines.concat()) }
}

fn noun(trial: &Trial) -> &'static str {
    if trial.suite.talks || ["switch_player", "count_bits"].contains(&trial.task.name) {
        "Case"
    } else {
        "Board"
    }
}

pub fn report(trial: &Trial, failure: &Failure) -> String {
    let (cases, number) = (&trial.suite.cases, failure.case + 1);
    let (screen, sentences) = (screen_text(&failure.screen), harmless(&trial.sentences(&failure.fault)));
    format!("{} {number} of {}: {}\n{screen}{sentences}", noun(trial), cases.len(), cases[failure.case].scene)
}

fn duration(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1.0 => "under 1 ns".into(),
        ..1e4 => format!("{nanoseconds:.0} ns"),
        ..1e7 => format!("{:.0} µs", nanoseconds / 1e3),
        _ => format!("{:.0} ms", nanoseconds / 1e6),
    }
}

/// Our solution of a track, unless it was taken out, or is for another board.
fn solution(track: Track, settings: &Settings) -> Option<Program> {
    let source = Source::read(&ROOT.join(format!("tools/exercise/solutions/{}.asm", track.name()))).ok()?;
    let fits: bool = track == Track::Solver || settings.variation == Variation::STANDARD;
    fits.then(|| Program::build(vec![source], Purpose::Checked, "intel").ok()).flatten()
}

/// Such as "It has 40 bytes and takes 3 ns a call; the reference has 98 bytes and takes 2 ns a call."
fn measures(trial: &Trial, figures: &[u64], reference: Option<Trial>) -> Result<String, String> {
    let describe = |trial: &Trial, nodes: Option<u64>| {
        let time: Option<f64> =
            if trial.suite.talks || nodes.is_some() { None } else { trial.nanoseconds()? };
        let work = nodes
            .map(|nodes| format!(" and visits {nodes} nodes"))
            .or(time.map(|time| format!(" and takes {} a call", duration(time))));
        Ok::<_, String>(format!("has {} bytes{}", trial.bytes(), work.unwrap_or_default()))
    };
    let reference_nodes: Option<u64> = trial.suite.reference_nodes;
    let own: String = describe(trial, reference_nodes.map(|_| figures.iter().sum()))?;
    Ok(match (reference, reference_nodes) {
        (Some(reference), _) => {
            format!("It {own}; the reference {}.", describe(&reference, reference_nodes)?)
        }
        (None, Some(nodes)) => format!("It {own}; the reference visits {nodes}."),
        (None, None) => format!("It {own}."),
    })
}

/// The list by which `make exercise` knows what has passed.
fn done() -> Vec<String> {
    fs::read_to_string(variable("PROGRESS")).unwrap_or_default().lines().map(String::from).collect()
}

fn record(passed: &[&Task]) {
    let file: String = variable("PROGRESS");
    let mut done: Vec<String> = done();
    let new: Vec<String> =
        passed.iter().map(|task| task.name.into()).filter(|name| !done.contains(name)).collect();
    if !new.is_empty() {
        done.extend(new);
        if let Err(error) = fs::write(&file, done.join("\n") + "\n") {
            eprintln!("Cannot note your progress in {file}: {error}.");
        }
    }
}

/// Reports on each answer, and returns them if all pass.
pub fn check_all(program: &Program, settings: &Settings) -> Result<Option<Vec<&'static Task>>, String> {
    let (answers, course) = (answers(program, settings)?, Course::new(settings)?);
    let solutions =
        [Track::Game, Track::Solver].map(|track| std::cell::LazyCell::new(move || solution(track, settings)));
    let (mut passed, mut untouched, mut has_failed) = (Vec::new(), Vec::new(), false);
    for &(task, entry) in &answers {
        if has_failed && is_untouched(program, entry) {
            untouched.push(task.name);
            continue;
        }
        let trial: Trial = course.trial(program, task, entry)?;
        match trial.run()? {
            Ok(figures) => {
                let ours: Option<&Program> = solutions[task.track as usize].as_ref();
                let original = library()?
                    .address_of(&format!("c4_{}", task.name))
                    .filter(|_| task.track == Track::Solver);
                let reference = original
                    .map(|entry| (library(), entry))
                    .or(ours.and_then(|ours| Some((Ok(ours), ours.entry(task)?))));
                let reference =
                    reference.map(|(program, entry)| course.trial(program?, task, entry)).transpose()?;
                let (count, noun) = (trial.suite.cases.len(), noun(&trial).to_lowercase());
                let cases: String =
                    if count == 1 { String::new() } else { format!(" on all {count} {noun}s") };
                println!("{} is right{cases}.\n  {}", task.symbol(), measures(&trial, &figures, reference)?);
                passed.push(task);
            }
            Err(failure) => {
                let name: String =
                    if program.answered().len() > 1 { format!(" NAME={}", task.name) } else { String::new() };
                eprintln!(
                    "\n{}\nStep through it with: {}{name}\n",
                    report(&trial, &failure),
                    settings.command("debug")
                );
                has_failed = true;
            }
        }
    }
    record(&passed);
    if !untouched.is_empty() {
        eprintln!("Not started: {}.", untouched.join(", "));
    }
    if has_failed && answers.len() > 1 {
        eprintln!("Right so far: {} of {}.", passed.len(), answers.len());
    }
    Ok((!has_failed).then_some(passed))
}

pub fn run(settings: &Settings) -> Result<bool, String> {
    let Some(passed) = check_all(&build_own(settings)?, settings)? else { return Ok(false) };
    if passed.iter().any(|task| task.is_whole()) {
        println!("Your game is finished. Link it as a program of its own with: {}", settings.command("game"));
    } else if passed.iter().any(|task| task.has_place_in_game()) {
        println!("Play against it with: {}", settings.command("play"));
    }
    let (track, done) = (passed.last().map(|task| task.track), done());
    if let Some(next) =
        TASKS.iter().find(|task| Some(task.track) == track && !done.iter().any(|name| name == task.name))
    {
        let extension: &str =
            if settings.file.extension().is_some_and(|found| found == "s") { "s" } else { "asm" };
        println!("Next: make exercise NAME={0} FILE={0}.{extension}", next.name);
    }
    Ok(true)
}
