//! Tries one answer on its cases, and finds out why it fails.

mod crash;
pub mod fault;
mod process;

use crate::abi_checker::JUNK;
use crate::cases::{Case, Material, Suite};
use crate::instrument::{Checks, Fate, Instrumented, SCRATCH};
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

/// Milliseconds of processor time for one call; and for one that is made again, to learn more.
const PATIENCE: u64 = 1000;
const PATIENCE_IN_REPLAY: u64 = 200;
const TIMED_CALLS: usize = 200;
const ARGUMENT_REGISTERS: [(&str, &str); 4] =
    [("rdi", "edi"), ("rsi", "esi"), ("rdx", "edx"), ("rcx", "ecx")];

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

    fn passes(&self, case: usize, call: &Call, checks: Checks) -> Result<bool, String> {
        Ok(self.alone(case, call, checks, PATIENCE_IN_REPLAY)?.is_ok())
    }

    /// If the case passes when calls spare the scratch registers, says which one it counts on, and where.
    fn register_kept_across_call(&self, case: usize, call: &Call) -> Result<Option<String>, String> {
        let calls: Vec<u64> = self.instrument(Checks::STRICT)?.calls;
        let reached = self.program.listing.reachable(self.entry, &[]);
        let calls: Vec<u64> =
            calls.into_iter().filter(|address| reached.contains(address)).take(100).collect();
        for fate in [Fate::Restored, Fate::LeftToCallee].into_iter().filter(|_| !calls.is_empty()) {
            let sparing = |but_for| Checks { fate, but_for, ..Checks::STRICT };
            if !self.passes(case, call, sparing(None))? {
                continue;
            }
            let advice = "Set it again, or keep the value in rbx or r12 to r15, or on the stack.";
            for (register, _) in SCRATCH {
                if self.passes(case, call, sparing(Some((register, None))))? {
                    continue;
                }
                for &address in &calls {
                    if !self.passes(case, call, sparing(Some((register, Some(address)))))? {
                        let (place, line) =
                            (self.program.place(address), crash::quote(self.program, address));
                        return Ok(Some(format!(
                            "It uses {register} after the call at {place}, which may change it:{line}\n{advice}"
                        )));
                    }
                }
                return Ok(Some(format!("It uses {register} after a call, which may change it.\n{advice}")));
            }
        }
        Ok(None)
    }

    /// If the case passes with clean 32-bit arguments, says which one it uses whole.
    fn upper_half_used(&self, case: usize, call: &Call) -> Result<Option<String>, String> {
        let narrow: Vec<usize> =
            (0..call.registers.len().min(4)).filter(|&n| call.registers[n] >> 32 == JUNK >> 32).collect();
        let passes_with_junk_in = |spared: Option<usize>| {
            let mut cleaned: Call = call.clone();
            narrow
                .iter()
                .filter(|&&n| Some(n) != spared)
                .for_each(|&n| cleaned.registers[n] = call.registers[n] as i32 as u64);
            self.passes(case, &cleaned, Checks::STRICT)
        };
        if !narrow.is_empty() && passes_with_junk_in(None)? {
            for &n in &narrow {
                if !passes_with_junk_in(Some(n))? {
                    let (whole, half) = ARGUMENT_REGISTERS[n];
                    let advice = format!(
                        "Use {half}, or widen it first: a mov from {half} to {half} clears the upper half."
                    );
                    return Ok(Some(format!(
                        "It uses all of {whole}, but the argument is only {half}, and the upper half is junk.\n{advice}"
                    )));
                }
            }
        }
        Ok(None)
    }

    /// Replays the failing case alone, and then with one hardship after another taken away.
    fn explain(&self, mut failure: Failure) -> Result<Failure, String> {
        let (case, call) = (failure.case, &self.suite.cases[failure.case].call);
        let traces_returns: bool = failure.fault.mark == Mark::Crash;
        match self.alone(case, call, Checks { traces_returns, ..Checks::STRICT }, PATIENCE_IN_REPLAY)? {
            Ok(_) if failure.fault.mark == Mark::Timeout => return Ok(failure),
            Ok(_) => {
                failure.fault.text += "\nAlone, this case passes: the fault depends on chance, or on what earlier calls left behind.";
                return Ok(failure);
            }
            Err(again) if traces_returns && again.fault.mark == Mark::Crash => failure = again,
            Err(_) => {}
        }
        if failure.fault.mark != Mark::Abi {
            let cause: Option<String> = match self.upper_half_used(case, call)? {
                None => self.register_kept_across_call(case, call)?,
                cause => cause,
            };
            if let Some(cause) = cause {
                failure.fault = Mark::Abi.because(format!("{}\n{cause}", failure.fault.text));
            }
        }
        Ok(failure)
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

    /// The size of its instructions and its helpers', without the other exercises and what it may call.
    pub fn bytes(&self) -> u64 {
        let is_elsewhere = |name: &str| {
            let is_original: bool = TASKS.iter().any(|task| name.strip_prefix("c4_") == Some(task.name));
            is_original || self.task.may_call(name) || crate::tasks::answered_by(name).is_some()
        };
        let others = self
            .program
            .symbols
            .iter()
            .filter(|symbol| is_elsewhere(&symbol.name))
            .map(|symbol| symbol.address);
        let reached = self.program.listing.reachable(self.entry, &Vec::from_iter(others));
        reached.iter().map(|address| self.program.listing.0[address].length).sum()
    }

    /// For one call, without the checks, on cases from all through the suite.
    pub fn nanoseconds(&self) -> Result<Option<f64>, String> {
        let sample = self
            .suite
            .cases
            .iter()
            .step_by(self.suite.cases.len().div_ceil(TIMED_CALLS))
            .cycle()
            .take(TIMED_CALLS);
        let plan =
            Plan { timed: true, ..self.plan(&Instrumented::unchecked(self.program, library()?), PATIENCE) };
        let reply = self
            .start(&plan, Some(sample.map(|case| case.call.clone()).collect()))?
            .reply_to(&Call::default());
        Ok(reply.filter(|reply| reply.stop.is_none()).map(|reply| reply.rax as f64 / 1000.0))
    }

    /// The fault, as sentences about the procedure.
    pub fn sentences(&self, fault: &Fault) -> String {
        let (first, rest) = fault.text.split_once('\n').unwrap_or((&fault.text, ""));
        let mark: char = if rest.starts_with("    ") { ':' } else { '.' };
        format!("{} {first}{mark}\n{rest}", self.task.symbol()).trim_end().into()
    }
}
