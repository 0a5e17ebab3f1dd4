import json
import os
import shlex
import subprocess
import sys

import kaggle_environments
import pytest

LEFTMOST = """
import os
from helper import leftmost
print("loading")
calls = []

def agent(obs, config):
    os.write(1, b"bestmove 9\\n")
    # The file is run afresh for each game.
    assert obs.step // 2 == len(calls) and obs.mark == 1 + obs["step"] % 2
    assert len(obs.board) == config.rows * config.columns and config.inarow == INAROW
    calls.append(obs)
    return leftmost(obs.board)
"""


@pytest.fixture
def entrant(tmp_path):
    def write(source):
        (tmp_path / "helper.py").write_text("def leftmost(board): return board.index(0)")
        (tmp_path / "my agent.py").write_bytes(source.encode())
        return [sys.executable, "-m", "connect4.ugi", str(tmp_path / "my agent.py")]

    return write


def talk(command, lines):
    return subprocess.run(command, input="\n".join(lines), capture_output=True, text=True)


@pytest.mark.parametrize("flags, inarow", [([], 4), (["--size", "11x5", "--connect", 5], 5)])
def test_a_kaggle_agent_enters_a_match(program, entrant, tmp_path, flags, inarow):
    command = "cmd:" + shlex.join(entrant(LEFTMOST.replace("INAROW", str(inarow))))
    log = tmp_path / "log"
    program("match", command, "basic", "--games", 2, "--movetime", 60000, "--no-grade", "--log", log, *flags)
    games = [json.loads(line) for line in log.read_text().splitlines()]
    assert [game["forfeit"] for game in games] == [None, None]
    assert games[0]["moves"][0] == "1"


def test_the_protocol(entrant):
    source = "\ufeffimport connect4\r\nagent = connect4.Agent('perfect')\r\n"
    dialogue = {
        "setoption name ownbook value false\nisready": "readyok",
        "position startpos moves 6 2 f b 6 3\nquery p1turn": "response true",
        "go movetime 100": "bestmove 6",
        "position fen 7/7/7/1o5/xo5/xo4x x moves 1\ngo": "bestmove 2",
        "query result": "response none",
        "position startpos moves 1 2 1 2 1 2 1\nquery result": "response p1win",
        "query gameover": "response true",
        "go": "bestmove none",
        "position startpos moves 8": "info string illegal position: 8 cannot be played",
        "go infinite": "bestmove none",
        "_empty_board": "info string unknown command '_empty_board'",
    }
    assert talk(entrant(source), [*dialogue, "quit", "isready"]).stdout.splitlines() == list(
        dialogue.values()
    )


@pytest.mark.parametrize(
    "source, lines, cause",
    [
        ("x = 1", [], "defines no agent"),
        ("def agent(obs): raise ValueError('lost the plot')", ["go"], "ValueError: lost the plot"),
        ("def agent(obs): return 3.0", ["go"], "the agent must return a column, not 3.0"),
        ("def agent(obs):\nreturn 3", [], "IndentationError"),
        (
            "import os\nint(os.getenv('N', 0))\ndef agent():\n os.environ['N'] = 'again'; return 0",
            ["go", "uginewgame", "go"],
            "ValueError: invalid literal",
        ),
        ("def agent(): return 0", ["setoption name game value atoms", "uginewgame"], "not atoms"),
        ("def agent(): return 0", ["setoption name size value 16", "uginewgame"], "the limit is 128"),
    ],
)
def test_a_failure_ends_with_its_cause(entrant, source, lines, cause):
    done = talk(entrant(source), lines)
    assert (done.returncode, done.stdout) == (1, "bestmove 1\n" * (lines.count("go") > 1))
    assert cause in done.stderr.splitlines()[-1]


def match(command, *flags):
    arguments = ["match", "cmd:" + shlex.join(command), "random", "--no-grade", "--json", *map(str, flags)]
    done = talk([os.environ["CONNECT4_PROGRAM"], *arguments], [])
    return json.loads(done.stdout), done.stderr


