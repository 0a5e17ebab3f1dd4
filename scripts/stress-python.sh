#!/bin/sh
# stress-python.sh WHEELS
# Installs the Python package in every way, each in a clean environment, and gives it its main job.
# WHEELS is the folder that `make wheel` filled. The git URL sees only what is committed.
set -eu
wheels=$(realpath "$1") project=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cat >"$work/job.py" <<'PYTHON'
import connect4 as c4

solver = c4.Solver()
assert solver.analyze(c4.Position.parse("4455")) == [-4, -3, 18, 2, 2, 18, -3]
data = c4.dataset(1000, seed=0)
data.save("train.npz")
assert (solver.analyze_batch(c4.Dataset.load("train.npz").observations()).scores == data.scores).all()
assert c4.grade(c4.Agent("perfect"), data.positions).error_rate == 0
assert 0 < c4.grade(c4.Agent("basic"), data.positions).error_rate < 1
assert c4.rate(c4.Agent("medium"), games=40).elo > c4.rate(c4.Agent("random"), games=40).elo
print(c4.__file__, "labels, grades and rates")
PYTHON

# try NAME PIP-ARGUMENT...
try() {
    venv=$work/$1
    shift
    scripts/make-venv.sh "$venv" "$@"
    (cd "$work" && env -i "$venv/bin/python" -I job.py)
}

CARGO=false NASM=false try wheel --only-binary :all: "$wheels"/connect4-*-abi3-manylinux*.whl
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$project/target/stress}"
try archive "$wheels"/connect4-*.tar.gz
try git "git+file://$project@$(git rev-parse HEAD)#subdirectory=bindings/python"

echo "== the examples"
scripts/make-venv.sh "$work/examples" "$wheels"/connect4-*.whl dask matplotlib scikit-learn
cd "$work"
examples/bin/python "$project/bindings/python/examples/shards.py"
examples/bin/python "$project/bindings/python/examples/train.py"
