#!/bin/sh
# make-venv.sh FOLDER PIP-ARGUMENT...
# Makes a virtual environment afresh, and installs into it. Debian's Python cannot give one a pip of
# its own, so the system's is used from outside.
set -eu
venv=$1 scripts=$(dirname "$0")
shift
"$scripts/need-tool.sh" python3 python3
python3 -m pip --version >/dev/null 2>&1 || "$scripts/need-tool.sh" pip3 python3-pip
python3 -m venv --clear --without-pip "$venv"
PYTHONPATH=${TOOLS:-}/python3-pip/usr/lib/python3/dist-packages PIP_ROOT_USER_ACTION=ignore \
    python3 -m pip --python "$venv/bin/python" install --quiet --disable-pip-version-check --no-compile "$@"
touch "$venv/installed"