def test_a_slow_first_move_comes_out_of_the_bank(entrant):
    source = "import time\ndef agent(obs):\n time.sleep(1.3 * (obs.step == 0)); return obs.board.index(0)"
    result, said = match(entrant(source), "--games", 1, "--movetime", 100)
    assert (result["forfeits"], said) == ([], "")


# Its clock moves only when it says so: 12 s to load, and 16 s for each move.
TIMED = """
import json, sys, time
now = time.__dict__.setdefault("now", [0])
now[0] = time.perf_counter() + 12
time.perf_counter = lambda: now[0]

def agent(obs, config):
    print(json.dumps([config.actTimeout, vars(obs)["remainingOverageTime"]]))
    now[0] += 16
    return 3
"""


def times_told(command, lines):
    done = talk(command, lines)
    return [json.loads(line) for line in done.stderr.splitlines() if line.startswith("[")], done


def test_the_bank_pays_for_loading_and_for_each_excess_and_lasts_one_game(entrant):
    told, done = times_told(entrant(TIMED), ["go", "uginewgame"] + ["go movetime 2000"] * 5)
    assert told == [[2, 60], [2, 60], [2, pytest.approx(34)], [2, pytest.approx(20)], [2, pytest.approx(6)]]
    assert done.stdout.count("bestmove") == 4
    assert done.stderr.endswith("timed out: the agent used up its 60 s of overage time\n")
    told, done = times_told(entrant(TIMED), ["setoption name overage value 1500", "go"])
    assert (told, done.returncode) == ([[2, 1.5]], 1)


@pytest.mark.parametrize(
    "moves, limits, times",
    [
        ("", "p1time 22000 p2time 1 p1inc 500 p2inc 0", [1.5, 19.5]),
        ("moves 4", "p1time 1 p2time 220000 p1inc 0 p2inc 0", [10, 60]),
        ("", "p1time 2200 p2time 2200 p1inc 9000 p2inc 9000", [1.1, 1]),
        ("", "p1time -5 p2time 100", [0, 0]),
    ],
)
def test_a_runners_clock_sets_the_timeout(entrant, moves, limits, times):
    told, _ = times_told(entrant(TIMED), [f"position startpos {moves}", f"go {limits}"])
    assert told == [pytest.approx(times)]


@pytest.mark.parametrize(
    "source, on_kaggle, warning",
    [
        ("import numpy\ndef agent(): return numpy.int64(0)", "INVALID", "reject a move of type numpy.int64"),
        ("def agent(): return False", "INVALID", "reject a move of type bool"),
        ("here = __file__\ndef agent(): return 0", "ERROR", "does not define __file__, which line 1 uses"),
        ("def agent():\n import helper; return 0", "ERROR", "would not find helper during a move"),
        ("def agent(): pass", "DONE", "None, which Kaggle plays as column 0"),
        ("import os\nos.__file__\ndef agent(obs): return vars(obs)['mark'] - 1", "DONE", None),
    ],
)
def test_the_verdict_is_kaggles_or_there_is_a_warning(entrant, monkeypatch, source, on_kaggle, warning):
    # Kaggle leaves the folder of a file that fails on the path.
    monkeypatch.setattr(sys, "path", list(sys.path))
    command = entrant(source)
    assert kaggle_environments.make("connectx").run([command[-1], lambda: 6])[-1][0].status == on_kaggle
    *warnings, first, second = talk(command, ["go", "uginewgame", "go"]).stdout.splitlines()
    assert (first, second) == ("bestmove 1", "bestmove 1")
    assert [warning in line for line in warnings] == [True] * bool(warning)


def test_a_match_shows_warnings_and_the_end_of_a_traceback(entrant):
    source = "def agent(obs):\n    return {0: True}[obs.step]\n"
    result, said = match(entrant(source), "--games", 1, "--movetime", 60000)
    assert result["forfeits"][0]["reason"].endswith("last saying 'KeyError: 2'")
    assert "warns: Kaggle would reject a move of type bool" in said
    assert 'my agent.py", line 2, in agent\n' in said and "{0: True}[obs.step]" in said
    assert said.count("File ") == 1
