#!/bin/sh
# fuzz.sh SECONDS
# Fuzzes each parser in turn. Sanitizers cannot see into assembly, so guard pages stand in for
# them, which also lets this run on stable Rust.
set -eu
cargo fuzz --version >/dev/null 2>&1 || cargo install cargo-fuzz --locked --root "$TOOLS"
for seeds in fuzz/seeds/*; do
    target=${seeds##*/}
    mkdir -p "fuzz/corpus/$target"
    cargo fuzz run --sanitizer none "$target" "fuzz/corpus/$target" "$seeds" -- \
        -max_total_time="$1" -max_len=1024 -timeout=10 -verbosity=0 -print_final_stats=1
done
