#!/bin/sh
# test-python.sh VENV TARGET-FOLDER [PYTEST-ARGUMENT...]
# Installs the wheel that `make wheel` left, and tests it.
set -eu
venv=$1 target=$(realpath "$2")
shift 2
"$(dirname "$0")/pip-install.sh" "$venv" --no-deps --force-reinstall "$target"/wheels/connect4-*.whl
PYTHONPYCACHEPREFIX=$target/python-cache CONNECT4_PROGRAM=$target/debug/connect4 \
    exec "$venv/bin/python" -m pytest --quiet bindings/python "$@"
