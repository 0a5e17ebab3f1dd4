//! Tries an answer on every board, in a child process, so that nothing it does can stop the report.

use crate::answer::Answer;
use crate::positions::Position;
use std::io::{self, PipeWriter, Read, Write};
use std::sync::OnceLock;

const PATIENCE_SECONDS: u32 = 3;

// The child writes one of these bytes before each board, and then one of the others with any text.
const NEXT_BOARD: u8 = 0;
const PASSED: u8 = 1;
const FAULT: u8 = 2;
const MISALIGNED: u8 = 3;

static TO_PARENT: OnceLock<PipeWriter> = OnceLock::new();

fn tell_parent(news: u8, text: &str) {
    if let Some(mut pipe) = TO_PARENT.get() {
        // If the parent has gone, nobody is left to tell.
        let _ = pipe.write_all(&[&[news], text.as_bytes()].concat());
    }
}

fn finish(news: u8, text: &str) -> ! {
    tell_parent(news, text);
    // SAFETY: this only ends the process.
    unsafe { libc::_exit(i32::from(news != PASSED)) }
}

/// harness.inc calls this in place of a misaligned call.
pub extern "C" fn on_misaligned(line: u32) -> ! {
    finish(MISALIGNED, &line.to_string())
}

fn try_each(answer: &Answer, positions: &[Position]) -> ! {
    // SAFETY: these take only valid constants. A crash should end the child at once, with no core file.
    unsafe {
        libc::signal(libc::SIGSEGV, libc::SIG_DFL);
        libc::signal(libc::SIGBUS, libc::SIG_DFL);
        libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
    }
    for position in positions {
        tell_parent(NEXT_BOARD, "");
        // SAFETY: this only restarts a timer, whose signal ends the child.
        unsafe { libc::alarm(PATIENCE_SECONDS) };
        if let Err(fault) = (answer.exercise.compare)(answer.address, position) {
            finish(FAULT, &fault);
        }
    }
    finish(PASSED, "")
}

/// What the child wrote, and its wait status.
fn supervise(answer: &Answer, positions: &[Position]) -> io::Result<(Vec<u8>, i32)> {
    let (mut reader, writer) = io::pipe()?;
    // SAFETY: the process has one thread, so the child may do anything.
    let child: i32 = match unsafe { libc::fork() } {
        -1 => return Err(io::Error::last_os_error()),
        0 => {
            TO_PARENT.get_or_init(|| writer);
            try_each(answer, positions)
        }
        child => child,
    };
    drop(writer);
    let (mut news, mut status) = (Vec::new(), 0);
    reader.read_to_end(&mut news)?;
    // SAFETY: the child is ours, and the status a live integer.
    unsafe { libc::waitpid(child, &mut status, 0) };
    Ok((news, status))
}

fn cause_of_death(status: i32) -> String {
    if !libc::WIFSIGNALED(status) {
        return "ended the whole process instead of returning".into();
    }
    match libc::WTERMSIG(status) {
        libc::SIGALRM => format!("did not return within {PATIENCE_SECONDS} seconds: an endless loop"),
        libc::SIGSEGV | libc::SIGBUS => "crashed with a segmentation fault. Look for a bad address, a write \
            past the end of\nan argument, a push without its pop, or a TEMP that is used after a call"
            .into(),
        libc::SIGILL => "crashed on an illegal instruction".into(),
        libc::SIGTRAP => "crashed: it reached an int3, or ran past its end for want of a RETURN".into(),
        libc::SIGFPE => "crashed in a division: the divisor was 0, or rdx was not cleared first".into(),
        signal => format!("crashed with signal {signal}"),
    }
}

/// The number of boards on which it was right, if that is all of them; otherwise the report.
pub fn run(answer: &Answer, file: &str) -> Result<usize, String> {
    let positions: Vec<Position> = (answer.exercise.positions)();
    let (news, status) = supervise(answer, &positions).map_err(|error| format!("Cannot run it: {error}."))?;
    let begun: usize = news.iter().take_while(|&&byte| byte == NEXT_BOARD).count();
    let fault: String = match &news[begun..] {
        [PASSED] => return Ok(begun),
        [FAULT, text @ ..] => String::from_utf8_lossy(text).into(),
        [MISALIGNED, line @ ..] => format!(
            "made a misaligned call at {file}:{}: rsp must be a multiple of 16 at each call",
            String::from_utf8_lossy(line)
        ),
        _ => cause_of_death(status),
    };
    let (name, failing) = (answer.exercise.name, &positions[begun.saturating_sub(1)]);
    Err(format!("Board {begun} of {}: {failing}\nmy_{name} {fault}.", positions.len()))
}
