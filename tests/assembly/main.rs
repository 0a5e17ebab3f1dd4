//! Calls the assembly directly, always through the ABI checker, and compares it with `reference`.

#[macro_use]
mod checked;
mod bitboards;
mod coach;
mod console;
mod conventions;
mod episodes;
mod exams;
mod exploits;
mod games;
mod grids;
mod levels;
mod objects;
mod players;
mod session;
mod solver;
mod support;
mod text;
mod training;

#[path = "../checker/mod.rs"]
mod checker;
#[path = "../../src/abi/layout/mod.rs"]
mod layout;
#[path = "../../src/abi/memory.rs"]
#[allow(dead_code)]
mod memory;
#[path = "../reference/mod.rs"]
mod reference;

use connect4 as _;
