//! Pins the work that the search does, so that a change to it is made on purpose.

use crate::support::*;
use predicates::prelude::*;
use predicates::str::contains;

#[test]
fn the_built_in_bench_has_its_node_count() {
    for cpu in ["auto", "baseline"] {
        run(&format!("bench --threads 1 --cpu {cpu}"), "")
            .success()
            .stdout(contains(" 800790 nodes,").and(contains("300 checked, 0 wrong")));
    }
}
