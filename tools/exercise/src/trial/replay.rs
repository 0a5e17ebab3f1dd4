//! Finds out why an answer fails, by making the failing call again on easier terms.

use super::fault::Mark;
use super::{Failure, Trial, crash};
use crate::abi_checker::JUNK;
use crate::instrument::{Checks, Fate, SCRATCH};
use crate::protocol::Call;

/// In milliseconds. There may be many replays, and each of an endless loop.
const PATIENCE_IN_REPLAY: u64 = 200;
const ARGUMENT_REGISTERS: [(&str, &str); 4] =
    [("rdi", "edi"), ("rsi", "esi"), ("rdx", "edx"), ("rcx", "ecx")];

impl Trial<'_> {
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
    pub(super) fn explain(&self, mut failure: Failure) -> Result<Failure, String> {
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
}
