import json
import shlex
import subprocess
import sys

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
        "isready": "readyok",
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
        ("def agent(obs): pass", ["go"], "the agent must return a column, not None"),
        ("def agent(): return 0", ["setoption name game value atoms", "uginewgame"], "not atoms"),
        ("def agent(): return 0", ["setoption name size value 16", "uginewgame"], "the limit is 128"),
    ],
)
def test_a_failure_ends_with_its_cause(entrant, source, lines, cause):
    done = talk(entrant(source), lines)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr.splitlines()[-1]
