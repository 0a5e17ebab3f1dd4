//! A program of its own, so that no other test holds a lock at the moment of the fork.

use connect4::{AnyPosition, Options, Solver};

#[test]
fn a_solver_works_after_a_fork_and_leaves_no_thread_or_handler() {
    let status = |field: &str| {
        let text = std::fs::read_to_string("/proc/self/status").unwrap();
        text.lines().find_map(|line| line.strip_prefix(field)).unwrap().trim().to_owned()
    };
    let mut solver = Solver::with_options(Options::new().threads(3).memory_mib(2).book(false)).unwrap();
    let hard: AnyPosition = "44444123555536".parse().unwrap();
    let before = solver.analyze_batch(&[hard], false).unwrap();
    let child = unsafe { libc::fork() };
    if child == 0 {
        let checks = std::panic::AssertUnwindSafe(|| {
            // The C library catches one signal of its own, 33, for threads.
            let handlers = || u64::from_str_radix(&status("SigCgt:"), 16).unwrap() & !(1 << 32);
            let inherited = handlers();
            assert_eq!(solver.analyze_batch(&[hard], false).unwrap(), before);
            assert!(
                solver.solve_any(&AnyPosition::new(5, 5, 4).unwrap()).unwrap() == 0
                    && handlers() == inherited
            );
            // The kernel may still list a thread that has just been joined.
            while status("Threads:") != "1" {
                std::thread::yield_now();
            }
        });
        unsafe { libc::alarm(60) };
        unsafe { libc::_exit(std::panic::catch_unwind(checks).is_err().into()) };
    }
    let mut ending = -1;
    assert_eq!((unsafe { libc::waitpid(child, &mut ending, 0) }, ending), (child, 0));
    assert_eq!(solver.analyze_batch(&[hard], false).unwrap(), before);
}
