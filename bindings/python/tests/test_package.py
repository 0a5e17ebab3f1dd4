import ast
import doctest
import inspect
import subprocess
import sys
from pathlib import Path

import connect4 as c4
from connect4 import _native


def test_the_stubs_match_the_module(tmp_path):
    command = [sys.executable, "-m", "mypy.stubtest", "connect4"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_stubs_have_the_modules_docstrings():
    stubs = ast.parse(Path(c4.__file__).with_name("_native.pyi").read_text()).body
    classes = {node.name: node for node in stubs if isinstance(node, ast.ClassDef)}
    assert ast.get_docstring(classes["Position"]) == inspect.getdoc(c4.Position)
    for owner in (c4.Position, _native.Solver):
        methods = [node for node in classes[owner.__name__].body if isinstance(node, ast.FunctionDef)]
        public = {node.name: ast.get_docstring(node) for node in methods if not node.name.startswith("_")}
        assert public == {name: inspect.getdoc(getattr(owner, name)) for name in public}
        assert public and None not in public.values()


def test_the_version_is_the_programs(program):
    assert program("--version") == f"connect4 {c4.__version__}\n"


def test_the_example_in_the_docstring():
    assert doctest.testmod(c4) == (0, 2)
