//! `solve`'s way from files to lines of answers.

mod input;
mod long_searches;
mod output;
mod style;

pub use input::{Input, Label, Request};
pub use long_searches::LongSearches;
pub use output::{Outlet, Output};
pub use style::Style;
