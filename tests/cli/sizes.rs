//! Connect Four on other boards.

mod books;
mod players;
mod solving;
