//! `connect4_solver`: scores, analyses, batches and cancelling.

use crate::arguments::{self, Out, create, fill, flag, given};
use crate::position::column_mask;
use crate::status::{Failure, Status, guarded};
use connect4::{AnyPosition, Canceller, Error, Options, Solver};
use std::ffi::c_int;
use std::sync::{Mutex, MutexGuard};

const MAX_COLUMNS: usize = 16;
const NO_BOOK: u32 = 1;
const WEAK: u32 = 2;
const NO_SCORE: i32 = i32::MIN;

/// `connect4_solver`. What other threads need during a search is outside the mutex.
pub struct SharedSolver {
    solver: Mutex<Solver>,
    canceller: Canceller,
    progress: connect4::Progress,
}

/// `connect4_analysis`.
#[repr(C)]
struct Analysis {
    score: i32,
    best_moves: u32,
    columns: [i32; MAX_COLUMNS],
}

/// `connect4_progress`.
#[repr(C)]
struct Progress {
    done: usize,
    total: usize,
    nodes: u64,
}

impl SharedSolver {
    pub fn lock(&self) -> Result<MutexGuard<'_, Solver>, Failure> {
        let broken = |_| Status::InternalError.because("the solver met a bug earlier, and can only be freed");
        self.solver.lock().map_err(broken)
    }
}

impl From<connect4::Analysis> for Analysis {
    fn from(analysis: connect4::Analysis) -> Self {
        let mut scores = analysis.columns();
        Self {
            score: analysis.score(),
            best_moves: column_mask(analysis.best_moves()),
            columns: std::array::from_fn(|_| scores.next().flatten().unwrap_or(NO_SCORE)),
        }
    }
}

fn is_weak(flags: u32) -> Result<bool, Failure> {
    flag(flags, WEAK, "CONNECT4_WEAK")
}

/// None for 0, which asks for the default.
fn option(figure: c_int, name: &str) -> Result<Option<usize>, Failure> {
    let negative =
        |_| Status::InvalidArgument.because(format!("`{name}` is {figure}: it cannot be negative"));
    Ok(Some(usize::try_from(figure).map_err(negative)?).filter(|&figure| figure != 0))
}

#[unsafe(no_mangle)]
extern "C" fn connect4_solver_new(
    threads: c_int,
    memory_mib: c_int,
    flags: u32,
    out: Out<Option<Box<SharedSolver>>>,
) -> Status {
    let make = || {
        let mut options: Options = Options::new().book(!flag(flags, NO_BOOK, "CONNECT4_NO_BOOK")?);
        if let Some(threads) = option(threads, "threads")? {
            options = options.threads(threads);
        }
        if let Some(memory_mib) = option(memory_mib, "memory_mib")? {
            options = options.memory_mib(memory_mib);
        }
        let solver: Solver = Solver::with_options(options)?;
        Ok(SharedSolver { canceller: solver.canceller(), progress: solver.progress(), solver: solver.into() })
    };
    guarded(|| create(out, "solver", make))
}

#[unsafe(no_mangle)]
extern "C" fn connect4_solver_free(solver: Option<Box<SharedSolver>>) {
    guarded(|| {
        drop(solver);
        Ok(())
    });
}

#[unsafe(no_mangle)]
extern "C" fn connect4_solve(
    solver: Option<&SharedSolver>,
    position: Option<&AnyPosition>,
    flags: u32,
    score: Out<i32>,
) -> Status {
    guarded(|| {
        let (position, score) = (given(position, "position")?, given(score, "score")?);
        let solve = if is_weak(flags)? { Solver::solve_any_weak } else { Solver::solve_any };
        score.write(solve(&mut *given(solver, "solver")?.lock()?, position)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn connect4_analyze(
    solver: Option<&SharedSolver>,
    position: Option<&AnyPosition>,
    flags: u32,
    analysis: Out<Analysis>,
) -> Status {
    guarded(|| {
        let (solver, position) = (given(solver, "solver")?, *given(position, "position")?);
        let (analysis, weak) = (given(analysis, "analysis")?, is_weak(flags)?);
        if position.winner().is_some() {
            return Err(Error::GameOver.into());
        }
        analysis.write(solver.lock()?.analyze_batch(&[position], weak)?[0].into());
        Ok(())
    })
}

/// # Safety
/// The pointer is null, or to `count` pointers.
unsafe fn gather(positions: *const Option<&AnyPosition>, count: usize) -> Result<Vec<AnyPosition>, Failure> {
    // SAFETY: the caller's promise.
    let pointers: &[Option<&AnyPosition>] = unsafe { arguments::array(positions, count, "positions") }?;
    let read = |(index, pointer): (usize, &Option<&AnyPosition>)| match pointer {
        Some(position) => Ok(**position),
        None => given(None, &format!("positions[{index}]")),
    };
    pointers.iter().enumerate().map(read).collect()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn connect4_solve_batch(
    solver: Option<&SharedSolver>,
    positions: *const Option<&AnyPosition>,
    count: usize,
    flags: u32,
    scores: *mut i32,
) -> Status {
    guarded(|| {
        // SAFETY: the header asks for `count` of each.
        let (scores, positions) =
            unsafe { (arguments::room(scores, count, "scores")?, gather(positions, count)?) };
        fill(scores, given(solver, "solver")?.lock()?.solve_batch(&positions, is_weak(flags)?)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn connect4_analyze_batch(
    solver: Option<&SharedSolver>,
    positions: *const Option<&AnyPosition>,
    count: usize,
    flags: u32,
    analyses: *mut Analysis,
) -> Status {
    guarded(|| {
        // SAFETY: the header asks for `count` of each.
        let (analyses, positions) =
            unsafe { (arguments::room(analyses, count, "analyses")?, gather(positions, count)?) };
        let found = given(solver, "solver")?.lock()?.analyze_batch(&positions, is_weak(flags)?)?;
        fill(analyses, found.into_iter().map(Analysis::from));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn connect4_solver_cancel(solver: Option<&SharedSolver>) -> Status {
    guarded(|| given(solver, "solver").map(|solver| solver.canceller.cancel()))
}

#[unsafe(no_mangle)]
extern "C" fn connect4_solver_reset(solver: Option<&SharedSolver>) -> Status {
    guarded(|| given(solver, "solver").map(|solver| solver.canceller.reset()))
}

#[unsafe(no_mangle)]
extern "C" fn connect4_solver_progress(solver: Option<&SharedSolver>, out: Out<Progress>) -> Status {
    guarded(|| {
        let progress: &connect4::Progress = &given(solver, "solver")?.progress;
        let (done, total, nodes) = (progress.done(), progress.total(), progress.nodes());
        given(out, "progress")?.write(Progress { done, total, nodes });
        Ok(())
    })
}

#[test]
fn a_solver_that_has_panicked_refuses_more_work_and_can_be_freed() {
    let mut out = std::mem::MaybeUninit::uninit();
    assert_eq!(connect4_solver_new(1, 1, 0, Some(&mut out)), Status::Ok);
    // SAFETY: that call has set it.
    let solver: Box<SharedSolver> = unsafe { out.assume_init() }.unwrap();
    let (position, mut score) = ("4455".parse().unwrap(), std::mem::MaybeUninit::uninit());
    assert_eq!(connect4_solve(Some(&solver), Some(&position), 0, Some(&mut score)), Status::Ok);
    assert_eq!(guarded(|| solver.lock().map(|_searching| panic!())), Status::InternalError);
    assert_eq!(connect4_solve(Some(&solver), Some(&position), 0, Some(&mut score)), Status::InternalError);
    connect4_solver_free(Some(solver));
}
