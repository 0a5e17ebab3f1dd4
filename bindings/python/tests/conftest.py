import os
import subprocess

import pytest

import connect4 as c4


@pytest.fixture(scope="session")
def solver():
    return c4.Solver(threads=2)


@pytest.fixture(scope="session")
def program():
    """Runs the command line, which `make test` names, and gives its output."""

    def run(*arguments, input=""):
        command = [os.environ["CONNECT4_PROGRAM"], *map(str, arguments)]
        return subprocess.run(command, input=input, capture_output=True, text=True, check=True).stdout

    return run
