#!/bin/sh
# test-python.sh VENV BUILD-FOLDER [PYTEST-ARGUMENT...]
# Puts the package together from cargo's build, which spares maturin a second one, and tests it.
set -eu
python=$1/bin/python build=$(realpath "$2")
shift 2
rm -rf "$build/python"
cp -r bindings/python/python "$build/python"
ln -sf "$build/lib_native.so" "$build/python/connect4/_native.abi3.so"
PYTHONPATH=$build/python PYTHONPYCACHEPREFIX=$build/python-cache CONNECT4_PROGRAM=$build/connect4 \
    exec "$python" -m pytest --quiet bindings/python "$@"
