//! `make debug FILE=...`: gdb, stopped at the start of an answer, on the case that it fails.

use super::{build_own, check, hand_over};
use crate::instrument::Checks;
use crate::program::source::{BUILT, ROOT};
use crate::program::tool::Tool;
use crate::program::{Program, library, write};
use crate::protocol::Plan;
use crate::settings::Settings;
use crate::tasks::Track;
use crate::trial::fault::Mark;
use crate::trial::{Course, Failure, Trial};
use std::process::Command;

/// gdb takes each label for a function, and then `next` and `finish` lose their way at one that follows a call.
fn strip_labels(program: &Program) -> Result<(), String> {
    let procedures: Vec<u64> = program.procedures();
    let in_code = program.symbols.iter().filter(|symbol| program.listing.0.contains_key(&symbol.address));
    let labels = in_code.filter(|symbol| symbol.name.contains('.') || !procedures.contains(&symbol.address));
    let mut objcopy = Tool::new("objcopy", program.folder.path());
    objcopy.command.args(labels.map(|symbol| format!("--strip-symbol={}", symbol.name))).arg(&program.linked);
    objcopy.run().map(drop)
}

fn open(trial: &Trial, failure: Option<Failure>, settings: &Settings) -> Result<bool, String> {
    let (program, case) = (trial.program, failure.as_ref().map_or(0, |failure| failure.case));
    match &failure {
        Some(failure) => println!("{}\n", check::report(trial, failure)),
        None => println!(
            "{} passes. This is its first case: {}\n",
            trial.task.symbol(),
            trial.suite.cases[0].scene
        ),
    }
    // A fault of the ABI needs every check. Any other is better served by `step` going into helpers.
    let own_calls: bool = failure.is_some_and(|failure| failure.fault.mark == Mark::Abi);
    let plan =
        Plan { debugged: true, ..trial.plan(&trial.instrument(Checks { own_calls, ..Checks::STRICT })?, 0) };
    let (folder, files) = trial.files(&plan, Some(vec![trial.suite.cases[case].call.clone()]))?;

    strip_labels(program)?;
    let syntax: &str = if program.sources.iter().any(|source| source.is_att()) { "att" } else { "intel" };
    let (own, game, entry) = (program.linked.display(), library()?.linked.display(), trial.entry);
    // The answer is in memory only after `answer_is_loaded`, so each run goes by way of that.
    let script = format!(
        r#"set confirm off
set disassembly-flavor {syntax}
set print thread-events off
set print inferior-events off
handle SIGSYS nostop noprint pass
python
for file in [r"""{own}""", r"""{game}"""]:
    gdb.execute(f'add-symbol-file "{{file}}"', to_string=True)
end
directory {sources}
set $answer = {entry}
source {commands}
"#,
        sources = program.folder.path().display(),
        commands = ROOT.join("tools/gdb/answer.py").display(),
    );
    let script_file = folder.path().join("start.gdb");
    write(&script_file, script.as_bytes())?;

    let mut gdb = Command::new("gdb");
    gdb.args(["-q", "-ix"])
        .arg(ROOT.join("tools/gdb/init.gdb"))
        .arg("-x")
        .arg(ROOT.join("tools/gdb/commands.py"));
    gdb.arg("-x")
        .arg(script_file)
        .arg("--args")
        .arg(std::env::current_exe().map_err(|error| error.to_string())?);
    gdb.arg("run").args(files).env("CONNECT4_LAYOUT", format!("{BUILT}/layout.inc"));
    if trial.task.track == Track::Game {
        gdb.env("CONNECT4_CHAR_BOARD", format!("{}x{}", settings.variation.columns, settings.variation.rows));
    }
    hand_over(&mut gdb)
}

pub fn run(settings: &Settings) -> Result<bool, String> {
    let (program, course) = (build_own(settings)?, Course::new(settings)?);
    let answers = check::answers(&program, settings)?;
    for &(task, entry) in &answers {
        let trial: Trial = course.trial(&program, task, entry)?;
        if let Err(failure) = trial.run()? {
            return open(&trial, Some(failure), settings);
        }
    }
    open(&course.trial(&program, answers[0].0, answers[0].1)?, None, settings)
}
