"""Ctrl-C, threads, progress and multiprocessing, each in an interpreter of its own."""

import os
import pty
import subprocess
import sys
import textwrap

import pytest

PRELUDE = """
import multiprocessing, os, pickle, signal, sys, threading, time
import connect4 as c4

# No machine solves this, so a call ends only if it is interrupted.
endless = c4.Position(width=11, height=10, connect=5)
easy = c4.Position([3, 3, 4, 4])
solver = c4.Solver(threads=2, memory=8)
signal.signal(signal.SIGINT, signal.default_int_handler)

def interrupt_when(condition):
    def watch():
        while not condition():
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)
    threading.Thread(target=watch).start()

def thread_count():
    return len(os.listdir("/proc/self/task"))
"""


@pytest.fixture
def python(tmp_path):
    def run(code, stderr=subprocess.PIPE):
        script = tmp_path / "script.py"
        script.write_text(PRELUDE + textwrap.dedent(code))
        done = subprocess.run([sys.executable, script], stdout=subprocess.PIPE, stderr=stderr, timeout=120)
        assert done.returncode == 0, done.stderr
        return done

    return run


@pytest.mark.parametrize(
    "call",
    [
        "solver.solve(endless)",
        "solver.best_moves(endless)",
        "solver.analyze_batch([endless] * 3)",
        "c4.dataset(3, stones=2, width=11, height=10, connect=5)",
        "c4.grade(len, [endless])",
    ],
)
def test_ctrl_c_stops_a_search_that_has_released_the_gil(python, call):
    done = python(f"""
        before = thread_count()
        interrupt_when(lambda: thread_count() > before + 1)
        try:
            {call}
        except KeyboardInterrupt:
            print(solver.solve(easy), solver.analyze_batch([easy]).value)
        while thread_count() > before:
            time.sleep(0.01)
    """)
    assert (done.stdout, done.stderr) == (b"18 [18]\n", b"")


def test_a_solver_that_is_busy_serves_other_threads_and_forks(python):
    done = python("""
        before = thread_count()
        threading.Thread(target=solver.solve, args=[endless], daemon=True).start()
        while thread_count() < before + 2:
            time.sleep(0.01)
        if os.fork() == 0:
            os._exit(int(solver.analyze_batch([easy]).value[0]))
        print(os.waitstatus_to_exitcode(os.wait()[1]), solver.solve(easy))
    """)
    assert done.stdout == b"18 18\n"


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_use_inherited_and_pickled_objects(python, method):
    done = python(f"""
        def work(sent, agent, position):
            value = sent.analyze_batch([position]).value[0]
            return position, solver.analyze(position), value, agent.act(position)

        if __name__ == "__main__":
            jobs = [(solver, c4.Agent("perfect", n), c4.Position([0, 1, 2] * 6 + [n])) for n in range(3, 7)]
            expected = [work(*pickle.loads(pickle.dumps(job))) for job in jobs]
            with multiprocessing.get_context("{method}").Pool(2) as pool:
                print(pool.starmap(work, jobs) == expected)
    """)
    assert done.stdout == b"True\n"


SHOWS_PROGRESS = """
    class Spy:
        written, stream = "", sys.stderr
        def write(self, text):
            Spy.written += text
            Spy.stream.write(text)
        def __getattr__(self, name):
            return getattr(Spy.stream, name)
    {}
    sys.stderr = Spy()
    interrupt_when(lambda: " s" in Spy.written)
    try:
        solver.analyze_batch([endless.play(0).play(1)] * 2)
    except KeyboardInterrupt:
        pass
"""
EXPECTED = b"\r[                    ] 0 of 2 positions solved, "


def test_a_terminal_shows_progress(python):
    screen, terminal = pty.openpty()
    python(SHOWS_PROGRESS.format(""), stderr=terminal)
    assert os.read(screen, len(EXPECTED)) == EXPECTED
    os.close(screen)
    os.close(terminal)


def test_a_notebook_shows_progress_and_then_clears_it(python):
    written = python(SHOWS_PROGRESS.format('Spy.__module__ = "ipykernel.iostream"')).stderr
    assert written.startswith(EXPECTED) and written.endswith(b" " * len(EXPECTED) + b"\r")


def test_a_pipe_gets_no_progress(python):
    done = python("""
        started = time.monotonic()
        interrupt_when(lambda: time.monotonic() > started + 0.8)
        try:
            solver.solve(endless)
        except KeyboardInterrupt:
            pass
    """)
    assert done.stderr == b""


@pytest.mark.parametrize(
    "call",
    [
        "solver.solve(endless)",
        "solver.analyze_batch([easy])",
        "c4.Agent('hard').act(easy)",
        "c4.rate(lambda _: time.sleep(0.001) or 3, games=10**6)",
        "c4.Position(time.sleep(0.001) or 3 for _ in range(5))",
        "c4.Position.from_observation(SlowBoard(), 'kaggle')",
        "easy.to_observation('pgx')",
        "easy._repr_svg_()",
    ],
)
def test_the_interpreter_exits_cleanly_around_a_daemon_thread(python, call):
    done = python(f"""
        class SlowBoard:
            def __array__(self, dtype=None, copy=None):
                return time.sleep(0.001) or c4.observations([easy], "kaggle")[0]

        class SlowExit:
            def __del__(self, sleep=time.sleep):
                sleep(0.1)

        def work():
            while True:
                {call}

        # The thread meets an interpreter that is half way through exiting.
        sys.modules["slow_exit"] = SlowExit()
        threading.Thread(target=work, daemon=True).start()
        time.sleep(0.1)
    """)
    assert done.stderr == b""


def test_ctrl_c_in_a_thread_pool_ends_the_program_cleanly(python):
    done = python("""
        from multiprocessing.pool import ThreadPool
        pool = ThreadPool(2)
        before = thread_count()
        interrupt_when(lambda: thread_count() > before + 2)
        try:
            work = pool.map_async(solver.solve, [endless] * 2)
            # Python misses a signal that comes just before a wait with no timeout.
            while not work.ready():
                work.wait(0.05)
        except KeyboardInterrupt:
            print("interrupted")
    """)
    assert (done.stdout, done.stderr) == (b"interrupted\n", b"")


WITH_LITTLE_MEMORY = """
    import numpy as np, resource
    many, boards = [easy] * 2_000_000, np.zeros((300_000, 42), np.int8)
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + 60 * 2**20, resource.RLIM_INFINITY))
    try:
        {}
    except MemoryError as error:
        print(error, solver.solve(easy))
"""


@pytest.mark.parametrize(
    "call, count",
    [
        ("c4.dataset(50_000_000, threads=1, memory=1)", 50_000_000),
        ("c4.dataset(50_000_000, shard=(0, 1000), threads=1, memory=1)", 50_000_000),
        ("solver.analyze_batch(many)", 2_000_000),
        ("solver.analyze_batch(boards, 'kaggle')", 300_000),
        ("c4.Exam(many, threads=1, memory=1)", 2_000_000),
    ],
)
def test_work_that_does_not_fit_raises_memory_error(python, call, count):
    said = python(WITH_LITTLE_MEMORY.format(call)).stdout.decode()
    assert said == f"cannot allocate memory for {count} positions 18\n"
