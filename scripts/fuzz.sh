#!/bin/sh
# fuzz.sh SECONDS
# Runs libFuzzer on each parser in turn; an input that fails is left in fuzz/corpus. Sanitizers
# cannot see into assembly, so guard pages stand in for them, and stable Rust will do.
set -eu
cd fuzz
platform=x86_64-unknown-linux-gnu
RUSTFLAGS="--cfg fuzzing -C debug-assertions -C passes=sancov-module"
for option in level=4 inline-8bit-counters pc-table trace-compares; do
    RUSTFLAGS="$RUSTFLAGS -C llvm-args=-sanitizer-coverage-$option"
done
RUSTFLAGS=$RUSTFLAGS cargo build --release --examples --target $platform --target-dir target

for seeds in seeds/*; do
    parser=${seeds#*/}
    echo "== $parser"
    mkdir -p "corpus/$parser"
    "target/$platform/release/examples/$parser" "corpus/$parser" "$seeds" -artifact_prefix="corpus/$parser-" \
        -max_total_time="$1" -max_len=1024 -timeout=10 -verbosity=0 -print_funcs=0 -print_final_stats=1
done
