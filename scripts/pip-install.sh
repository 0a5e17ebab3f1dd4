#!/bin/sh
# pip-install.sh VENV PIP-ARGUMENT...
# Debian's Python cannot give a virtual environment a pip of its own, so the system's is used from outside.
set -eu
venv=$1
shift
python3 -m pip --version >/dev/null 2>&1 || "$(dirname "$0")/need-tool.sh" pip3 python3-pip
PYTHONPATH=${TOOLS:-}/python3-pip/usr/lib/python3/dist-packages PIP_ROOT_USER_ACTION=ignore \
    exec python3 -m pip --python "$venv/bin/python" install --quiet --disable-pip-version-check --no-compile "$@"
