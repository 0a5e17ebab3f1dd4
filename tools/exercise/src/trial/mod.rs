//! Tries one answer on its cases.

mod crash;
pub mod fault;
mod measure;
mod process;
mod replay;

use crate::cases::{Case, Material, Suite};
use crate::instrument::{Checks, Instrumented};
use crate::program::{self, Program, library, write};
use crate::protocol::{Call, Plan, Reply, TICK_MILLISECONDS};
use crate::settings::Settings;
use crate::tasks::{TASKS, Task};
use crate::wire::Wire;
use crash::Scene;
use fault::{Fault, Mark};
use process::Runner;
use std::path::PathBuf;
use std::sync::OnceLock;
use tempfile::TempDir;

/// Milliseconds of processor time for one call.
const PATIENCE: u64 = 1000;

/// The suites, each made when it is first needed, and kept with its calls in a file for the runners.
pub struct Course<'a> {
    pub settings: &'a Settings,
    material: Material,
    folder: TempDir,
    suites: Vec<OnceLock<Result<(Suite, PathBuf), String>>>,
}

pub struct Trial<'a> {
    settings: &'a Settings,
    pub program: &'a Program,
    pub task: &'static Task,
    pub entry: u64,
    pub suite: &'a Suite,
    calls_file: &'a PathBuf,
}

pub struct Failure {
    pub case: usize,
    pub fault: Fault,
    /// What a terminal would have shown.
    pub screen: Vec<u8>,
}

/// The figure of each case, or the first failure.
pub type Outcome = Result<Vec<u64>, Failure>;

impl<'a> Course<'a> {
    pub fn new(settings: &'a Settings) -> Result<Self, String> {
        let (material, folder) =
            (Material::new(settings.variation, settings.seed_number()), program::new_folder()?);
        Ok(Self { settings, material, folder, suites: TASKS.iter().map(|_| OnceLock::new()).collect() })
    }

    pub fn trial(
        &'a self,
        program: &'a Program,
        task: &'static Task,
        entry: u64,
    ) -> Result<Trial<'a>, String> {
        let index: usize = TASKS.iter().take_while(|other| other.name != task.name).count();
        let made = self.suites[index].get_or_init(|| {
            let (suite, file) = (self.material.suite(task), self.folder.path().join(task.name));
            write(&file, &Vec::from_iter(suite.cases.iter().map(|case| case.call.clone())).encoded())?;
            Ok((suite, file))
        });
        let (suite, calls_file) = made.as_ref().map_err(String::clone)?;
        Ok(Trial { settings: self.settings, program, task, entry, suite, calls_file })
    }
}

