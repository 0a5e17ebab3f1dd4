import ast
import doctest
import inspect
from pathlib import Path

import connect4 as c4
from connect4 import _native


def compare(nodes, owner):
    stubs = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    public = {name for name in vars(owner) if not name.startswith("_") and not name.isupper()}
    assert stubs.keys() - {"__new__"} == public
    for name, node in stubs.items():
        real = owner if name == "__new__" else getattr(owner, name)
        if isinstance(node, ast.ClassDef):
            compare(node.body, real)
        elif callable(real):
            parameters = [p for p in inspect.signature(real).parameters.values() if p.name != "self"]
            assert [a.arg for a in node.args.args if a.arg not in ("self", "cls")] == [
                p.name for p in parameters
            ]
            defaults = [p.default for p in parameters if p.default is not p.empty]
            assert [ast.literal_eval(default) for default in node.args.defaults] == defaults
        if name != "__new__" and (ast.get_docstring(node) or owner in (c4.Position, _native.Solver)):
            assert ast.get_docstring(node) == inspect.getdoc(real) is not None


def test_the_stubs_match_the_module():
    compare(ast.parse(Path(c4.__file__).with_name("_native.pyi").read_text()).body, _native)


def test_the_version_is_the_programs(program):
    assert program("--version") == f"connect4 {c4.__version__}\n"


def test_the_example_in_the_docstring():
    assert doctest.testmod(c4) == (0, 2)
