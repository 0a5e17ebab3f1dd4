#!/bin/sh
# make-venv.sh FOLDER PIP-ARGUMENT...
# Makes a virtual environment afresh, and installs into it.
set -eu
venv=$1 scripts=$(dirname "$0")
shift
"$scripts/need-tool.sh" python3 python3
python3 -m venv --clear --without-pip "$venv"
"$scripts/pip-install.sh" "$venv" "$@"
touch "$venv/installed"
