//! Connect Four on other boards.

mod players;
