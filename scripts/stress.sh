#!/bin/sh
# stress.sh BINARY
# The checks that take too long for every commit.
set -eu
binary=$(realpath "$1") project=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

echo "== 100,000 games of each kind against the reference rules"
REFERENCE_GAMES=100000 cargo test --locked --test assembly against_the_reference

echo "== the coach's reasons against the reference, in 20 times as many games"
THEME_GAMES=20 cargo test --locked --test assembly coach::themes -- --nocapture

echo "== valgrind"
command -v valgrind >/dev/null || { echo "Install valgrind first." >&2 && exit 1; }
checked() { valgrind --quiet --error-exitcode=9 "$binary" "$@" >/dev/null; }
for flags in "--level perfect" "--size 9x7 --level hard" "--game tictactoe --size 3 --level perfect" \
    "--game tictactoe --size 25 --connect 5 --level medium" "--game atoms" "--game inkwar --level hard"; do
    # shellcheck disable=SC2086
    checked --players 0 --seed 1 $flags </dev/null
done
printf 'Ada\ny\n4\nhint\nundo\nredo\nx\nsave %s\n1\n1\n1\n1\n1\n2\n2\n2\nreview\n' "$work/game" | checked --seed 1
printf '1\n2\n3\n4\n5\n6\n7\n' | checked puzzle --seed 1
checked analyze --board tests/fixtures/drawn-board.txt
for cpu in auto baseline; do checked bench --cpu $cpu --threads 2 --memory 4; done

echo "== every way to install"
plays_perfectly() {
    (cd "$work" && "$1" match perfect expert --games 1 --seed 1 --no-grade --json) | grep -q '"wins":1'
    echo "$1 wins as X"
}
cargo install --quiet --locked --path . --root "$work/path"
plays_perfectly "$work/path/bin/connect4"
export CARGO_TARGET_DIR="$project/target/stress"
cargo install --quiet --locked --git "file://$project" --root "$work/git"
plays_perfectly "$work/git/bin/connect4"
cargo package --quiet --locked --no-verify --allow-dirty --package connect4-base --package connect4
for crate in "$CARGO_TARGET_DIR"/package/connect4-*.crate; do tar -C "$work" -xf "$crate"; done
cargo install --quiet --path "$work"/connect4-[0-9]* --root "$work/crate" \
    --config "patch.crates-io.connect4-base.path = '$(echo "$work"/connect4-base-*)'"
plays_perfectly "$work/crate/bin/connect4"
cargo run --quiet --release --manifest-path examples/solve-position/Cargo.toml --example solve 4455 |
    grep -x "score 18"
unset CARGO_TARGET_DIR
make --silent install PREFIX="$work/prefix"
plays_perfectly "$work/prefix/bin/connect4"
cc bindings/c/tests/contract.c -I"$work/prefix/include" -L"$work/prefix/lib" -lconnect4 -pthread -o "$work/contract"
LD_LIBRARY_PATH="$work/prefix/lib" valgrind --quiet --error-exitcode=9 --fair-sched=yes --leak-check=full \
    --show-leak-kinds=definite --errors-for-leak-kinds=definite "$work/contract"
make --silent dist
tar -C "$work" -xf target/dist/*.tar.gz
plays_perfectly "$work"/connect4-*-linux/bin/connect4
echo "All stress checks passed."
