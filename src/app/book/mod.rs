//! Makes and checks opening books. `docs/solver.md` has the method.

pub mod build;
pub mod journal;
pub mod verify;