impl Trial<'_> {
    pub fn instrument(&self, checks: Checks) -> Result<Instrumented, String> {
        Ok(Instrumented::checked(self.program, library()?, self.task, self.entry, checks))
    }

    pub fn plan(&self, instrumented: &Instrumented, milliseconds: u64) -> Plan {
        let variation = self.settings.variation;
        Plan {
            image: instrumented.image.clone(),
            entry: self.entry,
            shape: [variation.columns, variation.rows, variation.connect].map(|number| number as u64).into(),
            patience: milliseconds / TICK_MILLISECONDS,
            needs_sandbox: self.settings.grading,
            returns: instrumented.returns.clone(),
            ..Plan::default()
        }
    }

    /// Writes what a runner reads. Without calls of its own, it makes all those of the suite.
    pub fn files(&self, plan: &Plan, calls: Option<Vec<Call>>) -> Result<(TempDir, [PathBuf; 2]), String> {
        let folder: TempDir = program::new_folder()?;
        let [plan_file, mut calls_file] = ["plan", "calls"].map(|name| folder.path().join(name));
        write(&plan_file, &plan.encoded())?;
        match calls {
            Some(calls) => write(&calls_file, &calls.encoded())?,
            None => calls_file = self.calls_file.clone(),
        }
        Ok((folder, [plan_file, calls_file]))
    }

    fn start(&self, plan: &Plan, calls: Option<Vec<Call>>) -> Result<Runner, String> {
        let (_folder, [plan_file, calls_file]) = self.files(plan, calls)?;
        Runner::start(&plan_file, &calls_file)
    }

    fn judge(&self, instrumented: &Instrumented, case: &Case, reply: &mut Reply) -> Result<u64, Fault> {
        match (&reply.stop, &reply.broken_rule) {
            (Some(stop), _) => match stop.exit_status().filter(|_| self.task.is_whole()) {
                Some(status) => reply.rax = status,
                None => {
                    return Err(
                        Scene { program: self.program, task: self.task, instrumented, case, stop }.fault()
                    );
                }
            },
            (_, Some(rule)) => return Err(Mark::Abi.because(rule)),
            _ => {}
        }
        (case.judge)(&case.call, reply).map_err(|text| Mark::Wrong.because(text))
    }

    /// Judges the replies to these cases. Also says whether the runner died without a word.
    fn hear(
        &self,
        mut runner: Runner,
        instrumented: &Instrumented,
        cases: std::ops::Range<usize>,
    ) -> (Outcome, bool) {
        let mut figures: Vec<u64> = Vec::new();
        for case in cases {
            let Some(mut reply) = runner.reply_to(&self.suite.cases[case].call) else {
                let fault: Fault = match runner.end() {
                    Some(libc::SIGXCPU | libc::SIGKILL) => {
                        Mark::Timeout.because("was stopped by the limit on time or memory")
                    }
                    Some(libc::SIGSYS) => {
                        Mark::Crash.because("made a forbidden system call. int 0x80 is for 32-bit programs")
                    }
                    _ => Mark::Crash.because("damaged or ended the whole process instead of returning"),
                };
                return (Err(Failure { case, fault, screen: Vec::new() }), true);
            };
            match self.judge(instrumented, &self.suite.cases[case], &mut reply) {
                Ok(figure) => figures.push(figure),
                Err(fault) => return (Err(Failure { case, fault, screen: reply.screen }), false),
            }
        }
        (Ok(figures), false)
    }

    /// Makes one call in a process of its own.
    fn alone(&self, case: usize, call: &Call, checks: Checks, milliseconds: u64) -> Result<Outcome, String> {
        let instrumented: Instrumented = self.instrument(checks)?;
        let runner: Runner = self.start(&self.plan(&instrumented, milliseconds), Some(vec![call.clone()]))?;
        Ok(self.hear(runner, &instrumented, case..case + 1).0)
    }

    fn try_all(&self) -> Result<Outcome, String> {
        let cases: &[Case] = &self.suite.cases;
        if self.task.is_whole() {
            // A program starts afresh each time.
            let mut figures: Vec<u64> = Vec::new();
            for (index, case) in cases.iter().enumerate() {
                match self.alone(index, &case.call, Checks::STRICT, PATIENCE)? {
                    Ok(figure) => figures.extend(figure),
                    failure => return Ok(failure),
                }
            }
            return Ok(Ok(figures));
        }
        let instrumented: Instrumented = self.instrument(Checks::STRICT)?;
        let plan: Plan = self.plan(&instrumented, PATIENCE);
        match self.hear(self.start(&plan, None)?, &instrumented, 0..cases.len()) {
            // Replies died with it, so it is not known on which case.
            (_, true) => Ok(self
                .hear(self.start(&Plan { eager: true, ..plan }, None)?, &instrumented, 0..cases.len())
                .0),
            (outcome, false) => Ok(outcome),
        }
    }

    /// An error is the checker's own trouble, not the answer's.
    pub fn run(&self) -> Result<Outcome, String> {
        let figures: Vec<u64> = match self.try_all()? {
            Ok(figures) => figures,
            Err(failure) => return self.explain(failure).map(Err),
        };
        let wrong = |case: usize, text: String| {
            Ok(Err(Failure { case, fault: Mark::Wrong.because(text), screen: Vec::new() }))
        };
        if let Some(Err((case, text))) = self.suite.overall.as_ref().map(|judge| judge(&figures)) {
            return wrong(case, text);
        }
        let listing = &self.program.listing;
        if self.task.name.ends_with("avx2")
            && !listing
                .reachable(self.entry, &[])
                .iter()
                .any(|address| listing.0[address].text.contains("ymm"))
        {
            return wrong(0, "has every result right, but uses no ymm register".into());
        }
        Ok(Ok(figures))
    }

    /// The fault, as sentences about the procedure.
    pub fn sentences(&self, fault: &Fault) -> String {
        let (first, rest) = fault.text.split_once('\n').unwrap_or((&fault.text, ""));
        let mark: char = if rest.starts_with("    ") { ':' } else { '.' };
        format!("{} {first}{mark}\n{rest}", self.task.symbol()).trim_end().into()
    }
}
